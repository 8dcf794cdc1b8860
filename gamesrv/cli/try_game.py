"""gamesrv try-game"""

import secrets
import sys

import click

from gamesrv.api import IllegalMove
from gamesrv.cli.errors import CommandError
from gamesrv.cli.game_options import game_option, load_single_game, parse_game_options
from gamesrv.devtools.findings import CheckError
from gamesrv.devtools.hotseat import HotSeat
from gamesrv.devtools.recording import create_match_config
from gamesrv.protocol.errors import Refusal
from gamesrv.rules.game_types import GAME_ERRORS


@click.command()
@click.argument("spec")
@click.option(
    "--players", type=click.IntRange(min=1), help="Number of players. By default, the minimum."
)
@click.option("--seed", type=int, help="The match's random seed. By default, random.")
@game_option
def try_game(spec: str, players: int | None, seed: int | None, options: tuple[str, ...]) -> None:
    """Play every seat of a game in the terminal, without a server.

    SPEC is a .py file, module:Class, or the name of an installed game.

    \b
    Examples:
      gamesrv try-game connect4
      gamesrv try-game my_game.py --players 3 --option dice=2
    """
    game_type = load_single_game(spec)
    game_options = parse_game_options(options, game_type.options.fields)
    seed = secrets.randbelow(10**6) if seed is None else seed
    config = create_match_config(game_type, players, game_options, seed)
    click.echo(f"{game_type.name}, with {config}. Type help for a list of commands.")
    try:
        hot_seat = HotSeat(game_type, config, click.echo)
    except GAME_ERRORS as error:
        raise CommandError(
            f"the game cannot start:\n{CheckError.from_exception(error, 'setup')}"
        ) from None
    if sys.stdin.isatty():
        import readline  # noqa: F401 - importing it gives input() a history and editing keys.
    while (line := _read_line(hot_seat.prompt)) is not None:
        if line.strip().lower() in ("quit", "exit"):
            break
        try:
            hot_seat.handle_line(line)
        except (Refusal, IllegalMove) as error:
            click.echo(str(error) or "The rules do not allow that.")
        except GAME_ERRORS as error:
            click.echo(CheckError.from_exception(error, "the game"))
            click.echo("The game raised an exception, so the action is undone.")


def _read_line(prompt: str) -> str | None:
    try:
        line = input(prompt).removeprefix("\ufeff")
    except EOFError:
        click.echo()
        return None
    if not sys.stdin.isatty():
        click.echo(line)
    return line
