"""Encodes WebSocket frames, and parses the most common one, without Autobahn. No I/O."""

from websockets.frames import apply_mask as apply_mask  # type: ignore[attr-defined]

from gamesrv.net.deflate import MIN_DEFLATED_BYTES, deflate_message

PING_FRAME = b"\x89\x00"

_FINAL_TEXT = b"\x81"
_FINAL_BINARY = b"\x82"
_FINAL_DEFLATED_TEXT = b"\xc1"
_SHORT_HEADERS = [_FINAL_TEXT + bytes([size]) for size in range(126)]
_MASKED = 0x80


def parse_short_frame(data: bytes) -> bytes | None:
    """Return the message if `data` is exactly one short, valid text frame.

    Autobahn's parser would add 20% to the cost of a move.
    """
    size = len(data) - 6  # After two bytes of header and four of mask.
    if 0 <= size < 126 and data[0] == 0x81 and data[1] == _MASKED + size:
        # Autobahn's native unmasker takes longer to set up than this takes to run.
        message = apply_mask(data[6:], data[2:6])
        if message.isascii() or is_utf8(message):
            return message
    return None


def is_utf8(message: bytes) -> bool:
    try:
        message.decode()
    except UnicodeDecodeError:
        return False
    return True


def encode_text_frames(messages: list[bytes]) -> bytes:
    if len(messages) == 1 and len(message := messages[0]) < 126:
        return _SHORT_HEADERS[len(message)] + message
    data: list[bytes] = []
    for message in messages:
        size = len(message)
        data.append(_SHORT_HEADERS[size] if size < 126 else _encode_long_header(size))
        data.append(message)
    return b"".join(data)


def encode_deflated_frames(messages: list[bytes]) -> bytes:
    return b"".join(map(_encode_deflated_frame, messages))


def _encode_deflated_frame(message: bytes) -> bytes:
    if len(message) < MIN_DEFLATED_BYTES:
        return encode_text_frames([message])
    return _FINAL_DEFLATED_TEXT + encode_text_frames([deflate_message(message)])[1:]


def encode_binary_frame(message: bytes) -> bytes:
    return _FINAL_BINARY + encode_text_frames([message])[1:]


def _encode_long_header(size: int) -> bytes:
    if size < 1 << 16:
        return _FINAL_TEXT + b"\x7e" + size.to_bytes(2)
    return _FINAL_TEXT + b"\x7f" + size.to_bytes(8)
