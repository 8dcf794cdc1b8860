"""Parses a server's address, and carries lines over TCP, TLS, ws or wss."""

from pathlib import Path
from typing import Any, Protocol
from urllib.parse import urlsplit

import attrs
from autobahn.twisted.websocket import WebSocketClientFactory, WebSocketClientProtocol
from cryptography import x509
from OpenSSL import SSL, crypto
from service_identity import VerificationError
from twisted.internet import endpoints, protocol, ssl
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IStreamClientEndpoint
from twisted.protocols.basic import LineReceiver
from twisted.python.failure import Failure

from gamesrv.client.errors import ConnectionFailed
from gamesrv.protocol.wire import MAX_LINE_BYTES

_SCHEME_ALIASES = {"telnet": "tcp", "http": "ws", "https": "wss"}
_DEFAULT_PORTS = {"tcp": 4000, "tls": 4000, "ws": 80, "wss": 443}


class LineHandler(Protocol):
    def line_received(self, line: bytes) -> None: ...
    def connection_lost(self, reason: str) -> None: ...


class Transport(Protocol):
    def send(self, line: bytes) -> None: ...
    def abort(self) -> None: ...


@attrs.frozen
class ServerEndpoint:
    scheme: str
    host: str
    port: int
    path: str
    ca_file: str | Path | None

    @classmethod
    def from_address(cls, address: str, ca_file: str | Path | None = None) -> ServerEndpoint:
        address = address.strip()
        try:
            url = urlsplit(address if "://" in address else f"tcp://{address}")
            scheme = _SCHEME_ALIASES.get(url.scheme, url.scheme)
            port = url.port or _DEFAULT_PORTS[scheme]
        except KeyError, ValueError:
            scheme = ""
        if scheme not in _DEFAULT_PORTS or not url.hostname:
            raise ConnectionFailed(
                f"{address!r} is not HOST:PORT, or an address that starts with tcp, tls, ws or wss"
            )
        is_site_url = url.scheme in ("http", "https") or url.path in ("", "/")
        path = f"{url.path.rstrip('/')}/ws" if is_site_url else url.path
        return cls(scheme, url.hostname, port, path, ca_file)

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}:{self.port}{self.path * self.scheme.startswith('ws')}"

    def connect(self, reactor: Any, handler: LineHandler) -> Deferred[Transport]:
        factory: Any
        if self.scheme.startswith("ws"):
            factory = WebSocketClientFactory(str(self), reactor=reactor)
            factory.setProtocolOptions(maxMessagePayloadSize=MAX_LINE_BYTES, openHandshakeTimeout=0)
            factory.protocol = _WebSocketProtocol
        else:
            factory = protocol.Factory.forProtocol(_TcpProtocol)
        factory.handler, factory.noisy = handler, False
        return self._create_endpoint(reactor).connect(factory)  # type: ignore[return-value]

    def _create_endpoint(self, reactor: Any) -> IStreamClientEndpoint:
        endpoint: IStreamClientEndpoint = endpoints.HostnameEndpoint(reactor, self.host, self.port)
        if self.scheme in ("tls", "wss"):
            # Twisted verifies the chain, and uses service-identity to verify the host name.
            options = ssl.optionsForClientTLS(self.host, trustRoot=self._load_trust_root())
            endpoint = endpoints.wrapClientTLS(options, endpoint)
        return endpoint

    def _load_trust_root(self) -> Any:
        if self.ca_file is None:
            return None
        try:
            certificates = x509.load_pem_x509_certificates(Path(self.ca_file).read_bytes())
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", "it contains no PEM certificate")
            raise ConnectionFailed(f"cannot read {self.ca_file}: {reason}") from None
        authorities = list(map(ssl.Certificate, map(crypto.X509.from_cryptography, certificates)))
        return ssl.trustRootFromCertificates(authorities)


class _TcpProtocol(LineReceiver):
    factory: Any
    transport: Any
    MAX_LENGTH = MAX_LINE_BYTES

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)

    def lineReceived(self, line: bytes) -> None:
        self.factory.handler.line_received(line)

    def connectionLost(self, reason: Failure = protocol.connectionDone) -> None:
        self.factory.handler.connection_lost(_describe_failure(reason))

    def send(self, line: bytes) -> None:
        self.sendLine(line)

    def abort(self) -> None:
        self.transport.abortConnection()


class _WebSocketProtocol(WebSocketClientProtocol):
    factory: Any
    transport: Any
    _handshake_error = ""

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self.factory.handler.line_received(payload)

    def failHandshake(self, reason: str) -> None:
        self._handshake_error = reason
        self.abort()

    def connectionLost(self, reason: Failure = protocol.connectionDone) -> None:
        super().connectionLost(reason)
        self.factory.handler.connection_lost(self._handshake_error or _describe_failure(reason))

    def send(self, line: bytes) -> None:
        if self.state == self.STATE_OPEN:
            self.sendMessage(line)

    def abort(self) -> None:
        self.transport.abortConnection()


def _describe_failure(reason: Failure) -> str:
    error: Any = reason.value
    if isinstance(error, VerificationError):
        return "its certificate is for another host name"
    if isinstance(error, SSL.Error):
        detail = str(error.args[0][-1][-1]) if error.args[0] else "the connection was closed"
        return "its certificate is not trusted" if "verify" in detail else f"TLS failed: {detail}"
    return "the connection was closed"
