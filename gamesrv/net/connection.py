"""One client's connection: it assembles the parts, queues events, and opens and closes.

socket -> WireProtocol -> Input -> WireProtocol.decode -> Handler -> RequestRunner -> engine
socket <- Output <- Handler <- Connection.queue_event <- engine
"""

from collections.abc import Callable
from typing import Any, Protocol

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from gamesrv.net.connection_limits import ConnectionSlot
from gamesrv.net.factory import GameFactory
from gamesrv.net.input import Decoder, Input
from gamesrv.net.output import Output
from gamesrv.net.requests import RequestRunner, create_internal_error
from gamesrv.net.sockets import ClientSocket, abort_transport, find_layer
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import MAX_LINE_BYTES
from gamesrv.util.addresses import Address, get_peer_address
from gamesrv.util.keepalive import Keepalive

log = Logger()

# How long a peer has to read the last message and close, before it is aborted.
CLOSE_TIMEOUT_SECONDS = 5.0


class WireProtocol(Decoder, Protocol):
    """The Twisted protocol of a connection. It does the framing."""

    factory: GameFactory
    transport: Any
    protocol_name: str
    """The label in the metrics."""
    is_operator: bool
    """The operator is exempt from limits, and can connect to a full server."""

    def frame_messages(self, messages: list[bytes]) -> bytes: ...

    def send_ping(self) -> None: ...

    def close_gracefully(self, code: ErrorCode) -> None:
        """Close so that the data already written still arrives."""


class Handler(Protocol):
    """Translates messages to commands, and events to messages: the line protocol or an adapter."""

    def start(self) -> None:
        """Called once commands can run."""

    def receive_line(self, line: bytes) -> None:
        """Handle one message, or keep it for `run_pending`."""

    def reject_line(self, error: Refusal) -> None:
        """As `receive_line`, for a message that could not be decoded."""

    def run_pending(self) -> None:
        """Run the message that was kept, if any, unless the input is paused."""

    def deliver_event(self, event: Event) -> None:
        """Never called during a state change."""

    def send_ping(self) -> None: ...

    def format_close_message(self, error: Refusal) -> bytes: ...

    def stop(self) -> None:
        """Called once, before the session is released, even if `start` was not."""


