"""What a room's host can do to it."""

import attrs
from msgspec.structs import replace

from gamesrv.core.bots.bot_player import BotFactory
from gamesrv.core.identity.session import Session
from gamesrv.core.lobby.membership import MembershipService, check_seat_available
from gamesrv.core.lobby.room_service import RoomService
from gamesrv.core.quotas import StorageQuota
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Member, Room
from gamesrv.core.rooms.room_quotas import RoomQuotas
from gamesrv.core.rooms.room_settings import check_rated_players, generate_invite
from gamesrv.core.rooms.seat_keys import revoke_keys
from gamesrv.model.records import Player, RoomSettings
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.names import get_name_key
from gamesrv.rules.game_types import GameType
from gamesrv.util.quoting import quote_text

MAX_KICKED_PLAYERS = 256


@attrs.define
class HostService:
    """Callers get `room` from `get_hosted_room`."""

    _storage: StorageQuota
    _rooms: RoomRegistry
    _quotas: RoomQuotas
    _bots: BotFactory
    _room_service: RoomService
    _membership: MembershipService

    def configure_room(self, room: Room, game_type: GameType, settings: RoomSettings) -> None:
        """Resets readiness, so that no player is bound by settings that they have not seen."""
        if room.invitees:
            raise Refusal(
                ErrorCode.WRONG_STATE, "An offer is open on these terms.", "Wait, or lobby.leave."
            )
        if len(room.members) > (seat_count := game_type.rules.max_players):
            raise Refusal(
                ErrorCode.WRONG_STATE, f"{game_type.name} seats {seat_count}. Kick a player first."
            )
        if game_type is not room.game_type:
            self._quotas.check_game_type(game_type, room.owner, room.get_sessions())
        check_rated_players(settings, [member.player for member in room.members])
        for level in filter(None, (member.player.bot for member in room.members)):
            game_type.validate_bot_level(level)
        room.game_type, room.settings = game_type, settings
        self._rooms.add(room)
        room.cancel_countdown()
        for member in room.members:
            member.is_ready = member.player.bot is not None
        for session in () if settings.spectators else list(room.spectators.values()):
            session.send(room.create_closed_event("This room no longer has spectators."))
            room.remove_spectator(session)
        self._room_service.update_room(room)

    def start_match(self, room: Room) -> None:
        if room.countdown is not None:
            raise Refusal(ErrorCode.WRONG_STATE, "The countdown has begun.", "Wait for game.start.")
        min_count = max(room.game_type.rules.min_players, 2 if room.settings.rated else 1)
        if len(room.members) < min_count:
            raise Refusal(
                ErrorCode.WRONG_STATE, f"This match needs {min_count} players. Wait for more."
            )
        if room.settings.rated and not all(m.is_ready or m is room.host for m in room.members):
            raise Refusal(
                ErrorCode.WRONG_STATE, "A rated match starts only when the others are ready."
            )
        self._room_service.start_match(room)

    def add_bot(self, room: Room, level: str | None) -> Player:
        level = room.game_type.validate_bot_level(level)
        check_rated_players(room.settings, [Player(0, "a bot")])
        check_seat_available(room)
        self._bots.add_bot(room, player := self._bots.create_player(room, level))
        self._room_service.update_room(room)
        return player

    def transfer_host(self, room: Room, name: str) -> None:
        player = _get_session(room, name).player
        if (seat := room.get_seat(player.id)) is None or player.bot:
            raise Refusal(ErrorCode.NOT_ALLOWED, "Only a person with a seat can be the host.")
        if (match := room.match) is not None:
            if room.game_type.is_persistent:
                self._storage.check_capacity(room.owner)
            match.transfer_host(seat)
            if match.is_over:
                return
            # A display acts with the rights of the host who made its key.
            revoke_keys(room, lambda key: key.is_display and key.seat != seat)
        room.host_id = player.id
        self._room_service.update_room(room)

    def kick_player(self, room: Room, name: str, should_bar: bool) -> None:
        session = _get_session(room, name)
        member = room.find_member(session.player.id)
        if member is not None and member is room.host:
            raise Refusal(ErrorCode.NOT_ALLOWED, "You cannot kick yourself.", "Send lobby.leave.")
        if member is not None and room.match is not None and not room.game_type.is_persistent:
            raise Refusal(ErrorCode.WRONG_STATE, "The match has started, so its players stay.")
        if should_bar and not session.player.bot:
            room.kicked_ids = (*room.kicked_ids, session.player.id)[-MAX_KICKED_PLAYERS:]
            # With the old invite the player could return under a new name.
            del self._rooms.by_invite[room.settings.invite]
            room.settings = replace(room.settings, invite=generate_invite())
            self._rooms.add(room)
        session.send(room.create_closed_event("The host has removed you from this room."))
        if member is None:
            room.remove_spectator(session)
            room.save()
        else:
            self._membership.remove_members([member], "kicked")


def get_hosted_room(member: Member) -> Room:
    """Raises Refusal unless `member` is its room's host."""
    if (host := member.room.host) is None:
        raise Refusal(ErrorCode.NOT_ALLOWED, "This match has no host.", "Use lobby.create for one.")
    if member is not host:
        raise Refusal(ErrorCode.NOT_ALLOWED, f"Only the host can do that. Ask {host.player.name}.")
    return member.room


def _get_session(room: Room, name: str) -> Session:
    name_key = get_name_key(name)
    for session in room.get_sessions():
        if get_name_key(session.player.name) == name_key:
            return session
    raise Refusal(ErrorCode.NO_SUCH_PLAYER, f"Nobody in this room is called {quote_text(name)}.")
