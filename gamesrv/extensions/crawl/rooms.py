"""Rooms in which one account plays crawl, and the commands that control its process.

Crawl writes its own save files, so these rooms are not stored, and end when the server stops.
"""

from typing import Any

import attrs
from msgspec import Raw

from gamesrv.api import Game, action
from gamesrv.commands.context import RequestContext
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.identity.accounts import AccountService
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lifecycle import Lifecycle
from gamesrv.core.lobby.finder import create_no_such_match_error
from gamesrv.core.lobby.room_service import RoomService
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Room, RoomSignals
from gamesrv.core.rooms.room_index import PublicRoomIndex
from gamesrv.core.rooms.room_quotas import RoomQuotas
from gamesrv.core.rooms.room_settings import generate_invite
from gamesrv.core.scheduler import Scheduler, Timer
from gamesrv.extensions.crawl.process import CrawlProcess
from gamesrv.extensions.crawl.process_manager import CrawlProcessManager
from gamesrv.model.records import Owner, RoomSettings
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal
from gamesrv.protocol.events import Event, EventSink
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.game_types import GameType
from gamesrv.settings import Settings
from gamesrv.store.interface import Store

# Fractions of --max-crawl-processes: one address's guaranteed quota, and the reserve for those.
ADDRESS_QUOTA_FRACTION = 1 / 8
RESERVED_FRACTION = 1 / 4
IDLE_STEP_SECONDS = 30


class _PlaceholderGame(Game):
    """Gives a crawl room its one seat. No match of it is ever started."""

    name = "program"
    min_players = max_players = 1

    @action
    def move(self, seat: int) -> None: ...

    def view(self, seat: int | None) -> dict[str, Any]:
        return {}


_PLACEHOLDER_GAME_TYPE = GameType(_PlaceholderGame)


class CrawlRoom(Room):
    """The observer of one process. It sends the events crawl.output and crawl.ended."""

    process: CrawlProcess
    _idle_timer: Timer

    def __init__(
        self,
        store: Store,
        signals: RoomSignals,
        game: str,
        room_service: RoomService,
        index: PublicRoomIndex,
        scheduler: Scheduler,
    ) -> None:
        settings = RoomSettings(game, {}, generate_invite())
        super().__init__(
            store, signals, store.allocate_id("match"), _PLACEHOLDER_GAME_TYPE, settings
        )
        self._room_service = room_service
        self._index = index
        self._scheduler = scheduler
        self.recipients: dict[Session, EventSink] = {}
        """The connections that receive the output."""
        self._new_spectators: set[Session] = set()
        self.progress: JsonObject = {}
        self.idle_seconds = 0
        """The time since the last input, rounded down to a multiple of IDLE_STEP_SECONDS."""
        self._last_input_time = scheduler.get_time()

    @property
    def status(self) -> str:
        return "playing"

    @property
    def can_start(self) -> bool:
        return False

    def get_state(self, seat: int | None) -> JsonObject:
        return super().get_state(seat) | {"view": self.progress}

    def save(self) -> None:
        """A crawl room is never stored."""

    def record_chat(self, sender: Session, event: Event) -> None:
        super().record_chat(sender, event)
        self.process.add_note(f"{sender.player.name}: {event.data['text']}")

    def remove_spectator(self, session: Session) -> None:
        if session.player.id not in self.spectators:
            return
        super().remove_spectator(session)
        self.recipients.pop(session, None)
        self._new_spectators.discard(session)

    def add_recipient(self, spectator: Session, connection: EventSink) -> None:
        self.recipients[spectator] = connection
        self._new_spectators.add(spectator)
        self.process.request_redraw()

    def record_input(self) -> None:
        """Restart the idle time and --room-timeout."""
        self._last_input_time = self._scheduler.get_time()
        self._room_service.restart_idle_timeout(self)
        if self.idle_seconds:
            self._idle_timer.cancel()
            self.update_idle_time()

    def update_idle_time(self) -> None:
        """Update `idle_seconds`, and schedule its next step."""
        elapsed = self._scheduler.get_time() - self._last_input_time
        step_count, remainder = divmod(elapsed, IDLE_STEP_SECONDS)
        if (idle_seconds := int(step_count) * IDLE_STEP_SECONDS) != self.idle_seconds:
            self.idle_seconds = idle_seconds
            self._index.mark_changed(self)
        delay = IDLE_STEP_SECONDS - remainder
        self._idle_timer = self._scheduler.call_later(delay, self.update_idle_time)

    def release_process(self) -> None:
        """Stop the process, and ignore its further output."""
        self._idle_timer.cancel()
        self.recipients.clear()
        self._new_spectators.clear()
        self.process.stop()

    def on_output(self, messages: list[bytes], *, is_for_new_spectators: bool = False) -> None:
        # Raw keeps each message as crawl encoded it.
        event = Event(self.id, "crawl.output", {"messages": list(map(Raw, messages))})
        for session in self._new_spectators if is_for_new_spectators else self.recipients:
            self.recipients[session].queue_event(event)
        if is_for_new_spectators:
            self._new_spectators.clear()

    def on_progress(self, fields: JsonObject) -> None:
        if self.members:
            self.progress = self.progress | fields
            self._index.mark_changed(self)

    def on_exit(self, reason: str, message: str | None) -> None:
        if self.members:
            event = Event(self.id, "crawl.ended", {"reason": reason, "message": message})
            for connection in self.recipients.values():
                connection.queue_event(event)
            self._room_service.close_room(self, f"The game has ended: {reason}.")


