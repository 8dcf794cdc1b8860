"""Imports one upload in a subprocess: python -m gamesrv.adapters.maps.importer KIND SOURCE TARGET

It writes the image to TARGET, with a suffix added, and prints the map or an error as JSON.
"""

import codecs
import os
import resource
import sys
from pathlib import Path

from gamesrv.adapters.maps.images import decode_image, encode_image, write_image
from gamesrv.adapters.maps.limits import MAX_TOKEN_SIDE_PIXELS, InvalidFileError, get_pixel_limit
from gamesrv.adapters.maps.uvtt import read_uvtt, scale_geometry
from gamesrv.protocol.wire import JsonObject, encode
from gamesrv.settings import MEBIBYTE

MAX_CPU_SECONDS = 60
BASE_MEMORY_BYTES = 16 * MEBIBYTE
# WebP needs the most memory: four RGBA copies, and the decoder's working memory.
MEMORY_BYTES_PER_PIXEL = 20


def import_file(kind: str, source: Path, target: Path) -> JsonObject:
    data = source.read_bytes()
    if not data:
        raise InvalidFileError("The file is empty.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InvalidFileError("The file is in UTF-16. Save it as UTF-8.")
    if (json := data.removeprefix(codecs.BOM_UTF8)).lstrip().startswith(b"{"):
        image, result = read_uvtt(json)
    else:
        image, result = decode_image(data), {"map": {}, "walls": [], "lights": []}
    if kind == "token":
        image = image.convert("RGBA") if image.mode == "P" else image
        image.thumbnail((MAX_TOKEN_SIDE_PIXELS, MAX_TOKEN_SIDE_PIXELS))
    encoded = encode_image(image, len(data))
    write_image(encoded, target)
    if encoded.width != image.width:
        scale_geometry(result, encoded.width / image.width)
    result["map"] |= {"width": encoded.width, "height": encoded.height}
    return result | {"suffix": encoded.suffix, "size": len(encoded.content)}


def limit_memory(file_bytes: int) -> None:
    """Decoders can allocate by the declared dimensions before those can be checked."""
    statm = Path("/proc/self/statm")
    if not statm.exists():
        return  # Not Linux. macOS does not enforce RLIMIT_AS.
    mapped_bytes = int(statm.read_text().split()[0]) * resource.getpagesize()
    limit = mapped_bytes + BASE_MEMORY_BYTES + MEMORY_BYTES_PER_PIXEL * get_pixel_limit(file_bytes)
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_AS)
    if soft_limit == resource.RLIM_INFINITY or limit < soft_limit:
        resource.setrlimit(resource.RLIMIT_AS, (limit, hard_limit))


def main(kind: str, source: str, target: str) -> None:
    os.nice(10)
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
    limit_memory(Path(source).stat().st_size)
    try:
        result = import_file(kind, Path(source), Path(target))
    except InvalidFileError as error:
        result = {"error": str(error)}
    except MemoryError:
        result = {"error": "The file takes too much memory to decode. Scale its image down."}
    sys.stdout.buffer.write(encode(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
