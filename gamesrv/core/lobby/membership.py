"""Joining, watching and leaving a room."""

from msgspec.structs import replace

from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.room_service import RoomService
from gamesrv.core.match_queues import MatchQueues
from gamesrv.core.matches.match import Match, create_out_of_match_error
from gamesrv.core.quotas import MessageQuota
from gamesrv.core.rooms.publisher import send_game_event
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Member, Room
from gamesrv.core.rooms.room_quotas import RoomQuotas
from gamesrv.core.rooms.room_settings import check_rated_players
from gamesrv.core.rooms.seat_keys import revoke_member_keys
from gamesrv.core.scheduler import Scheduler
from gamesrv.model.journal import JoinInput
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal
from gamesrv.protocol.events import Event
from gamesrv.protocol.names import get_name_key
from gamesrv.settings import Settings
from gamesrv.util.clocks import ServerClock

# A persistent game keeps the seats of players who have left, and all names must fit in a line.
MAX_SEATS_EVER = 256
# An estimate of the size of a lobby.update.
UPDATE_BYTES, UPDATE_BYTES_PER_MEMBER = 300, 70


class MembershipService:
    def __init__(
        self,
        settings: Settings,
        clock: ServerClock,
        scheduler: Scheduler,
        queues: MatchQueues,
        sessions: SessionRegistry,
        rooms: RoomRegistry,
        quotas: RoomQuotas,
        room_service: RoomService,
    ) -> None:
        self._scheduler = scheduler
        self._queues = queues
        self._sessions = sessions
        self._rooms = rooms
        self._quotas = quotas
        self._room_service = room_service
        self._update_quota = MessageQuota(
            clock, settings, burst_bytes=512 << 10, bytes_per_second=32 << 10
        )
        sessions.connection_closed.connect(self.apply_disconnect_actions)

    def join_room(self, room: Room, session: Session, is_ready: bool = False) -> None:
        if member := room.find_member(session.player.id):
            if room.match is not None and not member.is_playing:
                if not room.game_type.is_persistent:
                    raise create_out_of_match_error()
                _join_match(room, room.match, session)
            return
        self._check_may_join(room, session)
        if (match := room.match) is not None:
            _join_match(room, match, session)
            if match.is_over:
                return
        member = next((m for m in room.members if m.player.id == session.player.id), None)
        member = member or room.add_member(session.player)
        if session in room.invitees:
            room.remove_invitee(session)
        room.remove_spectator(session)
        member.attach_session(session)
        member.is_ready = is_ready
        self._room_service.update_room(room)
        if match is not None:
            self.send_state(room, session)
        room.replay_chat(session)

    def set_ready(self, member: Member, is_ready: bool) -> None:
        if member.session is not None:
            self._charge_updates(member.room, member.session, 1)
        member.is_ready = is_ready
        if not is_ready:
            member.room.cancel_countdown()
        self._room_service.update_room(member.room)

    def watch_room(self, room: Room, session: Session) -> None:
        if room.id in session.joined_ids:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, "You have a seat in this match.", "Send game.state."
            )
        check_not_kicked(room.kicked_ids, session)
        if room.id not in session.watched_ids:
            self._quotas.check_new_membership(session)
            room.add_spectator(session)
            session.save()
            room.replay_chat(session)

    def leave_room(self, member: Member) -> None:
        """At the player's request."""
        # A request that crosses game.start on the wire must not forfeit the match.
        if member.is_playing and not member.room.game_type.is_persistent:
            hint = 'To give up, send game.action {"type":"resign"}.'
            raise Refusal(ErrorCode.WRONG_STATE, "The match has started.", hint)
        check_may_leave(member)
        self.remove_members([member], "resign")

    def remove_members(self, members: list[Member], reason: str) -> None:
        """Remove members of one room. If its match is running, they forfeit it for `reason`."""
        room = members[0].room
        if (match := room.match) is not None:
            for member in members:
                revoke_member_keys(member)
            match.drop_out([member.seat for member in members], reason)
        if room.id not in self._rooms.by_id:
            return
        for member in members:
            room.remove_member(member)
        room.cancel_countdown()
        if room.can_continue:
            self._room_service.update_room(room)
        elif match is not None:
            # Bots do not continue without a human.
            match.drop_out([member.seat for member in room.members], "abandoned")
        else:
            self._room_service.close_room(room, f"{members[0].player.name} has left.")

    def send_state(self, room: Room, session: Session) -> None:
        """Send game.state, as soon as that does not block the reactor."""

        async def send_when_ready(connection: object) -> None:
            await self.wait_for_view(room, room.get_seat(session.player.id))
            if (
                session.connection is connection
                and room.match
                and room.has_participant(session.player.id)
            ):
                seat = room.get_seat(session.player.id)
                send_game_event(
                    session,
                    room.game_type,
                    seat,
                    Event(room.id, "game.state", room.get_state(seat)),
                )

        self._scheduler.start_task(send_when_ready(session.connection))

    async def wait_for_view(self, room: Room, seat: int | None) -> float:
        """Wait until the view of `seat` is cached, and return the seconds of work that it took."""
        await self._queues.wait_until_idle(room.id)
        if room.match is not None:
            room.match.observer.prepare_view(room.match, seat)
        return await self._queues.wait_for_work(room.id)

    def apply_disconnect_actions(self, session: Session) -> None:
        async def apply_when_idle(member: Member) -> None:
            await self._queues.wait_until_idle(member.room.id)
            if member.room.match is not None:
                member.room.match.apply_disconnect_action(member.seat)

        for member in self._rooms.get_members(session):
            if member.room.game_type.on_disconnect:
                self._scheduler.start_task(apply_when_idle(member))

    def _check_may_join(self, room: Room, session: Session) -> None:
        check_not_kicked(room.kicked_ids, session)
        if session not in room.invitees:
            check_seat_available(room)
        check_rated_players(room.settings, [session.player])
        if room.id not in session.watched_ids:
            self._quotas.check_new_membership(session)
        if room.game_type.keeps_seats:
            self._sessions.check_dormant_quota(session)
        # Leaving is never rejected, so its update is charged here.
        self._charge_updates(room, session, 2)

    def _charge_updates(self, room: Room, session: Session, count: int) -> None:
        size = UPDATE_BYTES + UPDATE_BYTES_PER_MEMBER * len(room.members)
        self._update_quota.reserve_bytes(session.owner, [room.id], count * size)


