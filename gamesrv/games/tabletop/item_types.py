"""The item type of each `kind`, which determines its validation, limits and visibility."""

from collections.abc import Set
from typing import Any, Literal

import attrs
import msgspec

from gamesrv.api import IllegalMove
from gamesrv.games.tabletop import models
from gamesrv.games.tabletop.models import Item, JsonObject

# Which items are sent to viewers other than the game master. `PlayerView` implements each rule.
VisibilityRule = Literal[
    "never", "always", "position", "token", "light", "door", "combatant", "entity"
]

_GAME_MASTER_FIELDS = frozenset({"notes", "descr", "reference"})


@attrs.frozen
class ItemType:
    model: type[models.Model]
    max_count: int
    visibility_rule: VisibilityRule
    is_on_map: bool = True
    is_draggable: bool = False
    owner_only_fields: Set[str] = frozenset()
    """Omitted from the views of players who do not control the item."""
    owner_writable_fields: Set[str] = frozenset()
    game_master_fields: Set[str] = _GAME_MASTER_FIELDS
    """Omitted from every view but the game master's."""


ITEM_TYPES = {
    "maps": ItemType(models.Map, 100, "never", is_on_map=False),
    "tokens": ItemType(
        models.Token,
        300,
        "token",
        is_draggable=True,
        owner_only_fields={"entityId"},
        owner_writable_fields={"rotation", "elevation"},
    ),
    "markers": ItemType(models.Marker, 300, "position", is_draggable=True),
    "tiles": ItemType(models.Tile, 500, "always", is_draggable=True),
    "lights": ItemType(models.Light, 200, "light", is_draggable=True),
    "areaEffects": ItemType(
        models.AreaEffect,
        100,
        "position",
        is_draggable=True,
        owner_writable_fields={"shape", "color", "x", "y", "angle", "length", "radius", "width"},
    ),
    "measurements": ItemType(
        models.Measurement, 100, "always", owner_writable_fields={"type", "color", "data"}
    ),
    "drawings": ItemType(models.Drawing, 500, "always"),
    "walls": ItemType(models.Wall, 10_000, "door"),
    "fog": ItemType(models.Fog, 500, "always"),
    "combatants": ItemType(
        models.Combatant,
        200,
        "combatant",
        is_on_map=False,
        owner_only_fields={"data", "attributes", "modifiers", "entityId", "entityType"},
        owner_writable_fields={"initiative", "data"},
    ),
    "entities": ItemType(
        models.Entity,
        1000,
        "entity",
        is_on_map=False,
        owner_writable_fields={"attributes", "data"},
        game_master_fields=_GAME_MASTER_FIELDS - {"descr"},
    ),
    "messages": ItemType(models.Message, 100, "always", is_on_map=False),
    "trackedObjects": ItemType(models.TrackedObject, 100, "always", is_on_map=False),
}


def get_item_type(kind: str) -> ItemType:
    if kind not in ITEM_TYPES:
        raise IllegalMove(f"A table has no such kind of item. It has: {', '.join(ITEM_TYPES)}.")
    return ITEM_TYPES[kind]


def build_item(model: type[models.Model], original: Item, changes: JsonObject) -> Item:
    """Return `original` with `changes` merged in recursively. None restores a field's default.

    Raises IllegalMove if the result is not a valid `model`.
    """
    try:
        item = msgspec.to_builtins(msgspec.convert(_merge_values(original, changes), model))
    except msgspec.ValidationError as error:
        reason = str(error).replace("`", "").replace("$.", "")
        raise IllegalMove(f"Invalid {model.__name__.lower()}: {reason}.") from None
    if len(item.get("data", ())) % 2 and isinstance(item["data"], list):
        raise IllegalMove("The field data must list an x and a y for each point.")
    return {name: value for name, value in item.items() if value is not None}


def _merge_values(old: Any, changes: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(changes, dict)):
        return changes
    merged = old | {name: _merge_values(old.get(name), value) for name, value in changes.items()}
    return {name: value for name, value in merged.items() if value is not None}
