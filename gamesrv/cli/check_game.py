"""gamesrv check-game"""

import click

from gamesrv.cli.errors import CommandError
from gamesrv.cli.game_options import game_option, parse_game_options
from gamesrv.cli.progress import show_progress
from gamesrv.devtools.checker import CheckOptions, check_game
from gamesrv.rules.game_types import GameType
from gamesrv.rules.plugins import load_games


@click.command("check-game")
@click.argument("specs", metavar="SPEC...", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    help="Number of matches. By default 200, or fewer if they reach 10,000 actions.",
)
@click.option("--seed", type=int, default=0, help="The random seed of the first match.")
@click.option(
    "--players", type=click.IntRange(min=1), help="Number of players. By default, it varies."
)
@game_option
def check_games(
    specs: tuple[str, ...],
    games: int | None,
    seed: int,
    players: int | None,
    options: tuple[str, ...],
) -> None:
    """Play seeded random matches, and report each problem with the actions that reproduce it.

    SPEC is a .py file, module:Class, or the name of an installed game.

    \b
    Examples:
      gamesrv check-game my_game.py
      gamesrv check-game connect4 --games 1000 --seed 7
    """
    failed_names = []
    for game_type in [game_type for spec in specs for game_type in load_games(spec)]:
        game_options = parse_game_options(options, game_type.options.fields)
        check_options = CheckOptions(
            match_count=games, seed=seed, player_count=players, game_options=game_options
        )
        if not _run_checks(game_type, check_options):
            failed_names.append(game_type.name)
    if failed_names:
        raise CommandError(f"found problems in {', '.join(failed_names)}")


def _run_checks(game_type: GameType, options: CheckOptions) -> bool:
    """Print the report, and return whether the game passed."""
    with show_progress() as report_progress:
        report = check_game(
            game_type, options, lambda fraction: report_progress(fraction, f"of {game_type.name}")
        )
    for finding in report.findings:
        click.echo(f"{finding}\n")
    problems = _format_count(len(report.findings), "problem") if report.findings else "no problems"
    games = _format_count(report.match_count, "game")
    actions = _format_count(report.step_count, "action")
    click.echo(f"{game_type.name}: {problems} in {games} ({actions})")
    return not report.findings


def _format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
