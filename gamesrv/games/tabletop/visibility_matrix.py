"""Which items each vision source can see. It is computed once and shared by all viewers."""

from collections.abc import Callable
from functools import cached_property, partial
from math import inf

import numpy as np

from gamesrv.games.tabletop.geometry import Floats, Indexes, Mask
from gamesrv.games.tabletop.geometry_cache import GeometryCache, PointCache
from gamesrv.games.tabletop.item_index import ItemIndex
from gamesrv.games.tabletop.lighting import Lighting, LightSource, create_light_viewpoint
from gamesrv.games.tabletop.models import Item, JsonObject
from gamesrv.games.tabletop.occluder_selection import Viewpoint
from gamesrv.games.tabletop.state import MAX_WALL_SEGMENTS, has_torch, is_vision_source
from gamesrv.games.tabletop.visibility_polygon import VisibilityPolygon

# A closed door lies exactly on the boundary of a visibility polygon, so its test needs a radius.
DOOR_RADIUS = 2


class PointVisibility:
    """`in_sight` has a row per vision source and a column per point. `uncovered` is one row."""

    def __init__(self, map_: Item, in_sight: Mask, uncovered: Mask) -> None:
        self._map, self._in_sight, self._uncovered = map_, in_sight, uncovered

    def get_visible(self, source_rows: Indexes) -> Mask:
        in_sight = np.logical_or.reduce(self._in_sight.take(source_rows, axis=0))
        uncovered = self._uncovered
        revealed: Mask = (in_sight | uncovered) if self._map.get("fogExploration") else uncovered
        return revealed & in_sight if self._map.get("lineOfSight") else revealed


