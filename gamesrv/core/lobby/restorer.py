"""Rebuilds stored rooms, and replays their matches."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterator

import attrs

from gamesrv.core.bots.bot_player import BotFactory
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.membership import MembershipService
from gamesrv.core.lobby.room_service import RoomService
from gamesrv.core.lobby.suspended_matches import StoredRoom, SuspendedMatches
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Member, Room, RoomSignals
from gamesrv.core.scheduler import Scheduler
from gamesrv.model.records import RoomRecord, format_match_id
from gamesrv.rules.game_types import GAME_ERRORS, GameRegistry
from gamesrv.rules.replay import ReplayMismatchError
from gamesrv.store.interface import LoadedState, Store

STARTUP_SECONDS = 0.1


@attrs.define
class RoomRestorer:
    """Rooms that STARTUP_SECONDS do not reach are restored in the background, or on demand.

    Their clocks do not run until then.
    """

    _store: Store
    _games: GameRegistry
    _scheduler: Scheduler
    _sessions: SessionRegistry
    _signals: RoomSignals
    _rooms: RoomRegistry
    _bots: BotFactory
    _room_service: RoomService
    _membership: MembershipService
    _suspended: SuspendedMatches
    pending: OrderedDict[str, tuple[int, RoomRecord, list[bytes]]] = attrs.Factory(OrderedDict)
    """By match id: the number, the record and the journal."""
    _ids_by_invite: dict[str, str] = attrs.Factory(dict)
    _ids_by_player: dict[int, list[str]] = attrs.Factory(lambda: defaultdict(list))
    _spectator_ids: dict[str, list[int]] = attrs.Factory(lambda: defaultdict(list))

    def restore_rooms(self, state: LoadedState) -> None:
        """Call once every observer of rooms is connected."""
        for session in state.sessions:
            for match_id in session.watching:
                self._spectator_ids[match_id].append(session.player.id)
                self._ids_by_player[session.player.id].append(match_id)
        for number, record in state.rooms.items():
            self._rooms.count_room(number, record.owner, record.keeps_seats)
            rows = state.journals.get(number, [])
            if number in state.damaged_journals:
                stored = StoredRoom(number, record, rows)
                self._suspended.suspend_match(
                    stored, record.get_present_ids(), "its journal is damaged"
                )
            else:
                self._add_pending_room(number, record, rows)
        for number, player_ids in state.damaged_rooms.items():
            self._suspended.suspend_match(
                StoredRoom(number, None, []), player_ids, "its record is damaged"
            )
        steps, get_time = self._restore_pending_rooms(), self._scheduler.reactor.seconds
        deadline = get_time() + STARTUP_SECONDS
        for _ in steps:
            if get_time() >= deadline:
                return self._scheduler.start_loop(steps)
        return None

    def restore_room(self, id_or_invite: str) -> None:
        """Does nothing unless the room is pending."""
        if (match_id := self._ids_by_invite.get(id_or_invite, id_or_invite)) not in self.pending:
            return
        number, record, rows = self.pending.pop(match_id)
        try:
            room = self._rebuild_room(number, record, rows)
        except GAME_ERRORS as error:
            # A game's own message could disclose a secret of a match that may yet continue.
            is_safe = (
                isinstance(error, ReplayMismatchError)
                or record.settings.game not in self._games.by_name
            )
            reason = str(error) if is_safe else f"replaying it raised {type(error).__name__}"
            self._suspended.suspend_match(
                StoredRoom(number, record, rows), record.get_present_ids(), reason
            )
        else:
            self._reopen_room(room, record)

    def restore_player_rooms(self, player_id: int) -> None:
        for match_id in self._ids_by_player.pop(player_id, ()):
            self.restore_room(match_id)

    def _add_pending_room(self, number: int, record: RoomRecord, rows: list[bytes]) -> None:
        match_id = self._ids_by_invite[record.settings.invite] = format_match_id(number)
        self.pending[match_id] = number, record, rows
        for member in record.members:
            self._ids_by_player[member.player.id].append(match_id)
        # A waiting room costs little, and a competition needs all of its matches when it resumes.
        if record.seed is None or record.settings.pairing:
            self.restore_room(match_id)

    def _restore_pending_rooms(self) -> Iterator[None]:
        while self.pending:
            yield
            self.restore_room(next(iter(self.pending), ""))
        for index in (self._ids_by_invite, self._ids_by_player, self._spectator_ids):
            index.clear()

    def _rebuild_room(self, number: int, record: RoomRecord, rows: list[bytes]) -> Room:
        room = Room(
            self._store,
            self._signals,
            number,
            self._games.get_game_type(record.settings.game),
            record.settings,
        )
        room.host_id, room.kicked_ids, room.keys = record.host, record.kicked, record.keys
        room.start_time, room.owner = record.started, record.owner
        if record.seed is None:
            session_ids = self._sessions.by_player_id
            record.members = [
                m for m in record.members if m.player.bot or m.player.id in session_ids
            ]
        for seat, stored in enumerate(record.members):
            room.members.append(member := Member(room, stored.player, seat))
            member.is_ready, member.extra = stored.ready, stored.extra
        if record.seed is not None:
            room.match = self._room_service.create_match(
                room, record.seed, record.archived_seq, rows
            )
            room.match.restore_state(record.snapshot)
        return room

    def _reopen_room(self, room: Room, record: RoomRecord) -> None:
        self._rooms.add(room)
        present_ids, orphans = record.get_present_ids(), []
        for member in [member for member in room.members if member.player.id in present_ids]:
            if member.player.bot:
                self._bots.attach_bot(member)
            elif session := self._sessions.by_player_id.get(member.player.id):
                member.attach_session(session)
                self._apply_revocation(member, session)
            else:
                orphans.append(member)
        for session in self._sessions.get_sessions(record.expected):
            room.add_invitee(session)
        for session in self._sessions.get_sessions(self._spectator_ids.pop(room.id, ())):
            room.add_spectator(session)
        if record.counting_down and room.can_start:
            self._room_service.start_countdown(room)
        self._signals.room_changed.emit(room)
        # Sessions can have ended while the room was suspended. Removing them is a write, so it is
        # left to a timer, which waits until the store takes writes.
        if orphans or not room.can_continue:
            self._scheduler.call_later(0, self._remove_orphans, room, orphans)

    def _apply_revocation(self, member: Member, session: Session) -> None:
        """Remove the member's keys that were revoked while the match was suspended."""
        room, retained = member.room, (session.retained_credentials or {}).get(member.room.id)
        if retained is None:
            return
        room.keys = tuple(
            key for key in room.keys if key.seat != member.seat or key.credential in retained
        )

        def save_revocation() -> None:
            (session.retained_credentials or {}).pop(room.id, None)
            if member.session is session:
                session.save()
                room.save()

        self._scheduler.call_when_running(save_revocation)

    def _remove_orphans(self, room: Room, orphans: list[Member]) -> None:
        if room.match is not None and orphans:
            self._membership.remove_members(orphans, "abandoned")
        elif room.id in self._rooms.by_id and not room.can_continue:
            self._room_service.close_room(room, "The other players have left.")
