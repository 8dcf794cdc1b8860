"""Loads game types from entry points and from specs. A spec is module:Class or a .py file."""

import importlib.util
import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from hashlib import sha256
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from gamesrv.api import Game
from gamesrv.protocol.errors import StartupError
from gamesrv.rules.game_types import (
    GAME_ERRORS,
    GameRegistry,
    GameType,
    HookErrorHandler,
    InvalidGameError,
    print_hook_error,
)
from gamesrv.util.quoting import format_suggestion, quote_text

ENTRY_POINT_GROUP = "gamesrv.games"

_FILE_MODULE_PREFIX = "gamesrv_file_"


def load_game_registry(
    specs: Iterable[str], on_hook_error: HookErrorHandler = print_hook_error
) -> GameRegistry:
    """Load the installed games and `specs`. Raises StartupError naming any game that fails."""
    loaders = {
        f"{entry_point.name} ({entry_point.value})": partial(_import_entry_point, entry_point)
        for entry_point in entry_points(group=ENTRY_POINT_GROUP)
    }
    loaders |= {spec: partial(_import_spec, spec) for spec in specs}
    if not (game_types := _load_game_types(loaders, on_hook_error)):
        raise StartupError("found no games; install gamesrv with pip, or name one with --game")
    return GameRegistry(game_types)


def load_games(spec: str) -> list[GameType]:
    """Load only the games in `spec`, which may also be the name of an installed game."""
    if spec.endswith(".py") or ":" in spec:
        return _load_game_types({spec: partial(_import_spec, spec)})
    installed = entry_points(group=ENTRY_POINT_GROUP)
    name = spec.strip().lower()
    if name not in installed.names:
        raise StartupError(
            f"the game {quote_text(spec)} is not "
            f"installed.{format_suggestion(name, installed.names)} "
            f"Give a .py file, module:Class, or one of: {', '.join(sorted(installed.names))}"
        )
    return _load_game_types({name: lambda: [installed[name].load()]})


def get_game_spec(rules: type[Game]) -> str:
    """Return a spec with which another process can load `rules`."""
    if rules.__module__.startswith(_FILE_MODULE_PREFIX):
        return inspect.getfile(rules)
    return f"{rules.__module__}:{rules.__qualname__}"


def _load_game_types(
    loaders: Mapping[str, Callable[[], list[Any]]],
    on_hook_error: HookErrorHandler = print_hook_error,
) -> list[GameType]:
    """Return the game types sorted by name. Each key of `loaders` is a source, for messages."""
    loaded: dict[str, tuple[GameType, str]] = {}
    for source, import_classes in loaders.items():
        try:
            for rules in import_classes():
                game_type = GameType(rules, on_hook_error)
                existing, existing_source = loaded.setdefault(game_type.name, (game_type, source))
                if _get_class_identity(existing.rules) != _get_class_identity(rules):
                    raise InvalidGameError(
                        f"its name, {game_type.name}, is taken by {existing_source}"
                    )
        except GAME_ERRORS as error:
            raise StartupError(f"cannot load the game {source}: {_format_error(error)}") from None
    return [loaded[name][0] for name in sorted(loaded)]


def _get_class_identity(rules: type[Game]) -> tuple[Path, str]:
    """The result is equal for an editable install of a game and a spec that names its file."""
    return Path(inspect.getfile(rules)).resolve(), rules.__qualname__


def _import_entry_point(entry_point: EntryPoint) -> list[Any]:
    try:
        return [entry_point.load()]
    except ModuleNotFoundError:
        # An entry point that declares an extra is skipped if that extra is not installed.
        if entry_point.extras:
            return []
        raise


def _import_spec(spec: str) -> list[Any]:
    if spec.endswith(".py"):
        return _import_file(spec)
    if ":" not in spec:
        raise InvalidGameError("expected module:Class or a .py file")
    _add_import_path(Path.cwd())
    return [resolve_name(spec)]


def _import_file(path: str) -> list[Any]:
    if not Path(path).is_file():
        raise InvalidGameError("there is no such file")
    _add_import_path(Path(path).absolute().parent)
    # A generated module name, so that a file named chess.py does not shadow the package chess.
    # It is equal in all processes, so that a bot worker can unpickle the server's games.
    name = f"{_FILE_MODULE_PREFIX}{sha256(os.fsencode(path)).hexdigest()[:16]}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    classes = [
        cls
        for _, cls in inspect.getmembers(module, inspect.isclass)
        if issubclass(cls, Game) and cls.__module__ == name
    ]
    if not classes:
        raise InvalidGameError("it defines no subclass of gamesrv.api.Game")
    # A class without `name` is a base class. If no class has one, validation reports that.
    return [cls for cls in classes if "name" in vars(cls)] or classes


def _add_import_path(directory: Path) -> None:
    """Append `directory`, so that its modules cannot shadow installed ones."""
    if str(directory) not in sys.path:
        sys.path.append(str(directory))


def _format_error(error: BaseException) -> str:
    if isinstance(error, InvalidGameError):
        return str(error)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.name == "<module>" and not frame.filename.startswith("<")
    ]
    location = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{location}"
