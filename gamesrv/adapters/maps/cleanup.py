"""Finds the stored images that no table references, and deletes them."""

from functools import partial
from pathlib import Path

from gamesrv.adapters.maps.inventory import Owner, StoredImage, delete_files, scan_images
from gamesrv.net.factory import GameFactory

# A token's image is referenced only by a later action.
GRACE_SECONDS = 600


class ImageCleaner:
    """It never reads a file's mtime, which is on the system clock.

    `run_command` returns only once the state that the command read is committed. So a failed
    commit cannot restore a map or a table whose images have been deleted.
    """

    def __init__(self, factory: GameFactory, root: Path) -> None:
        self._factory = factory
        self._root = root
        self._start_time = factory.clock.seconds()
        self._upload_times: dict[str, float] = {}
        """By stem. Any other image counts as uploaded at `_start_time`."""

    def record_upload(self, stem: str) -> None:
        self._upload_times[stem] = self._factory.clock.seconds()

    async def delete_unused(self, table_number: int, owner: Owner) -> list[StoredImage]:
        """Return the images that remain. Calls must not overlap each other or an import.

        It examines closed tables, and the open ones whose images count against this upload.
        """
        run_in_thread = partial(self._factory.thread_queue.submit, owner.address_key)
        images: list[StoredImage] = await run_in_thread(partial(scan_images, self._root))
        expired = self._select_expired(images)
        if not expired:
            return images
        closed_tables = await self._find_closed({image.table_number for image in expired})
        examined = {image.table_number for image in expired if _shares_quota(image, owner)}
        references = await self._find_references((examined | {table_number}) - closed_tables)
        unused = _select_unused(expired, references, closed_tables)
        # An action can have referenced an image since its table was examined.
        references = await self._find_references({i.table_number for i in unused} - closed_tables)
        unused = _select_unused(unused, references, closed_tables)
        await run_in_thread(partial(delete_files, [path for i in unused for path in i.paths]))
        deleted_stems = {image.stem for image in unused}
        return [image for image in images if image.stem not in deleted_stems]

    def _select_expired(self, images: list[StoredImage]) -> list[StoredImage]:
        cutoff = self._factory.clock.seconds() - GRACE_SECONDS
        self._upload_times = {stem: at for stem, at in self._upload_times.items() if at > cutoff}
        if self._start_time > cutoff:
            return []
        return [image for image in images if image.stem not in self._upload_times]

    async def _find_closed(self, table_numbers: set[int]) -> set[int]:
        reply = await self._factory.run_command(
            None, "tabletop.find_closed", table_numbers=list(table_numbers)
        )
        return set(reply["table_numbers"])

    async def _find_references(self, table_numbers: set[int]) -> dict[int, list[str]]:
        """Return the stems that each table references. Tables that are not loaded are omitted."""
        references = {}
        for number in table_numbers:
            reply = await self._factory.run_command(None, "tabletop.find_images", f"m{number}")
            if reply["stems"] is not None:
                references[number] = reply["stems"]
        return references


def _shares_quota(image: StoredImage, owner: Owner) -> bool:
    other = image.owner
    return other is not None and (
        other.player_id == owner.player_id or other.address_key == owner.address_key
    )


def _select_unused(
    images: list[StoredImage], references: dict[int, list[str]], closed_tables: set[int]
) -> list[StoredImage]:
    used_stems = {stem for stems in references.values() for stem in stems}
    tables = closed_tables | references.keys()
    return [i for i in images if i.table_number in tables and i.stem not in used_stems]
