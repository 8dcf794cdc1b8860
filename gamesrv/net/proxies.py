"""The proxies that are trusted to report a client's address."""

import re
from collections.abc import Iterable

from gamesrv.protocol.errors import StartupError
from gamesrv.util.addresses import Address, parse_address, parse_network
from gamesrv.util.quoting import quote_text

# Some proxies append the client's port, and then enclose an IPv6 address in brackets.
_HOP_WITH_PORT = re.compile(r"(?:\[([^]]+)\]|([0-9.]+))(?::[0-9]{1,5})?")


class TrustedProxies:
    """An address of None is a peer on a UNIX socket, which the file's permissions admitted."""

    def __init__(self, trusted: Iterable[str]) -> None:
        self._networks = []
        for text in trusted:
            try:
                self._networks.append(parse_network(text))
            except ValueError:
                raise StartupError(
                    f"--trusted-proxy cannot be {quote_text(text)}: "
                    f"expected an address or a network"
                ) from None

    def is_trusted(self, peer: Address | None) -> bool:
        return peer is None or any(peer in network for network in self._networks)

    def may_send_proxy_header(self, peer: Address | None) -> bool:
        """A port that requires the header is for a proxy, so by default it admits loopback."""
        return self.is_trusted(peer) or (
            not self._networks and peer is not None and peer.is_loopback
        )

    def resolve_client_address(self, peer: Address | None, forwarded_for: str) -> Address | None:
        """Each proxy appends its own peer. Entries left of an untrusted address may be forged."""
        for hop in map(str.strip, reversed(forwarded_for.split(","))):
            if not hop:
                continue  # Empty list elements are ignored (RFC 9110, 5.6.1.2).
            parsed = _HOP_WITH_PORT.fullmatch(hop)
            address = parse_address((parsed[1] or parsed[2]) if parsed else hop)
            if address is None or not self.is_trusted(peer):
                break
            peer = address
        return peer
