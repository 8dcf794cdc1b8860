"""The region that is visible from a point, and intersection tests against it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress, count

import numpy as np
import shapely
from numpy.typing import NDArray

from gamesrv.games.tabletop.geometry import (
    FULL_CIRCLE,
    Floats,
    Indexes,
    Mask,
    compute_pseudo_angles,
)
from gamesrv.games.tabletop.models import JsonObject

SAMPLE_COUNT = 24
SECTOR_COUNT = 1024

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

# Moves a point that is exactly on a wall outside the polygon, regardless of rounding.
_OUTSET_FACTOR = 1 + 1e-9
# Keeps polygons on opposite sides of a wall from intersecting.
_INSET_FACTOR = 0.99
# Allowances for rounding errors.
_RELATIVE_TOLERANCE, _DISTANCE_TOLERANCE = 1e-6, 0.01
_SECTORS_PER_ANGLE = SECTOR_COUNT / FULL_CIRCLE
_LEVEL_COUNT = SECTOR_COUNT.bit_length()
_FLOOR_LOG2 = np.array([max(0, n.bit_length() - 1) for n in range(SECTOR_COUNT + 1)])
_polygon_ids = count(1)


class VisibilityPolygon:
    def __init__(self, x: float, y: float, ring: Floats, origin: tuple[float, float]) -> None:
        """`ring` is relative to `origin`: (`x`, `y`), offset slightly if that is on a wall."""
        self.x, self.y = x, y
        self.unique_id = next(_polygon_ids)
        self._ring = ring
        self._origin = np.array(origin)
        self._inset: tuple[Box, shapely.Geometry] | None = None

    @cached_property
    def shape(self) -> shapely.Polygon:
        shape: shapely.Polygon = shapely.polygons(self._ring + self._origin)
        shapely.prepare(shape)
        return shape

    @cached_property
    def outline(self) -> JsonObject:
        """The form in views. It omits collinear vertices, which would reveal secret doors."""
        points = self._ring.view(np.complex128).ravel()
        points = points[np.abs(points - np.concatenate([points[-1:], points[:-1]])) > 0.01]
        edges = np.concatenate([points, points[:1]]) - np.concatenate([points[-1:], points])
        rotations = edges[1:] * edges[:-1].conj()
        corners = points[np.abs(rotations.imag) > 1e-4 * np.abs(rotations)] + complex(*self._origin)
        coordinates = np.rint(corners.view(np.float64)).astype(int).tolist()
        return {"x": self.x, "y": self.y, "polygon": coordinates}

    def contains_points(self, x: Floats, y: Floats) -> Mask:
        """Test each point against the edge at its angle. Shapely is far slower on many vertices."""
        x, y = (x - self._origin[0]) * _OUTSET_FACTOR, (y - self._origin[1]) * _OUTSET_FACTOR
        next_vertex = np.searchsorted(self._angles, compute_pseudo_angles(x, y))
        x1, y1 = self._ring.take(next_vertex - 1, axis=0).T
        x2, y2 = self._ring.take(next_vertex, axis=0, mode="wrap").T
        is_within_edge = (x2 - x1) * (y - y1) > (y2 - y1) * (x - x1)
        # At the joint of two walls, an edge can be too short to have a direction.
        is_within_radius = x * x + y * y < np.maximum(x1 * x1 + y1 * y1, x2 * x2 + y2 * y2)
        is_inside: Mask = is_within_edge & is_within_radius
        return is_inside

    def intersects_circles(self, x: Floats, y: Floats, radii: Floats) -> Mask:
        dx, dy = x - self._origin[0], y - self._origin[1]
        # The circle's nearest point to the origin, or else the radial bounds, decide most cases.
        fraction = np.minimum(1, radii / (np.sqrt(dx * dx + dy * dy) + 1e-9))
        results = self.contains_points(x - fraction * dx, y - fraction * dy)
        undecided = np.flatnonzero(~results & self._bounds.may_intersect_circles(dx, dy, radii))
        if len(undecided):
            centres = shapely.points(x[undecided], y[undecided])
            results[undecided] = shapely.dwithin(self.shape, centres, radii[undecided])  # type: ignore[call-overload]
        return results

    def intersects_polygons(self, others: Sequence[VisibilityPolygon], box: Box) -> Mask:
        """Only intersections inside `box` count, and contact along a wall does not."""
        left, top, right, bottom = box
        x, y = np.array([other._samples for other in others]).transpose(2, 0, 1)
        is_inside = self.contains_points(x.ravel(), y.ravel()).reshape(x.shape)
        is_in_box = (x > left) & (x < right) & (y > top) & (y < bottom)
        results: Mask = (is_inside & is_in_box).any(axis=1)
        if undecided := [other._get_inset_shape(box) for other in compress(others, ~results)]:
            results[~results] = shapely.intersects(self.shape, undecided)
        return results

    @cached_property
    def _samples(self) -> Floats:
        """Interior points, which are usually enough to detect an intersection."""
        corners = self._ring[np.arange(SAMPLE_COUNT) * len(self._ring) // SAMPLE_COUNT]
        samples: Floats = np.concatenate([[(0, 0)], _INSET_FACTOR * corners]) + self._origin
        return samples

    def _get_inset_shape(self, box: Box) -> shapely.Geometry:
        if self._inset is None or self._inset[0] != box:
            shape = shapely.polygons(_INSET_FACTOR * self._ring + self._origin)
            self._inset = box, shapely.clip_by_rect(shape, *box)
        return self._inset[1]

    @cached_property
    def _angles(self) -> Floats:
        return np.maximum.accumulate(compute_pseudo_angles(*self._ring.T))

    @cached_property
    def _bounds(self) -> RadialBounds:
        return RadialBounds(self._ring)


class RadialBounds:
    """The maximum radius in each sector of a polygon around the origin, as a fast prefilter."""

    def __init__(self, ring: Floats) -> None:
        """`ring` is sorted by pseudo-angle, from 0 to FULL_CIRCLE."""
        x, y = ring.T
        distances = np.sqrt(x * x + y * y) + _DISTANCE_TOLERANCE
        edge_radii = np.maximum(distances[:-1], distances[1:])
        sectors = (compute_pseudo_angles(x, y) * _SECTORS_PER_ANGLE).astype(np.intp)
        sectors = np.maximum.accumulate(np.minimum(sectors, SECTOR_COUNT - 1))
        sectors[0], sectors[-1] = 0, SECTOR_COUNT - 1
        radii = np.concatenate([[0], np.repeat(edge_radii, sectors[1:] - sectors[:-1])])
        np.maximum.at(radii, sectors[:-1], edge_radii)
        self.max_radius = float(distances.max())
        # A sparse table: row n has the maximum of the 2**n sectors that start at each column.
        # It covers the circle twice, so that no range wraps around.
        table = np.zeros((_LEVEL_COUNT, 2 * SECTOR_COUNT), dtype=np.float32)
        table[0, :SECTOR_COUNT] = table[0, SECTOR_COUNT:] = radii * (1 + _RELATIVE_TOLERANCE)
        for level in range(_LEVEL_COUNT - 1):
            step = 1 << level
            np.maximum(table[level, :-step], table[level, step:], out=table[level + 1, :-step])
        self._sparse_table = table.ravel()

    def may_intersect_segments(self, segments: Floats, distances: Floats) -> Mask:
        x1, y1, x2, y2 = segments
        angle1, angle2 = compute_pseudo_angles(x1, y1), compute_pseudo_angles(x2, y2)
        low, high = np.minimum(angle1, angle2), np.maximum(angle1, angle2)
        spans_zero = high - low > FULL_CIRCLE / 2
        first, last = np.where(spans_zero, high, low), np.where(spans_zero, low, high)
        # Rounding could put a segment this close to the origin on the wrong side of it.
        is_ambiguous = np.abs(high - low - FULL_CIRCLE / 2) < _RELATIVE_TOLERANCE
        return is_ambiguous | (distances <= self._get_max_radii(first, last))

    def may_intersect_circles(self, x: Floats, y: Floats, radii: Floats) -> Mask:
        distances, angles = np.sqrt(x * x + y * y), compute_pseudo_angles(x, y)
        # An upper bound on arcsin(radii / distances).
        half_widths = np.pi / 2 * np.minimum(1, radii / (distances + 1e-9))
        return distances - radii <= self._get_max_radii(angles - half_widths, angles + half_widths)

    def _get_max_radii(self, first_angles: Floats, last_angles: Floats) -> NDArray[np.float32]:
        start = _get_sectors(first_angles - _RELATIVE_TOLERANCE)
        end = _get_sectors(last_angles + _RELATIVE_TOLERANCE)
        length = ((end - start) & (SECTOR_COUNT - 1)) + 1
        level, table = _FLOOR_LOG2[length], self._sparse_table
        start += level * (2 * SECTOR_COUNT)
        return np.maximum(table[start], table[start + length - (1 << level)])


def _get_sectors(angles: Floats) -> Indexes:
    return ((angles + FULL_CIRCLE) * _SECTORS_PER_ANGLE).astype(np.intp) & (SECTOR_COUNT - 1)
