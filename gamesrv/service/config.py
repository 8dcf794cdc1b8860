"""Builds Settings from the command line and a TOML file. The command line takes precedence."""

import tomllib
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import attrs
import msgspec
from msgspec.structs import replace

from gamesrv.protocol.errors import StartupError
from gamesrv.settings import CrawlGame, Settings
from gamesrv.util.quoting import format_suggestion, quote_text

FIELDS = {field.name.replace("_", "-"): field for field in attrs.fields(Settings) if field.metadata}

_BOOLEANS = {"on": True, "yes": True, "off": False, "no": False}


def is_repeatable(name: str) -> bool:
    return get_origin(FIELDS[name].type) is tuple


def read_settings(arguments: dict[str, list[str]], config: str | None, directory: Path) -> Settings:
    """`arguments` holds the values of each option that was on the command line."""
    values = {} if config is None else _read_file(directory / _expand_home(config))
    for name, option_values in arguments.items():
        value = option_values if is_repeatable(name) else option_values[-1]
        values[name] = _convert_value(name, value, f"--{name}", directory)
    values.setdefault("data", str(directory / Settings().data))
    return Settings(**{name.replace("-", "_"): value for name, value in values.items()})


def _read_file(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise StartupError(f"cannot read the config file {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise StartupError(f"{path} is not UTF-8; save it as UTF-8") from None
    except ValueError as error:
        raise StartupError(f"{path} is not valid TOML: {error}") from None
    values: dict[str, Any] = {"crawl": _parse_crawl_tables(table.pop("crawl", []), path.absolute())}
    for key, value in table.items():
        name = key.replace("_", "-")
        if name not in FIELDS:
            hint = " Keys go at the top, in no [section]." if isinstance(value, dict) else ""
            raise StartupError(
                f"{path}: unknown key {quote_text(key)}.{hint or format_suggestion(name, FIELDS)}"
            )
        if name in values:
            raise StartupError(f"{path}: {name} is set twice")
        values[name] = _convert_value(name, value, f"{path}: {key}", path.parent.absolute())
    return values


def _parse_crawl_tables(tables: Any, config: Path) -> tuple[CrawlGame, ...]:
    games, base = [], config.parent
    for table in tables if isinstance(tables, list) else [tables]:
        for key in table if isinstance(table, dict) else ():
            if key not in (keys := CrawlGame.__struct_fields__):
                is_misplaced = key.replace("_", "-") in FIELDS
                hint = (
                    " Put it above the first table."
                    if is_misplaced
                    else format_suggestion(key, keys)
                )
                raise StartupError(
                    f"{config}: [[crawl]] has no key {quote_text(key)}."
                    f"{hint or ' Its keys are: ' + ', '.join(keys)}"
                )
        try:
            game = msgspec.convert(table, CrawlGame)
        except msgspec.ValidationError as error:
            raise StartupError(f"{config}: in [[crawl]]: {str(error).replace('`', '')}") from None
        paths: dict[str, Any] = {
            "binary": _resolve_path(game.binary, base),
            "players": game.players and _resolve_path(game.players, base),
            "folders": tuple(_resolve_path(directory, base) for directory in game.folders),
            "hidden": (*(_resolve_path(path, base) for path in game.hidden), str(config)),
        }
        games.append(replace(game, **paths))
    return tuple(games)


def _convert_value(name: str, value: Any, label: str, base: Path) -> Any:
    """Return `value` in the type of setting `name`, with paths resolved against `base`."""
    original = value
    if is_repeatable(name):
        items = value if isinstance(value, list) else [value]
        value = [str(item) if type(item) is int else _strip_text(item) for item in items]
    if FIELDS[name].type is bool and isinstance(value, str):
        value = _BOOLEANS.get(value.strip().lower(), value)
    if name == "log-format" and isinstance(value, str):
        value = value.lower()
    try:
        value = msgspec.convert(_strip_text(value), FIELDS[name].type, strict=False)
    except msgspec.ValidationError as error:
        problem = str(error).replace("`", "").partition(" - at ")[0].partition(", got ")[0]
        problem = problem.replace("float", "a number").replace("int", "a whole number")
        problem = problem.replace("bool", "on or off")
        if get_origin(FIELDS[name].type) is Literal:
            problem = f"expected {' or '.join(get_args(FIELDS[name].type))}"
        displayed = original[0] if isinstance(original, list) and len(original) == 1 else original
        problem = problem.replace("str", "text").lower()
        raise StartupError(f"{label} cannot be {quote_text(str(displayed))}: {problem}") from None
    if name in ("data", "certificate", "private-key") and value:
        return _resolve_path(value, base)
    if name == "game":
        return tuple(_resolve_path(spec, base) if spec.endswith(".py") else spec for spec in value)
    return value


def _strip_text(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value


def _resolve_path(path: str, base: Path) -> str:
    return str(base / _expand_home(path))


def _expand_home(path: str) -> Path:
    try:
        return Path(path).expanduser()
    except RuntimeError:
        raise StartupError(f"cannot find the home directory in {path}") from None
