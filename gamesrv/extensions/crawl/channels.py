"""The file descriptors of a crawl process: two datagram sockets and a pseudo-terminal."""

import os
import socket
import termios
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

# For each reactor iteration, so that a game with continuous output cannot block the server.
DATAGRAM_BATCH_SIZE = 32
MAX_DATAGRAM_BYTES = 8192
MAX_QUEUED_DATAGRAMS = 8192


class _Descriptor:
    """The methods that the reactor requires of every reader and writer."""

    def logPrefix(self) -> str:
        return "crawl"

    def connectionLost(self, reason: object) -> None:
        """The descriptor is closed when its process ends."""


class DatagramReader(_Descriptor):
    """It does not share the writer's socket, since a failed send would discard unread datagrams."""

    def __init__(self, reactor: Any, on_datagram: Callable[[bytes], None]) -> None:
        self._reactor = reactor
        self._on_datagram = on_datagram
        self._socket = _create_socket()

    def fileno(self) -> int:
        return self._socket.fileno()

    def listen(self, path: Path) -> None:
        self._socket.bind(str(path))
        self._reactor.addReader(self)

    def attach(self, game_socket_path: Path) -> None:
        """Raises OSError if the game is not listening yet."""
        self._socket.sendto(b'{"msg":"attach","primary":true}', str(game_socket_path))

    def doRead(self, max_count: int = DATAGRAM_BATCH_SIZE) -> None:
        for _ in range(max_count):
            try:
                datagram = self._socket.recv(MAX_DATAGRAM_BYTES)
            except OSError:
                return
            self._on_datagram(datagram)

    def close(self) -> None:
        """Read the remaining datagrams first."""
        self.doRead(MAX_QUEUED_DATAGRAMS)
        self._reactor.removeReader(self)
        self._socket.close()


class DatagramWriter(_Descriptor):
    """Twisted's datagram port drops a datagram if the peer's queue is full. Crawl's holds ten."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._queue: deque[bytes] = deque()
        self._is_connected = False
        self._socket = _create_socket()

    def fileno(self) -> int:
        return self._socket.fileno()

    def connect(self, game_socket_path: Path) -> None:
        self._socket.connect(str(game_socket_path))
        self._is_connected = True
        self.doWrite()

    def send(self, datagrams: list[bytes]) -> bool:
        """Return False, and send nothing, if the queue would exceed MAX_QUEUED_DATAGRAMS."""
        if len(self._queue) + len(datagrams) > MAX_QUEUED_DATAGRAMS:
            return False
        self._queue += datagrams
        if self._is_connected:
            self.doWrite()
        return True

    def doWrite(self) -> None:
        for _ in range(min(len(self._queue), DATAGRAM_BATCH_SIZE)):
            try:
                self._socket.send(self._queue[0])
            except BlockingIOError:
                break
            except OSError:  # The game has exited.
                self._queue.clear()
                break
            self._queue.popleft()
        (self._reactor.addWriter if self._queue else self._reactor.removeWriter)(self)

    def close(self) -> None:
        self._reactor.removeWriter(self)
        self._is_connected = False
        self._socket.close()


class PseudoTerminal(_Descriptor):
    """Reads and discards crawl's console output, without which crawl would block."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._descriptor, self.child_descriptor = os.openpty()
        termios.tcsetwinsize(self.child_descriptor, (24, 80))
        os.set_blocking(self._descriptor, False)
        reactor.addReader(self)

    def fileno(self) -> int:
        return self._descriptor

    def doRead(self) -> None:
        with suppress(OSError):
            os.read(self._descriptor, 1 << 16)

    def close(self) -> None:
        self._reactor.removeReader(self)
        os.close(self._descriptor)
        os.close(self.child_descriptor)


def _create_socket() -> socket.socket:
    return socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK)
