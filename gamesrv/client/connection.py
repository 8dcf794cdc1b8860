"""One connection to the server. It matches replies to requests, and runs the keepalive."""

from collections.abc import Callable
from itertools import count
from typing import Any

from twisted.internet.defer import Deferred, TimeoutError, fail
from twisted.internet.error import ConnectError, DNSLookupError
from twisted.python.failure import Failure

from gamesrv.client.errors import ClientError, ConnectionFailed, ConnectionLost, Refused
from gamesrv.client.lines import Event, Reply, format_request, parse_line
from gamesrv.client.transports import ServerEndpoint, Transport
from gamesrv.protocol.wire import MAX_LINE_BYTES, JsonObject
from gamesrv.util.keepalive import Keepalive, KeepaliveScheduler

WELCOME_TIMEOUT_SECONDS = 10


class Connection:
    def __init__(
        self, reactor: Any, keepalive_seconds: float, on_event: Callable[[Event], None]
    ) -> None:
        """Ping after `keepalive_seconds` without input, and abort if the same time passes again."""
        self._reactor = reactor
        self._keepalive_seconds = keepalive_seconds
        self._on_event = on_event
        self._transport: Transport | None = None
        self._keepalive: Keepalive | None = None
        self.last_input_time: float = reactor.seconds()
        self._request_ids = map(str, count(1))
        self._pending_replies: dict[str, Deferred[JsonObject]] = {}
        self._welcome: Deferred[None] = Deferred()
        self._close_error: ClientError | None = None
        self.is_open = False
        self.closed: Deferred[ClientError] = Deferred()
        """Fires with the reason, which is a Refused if the server sent session.error."""

    async def open(self, endpoint: ServerEndpoint) -> None:
        """Connect, and wait for session.welcome."""
        result = endpoint.connect(self._reactor, self)
        try:
            self._transport = await result.addTimeout(WELCOME_TIMEOUT_SECONDS, self._reactor)
            await self._welcome.addTimeout(WELCOME_TIMEOUT_SECONDS, self._reactor)
        except (ConnectError, DNSLookupError, ConnectionLost, ValueError, TimeoutError) as error:
            self.abort()
            raise ConnectionFailed(
                f"cannot connect to {endpoint}: {_describe_error(error)}"
            ) from None

    def send_request(
        self, command: str, match: str | None, data: JsonObject
    ) -> Deferred[JsonObject]:
        line = format_request(request_id := next(self._request_ids), command, match, data)
        if len(line) > MAX_LINE_BYTES:
            reason = f"The request is {len(line)} bytes, and the limit is {MAX_LINE_BYTES}."
            return fail(Refused.from_code("LINE_TOO_LONG", reason))
        if not self.is_open:
            return fail(ConnectionLost("the connection was closed"))
        self._pending_replies[request_id] = reply = Deferred[JsonObject]()
        self._send_line(line)
        return reply

    def abort(self) -> None:
        if self._transport is not None:
            self._transport.abort()

    def line_received(self, line: bytes) -> None:
        self.last_input_time = self._reactor.seconds()
        if self._keepalive is not None:
            self._keepalive.receive_pong()
        message = parse_line(line)
        if isinstance(message, Reply):
            self._complete_request(message.id, message.code, message.data)
        elif message is not None:
            self._handle_event(message)
        elif line == b"PING":
            self._send_line(b"PONG")
        elif not self.is_open:
            self._close_error = ConnectionLost("the server does not use the line protocol")
            self.abort()

    def connection_lost(self, reason: str) -> None:
        self.is_open, self._transport = False, None
        if self._keepalive is not None:
            self._keepalive.stop()
        error = self._close_error or ConnectionLost(reason)
        if not self._welcome.called:
            self._welcome.errback(error)
        self.closed.callback(error)
        for request_id in list(self._pending_replies):
            self._pending_replies.pop(request_id).errback(ConnectionLost(str(error)))

    def ping(self) -> None:
        self._send_line(b"PING")

    def _handle_event(self, event: Event) -> None:
        if event.command == "session.welcome":
            self.is_open = True
            reactor, timeout = self._reactor, self._keepalive_seconds
            scheduler = KeepaliveScheduler(reactor, timeout, timeout, reactor.seconds)
            self._keepalive = Keepalive(scheduler, self)
            self._welcome.callback(None)
        elif event.command != "session.error":
            self._on_event(event)
        elif "id" in event.data:
            self._complete_request(event.data["id"], event.data["code"], event.data)
        else:
            self._close_error = Refused.from_code(event.data["code"], event.data["reason"])

    def _complete_request(self, request_id: str, code: str | None, data: JsonObject) -> None:
        reply = self._pending_replies.pop(request_id)
        reply.callback(data if code is None else Failure(Refused.from_code(code, data["reason"])))

    def _send_line(self, line: bytes) -> None:
        if self._transport is not None:
            self._transport.send(line)


def _describe_error(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return f"no session.welcome arrived within {WELCOME_TIMEOUT_SECONDS} seconds"
    return str(error).rstrip(".")
