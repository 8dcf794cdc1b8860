"""Battleship, with a dedicated bot."""

from gamesrv.games.battleship.rules import Battleship

__all__ = ["Battleship"]
