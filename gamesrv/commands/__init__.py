"""Every command. A handler checks the shape of a request, calls the core, and formats the reply."""

from gamesrv.commands import (
    accounts,
    actions,
    admin,
    chat,
    competitions,
    host,
    internal,
    keys,
    lobby_queries,
    match_queries,
    offers,
    players,
    rooms,
    session,
)
from gamesrv.commands.registry import COMMANDS

# Importing a module declares its commands.
__all__ = ["COMMANDS", "accounts", "actions", "admin", "chat", "competitions", "host", "internal"]
__all__ += ["keys", "lobby_queries", "match_queries", "offers", "players", "rooms", "session"]
