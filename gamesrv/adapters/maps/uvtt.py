"""Universal VTT files (.dd2vtt, .df2vtt, .uvtt): an image with its walls, doors and lights."""

import base64
import binascii
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from PIL import Image

from gamesrv.adapters.maps.images import decode_image
from gamesrv.adapters.maps.limits import InvalidFileError
from gamesrv.games.tabletop.item_types import ITEM_TYPES
from gamesrv.games.tabletop.state import MAX_WALL_SEGMENTS
from gamesrv.protocol.wire import JsonObject

FEET_PER_CELL = 5
POINTS_PER_WALL = 500

Cells = Annotated[float, Meta(ge=-10_000, le=10_000)]
Color = Annotated[str, Meta(pattern=r"\A#?(?:[0-9A-Fa-f]{2}){3,4}\Z")]


class Point(Struct):
    x: Cells
    y: Cells


class Resolution(Struct):
    pixels_per_grid: Annotated[float, Meta(gt=0)]
    map_origin: Point | None = None
    map_size: Point | None = None


class Portal(Struct):
    bounds: tuple[Point, Point]
    closed: bool = True


class Light(Struct):
    position: Point
    range: Annotated[float, Meta(ge=0, le=10_000)]
    color: Color = "ffffffff"


class Environment(Struct):
    baked_lighting: bool = False
    ambient_light: Color | None = None


class UvttFile(Struct):
    resolution: Resolution
    image: str
    line_of_sight: list[list[Point]] | None = None
    objects_line_of_sight: list[list[Point]] | None = None
    portals: list[Portal] | None = None
    lights: list[Light] | None = None
    environment: Environment | None = None


def read_uvtt(json: bytes) -> tuple[Image.Image, JsonObject]:
    """Return the image, and the map's fields, walls and lights."""
    try:
        file = msgspec.json.decode(json, type=UvttFile)
        image = decode_image(base64.b64decode(file.image.rpartition(",")[2]))
    except binascii.Error:
        raise InvalidFileError("The map's image is not valid base64.") from None
    except (ValueError, RecursionError) as error:
        raise InvalidFileError(
            f"Invalid Universal VTT map: {str(error).replace('`', '')}."
        ) from None
    origin, size = file.resolution.map_origin or Point(0, 0), file.resolution.map_size
    # If the image has been downscaled, `pixels_per_grid` no longer matches it.
    cell_pixels = image.width / size.x if size and size.x > 0 else file.resolution.pixels_per_grid

    if not 5 <= cell_pixels <= 10_000:
        raise InvalidFileError(
            f"The map's cells are {cell_pixels:g} pixels wide. The range is 5 to 10,000."
        )

    def convert_to_pixels(*points: Point) -> list[float]:
        coordinates = [
            round(n * cell_pixels, 1) for p in points for n in (p.x - origin.x, p.y - origin.y)
        ]
        if max(map(abs, coordinates)) > 1e6:
            raise InvalidFileError(
                "A wall, portal or light lies more than a million pixels off the map."
            )
        return coordinates

    lines = [*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())]
    portals, lights = file.portals or [], file.lights or []
    _check_counts(sum(len(line[1:]) for line in lines) + len(portals), len(lights))
    walls: list[JsonObject] = [
        {"data": convert_to_pixels(*line[start : start + POINTS_PER_WALL + 1])}
        for line in lines
        for start in range(0, len(line) - 1, POINTS_PER_WALL)
    ]
    # A portal that is not closed is a window.
    portal_fields = {True: {"type": "door", "door": "closed"}, False: {"type": "invisible"}}
    walls += [
        {"data": convert_to_pixels(*portal.bounds)} | portal_fields[portal.closed]
        for portal in portals
    ]
    environment = file.environment or Environment()
    ambient_level = max(bytes.fromhex((environment.ambient_light or "ffffff")[-6:]))
    map_fields = {
        "gridSize": round(cell_pixels, 3),
        "lineOfSight": bool(walls),
        "losDaylight": ambient_level / 255,
    }
    light_items: list[JsonObject] = [
        {
            **dict(zip("xy", convert_to_pixels(light.position), strict=True)),
            "radiusMin": light.range * FEET_PER_CELL / 2,
            "radiusMax": light.range * FEET_PER_CELL,
            "color": f"#{light.color[-6:]}",
            "opacity": 0 if environment.baked_lighting else 0.3,
        }
        for light in lights
    ]
    return image, {"map": map_fields, "walls": walls, "lights": light_items}


def scale_geometry(imported: JsonObject, factor: float) -> None:
    """Fit the result of `read_uvtt` to an image that has been resized by `factor`."""
    if "gridSize" in imported["map"]:
        imported["map"]["gridSize"] = round(imported["map"]["gridSize"] * factor, 3)
    for wall in imported["walls"]:
        wall["data"] = [round(coordinate * factor, 1) for coordinate in wall["data"]]
    for light in imported["lights"]:
        light |= {axis: round(light[axis] * factor, 1) for axis in "xy"}


def _check_counts(segment_count: int, light_count: int) -> None:
    for noun, count, limit in [
        ("wall segments", segment_count, MAX_WALL_SEGMENTS),
        ("lights", light_count, ITEM_TYPES["lights"].max_count),
    ]:
        if count > limit:
            raise InvalidFileError(f"The map has {count:,} {noun}. The limit is {limit:,}.")
