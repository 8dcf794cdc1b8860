"""gamesrv admin: the operator's commands. Importing a module registers its subcommands."""

from gamesrv.cli.admin import accounts, backup, competitions, export, moderation, server
from gamesrv.cli.admin.group import admin

__all__ = [
    "accounts",
    "admin",
    "backup",
    "competitions",
    "export",
    "moderation",
    "server",
]
