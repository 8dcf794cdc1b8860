"""The persistent state of a table, and its limits.

Collections and items are never mutated. Views can therefore share them, and caches detect changes
by object identity.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from operator import countOf, itemgetter
from typing import Any

from msgspec.json import encode

from gamesrv.api import IllegalMove
from gamesrv.games.tabletop.item_types import ITEM_TYPES, build_item
from gamesrv.games.tabletop.models import Item, ItemCollection, JsonObject, Screen

MAX_TABLE_BYTES = 4 << 20
MAX_ITEM_BYTES = 32 * 1024
MAX_WALL_SEGMENTS = 10_000
MAX_VISION_SOURCES = 32
# Each door costs one test per vision source, and each torch costs one sweep.
MAX_DOORS = 1000
MAX_TORCHES = 100

# The kinds that players can add to the active map.
ANNOTATION_KINDS = ("measurements", "areaEffects")
# Of each kind. A map has 100, which one player must not exhaust.
MAX_ANNOTATIONS_PER_PLAYER = 10
MAX_MEASUREMENT_POINTS = 64

_EMPTY_COLLECTION: ItemCollection = {}


class TabletopState:
    def __init__(self) -> None:
        self._collections: dict[str, ItemCollection] = {}
        """The key is "MAP_ID/KIND" for a kind that is on a map, and otherwise "KIND"."""
        self._byte_count = 0
        self.active_map_id = ""
        self.screen = build_item(Screen, {}, {})
        self.combat: JsonObject = {"started": False, "round": 0}
        self.is_paused = False

    @property
    def map(self) -> Item:
        """The active map, or an empty dict if there is none."""
        return self.get_items("maps").get(self.active_map_id, {})

    def get_items(self, kind: str, map_id: str | None = None) -> ItemCollection:
        """`map_id` defaults to the active map."""
        return self._collections.get(self._get_key(kind, map_id), _EMPTY_COLLECTION)

    def update_items(
        self, kind: str, map_id: str | None, items: ItemCollection, remove_ids: Iterable[str] = ()
    ) -> None:
        """Store `items` and remove `remove_ids`, or raise IllegalMove and change nothing."""
        has_map = (map_id or self.active_map_id) in self.get_items("maps")
        if ITEM_TYPES[kind].is_on_map and not has_map:
            raise IllegalMove("There is no such map. Add one, and show it.")
        old, removed = self.get_items(kind, map_id), set(remove_ids) - items.keys()
        new = ({id_: old[id_] for id_ in old if id_ not in removed} if removed else old) | items
        sizes = [len(encode(item)) for item in items.values()]
        replaced = [old[id_] for id_ in (*items, *removed) if id_ in old]
        growth = sum(sizes) - _count_bytes(replaced)
        _check_counts(kind, new, items.values(), replaced)
        if (size := max(sizes, default=0)) > MAX_ITEM_BYTES:
            raise IllegalMove(f"An item can have at most {MAX_ITEM_BYTES:,} bytes, not {size:,}.")
        # Chat must work on a full table. Messages are bounded by their `max_count`.
        if growth > 0 and self._byte_count + growth > MAX_TABLE_BYTES and kind != "messages":
            raise IllegalMove(f"A table holds at most {MAX_TABLE_BYTES >> 20} MiB. Remove a map.")
        self._collections[self._get_key(kind, map_id)] = new
        self._byte_count += growth
        for id_ in removed if kind == "maps" else ():
            for key in [key for key in self._collections if key.startswith(f"{id_}/")]:
                self._byte_count -= _count_bytes(self._collections.pop(key).values())

    @contextmanager
    def open_transaction(self) -> Iterator[None]:
        """Roll back the changes to items and `combat` if the block raises IllegalMove."""
        previous = dict(self._collections), self._byte_count, self.combat
        try:
            yield
        except IllegalMove:
            self._collections, self._byte_count, self.combat = previous
            raise

    def get_image_referrers(self) -> list[JsonObject]:
        """Return every value that can contain an image's URL. Another thread may read them."""
        referrers = [
            items for key, items in self._collections.items() if not key.endswith("/walls")
        ]
        return [self.screen, *referrers]

    def save_snapshot(self) -> JsonObject:
        return {
            "shelves": self._collections,
            "bytes": self._byte_count,
            "map": self.active_map_id,
            "screen": self.screen,
            "combat": self.combat,
            "paused": self.is_paused,
        }

    def load_snapshot(self, snapshot: Any) -> None:
        self._collections, self._byte_count = snapshot["shelves"], snapshot["bytes"]
        self.active_map_id, self.screen = snapshot["map"], snapshot["screen"]
        self.combat, self.is_paused = snapshot["combat"], snapshot["paused"]

    def _get_key(self, kind: str, map_id: str | None) -> str:
        return f"{map_id or self.active_map_id}/{kind}" if ITEM_TYPES[kind].is_on_map else kind