class VisibilityMatrix:
    """Valid until the table changes."""

    def __init__(self, geometry: GeometryCache) -> None:
        self.geometry = geometry
        self._map = map_ = geometry.table.map
        tokens = geometry.table.get_items("tokens")
        self.sources = {id_: token for id_, token in tokens.items() if is_vision_source(token)}
        self.is_limited = bool(map_) and (
            map_["lineOfSight"] or (map_["fogOfWar"] and map_["fogExploration"])
        )
        """Whether views depend on the vision sources."""
        self.has_darkness = bool(map_) and map_["lineOfSight"] and map_["losDaylight"] < 1
        self._results: dict[str, PointVisibility] = {}
        self._last_point: tuple[tuple[float, float], PointVisibility] | None = None

    @cached_property
    def source_polygons(self) -> dict[str, VisibilityPolygon]:
        """By token id. Empty unless `is_limited`."""
        if not self.is_limited:
            return {}
        return dict(zip(self.sources, self._get_polygons(self._source_viewpoints), strict=True))

    @cached_property
    def torch_tokens(self) -> list[Item]:
        return list(filter(has_torch, self.geometry.get_index("tokens").items))

    def get_polygon_at(self, x: float, y: float) -> VisibilityPolygon:
        return self._get_polygons([self._create_viewpoint(x, y)])[0]

    def get_light_polygons(self, indexes: Indexes) -> list[VisibilityPolygon]:
        """`indexes` are into the ItemIndex of lights."""
        viewpoints = [self._light_viewpoints[index] for index in indexes.tolist()]
        return self.geometry.walls.get_polygons(viewpoints)

    def get_torch_polygons(self, indexes: Indexes) -> list[VisibilityPolygon]:
        """`indexes` are into `torch_tokens`."""
        viewpoints = [create_light_viewpoint(self._torches[index]) for index in indexes.tolist()]
        return self.geometry.walls.get_polygons(viewpoints)

    def get_torch_visibility(self) -> PointVisibility:
        """Return the visibility of the glow of each of `torch_tokens`."""
        if "torches" not in self._results:
            cache = self.geometry.point_caches["torches"]
            cache.set_points(np.array(self._torches, dtype=float).reshape(-1, 3).T)
            test = partial(self._test_glows, self.get_torch_polygons, "torch glows")
            self._results["torches"] = self._compute_visibility(cache, test)
        return self._results["torches"]

    def get_item_visibility(self, kind: str) -> PointVisibility:
        """Return the visibility of each item in the ItemIndex of `kind`."""
        if kind not in self._results:
            index, cache = self.geometry.get_index(kind), self.geometry.point_caches[kind]
            test: Callable[[PointCache], Mask]
            if kind == "lights":
                cache.set_points(np.array(self._lights, dtype=float).reshape(-1, 3).T)
                test = partial(self._test_glows, self.get_light_polygons, "glows")
            elif kind == "walls":
                cache.set_points(index.get_derived(_get_door_circles))
                test = self._test_circles
            else:
                cache.set_points(index.get_derived(_get_centres))
                test = self._test_centres
            self._results[kind] = self._compute_visibility(cache, test)
        return self._results[kind]

    def get_point_visibility(self, x: float, y: float) -> PointVisibility:
        """The last result is cached, because a drag queries the same point for each viewer."""
        if self._last_point is None or self._last_point[0] != (x, y):
            (cache := PointCache()).set_points(np.array([[x], [y]], dtype=float))
            self._last_point = (x, y), self._compute_visibility(cache, self._test_centres)
        return self._last_point[1]

    def _compute_visibility(
        self, cache: PointCache, test: Callable[[PointCache], Mask]
    ) -> PointVisibility:
        x, y = cache.points[:2]
        needs_test = len(x) and self.source_polygons
        in_sight = test(cache) if needs_test else np.zeros((len(self.sources), len(x)), bool)
        uncovered = np.ones(len(x), dtype=bool)
        if len(x) and self._map["fogOfWar"]:
            fog, mask = self.geometry.fog, uncovered
            if self._map["lineOfSight"]:
                # Fog affects only points in sight, and not even those with fogExploration.
                mask = in_sight.any(axis=0) & (not self._map["fogExploration"])
            uncovered = cache.test_points(fog, lambda i: fog.find_uncovered(x[i], y[i]), mask)
        return PointVisibility(self._map, in_sight, uncovered)

    def _test_each_source(
        self, cache: PointCache, test: Callable[[VisibilityPolygon, Indexes], Mask], mask: Mask
    ) -> Mask:
        rows = zip(self.source_polygons.values(), mask, strict=True)
        return np.array(
            [cache.test_points(polygon, partial(test, polygon), row) for polygon, row in rows]
        )

    def _test_centres(self, cache: PointCache) -> Mask:
        """Return which points are in line of sight, and either lit or within darkvision."""
        x, y = cache.points
        source_x, source_y, darkvision_ranges = self._source_columns
        distances = np.hypot(x - source_x, y - source_y)
        is_in_range = distances <= self._vision_range
        is_unobstructed = self._test_each_source(
            cache, lambda polygon, i: polygon.contains_points(x[i], y[i]), is_in_range
        )
        if self._map["losDaylight"]:
            return is_unobstructed
        needs_light, lighting = is_unobstructed & (distances > darkvision_ranges), self._lighting
        is_lit = cache.test_points(
            lighting, lambda i: lighting.find_lit(x[i], y[i]), needs_light.any(axis=0)
        )
        in_sight: Mask = is_unobstructed & (is_lit | ~needs_light)
        return in_sight

    def _test_circles(self, cache: PointCache) -> Mask:
        """Return which circles intersect each source's polygon, regardless of lighting."""
        full_mask = np.ones((len(self.source_polygons), cache.points.shape[1]), dtype=bool)
        return self._test_each_source(
            cache, lambda polygon, i: polygon.intersects_circles(*cache.points[:, i]), full_mask
        )

    def _test_glows(
        self,
        get_polygons: Callable[[Indexes], list[VisibilityPolygon]],
        cache_key: str,
        cache: PointCache,
    ) -> Mask:
        """Return which lights' polygons intersect each source's polygon."""
        is_candidate = self._test_circles(cache)
        candidates = np.flatnonzero(is_candidate.any(axis=0))
        glows = dict(zip(candidates.tolist(), get_polygons(candidates), strict=True))
        # Clip to the map. Outside it, two polygons could intersect beyond the end of a wall.
        right, bottom = (max(2, self._map[side] - 1) for side in ("width", "height"))
        box = 1, 1, right, bottom

        def intersects_glows(polygon: VisibilityPolygon, indexes: Indexes) -> Mask:
            return polygon.intersects_polygons([glows[index] for index in indexes.tolist()], box)

        keys = np.zeros((3, is_candidate.shape[1]))
        keys[0, candidates] = [glow.unique_id for glow in glows.values()]
        keys[1], keys[2] = right, bottom
        (glow_cache := self.geometry.point_caches[cache_key]).set_points(keys)
        return self._test_each_source(glow_cache, intersects_glows, is_candidate)

    def _get_polygons(self, viewpoints: list[Viewpoint]) -> list[VisibilityPolygon]:
        walls = self.geometry.walls
        walls.evict_unused_polygons(self._get_used_viewpoints)
        return walls.get_polygons(viewpoints)

    def _get_used_viewpoints(self) -> list[Viewpoint]:
        torch_viewpoints = map(create_light_viewpoint, self._torches)
        return [*self._source_viewpoints, *self._light_viewpoints, *torch_viewpoints]

    def _create_viewpoint(self, x: float, y: float) -> Viewpoint:
        map_ = self._map
        map_range = max(abs(x), abs(y), abs(map_["width"] - x), abs(map_["height"] - y)) + 1
        return Viewpoint(x, y, max(1, min(map_range, self._vision_range)), MAX_WALL_SEGMENTS)

    @cached_property
    def _source_viewpoints(self) -> list[Viewpoint]:
        return [self._create_viewpoint(token["x"], token["y"]) for token in self.sources.values()]

    @cached_property
    def _source_columns(self) -> Floats:
        """Three column vectors: the x, y and darkvision range of each source."""

        def get_darkvision_range(vision: JsonObject) -> float:
            return self._convert_to_pixels(vision["darkRadiusMax"]) if vision.get("dark") else -1

        rows = [
            (token["x"], token["y"], get_darkvision_range(token.get("vision", {})))
            for token in self.sources.values()
        ]
        return np.array(rows, dtype=float).T[:, :, None]

    @cached_property
    def _lights(self) -> list[LightSource]:
        return [
            (light["x"], light["y"], self._convert_to_pixels(light["radiusMax"]))
            for light in self.geometry.get_index("lights").items
        ]

    @cached_property
    def _light_viewpoints(self) -> list[Viewpoint]:
        return list(map(create_light_viewpoint, self._lights))

    @cached_property
    def _torches(self) -> list[LightSource]:
        return [
            (token["x"], token["y"], self._convert_to_pixels(token["vision"]["lightRadiusMax"]))
            for token in self.torch_tokens
        ]

    @cached_property
    def _lighting(self) -> Lighting:
        lights = zip(self._lights, self.geometry.get_index("lights").items, strict=True)
        enabled = [source for source, light in lights if light["enabled"]]
        return self.geometry.get_lighting(enabled + self._torches)

    @cached_property
    def _vision_range(self) -> float:
        limit = self._map["losVisionLimit"]
        return self._convert_to_pixels(limit) if limit > 0 else inf

    def _convert_to_pixels(self, grid_units: float) -> float:
        return float(grid_units * self._map["gridSize"] / self._map["gridScale"])


def _get_centres(index: ItemIndex) -> Floats:
    return np.array([[item[axis] for item in index.items] for axis in "xy"], dtype=float)


def _get_door_circles(doors: ItemIndex) -> Floats:
    """Return rows x, y and radius, for the midpoint of each door's first segment."""
    endpoints = np.array([door["data"][:4] for door in doors.items], dtype=float).reshape(-1, 4).T
    return np.vstack([(endpoints[:2] + endpoints[2:]) / 2, np.full(len(doors.items), DOOR_RADIUS)])
