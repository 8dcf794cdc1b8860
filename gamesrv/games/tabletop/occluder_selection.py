"""Selects the wall segments to sweep for a viewpoint, within limits on the sweep's cost."""

from collections.abc import Generator, Sequence
from math import inf, sqrt
from typing import NamedTuple

import attrs
import numpy as np

from gamesrv.games.tabletop.geometry import Floats, Mask, Segments, compute_distances
from gamesrv.games.tabletop.sweep import Ring, SweepInput, compute_rings
from gamesrv.games.tabletop.visibility_polygon import RadialBounds, VisibilityPolygon

# Within both limits, a direct sweep is faster than culling first.
MAX_DIRECT_SEGMENTS, MAX_DIRECT_PAIRS = 400, 4000
# The number of nearest segments in each culling pass. They usually occlude most of the others.
CULLING_COUNTS, SMALL_CULLING_COUNTS = (48, 300), (32,)
# If more remain after the first culling pass, visibility is truncated at the distance of the next.
MAX_UNCULLED_SEGMENTS = 2000
# Pairs need their own limit, since long overlapping segments each span many wedges.
MAX_PAIRS_PER_SEGMENT = 75

_ORIGIN_OFFSETS = [(-0.013, -0.007), (0.029, -0.017), (0.005, 0.047)]
_SQUARE = np.array([[-1, -1, 1, -1], [1, -1, 1, 1], [1, 1, -1, 1], [-1, 1, -1, -1]], float).T

type SweepCoroutine[T] = Generator[SweepInput, Ring | None, T]


class Viewpoint(NamedTuple):
    x: float
    y: float
    max_range: float
    """The half-width of the square that bounds visibility."""
    max_segments: int
    """Visibility is truncated at the nearest segment beyond this count."""


@attrs.define
class VisibilityResult:
    """A polygon, and the changes to walls that leave it valid if they do not intersect it."""

    polygon: VisibilityPolygon
    dependency_range: float
    """Any change outside the square of this half-width leaves it valid."""
    spare_segments: int
    """How many segments inside that square can change. Negative if `polygon` is truncated."""


def compute_visibility(
    viewpoints: Sequence[Viewpoint], segments: Segments
) -> list[VisibilityResult]:
    """Process `viewpoints` in lockstep, so that the sweeps of each step form one batch."""
    coroutines = [_OccluderSelector(point, segments).compute_result() for point in viewpoints]
    inputs = {index: next(coroutine) for index, coroutine in enumerate(coroutines)}
    results: dict[int, VisibilityResult] = {}
    while inputs:
        rings, inputs = zip(inputs, compute_rings([*inputs.values()]), strict=True), {}
        for index, ring in rings:
            try:
                inputs[index] = coroutines[index].send(ring)
            except StopIteration as stop:
                results[index] = stop.value
    return [results[index] for index in range(len(coroutines))]