def _join_match(room: Room, match: Match, session: Session) -> None:
    """Add a player to a running persistent game. One who had left gets the same seat again."""
    player, members = session.player, room.members
    seat = next((member.seat for member in members if member.player.id == player.id), len(members))
    if seat >= MAX_SEATS_EVER:
        raise LimitExceededError(
            "seats", f"{MAX_SEATS_EVER} players have been here. Open a new room."
        )
    # The name may have been another guest's, whose seat and secrets this player must not get.
    new_names = {
        member.seat: f"{member.player.name}:{member.seat}"
        for member in members
        if member.seat != seat and get_name_key(member.player.name) == get_name_key(player.name)
    }

    def update_members() -> None:
        for other_seat, name in new_names.items():
            members[other_seat].player = replace(members[other_seat].player, name=name)
        if seat == len(members):
            room.add_member(player)

    match.join_seat(JoinInput(seat, player.name, new_names), session.owner, update_members)


def check_seat_available(room: Room) -> None:
    if room.is_full or (room.is_challenge and room.members and room.match is None):
        raise Refusal(
            ErrorCode.MATCH_FULL, "Every seat is taken.", "Try game.watch, or another match."
        )
    if room.countdown is not None or (room.match is not None and not room.game_type.is_persistent):
        raise Refusal(
            ErrorCode.WRONG_STATE, "This match has started.", "Try game.watch, or another."
        )


def check_not_kicked(kicked_ids: tuple[int, ...], session: Session) -> None:
    if session.player.id in kicked_ids:
        raise Refusal(
            ErrorCode.NOT_ALLOWED, "The host has removed you from this room. Try another."
        )


def check_may_leave(member: Member) -> None:
    if member.is_persistent_host:
        message = f"You are the host of {member.room.id}. First close it, or make another the host."
        raise Refusal(ErrorCode.WRONG_STATE, message)
