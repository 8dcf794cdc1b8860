"""Closes a guest's persistent game that no client has opened for --lasting-grace."""

from gamesrv.core.expiry import StoredExpiryQueue
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.finder import MatchFinder
from gamesrv.core.lobby.membership import MembershipService
from gamesrv.core.lobby.suspended_matches import SuspendedMatches
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Room, RoomSignals
from gamesrv.core.scheduler import Scheduler
from gamesrv.model.records import format_match_id
from gamesrv.settings import Settings
from gamesrv.store.interface import LoadedState, Store


class IdleRoomExpiry:
    def __init__(
        self,
        store: Store,
        state: LoadedState,
        settings: Settings,
        scheduler: Scheduler,
        sessions: SessionRegistry,
        signals: RoomSignals,
        rooms: RoomRegistry,
        membership: MembershipService,
        suspended: SuspendedMatches,
        finder: MatchFinder,
    ) -> None:
        self._rooms = rooms
        self._membership = membership
        self._finder = finder
        self._expiry = StoredExpiryQueue(
            "room", store, state, scheduler, settings.lasting_grace, self._close_room
        )
        self._expiry.checkpoint_reached.connect(self._renew_open_rooms)
        signals.room_changed.connect(self._update_room)
        sessions.presence_changed.connect(self._renew_session_rooms)
        # The timeout restarts when the match is restored.
        suspended.match_suspended.connect(self._expiry.discard)

    def renew_room(self, room: Room) -> None:
        if room.number in self._expiry:
            self._expiry.restart_timeout(room.number)

    def _renew_session_rooms(self, session: Session) -> None:
        for room in self._rooms.get_rooms(session):
            self.renew_room(room)

    def _renew_open_rooms(self) -> None:
        for room in filter(_has_connection, self._rooms.persistent_rooms):
            self.renew_room(room)

    def _update_room(self, room: Room) -> None:
        if not room.game_type.keeps_seats:
            return
        if room.match is None:
            self._expiry.discard(room.number)
        elif room.number not in self._expiry:
            self._expiry.restart_timeout(room.number)

    def _close_room(self, match_number: int) -> None:
        if (room := self._finder.find_room(format_match_id(match_number))) is None:
            return
        host = room.host
        if (
            host
            and host.is_persistent_host
            and not host.player.is_account
            and not _has_connection(room)
        ):
            self._membership.remove_members(room.get_present_members(), "abandoned")
        else:
            self._expiry.restart_timeout(match_number)


def _has_connection(room: Room) -> bool:
    return bool(room.key_connections) or any(session.connection for session in room.get_sessions())
