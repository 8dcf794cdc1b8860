"""POST /upload/MATCH: the game master adds a map, or an image for a token."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from secrets import token_hex
from tempfile import NamedTemporaryFile
from typing import IO, Any

from msgspec.json import decode
from twisted.internet.defer import Deferred, DeferredSemaphore, succeed
from twisted.internet.utils import getProcessOutputAndValue
from twisted.logger import Logger
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from gamesrv.adapters.maps.cleanup import ImageCleaner
from gamesrv.adapters.maps.image_store import ImageStore
from gamesrv.adapters.maps.inventory import Owner, delete_files, record_owner
from gamesrv.adapters.maps.limits import MAX_UPLOAD_BYTES
from gamesrv.adapters.maps.quota import Quota, create_server_full_error
from gamesrv.net.factory import GameFactory
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal
from gamesrv.protocol.wire import JsonObject, encode
from gamesrv.settings import MEBIBYTE, MIN_FREE_DISK_BYTES
from gamesrv.util.addresses import get_address_key
from gamesrv.util.quoting import quote_text
from gamesrv.web.responses import (
    finish_http_request,
    get_client_address,
    get_query_argument,
    render_error,
    render_json,
)

log = Logger()

MAX_CONCURRENT_UPLOADS = 16
MAX_UPLOADS_PER_ADDRESS = 4
UPLOAD_TIMEOUT_SECONDS = 900
# An action of this size fits in an event, and does not block the reactor.
BYTES_PER_ACTION = 20_000


class UploadResource(Resource):
    isLeaf = True

    def __init__(self, factory: GameFactory, images: ImageStore) -> None:
        super().__init__()
        self._factory = factory
        self._images = images
        self._cleaner = ImageCleaner(factory, images.root)
        self._address_keys: dict[str, str] = {}
        """Of the uploads in progress, by match."""
        self._import_lock = DeferredSemaphore(1)

    async def open_upload_file(self, request: Any, match: str, length: int | None) -> IO[bytes]:
        """Return the file for a body that has not been read yet. Raises Refusal."""
        finished = request.notifyFinish().addErrback(lambda _: None)
        abort_connection = request.channel.timeoutConnection
        address_key = get_address_key(get_client_address(self._factory, request))
        await self._run_command(request, "tabletop.authorize_upload", match)
        self._check_limits(match, address_key, length)
        self._address_keys[match] = address_key
        timeout = self._factory.clock.callLater(UPLOAD_TIMEOUT_SECONDS, abort_connection)

        def release_slot(_: object) -> None:
            if timeout.active():
                timeout.cancel()
            # An import that has started keeps its slot, even if its client disconnects.
            import_task = getattr(request, "import_task", None) or succeed(None)
            import_task.addBoth(lambda _: self._address_keys.pop(match))

        finished.addCallback(release_slot)
        return NamedTemporaryFile(prefix="gamesrv-upload-")

    def render_POST(self, request: Any) -> Any:
        if not hasattr(request.content, "name") or len(request.postpath) != 1:
            return render_error(request, 404, "Upload to /upload/MATCH.")
        request.content.flush()
        request.import_task = Deferred()
        finish_http_request(request, self._import_upload(request)).chainDeferred(
            request.import_task
        )
        return NOT_DONE_YET

    def _check_limits(self, match: str, address_key: str, length: int | None) -> None:
        if length is None:
            raise Refusal(ErrorCode.BAD_DATA, "Send the file with a Content-Length.")
        if length > MAX_UPLOAD_BYTES:
            raise Refusal(
                ErrorCode.LINE_TOO_LONG,
                f"The file has {length:,} bytes. The limit is {MAX_UPLOAD_BYTES // MEBIBYTE} MiB.",
            )
        if (
            match in self._address_keys
            or len(self._address_keys) >= MAX_CONCURRENT_UPLOADS
            or list(self._address_keys.values()).count(address_key) >= MAX_UPLOADS_PER_ADDRESS
        ):
            raise LimitExceededError(
                "uploads", "Another upload is in progress. Try again when it has finished."
            )

    async def _import_upload(self, request: Any) -> bytes:
        match, kind = os.fsdecode(request.postpath[0]), get_query_argument(request, "kind") or "map"
        name, source = (
            get_query_argument(request, "name")[:200].strip() or "Map",
            request.content.name,
        )
        if kind not in ("map", "token"):
            raise Refusal(
                ErrorCode.BAD_DATA, f"The kind must be map or token, not {quote_text(kind)}."
            )
        table = await self._run_command(request, "tabletop.authorize_upload", match)
        number, owner = table["table_number"], Owner(table["player_id"], self._address_keys[match])
        path, url = self._images.allocate_image(number)
        result = await self._import_lock.run(self._store_image, number, owner, kind, source, path)
        url += result["suffix"]
        if kind == "token":
            return render_json(request, {"image": url})
        # After an error the image is left to the cleaner, since the map may have been stored.
        result["map"] |= {"name": name, "image": url}
        return render_json(request, await self._add_map(request, match, result))

    async def _store_image(
        self, table_number: int, owner: Owner, kind: str, source: str, stem_path: Path
    ) -> JsonObject:
        """One call at a time, so that concurrent uploads cannot exceed a quota together."""
        settings = self._factory.settings
        images = await self._cleaner.delete_unused(table_number, owner)
        quota = Quota(settings, images, table_number, owner)
        quota.check_size(0)
        if shutil.disk_usage(settings.data).free < MIN_FREE_DISK_BYTES:
            raise create_server_full_error()
        record_owner(stem_path, owner)
        try:
            result = await self._run_importer(kind, source, str(stem_path))
            quota.check_size(result["size"])
        except Refusal:
            delete_files(stem_path.parent.glob(f"{stem_path.name}.*"))
            raise
        self._cleaner.record_upload(stem_path.name)
        return result

    async def _run_importer(self, *arguments: str) -> JsonObject:
        command = ["-P", "-m", "gamesrv.adapters.maps.importer", *arguments]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        process = getProcessOutputAndValue(
            sys.executable, command, environment, reactor=self._factory.clock
        )
        stdout, stderr, status = await process.addErrback(lambda _: (b"", b"It was killed.", 1))
        if status:
            log.error("The importer failed: {stderr}", stderr=stderr.decode(errors="replace"))
            raise Refusal(
                ErrorCode.INTERNAL, "The server could not import that file. Tell its operator."
            )
        result = decode(stdout, type=JsonObject)
        if "error" in result:
            raise Refusal(ErrorCode.BAD_DATA, result["error"])
        return result

    async def _add_map(self, request: Any, match: str, imported: JsonObject) -> JsonObject:
        """Other requests run between the batches. Until `show_map`, players do not see the map."""
        table = await self._run_command(request, "tabletop.authorize_upload", match)
        run_action = partial(self._run_action, request, match)
        (map_id,) = (await run_action("put", kind="maps", items=[imported["map"]]))["ids"]
        try:
            for kind in ("walls", "lights"):
                for items in _split_into_batches(imported[kind]):
                    await run_action("put", kind=kind, items=items, map=map_id)
        except Refusal:
            with suppress(Refusal):
                await run_action("remove", kind="maps", ids=[map_id])
            raise
        if not table["has_active_map"]:
            await run_action("show_map", id=map_id)
        return {"map": map_id, "walls": len(imported["walls"]), "lights": len(imported["lights"])}

    async def _run_action(
        self, request: Any, match: str, action_type: str, /, **fields: Any
    ) -> JsonObject:
        return await self._run_command(
            request, "tabletop.apply_upload", match, type=action_type, fields=fields
        )

    async def _run_command(self, request: Any, name: str, match: str, /, **data: Any) -> JsonObject:
        token = (request.getHeader("Authorization") or "").partition(" ")[2].strip()
        return await self._factory.run_command(None, name, match, token=token, **data)


def _split_into_batches(items: list[JsonObject]) -> Iterator[list[JsonObject]]:
    """Also gives each item a unique id."""
    batch: list[JsonObject] = []
    batch_bytes = 0
    for index, item in enumerate(items):
        batch.append(item | {"id": f"{token_hex(6)}{index}"})
        batch_bytes += len(encode(batch[-1]))
        if batch_bytes > BYTES_PER_ACTION or index == len(items) - 1:
            yield batch
            batch, batch_bytes = [], 0
