"""A map's walls: collision tests, and a cache of visibility polygons."""

from collections.abc import Callable, Collection, Sequence
from itertools import batched, chain, compress, pairwise, repeat
from operator import is_not

import numpy as np
import shapely

from gamesrv.api import give_way
from gamesrv.games.tabletop.geometry import Floats, Indexes, Segments
from gamesrv.games.tabletop.models import Item, ItemCollection
from gamesrv.games.tabletop.occluder_selection import (
    Viewpoint,
    VisibilityResult,
    compute_visibility,
)
from gamesrv.games.tabletop.state import MAX_WALL_SEGMENTS
from gamesrv.games.tabletop.visibility_polygon import VisibilityPolygon

# No move can end within this distance of a wall, where the token could see both sides.
WALL_CLEARANCE = 0.5
MAX_INCREMENTAL_CHANGES = 20
MAX_UNUSED_POLYGONS = 32
# Either batch takes a few milliseconds.
VISION_BATCH_SIZE, LIGHT_BATCH_SIZE = 2, 8

_BLOCKS_SIGHT, _BLOCKS_MOVEMENT = 1, 2
_FLAGS_BY_WALL_TYPE = {"invisible": _BLOCKS_MOVEMENT, "ethereal": _BLOCKS_SIGHT}


class Walls:
    def __init__(self, items: ItemCollection) -> None:
        self.items = items
        self._results: dict[Viewpoint, VisibilityResult] = {}
        self._computed_since_eviction = 0
        self._set_segments(*_extract_segments(items.values()))

    def set_items(self, items: ItemCollection) -> None:
        """Replace the walls, retaining the cached polygons that no changed wall affects."""
        old, self.items = self.items, items
        added, removed = _subtract_items(items, old), _subtract_items(old, items)
        if len(added) + len(removed) > MAX_INCREMENTAL_CHANGES:
            self._results = {}
            self._set_segments(*_extract_segments(items.values()))
            return
        is_retained = ~np.isin(self._metadata[1], [id(wall) for wall in removed], kind="sort")
        endpoints, metadata = _extract_segments(added)
        self._set_segments(
            np.hstack([self._endpoints.compress(is_retained, axis=1), endpoints]),
            np.hstack([self._metadata.compress(is_retained, axis=1), metadata]),
        )
        for wall in added + removed:
            if _get_blocking_flags(wall) & _BLOCKS_SIGHT:
                self._invalidate_polygons(wall)

    def is_route_blocked(self, route: Sequence[float]) -> bool:
        """`route` has the x and y of each point."""
        points = list(zip(route[::2], route[1::2], strict=True))
        legs = [(*start, *end) for start, end in pairwise(points) if start != end]
        return bool(legs) and (
            self._solid.is_point_near(*points[-1], WALL_CLEARANCE)
            or any(self._solid.intersects_segment(*leg) for leg in legs)
        )

    def get_polygons(self, viewpoints: Sequence[Viewpoint]) -> list[VisibilityPolygon]:
        """One call with all `viewpoints` is faster than a call for each."""
        results = self._results
        missing = [viewpoint for viewpoint in dict.fromkeys(viewpoints) if viewpoint not in results]
        is_vision = missing and missing[0].max_segments >= MAX_WALL_SEGMENTS
        batch_size = VISION_BATCH_SIZE if is_vision else LIGHT_BATCH_SIZE
        for batch in batched(missing, batch_size, strict=False):
            results.update(zip(batch, compute_visibility(batch, self._opaque), strict=True))
            self._computed_since_eviction += len(batch)
            give_way()
        return [results[viewpoint].polygon for viewpoint in viewpoints]

    def evict_unused_polygons(self, get_used_viewpoints: Callable[[], list[Viewpoint]]) -> None:
        """Does nothing until more than MAX_UNUSED_POLYGONS are computed after the last eviction."""
        if self._computed_since_eviction > MAX_UNUSED_POLYGONS:
            results = self._results
            self._results = {key: results[key] for key in get_used_viewpoints() if key in results}
            self._computed_since_eviction = 0

    def _set_segments(self, endpoints: Floats, metadata: Indexes) -> None:
        self._endpoints, self._metadata = endpoints, metadata
        self._opaque = Segments(endpoints.compress(metadata[0] & _BLOCKS_SIGHT, axis=1))
        self._solid = Segments(endpoints.compress(metadata[0] & _BLOCKS_MOVEMENT, axis=1))

    def _invalidate_polygons(self, changed_wall: Item) -> None:
        xs, ys = changed_wall["data"][::2], changed_wall["data"][1::2]
        left, top, right, bottom = min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1
        box = shapely.box(left, top, right, bottom)
        for viewpoint, result in list(self._results.items()):
            x, y, margin = viewpoint.x, viewpoint.y, result.dependency_range
            if left - margin <= x <= right + margin and top - margin <= y <= bottom + margin:
                result.spare_segments -= len(xs) - 1
                if result.spare_segments < 0 or result.polygon.shape.intersects(box):
                    del self._results[viewpoint]


def create_linestring(wall: Item) -> shapely.LineString:
    return shapely.LineString(np.reshape(wall["data"], (-1, 2)))


def _subtract_items(items: ItemCollection, other: ItemCollection) -> list[Item]:
    """Return the `items` that are not in `other`, by object identity."""
    # Most walls keep their index, and a comparison by index is much faster than a lookup by id.
    differs = map(is_not, items.values(), chain(other.values(), repeat(None)), strict=False)
    return [items[id_] for id_ in compress(items, differs) if other.get(id_) is not items[id_]]


def _extract_segments(walls: Collection[Item]) -> tuple[Floats, Indexes]:
    """Return endpoints (rows x1, y1, x2, y2) and metadata (rows blocking flags, `id(wall)`)."""
    lines = [wall["data"] for wall in walls]
    counts = np.fromiter(map(len, lines), int, len(lines)) // 2
    x, y = np.fromiter(chain.from_iterable(lines), float, 2 * counts.sum()).reshape(-1, 2).T
    starts = np.delete(np.arange(len(x)), counts.cumsum() - 1)
    metadata = [
        np.fromiter(map(get_value, walls), np.intp).repeat(counts - 1)
        for get_value in (_get_blocking_flags, id)
    ]
    return np.array([x[starts], y[starts], x[starts + 1], y[starts + 1]]), np.array(metadata)


def _get_blocking_flags(wall: Item) -> int:
    if wall.get("door") == "open" and wall["type"] in ("door", "secretDoor"):
        return 0
    return _FLAGS_BY_WALL_TYPE.get(wall["type"], _BLOCKS_SIGHT | _BLOCKS_MOVEMENT)
