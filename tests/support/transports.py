"""Transports between a test client and a server."""

import select
import socket
import time

from twisted.internet.address import IPv4Address
from twisted.internet.error import ConnectionDone
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure

# Only a failing test ever waits this long.
TIMEOUT_SECONDS = 20


class ReadTimeoutError(AssertionError):
    """The server sent no data within the timeout."""


class MemoryTransport(StringTransport):
    """Both ends of an in-memory connection, on a fake clock."""

    def __init__(self, clock, protocol, host):
        super().__init__(peerAddress=IPv4Address("TCP", host, 50000))
        self._clock = clock
        self.protocol = protocol
        self._unread = []
        protocol.makeConnection(self)

    def send(self, data, settle=True):
        self._unread.append(data)
        self._deliver_input()
        if settle:
            self._clock.advance(0)

    def receive(self):
        """Return the pending bytes, or b"" if the server has closed the connection."""
        self._clock.advance(0)
        data = self.value()
        self.clear()
        if not data and self.connected and not self.disconnecting:
            raise ReadTimeoutError
        return data

    def close(self):
        self._notify_connection_lost()
        self._clock.advance(0)

    def resumeProducing(self):
        self.producerState = "producing"
        self._clock.callLater(0, self._deliver_input)

    def pauseProducing(self):
        self.producerState = "paused"

    def unregisterProducer(self):
        self.producer = None

    def loseConnection(self):
        self.disconnecting = True
        self._clock.callLater(0, self._notify_connection_lost)

    abortConnection = loseWriteConnection = loseConnection

    def _deliver_input(self):
        while self._unread and self.connected and self.producerState == "producing":
            self.protocol.dataReceived(self._unread.pop(0))

    def _notify_connection_lost(self):
        if self.connected:
            self.connected = False
            self.protocol.connectionLost(Failure(ConnectionDone()))


class SocketTransport:
    """A real socket. While it waits, it calls `iterate_reactor`, if that is given."""

    def __init__(self, address, iterate_reactor=None, receive_buffer=None, source=None):
        self._iterate_reactor = iterate_reactor
        is_path = isinstance(address, str)
        family = socket.AF_INET6 if not is_path and ":" in address[0] else socket.AF_INET
        self.socket = socket.socket(socket.AF_UNIX if is_path else family)
        if source:
            self.socket.bind((source, 0))
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        if not is_path:
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.connect(address)
        self.socket.setblocking(False)

    def send(self, data, settle=True):
        while data:
            self._wait_for_socket(select.POLLOUT)
            data = data[self.socket.send(data) :]
        if settle and self._iterate_reactor:
            self._iterate_reactor()

    def receive(self):
        self._wait_for_socket(select.POLLIN)
        try:
            return self.socket.recv(1 << 16)
        except ConnectionResetError:
            return b""

    def close(self):
        self.socket.close()

    def _wait_for_socket(self, poll_events):
        poll = select.poll()
        poll.register(self.socket, poll_events)
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not poll.poll(0 if self._iterate_reactor else 100):
            if time.monotonic() > deadline:
                raise ReadTimeoutError
            if self._iterate_reactor:
                self._iterate_reactor()
