"""A subclass of Autobahn's protocol that parses frames and can pause between them.

It uses Autobahn's internals, which tests/net/test_websocket_parser.py checks.
"""

import zlib
from typing import Any

from autobahn.twisted.websocket import WebSocketServerProtocol
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure

from gamesrv.net.deflate import inflate_message, select_offers
from gamesrv.net.frames import apply_mask, is_utf8

_MAX_DATA_OPCODE = 7
# Also the state for sending and for UTF-8 validation, which Autobahn does not do here.
_HANDSHAKE_ATTRIBUTES = (
    *("http_headers", "http_status_line", "http_response_data", "_wskey", "_transport_details"),
    *(f"http_request_{part}" for part in ("data", "params", "uri", "path", "host")),
    *(f"websocket_{part}" for part in ("protocols", "origin", "extensions")),
    *("send_queue", "utf8validator"),
)


class _NullLogger:
    """Autobahn's warnings repeat a client's text, as often as the client likes."""

    def _ignore(self, *args: object, **kwargs: object) -> None:
        pass

    debug = info = warn = error = failure = _ignore


class WebSocketParser(WebSocketServerProtocol):
    """Autobahn parses and validates frame headers. Payloads skip its per-message bookkeeping."""

    log: Any = _NullLogger()
    transport: Any
    current_frame: Any
    websocket_extensions: Any
    max_message_bytes: int
    paused: bool
    # Options that are set on the class are not copied to each connection.
    applyMask = False
    utf8validateIncoming = False
    failByDrop = False
    webStatus = False
    closeHandshakeTimeout = 0
    # Autobahn would copy all other options, and spend most of a handshake formatting them to log.
    CONFIG_ATTRS: Any = ()

    _message = b""
    _payload = b""
    _message_size = 0
    _is_binary = False
    _is_deflated = False

    def __getattr__(self, name: str) -> Any:
        if name in WebSocketServerProtocol.CONFIG_ATTRS:
            return getattr(self.factory, name)
        raise AttributeError(name)

    def on_message(self, message: bytes, is_binary: bool) -> None:
        raise NotImplementedError

    def on_message_too_long(self) -> None:
        raise NotImplementedError

    def on_invalid_payload(self, reason: str) -> None:
        raise NotImplementedError

    def on_other_frame(self) -> None:
        """Called for a frame that completes no message: a fragment, ping, pong or close."""
        raise NotImplementedError

    @property
    def has_compression(self) -> bool:
        return self._perMessageCompress is not None

    def release_handshake_state(self) -> None:
        for name in _HANDSHAKE_ATTRIBUTES:
            setattr(self, name, None)

    def count_buffered_bytes(self) -> int:
        return len(self.data) + len(self._message) + len(self._payload)

    def is_between_messages(self) -> bool:
        """Whether the next byte starts the first frame of a message."""
        return not (self.data or self.current_frame or self.inside_message)

    def parse_frames(self, data: bytes) -> None:
        """As Autobahn's dataReceived, but it stops between frames while `paused`."""
        self.data += data
        if self.state == self.STATE_CONNECTING:
            self.consumeData()
            return
        while not self.paused and self.state != self.STATE_CLOSED and self.processData():
            pass

    def send_close_frame(self, code: int) -> None:
        """sendClose rejects the codes that RFC 6455 defines for servers."""
        self.sendCloseFrame(code=code)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        super().connectionLost(reason)
        # The garbage collector may free this object much later.
        self.data = self._message = self._payload = b""

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Autobahn's own output, such as pongs, reveals no state and waits for no commit."""
        self.transport.write(data)

    def succeedHandshake(self, res: Any) -> None:
        """Autobahn fails the handshake on an offer that it cannot parse, instead of declining."""
        self.websocket_extensions = select_offers(self.websocket_extensions)
        super().succeedHandshake(res)

    def onFrameBegin(self) -> None:
        frame = self.current_frame
        if frame.opcode > _MAX_DATA_OPCODE:
            return
        if not self.inside_message:
            self.inside_message = True
            self._is_binary = frame.opcode == self.MESSAGE_TYPE_BINARY
            self._is_deflated = bool(frame.rsv)
            self._message_size = 0
        self._message_size += frame.length
        if self._message_size > self.max_message_bytes:
            self.on_message_too_long()

    def onFrameData(self, payload: bytes) -> None:
        is_control = self.current_frame.opcode > _MAX_DATA_OPCODE
        if is_control or self._message_size <= self.max_message_bytes:
            self._payload += payload

    def onFrameEnd(self) -> None:
        frame, payload, self._payload = self.current_frame, self._payload, b""
        if frame.mask:
            payload = apply_mask(payload, frame.mask)
        if is_control := frame.opcode > _MAX_DATA_OPCODE:
            self.control_frame_data = [payload]
            self.processControlFrame()
        else:
            self._message += payload
        self.current_frame = None
        if is_control or not frame.fin:
            self.on_other_frame()
            return
        message, self._message, self.inside_message = self._message, b"", False
        if self._message_size <= self.max_message_bytes and not self.failedByMe:
            self._decode_message(message)

    def _decode_message(self, message: bytes) -> None:
        try:
            message = (
                inflate_message(message, self.max_message_bytes) if self._is_deflated else message
            )
        except zlib.error as error:
            self.on_invalid_payload(f"The message cannot be inflated: {error}.")
            return
        if len(message) > self.max_message_bytes:
            self.on_message_too_long()
        elif self._is_binary or is_utf8(message):
            self.on_message(message, self._is_binary)
        else:
            self.on_invalid_payload("A text message must be valid UTF-8.")
