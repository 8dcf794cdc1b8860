"""The command's entry point. Each subcommand is imported only when it is used."""

from pkgutil import resolve_name
from typing import Any

import click

from gamesrv import __version__
from gamesrv.cli.errors import INTERRUPTED_EXIT_CODE, InputError
from gamesrv.protocol.errors import Refusal, StartupError
from gamesrv.util.quoting import format_suggestion, quote_text

_SUBCOMMANDS = {
    "new-game": ("new_game:create_game_package", "Create a package with a small example game."),
    "try-game": ("try_game:try_game", "Play every seat of a game in the terminal."),
    "check-game": ("check_game:check_games", "Find problems in a game by playing random matches."),
    "bot": ("bot:run_bot", "Run a built-in bot as a client."),
    "admin": ("admin:admin", "Monitor and moderate a server, and run competitions."),
}


class _LazyGroup(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(_SUBCOMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in _SUBCOMMANDS:
            raise click.UsageError(
                f"There is no command {quote_text(name)}.{format_suggestion(name, _SUBCOMMANDS)}"
            )
        command: click.Command = resolve_name(f"{__package__}.{_SUBCOMMANDS[name][0]}")
        return command

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _SUBCOMMANDS.items()])

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except (Refusal, StartupError) as error:
            raise InputError(str(error)) from None
        except KeyboardInterrupt:
            click.echo(err=True)
            context.exit(INTERRUPTED_EXIT_CODE)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="gamesrv %(version)s")
def main() -> None:
    """Tools for gamesrv's game authors, bot authors and operators.

    \b
    Examples:
      gamesrv new-game sticks
      gamesrv check-game sticks/gamesrv_sticks/game.py
      gamesrv bot connect4 --server localhost:4000
      twistd -n gamesrv --help      (the server itself)

    \b
    Exit status:
      0  success
      1  the game has problems, or the server rejected the request
      2  an argument, or a file that it names, is invalid
      3  the server is unreachable
    """
