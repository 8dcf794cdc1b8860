"""Tests which points the fog polygons leave uncovered."""

from itertools import chain

import numpy as np
import shapely

from gamesrv.games.tabletop.geometry import NOT_FOUND, Floats, Indexes, Mask, find_first_containing
from gamesrv.games.tabletop.models import Item, ItemCollection


class Fog:
    def __init__(self, items: ItemCollection, previous: Fog | None) -> None:
        self.items = items
        reused = {} if previous is None else previous.get_unchanged_polygons(items)
        new = {id_: item for id_, item in items.items() if id_ not in reused}
        self._by_id = reused | dict(zip(new, _create_polygons([*new.values()]), strict=True))
        # The arrays are in order of precedence, topmost first.
        self._polygons = np.array([self._by_id[id_] for id_ in reversed(items)], dtype=object)
        self._uncovers = np.array([not item["covers"] for item in reversed(items.values())], bool)
        self._bounds = shapely.bounds(self._polygons).T.copy()

    def get_unchanged_polygons(self, items: ItemCollection) -> dict[str, shapely.Polygon]:
        return {id_: self._by_id[id_] for id_ in items if items[id_] is self.items.get(id_)}

    def find_uncovered(self, x: Floats, y: Floats) -> Mask:
        def contains(points: Indexes, polygons: Indexes) -> Mask:
            return shapely.intersects_xy(self._polygons[polygons], x[points], y[points])

        def may_contain(points: Indexes, polygons: slice) -> Mask:
            left, top, right, bottom = self._bounds[:, polygons]
            xs, ys = x[points, None], y[points, None]
            is_in_box: Mask = (left <= xs) & (xs <= right) & (top <= ys) & (ys <= bottom)
            return is_in_box

        topmost = find_first_containing(len(x), may_contain, contains)
        is_uncovered: Mask = topmost != NOT_FOUND
        is_uncovered[is_uncovered] = self._uncovers[topmost[is_uncovered]]
        return is_uncovered


def _create_polygons(items: list[Item]) -> list[shapely.Polygon]:
    if not items:
        return []
    points = np.fromiter(chain.from_iterable(item["data"] for item in items), float)
    ring_indexes = np.repeat(np.arange(len(items)), [len(item["data"]) // 2 for item in items])
    polygons = shapely.polygons(shapely.linearrings(points.reshape(-1, 2), indices=ring_indexes))
    shapely.prepare(polygons)
    return list(np.asarray(polygons))
