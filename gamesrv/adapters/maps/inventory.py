"""The image files on disk, and their owners. These functions do blocking I/O.

Beside TABLE/STEM.jpg is the empty file TABLE/STEM.PLAYER.ADDRESS_KEY.owner, so that a directory
listing gives all the accounting. An image without one is charged only to its table.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import attrs

_TABLE_NAME = re.compile(r"[0-9]{1,18}")
_FILE_NAME = re.compile(r"([0-9a-f]{32})\.(?:jpg|png|([0-9]+)\.((?:[0-9a-f]{2})*)\.owner)")


@attrs.frozen
class Owner:
    player_id: int
    address_key: str
    """From `get_address_key`. It is empty if the client has no IP address."""


@attrs.define
class StoredImage:
    table_number: int
    stem: str
    size: int = 0
    owner: Owner | None = None
    paths: list[Path] = attrs.Factory(list)


def record_owner(stem_path: Path, owner: Owner) -> None:
    """Call this before the image is written, whose fsync of the directory then covers both."""
    stem_path.parent.parent.mkdir(mode=0o700, exist_ok=True)
    stem_path.parent.mkdir(mode=0o700, exist_ok=True)
    stem_path.with_suffix(f".{owner.player_id}.{owner.address_key}.owner").touch()


def scan_images(root: Path) -> list[StoredImage]:
    """Files that this module did not name are ignored."""
    images: dict[tuple[int, str], StoredImage] = {}
    for path in root.glob("*/*"):
        parsed = _FILE_NAME.fullmatch(path.name)
        if not parsed or not _TABLE_NAME.fullmatch(path.parent.name):
            continue
        key = int(path.parent.name), parsed[1]
        image = images.setdefault(key, StoredImage(*key))
        image.paths.append(path)
        if parsed[2]:
            image.owner = Owner(int(parsed[2]), parsed[3])
        else:
            with suppress(FileNotFoundError):
                image.size = path.stat().st_size
    return list(images.values())


def delete_files(paths: Iterable[Path]) -> None:
    # Owner files are deleted last, so that a crash leaves no image uncharged.
    for path in sorted(paths, key=lambda path: path.suffix == ".owner"):
        path.unlink(missing_ok=True)
        with suppress(OSError):  # The directory is not empty.
            path.parent.rmdir()