def is_vision_source(token: Item) -> bool:
    """Return whether `token` contributes to the players' visibility."""
    if token["hidden"]:
        return False
    if "vision" not in token:
        return "owner" in token
    return token["vision"]["enabled"] and ("owner" in token or token["role"] == "friendly")


def has_torch(token: Item) -> bool:
    return "vision" in token and bool(token["vision"]["light"])


def check_annotation_limits(
    seat: int, kind: str, stored: ItemCollection, changed: ItemCollection
) -> None:
    """Raise IllegalMove if `changed` would take the player in `seat` past a limit."""
    owned_count = sum(item.get("owner") == seat for item in (stored | changed).values())
    if changed.keys() - stored.keys() and owned_count > MAX_ANNOTATIONS_PER_PLAYER:
        raise IllegalMove(
            f"A player has at most {MAX_ANNOTATIONS_PER_PLAYER} {kind} on a map. Remove one."
        )
    if any(len(item.get("data", ())) > 2 * MAX_MEASUREMENT_POINTS for item in changed.values()):
        raise IllegalMove(f"A player's measurement has at most {MAX_MEASUREMENT_POINTS} points.")


def _check_counts(
    kind: str, items: ItemCollection, added: Collection[Item], replaced: Collection[Item]
) -> None:
    if len(items) > ITEM_TYPES[kind].max_count:
        raise IllegalMove(f"There can be at most {ITEM_TYPES[kind].max_count:,} {kind}.")
    for count, limit, message in _VISIBILITY_COST_LIMITS.get(kind, ()):
        # The first comparison avoids a scan of all `items` when a door opens or a token moves.
        if count(added) > count(replaced) and count(items.values()) > limit:
            raise IllegalMove(message.format(limit))


def _count_bytes(items: Iterable[Item]) -> int:
    return sum(len(encode(item)) for item in items)


def _count_segments(walls: Collection[Item]) -> int:
    return sum(map(len, map(itemgetter("data"), walls))) // 2 - len(walls)


def _count_doors(walls: Collection[Item]) -> int:
    return countOf(map(itemgetter("type"), walls), "door")


def _count_vision_sources(tokens: Collection[Item]) -> int:
    return sum(map(is_vision_source, tokens))


def _count_torches(tokens: Collection[Item]) -> int:
    return sum(map(has_torch, tokens))


_VISIBILITY_COST_LIMITS: dict[str, list[tuple[Callable[[Collection[Item]], int], int, str]]] = {
    "walls": [
        (_count_segments, MAX_WALL_SEGMENTS, "A map's walls have at most {:,} segments."),
        (_count_doors, MAX_DOORS, "A map has at most {:,} doors."),
    ],
    "tokens": [
        (
            _count_vision_sources,
            MAX_VISION_SOURCES,
            "At most {} tokens on a map can see for the players.",
        ),
        (_count_torches, MAX_TORCHES, "At most {} tokens on a map can carry a light."),
    ],
}
