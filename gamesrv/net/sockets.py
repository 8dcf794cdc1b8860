"""Subclasses of Twisted's ports and transports that keep each reactor iteration short.

They use private attributes of their base classes, which tests/net/test_sockets.py checks.
"""

import os
import socket
from collections import OrderedDict
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import Any, Protocol

from twisted.internet import tcp, unix
from twisted.internet.main import CONNECTION_DONE, CONNECTION_LOST
from twisted.logger import Logger
from twisted.protocols.policies import ProtocolWrapper
from twisted.protocols.tls import TLSMemoryBIOProtocol
from twisted.python.failure import Failure

from gamesrv.net.background import BackgroundRunner
from gamesrv.net.haproxy import ProxyHeaderWrapper
from gamesrv.util.addresses import get_peer_address

log = Logger()

# A few times the cost of accepting a connection and sending its first message.
ACCEPT_INTERVAL_SECONDS = 0.002
MAX_ACCEPTS_PER_ITERATION = 6
KEEPALIVE_PROBES = 4
MAX_KEEPALIVE_SECONDS = 32_767


class SocketObserver(Protocol):
    def on_backlog(self, byte_count: int) -> None:
        """Called after a write that left `byte_count` bytes in the transport's buffer."""

    def delay_eof(self) -> bool:
        """Return True to stay open after EOF. It is read again after `resumeProducing`."""


