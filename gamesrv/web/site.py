"""HTTP with limits on connections and requests: the website's and the metrics' sites."""

from collections.abc import Awaitable, Mapping, Sequence
from http import HTTPStatus
from io import BytesIO
from typing import IO, Any, Protocol, runtime_checkable

from autobahn.twisted.resource import WebSocketResource
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel
from twisted.web.resource import Resource
from twisted.web.server import Request, Site

from gamesrv.net.connection_limits import ConnectionLimiter, ConnectionSlot
from gamesrv.net.factory import GameFactory
from gamesrv.net.requests import convert_exception
from gamesrv.net.sockets import (
    ClientSocket,
    abort_transport,
    close_transport,
    find_layer,
    is_loopback_listener,
    is_proxied,
)
from gamesrv.protocol.errors import LimitExceededError, Refusal
from gamesrv.protocol.wire import encode
from gamesrv.rules.game_types import GameRegistry
from gamesrv.util.addresses import get_peer_address
from gamesrv.web.hosts import HostPolicy
from gamesrv.web.origins import OriginPolicy
from gamesrv.web.responses import get_status_code
from gamesrv.web.static_files import FORBIDDEN_HOST, PLAIN_TEXT, StaticSiteResource

MAX_REQUEST_BYTES = 32 * 1024
IDLE_TIMEOUT_SECONDS = 15
MAX_SCRAPERS = 8
# To load a page, one browser opens this many connections.
CONNECTIONS_PER_BROWSER = 6


@runtime_checkable
class UploadHandler(Protocol):
    """A child of the root whose requests may exceed MAX_REQUEST_BYTES."""

    async def open_upload_file(self, request: Any, name: str, length: int | None) -> IO[bytes]:
        """Return the file for a body that has not been read yet. Raises Refusal."""


def create_game_site(
    game_factory: GameFactory, games: GameRegistry, resources: Mapping[str, Any]
) -> Site:
    root = StaticSiteResource(games, HostPolicy(game_factory.settings))
    for path, resource in resources.items():
        root.putChild(path.encode(), resource)
    return _BoundedSite(game_factory, root, game_factory.connection_limiter)


def create_metrics_site(game_factory: GameFactory, metrics: Resource) -> Site:
    root = Resource()
    root.putChild(b"metrics", _PrivateResource(metrics, HostPolicy(game_factory.settings)))
    # A separate limiter, because metrics matter most when the server is full.
    return _BoundedSite(game_factory, root, ConnectionLimiter(MAX_SCRAPERS, per_address=0))


class _BoundedSite(Site):
    noisy = False
    protocol: Any

    def __init__(
        self, game_factory: GameFactory, root: Resource, connection_limiter: ConnectionLimiter
    ) -> None:
        root.putChild(b"healthz", _HealthResource(game_factory))
        super().__init__(
            root,
            timeout=IDLE_TIMEOUT_SECONDS,
            reactor=game_factory.clock,
            parsePOSTFormSubmission=False,
        )
        self.requestFactory = _Request
        self.upload_handlers = {
            name.decode(): child
            for name, child in root.children.items()
            if isinstance(child, UploadHandler)
        }
        self.game_factory = game_factory
        self.connection_limiter = connection_limiter
        self.protocol = _BoundedChannel

    def buildProtocol(self, addr: IAddress | None) -> Any:
        return None if self.connection_limiter.is_exhausted else super().buildProtocol(addr)

    def log(self, request: Any) -> None:
        """Keep no access log, because any client could fill it."""


