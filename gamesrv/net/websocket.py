"""Lines over WebSocket: one text message is one line."""

from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure

from gamesrv.net.connection import Connection
from gamesrv.net.factory import GameFactory
from gamesrv.net.frames import (
    PING_FRAME,
    encode_deflated_frames,
    encode_text_frames,
    parse_short_frame,
)
from gamesrv.net.input import BYTES_READ_PER_LINE, FRAGMENT_COST
from gamesrv.net.line_handler import LineHandler
from gamesrv.net.output import Framer
from gamesrv.net.websocket_parser import WebSocketParser
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import MAX_LINE_BYTES, MalformedLineError

_CLOSE_CODES = {
    ErrorCode.BAD_LINE: 1007,
    ErrorCode.LINE_TOO_LONG: 1009,
    ErrorCode.LIMIT: 1013,
    ErrorCode.UNAVAILABLE: 1012,
}


class WebSocketProtocol(WebSocketParser):
    """For another protocol over WebSocket, subclass it and set `handler_class`."""

    # What a move reads is in slots, because Autobahn's large __dict__ is rarely in the CPU cache.
    __slots__ = ("_is_between_messages", "connection", "factory", "paused")

    factory: GameFactory
    protocol_factory: Any
    handler_class: Any = LineHandler
    protocol_name = "websocket"
    is_operator = False
    max_message_bytes = MAX_LINE_BYTES

    def select_framer(self) -> Framer:
        """Called once, after the handshake."""
        return encode_deflated_frames if self.has_compression else encode_text_frames

    def connectionMade(self) -> None:
        # The HTTP channel of the handshake is still registered, which would keep it in memory.
        self.unregisterProducer()
        super().connectionMade()
        self.paused = self._is_between_messages = False
        self.connection = Connection(self, self.handler_class)

    def onOpen(self) -> None:
        forwarded_for = self.http_headers.get("x-forwarded-for", "")
        self.release_handshake_state()
        self.connection.end_handshake()
        self.connection.output.frame_messages = self.select_framer()
        self.connection.open(forwarded_for=forwarded_for)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        super().connectionLost(reason)
        self.connection.on_lost()

    def dataReceived(self, data: bytes) -> None:
        self.factory.inputs.queue_read(self.connection.input, data)

    def decode(self, data: bytes) -> None:
        if self._is_between_messages and not self.paused and (line := parse_short_frame(data)):
            self.connection.handler.receive_line(line)
            return
        self.parse_frames(data)
        self._update_state()
        self.connection.input.record_buffer_size()

    @staticmethod
    def frame_messages(messages: list[bytes]) -> bytes:
        """Nothing can be sent unless the WebSocket is open."""
        return b""

    def send_ping(self) -> None:
        if self.state == self.STATE_OPEN:
            self.transport.write(PING_FRAME)

    def close_gracefully(self, code: ErrorCode) -> None:
        self.send_close_frame(_CLOSE_CODES.get(code, 1000))
        if code is ErrorCode.LIMIT:
            self.dropConnection()
        self._update_state()

    def on_message(self, message: bytes, is_binary: bool) -> None:
        handler = self.connection.handler
        if is_binary:
            handler.reject_line(MalformedLineError(message, "Send text messages, not binary."))
        else:
            handler.receive_line(message)
        if self.has_compression and len(message) > BYTES_READ_PER_LINE:
            self.connection.input.charge(len(message) / BYTES_READ_PER_LINE)

    def on_message_too_long(self) -> None:
        self.connection.reject_long_line()

    def on_invalid_payload(self, reason: str) -> None:
        """Fail the connection (RFC 6455, 8.1), after the replies to earlier messages."""
        self.connection.run_pending()
        self.connection.close(Refusal(ErrorCode.BAD_LINE, reason))
        self.connection.input.charge(1)

    def on_other_frame(self) -> None:
        self.connection.input.charge(FRAGMENT_COST)

    def onCloseFrame(self, code: int, reasonRaw: bytes) -> None:
        if self.connection.output.messages:
            closing = self._answer_close_after_output(code, reasonRaw)
            self.connection.input.pause_until(Deferred.fromCoroutine(closing))
        else:
            super().onCloseFrame(code, reasonRaw)

    async def _answer_close_after_output(self, code: int, reason: bytes) -> None:
        await self.connection.output.wait_until_written()
        if self.state != self.STATE_CLOSED:
            super().onCloseFrame(code, reason)
            self._update_state()

    def _update_state(self) -> None:
        is_open = self.state == self.STATE_OPEN
        self._is_between_messages = is_open and self.is_between_messages()
        if not is_open:
            self.connection.output.frame_messages = self.frame_messages
            # After a failed handshake, an invalid frame or a close, the peer may never hang up.
            self.connection.schedule_abort()
