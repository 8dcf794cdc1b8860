"""Challenges and rematches: rooms that reserve seats for players who have yet to answer."""

from collections import Counter

import attrs
from msgspec.structs import replace

from gamesrv.core.bots.bot_player import BotFactory
from gamesrv.core.expiry import ExpiryQueue
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry, create_no_such_player_error
from gamesrv.core.lobby.chat import ChatService
from gamesrv.core.lobby.finder import MatchFinder
from gamesrv.core.lobby.membership import MembershipService, check_not_kicked
from gamesrv.core.lobby.room_service import RoomService
from gamesrv.core.matches.finished_match import FinishedMatch
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Room, RoomSignals, format_settings
from gamesrv.core.rooms.room_settings import check_rated_players
from gamesrv.core.scheduler import Scheduler
from gamesrv.model.records import Offer, RoomSettings, format_match_id
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import Event
from gamesrv.rules.game_types import GameType
from gamesrv.settings import Settings

MAX_OPEN_CHALLENGES = 32
# About the size of a lobby.challenged and of the lobby.closed that follows it.
CHALLENGE_BYTES = 400


@attrs.define
class OfferService:
    _settings: Settings
    _scheduler: Scheduler
    _sessions: SessionRegistry
    _signals: RoomSignals
    _rooms: RoomRegistry
    _bots: BotFactory
    _room_service: RoomService
    _membership: MembershipService
    _finder: MatchFinder
    _chat: ChatService
    _unanswered: ExpiryQueue[Room] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self._unanswered = ExpiryQueue(
            self._scheduler, self._settings.offer_timeout, self._expire_offer
        )
        self._signals.room_changed.connect(self._update_timeout)
        self._sessions.logging_out.connect(self._cancel_invitations)

    def challenge_player(
        self, session: Session, name: str, game_type: GameType, settings: RoomSettings
    ) -> Room:
        if (other := self._sessions.find_by_name(name)) is None:
            raise create_no_such_player_error(name)
        self._chat.quota.reserve_bytes(session.owner, [other.player.id], CHALLENGE_BYTES)
        self._check_challenge(session, other, game_type)
        check_rated_players(settings, [session.player, other.player])
        offer = Offer(session.player, [session.player.id, other.player.id])
        room = self._room_service.open_room(session, game_type, replace(settings, offer=offer))
        room.add_invitee(other)
        self._membership.join_room(room, session, is_ready=True)
        other.send(create_offer_event(room))
        self._limit_challenges(other)
        return room

    def join_rematch(self, session: Session, finished: FinishedMatch, game_type: GameType) -> Room:
        """Join the next match of the room that `finished` was in. The first call opens it."""
        # A kick can have changed the invite since the offer.
        known_rooms = [*self._rooms.get_offers(session), *self._rooms.get_rooms(session)]
        room = next((room for room in known_rooms if _is_rematch(room, finished)), None)
        room = room or self._finder.find_by_invite(finished.settings.invite)
        if room is None:
            return self._open_rematch(session, finished, game_type)
        if not _is_rematch(room, finished) or _strip_settings(room.settings) != _strip_settings(
            finished.settings
        ):
            raise Refusal(
                ErrorCode.WRONG_STATE,
                f"That room has gone on to {room.id}. To play there, join it.",
            )
        if (member := room.find_member(session.player.id)) is None:
            self._membership.join_room(room, session, is_ready=True)
        elif room.match is None:
            self._membership.set_ready(member, True)
        return room

    def decline_offer(self, room: Room, session: Session) -> None:
        self._release_seats(room, [session], f"{session.player.name} has declined.")

    def decline_ignored_offers(self, session: Session) -> None:
        for room in self._rooms.get_offers(session):
            if room.settings.offer and session.is_ignoring(room.settings.offer.by.id):
                self.decline_offer(room, session)

    def _release_seats(self, room: Room, invitees: list[Session], reason: str) -> None:
        """The room may then start, or close."""
        for session in invitees:
            room.remove_invitee(session)
            session.send(room.create_closed_event(reason))
        if room.can_continue:
            self._room_service.update_room(room)
        else:
            self._room_service.close_room(room, reason)

    def _check_challenge(self, session: Session, other: Session, game_type: GameType) -> None:
        name, rules = other.player.name, game_type.rules
        if other is session:
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                "You cannot challenge yourself.",
                "See session.who for others.",
            )
        if not rules.min_players <= 2 <= rules.max_players:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, f"{game_type.name} is not for two.", "Use lobby.create."
            )
        if other.is_ignoring(session.player.id):
            raise Refusal(ErrorCode.NOT_ALLOWED, f"{name} does not take your challenges.")
        for room in self._rooms.get_offers(other):
            if room.is_challenge and room.id in session.joined_ids and room.game_type is game_type:
                message = f"You have challenged {name}, in {room.id}."
                raise Refusal(ErrorCode.WRONG_STATE, message, "Wait, or lobby.leave.")

    def _limit_challenges(self, session: Session) -> None:
        """Past the limit, drop the oldest challenge from the address that has the most open.

        Rejecting the newest instead would let one address exclude all other challengers.
        """
        owners = {
            room: room.owner
            for room in self._rooms.get_offers(session)
            if room.is_challenge and room.owner
        }
        if len(owners) > MAX_OPEN_CHALLENGES:
            counts = Counter(owner.address_key for owner in owners.values())
            # At one address, guests' challenges are dropped before those of accounts.
            room = max(
                owners,
                key=lambda room: (counts[owners[room].address_key], not owners[room].account),
            )
            self._release_seats(
                room, [session], f"{session.player.name} has too many challenges to answer."
            )

    def _open_rematch(self, session: Session, finished: FinishedMatch, game_type: GameType) -> Room:
        record = finished.record
        check_not_kicked(record.kicked, session)
        players = [p for p in record.players[1:] + record.players[:1] if p.id not in record.kicked]
        bots = [player for player in players if player.bot]
        invitees = [
            other
            for other in self._sessions.get_sessions(player.id for player in players)
            if other is not session and not other.is_ignoring(session.player.id)
        ][: max(0, game_type.rules.max_players - 1 - len(bots))]
        if 1 + len(bots) + len(invitees) < game_type.get_min_player_count(len(players)):
            raise Refusal(
                ErrorCode.NO_SUCH_PLAYER, "The others have gone. Join or create another match."
            )
        offer = Offer(session.player, [player.id for player in players], rematch_of=finished.number)
        settings = replace(
            _strip_settings(finished.settings), offer=offer, invite=finished.settings.invite
        )
        room = self._room_service.open_room(session, game_type, settings)
        room.host_id, room.kicked_ids = (
            _choose_next_host(finished, [session, *invitees]),
            record.kicked,
        )
        for invitee in invitees:
            room.add_invitee(invitee)
        for bot in bots:
            self._bots.add_bot(room, bot)
        event = create_offer_event(room)
        for recipient in (*invitees, *self._sessions.get_sessions(record.watchers)):
            recipient.send(event)
        self._membership.join_room(room, session, is_ready=True)
        return room

    def _update_timeout(self, room: Room) -> None:
        if not room.invitees:
            self._unanswered.discard(room)
        elif room not in self._unanswered:
            self._unanswered.restart_timeout(room)

    def _expire_offer(self, room: Room) -> None:
        self._release_seats(room, list(room.invitees), "The offer was not answered in time.")

    def _cancel_invitations(self, session: Session) -> None:
        for room in self._rooms.get_offers(session):
            self._release_seats(room, [session], f"{session.player.name} has gone.")


def create_offer_event(room: Room) -> Event:
    offer = room.settings.offer
    assert offer is not None
    if offer.rematch_of is not None:
        return Event(
            format_match_id(offer.rematch_of),
            "lobby.rematch",
            {"player": offer.by.name, "match": room.id},
        )
    data = {
        "player": offer.by.name,
        "game": room.settings.game,
        "settings": format_settings(room.settings),
    }
    return Event(room.id, "lobby.challenged", data)


def _is_rematch(room: Room, finished: FinishedMatch) -> bool:
    return room.settings.offer is not None and room.settings.offer.rematch_of == finished.number


def _strip_settings(settings: RoomSettings) -> RoomSettings:
    """Return the part that a rematch inherits."""
    return replace(settings, offer=None, invite="", arranged=False, pairing=None)


def _choose_next_host(finished: FinishedMatch, sessions: list[Session]) -> int | None:
    """Return the same host or, if the room rotates it or that player has left, the next."""
    # Ids give an order that stays the same while the seats rotate.
    player_ids, host_id = sorted(session.player.id for session in sessions), finished.record.host
    if host_id is None or (host_id in player_ids and not finished.settings.rotate_host):
        return host_id
    return next((player_id for player_id in player_ids if player_id > host_id), player_ids[0])
