"""Stored matches that this server cannot run. Their data and their players' sessions are kept."""

from collections.abc import Collection
from typing import NamedTuple

from twisted.logger import Logger

from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.matches.journal import Journal
from gamesrv.core.matches.match import create_abort_entry
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import RoomSignals
from gamesrv.model.records import FinishedRecord, RoomRecord, format_match_id
from gamesrv.protocol.wire import encode
from gamesrv.store.interface import Store
from gamesrv.util.clocks import ServerClock
from gamesrv.util.signals import Signal

log = Logger()

# One missing game can suspend thousands of matches.
MAX_LOGGED_MATCHES = 20


class StoredRoom(NamedTuple):
    number: int
    record: RoomRecord | None
    """None if it is damaged."""
    rows: list[bytes]


class SuspendedMatches:
    def __init__(
        self,
        store: Store,
        clock: ServerClock,
        sessions: SessionRegistry,
        signals: RoomSignals,
        rooms: RoomRegistry,
    ) -> None:
        self._store = store
        self._clock = clock
        self._sessions = sessions
        self._signals = signals
        self._rooms = rooms
        self.by_id: dict[str, StoredRoom] = {}
        self._seated_sessions: dict[str, list[Session]] = {}
        self.match_suspended = Signal[[int]]()
        self.match_aborted = Signal[[]]()

    def suspend_match(self, stored: StoredRoom, player_ids: Collection[int], reason: str) -> None:
        self.by_id[match_id := format_match_id(stored.number)] = stored
        self._seated_sessions[match_id] = self._sessions.get_sessions(player_ids)
        for session in self._seated_sessions[match_id]:
            session.suspended_ids += (match_id,)
        self.match_suspended.emit(stored.number)
        if len(self.by_id) <= MAX_LOGGED_MATCHES:
            game = stored.record.settings.game if stored.record else "unknown game"
            log.warn(
                "Suspended {match} ({game}), with its data kept: {reason}",
                match=match_id,
                game=game,
                reason=reason,
            )

    def abort_match(self, match_id: str) -> None:
        """This needs no rules. The match's history is kept."""
        number, record, rows = self.by_id.pop(match_id)
        self._rooms.count_room(number, None)
        self._store.save_room(number, None)
        for session in self._seated_sessions.pop(match_id):
            session.suspended_ids = tuple(
                other for other in session.suspended_ids if other != match_id
            )
            self._signals.seat_lost.emit(session)
        if record is not None and record.seed is not None:
            players, now = [member.player for member in record.members], self._clock.get_unix_time()
            journal = Journal(self._store, number, record.archived_seq, rows)
            journal.append(
                encode(create_abort_entry([player.name for player in players], journal.seq + 1))
            )
            journal.archive_entries()
            self._store.save_finished(
                number,
                FinishedRecord(
                    record.settings,
                    players,
                    record.seed,
                    journal.seq,
                    {},
                    now,
                    started=record.started,
                ),
            )
        self.match_aborted.emit()

    def find_hosted_match(self, session: Session) -> str | None:
        """Return the id of a suspended persistent game that may need `session` as its host."""
        for match_id in session.suspended_ids:
            record = self.by_id[match_id].record
            is_persistent = record and record.seed and (record.keeps_seats or record.snapshot)
            if (
                record
                and is_persistent
                and (record.host or record.get_present_ids()[0]) == session.player.id
            ):
                return match_id
        return None

    def revoke_keys(self, session: Session, retained: Collection[int]) -> None:
        """Record the revocation until the matches are restored, as their rows may be damaged."""
        for match_id in session.suspended_ids:
            earlier = session.retained_credentials or {}
            remaining = tuple(each for each in earlier.get(match_id, retained) if each in retained)
            session.retained_credentials = earlier | {match_id: remaining}
            session.save()


def describe_suspension(match_id: str) -> str:
    return f"Match {match_id} is suspended, as this server cannot run it now. Tell the operator."
