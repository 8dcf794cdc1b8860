"""admin.*: for the operator, over the socket in the data directory, and in part for moderators."""

from gamesrv.commands.admin import accounts, competitions, moderation, server

__all__ = ["accounts", "competitions", "moderation", "server"]
