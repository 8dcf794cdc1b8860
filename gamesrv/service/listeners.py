"""Listening ports: from an option's value to a bound socket and its log line."""

from collections.abc import Callable
from typing import Any

import attrs
from twisted.internet import endpoints
from twisted.internet.address import IPv6Address, UNIXAddress
from twisted.internet.defer import Deferred, maybeDeferred, succeed
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IAddress, IProtocolFactory, IStreamServerEndpoint
from twisted.logger import Logger
from twisted.protocols.policies import WrappingFactory
from twisted.protocols.tls import TLSMemoryBIOFactory, TLSMemoryBIOProtocol
from twisted.python.failure import Failure

from gamesrv.net.factory import GameFactory
from gamesrv.net.haproxy import ProxyHeaderWrapper
from gamesrv.net.proxies import TrustedProxies
from gamesrv.net.sockets import PortOpener, TcpPort
from gamesrv.protocol.errors import StartupError
from gamesrv.service.endpoints import parse_endpoint
from gamesrv.util.addresses import get_peer_address

log = Logger(namespace="gamesrv")


@attrs.frozen
class ListenerType:
    option: str
    """The setting that lists its endpoints."""
    create_factory: Callable[[], Any]
    """Called only if it has an endpoint."""
    usage: str
    """How to connect. A template with {authority}, {terminal_command}, and {s} for TLS schemes."""
    is_http: bool = False
    serves_players: bool = True

    def create_listeners(self, factory: GameFactory) -> list[Listener]:
        values = getattr(factory.settings, self.option)
        descriptions = [value for value in values if value.lower() != "off"]
        protocol_factory = self.create_factory() if descriptions else None
        return [Listener(self, value, protocol_factory, factory) for value in descriptions]


class Listener:
    def __init__(
        self,
        listener_type: ListenerType,
        description: str,
        protocol_factory: Any,
        factory: GameFactory,
    ) -> None:
        self.type = listener_type
        self.option = listener_type.option
        self.description = description
        self.port: TcpPort | None = None
        try:
            self.endpoint = parse_endpoint(description, factory.settings)
        except (ValueError, StartupError) as error:
            raise self._create_error(str(error)) from None
        if (certificate := self.endpoint.certificate) is not None:
            protocol_factory = _TlsFactory(certificate, False, protocol_factory, factory.clock)
        # A proxy sends its header before any TLS.
        if self.endpoint.is_proxied:
            protocol_factory = _ProxyHeaderFactory(protocol_factory, factory.proxies)
        self._protocol_factory = protocol_factory
        has_handshake = certificate is not None or listener_type.is_http
        self._opener = PortOpener(factory.clock, factory.pacer, has_handshake=has_handshake)

    def listen(self) -> None:
        """Open the port, unless it is open. Clients wait in its backlog until `start_accepting`."""
        if self.port is not None:
            return
        # The endpoints that `parse_endpoint` allows all open synchronously.
        results: list[TcpPort | Failure] = []
        maybeDeferred(self._open_port).addBoth(results.append)
        if isinstance(result := results[0], Failure):
            raise self._create_error(_format_listen_error(result.value))
        self.port = result
        result.stopReading()

    def start_accepting(self) -> None:
        assert self.port is not None
        self.port.startReading()

    def stop(self) -> Deferred[Any]:
        port, self.port = self.port, None
        return succeed(None) if port is None else maybeDeferred(port.stopListening)

    def get_public_port(self) -> int | None:
        """Return None behind a proxy, whose port is unknown, and on a UNIX socket."""
        assert self.port is not None
        return None if self.endpoint.is_proxied else getattr(self.port.getHost(), "port", None)

    def format_announcement(self) -> str:
        """Return the address, and how to connect to it."""
        assert self.port is not None
        address: Any = self.port.getHost()
        if isinstance(address, UNIXAddress):
            return f"Listening on {self.description} (--{self.option})"
        is_ipv6, port = isinstance(address, IPv6Address), address.port
        bound = f"[{address.host}]:{port}" if is_ipv6 else f"{address.host}:{port}"
        if self.endpoint.is_proxied:
            return f"Listening on {bound} (--{self.option}) for a proxy"
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address.host, address.host)
        authority = f"[{host}]:{port}" if is_ipv6 else f"{host}:{port}"
        is_tls = self.endpoint.certificate is not None
        command = f"openssl s_client -connect {authority}" if is_tls else f"telnet {host} {port}"
        usage = self.type.usage.format(
            authority=authority, terminal_command=command, s="s" if is_tls else ""
        )
        return f"Listening on {bound} (--{self.option}); {usage}"

    def _open_port(self) -> Deferred[Any]:
        endpoint: IStreamServerEndpoint = endpoints.serverFromString(
            self._opener, self.endpoint.socket
        )
        return endpoint.listen(self._protocol_factory)

    def _create_error(self, reason: str) -> StartupError:
        return StartupError(f"cannot listen on --{self.option} {self.description}: {reason}")


class _TlsFactory(TLSMemoryBIOFactory):
    def buildProtocol(self, addr: IAddress | None) -> Any:
        """Twisted would wrap the None with which a full server rejects a connection."""
        protocol = self.wrappedFactory.buildProtocol(addr)
        # Not Twisted's default class, which delays writes to merge them. Output is batched already.
        return None if protocol is None else TLSMemoryBIOProtocol(self, protocol)


class _ProxyHeaderFactory(WrappingFactory[ProxyHeaderWrapper]):
    def __init__(self, factory: IProtocolFactory, proxies: TrustedProxies) -> None:
        super().__init__(factory)
        self._proxies = proxies

    def buildProtocol(self, addr: IAddress | None) -> Any:
        if self._proxies.may_send_proxy_header(peer := get_peer_address(addr)):
            protocol = self.wrappedFactory.buildProtocol(addr)
            return None if protocol is None else ProxyHeaderWrapper(self, protocol)
        log.warn("Rejected {peer} on a haproxy: port: it is not a --trusted-proxy", peer=peer)
        return None


def _format_listen_error(error: Any) -> str:
    if isinstance(error, CannotListenError):
        suffix = f" (address {error.interface})" if error.interface else ""
        return f"{getattr(error.socketError, 'strerror', None) or error.socketError}{suffix}"
    if isinstance(error, OSError) and error.filename2:  # A UNIX socket's lock, which is a symlink.
        return str(error.strerror)
    if isinstance(error, IndexError):
        return "systemd has passed no such socket"
    return f"{error} is not set" if isinstance(error, KeyError) else str(error)
