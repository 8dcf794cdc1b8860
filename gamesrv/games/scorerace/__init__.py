"""Score races: all players play the same track simultaneously, each in a local client."""

from gamesrv.games.scorerace.rules import ScoreRace

__all__ = ["ScoreRace"]
