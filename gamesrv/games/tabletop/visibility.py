"""The combined visibility of a group of vision sources on the active map."""

from functools import cached_property

import numpy as np

from gamesrv.games.tabletop.geometry import Indexes, Mask, Objects
from gamesrv.games.tabletop.geometry_cache import GeometryCache
from gamesrv.games.tabletop.models import Item, ItemCollection
from gamesrv.games.tabletop.visibility_matrix import VisibilityMatrix


class VisibilityCache:
    """Shares results between viewers with the same sources. Valid until the table changes."""

    def __init__(self, geometry: GeometryCache) -> None:
        self.geometry = geometry
        self.matrix = VisibilityMatrix(geometry)
        self._groups: dict[tuple[str, ...], GroupVisibility] = {}

    def get_group(self, sources: ItemCollection) -> GroupVisibility:
        if (key := tuple(sources)) not in self._groups:
            self._groups[key] = GroupVisibility(self.matrix, sources)
        return self._groups[key]

    def get_light_outlines(self, group: GroupVisibility) -> ItemCollection:
        """Return the outline of each enabled light that is visible to `group`, by light id."""
        if not self.matrix.is_limited:
            return {}
        ids, mask = self.geometry.get_index("lights").ids, self._find_enabled_lights(group)
        return dict(zip(ids[mask].tolist(), self._light_outlines[mask].tolist(), strict=True))

    @cached_property
    def combatant_token_offsets(self) -> Indexes:
        """For each combatant, the offset of its token in the ItemIndex of tokens, or -1."""
        offsets = self.geometry.get_index("tokens").offsets
        combatants = self.geometry.get_index("combatants").items
        return np.array([offsets.get(c.get("tokenId", ""), -1) for c in combatants], np.intp)

    @cached_property
    def _light_outlines(self) -> Objects:
        """Parallel to the ItemIndex of lights. None if a light is off or visible to no viewer."""
        mask = self._find_enabled_lights(self.get_group(self.matrix.sources))
        outlines = np.empty(len(mask), dtype=object)
        polygons = self.matrix.get_light_polygons(mask.nonzero()[0])
        outlines[mask] = [polygon.outline for polygon in polygons]
        return outlines

    def _find_enabled_lights(self, group: GroupVisibility) -> Mask:
        return group.visible_lights & self.geometry.get_index("lights").get_mask(_is_enabled)


class GroupVisibility:
    def __init__(self, matrix: VisibilityMatrix, sources: ItemCollection) -> None:
        self._matrix = matrix
        rows = [row for row, id_ in enumerate(matrix.sources) if id_ in sources]
        self._rows = np.array(rows, np.intp)
        self._masks: dict[str, Mask] = {}
        self.sources = sources
        self.is_limited = matrix.is_limited

    @cached_property
    def outlines(self) -> ItemCollection:
        polygons = self._matrix.source_polygons
        return {id_: polygons[id_].outline for id_ in self.sources} if self.is_limited else {}

    @cached_property
    def visible_lights(self) -> Mask:
        lights = self._matrix.geometry.get_index("lights")
        return self.get_visible("lights") | lights.get_mask(_is_always_visible)

    @cached_property
    def torches(self) -> ItemCollection:
        """The visible glows of tokens other than `sources`, whose `outlines` serve as their glows.

        The keys are not token ids, because the token itself may be out of sight.
        """
        matrix = self._matrix
        if not matrix.has_darkness or not matrix.torch_tokens:
            return {}
        is_visible = matrix.get_torch_visibility().get_visible(self._rows)
        is_visible = is_visible & [token["id"] not in self.sources for token in matrix.torch_tokens]
        indexes = is_visible.nonzero()[0]
        glows: ItemCollection = {}
        for index, polygon in zip(
            indexes.tolist(), matrix.get_torch_polygons(indexes), strict=True
        ):
            vision = matrix.torch_tokens[index]["vision"]
            key = f"{polygon.x},{polygon.y},{vision['lightRadiusMax']}"
            glows[key] = polygon.outline | {
                "radiusMin": vision["lightRadiusMin"],
                "radiusMax": vision["lightRadiusMax"],
                "color": vision["lightColor"],
                "opacity": vision["lightOpacity"],
            }
        return glows

    def get_visible(self, kind: str) -> Mask:
        """Return which items in the ItemIndex of `kind` are visible."""
        if kind not in self._masks:
            self._masks[kind] = self._matrix.get_item_visibility(kind).get_visible(self._rows)
        return self._masks[kind]

    def is_point_visible(self, x: float, y: float) -> bool:
        return bool(self._matrix.get_point_visibility(x, y).get_visible(self._rows)[0])


def _is_enabled(light: Item) -> bool:
    return bool(light["enabled"])


def _is_always_visible(light: Item) -> bool:
    return bool(light["alwaysVisible"])
