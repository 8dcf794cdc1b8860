"""The list of public rooms, and batches of its changes. The work is proportional to the changes."""

from bisect import bisect_left, bisect_right, insort
from collections import Counter, defaultdict
from collections.abc import Iterator

from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.rooms.room import Room, RoomSignals
from gamesrv.core.scheduler import Scheduler
from gamesrv.model.records import format_match_id
from gamesrv.protocol.events import Event, EventSink
from gamesrv.protocol.wire import MAX_DATA_BYTES, JsonObject, encode
from gamesrv.settings import Settings

# Changes are collected for this long, so a busy lobby costs each watcher a few lines a second.
BATCH_INTERVAL_SECONDS = 0.25
MAX_EVENT_BYTES = MAX_DATA_BYTES - 100
# Further changes of one address's rooms wait for the next batch, so that it cannot flood watchers.
MAX_ROOMS_PER_ADDRESS_IN_BATCH = 32

ROOMS_CHANGED = Event(None, "server.rooms_changed", {})


class PublicRoomIndex:
    """A `game` of None stands for all games."""

    def __init__(
        self,
        scheduler: Scheduler,
        settings: Settings,
        sessions: SessionRegistry,
        signals: RoomSignals,
    ) -> None:
        self._scheduler = scheduler
        self._has_quota = bool(settings.per_address)
        self._listed: dict[int, tuple[Room, str]] = {}
        """Each public room by number, with the game under which it is listed."""
        self._numbers_by_game: dict[str | None, list[int]] = defaultdict(list)
        self.watchers: dict[Session, str | None] = {}
        """The sessions that get lobby.changed, each with its game."""
        self.subscribers: dict[EventSink, str | None] = {}
        """Connections whose adapters format their own lists. They get server.rooms_changed."""
        self.version = 0
        """It increases with each change, so that a formatted list can be cached."""
        self._changed_rooms: dict[int, set[str]] = {}
        """For the watchers: each room with the games under which it is or was listed."""
        self._changed_games: set[str] = set()
        self._is_batch_scheduled = False
        signals.room_changed.connect(self._update_room)
        signals.spectators_changed.connect(self.mark_changed)
        signals.persistent_match_changed.connect(self.mark_changed)
        sessions.connection_closed.connect(self.remove_watcher)
        sessions.logging_out.connect(self.remove_watcher)

    def get_rooms(self, game: str | None, after_number: int = 0) -> Iterator[Room]:
        numbers = self._numbers_by_game[game]
        for index in range(bisect_right(numbers, after_number), len(numbers)):
            yield self._listed[numbers[index]][0]

    def get_newest_rooms(self, count: int) -> list[Room]:
        return [self._listed[number][0] for number in self._numbers_by_game[None][-count:]]

    def remove_watcher(self, session: Session) -> None:
        self.watchers.pop(session, None)

    def mark_changed(self, room: Room) -> None:
        """Notify the subscribers with the next batch."""
        self.version += 1
        if self.subscribers:
            self._changed_games.add(room.settings.game)
            self._schedule_batch()

    def _update_room(self, room: Room) -> None:
        self.mark_changed(room)
        number, game = room.number, room.settings.game if room.is_listed else None
        _, former_game = self._listed.get(number, (room, None))
        if game != former_game:
            if former_game is not None:
                del self._listed[number]
                for numbers in (self._numbers_by_game[former_game], self._numbers_by_game[None]):
                    del numbers[bisect_left(numbers, number)]
            if game is not None:
                self._listed[number] = room, game
                insort(self._numbers_by_game[game], number)
                insort(self._numbers_by_game[None], number)
        if self.watchers and (game or former_game):
            self._changed_rooms.setdefault(number, set()).update(filter(None, (game, former_game)))
            self._schedule_batch()

    def _schedule_batch(self) -> None:
        if not self._is_batch_scheduled:
            self._is_batch_scheduled = True
            self._scheduler.call_later(BATCH_INTERVAL_SECONDS, self._send_batch)

    def _send_batch(self) -> None:
        self._is_batch_scheduled = False
        changes = self._take_changes()
        events = {
            game: list(self._create_events(changes, game)) for game in set(self.watchers.values())
        }
        for session, game in self.watchers.items():
            for event in events[game]:
                session.send(event)
        for subscriber, game in self.subscribers.items():
            if self._changed_games and (game is None or game in self._changed_games):
                subscriber.queue_event(ROOMS_CHANGED)
        self._changed_games.clear()

    def _take_changes(self) -> dict[int, set[str]]:
        changes, room_counts = {}, Counter[str]()
        for number in list(self._changed_rooms):
            room, _ = self._listed.get(number, (None, None))
            if self._has_quota and room and room.owner and room.owner.address_key:
                room_counts[room.owner.address_key] += 1
                if room_counts[room.owner.address_key] > MAX_ROOMS_PER_ADDRESS_IN_BATCH:
                    self._schedule_batch()
                    continue
            changes[number] = self._changed_rooms.pop(number)
        return changes

    def _create_events(self, changes: dict[int, set[str]], game: str | None) -> Iterator[Event]:
        data: JsonObject = {"matches": [], "removed": []}
        size = 0
        for number, games in changes.items():
            if game is not None and game not in games:
                continue
            room, listed_game = self._listed.get(number, (None, None))
            item = (
                describe_room(room)
                if room and game in (None, listed_game)
                else format_match_id(number)
            )
            item_size = len(encode(item)) + 1
            if size + item_size > MAX_EVENT_BYTES:
                yield Event(None, "lobby.changed", data)
                data, size = {"matches": [], "removed": []}, 0
            data["removed" if isinstance(item, str) else "matches"].append(item)
            size += item_size
        if size:
            yield Event(None, "lobby.changed", data)


def describe_room(room: Room) -> JsonObject:
    settings = room.settings
    return {
        "match": room.id,
        "game": settings.game,
        "status": room.status,
        "name": settings.name,
        "players": [member.player.name for member in room.get_present_members()],
        "quick": settings.quick,
        "locked": settings.password_hash is not None,
        "clock": settings.clock,
        "rated": room.is_rated,
    }
