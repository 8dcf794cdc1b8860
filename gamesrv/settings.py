"""The server's settings. Options, config keys and --help are all generated from `Settings`."""

from typing import Annotated, Any, Literal

import attrs
from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=1)]
Seconds = Annotated[float, Meta(gt=0, le=10**9)]
Text = Annotated[str, Meta(min_length=1, pattern=r"\A[^\0]*\Z")]
Path = Annotated[str, Meta(pattern=r"\A[^\0]*\Z")]

MEBIBYTE = 1 << 20
# Players' directories and uploaded images must leave this much disk space for the database.
MIN_FREE_DISK_BYTES = 256 * MEBIBYTE


def _define_setting(default: Any, description: str) -> Any:
    return attrs.field(default=default, metadata={"help": description})


class CrawlGame(Struct, frozen=True, forbid_unknown_fields=True):
    """One [[crawl]] table of the config file."""

    id: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9][A-Za-z0-9._-]{0,63}\Z")]
    binary: Text
    name: str = ""
    folders: tuple[Text, ...] = ()
    players: Path = ""
    options: tuple[Text, ...] = ()
    hidden: tuple[Text, ...] = ()


@attrs.frozen(kw_only=True)
class Settings:
    telnet: tuple[Text, ...] = _define_setting(
        ("4000",),
        "Listener for the line protocol over TCP: a port, a Twisted endpoint or off. May be "
        "repeated.",
    )
    web: tuple[Text, ...] = _define_setting(
        ("8080",),
        "Listener for the website, WebSocket (/ws) and /healthz. Same format as --telnet.",
    )
    text: tuple[Text, ...] = _define_setting(
        ("4001",), "Listener for the plain-text interface. Same format as --telnet."
    )
    origin: tuple[Text, ...] = _define_setting(
        (),
        "An additional origin that may open a WebSocket, such as https://example.org, or * for "
        "all. May be repeated.",
    )
    usc: tuple[Text, ...] = _define_setting(
        ("off",),
        "Listener for the rhythm game USC, usually on port 39079. Same format as --telnet.",
    )
    metrics: tuple[Text, ...] = _define_setting(
        ("off",), "Listener for /metrics, for Prometheus. Same format as --telnet."
    )
    certificate: Path = _define_setting(
        "", "A PEM file with the certificate and its chain, for tls: listeners."
    )
    private_key: Path = _define_setting(
        "", "A PEM file with the private key, unless --certificate includes it."
    )
    trusted_proxy: tuple[Text, ...] = _define_setting(
        (),
        "The address or network of a proxy that is trusted to report a client's address. May be "
        "repeated.",
    )
    compress: bool = _define_setting(
        False, "Whether WebSocket clients may use permessage-deflate: on or off."
    )
    log_format: Literal["text", "json"] = _define_setting("text", "The log format: text or json.")
    keep_days: Annotated[float, Meta(ge=0, le=10**6)] = _define_setting(
        0, "Days after which a finished match is deleted. 0 keeps all matches."
    )
    bind: Text = _define_setting(
        "127.0.0.1", "The address for listeners that are given as a port number."
    )
    data: Text = _define_setting("gamesrv-data", "The data directory, which holds the database.")
    game: tuple[Text, ...] = _define_setting(
        (), "An additional game: module:Class or a .py file. May be repeated."
    )
    guests: bool = _define_setting(True, "Whether players may log in with only a name: on or off.")
    registration: bool = _define_setting(True, "Whether players may create accounts: on or off.")
    server_password: str = _define_setting("", "A password that is required to log in or register.")
    ban: tuple[Text, ...] = _define_setting(
        (), "A name, address or network that may not log in. May be repeated."
    )
    bar_relay: tuple[Text, ...] = _define_setting(
        (), "A message class that is not relayed, or * for all. May be repeated."
    )
    quick_clock: tuple[Text, ...] = _define_setting(
        ("300/move",),
        "The clock for quick matches, in seconds: 300+2, 30/move or none. The prefix GAME= "
        "applies it to one game. May be repeated.",
    )
    quick_unrated: tuple[Text, ...] = _define_setting(
        (), "A game whose quick matches are never rated, or * for all. May be repeated."
    )
    bot_processes: Annotated[int, Meta(ge=1, le=64)] = _define_setting(
        1, "Number of processes that compute bots' moves."
    )
    rate: Annotated[float, Meta(ge=0, le=10**9)] = _define_setting(
        100, "Lines per second on one connection, with a burst of twice that. 0 disables the limit."
    )
    per_address: Annotated[int, Meta(ge=0)] = _define_setting(
        256,
        "Maximum connections from one address (for IPv6, one /64). 0 disables all per-address "
        "limits.",
    )
    ping_interval: Seconds = _define_setting(60, "Seconds without input before a client is pinged.")
    ping_timeout: Seconds = _define_setting(
        120, "Seconds without input after a ping before the client is disconnected."
    )
    grace: Annotated[float, Meta(ge=0, le=10**9)] = _define_setting(
        120, "Seconds that a player may be disconnected before forfeiting."
    )
    lasting_grace: Seconds = _define_setting(
        30 * 86_400, "Seconds that a disconnected guest keeps a seat in a persistent game."
    )
    ready_timeout: Seconds = _define_setting(
        30, "Seconds that a player has to become ready in a quick match."
    )
    move_timeout: Seconds = _define_setting(
        1800, "Seconds allowed for a move in a match without a clock."
    )
    offer_timeout: Seconds = _define_setting(
        120, "Seconds until a challenge or a rematch offer expires."
    )
    room_timeout: Seconds = _define_setting(3600, "Seconds until an idle waiting room is closed.")
    max_connections: Count = _define_setting(50_000, "Maximum connections.")
    max_sessions: Count = _define_setting(100_000, "Maximum sessions, connected or not.")
    max_crawl_processes: Count = _define_setting(32, "Maximum running games of Dungeon Crawl.")
    max_rooms: Count = _define_setting(50_000, "Maximum waiting and running matches.")
    rooms_per_player: Count = _define_setting(
        64, "Maximum matches that one player has joined or watches."
    )
    max_match_bytes: Count = _define_setting(
        4 * MEBIBYTE, "Maximum bytes in the journal of one running match."
    )
    max_output: Count = _define_setting(
        4 * MEBIBYTE, "Maximum output bytes queued for one client before it is disconnected."
    )
    max_total_output: Count = _define_setting(
        128 * MEBIBYTE, "Maximum output bytes queued for all clients."
    )
    max_total_input: Count = _define_setting(
        64 * MEBIBYTE, "Maximum bytes of incomplete or queued input from all clients."
    )
    max_data_bytes: Count = _define_setting(
        16 * 1024 * MEBIBYTE,
        "Database size in bytes above which new rooms and accounts are rejected.",
    )
    crawl: tuple[CrawlGame, ...] = ()
    """Set only in the config file: it has no command-line option."""
