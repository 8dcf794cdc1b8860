"""The base class of protocols that run directly on a byte stream."""

from collections.abc import Callable
from typing import Any

from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from gamesrv.net.connection import Connection, Handler
from gamesrv.net.factory import GameFactory
from gamesrv.net.sniffing import ProtocolSniffer, Verdict
from gamesrv.net.sockets import close_transport, is_proxied
from gamesrv.protocol.errors import ErrorCode, Refusal


class StreamProtocol(Protocol):
    factory: GameFactory
    protocol_factory: Any
    transport: Any
    protocol_name: str
    handler_class: Callable[[Connection], Handler]
    is_operator = False
    paused = False

    def connectionMade(self) -> None:
        self._has_input = False
        self._sniffer: ProtocolSniffer | None = ProtocolSniffer()
        self.connection = Connection(self, self.handler_class)
        self.connection.open(is_peer_known=not is_proxied(self.transport))

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.connection.on_lost()

    def dataReceived(self, data: bytes) -> None:
        self.factory.inputs.queue_read(self.connection.input, data)

    def decode(self, data: bytes) -> None:
        if self._sniffer is not None and data and self.connection.is_open:
            self._classify_input(self._sniffer, data)
        if self.connection.is_open:
            self.split_messages(data)

    def split_messages(self, data: bytes) -> None:
        """For subclasses: buffer `data`, and pass complete messages on while not `paused`."""
        raise NotImplementedError

    def count_buffered_bytes(self) -> int:
        raise NotImplementedError

    @staticmethod
    def frame_messages(messages: list[bytes]) -> bytes:
        return b"".join(messages)

    def send_ping(self) -> None:
        """For subclasses whose protocol has one."""

    def close_gracefully(self, code: ErrorCode) -> None:
        close_transport(self.transport, should_linger=code is not ErrorCode.LIMIT)

    def _classify_input(self, sniffer: ProtocolSniffer, data: bytes) -> None:
        if not self._has_input:
            # The first input follows any TLS handshake and PROXY header.
            self._has_input = True
            self.connection.end_handshake()
            if is_proxied(self.transport):
                self.connection.admit_peer()
        verdict = sniffer.classify_input(data)
        if verdict is not Verdict.UNDECIDED:
            self._sniffer = None
        if verdict is Verdict.FOREIGN:
            message = "Unexpected HTTP request or TLS handshake. Browsers use the --web port."
            self.connection.close(Refusal(ErrorCode.BAD_LINE, message))
