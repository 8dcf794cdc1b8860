"""game.*: the state, history and notation of a match, and watching it."""

from collections.abc import AsyncIterator
from itertools import count
from typing import Annotated

import attrs
from msgspec import Meta

from gamesrv.commands.context import RequestContext
from gamesrv.commands.pagination import (
    create_entry_page,
    create_state_page,
    create_text_page,
    get_next_page,
    parse_cursor,
)
from gamesrv.commands.params import Cursor, Invite, RoomPassword, Seq
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.lobby.access import MatchAccess
from gamesrv.core.lobby.finder import MatchFinder
from gamesrv.core.lobby.membership import MembershipService
from gamesrv.core.matches.finished_match import FinishedMatch
from gamesrv.core.rooms.history import export_match, replay_views
from gamesrv.core.rooms.room import Room, format_settings
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import fit_to_line
from gamesrv.protocol.wire import MAX_DATA_BYTES, JsonObject, encode
from gamesrv.rules.game_types import GameRegistry
from gamesrv.rules.text_renderer import add_words
from gamesrv.util.clocks import ServerClock

# Each is replayed for its view, which blocks the reactor.
REPLAYED_ENTRIES_PER_PAGE = 25


@attrs.frozen
class AccessParams:
    invite: Invite = None
    password: RoomPassword = None


@attrs.frozen
class PagedAccessParams(AccessParams):
    cursor: Cursor = None


@attrs.frozen
class StateParams(PagedAccessParams):
    room: Annotated[bool, Meta(description="Add its `room`, and any `seat` of yours.")] = False


@command("m42 game.state", permission="spectators")
async def handle_state(
    context: RequestContext,
    match_id: str,
    params: StateParams,
    games: GameRegistry,
    access: MatchAccess,
) -> JsonObject:
    """Show a match as you may see it."""
    if params.cursor is not None:
        return await get_next_page(context, params.cursor)
    match = await access.view_match(
        context.client, context.session, match_id, params.invite, params.password
    )
    room_fields = _get_room_fields(match, context.session.player.id) if params.room else {}
    return create_state_page(context, match_id, _get_state(context, games, match) | room_fields)


@command("m42 game.watch", permission="spectators", writes=True)
async def handle_watch(
    context: RequestContext,
    match_id: str | None,
    params: AccessParams,
    games: GameRegistry,
    finder: MatchFinder,
    access: MatchAccess,
    membership: MembershipService,
) -> JsonObject:
    """Follow a match as a spectator. With an invite, the match id can be left out."""
    if match_id is None:
        if params.invite is None:
            raise Refusal(
                ErrorCode.BAD_DATA, "Give a match id or an invite.", "Example: REQ 1 m42 game.watch"
            )
        match_id = finder.get_by_invite(params.invite).id
    match = await access.view_match(
        context.client, context.session, match_id, params.invite, params.password
    )
    if isinstance(match, Room):
        membership.watch_room(match, context.session)
    return {"match": match_id} | create_state_page(
        context, match_id, _get_state(context, games, match)
    )


@command("m42 game.unwatch", permission="spectators", writes=True)
async def handle_unwatch(
    context: RequestContext, match_id: str, params: EmptyParams, access: MatchAccess
) -> None:
    """Stop following a match."""
    if isinstance(match := await access.get_known_match(context.session, match_id), Room):
        match.remove_spectator(context.session)


@command("m42 game.export", permission="spectators")
async def handle_export(
    context: RequestContext,
    match_id: str,
    params: PagedAccessParams,
    games: GameRegistry,
    clock: ServerClock,
    access: MatchAccess,
) -> JsonObject:
    """Get a match in its game's own notation, such as PGN for chess."""
    start = parse_cursor(params.cursor)
    match = await access.view_match(
        context.client, context.session, match_id, params.invite, params.password
    )
    text = await export_match(
        match, game_type := games.get_game_type(match.settings.game), clock.get_unix_time()
    )
    return {"format": game_type.rules.export_format} | create_text_page(text, start)


@attrs.frozen
class HistoryParams:
    after: Annotated[Seq, Meta(description="Only the events after this `seq`.")] = 0
    views: Annotated[bool, Meta(description="Add the view that you had after each.")] = False
    invite: Invite = None
    password: RoomPassword = None
    cursor: Cursor = None


@command('m42 game.history {"after":2}', permission="spectators")
async def handle_history(
    context: RequestContext,
    match_id: str,
    params: HistoryParams,
    games: GameRegistry,
    access: MatchAccess,
) -> JsonObject:
    """List the events of a running or finished match, as you may see them."""
    if params.views and params.cursor is not None:
        return await get_next_page(context, params.cursor)
    session, after_seq = context.session, max(params.after, parse_cursor(params.cursor))
    match = await access.view_match(
        context.client, session, match_id, params.invite, params.password
    )
    seat = match.get_seat(session.player.id)
    if not params.views:
        return await create_entry_page(
            match.journal,
            after_seq,
            lambda entry: _format_event(entry.command, entry.get_visible_data(seat)),
        )

    async def generate_events() -> AsyncIterator[JsonObject]:
        if match.journal is not None:
            game_type = games.get_game_type(match.settings.game)
            async for name, data in replay_views(match, game_type, seat):
                action = data if "type" in data else None
                yield _format_event(
                    name, add_words(game_type, seat, data, action) if session.wants_words else data
                )

    context.pages = match_id, _generate_replay_pages(match_id, generate_events(), after_seq)
    return await get_next_page(context, match_id)


async def _generate_replay_pages(
    match_id: str, events: AsyncIterator[JsonObject], after_seq: int
) -> AsyncIterator[JsonObject]:
    """The replay stays open between pages, so that a long match is replayed only once."""
    event = await anext(events, None)
    for page_number in count(1):
        page: list[JsonObject] = []
        size = 0
        for _ in range(REPLAYED_ENTRIES_PER_PAGE):
            if event is None or (page and size + len(encode(event)) > MAX_DATA_BYTES):
                break
            if event["seq"] > after_seq:
                page.append(event)
                size += len(encode(event)) + 1
            event = await anext(events, None)
        yield {"events": page} | ({"next": f"{match_id}-views-{page_number}"} if event else {})


def _format_event(name: str, data: JsonObject) -> JsonObject:
    return {"seq": data["seq"], "command": name, "data": fit_to_line(data)}


def _get_state(
    context: RequestContext, games: GameRegistry, match: Room | FinishedMatch
) -> JsonObject:
    seat, game_type = (
        match.get_seat(context.session.player.id),
        games.by_name.get(match.settings.game),
    )
    state = match.get_state(seat)
    return (
        add_words(game_type, seat, state, None)
        if context.session.wants_words and game_type
        else state
    )


def _get_room_fields(match: Room | FinishedMatch, player_id: int) -> JsonObject:
    room = (
        match.create_update_event().data
        if isinstance(match, Room)
        else {"settings": format_settings(match.settings)}
    )
    if (seat := match.get_seat(player_id)) is None or not match.has_participant(player_id):
        return {"room": room}
    return {"room": room, "seat": seat, "invite": match.settings.invite}
