"""Names and serves the stored images. An image's random name is the only access control."""

import re
import secrets
from pathlib import Path
from typing import Any

from twisted.internet.interfaces import IPullProducer, IReactorTime
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET
from zope.interface import implementer

from gamesrv.settings import Settings
from gamesrv.web.responses import render_error, set_cors_headers

BYTES_PER_WRITE = 64 * 1024
DOWNLOAD_TIMEOUT_SECONDS = 600

_IMAGE_PATH = re.compile(rb"[0-9]{1,18}/[0-9a-f]{32}\.(jpg|png)")


class ImageStore(Resource):
    isLeaf = True

    def __init__(self, settings: Settings, clock: IReactorTime) -> None:
        super().__init__()
        self.root = Path(settings.data) / "images"
        self._clock = clock

    def allocate_image(self, table_number: int) -> tuple[Path, str]:
        """Return the path and the URL for a new image, both without a suffix."""
        name = f"{table_number}/{secrets.token_hex(16)}"
        return self.root / name, f"/img/{name}"

    def render_GET(self, request: Any) -> Any:
        name = b"/".join(request.postpath)
        if not _IMAGE_PATH.fullmatch(name) or not (path := self.root / name.decode()).exists():
            return render_error(request, 404, "There is no such image.")
        set_cors_headers(request, "image/png" if path.suffix == ".png" else "image/jpeg")
        request.setHeader("Cache-Control", "private, max-age=31536000, immutable")
        request.setHeader("Content-Length", str(path.stat().st_size))
        timeout = self._clock.callLater(DOWNLOAD_TIMEOUT_SECONDS, request.channel.timeoutConnection)
        request.notifyFinish().addBoth(lambda _: timeout.cancel() if timeout.active() else None)
        request.registerProducer(_FileProducer(request, path), False)
        return NOT_DONE_YET


@implementer(IPullProducer)
class _FileProducer:
    """Opens the file for each chunk, so that a slow client does not hold a second descriptor."""

    def __init__(self, request: Any, path: Path) -> None:
        self._request = request
        self._path = path
        self._offset = 0

    def resumeProducing(self) -> None:
        try:
            with self._path.open("rb") as file:
                file.seek(self._offset)
                chunk = file.read(BYTES_PER_WRITE)
        except OSError:
            self._request.unregisterProducer()
            self._request.channel.timeoutConnection()
            return
        self._offset += len(chunk)
        self._request.write(chunk)
        if len(chunk) < BYTES_PER_WRITE:
            self._request.unregisterProducer()
            self._request.finish()

    def stopProducing(self) -> None:
        pass
