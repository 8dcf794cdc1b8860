"""A small dungeon: two rooms, side by side, with a door between them and a secret door below it."""

import base64
import json
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw

CELL_PIXELS = 50
WALLS = [
    {"id": "north", "data": [500, 0, 500, 200]},
    {"id": "door", "data": [500, 200, 500, 300], "type": "door", "door": "closed"},
    {"id": "south", "data": [500, 300, 500, 500]},
    {"id": "SECRET-door", "data": [500, 500, 500, 600], "type": "secretDoor", "door": "closed"},
]
MAP = {"id": "cave", "width": 1000, "height": 600, "lineOfSight": True, "descr": "SECRET descr"}
TOKENS = [
    {
        "id": "ann",
        "name": "Ann",
        "x": 275,
        "y": 275,
        "role": "friendly",
        "owner": 1,
        "notes": "SECRET note",
    },
    {"id": "bob", "name": "Bob", "x": 125, "y": 75, "role": "friendly", "owner": 2},
    {"id": "orc", "name": "Orc", "x": 725, "y": 225},
    {"id": "SECRET-spy", "x": 325, "y": 275, "hidden": True},
]


def create_map_image(image_format="PNG", size=(1000, 600)):
    image, random = Image.new("RGB", size), Random(1)
    canvas = ImageDraw.Draw(image)
    for x in range(0, size[0], CELL_PIXELS):
        for y in range(0, size[1], CELL_PIXELS):
            shade = random.randrange(150, 175)
            canvas.rectangle(
                [x, y, x + CELL_PIXELS, y + CELL_PIXELS], (shade + 22, shade + 10, shade - 14)
            )
    canvas.line([500, 0, 500, 200], "#3a3129", 14)
    canvas.line([500, 300, 500, 600], "#3a3129", 14)
    image.save(file := BytesIO(), image_format)
    return file.getvalue()


def create_uvtt_file(**overrides):
    """Return the dungeon without its secret door, as a Universal VTT crop of a larger map."""

    def create_points(*cells):
        return [{"x": x + 3, "y": y + 1} for x, y in cells]

    file = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 3, "y": 1},
            "map_size": {"x": 20, "y": 12},
            "pixels_per_grid": CELL_PIXELS,
        },
        "line_of_sight": [create_points((10, 0), (10, 4)), create_points((10, 6), (10, 12))],
        "portals": [
            {"bounds": create_points((10, 4), (10, 6)), "closed": True, "freestanding": False}
        ],
        "lights": [
            {"position": create_points((4, 4))[0], "range": 6, "intensity": 1, "color": "ffeccd8b"}
        ],
        "image": base64.b64encode(create_map_image()).decode(),
    }
    return json.dumps(file | overrides).encode()
