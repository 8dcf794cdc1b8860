"""Generates values from JSON Schemas, for game options and for actions with no move list."""

from collections.abc import Iterator
from math import ceil
from random import Random
from typing import Any

from gamesrv.protocol.errors import Refusal
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.game_types import ActionSpec, GameType

_EDGE_CASE_INTEGERS = (-1, -7, 0, 10, 64, 100, 1000, 100_000)
_EDGE_CASE_STRINGS = ("", " ", "a", "z9", "a1", "0", "nonsense", "É", "x" * 300)
_MAX_DEPTH = 6
# A bound above this multiple of the option's default is treated as a safety limit, and not tested.
_MAX_BOUND_RATIO = 10


class SchemaValueGenerator:
    def __init__(self, random: Random, sample: object) -> None:
        """The strings and integers in `sample`, such as a view, are used as candidate values."""
        self._random = random
        leaves = list(_iterate_leaves(sample))
        self._strings = [leaf for leaf in leaves if isinstance(leaf, str)] or _EDGE_CASE_STRINGS
        self._integers = [leaf for leaf in leaves if type(leaf) is int] or _EDGE_CASE_INTEGERS

    def generate_fields(self, schemas: JsonObject, depth: int = 0) -> JsonObject:
        return {name: self._generate_value(schema, depth + 1) for name, schema in schemas.items()}

    def _generate_value(self, schema: JsonObject, depth: int) -> Any:
        random = self._random
        if depth > _MAX_DEPTH:
            return None
        if choices := schema.get("anyOf"):
            return self._generate_value(random.choice(choices), depth)
        if choices := schema.get("enum"):
            return random.choice(choices)
        match schema.get("type") or random.choice(["integer", "string", "array", "null"]):
            case "integer" | "number":
                small = range(ceil(schema.get("minimum", 0)), 10) or [schema.get("minimum")]
                candidates = random.choice([small, small, self._integers, _EDGE_CASE_INTEGERS])
                return random.choice(candidates)
            case "string":
                return random.choice(random.choice([self._strings, _EDGE_CASE_STRINGS]))
            case "boolean":
                return random.random() < 0.5
            case "array":
                length = schema.get("minItems", 0) + random.randrange(3)
                items = schema.get("prefixItems") or [schema.get("items") or {}] * length
                return [self._generate_value(item, depth + 1) for item in items]
            case "object":
                return self.generate_fields(schema.get("properties", {}), depth)
        return None


def get_code_constants(action: ActionSpec) -> list[object]:
    """Return the numbers and short strings in the method's code, which are likely field values."""
    constants = getattr(getattr(action.method, "__code__", None), "co_consts", ())
    leaves = _iterate_leaves(constants)
    return [leaf for leaf in leaves if not isinstance(leaf, str) or len(leaf) < 20]


def generate_options(game_type: GameType, random: Random) -> JsonObject:
    """Combine random defaults, choices and bounds. If that is invalid, return the defaults."""
    options = {
        name: random.choice(_get_option_candidates(schema, game_type.default_options[name]))
        for name, schema in game_type.options.fields.items()
    }
    try:
        return game_type.validate_options(options)
    except Refusal:
        return game_type.default_options


def _get_option_candidates(schema: JsonObject, default: Any) -> list[Any]:
    if schema.get("type") == "boolean":
        return [True, False]
    bounds = [schema[key] for key in ("minimum", "maximum") if key in schema]
    limit = _MAX_BOUND_RATIO * (abs(default or 0) + 1) if bounds else 0
    return schema.get("enum") or [default, *(bound for bound in bounds if abs(bound) <= limit)]


def _iterate_leaves(value: object) -> Iterator[object]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, frozenset):
        value = sorted(value, key=repr)
    if isinstance(value, list | tuple):
        for item in value:
            yield from _iterate_leaves(item)
    else:
        yield value
