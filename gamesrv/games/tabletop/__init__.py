"""A shared tabletop: maps, tokens, walls, fog, initiative and dice."""

import PIL  # noqa: F401  Fails, so the game is not offered, if the extra is incomplete.

from gamesrv.games.tabletop.rules import Tabletop

__all__ = ["Tabletop"]
