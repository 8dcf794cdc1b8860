"""The size of what the importer stores, and the memory that it takes."""

import base64
import json
import shutil
import struct
import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image
from twisted.trial.unittest import SynchronousTestCase

from gamesrv.adapters.maps import images
from gamesrv.adapters.maps.importer import import_file
from gamesrv.adapters.maps.limits import InvalidFileError
from gamesrv.settings import MEBIBYTE
from tests.tabletop.dungeon import create_uvtt_file

# The peak of the importer alone. ru_maxrss would include that of the process that forked it.
MEASURING_SCRIPT = """
import sys
from gamesrv.adapters.maps.importer import main
main(*sys.argv[1:])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], file=sys.stderr)
"""


def encode_file(image, image_format="PNG", **options):
    image.save(file := BytesIO(), image_format, **options)
    return file.getvalue()


def create_noise(mode, width, height):
    return Image.frombytes(mode, (width, height), Random(1).randbytes(width * height * len(mode)))


def create_blank_webp(side):
    stream = struct.pack("<BI", 0x2F, (side - 1) * (1 + (1 << 14)))
    stream += b"\x07\x10\x11\x11\x88\x88\xfe\x07\x00"
    return struct.pack("<4sI8sI", b"RIFF", 12 + len(stream), b"WEBPVP8L", len(stream)) + stream


def create_blank_gif(side):
    """Its disposal method makes Image.open allocate a whole frame."""
    header = struct.pack("<6sHH3x", b"GIF89a", side, side) + b"\x21\xf9\x04\x08\0\0\0\0"
    return header + struct.pack("<c4xHHx", b",", side, side) + b"\x02\x02\x44\x01\0;"


class ImporterTests(SynchronousTestCase):
    def setUp(self):
        directory = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, directory)
        self.source, self.target = directory / "upload", directory / "images/1/image"

    def import_file(self, content, kind="map"):
        self.source.write_bytes(content)
        result = import_file(kind, self.source, self.target)
        return result, self.target.with_suffix(result["suffix"]).read_bytes()

    def test_tiled_texture_is_stored_near_upload_size(self):
        image, tile = Image.new("RGB", (1536, 1536)), create_noise("RGB", 32, 32)
        for index in range(48 * 48):
            image.paste(tile, (index % 48 * 32, index // 48 * 32))
        result, stored = self.import_file(content := encode_file(image))
        self.assertLess(len(stored), 3 * len(content))
        self.assertEqual((result["map"]["width"], result["size"]), (1536, len(stored)))

    def test_oversized_image_is_downscaled_with_its_geometry(self):
        self.patch(images, "MAX_STORED_BYTES", 1_500_000)
        image = base64.b64encode(encode_file(create_noise("RGBA", 1000, 600))).decode()
        result, stored = self.import_file(create_uvtt_file(image=image))
        self.assertLessEqual(len(stored), 1_500_000)
        self.assertEqual(Image.open(BytesIO(stored)).size, (700, 420))
        self.assertEqual([result["map"][name] for name in ("width", "gridSize")], [700, 35])
        self.assertEqual(result["walls"][-1]["data"], [350, 140, 350, 210])
        self.assertEqual([result["lights"][0][name] for name in ("x", "radiusMax")], [140, 30])

    def test_import_preserves_transparency_and_orientation_and_strips_metadata(self):
        exif = Image.Exif()
        exif.update({0x0112: 6, 0x010E: "SECRET"})
        metadata = {"exif": exif, "icc_profile": b"SECRET", "comment": b"SECRET", "xmp": b"SECRET"}
        for image_format, mode, options, expected_alpha in [
            ("JPEG", "RGB", {}, 255),
            ("PNG", "RGB", {}, 255),
            ("PNG", "RGB", {"transparency": (0, 0, 0)}, 0),
            ("PNG", "RGBA", {}, 0),
            ("PNG", "P", {"transparency": 0}, 0),
            ("WEBP", "RGB", {}, 255),
            ("WEBP", "RGBA", {}, 0),
            ("GIF", "P", {"transparency": 0}, 0),
        ]:
            content = encode_file(Image.new(mode, (40, 20)), image_format, **metadata, **options)
            for kind in ("map", "token"):
                stored = self.import_file(content, kind)[1]
                image = Image.open(BytesIO(stored))
                self.assertEqual(
                    (
                        image.size,
                        image.convert("RGBA").getpixel((0, 0))[3],
                        image.info.get("icc_profile"),
                    ),
                    ((40, 20) if image_format == "GIF" else (20, 40), expected_alpha, None),
                    (image_format, mode, kind),
                )
                self.assertNotIn(b"SECRET", stored)

    def test_pixel_limit_depends_on_file_size(self):
        self.assertEqual(self.import_file(create_blank_webp(2048))[0]["map"]["width"], 2048)
        self.assertRaises(InvalidFileError, self.import_file, create_blank_webp(2100))

    def test_huge_declared_dimensions_are_rejected_with_bounded_memory(self):
        for content in (create_blank_webp(7000), create_blank_gif(30_000)):
            self.source.write_bytes(content)
            command = [sys.executable, "-c", MEASURING_SCRIPT, "map", self.source, self.target]
            process = subprocess.run(command, capture_output=True, check=True)
            self.assertEqual(list(json.loads(process.stdout)), ["error"])
            self.assertLess(int(process.stderr) * 1024, 150 * MEBIBYTE)
