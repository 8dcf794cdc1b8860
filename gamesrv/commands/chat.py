"""lobby.*: chat between people, and relayed messages between programs."""

from typing import Annotated, Any, Literal

import attrs
from msgspec import Meta

from gamesrv.commands.context import RequestContext
from gamesrv.commands.registry import command
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.access import MatchAccess
from gamesrv.core.lobby.chat import MAX_CHAT_LENGTH, ChatService
from gamesrv.core.lobby.relay import RelayService
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject


@attrs.frozen
class ChatParams:
    text: Annotated[str, Meta(max_length=MAX_CHAT_LENGTH, description="One line.")]


@command('lobby.chat {"text":"hello"}')
async def handle_chat(
    context: RequestContext,
    match_id: str | None,
    params: ChatParams,
    access: MatchAccess,
    chat: ChatService,
) -> None:
    """Talk in a room or, without a match id, to those who watch the lobby."""
    text = chat.validate_message(context.client, context.session, params.text)
    match = None if match_id is None else await access.get_known_match(context.session, match_id)
    chat.send_message(context.session, match, text)


@attrs.frozen
class ListenParams:
    classes: Annotated[list[str], Meta(max_length=32, description='Such as ["CHESS"] or ["*"].')]


@command('lobby.listen {"classes":["CHESS","FILE"]}', writes=True)
def handle_listen(context: RequestContext, params: ListenParams, relay: RelayService) -> None:
    """Choose the classes of relayed messages that you get, in place of any earlier choice."""
    relay.set_classes(context.session, params.classes)


@attrs.frozen
class RelayParams:
    kind: Annotated[str, Meta(description="CLASS.function, such as CHESS.select.")]
    args: Annotated[Any, Meta(description="Any JSON, up to 8 KB.")] = None
    to: Annotated[
        Annotated[list[str], Meta(max_length=64)] | Literal["all"] | None,
        Meta(description="Names, or `all`. With a match id, all in that room by default."),
    ] = None


@command('lobby.relay {"kind":"CHESS.select","args":[4,1],"to":["bob"]}')
async def handle_relay(
    context: RequestContext,
    match_id: str | None,
    params: RelayParams,
    sessions: SessionRegistry,
    access: MatchAccess,
    chat: ChatService,
    relay: RelayService,
) -> JsonObject:
    """Pass a message of your own design to clients that listen for its class."""
    sender, targets = context.session, None
    event = relay.create_event(sender, match_id, params.kind, params.args)
    if match_id is None and params.to is None:
        raise Refusal(
            ErrorCode.BAD_DATA, "The field 'to' is missing. Give a list of names, or \"all\"."
        )
    if isinstance(params.to, list):
        names = [name for name in params.to if not name.startswith("bot:")]
        targets = list(filter(None, dict.fromkeys(map(sessions.find_by_name, names))))
    if match_id is not None:
        recipients = chat.get_recipients(sender, await access.get_known_match(sender, match_id))
        targets = (
            recipients
            if targets is None
            else [target for target in targets if target in recipients]
        )
    return {"delivered": await relay.relay_event(context.client, sender, event, targets)}
