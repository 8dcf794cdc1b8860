"""Lines over TCP, for telnet, nc and programs."""

import re
from typing import Any

from twisted.internet.protocol import connectionDone
from twisted.protocols.basic import LineReceiver
from twisted.python.failure import Failure

from gamesrv.net.input import FRAGMENT_COST
from gamesrv.net.line_handler import LineHandler
from gamesrv.net.stream import StreamProtocol
from gamesrv.net.telnet_filter import TelnetFilter, apply_editing_keys
from gamesrv.protocol.wire import MAX_LINE_BYTES

# JSON does not escape these, and terminals interpret them.
_C1_CONTROL = re.compile(rb"\xc2([\x80-\x9f])")


class TelnetProtocol(StreamProtocol, LineReceiver):
    protocol_name = "telnet"
    handler_class: Any = LineHandler
    delimiter = b"\n"
    MAX_LENGTH = MAX_LINE_BYTES + len(b"\r")

    def connectionMade(self) -> None:
        super().connectionMade()
        self._filter = self.create_filter()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        super().connectionLost(reason)
        self.clearLineBuffer()

    def create_filter(self) -> TelnetFilter:
        return TelnetFilter()

    def split_messages(self, data: bytes) -> None:
        text, replies, command_count = self._filter.feed(data)
        if command_count:
            # Negotiation reveals no state, so it does not wait for a commit.
            self.transport.write(replies)
            self.connection.input.charge(command_count * FRAGMENT_COST)
        had_buffer = bool(self._buffer)
        LineReceiver.dataReceived(self, text)
        if had_buffer or self._buffer:
            self.connection.input.record_buffer_size()

    def count_buffered_bytes(self) -> int:
        return len(self._buffer)

    def lineReceived(self, line: bytes) -> None:
        line = line.removesuffix(b"\r")
        if len(line) > MAX_LINE_BYTES:
            self.connection.reject_long_line()
        elif (line := apply_editing_keys(line)) and not line.isspace():
            self.connection.handler.receive_line(line)
        else:
            self.receive_blank_line()

    def receive_blank_line(self) -> None:
        self.connection.input.charge(FRAGMENT_COST)

    def lineLengthExceeded(self, line: bytes) -> None:
        self.connection.reject_long_line()

    @staticmethod
    def frame_messages(messages: list[bytes]) -> bytes:
        data = b"\r\n".join(messages) + b"\r\n"
        if data.isascii():
            return data
        return _C1_CONTROL.sub(lambda control: rb"\u%04x" % control[1][0], data)

    def send_ping(self) -> None:
        self.connection.output.send(b"PING")