class _Request(Request):
    channel: Any
    content: Any
    _upload_admission: Deferred[bool] | None = None

    def gotLength(self, length: int | None) -> None:
        # Twisted sets a request's `path` only after its whole body.
        path = self.channel._path.partition(b"?")[0].decode("latin-1")
        prefix, separator, name = path[1:].partition("/")
        handler = self.channel.factory.upload_handlers.get(prefix)
        if handler is not None and separator and path.startswith("/"):
            self.channel.remaining_upload_bytes = length or 0
            pending_file = handler.open_upload_file(self, name, length)
            self._upload_admission = Deferred.fromCoroutine(self._admit_upload(pending_file))
        else:
            super().gotLength(length)

    def process(self) -> None:
        if self._upload_admission is None:
            super().process()
        else:
            self._upload_admission.addCallback(lambda is_ok: is_ok and Request.process(self))

    async def _admit_upload(self, pending_file: Awaitable[IO[bytes]]) -> bool:
        """Until `pending_file` resolves, read no further input and send no 100 Continue."""
        channel, expectation = self.channel, self.getHeader("Expect") or ""
        expects_continue = expectation.lower() == "100-continue" and channel._version == b"HTTP/1.1"
        self.requestHeaders.removeHeader("Expect")
        self.content = buffer = BytesIO()  # For the part that was read with the headers.
        channel.transport.pauseProducing()
        try:
            file = await pending_file
        except Exception as error:
            if self.channel is not None:
                channel.transport.resumeProducing()
                channel.reject_request(convert_exception(error))
            return False
        if self.channel is None:  # The client has disconnected.
            file.close()
            return False
        file.write(buffer.getvalue())
        self.content = file
        channel.transport.resumeProducing()
        if expects_continue:
            channel.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        return True


class _BoundedChannel(HTTPChannel):
    """Applies the connection and input limits, until the connection becomes a WebSocket."""

    factory: _BoundedSite
    transport: Any
    # Twisted's lower limits would close the connection without stating the limit.
    MAX_LENGTH = totalHeadersSize = MAX_REQUEST_BYTES
    _handlingRequest: bool
    _is_admitted = _has_delayed_eof = False
    _request_bytes = 0
    remaining_upload_bytes = 0
    """The unread part of an upload. It goes to a file, so it does not count as buffered input."""

    def connectionMade(self) -> None:
        super().connectionMade()
        self.slot = ConnectionSlot(self.factory.connection_limiter)
        self.is_loopback_listener = is_loopback_listener(self.transport)
        if (socket := find_layer(self.transport, ClientSocket)) is not None:
            socket.observer = self
        # Behind a PROXY header, the peer's address comes only with its first input.
        if not is_proxied(self.transport):
            self._admit_peer()

    def dataReceived(self, data: bytes) -> None:
        if not self._is_admitted:
            self._admit_peer()
        if self._request_bytes > MAX_REQUEST_BYTES:
            return  # It was rejected, and can read the response until the idle timeout.
        upload_bytes = min(len(data), self.remaining_upload_bytes)
        self.remaining_upload_bytes -= upload_bytes
        self._request_bytes += len(data) - upload_bytes
        self.factory.game_factory.inputs.buffer_limiter.record_size(self, self._request_bytes)
        if self._request_bytes > MAX_REQUEST_BYTES:
            self.factory.game_factory.counters.record_limit("request")
            self._write_error(413, f"The limit is {MAX_REQUEST_BYTES} bytes.")
            close_transport(self.transport)
        elif self.transport is not None and not self.transport.disconnecting:
            super().dataReceived(data)

    def reject_request(self, error: Refusal) -> None:
        """Respond with `error`, and discard further input until the idle timeout."""
        self._request_bytes = MAX_REQUEST_BYTES + 1
        self.setTimeout(IDLE_TIMEOUT_SECONDS)
        self._write_error(get_status_code(error), error.reason)
        close_transport(self.transport)

    def requestDone(self, request: Any) -> None:
        self._reset_request_size()
        super().requestDone(request)
        if self._has_delayed_eof and not self._handlingRequest:
            self.loseConnection()

    def delay_eof(self) -> bool:
        """A client that half-closes still gets the response to a complete request."""
        self._has_delayed_eof = self._handlingRequest and self.transport is not None
        return self._has_delayed_eof

    def on_backlog(self, byte_count: int) -> None:
        """Twisted limits the backlog of a response."""

    def release_limits(self) -> None:
        """Stop counting it against the limits: it has closed, or has become a WebSocket."""
        self.slot.release()
        self._reset_request_size()

    def count_buffered_bytes(self) -> int:
        return self._request_bytes

    def abort_over_limit(self, limit: str) -> None:
        self.factory.game_factory.counters.record_limit(limit)
        abort_transport(self.transport)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.release_limits()
        super().connectionLost(reason)
        # Their headers would stay in memory until the garbage collector frees this object.
        self.requests, self._transferDecoder = [], None

    def timeoutConnection(self) -> None:
        abort_transport(self.transport)

    def _reset_request_size(self) -> None:
        self._request_bytes = self.remaining_upload_bytes = 0
        self.factory.game_factory.inputs.buffer_limiter.record_size(self, 0)

    def _admit_peer(self) -> None:
        game_factory, peer = self.factory.game_factory, get_peer_address(self.getPeer())
        try:
            # A trusted proxy's connections belong to many clients, so the proxy must limit them.
            self.slot.admit_address(
                None if game_factory.proxies.is_trusted(peer) else peer,
                "http",
                CONNECTIONS_PER_BROWSER,
            )
        except LimitExceededError as error:
            game_factory.counters.record_limit(error.limit, peer)
            self._write_error(429, error.reason)
            self.loseConnection()
        self._is_admitted = True

    def _write_error(self, status: int, reason: str) -> None:
        body = encode({"message": reason})
        self.write(
            b"HTTP/1.1 %d %b\r\nContent-Type: application/json\r\nContent-Length: %d\r\n"
            b"Connection: close\r\n\r\n%b"
            % (status, HTTPStatus(status).phrase.encode(), len(body), body)
        )


