"""Vectorized geometry primitives: pseudo-angles, segment queries and point-in-polygon search.

A pseudo-angle is a number from 0 to 4 that sorts like an angle and needs no trigonometry. The
integers lie on the axes: -y, x, y, -x and -y again. It changes by at most 1 per radian.
"""

from collections.abc import Callable

import numpy as np
import shapely
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Mask = NDArray[np.bool_]
Objects = NDArray[np.object_]

FULL_CIRCLE = 4
NOT_FOUND = -1

# Most points are inside one of the first few polygons, and need no test against the others.
_POLYGON_BATCHES = slice(0, 32), slice(32, None)


def compute_pseudo_angles(x: Floats, y: Floats) -> Floats:
    from_y_axis = 1 - y / (np.abs(x) + np.abs(y) + 1e-300)
    angles: Floats = 2 - np.copysign(from_y_axis, x)
    return angles


def compute_directions(angles: Floats) -> tuple[Floats, Floats]:
    """Return the x and y of a vector at each pseudo-angle. They are not unit vectors."""
    y = 1 - np.abs(angles - 2)
    return np.copysign(1 - np.abs(y), 2 - angles), y


def compute_distances(endpoints: Floats) -> Floats:
    """Return the distance from the origin to each segment in `endpoints`."""
    x, y, x2, y2 = endpoints
    dx, dy = x2 - x, y2 - y
    projection = np.minimum(np.maximum((x * dx + y * dy) / (dx * dx + dy * dy + 1e-12), -1), 0)
    x, y = x - projection * dx, y - projection * dy
    distances: Floats = np.sqrt(x * x + y * y)
    return distances


class Segments:
    """Queries scan all bounding boxes: building a spatial index costs as much as 1,000 scans."""

    def __init__(self, endpoints: Floats) -> None:
        """`endpoints` has four rows: x1, y1, x2, y2."""
        self._endpoints = endpoints
        self._left, self._top = np.minimum(endpoints[:2], endpoints[2:])
        self._right, self._bottom = np.maximum(endpoints[:2], endpoints[2:])

    def find_in_square(self, x: float, y: float, half_width: float) -> Mask:
        """Return which bounding boxes intersect the square centred on (`x`, `y`)."""
        return self._find_in_box(x - half_width, y - half_width, x + half_width, y + half_width)

    def get_relative_endpoints(self, x: float, y: float, mask: Mask) -> Floats:
        """Return the endpoints of the segments in `mask`, with (`x`, `y`) as the origin."""
        endpoints = self._endpoints.compress(mask, axis=1)
        endpoints -= np.array([[x], [y], [x], [y]])
        return endpoints

    def is_point_near(self, x: float, y: float, max_distance: float) -> bool:
        nearby = self.get_relative_endpoints(x, y, self.find_in_square(x, y, max_distance))
        return bool((compute_distances(nearby) <= max_distance).any())

    def intersects_segment(self, x1: float, y1: float, x2: float, y2: float) -> bool:
        in_box = self._find_in_box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
        endpoints = self._endpoints.compress(in_box, axis=1)
        sides = (endpoints[::2] - x1) * (y2 - y1) - (endpoints[1::2] - y1) * (x2 - x1)
        # The tolerance leaves every case that rounding could affect to the exact test.
        endpoints = endpoints[:, (sides.min(axis=0) < 1) & (sides.max(axis=0) > -1)]
        if not endpoints.size:
            return False
        shapely.prepare(line := shapely.LineString([(x1, y1), (x2, y2)]))
        candidates = shapely.linestrings(endpoints.T.reshape(-1, 2, 2))
        return bool(shapely.intersects(line, candidates).any())

    def _find_in_box(self, left: float, top: float, right: float, bottom: float) -> Mask:
        overlaps_x = (self._left <= right) & (self._right >= left)
        is_in_box: Mask = overlaps_x & (self._top <= bottom) & (self._bottom >= top)
        return is_in_box


def find_first_containing(
    point_count: int,
    may_contain: Callable[[Indexes, slice], Mask],
    contains: Callable[[Indexes, Indexes], Mask],
) -> Indexes:
    """Return the index of the first polygon that contains each point, or NOT_FOUND.

    `may_contain(points, polygons)` is a fast prefilter that returns one row per point.
    `contains(points, polygons)` is the exact test, applied pairwise.
    """
    first = np.full(point_count, NOT_FOUND)
    for batch in _POLYGON_BATCHES:
        unresolved = np.flatnonzero(first == NOT_FOUND)
        candidates = may_contain(unresolved, batch)
        rows, columns = np.divmod(np.flatnonzero(candidates), max(1, candidates.shape[1]))
        _test_candidates(first, unresolved[rows], batch.start + columns, contains)
    return first


def _test_candidates(
    first: Indexes, points: Indexes, polygons: Indexes, contains: Callable[[Indexes, Indexes], Mask]
) -> None:
    """Update `first` in rounds, each of which tests four times as many polygons per point."""
    counts = np.bincount(points)
    ranks, rank_limit = np.arange(len(points)) - np.repeat(counts.cumsum() - counts, counts), 1
    while len(points):
        tested = np.flatnonzero(ranks < rank_limit)
        hits = tested[contains(points[tested], polygons[tested])]
        resolved, first_hits = np.unique(points[hits], return_index=True)
        first[resolved] = polygons[hits[first_hits]]
        pending = np.flatnonzero((ranks >= rank_limit) & (first[points] == NOT_FOUND))
        points, polygons, ranks = points[pending], polygons[pending], ranks[pending]
        rank_limit *= 4
