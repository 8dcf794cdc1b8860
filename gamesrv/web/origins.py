"""Which origins may open a WebSocket. Otherwise any page could connect from its user's address."""

import re
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address

from gamesrv.protocol.errors import StartupError
from gamesrv.util.quoting import quote_text

_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*)://([a-z0-9._-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?/?")
_DEFAULT_PORTS = {"http": "80", "https": "443"}
# Any origin, and the origin that browsers send for files and sandboxed pages.
_SPECIAL_ORIGINS = ("*", "null")


class OriginPolicy:
    def __init__(self, allowed_origins: Iterable[str]) -> None:
        self._allowed = {_validate_origin(origin) for origin in allowed_origins}

    def list_hosts(self) -> list[str]:
        return [origin[1] for origin in self._allowed if isinstance(origin, tuple)]

    def allows_origin(self, origin: bytes | None, host: bytes | None) -> bool:
        """`origin` and `host` are the request's headers. Only browsers send the first."""
        if origin is None or "*" in self._allowed:
            return True
        page = origin.decode("latin-1").lower()
        parts = _parse_origin(page)
        if parts is None:
            return page in self._allowed
        host_parts = _parse_origin(f"{parts[0]}://{(host or b'').decode('latin-1').lower()}")
        return parts == host_parts or parts in self._allowed or _is_loopback(parts[1])


def _parse_origin(origin: str) -> tuple[str, str, str | None] | None:
    parsed = _ORIGIN.fullmatch(origin)
    return parsed and (parsed[1], parsed[2], parsed[3] or _DEFAULT_PORTS.get(parsed[1]))


def _validate_origin(origin: str) -> object:
    if origin.lower() in _SPECIAL_ORIGINS:
        return origin.lower()
    if parts := _parse_origin(origin.lower()):
        return parts
    raise StartupError(
        f"--origin cannot be {quote_text(origin)}: expected a site with no path, such as "
        "https://example.org, or *"
    )


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.strip("[]")).is_loopback
    return host == "localhost" or host.endswith(".localhost")