class WebSocketUpgradeResource(WebSocketResource):
    def __init__(
        self, game_factory: GameFactory, protocol_factory: Any, origins: Sequence[str] = ()
    ) -> None:
        super().__init__(protocol_factory)
        self.protocol_factory = protocol_factory
        self._origins = OriginPolicy(origins or game_factory.settings.origin)
        self._hosts = HostPolicy(game_factory.settings)

    def render(self, request: Any) -> Any:
        # After DNS rebinding Origin equals Host, so only a validated Host may be compared.
        host = request.getHeader(b"host") if self._hosts.allows_handshake(request) else None
        if not self._origins.allows_origin(request.getHeader(b"origin"), host):
            request.setResponseCode(403)
            request.setHeader("Content-Type", PLAIN_TEXT)
            return (
                b"Pages from that site may not connect. The operator can allow it with --origin.\n"
            )
        if (request.getHeader(b"upgrade") or b"").lower() != b"websocket":
            request.setResponseCode(426)
            request.setHeader("Upgrade", "websocket")
            request.setHeader("Content-Type", PLAIN_TEXT)
            return b"This address is for WebSocket clients.\n"
        request.channel.release_limits()
        return super().render(request)


class _PrivateResource(Resource):
    """Wraps a resource that has no login, and that only its listener's address protects."""

    isLeaf = True

    def __init__(self, resource: Resource, hosts: HostPolicy) -> None:
        super().__init__()
        self._resource = resource
        self._hosts = hosts

    def render(self, request: Any) -> Any:
        resource = self._resource if self._hosts.allows_host(request) else FORBIDDEN_HOST
        return resource.render(request)


class _HealthResource(Resource):
    isLeaf = True

    def __init__(self, game_factory: GameFactory) -> None:
        super().__init__()
        self._game_factory = game_factory

    def render_GET(self, request: Request) -> bytes:
        request.setHeader("Content-Type", PLAIN_TEXT)
        if self._game_factory.is_healthy:
            return b"ok\n"
        request.setResponseCode(503)
        return (
            b"The store is damaged.\n"
            if self._game_factory.is_damaged
            else b"The store cannot commit.\n"
        )
