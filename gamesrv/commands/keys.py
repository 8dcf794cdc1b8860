"""game.*: keys to a seat, for programs that cannot log in."""

from typing import Annotated

import attrs
from msgspec import Meta

from gamesrv.commands.context import RequestContext
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.lobby.access import MatchAccess
from gamesrv.core.rooms import seat_keys
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.text_validation import validate_single_line
from gamesrv.protocol.wire import JsonObject


@attrs.frozen
class KeyParams:
    display: Annotated[bool, Meta(description="As the host: it sees what spectators do.")] = False
    label: Annotated[str, Meta(max_length=32, description="A note of what it is for.")] = ""


@command('m42 game.key {"label":"my tablet"}', writes=True)
async def handle_key(
    context: RequestContext, match_id: str, params: KeyParams, access: MatchAccess
) -> JsonObject:
    """Get a key with which a program can act for your seat at a table. It is shown only once."""
    member = await access.get_member(context.session, match_id)
    token, key = seat_keys.issue_key(
        member, params.display, validate_single_line("label", params.label)
    )
    return {"token": token, "id": key.id}


@command("m42 game.keys")
async def handle_keys(
    context: RequestContext, match_id: str, params: EmptyParams, access: MatchAccess
) -> JsonObject:
    """List your keys to a table or, as its host, everybody's."""
    member = await access.get_member(context.session, match_id)
    names = [other.player.name for other in member.room.members]
    return {
        "keys": [
            {"id": key.id, "player": names[key.seat], "display": key.is_display, "label": key.label}
            for key in seat_keys.get_manageable_keys(member)
        ]
    }


@attrs.frozen
class RevokeParams:
    id: Annotated[int, Meta(description="From game.keys.")]


@command('m42 game.revoke {"id":1}', writes=True)
async def handle_revoke(
    context: RequestContext, match_id: str, params: RevokeParams, access: MatchAccess
) -> None:
    """End a key, and the connections that use it."""
    member = await access.get_member(context.session, match_id)
    if all(key.id != params.id for key in seat_keys.get_manageable_keys(member)):
        raise Refusal(
            ErrorCode.BAD_DATA, f"You have no key with the id {params.id}.", "See game.keys."
        )
    seat_keys.revoke_keys(member.room, lambda key: key.id == params.id)
