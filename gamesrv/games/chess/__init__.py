"""Chess, on python-chess, which the `chess` extra installs."""

from gamesrv.games.chess.rules import Chess

__all__ = ["Chess"]