class ClientSocket(tcp.Server):
    # Twisted's 64 KB would stay in memory for each client whose input is postponed.
    bufferSize = 16 * 1024

    def __init__(self, sock: socket.socket, protocol: Any, client: Any, port: Any, *args: Any):
        self._pacer: SocketPacer = port.pacer
        self.is_handshaking: bool = port.has_handshake
        """While True, it is read in the background, since TLS and HTTP compute as they read."""
        self.observer: SocketObserver | None = None
        self.producer = None
        self._discard_buffers()
        super().__init__(sock, protocol, client, port, *args)
        # Replaces two strings for each connection, which no log shows.
        self.logstr = self.repstr = "a client"
        # UNIX sockets have neither option. Without the second, telnet's Synch loses a byte.
        with suppress(OSError):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)

    def doRead(self) -> Any:
        if self.is_handshaking:
            self.stopReading()
            self._pacer.queue_handshake(self)
            return None
        try:
            data = self.socket.recv(self.bufferSize)
        except OSError as error:
            return None if isinstance(error, BlockingIOError) else CONNECTION_LOST
        if not data:
            return CONNECTION_DONE
        self.protocol.dataReceived(data)
        return None

    def read_handshake(self) -> None:
        reason: Any = CONNECTION_LOST
        with log.failuresHandled("A handshake failed"):
            self.startReading()
            reason = super().doRead()
        if reason:
            self.readConnectionLost(Failure(reason))

    def stopReading(self) -> None:
        self._pacer.handshakes.pop(self, None)
        super().stopReading()

    def write(self, data: bytes) -> None:
        """Try the socket first. Polling for writability, as Twisted does, adds 47% to a move."""
        # A producer relies on `doWrite` to resume it.
        if not (self.dataBuffer or self._tempDataLen or self.producer) and self.connected:
            try:
                sent_count = self.socket.send(data)
            except OSError:
                sent_count = 0  # `doWrite` meets the same error, and reports it.
            if sent_count == len(data):
                return
            data = data[sent_count:]
        super().write(data)
        if self.observer is not None:
            self.observer.on_backlog(self.get_backlog())

    def get_backlog(self) -> int:
        """Return the number of bytes that the kernel has not accepted yet."""
        return len(self.dataBuffer) - self.offset + self._tempDataLen

    def readConnectionLost(self, reason: Failure) -> None:
        self.stopReading()
        self._pacer.queue_close(self, reason, is_eof=True)

    def connectionLost(self, reason: Failure) -> None:
        self.connected = 0
        self._discard_buffers()
        self.stopReading()
        self.stopWriting()
        self._pacer.queue_close(self, reason, is_eof=False)

    def finish_close(self, reason: Failure, is_eof: bool) -> None:
        if is_eof and self.connected and self.observer and self.observer.delay_eof():
            return
        super().connectionLost(reason)
        self._discard_buffers()

    def _discard_buffers(self) -> None:
        """The garbage collector may free this object much later."""
        self.dataBuffer, self.offset, self._tempDataBuffer, self._tempDataLen = b"", 0, [], 0

    def enable_tcp_keepalive(self, interval: float, timeout: float) -> None:
        """Have the kernel detect a dead peer, for protocols that have no ping."""
        options = {
            "TCP_KEEPIDLE": interval,
            "TCP_KEEPINTVL": timeout / KEEPALIVE_PROBES,
            "TCP_KEEPCNT": KEEPALIVE_PROBES,
        }
        with suppress(OSError):
            set_option = self.socket.setsockopt
            set_option(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            for name in options.keys() & vars(socket):
                seconds = min(ceil(options[name]), MAX_KEEPALIVE_SECONDS)
                set_option(socket.IPPROTO_TCP, getattr(socket, name), seconds)
            # Probes stop while output is unacknowledged, and this option covers that time.
            if hasattr(socket, "TCP_USER_TIMEOUT"):
                seconds = min(ceil(interval + timeout), 2 * MAX_KEEPALIVE_SECONDS)
                set_option(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * seconds)


class SocketPacer:
    """Spreads handshakes and closes over reactor iterations."""

    def __init__(self, background: BackgroundRunner) -> None:
        self._background = background
        self.handshakes: OrderedDict[ClientSocket, None] = OrderedDict()
        """They are not polled meanwhile, which would make every iteration longer."""
        self._closes: dict[ClientSocket, tuple[Failure, bool]] = {}

    def queue_handshake(self, transport: ClientSocket) -> None:
        self.handshakes[transport] = None
        self._background.drain_queue(self.handshakes, self._read_next)

    def queue_close(self, transport: ClientSocket, reason: Failure, *, is_eof: bool) -> None:
        if not is_eof or transport not in self._closes:
            self._closes[transport] = reason, is_eof
        self._background.drain_queue(self._closes, self._close_next)

    def _read_next(self) -> None:
        self.handshakes.popitem(last=False)[0].read_handshake()

    def _close_next(self) -> None:
        # Newest first, so that a mass disconnect does not delay the release of a later session.
        transport, (reason, is_eof) = self._closes.popitem()
        transport.finish_close(reason, is_eof)


class TcpPort(tcp.Port):
    transport: Any = ClientSocket
    reactor: Any
    pacer: SocketPacer
    has_handshake: bool
    _accept_time = 0.0

    def doRead(self) -> None:
        """During a connection storm, Twisted would accept more in each iteration."""
        previous_time, self._accept_time = self._accept_time, self.reactor.seconds()
        allowance = int((self._accept_time - previous_time) / ACCEPT_INTERVAL_SECONDS)
        self.numberAccepts = max(1, min(MAX_ACCEPTS_PER_ITERATION, allowance))
        super().doRead()


class UnixSocket(ClientSocket, unix.Server):
    pass


class UnixPort(unix.Port, TcpPort):
    transport: Any = UnixSocket

    def set_path(self, path: Path) -> None:
        """Closing the port removes its path, which is wrong if it was bound by a relative one."""
        self._bindPath = os.fsencode(path)


class PortOpener:
    """Takes the place of the reactor for Twisted's server endpoints, to open the ports above."""

    def __init__(self, reactor: Any, pacer: SocketPacer, *, has_handshake: bool = False) -> None:
        self._reactor = reactor
        self._pacer = pacer
        self._has_handshake = has_handshake

    def listenTCP(self, port: int, factory: Any, **options: Any) -> TcpPort:
        return self._start_port(TcpPort(port, factory, reactor=self._reactor, **options))

    def listenUNIX(self, path: Any, factory: Any, **options: Any) -> UnixPort:
        return self._start_port(UnixPort(path, factory, reactor=self._reactor, **options))

    def adoptStreamPort(self, descriptor: int, family: int, factory: Any) -> TcpPort:
        port: TcpPort
        if family == socket.AF_UNIX:
            port = UnixPort._fromListeningDescriptor(self._reactor, descriptor, factory)
        else:
            port = TcpPort._fromListeningDescriptor(self._reactor, descriptor, family, factory)
        return self._start_port(port)

    def _start_port[Port: TcpPort](self, port: Port) -> Port:
        port.pacer, port.has_handshake = self._pacer, self._has_handshake
        port.startListening()
        return port


def find_layer[Layer](transport: Any, layer_class: type[Layer]) -> Layer | None:
    """Return the instance of `layer_class` among `transport` and the transports that it wraps."""
    while not isinstance(transport, layer_class):
        if not isinstance(transport, ProtocolWrapper):
            return None
        transport = transport.transport
    return transport


def is_proxied(transport: Any) -> bool:
    return find_layer(transport, ProxyHeaderWrapper) is not None


def is_loopback_listener(transport: Any) -> bool:
    """Whether its port is bound to loopback, without TLS or PROXY. The port must be open."""
    address = isinstance(transport, ClientSocket) and get_peer_address(transport.server.getHost())
    return bool(address and address.is_loopback)


def close_transport(transport: Any, *, should_linger: bool = True) -> None:
    # Closing with unread input sends a reset, which can destroy output in transit. TLS has no
    # half-close.
    if should_linger and find_layer(transport, TLSMemoryBIOProtocol) is None:
        transport.loseWriteConnection()
    else:
        transport.loseConnection()


def abort_transport(transport: Any) -> None:
    """`connectionLost` follows in a later reactor iteration."""
    (find_layer(transport, ClientSocket) or transport).abortConnection()
