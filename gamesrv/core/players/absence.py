"""Ends sessions: at a logout, and when a session has had no connection for too long."""

from gamesrv.core.expiry import ExpiryQueue, StoredExpiryQueue
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.membership import MembershipService
from gamesrv.core.lobby.restorer import RoomRestorer
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Member, RoomSignals
from gamesrv.core.scheduler import Scheduler
from gamesrv.protocol.errors import Refusal
from gamesrv.settings import Settings
from gamesrv.store.interface import LoadedState, Store


class AbsenceService:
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
        restorer: RoomRestorer,
    ) -> None:
        self._scheduler = scheduler
        self._sessions = sessions
        self._rooms = rooms
        self._membership = membership
        self._restorer = restorer
        self._grace_periods = ExpiryQueue(scheduler, settings.grace, self._expire_session)
        self._pending_logouts = ExpiryQueue(scheduler, 0, self.log_out)
        self._guest_seats = StoredExpiryQueue(
            "guest", store, state, scheduler, settings.lasting_grace, self._expire_guest_seats
        )
        self._guest_seats.checkpoint_reached.connect(self._renew_seats_with_keys)
        signals.seat_lost.connect(self._review_dormant_session)
        for session in sessions.by_player_id.values():
            self.start_timeout(session)

    def is_in_grace_period(self, session: Session) -> bool:
        return session in self._grace_periods

    def start_timeout(self, session: Session) -> None:
        """For a session that has no connection."""
        (self._pending_logouts if session.is_transient else self._grace_periods).restart_timeout(
            session
        )

    def cancel_timeouts(self, session: Session) -> None:
        self._grace_periods.discard(session)
        self._pending_logouts.discard(session)
        self._guest_seats.discard(session.player.id)

    def set_dormant(self, session: Session, is_dormant: bool) -> None:
        if session.is_dormant != is_dormant:
            self._sessions.set_dormant(session, is_dormant)
            self._scheduler.call_when_running(self._sessions.save_if_open, session)

    def renew_guest_seats(self, player_id: int) -> None:
        """For a guest who plays by a seat key, and so never connects to the session."""
        if player_id in self._guest_seats:
            self._guest_seats.restart_timeout(player_id)

    def schedule_logout(self, session: Session, error: Refusal) -> None:
        """Close the connection now, and log out in a later time slice, as there may be many."""
        if session.connection is not None:
            session.connection.queue_close(error)
            session.connection = None
        self._pending_logouts.restart_timeout(session)

    def log_out(self, session: Session, *, is_permanent: bool = False) -> None:
        """An account's session is retained, with a new token, if it has persistent seats."""
        self._restorer.restore_player_rooms(session.player.id)
        session.connection = None
        may_return = session.player.is_account and not is_permanent
        for member in self._rooms.get_members(session):
            if not (may_return and member.room.match and member.room.game_type.keeps_seats):
                self._membership.remove_members([member], "resign")
        self._membership.apply_disconnect_actions(session)
        self._end_session(
            session, is_retained=may_return and bool(session.joined_ids or session.suspended_ids)
        )
        self._sessions.presence_changed.emit(session)

    def _end_session(self, session: Session, *, is_retained: bool) -> None:
        for room in self._rooms.get_rooms(session):
            room.remove_spectator(session)
        self._sessions.logging_out.emit(session)
        self.cancel_timeouts(session)
        if is_retained:
            self.set_dormant(session, True)
            self._sessions.renew_token(session)
            self._rooms.send_presence_updates(session)
        else:
            self._sessions.remove(session)

    def _expire_session(self, session: Session) -> None:
        self._restorer.restore_player_rooms(session.player.id)
        is_awaited = False
        for member in self._rooms.get_members(session):
            room = member.room
            if room.match is not None and room.match.timer.is_paused:
                is_awaited = True  # A competition waits for longer than --grace.
            elif not _outlasts_grace(member):
                # Together, so that neither of two players who never return after a restart wins.
                overdue = [
                    other for other in room.members if other is member or self._is_overdue(other)
                ]
                self._membership.remove_members(overdue, "abandoned")
        if is_awaited:
            self._scheduler.call_later(1, self._restart_grace_period, session)
        elif not session.joined_ids and not session.suspended_ids:
            self._end_session(session, is_retained=False)
        else:
            self.set_dormant(session, True)
            if not self._can_lose_seats(session):
                self._guest_seats.discard(session.player.id)
            elif session.player.id not in self._guest_seats:
                self._guest_seats.restart_timeout(session.player.id)

    def _is_overdue(self, member: Member) -> bool:
        session = member.session
        return (
            session is not None
            and self._grace_periods.is_overdue(session)
            and not _outlasts_grace(member)
        )

    def _restart_grace_period(self, session: Session) -> None:
        if session.connection is None and self._sessions.is_open(session):
            self._grace_periods.restart_timeout(session)

    def _review_dormant_session(self, session: Session) -> None:
        """The seat that it has lost may be all that it was retained for."""

        def expire_if_dormant() -> None:
            if (
                session.is_dormant
                and session not in self._grace_periods
                and self._sessions.is_open(session)
            ):
                self._expire_session(session)

        if session.is_dormant:
            self._scheduler.call_later(0, expire_if_dormant)

    def _renew_seats_with_keys(self) -> None:
        for room in self._rooms.persistent_rooms:
            for key in room.key_connections.values():
                self.renew_guest_seats(room.members[key.seat].player.id)

    def _expire_guest_seats(self, player_id: int) -> None:
        self._restorer.restore_player_rooms(player_id)
        session = self._sessions.by_player_id.get(player_id)
        if session is not None and self._can_lose_seats(session):
            self.log_out(session)

    def _can_lose_seats(self, session: Session) -> bool:
        """Whether --lasting-grace applies. A room that a guest hosts has a timeout of its own."""
        members = [
            member for member in self._rooms.get_members(session) if member.room.match is not None
        ]
        is_host = any(member.is_persistent_host for member in members)
        return bool(members) and not (session.player.is_account or session.suspended_ids or is_host)


def _outlasts_grace(member: Member) -> bool:
    room = member.room
    if room.match is not None:
        return room.game_type.keeps_seats
    # A host may be away inviting other players, until --room-timeout.
    return room.status == "waiting" and room.settings.offer is None and member is room.host
