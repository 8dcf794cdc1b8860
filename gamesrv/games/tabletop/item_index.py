"""Filters and redacts one collection of items for many viewers."""

from collections.abc import Callable, Collection, Set
from functools import cached_property
from typing import Any

import numpy as np

from gamesrv.games.tabletop.geometry import Indexes, Mask, Objects
from gamesrv.games.tabletop.item_types import ITEM_TYPES
from gamesrv.games.tabletop.models import Item, ItemCollection

NO_OWNER = -1
# More than the number of distinct viewers at a table.
MAX_CACHED_SELECTIONS = 64

FieldNames = frozenset[str]
RedactedCopies = dict[str, tuple[Item, Item]]
"""By id: an item, and its redacted copy."""


class ItemIndex:
    """The items of `collection` that can be visible to a player. Masks are parallel to `items`.

    An unchanged item is always returned as the same object, so that views are fast to diff.
    """

    def __init__(self, kind: str, collection: ItemCollection, previous: ItemIndex | None) -> None:
        self.collection = collection
        self._item_type = ITEM_TYPES[kind]
        items = [] if self._item_type.visibility_rule == "never" else list(collection.values())
        if self._item_type.visibility_rule == "door":
            items = [wall for wall in items if wall["type"] == "door"]
        self.items = [i for i in items if not i.get("hidden") and i.get("layer") != "dm"]
        self.ids: Objects = np.array([item["id"] for item in self.items], dtype=object)
        self.full_mask: Mask = np.ones(len(self.items), dtype=bool)
        self._copies: dict[FieldNames, RedactedCopies] = previous._copies if previous else {}
        self._redacted_items: dict[FieldNames, Objects] = {}
        self._selections: dict[tuple[object, ...], ItemCollection] = {}
        self._derived: dict[object, Any] = {}

    @cached_property
    def owners(self) -> Indexes:
        return np.array([item.get("owner", NO_OWNER) for item in self.items], dtype=np.intp)

    @cached_property
    def offsets(self) -> dict[str, int]:
        """The offset in `items` of each id."""
        return {id_: offset for offset, id_ in enumerate(self.ids.tolist())}

    def get_derived[T](self, compute: Callable[[ItemIndex], T]) -> T:
        """Return `compute(self)`, memoized. `compute` must depend only on its argument."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: T = self._derived[compute]
        return result

    def get_mask(self, predicate: Callable[[Item], bool]) -> Mask:
        if predicate not in self._derived:
            self._derived[predicate] = np.fromiter(
                map(predicate, self.items), bool, len(self.items)
            )
        mask: Mask = self._derived[predicate]
        return mask

    def select_items(self, visible: Mask, *restrictions: tuple[Set[str], Mask]) -> ItemCollection:
        """Return the `visible` items, without the game master's fields.

        Each of `restrictions` is a set of fields, and a mask of the items that retain them.
        """
        key = visible.tobytes(), *((frozenset(f), mask.tobytes()) for f, mask in restrictions)
        if key not in self._selections:
            if len(self._selections) >= MAX_CACHED_SELECTIONS:
                del self._selections[next(iter(self._selections))]
            groups = [(frozenset(self._item_type.game_master_fields), visible)]
            for fields, retains in restrictions:
                groups = [
                    group
                    for omitted, mask in groups
                    for group in ((omitted, mask & retains), (omitted | fields, mask & ~retains))
                ]
            redacted = np.empty(len(visible), dtype=object)
            for omitted, mask in groups:
                if np.count_nonzero(mask):
                    redacted[mask] = self._redact_items(omitted)[mask]
            pairs = zip(self.ids[visible].tolist(), redacted[visible].tolist(), strict=True)
            self._selections[key] = dict(pairs)
        return self._selections[key]

    def _redact_items(self, fields: FieldNames) -> Objects:
        if fields not in self._redacted_items:
            old_copies, copies = self._copies.get(fields, {}), {}
            for item in self.items:
                pair = old_copies.get(item["id"])
                if pair is None or pair[0] is not item:
                    pair = item, omit_fields(item, fields)
                copies[item["id"]] = pair
            self._copies[fields] = copies
            self._redacted_items[fields] = np.fromiter(
                (copy for _, copy in copies.values()), object
            )
        return self._redacted_items[fields]


def omit_fields(item: Item, fields: Collection[str]) -> Item:
    if item.keys().isdisjoint(fields):
        return item
    copy = item.copy()
    for name in fields:
        copy.pop(name, None)
    return copy
