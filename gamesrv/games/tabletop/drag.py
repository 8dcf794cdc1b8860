"""A drag in progress. Only the drop that ends it is stored."""

from itertools import pairwise
from math import dist, floor

import attrs

from gamesrv.games.tabletop.models import Item
from gamesrv.games.tabletop.walls import Walls

MAX_WAYPOINTS = 64


@attrs.define
class Drag:
    seat: int
    route: list[float]
    """The x and y of the origin, then of each waypoint around a wall."""
    x: float
    y: float
    """`x` and `y` are the last position that was not blocked."""

    def move_to(self, x: float, y: float, walls: Walls | None) -> bool:
        """Return False, and do not move, if `walls` block the move or it exceeds MAX_WAYPOINTS."""
        if walls is not None:
            if walls.is_route_blocked([self.x, self.y, x, y]):
                return False
            route = self.route
            while len(route) > 2 and not walls.is_route_blocked([*route[-4:-2], x, y]):
                route = route[:-2]
            if walls.is_route_blocked([*route[-2:], x, y]):
                if len(route) > 2 * MAX_WAYPOINTS:
                    return False
                route = [*route, self.x, self.y]
            self.route = route
        self.x, self.y = x, y
        return True

    def format_distance(self, map_: Item) -> str:
        points = [*zip(self.route[::2], self.route[1::2], strict=True), (self.x, self.y)]
        cell_count = sum(dist(*leg) for leg in pairwise(points)) / map_["gridSize"]
        return f"{round(cell_count) * map_['gridScale']:g} {map_['gridUnits']}"


def snap_to_grid(token: Item, x: float, y: float, map_: Item) -> tuple[float, float]:
    """Return the centre nearest to (`x`, `y`) that aligns `token` with a square grid."""
    if not map_["gridSnap"] or map_["gridType"] != "square":
        return x, y

    def snap_axis(centre: float, offset: float, cell_count: float) -> int:
        grid_size: float = map_["gridSize"]
        radius = max(1, round(cell_count)) * grid_size / 2
        return round(
            floor((centre - radius - offset) / grid_size + 0.5) * grid_size + offset + radius
        )

    return (
        snap_axis(x, map_["gridOffsetX"], token["width"]),
        snap_axis(y, map_["gridOffsetY"], token["height"]),
    )
