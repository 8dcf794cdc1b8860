"""The website's files. They are read once, at start-up, so no request touches the disk."""

import gzip
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any

from twisted.web.http import CACHED
from twisted.web.resource import Resource

from gamesrv.rules.game_types import GameRegistry
from gamesrv.web.hosts import HostPolicy

PLAIN_TEXT = "text/plain; charset=utf-8"
STATIC = Path(__file__).parent / "static"

_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _CONTENT_SECURITY_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # Browsers cache the files, but revalidate them on each use.
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
}


class StaticSiteResource(Resource):
    def __init__(self, games: GameRegistry, hosts: HostPolicy) -> None:
        super().__init__()
        self._hosts = hosts
        paths = [path for path in STATIC.rglob("*") if path.suffix in _CONTENT_TYPES]
        files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
        for game in games.by_name.values():
            default_style = files["css/grid.css"].replace(b"GAME", game.name.encode())
            board_files = {
                "board.css": default_style,
                "board.svg": files["icon.svg"],
            } | game.board_files
            files = {
                f"games/{game.name}/{name}": body for name, body in board_files.items()
            } | files
        self._files = {
            name.encode(): _FileResource(body, _CONTENT_TYPES[PurePosixPath(name).suffix])
            for name, body in files.items()
        }
        self._files[b""] = self._files[b"index.html"]

    def getChild(self, path: bytes, request: Any) -> Resource:
        if not self._hosts.allows_website(request):
            return FORBIDDEN_HOST
        return self._files.get(b"/".join([path, *request.postpath])) or _NOT_FOUND


class _FileResource(Resource):
    isLeaf = True

    def __init__(self, body: bytes, content_type: str) -> None:
        super().__init__()
        self._body, self._compressed_body = body, gzip.compress(body)
        self._content_type = content_type
        self._etag = f'W/"{sha256(body).hexdigest()[:16]}"'.encode()

    def render_GET(self, request: Any) -> bytes:
        _set_headers(request, self._content_type)
        if request.setETag(self._etag) is CACHED:
            return b""
        encodings = (request.getHeader(b"accept-encoding") or b"").replace(b",", b" ").split()
        if b"gzip" not in encodings:
            return self._body
        request.setHeader("Content-Encoding", "gzip")
        return self._compressed_body


class _ErrorResource(Resource):
    isLeaf = True

    def __init__(self, status_code: int, message: str) -> None:
        super().__init__()
        self._status_code = status_code
        self._body = f"{message}\n".encode()

    def render(self, request: Any) -> bytes:
        _set_headers(request, PLAIN_TEXT)
        request.setResponseCode(self._status_code)
        return self._body


FORBIDDEN_HOST = _ErrorResource(
    403, "The Host header is not allowed. The operator can allow it with --origin."
)
_NOT_FOUND = _ErrorResource(404, "There is no such page.")


def _set_headers(request: Any, content_type: str) -> None:
    request.setHeader("Content-Type", content_type)
    for name, value in _HEADERS.items():
        request.setHeader(name, value)
