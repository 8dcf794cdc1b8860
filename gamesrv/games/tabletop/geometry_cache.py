"""Caches that outlive a change to the table. Each entry is valid until its own inputs change."""

from collections import defaultdict
from collections.abc import Callable
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from gamesrv.api import give_way
from gamesrv.games.tabletop.fog import Fog
from gamesrv.games.tabletop.geometry import Floats, Indexes, Mask
from gamesrv.games.tabletop.item_index import ItemIndex
from gamesrv.games.tabletop.lighting import Lighting, LightSource
from gamesrv.games.tabletop.state import TabletopState
from gamesrv.games.tabletop.walls import Walls

_UNKNOWN = -1


class GeometryCache:
    def __init__(self, table: TabletopState) -> None:
        self.table = table
        self.point_caches: defaultdict[str, PointCache] = defaultdict(PointCache)
        self._walls = Walls({})
        self._fog: Fog | None = None
        self._lighting: Lighting | None = None
        self._indexes: dict[str, ItemIndex] = {}

    @property
    def walls(self) -> Walls:
        if self._walls.items is not (items := self.table.get_items("walls")):
            self._walls.set_items(items)
            give_way()
        return self._walls

    @property
    def fog(self) -> Fog:
        items = self.table.get_items("fog")
        if self._fog is None or self._fog.items is not items:
            self._fog = Fog(items, self._fog)
            give_way()
        return self._fog

    def get_lighting(self, sources: list[LightSource]) -> Lighting:
        if self._lighting is None or not self._lighting.is_valid_for(sources, self.walls):
            self._lighting = Lighting(sources, self.walls)
        return self._lighting

    def get_index(self, kind: str) -> ItemIndex:
        collection, index = self.table.get_items(kind), self._indexes.get(kind)
        if index is None or index.collection is not collection:
            index = self._indexes[kind] = ItemIndex(kind, collection, index)
            give_way()
        return index


class PointCache:
    """Memoizes the results of predicates on a set of points."""

    def __init__(self) -> None:
        self.points: Floats = np.empty((0, 0))
        """One column per point, with every value that its results depend on."""
        self._results: WeakKeyDictionary[object, NDArray[np.int8]] = WeakKeyDictionary()

    def set_points(self, points: Floats) -> None:
        """Replace the points, retaining the results for unchanged columns."""
        old, self.points = self.points, points
        if old.shape == points.shape:
            changed = np.flatnonzero((old != points).any(axis=0))
            for results in self._results.values() if len(changed) else ():
                results[changed] = _UNKNOWN
        elif self._results:
            indexes = {
                column: index for index, column in enumerate(zip(*old.tolist(), strict=True))
            }
            columns = zip(*points.tolist(), strict=True)
            old_indexes = np.array([indexes.get(column, -1) for column in columns], int)
            for key, results in list(self._results.items()):
                self._results[key] = np.append(results, np.int8(_UNKNOWN))[old_indexes]

    def test_points(self, key: object, predicate: Callable[[Indexes], Mask], mask: Mask) -> Mask:
        """Return which points in `mask` satisfy `predicate`, which must be constant for `key`."""
        if (results := self._results.get(key)) is None:
            results = self._results[key] = np.full(len(mask), _UNKNOWN, dtype=np.int8)
        if len(unknown := (mask & (results == _UNKNOWN)).nonzero()[0]):
            results[unknown] = predicate(unknown)
            give_way()
        passed: Mask = mask & (results == 1)
        return passed
