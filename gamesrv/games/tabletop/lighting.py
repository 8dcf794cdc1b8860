"""Tests which points are lit by lights and by tokens' torches."""

import numpy as np
import shapely

from gamesrv.games.tabletop.geometry import NOT_FOUND, Floats, Indexes, Mask, find_first_containing
from gamesrv.games.tabletop.occluder_selection import Viewpoint
from gamesrv.games.tabletop.walls import Walls

# Lower than for a vision source, since a map can have far more lights.
MAX_SEGMENTS_PER_LIGHT = 400
# No two items are farther apart, and a much larger bounding square exceeds the sweep's precision.
MAX_LIGHT_RADIUS = 3e6

LightSource = tuple[float, float, float]
"""x, y and radius, in pixels."""


def create_light_viewpoint(source: LightSource) -> Viewpoint:
    x, y, radius = source
    return Viewpoint(x, y, min(max(radius, 1), MAX_LIGHT_RADIUS), MAX_SEGMENTS_PER_LIGHT)


class Lighting:
    """Valid until `sources` or `walls` change."""

    def __init__(self, sources: list[LightSource], walls: Walls) -> None:
        self._sources = sources
        self._walls = walls
        self._wall_items = walls.items
        self._x, self._y, self._radii = np.array(sources, dtype=float).reshape(-1, 3).T.copy()

    def is_valid_for(self, sources: list[LightSource], walls: Walls) -> bool:
        return walls.items is self._wall_items and sources == self._sources

    def find_lit(self, x: Floats, y: Floats) -> Mask:
        def contains(points: Indexes, sources: Indexes) -> Mask:
            unique, inverse = np.unique(sources, return_inverse=True)
            viewpoints = [create_light_viewpoint(self._sources[i]) for i in unique.tolist()]
            polygons = self._walls.get_polygons(viewpoints)
            shapes = np.array([polygon.shape for polygon in polygons], dtype=object)
            return shapely.contains_xy(shapes[inverse], x[points], y[points])

        def may_contain(points: Indexes, sources: slice) -> Mask:
            dx, dy = x[points, None] - self._x[sources], y[points, None] - self._y[sources]
            is_in_radius: Mask = dx * dx + dy * dy <= self._radii[sources] ** 2
            return is_in_radius

        is_lit: Mask = find_first_containing(len(x), may_contain, contains) != NOT_FOUND
        return is_lit
