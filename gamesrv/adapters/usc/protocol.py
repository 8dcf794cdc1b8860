"""The USC listener's protocol and adapter."""

from typing import Any

from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure

from gamesrv.adapters.json_adapter import JsonAdapter
from gamesrv.adapters.usc import chat_handlers, lobby_handlers, race_handlers
from gamesrv.adapters.usc.client_state import UscClientState
from gamesrv.adapters.usc.event_mapper import map_event
from gamesrv.adapters.usc.frames import FrameReader, FrameTooLargeError, encode_frame
from gamesrv.adapters.usc.registry import dispatch_frame
from gamesrv.net.connection import Connection
from gamesrv.net.stream import StreamProtocol
from gamesrv.protocol.errors import Refusal
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import MAX_LINE_BYTES, JsonObject

# Importing these modules registers their topics.
__all__ = ["UscProtocol", "chat_handlers", "lobby_handlers", "race_handlers"]

# USC connects before a new player enters a name, so the first frame can be late.
LOGIN_TIMEOUT_SECONDS = 3600


class UscAdapter(JsonAdapter):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._client = UscClientState(self)
        self._login_deadline = self.factory.clock.seconds() + LOGIN_TIMEOUT_SECONDS

    async def handle_open(self) -> None:
        self.connection.enable_tcp_keepalive()

    def send_ping(self) -> None:
        """USC has no ping message, so only TCP keepalive detects a dead peer."""
        if self._client.player or self.factory.clock.seconds() < self._login_deadline:
            self.connection.extend_keepalive()

    async def handle_message(self, message: JsonObject) -> None:
        await dispatch_frame(self._client, message)

    def format_size_limit(self) -> str:
        return f"A frame is at most {MAX_LINE_BYTES} bytes."

    async def handle_event(self, event: Event) -> None:
        await map_event(self._client, event)

    def format_close_message(self, error: Refusal) -> bytes:
        return encode_frame("server.error", {"error": error.message})

    def stop(self) -> None:
        self._client.room_list.stop_pushing()


class UscProtocol(StreamProtocol):
    protocol_name = "usc"
    handler_class: Any = UscAdapter

    def connectionMade(self) -> None:
        self._reader = FrameReader()
        super().connectionMade()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        super().connectionLost(reason)
        self._reader = FrameReader()  # Frees the buffer without a garbage collection.

    def split_messages(self, data: bytes) -> None:
        connection = self.connection
        self._reader.buffer += data
        try:
            while (
                connection.is_open
                and not self.paused
                and (json := self._reader.read_frame()) is not None
            ):
                connection.handler.receive_line(json)
        except FrameTooLargeError:
            connection.reject_long_line()
        connection.input.record_buffer_size()

    def count_buffered_bytes(self) -> int:
        return len(self._reader.buffer)
