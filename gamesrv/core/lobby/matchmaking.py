"""Quick matches: rooms without a host, which no player can stall."""

from collections import defaultdict

import attrs

from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lifecycle import Lifecycle
from gamesrv.core.lobby.membership import MembershipService
from gamesrv.core.lobby.room_service import RoomService
from gamesrv.core.policy import ServerPolicy
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Member, Room, RoomSignals
from gamesrv.core.rooms.room_quotas import RoomQuotas
from gamesrv.core.rooms.room_settings import generate_invite
from gamesrv.core.scheduler import Scheduler, Timer
from gamesrv.model.records import RoomSettings
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.rules.game_types import GameType

# How long a room that has enough ready players, but free seats, waits for more.
START_DELAY_SECONDS = 5.0

_NOT_READY = "You were not ready in time."


@attrs.define
class Matchmaker:
    _policy: ServerPolicy
    _scheduler: Scheduler
    _lifecycle: Lifecycle
    _sessions: SessionRegistry
    _signals: RoomSignals
    _rooms: RoomRegistry
    _quotas: RoomQuotas
    _room_service: RoomService
    _membership: MembershipService
    _open_rooms: dict[str, set[Room]] = attrs.Factory(lambda: defaultdict(set))
    """By game, the quick rooms with a free seat."""
    _ready_timers: dict[Room, dict[Member, Timer]] = attrs.Factory(dict)
    _start_timers: dict[Room, Timer] = attrs.Factory(dict)

    def __attrs_post_init__(self) -> None:
        self._signals.room_changed.connect(self._update_room)
        self._sessions.connection_closed.connect(self._remove_if_offline)

    def join_match(self, session: Session, game_type: GameType) -> Room:
        if not game_type.rules.has_quick_match:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, f"{game_type.name} has no quick match. Create a room."
            )
        for member in self._rooms.get_members(session):
            if _is_matchmaking(member.room) and member.room.game_type is game_type:
                return member.room
        self._quotas.check_new_membership(session)
        room = self._find_open_room(session, game_type)
        if room is None:
            clock, is_rated = (
                self._policy.get_quick_clock(game_type),
                self._policy.is_quick_rated(game_type),
            )
            settings = RoomSettings(
                game_type.name,
                game_type.default_options,
                generate_invite(),
                quick=True,
                clock=clock,
                rated=is_rated,
            )
            room = self._room_service.open_room(session, game_type, settings)
        self._membership.join_room(room, session)
        return room

    def _find_open_room(self, session: Session, game_type: GameType) -> Room | None:
        open_rooms = self._open_rooms[game_type.name]
        for room in sorted(open_rooms, key=lambda room: room.number):
            if all(_can_meet(session, member.session) for member in room.members if member.session):
                # A player who waited alone has kept the seat while offline, but is not waited for.
                self._remove_members(
                    [m for m in room.members if not m.is_online], "You were offline."
                )
                if room in open_rooms:
                    return room
        return None

    def _remove_if_offline(self, session: Session) -> None:
        if session.connection is None and self._lifecycle.is_active:
            for member in self._rooms.get_members(session):
                room = member.room
                if room.settings.quick and (
                    room.can_start or (room.invitees and room.match is None)
                ):
                    self._remove_members([member], "You went offline.")

    def _update_room(self, room: Room) -> None:
        if not room.settings.quick:
            return
        if room.members and _is_matchmaking(room) and not room.is_full:
            self._open_rooms[room.settings.game].add(room)
        else:
            self._open_rooms[room.settings.game].discard(room)
        self._update_ready_timers(room)
        self._update_start_timer(room)

    def _update_ready_timers(self, room: Room) -> None:
        # A member's timer continues while it is ready, so that toggling gains no time.
        old_timers, timers = self._ready_timers.pop(room, {}), {}
        new_due = self._scheduler.get_time() + self._policy.settings.ready_timeout
        for member in room.members if room.can_start else ():
            if not member.is_ready:
                due = old_timers[member].due if member in old_timers else new_due
                timers[member] = self._scheduler.call_at(due, self._remove_if_not_ready, member)
            elif member in old_timers:
                timers[member] = old_timers.pop(member)
        for timer in old_timers.values():
            timer.cancel()
        if timers:
            self._ready_timers[room] = timers

    def _update_start_timer(self, room: Room) -> None:
        ready_count = sum(member.is_ready for member in room.members)
        if room.match is None and ready_count >= room.game_type.rules.min_players:
            if room not in self._start_timers:
                self._start_timers[room] = self._scheduler.call_later(
                    START_DELAY_SECONDS, self._start_match, room
                )
        elif room in self._start_timers:
            self._start_timers.pop(room).cancel()

    def _remove_if_not_ready(self, member: Member) -> None:
        if not member.is_ready:
            self._remove_members([member], _NOT_READY)

    def _start_match(self, room: Room) -> None:
        self._remove_members([member for member in room.members if not member.is_ready], _NOT_READY)
        if room.can_start:
            self._room_service.start_match(room)

    def _remove_members(self, members: list[Member], message: str) -> None:
        for member in members:
            if member.session is not None:
                member.session.send(
                    member.room.create_closed_event(message, "Send lobby.join for another match.")
                )
        if members:
            self._membership.remove_members(members, "abandoned")


def _can_meet(session: Session, other: Session) -> bool:
    return not (session.is_ignoring(other.player.id) or other.is_ignoring(session.player.id))


def _is_matchmaking(room: Room) -> bool:
    """The rematch of a quick match follows the same rules, but is not open to other players."""
    return room.settings.quick and room.settings.offer is None and room.match is None
