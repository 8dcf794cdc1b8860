"""Renders fog as an image of half the map's size, which is white where the map is uncovered."""

from functools import lru_cache
from io import BytesIO
from math import ceil

from msgspec.json import decode
from PIL import Image, ImageDraw

from gamesrv.protocol.wire import JsonObject, encode


def render_fog(view: JsonObject) -> bytes:
    """Return a PNG. This is too slow for the reactor's thread."""
    return _render_png(view["map"]["width"], view["map"]["height"], encode(view["fog"]))


# All clients of a table request the same image.
@lru_cache(maxsize=4)
def _render_png(width: float, height: float, fog: bytes) -> bytes:
    image = Image.new("1", (ceil(width / 2), ceil(height / 2)))
    canvas = ImageDraw.Draw(image)
    for shape in decode(fog).values():
        canvas.polygon([coordinate / 2 for coordinate in shape["data"]], fill=not shape["covers"])
    image.save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()
