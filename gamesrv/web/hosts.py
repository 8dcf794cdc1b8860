"""Validate the Host header on loopback listeners, against DNS rebinding.

A page whose domain is re-resolved to 127.0.0.1 is same-origin with a loopback server, and only Host
shows it. Other listeners accept any Host: their names are unknown, or TLS authenticates them.
"""

import re
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from gamesrv.settings import Settings
from gamesrv.web.origins import OriginPolicy

_HOST = re.compile(r"(\[[^]]*\]|[^:]*)(?::[0-9]*)?")
_FORWARDING_HEADERS = (
    b"forwarded",
    b"via",
    b"x-forwarded-for",
    b"x-forwarded-host",
    b"x-forwarded-proto",
    b"x-real-ip",
)


class HostPolicy:
    def __init__(self, settings: Settings) -> None:
        self._names = {
            "localhost",
            settings.bind.lower(),
            *OriginPolicy(settings.origin).list_hosts(),
        }
        self._allows_any_origin = "*" in settings.origin

    def allows_host(self, request: Any) -> bool:
        """The strict check, for private resources: a script can add headers to a plain request."""
        if not request.channel.is_loopback_listener:
            return True
        parsed = _HOST.fullmatch((request.getHeader(b"host") or b"").decode("latin-1").lower())
        if parsed is None:
            return False
        name = parsed[1].removesuffix(".")
        with suppress(ValueError):
            ip_address(name.strip("[]"))
            return True  # A literal is never resolved.
        return not name or name in self._names or name.endswith(".localhost")

    def allows_handshake(self, request: Any) -> bool:
        """Also accepts a reverse proxy's Host: a script cannot add headers to a WebSocket."""
        return (
            self.allows_host(request)
            or any(map(request.requestHeaders.hasHeader, _FORWARDING_HEADERS))
            # An https: page cannot open ws: to a domain, so a proxy has terminated TLS.
            or (request.getHeader(b"origin") or b"").lower().startswith(b"https://")
        )

    def allows_website(self, request: Any) -> bool:
        """Whether the page could then connect. If not, a 403 tells the operator why."""
        return (
            self._allows_any_origin
            or self.allows_handshake(request)
            # Browsers send this header to a domain only over https:.
            or request.requestHeaders.hasHeader(b"sec-fetch-site")
        )
