"""Compares visibility polygons with brute-force line-of-sight tests."""

from itertools import pairwise, product
from random import Random

import numpy as np
import shapely
from shapely.affinity import scale
from twisted.trial.unittest import SynchronousTestCase

from gamesrv.games.tabletop.occluder_selection import Viewpoint
from gamesrv.games.tabletop.walls import Walls
from tests.tabletop.layouts import (
    create_wall_items,
    generate_maze,
    generate_rooms,
    generate_scattered_walls,
)


def compute_polygon(walls, x, y, max_range):
    return walls.get_polygons([Viewpoint(x, y, max_range, 10_000)])[0]


class VisibilityPolygonTests(SynchronousTestCase):
    def test_polygon_contains_exactly_the_unobstructed_points(self):
        random = Random(1)
        for lines in (
            [],
            generate_maze(random, 700),
            generate_scattered_walls(random, 1000, 15),
            generate_scattered_walls(random, 60, 700),
        ):
            walls, all_lines = (
                Walls(create_wall_items(lines)),
                shapely.MultiLineString([[w[:2], w[2:]] for w in lines]),
            )
            shapely.prepare(all_lines)
            for _ in range(12):
                origin = random.randrange(25, 2000, 50), random.randrange(25, 2000, 25)
                if all_lines.intersects(shapely.Point(origin)):
                    continue
                polygon = compute_polygon(walls, *origin, 3000)
                points = [
                    [coordinate + random.gauss(0, 200) for coordinate in origin] for _ in range(300)
                ]
                for point, is_inside in zip(
                    points, polygon.contains_points(*np.transpose(points)), strict=True
                ):
                    is_unobstructed = not all_lines.intersects(shapely.LineString([origin, point]))
                    self.assertEqual(is_inside, is_unobstructed, (origin, point))

    def test_truncated_polygon_crosses_no_wall(self):
        random = Random(2)
        lines = [
            [x, 1000 + y, x + 3, 1000 + y]
            for x, y, *_ in generate_scattered_walls(random, 10_000, 0)
        ]
        polygon = compute_polygon(Walls(create_wall_items(lines)), 1000, 900, 5000)
        inset_shape = polygon.shape.buffer(-0.01)
        self.assertFalse(
            shapely.intersects(
                inset_shape, shapely.linestrings([[w[:2], w[2:]] for w in lines])
            ).any()
        )
        self.assertTrue(polygon.contains_points(*np.array([[1000], [990]])).all())

    def test_circle_and_polygon_intersections_match_shapely(self):
        random, box = Random(3), (1, 1, 1999, 1999)
        for lines in (
            generate_rooms(random, 2000),
            generate_scattered_walls(random, 1000, 15),
            generate_maze(random, 300),
        ):
            walls = Walls(create_wall_items(lines))
            positions = [(random.uniform(0, 2000), random.uniform(0, 2000)) for _ in range(100)]
            x, y = np.transpose(positions)
            radii = np.array([random.choice([2, 100, 600]) for _ in positions], dtype=float)
            glows = walls.get_polygons(
                [
                    Viewpoint(*position, radius, 400)
                    for position, radius in zip(positions, radii, strict=True)
                ]
            )
            inset_shapes = [scale(g.shape, 0.99, 0.99, origin=(g.x, g.y)) for g in glows]
            clipped_shapes = shapely.clip_by_rect(inset_shapes, *box)
            for position in positions[:5]:
                polygon = compute_polygon(walls, *position, 3000)
                expected_circles = shapely.dwithin(polygon.shape, shapely.points(positions), radii)
                self.assertEqual(
                    list(polygon.intersects_circles(x, y, radii)), list(expected_circles)
                )
                expected_glows = shapely.intersects(polygon.shape, clipped_shapes)
                self.assertEqual(
                    list(polygon.intersects_polygons(glows, box)), list(expected_glows)
                )

    def test_polygon_excludes_points_on_walls_and_behind_joints(self):
        corners = [(0, 0), (50, 0), (100, 0), (100, 50), (100, 100), (50, 100), (0, 100), (0, 50)]
        lines = [[*a, *b] for a, b in pairwise([*corners, corners[0]])]
        x, y = np.mgrid[-100:201:25, -100:201:25].reshape(2, -1).astype(float)
        is_inside = (x > 0) & (x < 100) & (y > 0) & (y < 100)
        for origin in product((25, 50, 75), repeat=2):
            polygon = compute_polygon(Walls(create_wall_items(lines)), *origin, 500)
            self.assertEqual(list(polygon.contains_points(x, y)), list(is_inside), origin)
