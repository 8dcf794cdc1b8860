"""The life cycle of a room: it opens, counts down, starts its match, and closes."""

import secrets
from collections.abc import Iterator

import attrs
from msgspec.structs import replace

from gamesrv.core.expiry import ExpiryQueue
from gamesrv.core.identity.session import Session
from gamesrv.core.lifecycle import Lifecycle
from gamesrv.core.lobby.results import ResultRecorder
from gamesrv.core.match_queues import MatchQueues
from gamesrv.core.matches.journal import Journal
from gamesrv.core.matches.match import Match, MatchEnvironment
from gamesrv.core.rooms.patch_publisher import PatchPublisher
from gamesrv.core.rooms.publisher import EventPublisher
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Room, RoomSignals
from gamesrv.core.rooms.room_quotas import RoomQuotas
from gamesrv.core.rooms.room_settings import check_rated_players, generate_invite
from gamesrv.core.scheduler import Scheduler
from gamesrv.model.journal import JournalEntry
from gamesrv.model.records import RoomSettings
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.rules.game_types import GameType
from gamesrv.settings import Settings
from gamesrv.store.interface import Store
from gamesrv.util.clocks import ServerClock


@attrs.define
class RoomService:
    _store: Store
    _settings: Settings
    _clock: ServerClock
    _scheduler: Scheduler
    _lifecycle: Lifecycle
    _queues: MatchQueues
    _match_environment: MatchEnvironment
    _signals: RoomSignals
    _rooms: RoomRegistry
    _quotas: RoomQuotas
    _results: ResultRecorder
    _idle_rooms: ExpiryQueue[Room] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self._idle_rooms = ExpiryQueue(
            self._scheduler, self._settings.room_timeout, self._close_idle_room
        )
        self._signals.room_changed.connect(self.restart_idle_timeout)
        self._lifecycle.draining.connect(lambda: list(self.save_snapshots()))

    def open_room(self, creator: Session, game_type: GameType, settings: RoomSettings) -> Room:
        """Return an empty room. `creator` is certain to be able to join it, and must."""
        check_rated_players(settings, [creator.player])
        self._quotas.check_new_room(creator)
        self._quotas.check_game_type(game_type, creator.owner, [creator])
        room = Room(
            self._store, self._signals, self._store.allocate_id("match"), game_type, settings
        )
        room.owner = creator.owner
        self._rooms.add(room)
        return room

    def arrange_room(
        self, game_type: GameType, settings: RoomSettings, sessions: list[Session]
    ) -> Room:
        """Seat `sessions` for `start_match`. The operator's rooms are exempt from the quotas."""
        settings = replace(settings, arranged=True, invite=generate_invite())
        room = Room(
            self._store, self._signals, self._store.allocate_id("match"), game_type, settings
        )
        self._rooms.add(room)
        for session in sessions:
            member = room.add_member(session.player)
            member.attach_session(session)
            member.is_ready = True
        return room

    def update_room(self, room: Room) -> None:
        """Store and announce a change, and start the match if the room is ready for it."""
        if room.should_start:
            self.start_match(room)
        else:
            self._announce_change(room)

    def start_if_ready(self, room: Room) -> None:
        if room.should_start:
            self.start_match(room)

    def start_match(self, room: Room) -> None:
        _release_invitees(room, "The match has started without you.")
        if room.settings.countdown:
            self.start_countdown(room)
            self._announce_change(room)
        else:
            self._begin_match(room)

    def start_countdown(self, room: Room) -> None:
        room.countdown = self._scheduler.call_later(
            room.settings.countdown, self._begin_match, room
        )

    def create_match(self, room: Room, seed: bytes, archived_seq: int, rows: list[bytes]) -> Match:
        def finish_match(match: Match, final_entry: JournalEntry) -> None:
            self._results.record_result(room, match, final_entry.data)
            self._remove_room(room)

        game_type = room.game_type
        publisher = (
            PatchPublisher(room, self._queues) if game_type.sends_patches else EventPublisher(room)
        )
        journal = Journal(self._store, room.number, archived_seq, rows)
        return Match(
            self._match_environment,
            room.id,
            game_type,
            room.settings,
            room.owner,
            seed,
            journal,
            publisher,
            finish_match,
        )

    def close_room(self, room: Room, reason: str) -> None:
        """For a room whose match has not started."""
        _release_invitees(room, reason)
        room.broadcast_event(room.create_closed_event(reason))
        self._remove_room(room)

    def restart_idle_timeout(self, room: Room) -> None:
        """A quick match has no timeout, since it may wait indefinitely for an opponent."""
        if room.members and room.match is None and not room.settings.quick:
            self._idle_rooms.restart_timeout(room)
        else:
            self._idle_rooms.discard(room)

    def abort_room(self, room: Room) -> None:
        if room.match is None:
            self.close_room(room, "The operator has closed this room.")
        else:
            room.match.abort()

    def save_snapshots(self) -> Iterator[None]:
        """After an upgrade a persistent game is then migrated, and not replayed under new rules."""
        for room in [room for room in self._rooms.by_id.values() if room.game_type.is_persistent]:
            if room.match is not None:
                room.match.save_snapshot()
                yield

    def _announce_change(self, room: Room) -> None:
        room.save()
        room.broadcast_event(room.create_update_event())
        self._signals.room_changed.emit(room)

    def _begin_match(self, room: Room) -> None:
        room.countdown, room.start_time = None, int(self._clock.get_unix_time())
        if room.settings.rated:
            room.settings = replace(room.settings, rated=room.is_rated and len(room.members) > 1)
        self._results.prepare_match(room)
        host = room.host if room.host_id is not None else None
        room.match = match = self.create_match(room, secrets.token_bytes(32), 0, [])
        self._announce_change(room)
        match.start()
        if host is not None and not match.is_over:
            match.transfer_host(host.seat)

    def _close_idle_room(self, room: Room) -> None:
        self.close_room(room, "Nothing has happened in this room for too long.")

    def _remove_room(self, room: Room) -> None:
        room.cancel_countdown()
        for client in room.key_connections:
            client.queue_close(Refusal(ErrorCode.WRONG_STATE, "This match is over."))
        for session in list(room.spectators.values()):
            room.remove_spectator(session)
        for member in room.members:
            member.detach_session()
        room.members, room.match = [], None
        self._rooms.remove(room)
        self._store.save_room(room.number, None)
        self._signals.room_changed.emit(room)


def _release_invitees(room: Room, reason: str) -> None:
    for session in list(room.invitees):
        room.remove_invitee(session)
        session.send(room.create_closed_event(reason))
