"""USC's framing: the byte 1, a JSON object, and a newline. No I/O."""

import re

from gamesrv.protocol.wire import MAX_LINE_BYTES, JsonObject, encode

JSON_FRAME, BINARY_FRAME = 1, 2
_BINARY_HEADER_BYTES = 5
_FRAME_TYPE_PATTERN = re.compile(b"[\1\2]")


class FrameTooLargeError(Exception):
    """A frame exceeds MAX_LINE_BYTES."""


def encode_frame(topic: str, data: JsonObject) -> bytes:
    return b"\1%b\n" % encode({"topic": topic} | data)


class FrameReader:
    def __init__(self) -> None:
        self.buffer = bytearray()
        self._search_offset = 0

    def read_frame(self) -> bytes | None:
        """Return the next frame's JSON, b"" for skipped bytes, or None if it is incomplete."""
        buffer = self.buffer
        if not buffer:
            return None
        if buffer[0] == JSON_FRAME:
            end = buffer.find(b"\n", self._search_offset) + 1
            self._search_offset = 0 if end else len(buffer)
            size = end - 2 if end else len(buffer) - 1
        elif buffer[0] == BINARY_FRAME:
            # Binary frames carry the tournament client's replays, and are skipped.
            size = int.from_bytes(buffer[1:_BINARY_HEADER_BYTES], "little")
            end = _BINARY_HEADER_BYTES + size if len(buffer) >= _BINARY_HEADER_BYTES + size else 0
        else:
            size, end = (
                0,
                next_frame.start()
                if (next_frame := _FRAME_TYPE_PATTERN.search(buffer))
                else len(buffer),
            )
        if size > MAX_LINE_BYTES:
            raise FrameTooLargeError
        if not end:
            return None
        json = bytes(buffer[1 : end - 1]) if buffer[0] == JSON_FRAME else b""
        del buffer[:end]
        return json