@attrs.define
class CrawlRooms:
    _manager: CrawlProcessManager
    _store: Store
    _settings: Settings
    _scheduler: Scheduler
    _lifecycle: Lifecycle
    _sessions: SessionRegistry
    _accounts: AccountService
    _signals: RoomSignals
    _rooms: RoomRegistry
    _quotas: RoomQuotas
    _index: PublicRoomIndex
    _room_service: RoomService
    by_player: dict[int, CrawlRoom] = attrs.Factory(dict)

    def __attrs_post_init__(self) -> None:
        if self._manager.titles:
            self._signals.room_changed.connect(self._stop_if_closed)
            self._sessions.presence_changed.connect(self._stop_if_disconnected)
            self._accounts.account_deleted.connect(self._manager.delete_player_files)
            self._lifecycle.discarded.connect(self._discard_rooms)

    def open_room(
        self, session: Session, connection: EventSink, game: str, rc_file: str
    ) -> CrawlRoom:
        player = session.player
        if not player.is_account:
            raise Refusal(ErrorCode.NOT_ALLOWED, f"{game} is for accounts. Register first.")
        if previous_room := self.by_player.get(player.id):
            self._room_service.close_room(previous_room, "Its player has started again.")
        self._quotas.check_new_room(session)
        self._check_process_quota(session.owner)
        room = CrawlRoom(
            self._store, self._signals, game, self._room_service, self._index, self._scheduler
        )
        room.owner = session.owner
        room.process = self._manager.start_process(game, player, rc_file, room)
        room.recipients[session] = connection
        room.update_idle_time()
        self.by_player[player.id] = room
        self._rooms.add(room)
        room.add_member(player).attach_session(session)
        self._room_service.update_room(room)
        return room

    def get_own_room(self, session: Session) -> CrawlRoom:
        """Raises Refusal unless `session` is playing crawl."""
        if (room := self.by_player.get(session.player.id)) is None:
            raise Refusal(ErrorCode.NOT_IN_MATCH, "Your game has ended.")
        return room

    def _check_process_quota(self, owner: Owner) -> None:
        """An address may exceed its quota, unless only the reserved processes are free."""
        settings = self._settings
        limit, rooms = settings.max_crawl_processes, self.by_player.values()
        own_count = sum(
            room.owner is not None and room.owner.address_key == owner.address_key for room in rooms
        )
        has_quota = settings.per_address and owner.address_key
        is_over_quota = has_quota and own_count >= limit * ADDRESS_QUOTA_FRACTION
        if is_over_quota and limit * (1 - RESERVED_FRACTION) <= len(rooms) < limit:
            message = f"Your address is running {own_count} games (--per-address). Try again later."
            raise LimitExceededError("per-address", message)

    def _stop_if_closed(self, room: Room) -> None:
        if isinstance(room, CrawlRoom) and not room.members:
            self.by_player = {
                player_id: other for player_id, other in self.by_player.items() if other is not room
            }
            room.release_process()

    def _stop_if_disconnected(self, session: Session) -> None:
        """Only the connection that started a game has its screen, so no other can continue it."""
        room = self.by_player.get(session.player.id)
        if room and session.connection is not room.recipients.get(session):
            room.recipients.pop(session, None)
            room.process.stop()

    def _discard_rooms(self) -> None:
        for room in self.by_player.values():
            room.members = []  # So that the process's exit writes nothing.
            room.release_process()
        self.by_player.clear()


@attrs.frozen
class StartParams:
    game: str


@command("crawl.start", writes=True, internal=True)
async def handle_start(
    context: RequestContext, params: StartParams, rooms: CrawlRooms, store: Store
) -> JsonObject:
    """Start or continue the account's game, and send its output to this connection."""
    rc_file = await store.get_rc_file(context.session.player.id, params.game)
    return {"match": rooms.open_room(context.session, context.client, params.game, rc_file).id}


@command("m42 crawl.subscribe", permission="spectators", internal=True)
def handle_subscribe(
    context: RequestContext, match_id: str, params: EmptyParams, rooms: RoomRegistry
) -> None:
    """Send the output of a watched game to this connection, starting with a redraw."""
    room = rooms.by_id.get(match_id)
    if not isinstance(room, CrawlRoom) or match_id not in context.session.watched_ids:
        raise create_no_such_match_error(match_id)
    room.add_recipient(context.session, context.client)


@attrs.frozen
class InputParams:
    keycodes: list[int] = attrs.Factory(list)
    message: JsonObject | None = None


@command("crawl.input", internal=True)
def handle_input(context: RequestContext, params: InputParams, rooms: CrawlRooms) -> None:
    """Pass keystrokes, or a message of crawl's own protocol, to the account's game."""
    room = rooms.get_own_room(context.session)
    room.record_input()
    if params.message is None:
        room.process.send_keys(params.keycodes)
    else:
        room.process.send_message(params.message)


@command("crawl.stop", internal=True)
async def handle_stop(context: RequestContext, params: EmptyParams, rooms: CrawlRooms) -> None:
    """Make the account's game save, and reply when its process has exited."""
    await rooms.get_own_room(context.session).process.stop()
