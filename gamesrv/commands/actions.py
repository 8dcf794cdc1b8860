"""game.*: an action, as a program sends it or as a person types it."""

from collections.abc import Awaitable
from typing import Annotated, NoReturn

import attrs
from msgspec import Meta

from gamesrv.api import Unfinished
from gamesrv.commands.context import RequestContext
from gamesrv.commands.params import Seq
from gamesrv.commands.registry import COMMANDS, command
from gamesrv.core.lobby.access import MatchAccess
from gamesrv.core.lobby.actions import ActionService, check_not_stale
from gamesrv.core.match_queues import MatchQueues
from gamesrv.core.matches.match import Match
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import fit_to_line
from gamesrv.protocol.validation import convert_fields
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.action_parser import parse_action
from gamesrv.rules.text_renderer import MAX_DRAWING_LENGTH, add_words

MAX_DRAFT_LINES = 100

After = Annotated[Seq | None, Meta(description="The last `seq` that you saw.")]


@attrs.frozen
class ActionParams:
    type: Annotated[str, Meta(description="`move`, `resign`, `draw`, or one of the game's own.")]
    after: After = None


@command('m42 game.action {"type":"move","move":4}', writes=True, known_fields=ActionParams)
def handle_action(
    context: RequestContext,
    match_id: str,
    params: JsonObject,
    rooms: RoomRegistry,
    access: MatchAccess,
    actions: ActionService,
    queues: MatchQueues,
) -> JsonObject | Awaitable[JsonObject]:
    """Move, resign, or offer or accept a draw. The action's own fields go beside its type."""
    fields, session = params.copy(), context.session
    action_type, after_seq = fields.pop("type", None), fields.pop("after", None)
    if type(action_type) is not str or not (
        after_seq is None or (type(after_seq) is int and after_seq >= 0)
    ):
        _check_known_fields(params)
    member = rooms.find_member(session, match_id)
    if member is None or (match := member.room.match) is None:
        return _reject_action(context, access, match_id, after_seq)
    if after_seq is not None:
        check_not_stale(match, member.seat, after_seq)
    reply = actions.apply_action(context.client, member, action_type, fields)
    if match.game_type.sends_patches:
        return _add_patch(context, queues, match_id, match, member.seat, params, reply)
    if not session.wants_views:
        return reply
    return _finish_reply(context, match, member.seat, params, reply | match.get_view(member.seat))


@attrs.frozen
class TypeParams:
    text: Annotated[str, Meta(max_length=500, description="Such as b7, Nf3 or place random.")]
    after: After = None


@command('m42 game.type {"text":"b7"}', writes=True)
async def handle_type(
    context: RequestContext,
    match_id: str,
    params: TypeParams,
    rooms: RoomRegistry,
    access: MatchAccess,
    actions: ActionService,
    queues: MatchQueues,
) -> JsonObject:
    """Act by the words that a person would type. A reply with `more` asks for another line."""
    member = rooms.find_member(context.session, match_id)
    if member is None or (match := member.room.match) is None:
        return await _reject_action(context, access, match_id, params.after)
    check_not_stale(match, member.seat, params.after)
    draft_match_id, lines = context.draft or (match_id, [])
    if draft_match_id != match_id or len(lines) > MAX_DRAFT_LINES:
        lines = []
    try:
        action = parse_action(match.game_type, lines, params.text, match.get_view(member.seat))
    except Unfinished as prompt:
        context.draft = match_id, [*lines, " ".join(params.text.split())]
        return {"more": str(prompt)[:MAX_DRAWING_LENGTH]}
    if action is None:
        match.executor.check_turn(member.seat)
        raise Refusal(ErrorCode.ILLEGAL_MOVE, "There is no move to make now.")
    outcome = handle_action(context, match_id, action, rooms, access, actions, queues)
    context.draft = None
    reply = outcome if isinstance(outcome, dict) else await outcome
    return {key: action[key] for key in ("type", "move") if key in action} | reply


async def _add_patch(
    context: RequestContext,
    queues: MatchQueues,
    match_id: str,
    match: Match,
    seat: int,
    action: JsonObject,
    reply: JsonObject,
) -> JsonObject:
    patch_fields, last_seq = match.observer.get_reply_fields(), match.journal.seq
    # If the action had further events, its own patch is complete, and the reply must precede them.
    if last_seq == reply["seq"]:
        context.client.charge_for_seconds(await queues.wait_for_work(match_id))
    # A patch is of no use after the events that follow it.
    reply |= patch_fields if match.journal.seq == last_seq else {"paged": True}
    return _finish_reply(context, match, seat, action, reply)


def _finish_reply(
    context: RequestContext, match: Match, seat: int, action: JsonObject, reply: JsonObject
) -> JsonObject:
    if context.session.wants_words:
        reply = add_words(match.game_type, seat, reply, action | reply)
    return fit_to_line(reply)


async def _reject_action(
    context: RequestContext, access: MatchAccess, match_id: str, after_seq: int | None
) -> NoReturn:
    """For a session that has no seat in a running match."""
    if match_id in context.session.joined_ids:
        raise Refusal(
            ErrorCode.WRONG_STATE, "This match has not started.", "All must send lobby.ready."
        )
    check_not_stale(*await access.get_finished_seat(context.session, match_id), after_seq)
    raise Refusal(ErrorCode.WRONG_STATE, "This match is over.", "See how it ended with game.state.")


def _check_known_fields(params: JsonObject) -> None:
    try:
        convert_fields(params, ActionParams)
    except Refusal as error:
        raise COMMANDS["game.action"].add_example(error) from None
