"""gamesrv new-game"""

import re
from importlib.metadata import entry_points
from pathlib import Path
from shlex import quote
from string import Template

import click

from gamesrv.cli.errors import InputError
from gamesrv.rules.plugins import ENTRY_POINT_GROUP
from gamesrv.util.quoting import quote_text

_TEMPLATE_DIRECTORY = Path(__file__).parent / "template"
_PATHS_BY_TEMPLATE = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "__init__.py": "$package/__init__.py",
    "game.py": "$package/game.py",
    "empty": "tests/__init__.py",
    "test_game.py": "tests/test_game.py",
}


@click.command("new-game")
@click.argument("name")
@click.option(
    "--folder",
    "directory",
    type=click.Path(path_type=Path),
    help="The output directory. By default, NAME.",
)
def create_game_package(name: str, directory: Path | None) -> None:
    """Create an installable package with a small working game, its entry point and its tests.

    \b
    Example:
      gamesrv new-game liars-dice
    """
    name = _normalize_name(name)
    directory = directory or Path(name)
    words = re.split("[_-]", name)
    values = {
        "name": name,
        # The prefix keeps a game named random or test from shadowing another module.
        "package": "_".join(["gamesrv", *words]),
        "Class": f"{'The' * name[0].isdigit()}{''.join(map(str.capitalize, words))}Game",
    }
    try:
        if directory.exists() and any(directory.iterdir()):
            raise InputError(f"{directory} is not empty. Choose another NAME or --folder.")
        for template, target in _PATHS_BY_TEMPLATE.items():
            path = directory / Template(target).substitute(values)
            path.parent.mkdir(parents=True, exist_ok=True)
            text = (_TEMPLATE_DIRECTORY / f"{template}.in").read_text(encoding="utf-8")
            path.write_text(Template(text).substitute(values), encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write to {directory}: {error.strerror}") from None
    click.echo(
        f"The rules are in {directory / values['package'] / 'game.py'}. Next:\n\n"
        f"  cd {quote(str(directory))}\n  pip install -e .\n  gamesrv try-game {name}\n"
        f"  gamesrv check-game {name}\n  twistd -n gamesrv"
    )


def _normalize_name(text: str) -> str:
    name = "-".join(text.lower().split())
    if len(name) > 32 or not re.fullmatch(r"[a-z0-9]+([_-][a-z0-9]+)*", name):
        raise InputError(
            f"{quote_text(text)} is not a valid name. Use up to 32 letters from a to z "
            "and digits, with - or _ between words."
        )
    if name in entry_points(group=ENTRY_POINT_GROUP).names:
        raise InputError(f"A game named {name} is already installed. Choose another name.")
    return name
