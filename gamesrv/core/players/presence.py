"""Attaches a connection to a session, sends it what it has missed, and detaches it."""

from contextlib import suppress

import attrs

from gamesrv.core.client import Client
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lifecycle import Lifecycle
from gamesrv.core.lobby.membership import MembershipService
from gamesrv.core.lobby.offers import create_offer_event
from gamesrv.core.lobby.restorer import RoomRestorer
from gamesrv.core.lobby.room_service import RoomService
from gamesrv.core.lobby.suspended_matches import describe_suspension
from gamesrv.core.matches.finished_match import FinishedMatch
from gamesrv.core.players.absence import AbsenceService
from gamesrv.core.rooms.publisher import send_game_event
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.scheduler import Scheduler
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import Event, create_notice
from gamesrv.rules.game_types import GameRegistry
from gamesrv.store.interface import DamagedRowError, Store


@attrs.define
class PresenceService:
    _store: Store
    _games: GameRegistry
    _scheduler: Scheduler
    _lifecycle: Lifecycle
    _sessions: SessionRegistry
    _rooms: RoomRegistry
    _room_service: RoomService
    _membership: MembershipService
    _restorer: RoomRestorer
    _absence: AbsenceService
    _sessions_with_unsent_results: set[Session] = attrs.Factory(set)
    """The read of their unseen results is in flight, or has failed."""

    def connect_session(
        self, session: Session, client: Client, *, wants_views: bool, wants_words: bool = False
    ) -> None:
        """`client` replaces any other connection of the session."""
        self._restorer.restore_player_rooms(session.player.id)
        if session.address != client.address:
            session.address = client.address
            self._scheduler.call_when_running(self._sessions.save_if_open, session)
        replaced, session.connection = session.connection, client
        session.wants_views, session.wants_words = wants_views or wants_words, wants_words
        self._absence.cancel_timeouts(session)
        self._absence.set_dormant(session, False)
        if replaced is None:
            self._rooms.send_presence_updates(session)
        else:
            self._sessions.connection_closed.emit(session)
            message = (
                "This session was taken over by another connection. Do not reconnect by yourself."
            )
            replaced.queue_close(Refusal(ErrorCode.REPLACED, message))
        self._send_missed_events(session)
        for member in self._rooms.get_members(session):
            if member.room.match is None:
                self._scheduler.call_when_running(self._room_service.start_if_ready, member.room)
        self._sessions.presence_changed.emit(session)

    def disconnect_session(self, session: Session) -> None:
        session.connection = None
        self._sessions_with_unsent_results.discard(session)
        self._absence.start_timeout(session)
        self._sessions.connection_closed.emit(session)
        self._rooms.send_presence_updates(session)
        self._sessions.presence_changed.emit(session)

    def acknowledge_results(self, session: Session) -> None:
        """Call when a request arrives after all output is written, which shows its receipt."""
        if self._lifecycle.is_active and session not in self._sessions_with_unsent_results:
            session.clear_unseen_results()

    def _send_missed_events(self, session: Session) -> None:
        for room in self._rooms.get_rooms(session):
            if room.match is None:
                session.send(room.create_update_event())
            else:
                self._membership.send_state(room, session)
            room.replay_chat(session)
        if session.unseen_results:
            self._scheduler.start_task(self._send_results_and_offers(session))
        else:
            self._send_offers_and_notices(session)

    async def _send_results_and_offers(self, session: Session) -> None:
        connection = session.connection
        self._sessions_with_unsent_results.add(session)
        try:
            for number in session.unseen_results:
                with suppress(DamagedRowError):
                    match = await FinishedMatch.load(self._store, number)
                    if session.connection is not connection:
                        return
                    if match is not None:
                        self._send_result(session, match)
            self._sessions_with_unsent_results.discard(session)
        finally:
            if session.connection is connection:
                self._send_offers_and_notices(session)

    def _send_result(self, session: Session, match: FinishedMatch) -> None:
        seat = match.get_seat(session.player.id)
        event = Event(match.id, "game.over", match.get_result(seat))
        send_game_event(session, self._games.by_name.get(match.settings.game), seat, event)

    def _send_offers_and_notices(self, session: Session) -> None:
        for room in self._rooms.get_offers(session):
            session.send(create_offer_event(room))
        for match_id in session.suspended_ids:
            session.send(create_notice(describe_suspension(match_id)))
