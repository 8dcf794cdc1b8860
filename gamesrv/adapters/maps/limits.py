"""The limits on an uploaded file."""

from gamesrv.settings import MEBIBYTE

MAX_UPLOAD_BYTES = 64 * MEBIBYTE
MAX_PIXELS = 50_000_000
# The maximum texture size of graphics cards.
MAX_SIDE_PIXELS = 16_384
MAX_TOKEN_SIDE_PIXELS = 512
MAX_BYTES_PER_TABLE = 256 * MEBIBYTE
MAX_STORED_BYTES = 16 * MEBIBYTE
# Decoding allocates memory per pixel, and a file of 40 bytes can declare 50 megapixels.
BASE_PIXEL_LIMIT = 2048 * 2048
MAX_PIXELS_PER_BYTE = 1000


class InvalidFileError(Exception):
    """The message is shown to the game master."""


def get_pixel_limit(file_bytes: int) -> int:
    return min(MAX_PIXELS, BASE_PIXEL_LIMIT + MAX_PIXELS_PER_BYTE * file_bytes)