class _OccluderSelector:
    """Culls the segments around one viewpoint. Its coroutines yield the inputs to sweep."""

    def __init__(self, viewpoint: Viewpoint, segments: Segments) -> None:
        self._viewpoint = viewpoint
        self._segments = segments
        self._origin = viewpoint.x, viewpoint.y
        self._cutoff_distance = inf
        self._applied_limits: list[tuple[int, Floats]] = []
        """Each limit on the segment count, with the distances of the segments it was applied to."""
        self._max_pairs = MAX_PAIRS_PER_SEGMENT * min(viewpoint.max_segments, MAX_UNCULLED_SEGMENTS)

    def compute_result(self) -> SweepCoroutine[VisibilityResult]:
        x, y, max_range, max_segments = self._viewpoint
        self._load_segments(self._segments.find_in_square(x, y, max_range))
        self._truncate_segments(max_segments)
        is_small = len(self._distances) <= min(MAX_DIRECT_SEGMENTS, MAX_UNCULLED_SEGMENTS)
        ring = (yield self._create_input(self._endpoints, MAX_DIRECT_PAIRS)) if is_small else None
        for count in SMALL_CULLING_COUNTS if is_small else CULLING_COUNTS:
            if ring is None and len(self._distances) > 2 * count:
                ring = yield from self._cull_occluded(count)
                self._truncate_segments(MAX_UNCULLED_SEGMENTS)
        if ring is None:
            self._truncate_segments(MAX_UNCULLED_SEGMENTS)
            ring = yield self._create_input(self._endpoints, self._max_pairs)
        exceeds_max_pairs = ring is None
        while ring is None:
            self._truncate_segments(len(self._distances) // 2)
            ring = yield self._create_input(self._endpoints, self._max_pairs)
        polygon = VisibilityPolygon(x, y, ring.points, self._origin)
        if exceeds_max_pairs:
            # The cutoff distance depends on the walls beyond it too.
            return VisibilityResult(polygon, max_range, spare_segments=-1)
        dependency_range = min(max_range, self._cutoff_distance)
        return VisibilityResult(polygon, dependency_range, self._count_spare_segments(ring))

    def _count_spare_segments(self, ring: Ring) -> int:
        """Return how many segments can be added before a truncation could affect `ring`."""
        radius = sqrt(2) * np.abs(ring.points).max() + 1
        if not ring.is_exact or self._cutoff_distance <= radius:
            return -1
        limits = [*self._applied_limits, (MAX_UNCULLED_SEGMENTS, self._distances)]
        return min(
            limit - int(np.count_nonzero(distances <= radius)) for limit, distances in limits
        )

    def _cull_occluded(self, count: int) -> SweepCoroutine[Ring | None]:
        """Cull what the nearest `count` segments occlude. Return the ring if only they remain."""
        limit = self._get_nth_distance(count)
        nearest = self._endpoints.compress(self._distances < limit, axis=1)
        if (ring := (yield self._create_input(nearest, self._max_pairs))) is None:
            return None
        bounds = RadialBounds(ring.points)
        self._filter_segments(self._distances <= max(limit, bounds.max_radius))
        may_be_visible = bounds.may_intersect_segments(self._endpoints, self._distances)
        self._filter_segments(may_be_visible | (self._distances < limit))
        return ring if (self._distances < limit).all() else None

    def _load_segments(self, mask: Mask) -> None:
        """Offset the origin if it is on a wall, which would be collinear and occlude nothing."""
        for dx, dy in [(0, 0), *_ORIGIN_OFFSETS, (0, 0)]:
            self._origin = self._viewpoint.x + dx, self._viewpoint.y + dy
            self._endpoints = self._segments.get_relative_endpoints(*self._origin, mask)
            self._distances = compute_distances(self._endpoints)
            if self._distances.min(initial=inf) >= 0.001:
                return

    def _filter_segments(self, mask: Mask) -> None:
        if not mask.all():
            indexes = mask.nonzero()[0]
            self._endpoints = self._endpoints.take(indexes, axis=1)
            self._distances = self._distances[indexes]

    def _truncate_segments(self, max_count: int) -> None:
        self._applied_limits.append((max_count, self._distances))
        if max_count < len(self._distances):
            self._cutoff_distance = self._get_nth_distance(max_count)
            self._filter_segments(self._distances < self._cutoff_distance)

    def _get_nth_distance(self, rank: int) -> float:
        """Selection is by distance, so that it does not depend on the order of tied segments."""
        return float(np.partition(self._distances, rank)[rank])

    def _create_input(self, endpoints: Floats, max_pairs: int) -> SweepInput:
        # The corners of the bounding square must be nearer than every omitted segment.
        half_width = max(0.01, min(self._viewpoint.max_range, self._cutoff_distance / sqrt(2)))
        return SweepInput(np.concatenate([_SQUARE * half_width, endpoints], axis=1), max_pairs)
