"""The arguments that select a game and set its options."""

from collections.abc import Sequence

import click

from gamesrv.cli.errors import InputError
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.action_parser import parse_value
from gamesrv.rules.game_types import GameType
from gamesrv.rules.plugins import load_games
from gamesrv.util.quoting import quote_text

game_option = click.option(
    "--option",
    "options",
    metavar="NAME=VALUE",
    multiple=True,
    help="Set one of the game's options.",
)


def load_single_game(spec: str) -> GameType:
    first, *others = load_games(spec)
    if others:
        names = ", ".join(game_type.rules.__name__ for game_type in (first, *others))
        raise InputError(f"{spec} has several games. Name one as module:Class, from {names}")
    return first


def parse_game_options(arguments: Sequence[str], schemas: JsonObject) -> JsonObject:
    options = {}
    for argument in arguments:
        name, equals, value = (part.strip() for part in argument.partition("="))
        if not equals:
            raise InputError(f"--option cannot be {quote_text(argument)}: expected NAME=VALUE")
        options[name] = parse_value(value, schemas.get(name, {}))
    return options
