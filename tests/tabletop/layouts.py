"""Generators of walls for a square map. Each wall is [x1, y1, x2, y2]."""

from itertools import pairwise, product
from math import isqrt


def generate_scattered_walls(random, count, max_extent, map_size=2000):
    starts = [(random.uniform(0, map_size), random.uniform(0, map_size)) for _ in range(count)]
    return [
        [
            x,
            y,
            x + random.uniform(-max_extent, max_extent),
            y + random.uniform(-max_extent, max_extent),
        ]
        for x, y in starts
    ]


def generate_maze(random, count, map_size=2000):
    """Return grid-aligned walls, many of which share endpoints or are collinear."""
    corners = [
        (random.randrange(0, map_size, 50), random.randrange(0, map_size, 50)) for _ in range(count)
    ]
    return [[x, y, *random.choice([(x + 50, y), (x, y + 100)])] for x, y in corners]


def generate_rooms(random, count, map_size=2000):
    """Return a grid of rooms. Each side has 20 jittered segments, and half have a gap."""
    rooms_per_side, lines = isqrt(count // 40) + 1, []
    room_size = map_size / rooms_per_side
    for column, row, is_vertical in product(
        range(rooms_per_side), range(rooms_per_side), (False, True)
    ):
        points = [(room_size * n / 20, random.uniform(-3, 3) if n % 20 else 0) for n in range(21)]
        points = [point[::-1] if is_vertical else point for point in points]
        points = [
            (round(column * room_size + x, 1), round(row * room_size + y, 1)) for x, y in points
        ]
        gap = range(8, 12) if random.random() < 0.5 else ()
        lines += [[*a, *b] for n, (a, b) in enumerate(pairwise(points)) if n not in gap]
    return lines[:count]


def create_wall_items(lines):
    return {str(index): {"data": line, "type": "normal"} for index, line in enumerate(lines)}
