"""The publisher for a game that sends patches, whose views may take several reactor iterations."""

from collections.abc import Callable

import attrs

from gamesrv.core.match_queues import MatchQueues
from gamesrv.core.matches.match import Match
from gamesrv.core.rooms.publisher import EventPublisher, send_game_event
from gamesrv.core.rooms.room import Room
from gamesrv.model.journal import JournalEntry
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.view_diff import get_view_changes
from gamesrv.util.time_slice import TimeSliceExpired, is_time_slice_over

# A view that yields more often than this is making no progress, and is left to run to its end.
MAX_TIME_SLICES = 1000


@attrs.define
class _PendingEvent:
    match: Match
    entry: JournalEntry | None
    """None if a view is only being prepared."""
    actor_seat: int | None
    remaining_seats: list[int | None]
    changes: dict[int | None, JsonObject] = attrs.Factory(dict)
    slice_count: int = 0


class PatchPublisher(EventPublisher):
    """An event is sent once every recipient's patch is computed, and before any later output."""

    __slots__ = ("_pending", "_queues", "_reply_fields")

    def __init__(self, room: Room, queues: MatchQueues) -> None:
        super().__init__(room)
        self._queues = queues
        self._pending: _PendingEvent | None = None
        self._reply_fields: JsonObject = {}

    def publish_entry(self, match: Match, entry: JournalEntry, actor_seat: int | None) -> None:
        self.flush_entries()
        if actor_seat is not None:
            self._reply_fields = {}
        if entry.command == "game.live":
            return self._send_event(_PendingEvent(match, entry, actor_seat, []))
        seats, views = self._get_connected_seats(actor_seat), match.views
        # The other seats request the whole view when they reconnect.
        views.latest = {seat: views.latest[seat] for seat in seats if seat in views.latest}
        self._pending = _PendingEvent(
            match, entry, actor_seat, [] if "view" in entry.data else seats
        )
        self._queues.start_work(self._room.id, self._compute_patches)
        return self._room.signals.persistent_match_changed.emit(self._room)

    def flush_entries(self) -> None:
        self._compute_patches(lambda: False)

    def prepare_view(self, match: Match, seat: int | None) -> None:
        if self._pending is None and seat not in match.views.latest:
            self._pending = _PendingEvent(match, None, None, [seat])
            self._queues.start_work(self._room.id, self._compute_patches)

    def get_reply_fields(self) -> JsonObject:
        return self._reply_fields

    def _compute_patches(self, is_slice_over: Callable[[], bool]) -> bool:
        if (pending := self._pending) is None:
            return True
        views, seats = pending.match.views, pending.remaining_seats
        pending.slice_count += 1
        try:
            with is_time_slice_over.set(
                lambda: pending.slice_count <= MAX_TIME_SLICES and is_slice_over()
            ):
                while seats:
                    previous = views.latest.get(seats[0])
                    view = views.compute_view(pending.match.executor.game, seats[0])["view"]
                    pending.changes[seats.pop(0)] = get_view_changes(previous, view)
                    if seats and is_slice_over():
                        return False
        except TimeSliceExpired:
            return False
        if pending.actor_seat is not None:
            self._reply_fields |= pending.changes.get(pending.actor_seat, {})
        self._pending = None
        self._send_event(pending)
        return True

    def _get_connected_seats(self, actor_seat: int | None) -> list[int | None]:
        room = self._room
        seats: list[int | None] = [
            m.seat for m in room.members if m.is_online or m.seat == actor_seat
        ]
        if any(session.connection for session in room.spectators.values()):
            seats.append(None)
        return list(dict.fromkeys([*seats, *(key.viewer for key in room.key_connections.values())]))

    def _send_event(self, pending: _PendingEvent) -> None:
        room, entry, changes = self._room, pending.entry, pending.changes
        if entry is None:
            return
        is_live = entry.command == "game.live"
        is_secret = is_live and room.game_type.actions[entry.data["type"]].options.secret
        for seat in self._get_connected_seats(None):
            data = entry.get_visible_data(seat)
            # A seat that has connected since the patches were started gets the whole state instead.
            if (is_secret and data is entry.data) or (changes and seat not in changes):
                continue
            event = Event(room.id, entry.command, data | changes[seat] if changes else data)
            for session in (
                room.spectators.values() if seat is None else [room.members[seat].session]
            ):
                if session and session.connection and (seat is None or seat != pending.actor_seat):
                    send_game_event(session, room.game_type, seat, event)
            for connection, key in room.key_connections.items():
                if key.viewer == seat:
                    connection.queue_event(event)
