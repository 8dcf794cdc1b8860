"""A base class for a game's tests, for trial, unittest or pytest."""

from typing import Any, ClassVar

from twisted.trial.unittest import SynchronousTestCase

from gamesrv.api import Game
from gamesrv.devtools.checker import CheckOptions, check_game
from gamesrv.devtools.recording import create_match_config
from gamesrv.devtools.simulator import MatchSimulator
from gamesrv.protocol.errors import Refusal
from gamesrv.rules.game_types import GameType

__all__ = ["GameCase", "MatchSimulator", "Refusal"]


class GameCase(SynchronousTestCase):
    """A subclass that sets `game` gets a test that runs the checks of `gamesrv check-game`."""

    game: ClassVar[type[Game]]
    games: ClassVar[int | None] = None
    """The number of random matches to play."""
    seed: ClassVar[int] = 0

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # If GameCase defined the test, runners would collect it from each module that imports it.
        if hasattr(cls, "game"):
            cls.test_random_games = cls.check_random_games  # type: ignore[attr-defined]

    def start(self, players: int | None = None, seed: int = 0, **options: Any) -> MatchSimulator:
        """Start a match without a server. The players are named p0, p1 and so on."""
        game_type = GameType(self.game)
        return MatchSimulator(game_type, create_match_config(game_type, players, options, seed))

    def check_random_games(self) -> None:
        options = CheckOptions(match_count=self.games, seed=self.seed)
        if findings := check_game(GameType(self.game), options).findings:
            self.fail("\n\n".join(map(str, findings)))
