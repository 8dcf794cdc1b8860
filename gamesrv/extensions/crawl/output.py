"""Parses crawl's datagrams into batches of messages for clients, and messages for the server."""

from collections.abc import Callable
from typing import Protocol

import msgspec

from gamesrv.protocol.wire import JsonObject
from gamesrv.util.quoting import escape_text

# dcss-api fails on a batch of more than a megabyte. A batch can exceed its limit by one message.
MAX_MESSAGE_BYTES = 900_000
MAX_BATCH_BYTES = 100_000
MAX_FIELD_LENGTH = 200
MAX_EXIT_MESSAGE_LENGTH = 2000
PROGRESS_FIELDS = ("xl", "char", "place", "turn", "dur", "god", "title", "milestone")


class ProcessObserver(Protocol):
    def on_output(self, messages: list[bytes], *, is_for_new_spectators: bool = False) -> None: ...
    def on_progress(self, fields: JsonObject) -> None: ...
    def on_exit(self, reason: str, message: str | None) -> None: ...


class _MessageHeader(msgspec.Struct):
    """The only fields that the server reads in a message for clients."""

    msg: str
    wizard: object = None
    spect_only: object = None


_decode_header = msgspec.json.Decoder(_MessageHeader).decode


class OutputParser:
    def __init__(
        self,
        observer: ProcessObserver,
        on_violation: Callable[[str], None],
        on_first_map: Callable[[], None],
    ) -> None:
        self._observer = observer
        self._on_violation = on_violation
        self._on_first_map = on_first_map
        self.has_map = False
        self._buffer = bytearray()
        self._batch: list[bytes] = []
        self._batch_bytes = 0
        self._has_explicit_flushes = False
        self.exit_reason = "unknown"
        self.exit_message: str | None = None

    def feed(self, datagram: bytes) -> None:
        self._buffer += datagram
        if len(self._buffer) > MAX_MESSAGE_BYTES:
            self._buffer.clear()
            self._on_violation(f"The game sent a message of more than {MAX_MESSAGE_BYTES} bytes.")
        elif datagram.endswith(b"\n"):
            message = bytes(self._buffer[:-1])
            self._buffer.clear()
            try:
                if message.startswith(b"*"):
                    self._handle_server_message(msgspec.json.decode(message[1:], type=JsonObject))
                else:
                    # msgspec does not validate the UTF-8 of strings that it skips.
                    self._forward_message(message, _decode_header(message.decode()))
            except ValueError, RecursionError:
                pass  # An invalid message would make its whole batch invalid for every client.

    def flush(self) -> None:
        batch, self._batch, self._batch_bytes = self._batch, [], 0
        if batch:
            self._observer.on_output(batch)

    def _forward_message(self, message: bytes, header: _MessageHeader) -> None:
        if header.msg == "map" and not self.has_map:
            self.has_map = True
            self._on_first_map()
        if header.msg == "player" and header.wizard:
            # An rc file's Lua can reset the option that disables wizard mode.
            self._on_violation("Wizard mode is not allowed here.")
        elif header.msg == "map" and header.spect_only:
            self.flush()
            self._observer.on_output([message], is_for_new_spectators=True)
        else:
            self._batch.append(message)
            self._batch_bytes += len(message)
            # dcss-api misses the end of a game if a message follows close_input in its batch.
            is_complete = header.msg == "close_input" or self._batch_bytes > MAX_BATCH_BYTES
            if is_complete or not self._has_explicit_flushes:
                self.flush()

    def _handle_server_message(self, message: JsonObject) -> None:
        match message.get("msg"):
            case "flush_messages":
                self._has_explicit_flushes = True
                self.flush()
            case "exit_reason":
                self.exit_reason = _format_field(message.get("type", "unknown"))
                text = message.get("message")
                self.exit_message = str(text)[:MAX_EXIT_MESSAGE_LENGTH] if text else None
            case "milestone":
                is_partial = message.get("status") == "milestone_only"
                names = ["milestone"] if is_partial else PROGRESS_FIELDS
                self._observer.on_progress(
                    {name: _format_field(message[name]) for name in names if name in message}
                )


def _format_field(value: object) -> str:
    return escape_text(str(value), MAX_FIELD_LENGTH)
