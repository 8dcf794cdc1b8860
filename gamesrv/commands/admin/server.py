"""admin.*: the state of the server, and actions on all of it."""

from collections import Counter
from typing import Annotated

import attrs
from msgspec import Meta

from gamesrv.commands.admin.audit import log_action
from gamesrv.commands.context import RequestContext
from gamesrv.commands.pagination import create_page, parse_cursor
from gamesrv.commands.params import CursorParams
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.competitions.service import CompetitionService
from gamesrv.core.identity.reports import ReportService
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lifecycle import Lifecycle
from gamesrv.core.lobby.broadcaster import Broadcaster
from gamesrv.core.lobby.finder import MatchFinder
from gamesrv.core.lobby.restorer import RoomRestorer
from gamesrv.core.lobby.room_service import RoomService
from gamesrv.core.lobby.suspended_matches import SuspendedMatches
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Room
from gamesrv.core.rooms.room_index import describe_room
from gamesrv.core.scheduler import Scheduler
from gamesrv.protocol.errors import ErrorCode, Refusal, StartupError
from gamesrv.protocol.events import create_notice
from gamesrv.protocol.text_validation import validate_single_line
from gamesrv.protocol.wire import JsonObject
from gamesrv.store.interface import Store

MAX_STATUS_ITEMS = 100


@command("admin.status", permission="admins")
async def handle_status(
    context: RequestContext,
    params: EmptyParams,
    store: Store,
    sessions: SessionRegistry,
    reports: ReportService,
    rooms: RoomRegistry,
    restorer: RoomRestorer,
    suspended: SuspendedMatches,
    competitions: CompetitionService,
) -> JsonObject:
    """Show the server's version, health and counts."""
    assert context.admin_service is not None
    data_bytes = await store.measure_size()
    statuses = Counter(room.status for room in rooms.by_id.values())
    return context.admin_service.get_status() | {
        "sessions": len(sessions.by_player_id),
        "waiting": statuses.total() - statuses["playing"],
        "playing": statuses["playing"] + len(restorer.pending),
        "set_aside": sorted(suspended.by_id)[:MAX_STATUS_ITEMS],
        "damaged_rows": list(store.damage.rows)[:MAX_STATUS_ITEMS],
        "competitions": len(competitions.running),
        "reports": len(reports.reporters),
        "data_bytes": data_bytes,
    }


@command("admin.who", permission="admins")
def handle_who(
    context: RequestContext, params: CursorParams, sessions: SessionRegistry
) -> JsonObject:
    """List every session, with its address and its matches."""
    by_id, after_id = sessions.by_player_id, parse_cursor(params.cursor)
    return create_page(
        "sessions", ((i, _describe_session(by_id[i])) for i in sorted(by_id) if i > after_id)
    )


@command("admin.matches", permission="admins")
def handle_matches(
    context: RequestContext, params: CursorParams, rooms: RoomRegistry
) -> JsonObject:
    """List every waiting and running match, private ones too."""
    after_number = parse_cursor(params.cursor)
    by_number = {room.number: room for room in rooms.by_id.values() if room.number > after_number}
    return create_page(
        "matches", ((number, _describe_room(by_number[number])) for number in sorted(by_number))
    )


@attrs.frozen
class AnnounceParams:
    text: Annotated[str, Meta(min_length=1, max_length=500, description="One line.")]


@command('admin.announce {"text":"Back in five minutes"}', permission="admins")
async def handle_announce(
    context: RequestContext,
    params: AnnounceParams,
    store: Store,
    sessions: SessionRegistry,
    broadcaster: Broadcaster,
) -> JsonObject:
    """Send a session.notice to all others who are connected."""
    text = validate_single_line("text", params.text)
    log_action(context, store, f"announced: {text}")
    recipients = [
        session
        for session in sessions.by_player_id.values()
        if session is not context.optional_session
    ]
    return {
        "delivered": await broadcaster.broadcast_event(
            context.client, create_notice(text), recipients
        )
    }


@command("m42 admin.abort", permission="admins", writes=True)
async def handle_abort(
    context: RequestContext,
    match_id: str,
    params: EmptyParams,
    store: Store,
    finder: MatchFinder,
    suspended: SuspendedMatches,
    room_service: RoomService,
) -> None:
    """End a match with no winner and no rating, or close a room that is waiting."""
    if room := finder.find_room(match_id):
        room_service.abort_room(room)
    elif match_id in suspended.by_id:
        suspended.abort_match(match_id)
    else:
        await finder.get_match(match_id)
        raise Refusal(ErrorCode.WRONG_STATE, f"{match_id} is over already.")
    log_action(context, store, f"aborted {match_id}")


@command("admin.backup", permission="admins")
async def handle_backup(
    context: RequestContext,
    params: EmptyParams,
    store: Store,
    lifecycle: Lifecycle,
    scheduler: Scheduler,
    room_service: RoomService,
) -> None:
    """Prepare for a copy of the data directory, which `gamesrv admin backup` then makes."""
    log_action(context, store, "began a backup")
    if lifecycle.is_active:
        await scheduler.run_loop(room_service.save_snapshots())


@command("admin.reload", permission="admins")
def handle_reload(context: RequestContext, params: EmptyParams, store: Store) -> JsonObject:
    """Read the certificates and the config file again, as SIGHUP does."""
    assert context.admin_service is not None
    log_action(context, store, "asked for a reload")
    try:
        return context.admin_service.reload_config()
    except StartupError as error:
        raise Refusal(ErrorCode.BAD_DATA, f"Nothing has changed: {error}") from None


def _describe_session(session: Session) -> JsonObject:
    return {
        "player": session.player.name,
        "account": session.player.is_account,
        "online": session.connection is not None,
        "address": str(session.address) if session.address else None,
        "matches": list(session.joined_ids),
    }


def _describe_room(room: Room) -> JsonObject:
    event_count = room.journal.seq if room.journal else 0
    return describe_room(room) | {
        "private": room.settings.private,
        "spectators": len(room.spectators),
        "events": event_count,
    }
