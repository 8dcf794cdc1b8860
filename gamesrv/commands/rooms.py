"""lobby.*: taking a seat, and leaving it."""

from typing import Annotated, Any

import attrs
from msgspec import Meta

from gamesrv.commands.context import RequestContext
from gamesrv.commands.params import GameName, Invite, RoomPassword, RoomSettingsParams
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.lobby.access import MatchAccess, create_match_over_error
from gamesrv.core.lobby.finder import MatchFinder
from gamesrv.core.lobby.matchmaking import Matchmaker
from gamesrv.core.lobby.membership import MembershipService
from gamesrv.core.lobby.relay import RelayService
from gamesrv.core.lobby.room_service import RoomService
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Room
from gamesrv.core.rooms.room_settings import SettingsBuilder
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject, encode
from gamesrv.rules.game_types import GameRegistry

MAX_EXTRA_BYTES = 1024


@attrs.frozen(kw_only=True)
class CreateParams(RoomSettingsParams):
    game: GameName


@command('lobby.create {"game":"connect4","private":true}', writes=True)
async def handle_create(
    context: RequestContext,
    params: CreateParams,
    games: GameRegistry,
    builder: SettingsBuilder,
    room_service: RoomService,
    membership: MembershipService,
) -> JsonObject:
    """Open a room, with you as its host in the first seat."""
    game_type, session = games.get_game_type(params.game), context.session
    settings = await builder.build_settings(
        context.client, session, game_type, params.get_changes()
    )
    membership.join_room(room := room_service.open_room(session, game_type, settings), session)
    return {"match": room.id, "invite": settings.invite}


@attrs.frozen
class JoinParams:
    game: Annotated[str | None, Meta(description="Find a quick match of this game.")] = None
    invite: Invite = None
    password: RoomPassword = None


@command('lobby.join {"game":"connect4"}', writes=True)
async def handle_join(
    context: RequestContext,
    match_id: str | None,
    params: JoinParams,
    games: GameRegistry,
    matchmaker: Matchmaker,
    finder: MatchFinder,
    access: MatchAccess,
    membership: MembershipService,
) -> JsonObject:
    """Take a seat: in a quick match of a game, in the room of an invite, or in a match by id."""
    if params.game is not None:
        if match_id or params.invite is not None or params.password is not None:
            raise Refusal(
                ErrorCode.BAD_DATA, "For a quick match send game alone; otherwise omit game."
            )
        return {
            "match": matchmaker.join_match(context.session, games.get_game_type(params.game)).id
        }
    if match_id is None:
        if params.invite is None:
            hint = 'Example: REQ 1 lobby.join {"game":"connect4"}'
            raise Refusal(ErrorCode.BAD_DATA, "Give a game, an invite or a match id.", hint)
        match_id = finder.get_by_invite(params.invite).id
    room = await access.enter_match(
        context.client, context.session, match_id, params.invite, params.password
    )
    if not isinstance(room, Room):
        raise create_match_over_error()
    membership.join_room(room, context.session)
    return {"match": room.id}


@attrs.frozen
class ReadyParams:
    ready: Annotated[bool, Meta(description="False takes it back.")] = True


@command("lobby.ready", writes=True)
async def handle_ready(
    context: RequestContext,
    match_id: str | None,
    params: ReadyParams,
    access: MatchAccess,
    membership: MembershipService,
) -> None:
    """Say that you are ready. A full room starts when all are."""
    membership.set_ready(await access.get_waiting_member(context.session, match_id), params.ready)


@attrs.frozen
class ExtraParams:
    data: Annotated[dict[str, Any], Meta(description="Any object of up to 1 KB.")]


@command('m42 lobby.extra {"data":{"colour":"red"}}', writes=True)
async def handle_extra(
    context: RequestContext,
    match_id: str,
    params: ExtraParams,
    access: MatchAccess,
    relay: RelayService,
    room_service: RoomService,
) -> None:
    """Show data of your client's own beside your name in a room."""
    if len(encode(params.data)) > MAX_EXTRA_BYTES:
        raise Refusal(
            ErrorCode.BAD_DATA, f"The field 'data' may take at most {MAX_EXTRA_BYTES} bytes."
        )
    # Each change sends the whole room to all its sessions.
    update = (await access.get_member(context.session, match_id)).room.create_update_event()
    await relay.wait_for_quota(context.session, [match_id], len(update.line))
    member = await access.get_member(context.session, match_id)
    member.extra = params.data
    room_service.update_room(member.room)


@command("lobby.leave", writes=True)
async def handle_leave(
    context: RequestContext,
    match_id: str | None,
    params: EmptyParams,
    rooms: RoomRegistry,
    access: MatchAccess,
    membership: MembershipService,
) -> None:
    """Leave a room, stop watching it or withdraw a challenge. In a running match, resign."""
    session = context.session
    if match_id is None:
        membership.leave_room(await access.get_waiting_member(session, None))
    elif member := rooms.find_member(session, match_id):
        membership.leave_room(member)
    elif match_id in session.watched_ids:
        rooms.by_id[match_id].remove_spectator(session)
    else:
        await access.get_finished_seat(session, match_id)  # A finished match has been left already.