class Connection:
    __slots__ = (
        "_abort_timer",
        "_events",
        "_has_delayed_eof",
        "_is_lost",
        "_slot",
        "_socket",
        "address",
        "factory",
        "handler",
        "input",
        "is_open",
        "keepalive",
        "output",
        "protocol",
        "requests",
        "transport",
    )

    def __init__(
        self, protocol: WireProtocol, create_handler: Callable[[Connection], Handler]
    ) -> None:
        self.protocol = protocol
        self.factory = factory = protocol.factory
        self.transport = protocol.transport
        self.address: Address | None = None
        self.is_open = True
        self._events: list[Event | Refusal] | None = None
        """Queued for delivery. A Refusal closes the connection."""
        self._is_lost = self._has_delayed_eof = False
        self._abort_timer: IDelayedCall | None = None
        self._slot = ConnectionSlot(factory.connection_limiter)
        self._socket = find_layer(self.transport, ClientSocket)
        if self._socket is not None:
            self._socket.observer = self
        self.input = Input(factory.inputs, self, protocol, is_limited=not protocol.is_operator)
        self.output = Output(factory.outputs, self, protocol.frame_messages)
        self.requests = RequestRunner(factory, self, self.input, self.output)
        self.keepalive = Keepalive(factory.keepalives, self)
        self.handler = create_handler(self)

    @property
    def protocol_name(self) -> str:
        return self.protocol.protocol_name

    # Opening.

    def open(self, *, is_peer_known: bool = True, forwarded_for: str = "") -> None:
        """Before a PROXY header arrives the peer is unknown, and `admit_peer` must follow."""
        self.factory.connections.add(self)
        try:
            channel = self.factory.open_channel(self, self.protocol.is_operator)
        except Refusal as error:
            self.close(error)
            return
        self.requests.channel = channel
        if is_peer_known:
            self.admit_peer(forwarded_for)
        if self.is_open:
            self.handler.start()

    def admit_peer(self, forwarded_for: str = "") -> None:
        peer = get_peer_address(self.transport.getPeer())
        self.address = self.factory.proxies.resolve_client_address(peer, forwarded_for)
        try:
            if not self.protocol.is_operator:
                self._slot.admit_address(self.address, "players")
        except LimitExceededError as error:
            self.record_limit(error.limit)
            self.close(error)

    def end_handshake(self) -> None:
        if self._socket is not None:
            self._socket.is_handshaking = False

    # Input.

    def run_pending(self) -> None:
        """Called after each read and each pause."""
        self.output.is_urgent = True
        self.handler.run_pending()

    def reject_long_line(self) -> None:
        self.record_limit("line")
        message = f"A line is at most {MAX_LINE_BYTES} bytes. Send less."
        self.handler.reject_line(Refusal(ErrorCode.LINE_TOO_LONG, message))

    def acknowledge_results(self) -> None:
        """Call for each line. One that follows all output shows that the output arrived."""
        channel = self.requests.channel
        if channel and channel.has_unseen_results and not (self.output.messages or self._events):
            channel.acknowledge_results()

    def charge(self, lines: float) -> None:
        self.input.charge(lines)

    def charge_for_seconds(self, seconds: float) -> None:
        self.requests.charge_for_seconds(seconds)

    def charge_for_output(self, size: int) -> None:
        self.requests.charge_for_output(size)

    # Events.

    def queue_event(self, event: Event | Refusal) -> None:
        if self._events is None:
            self._events = [event]
            self.factory.deliveries.add(self)
        else:
            self._events.append(event)

    def queue_close(self, error: Refusal) -> None:
        self.queue_event(error)
        self.factory.deliveries.add_urgent(self)

    def deliver_events(self) -> None:
        """An exception in the handler closes this connection, and affects nothing else."""
        if (events := self._events) is None:
            return
        self._events = None
        try:
            for event in events:
                if not self.is_open:
                    break
                if isinstance(event, Refusal):
                    self.close(event)
                else:
                    self.handler.deliver_event(event)
        except Exception:
            self.close_after_failure()

    # Keepalive.

    @property
    def last_input_time(self) -> float:
        return self.input.last_input_time

    def ping(self) -> None:
        self.handler.send_ping()

    def extend_keepalive(self) -> None:
        """Count the connection as alive now, for a client that cannot answer a ping."""
        self.input.last_input_time = self.factory.clock.seconds()

    def enable_tcp_keepalive(self) -> None:
        if self._socket is not None:
            settings = self.factory.settings
            self._socket.enable_tcp_keepalive(settings.ping_interval, settings.ping_timeout)

    # The socket's buffer.

    def get_backlog(self) -> int:
        return 0 if self._socket is None else self._socket.get_backlog()

    def on_backlog(self, byte_count: int) -> None:
        self.output.record_backlog(byte_count)

    def record_limit(self, limit: str) -> None:
        self.factory.counters.record_limit(limit, self.address)

    # Closing.

    def delay_eof(self) -> bool:
        """A client that half-closes still gets its replies, however late their commit is."""
        # Only once, or a stream of events could keep the connection open.
        if not self.input.pause_count and self.output.messages and not self._has_delayed_eof:
            self._has_delayed_eof = True
            self.input.pause_until(Deferred.fromCoroutine(self.output.wait_until_written()))
        return self.input.pause_count > 0

    def close(self, error: Refusal) -> None:
        """Send the buffered output and then `error`, and close. Further input is ignored."""
        if self.is_open:
            self._stop_handler()
            self.output.send(self._format_close_message(error))
            Deferred.fromCoroutine(self._close_after_output(error.code))

    def close_after_failure(self) -> None:
        """Log the exception being handled, and close with INTERNAL."""
        log.failure("Closing a {name} connection whose adapter failed", name=self.protocol_name)
        self.close(create_internal_error())

    def discard_output_and_close(self, error: Refusal) -> None:
        self.close(error)
        if self.output.messages:
            self.output.replace_messages([self._format_close_message(error)])

    def schedule_abort(self, seconds: float = CLOSE_TIMEOUT_SECONDS) -> None:
        """Abort the connection if it still exists after `seconds`."""
        clock, timer = self.factory.clock, self._abort_timer
        if timer is None:
            self._abort_timer = clock.callLater(seconds, self.abort)
        elif timer.active() and timer.getTime() > clock.seconds() + seconds:
            timer.reset(seconds)

    def abort(self) -> None:
        """`on_lost` follows in a later reactor iteration, so this is safe during a flush."""
        abort_transport(self.transport)

    def on_lost(self) -> None:
        self._is_lost = True
        self.input.discard()
        self._stop_handler()
        self.output.discard()
        if self._abort_timer is not None and self._abort_timer.active():
            self._abort_timer.cancel()
        self._slot.release()
        self.factory.remove_connection(self)

    async def _close_after_output(self, code: ErrorCode) -> None:
        await self.output.wait_until_written()
        if not self._is_lost:
            self.schedule_abort()
            self.protocol.close_gracefully(code)

    def _stop_handler(self) -> None:
        if self.is_open:
            self.is_open = False
            self.keepalive.stop()
            with log.failuresHandled("An adapter failed to clean up after its connection"):
                self.handler.stop()
            self.requests.close()

    def _format_close_message(self, error: Refusal) -> bytes:
        with log.failuresHandled("An adapter failed to format its last message"):
            return self.handler.format_close_message(error)
        return b""
