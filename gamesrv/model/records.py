"""The values that are stored, each as JSON.

These classes are the stored format. A change that old data does not fit needs a migration.
"""

import re
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, field

ClockSeconds = Annotated[float, Meta(ge=0.001, le=10**7)]


_MATCH_ID = re.compile(r"m([1-9][0-9]{0,17})")


def format_match_id(number: int) -> str:
    return f"m{number}"


def parse_match_id(match_id: str) -> int | None:
    return int(parts[1]) if (parts := _MATCH_ID.fullmatch(match_id)) else None


class Player(Struct, frozen=True, array_like=True):
    id: int
    """Never reused, unlike a guest's name."""
    name: str
    is_account: bool = False
    bot: str | None = None
    """The level, if this is one of the server's own bots."""


class Owner(Struct, frozen=True, array_like=True):
    """The address and the account whose quotas a resource counts against."""

    address_key: str
    """Empty for a client without an IP address."""
    account: int | None


class SessionRecord(Struct, omit_defaults=True):
    player: Player
    token_hash: str = ""
    watching: list[str] = []
    credential: int | None = None
    """The password or token id that an account logged in with. Revoking it ends the login."""
    ignored: list[Player] = []
    relay_classes: tuple[str, ...] = ()
    is_transient: bool = False
    """Whether it ends with its connection."""
    address: str = ""
    """That of its last connection."""
    origin: str = ""
    """The key of the address whose session quota it counts against."""
    is_dormant: bool = False
    """Whether it outlives --grace or a logout only to keep its seats."""
    other_names: tuple[str, ...] = ()
    """Names of the same person, whose bans and mutes apply to this session too."""
    retained_credentials: dict[str, tuple[int, ...]] | None = None
    """For a match that was suspended during a revocation: the credentials whose keys stay."""


class TokenRecord(Struct, omit_defaults=True):
    id: int
    hash: str
    label: str
    issued: int
    """Seconds since the Unix epoch."""
    is_browser: bool = False
    """Whether it stands for a person's sign-in, which a change of password ends."""


class AccountRecord(Struct, omit_defaults=True):
    player: Player
    password_hash: str
    """Empty if the account has only tokens."""
    tokens: list[TokenRecord] = []
    tokens_issued: int = 0
    cookies: dict[str, int] = {}
    """The Unix time at which each login cookie expires, by its hash."""
    ignored: list[Player] = []
    is_from_operator: bool = False
    """Whether the operator created the account, or has confirmed who owns it."""


class Sanction(Struct, frozen=True, omit_defaults=True):
    kind: str
    """ban or mute."""
    target: str
    """A name, or for a ban a network."""
    until: float | None
    """Seconds since the Unix epoch. None is permanent."""
    reason: str
    by: str
    follows: str | None = None
    """The name along with which this address was banned."""


class ChatMessage(Struct, frozen=True):
    time: float
    player: str
    match: str | None
    text: str


class ReportRecord(Struct):
    time: float
    by: str
    player: str
    player_id: int
    reason: str
    chat: list[ChatMessage]


class Rating(Struct, frozen=True):
    points: int
    """The value that players see."""
    games: int
    mu: float
    sigma: float
    opponents: tuple[int, ...]
    """The ids of the first few different opponents in matches that were played out."""
    is_provisional: bool


class TimeControl(Struct, frozen=True, omit_defaults=True):
    """Seconds for the whole game with an increment for each move, or seconds for each move."""

    seconds: ClockSeconds | None = None
    increment: Annotated[float, Meta(ge=0, le=10**7)] = 0
    move_seconds: ClockSeconds | None = None


class Offer(Struct, frozen=True):
    """What makes a room a challenge or a rematch."""

    by: Player
    lineup: list[int]
    """The ids of its players, in seat order."""
    rematch_of: int | None = None


class RoomSettings(Struct, frozen=True, omit_defaults=True):
    game: str
    options: dict[str, Any]
    invite: str
    """The same for a match and its rematches."""
    name: str | None = None
    quick: bool = False
    private: bool = False
    password_hash: str | None = None
    spectators: bool = True
    clock: TimeControl | None = None
    rated: bool = False
    rotate_host: bool = False
    countdown: float = 0
    offer: Offer | None = None
    arranged: bool = False
    """The operator seated its players, and it has no host."""
    pairing: tuple[int, int] | None = None
    """The competition that it is part of, and its number there."""

    @property
    def is_open(self) -> bool:
        """Whether any client may watch the match."""
        return self.spectators and not self.private and self.password_hash is None


class MemberRecord(Struct, array_like=True):
    player: Player
    ready: bool
    present: bool
    extra: dict[str, Any]


class Snapshot(Struct):
    """A persistent game after one entry, with the executor's state."""

    seq: int
    at: float
    version: int
    saved: Raw
    players: list[str]
    turn: list[int]
    dropout_seqs: dict[int, int] = field(name="out_at")
    last_action_seqs: dict[int, int] = field(name="last_acted")
    deadlines: dict[str, float]


class KeyRecord(Struct, frozen=True):
    """Lets a program that cannot log in act for a seat."""

    id: int
    hash: str
    seat: int
    is_display: bool
    label: str
    credential: int = 0
    """What the session that created it had logged in with, if that was an account's."""

    @property
    def viewer(self) -> int | None:
        """A display sees what a spectator sees."""
        return None if self.is_display else self.seat


class RoomRecord(Struct, omit_defaults=True):
    """A room that is waiting or, if it has a seed, playing."""

    settings: RoomSettings
    members: list[MemberRecord]
    host: int | None = None
    kicked: tuple[int, ...] = ()
    expected: list[int] = []
    counting_down: bool = False
    seed: bytes | None = None
    snapshot: Snapshot | None = None
    keys: tuple[KeyRecord, ...] = ()
    started: int | None = None
    """Seconds since the Unix epoch. Formats 1 and 2 did not store it."""
    owner: Owner | None = None
    keeps_seats: bool = False
    """Copied from its game, which may not be installed at the next start."""

    @property
    def archived_seq(self) -> int:
        return self.snapshot.seq if self.snapshot else 0

    def get_present_ids(self) -> list[int]:
        return [member.player.id for member in self.members if member.present]


class FinishedRecord(Struct, omit_defaults=True):
    settings: RoomSettings
    players: list[Player]
    seed: bytes
    seq: int
    last_action_seqs: dict[int, int] = field(name="last_acted")
    ended: float
    """Seconds since the Unix epoch."""
    watchers: list[int] = []
    """The ids of the spectators at the end. They keep their access."""
    host: int | None = None
    kicked: tuple[int, ...] = ()
    started: int | None = None
    """As in RoomRecord."""


class Standing(Struct):
    player: str
    won: int = 0
    drawn: int = 0
    lost: int = 0
    forfeited: int = 0
    """The part of `lost` for which the player was absent at the start."""


class CompetitionRecord(Struct, omit_defaults=True):
    name: str
    settings: RoomSettings
    """Those of each of its matches, except for the invite."""
    players: list[Player]
    cycles: int
    """The number of games for each pair of players and seat order."""
    wait_seconds: float
    started: float
    """Seconds since the Unix epoch."""
    status: str = "running"
    played: int = 0
    standings: list[Standing] = []
    """`played` and `standings` are set at the end. Until then they follow from its pairings."""


class PairingRecord(Struct, omit_defaults=True):
    """A game of a competition that has started or been forfeited."""

    players: tuple[str, str]
    round: int
    match: int | None = None
    reason: str | None = None
    """None while it is being played."""
    scores: tuple[float, float] = (0, 0)
