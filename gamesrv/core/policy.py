"""The operator's settings that need parsing, or checking against the games, before they apply."""

import re

import msgspec

from gamesrv.model.records import TimeControl
from gamesrv.protocol.errors import Refusal, StartupError
from gamesrv.protocol.names import get_name_key, validate_name
from gamesrv.rules.game_types import GameRegistry, GameType
from gamesrv.settings import Settings
from gamesrv.util.addresses import Network, parse_network
from gamesrv.util.quoting import quote_text

WILDCARD = "*"
RELAY_CLASS_PATTERN = r"[A-Za-z0-9_]{1,32}"

_CLOCK = re.compile(r"none|(?P<move_seconds>.+)/move|(?P<seconds>[^+]+)(?:\+(?P<increment>.+))?")


class ServerPolicy:
    def __init__(self, settings: Settings, games: GameRegistry) -> None:
        self.games = games
        self.apply_settings(settings)

    def apply_settings(self, settings: Settings) -> None:
        """Raises StartupError, and changes nothing, if a setting is invalid."""
        bans = list(map(_parse_ban, settings.ban))
        quick_clocks = dict(map(self._parse_quick_clock, settings.quick_clock))
        unrated_games = {
            self._parse_game("--quick-unrated", name) for name in settings.quick_unrated
        }
        self._barred_classes = set(map(_parse_relay_class, settings.bar_relay))
        self._quick_clocks, self._unrated_games = quick_clocks, unrated_games
        self.settings = settings
        self.banned_name_keys = {ban for ban in bans if isinstance(ban, str)}
        self.banned_networks = [ban for ban in bans if not isinstance(ban, str)]

    def get_quick_clock(self, game_type: GameType) -> TimeControl | None:
        default = self._quick_clocks.get(WILDCARD, TimeControl(move_seconds=300))
        return None if game_type.is_persistent else self._quick_clocks.get(game_type.name, default)

    def is_quick_rated(self, game_type: GameType) -> bool:
        return game_type.can_be_rated and self._unrated_games.isdisjoint((game_type.name, WILDCARD))

    def is_relay_barred(self, relay_class: str) -> bool:
        return not self._barred_classes.isdisjoint((relay_class, WILDCARD))

    def is_banned(self, target: str) -> bool:
        return (
            target in map(str, self.banned_networks)
            or get_name_key(target) in self.banned_name_keys
        )

    def _parse_quick_clock(self, text: str) -> tuple[str, TimeControl | None]:
        game, _, clock = text.replace(" ", "").lower().rpartition("=")
        parts = _CLOCK.fullmatch(clock)
        fields = {k: v for k, v in parts.groupdict().items() if v} if parts else {"seconds": ""}
        try:
            control = msgspec.convert(fields, TimeControl, strict=False) if fields else None
        except msgspec.ValidationError:
            raise StartupError(
                f"--quick-clock cannot be {quote_text(text)}: expected seconds, as in 300+2, "
                "30/move or none, after GAME= if it is for one game"
            ) from None
        return self._parse_game("--quick-clock", game or WILDCARD), control

    def _parse_game(self, option: str, name: str) -> str:
        try:
            return name if name == WILDCARD else self.games.get_game_type(name).name
        except Refusal as error:
            raise StartupError(f"{option}: {error.message}") from None


def _parse_ban(text: str) -> Network | str:
    try:
        return (
            parse_network(text) if "." in text or ":" in text else get_name_key(validate_name(text))
        )
    except ValueError, Refusal:
        raise StartupError(
            f"--ban cannot be {quote_text(text)}: expected a name, an address or a network"
        ) from None


def _parse_relay_class(name: str) -> str:
    if name != WILDCARD and not re.fullmatch(RELAY_CLASS_PATTERN, name):
        raise StartupError(
            f"--bar-relay cannot be {quote_text(name)}: expected a class, such as FILE"
        )
    return name.upper()
