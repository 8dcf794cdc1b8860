"""The factory that all protocols share. It owns the engine, and the state of all connections."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from autobahn.twisted.websocket import WebSocketServerFactory
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import ServerFactory

from gamesrv.commands.channel import CommandChannel
from gamesrv.commands.context import AdminService
from gamesrv.core.client import Client
from gamesrv.core.engine import Engine
from gamesrv.core.lifecycle import EngineState
from gamesrv.net.background import BackgroundRunner
from gamesrv.net.connection_limits import ConnectionLimiter
from gamesrv.net.counters import MetricCounters
from gamesrv.net.deflate import accept_deflate
from gamesrv.net.delivery import DeliveryQueue
from gamesrv.net.input import InputScheduler
from gamesrv.net.output import OutputScheduler
from gamesrv.net.proxies import TrustedProxies
from gamesrv.net.sockets import SocketPacer
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject
from gamesrv.settings import Settings
from gamesrv.util.addresses import Address
from gamesrv.util.clocks import ServerClock
from gamesrv.util.keepalive import KeepaliveScheduler

STOP_TIMEOUT_SECONDS = 1.0


class ManagedConnection(Protocol):
    @property
    def protocol_name(self) -> str: ...

    def close(self, error: Refusal) -> None: ...

    def discard_output_and_close(self, error: Refusal) -> None: ...

    def schedule_abort(self, seconds: float) -> None: ...


class ThreadQueue(Protocol):
    def submit(self, address_key: Any, work: Callable[[], Any], /) -> Deferred[Any]: ...


class GameFactory(WebSocketServerFactory):
    service: AdminService
    """For the operator's connections."""

    def __init__(
        self,
        server_clock: ServerClock,
        settings: Settings,
        engine: Engine,
        thread_queue: ThreadQueue,
    ) -> None:
        """`thread_queue` runs blocking work other than password hashing."""
        super().__init__(reactor=server_clock.reactor, server="")
        self.engine = engine
        self.server_clock = server_clock
        self.clock = clock = server_clock.reactor
        self.settings = settings
        self.thread_queue = thread_queue
        if settings.compress:
            self.perMessageCompressionAccept = accept_deflate
        self.counters = MetricCounters()
        self.keepalives = KeepaliveScheduler(
            clock, settings.ping_interval, settings.ping_timeout, server_clock.get_running_time
        )
        self.proxies = TrustedProxies(settings.trusted_proxy)
        self.connection_limiter = ConnectionLimiter(settings.max_connections, settings.per_address)
        background = BackgroundRunner(clock)
        self.pacer = SocketPacer(background)
        self.outputs: OutputScheduler = OutputScheduler(
            clock, settings, background, lambda: self.deliveries.deliver_new(), engine.commit
        )
        self.deliveries = DeliveryQueue(clock, background, self.outputs.schedule_flush)
        self.inputs = InputScheduler(clock, settings, self.outputs, background)
        self.connections: set[ManagedConnection] = set()
        self.protocol_names: list[str] = []
        """Those that `count_connections` reports even with no connection."""
        self.plain_text_hint = ""
        """Tells a person who types on the telnet port where to connect instead."""
        self.is_damaged = False
        self._all_closed: Deferred[None] | None = None
        engine.on_write = self.outputs.schedule_flush
        engine.on_commit = lambda seconds: self.counters.observe_commit(seconds)
        engine.on_commit_failed = self._close_after_failed_commit

    @property
    def is_healthy(self) -> bool:
        return self.engine.state is EngineState.ACTIVE and not self.is_damaged

    def open_channel(self, client: Client, is_operator: bool = False) -> CommandChannel:
        """Raises Refusal if the engine has no state loaded."""
        if self.engine.services is None:
            raise Refusal(ErrorCode.UNAVAILABLE, "The server cannot read its data. Try later.")
        return CommandChannel(self.engine.services, client, self.service if is_operator else None)

    async def run_command(
        self, address: Address | None, name: str, match: str | None = None, /, **data: Any
    ) -> JsonObject:
        """Run a command without a connection, and return once its writes are stored.

        Internal commands are allowed. Raises Refusal, also if the commit fails.
        """
        reply = await self.query(address, name, match, **data)
        await self.outputs.wait_for_commit()
        return reply

    async def query(
        self, address: Address | None, name: str, match: str | None = None, /, **data: Any
    ) -> JsonObject:
        """As `run_command`, but the reply may reflect changes that are not stored yet."""
        channel = self.open_channel(_NullConnection(address))
        outcome = channel.run_command(name, match, data, allow_internal=True)
        return (await outcome if isinstance(outcome, Deferred) else outcome) or {}

    def count_connections(self) -> dict[str, int]:
        counts = Counter(connection.protocol_name for connection in self.connections)
        return dict.fromkeys(self.protocol_names, 0) | counts

    def remove_connection(self, connection: ManagedConnection) -> None:
        self.connections.discard(connection)
        if self._all_closed is not None and not self.connections:
            all_closed, self._all_closed = self._all_closed, None
            all_closed.callback(None)

    def close(self) -> Deferred[None]:
        """Stop the engine and close all connections. The Deferred fires when they are gone."""
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        self.outputs.flush()
        await self.engine.stop()
        hint = "When it is back, connect and send session.resume."
        for connection in self.connections:
            connection.close(Refusal(ErrorCode.UNAVAILABLE, "The server is stopping.", hint))
        written = self.outputs.wait_for_commit()
        self.outputs.flush()
        with suppress(Refusal):
            await written
        for connection in self.connections:
            connection.schedule_abort(STOP_TIMEOUT_SECONDS)
        if self.connections:
            self._all_closed = Deferred()
            await self._all_closed

    def _close_after_failed_commit(self, error: Refusal) -> None:
        self.counters.failed_commits += 1
        for connection in self.connections:
            connection.discard_output_and_close(error)
        self.outputs.fail_waiters(error)


class _NullConnection:
    """The ClientConnection of a command that has no connection."""

    is_open = True

    def __init__(self, address: Address | None) -> None:
        self.address = address

    def _ignore(self, *args: Any, **kwargs: Any) -> None:
        pass

    queue_event = queue_close = deliver_events = _ignore
    charge = charge_for_output = charge_for_seconds = _ignore


class ProtocolFactory(ServerFactory):
    """Builds the protocols of one port or URL path. Their `factory` is the shared GameFactory."""

    noisy = False

    def __init__(self, shared: GameFactory, protocol_class: type[Any]) -> None:
        self._shared = shared
        self._protocol_class = protocol_class

    def buildProtocol(self, addr: IAddress | None) -> Any:
        if self._shared.connection_limiter.is_exhausted and not self._protocol_class.is_operator:
            return None
        protocol = self._protocol_class()
        protocol.factory, protocol.protocol_factory = self._shared, self
        return protocol
