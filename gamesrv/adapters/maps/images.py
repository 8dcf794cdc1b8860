"""Makes an uploaded image safe to serve: decodes it, and encodes it again without its metadata."""

import os
from collections.abc import Buffer
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from gamesrv.adapters.maps.limits import (
    MAX_PIXELS,
    MAX_SIDE_PIXELS,
    MAX_STORED_BYTES,
    InvalidFileError,
    get_pixel_limit,
)
from gamesrv.settings import MEBIBYTE

# `_check_dimensions` replaces Pillow's limit, and has clearer messages.
Image.MAX_IMAGE_PIXELS = None


# An encoding is preferred if it is at most this many times the upload's size, or under 1 MiB.
PREFERRED_GROWTH_FACTOR = 3
DOWNSCALE_FACTOR = 0.7

# A suffix and the arguments of Image.save.
type Format = tuple[str, dict[str, Any]]

_FINE_JPEG: Format = ".jpg", {"format": "JPEG", "quality": 90, "subsampling": 0}
_COARSE_JPEG: Format = ".jpg", {"format": "JPEG", "quality": 75, "subsampling": 2}
# Lower levels miss the repetitions of a tiled texture.
_PNG: Format = ".png", {"format": "PNG", "compress_level": 7}


class EncodedImage(NamedTuple):
    content: bytes
    suffix: str
    width: int
    height: int


class _BufferFullError(Exception):
    pass


class _BoundedBuffer(BytesIO):
    """Aborts the encoder at `max_bytes`, so that a failed attempt costs little."""

    def __init__(self, max_bytes: int) -> None:
        super().__init__()
        self._max_bytes = max_bytes

    def write(self, data: Buffer, /) -> int:
        count = super().write(data)
        if self.tell() > self._max_bytes:
            raise _BufferFullError
        return count


def decode_image(data: bytes) -> Image.Image:
    """The result's mode is RGB if it is opaque, and otherwise RGBA or P."""
    try:
        image: Image.Image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF"))
        _check_dimensions(*image.size, len(data))
        if image.format == "WEBP":
            # This frees the decoder, which holds two more copies of the pixels.
            image = image.copy()
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # 16 bits of grey, which would be clipped to white.
            image = image.point(lambda level: level / 257)
        return _normalize_mode(image)
    except UnidentifiedImageError:
        raise InvalidFileError(
            "The file is not a PNG, JPEG, WebP or GIF image, or a Universal VTT map."
        ) from None
    except (OSError, ValueError, SyntaxError) as error:
        # libwebp reports a failed allocation like any other error.
        raise InvalidFileError(f"The image is damaged, or too large to decode: {error}.") from None


def _check_dimensions(width: int, height: int, file_bytes: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE_PIXELS:
        raise InvalidFileError(
            f"The image is {width:,} by {height:,} pixels. The limit is {MAX_PIXELS:,} in total, "
            f"and {MAX_SIDE_PIXELS:,} on a side."
        )
    if width * height > (pixel_limit := get_pixel_limit(file_bytes)):
        raise InvalidFileError(
            f"The image is {width:,} by {height:,} pixels, and a file of {file_bytes:,} bytes may "
            f"have {pixel_limit:,}. Scale it down, or save it as JPEG."
        )


def _normalize_mode(image: Image.Image) -> Image.Image:
    """Image.convert copies the pixels even if the mode is the same, so it is avoided then."""
    if image.has_transparency_data:
        with_alpha = image if image.mode == "RGBA" else image.convert("RGBA")
        if with_alpha.getchannel("A").getextrema()[0] != 255:
            if image.mode != "P":
                return with_alpha
            # As RGBA, its PNG would be several times larger.
            image.apply_transparency()
            return image
        image = with_alpha
    return image if image.mode == "RGB" else image.convert("RGB")


def encode_image(image: Image.Image, upload_bytes: int) -> EncodedImage:
    """The result has at most MAX_STORED_BYTES. It is downscaled only if no format fits in that."""
    is_opaque = image.mode == "RGB"
    preferred_bytes = min(MAX_STORED_BYTES, max(MEBIBYTE, PREFERRED_GROWTH_FACTOR * upload_bytes))
    formats = [_FINE_JPEG, _PNG, _COARSE_JPEG] if is_opaque else [_PNG]
    for image_format in formats:
        if encoded := _try_format(image, image_format, preferred_bytes):
            return encoded
    while not (encoded := _try_format(image, formats[-1], MAX_STORED_BYTES)):
        width, height = (max(1, round(side * DOWNSCALE_FACTOR)) for side in image.size)
        image = image.convert("RGBA") if image.mode == "P" else image
        image = image.resize((width, height), Image.Resampling.HAMMING)
    return encoded


def _try_format(image: Image.Image, image_format: Format, max_bytes: int) -> EncodedImage | None:
    suffix, arguments = image_format
    buffer = _BoundedBuffer(max_bytes)
    image.info = {}
    try:
        image.save(buffer, **arguments)
    except _BufferFullError:
        return None
    return EncodedImage(buffer.getvalue(), suffix, image.width, image.height)


def write_image(image: EncodedImage, stem_path: Path) -> None:
    path = stem_path.with_suffix(image.suffix)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(image.content)
        file.flush()
        os.fsync(file.fileno())
    for directory in path.parents[:3]:
        descriptor = os.open(directory, os.O_RDONLY)
        os.fsync(descriptor)
        os.close(descriptor)
