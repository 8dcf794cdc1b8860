"""A room: its members, its spectators and, once that has started, its match."""

from gamesrv.core.client import Client
from gamesrv.core.identity.session import Session
from gamesrv.core.matches.journal import Journal
from gamesrv.core.matches.match import Match
from gamesrv.core.rooms.chat_log import ChatLog
from gamesrv.core.scheduler import Timer
from gamesrv.model.records import (
    KeyRecord,
    MemberRecord,
    Owner,
    Player,
    RoomRecord,
    RoomSettings,
    format_match_id,
)
from gamesrv.protocol.errors import format_reason
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.game_types import GameType
from gamesrv.store.interface import Store
from gamesrv.util.signals import Signal


class RoomSignals:
    def __init__(self) -> None:
        self.room_changed = Signal[[Room]]()
        """Emitted when a room has opened, changed or closed."""
        self.spectators_changed = Signal[[Room]]()
        self.persistent_match_changed = Signal[[Room]]()
        self.seat_lost = Signal[[Session]]()


class Member:
    __slots__ = ("extra", "is_ready", "player", "room", "seat", "session")

    def __init__(self, room: Room, player: Player, seat: int) -> None:
        self.room = room
        self.player = player
        self.seat = seat
        self.is_ready = False
        self.extra: JsonObject = {}
        self.session: Session | None = None
        """None once the player has left a match that continues, and that keeps the seat."""

    @property
    def is_online(self) -> bool:
        return self.session is not None and self.session.connection is not None

    @property
    def is_playing(self) -> bool:
        """Whether the room's match has started, and this seat is not out of it."""
        match = self.room.match
        return match is not None and self.seat not in match.executor.dropout_seqs

    @property
    def is_persistent_host(self) -> bool:
        """Whether a persistent game that keeps its seats has made this seat its host."""
        room = self.room
        return (
            room.game_type.keeps_seats
            and room.match is not None
            and room.match.host_seat == self.seat
        )

    def attach_session(self, session: Session) -> None:
        self.session = session
        session.joined_ids.append(self.room.id)

    def detach_session(self) -> None:
        if (session := self.session) is not None:
            self.session = None
            session.joined_ids.remove(self.room.id)
            self.room.signals.seat_lost.emit(session)


class Room:
    __slots__ = (
        "chat_log",
        "countdown",
        "game_type",
        "host_id",
        "id",
        "invitees",
        "key_connections",
        "keys",
        "kicked_ids",
        "match",
        "members",
        "number",
        "owner",
        "settings",
        "signals",
        "spectators",
        "start_time",
        "store",
    )

    def __init__(
        self,
        store: Store,
        signals: RoomSignals,
        number: int,
        game_type: GameType,
        settings: RoomSettings,
    ) -> None:
        self.store = store
        self.signals = signals
        self.number = number
        self.id = format_match_id(number)
        self.game_type = game_type
        self.settings = settings
        self.members: list[Member] = []
        """In seat order. A closed room has no members and no match."""
        self.match: Match | None = None
        self.spectators: dict[int, Session] = {}
        """By player id."""
        self.invitees: list[Session] = []
        """The sessions that have been offered a seat, which is reserved until they answer."""
        self.owner: Owner | None = None
        """Whose quotas the room counts against. None if the operator arranged it."""
        self.host_id: int | None = None
        self.kicked_ids: tuple[int, ...] = ()
        self.keys: tuple[KeyRecord, ...] = ()
        self.key_connections: dict[Client, KeyRecord] = {}
        self.countdown: Timer | None = None
        self.chat_log: ChatLog | None = None
        self.start_time: int | None = None
        """The Unix time at which the match started."""

    @property
    def status(self) -> str:
        if self.match is not None:
            return "playing"
        return "waiting" if self.countdown is None else "countdown"

    @property
    def journal(self) -> Journal | None:
        return self.match.journal if self.match else None

    @property
    def is_full(self) -> bool:
        return (
            len(self.get_present_members()) + len(self.invitees) >= self.game_type.rules.max_players
        )

    @property
    def can_start(self) -> bool:
        return self.match is None and len(self.members) >= self.game_type.rules.min_players

    @property
    def should_start(self) -> bool:
        """Whether it starts automatically: all are ready and online, and no offer is open."""
        if self.status != "waiting" or self.invitees:
            return False
        for member in self.members:
            if not (member.is_ready and member.is_online):
                return False
        return self.can_start if self.settings.offer else self.is_full

    @property
    def is_challenge(self) -> bool:
        return self.settings.offer is not None and self.settings.offer.rematch_of is None

    @property
    def is_listed(self) -> bool:
        """A challenge is private until it is accepted."""
        is_unanswered = self.match is None and self.is_challenge
        return bool(self.members) and not self.settings.private and not is_unanswered

    @property
    def is_rated(self) -> bool:
        """A quick room accepts any player, and is unrated while it seats a guest."""
        is_quick = self.settings.quick and self.match is None
        has_guest = is_quick and not all(member.player.is_account for member in self.members)
        return self.settings.rated and not has_guest

    @property
    def can_continue(self) -> bool:
        """Whether it has a human member and, if it is an offer, enough potential players."""
        offer, player_count = self.settings.offer, len(self.members) + len(self.invitees)
        if offer and player_count < self.game_type.get_min_player_count(len(offer.lineup)):
            return False
        return bool(self.get_human_members())

    @property
    def host(self) -> Member | None:
        """The chosen host if present, or else the first human. Only created rooms have one."""
        if (
            self.match
            and self.game_type.is_persistent
            and (seat := self.match.host_seat) is not None
        ):
            return self.members[seat] if self.members[seat].session else None
        humans = [] if self.settings.quick or self.settings.arranged else self.get_human_members()
        return (
            next((m for m in humans if m.player.id == self.host_id), humans[0]) if humans else None
        )

    def get_present_members(self) -> list[Member]:
        return [member for member in self.members if member.session is not None]

    def get_human_members(self) -> list[Member]:
        """Return the present members that are not the server's own bots."""
        return [m for m in self.members if m.session is not None and m.player.bot is None]

    def get_sessions(self) -> list[Session]:
        return [
            *[member.session for member in self.members if member.session],
            *self.spectators.values(),
        ]

    def find_member(self, player_id: int) -> Member | None:
        """Return None also for a player who has left."""
        for member in self.members:
            if member.player.id == player_id and member.session is not None:
                return member
        return None

    def get_seat(self, player_id: int) -> int | None:
        member = self.find_member(player_id)
        return None if member is None else member.seat

    def has_participant(self, player_id: int) -> bool:
        """Whether the player is a member, spectator or invitee, and so needs no invite."""
        is_invited = any(session.player.id == player_id for session in self.invitees)
        return is_invited or player_id in self.spectators or self.find_member(player_id) is not None

    def is_spectator_only(self, session: Session) -> bool:
        """Whether the session's chat is withheld from the players, since it could help them."""
        return self.match is not None and self.id not in session.joined_ids

    def add_member(self, player: Player) -> Member:
        self.members.append(member := Member(self, player, len(self.members)))
        if self.settings.offer and self.match is None:
            seats = {player_id: seat for seat, player_id in enumerate(self.settings.offer.lineup)}
            self._assign_seats(
                sorted(self.members, key=lambda m: seats.get(m.player.id, len(seats)))
            )
        return member

    def remove_member(self, member: Member) -> None:
        member.detach_session()
        if member.player.id == self.host_id:
            self.host_id = None
        if self.match is None:
            self._assign_seats([other for other in self.members if other is not member])

    def add_spectator(self, session: Session) -> None:
        """The caller saves the session."""
        self.spectators[session.player.id] = session
        session.watched_ids.append(self.id)
        self.signals.spectators_changed.emit(self)

    def remove_spectator(self, session: Session) -> None:
        if self.spectators.pop(session.player.id, None):
            session.watched_ids.remove(self.id)
            session.save()
            self.signals.spectators_changed.emit(self)

    def add_invitee(self, session: Session) -> None:
        self.invitees.append(session)
        session.offered_ids.append(self.id)

    def remove_invitee(self, session: Session) -> None:
        self.invitees.remove(session)
        session.offered_ids.remove(self.id)

    def cancel_countdown(self) -> None:
        if self.countdown is not None:
            self.countdown.cancel()
            self.countdown = None

    def get_state(self, seat: int | None) -> JsonObject:
        if self.match is not None:
            return self.match.get_state(seat)
        state = {
            "game": self.settings.game,
            "status": self.status,
            "players": [member.player.name for member in self.members],
            "turn": [],
            "seq": 0,
            "view": None,
        }
        # Members can get the invite again, in case the reply to lobby.create was lost.
        return state if seat is None else state | {"invite": self.settings.invite}

    def create_update_event(self) -> Event:
        host = self.host
        data: JsonObject = {
            "game": self.settings.game,
            "status": self.status,
            "host": host.player.name if host else None,
            "players": [
                {
                    "player": m.player.name,
                    "ready": m.is_ready,
                    "online": m.is_online,
                    "extra": m.extra,
                }
                for m in self.get_present_members()
            ],
            "settings": format_settings(self.settings) | {"rated": self.is_rated},
        }
        if self.invitees:
            data["expected"] = [session.player.name for session in self.invitees]
        return Event(self.id, "lobby.update", data)

    def create_closed_event(self, message: str, hint: str = "") -> Event:
        return Event(self.id, "lobby.closed", format_reason(message, hint))

    def broadcast_event(self, event: Event) -> None:
        for session in self.get_sessions():
            session.send(event)

    def record_chat(self, sender: Session, event: Event) -> None:
        self.chat_log = self.chat_log or ChatLog()
        self.chat_log.add_message(sender.player.id, event, self.is_spectator_only(sender))

    def replay_chat(self, session: Session) -> None:
        if self.chat_log is not None:
            self.chat_log.replay_messages(session, self.is_spectator_only(session))

    def save(self) -> None:
        record = RoomRecord(
            self.settings,
            [
                MemberRecord(m.player, m.is_ready, m.session is not None, m.extra)
                for m in self.members
            ],
            host=self.host_id,
            kicked=self.kicked_ids,
            expected=[session.player.id for session in self.invitees],
            keys=self.keys,
            started=self.start_time,
            owner=self.owner,
            keeps_seats=self.game_type.keeps_seats,
            counting_down=self.countdown is not None,
        )
        if self.match is not None:
            record.seed, record.snapshot = self.match.seed, self.match.snapshot
        self.store.save_room(self.number, record)

    def _assign_seats(self, members: list[Member]) -> None:
        self.members = members
        for seat, member in enumerate(members):
            member.seat = seat


def format_settings(settings: RoomSettings) -> JsonObject:
    """Return the settings that are visible to any client that may see the room."""
    return {
        "name": settings.name,
        "private": settings.private,
        "locked": settings.password_hash is not None,
        "options": settings.options,
        "clock": settings.clock,
        "rated": settings.rated,
        "spectators": settings.spectators,
        "rotate_host": settings.rotate_host,
        "countdown": settings.countdown,
    }
