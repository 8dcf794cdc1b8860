"""Encodes messages in batches, one to a frame. Webtiles deflates without permessage-deflate."""

from collections.abc import Iterator

from gamesrv.net.deflate import deflate_message
from gamesrv.net.frames import encode_binary_frame, encode_text_frames
from gamesrv.protocol.wire import encode

END_OF_BATCH = b""
# With the space, the first frame is byte for byte that of crawl's own server.
PING = b'{"msg": "ping"}'
# dcss-api fails on a batch of more than a megabyte, and one further message can have 900 kB.
MAX_BATCH_BYTES = 100_000


def encode_message(name: str, /, **fields: object) -> bytes:
    return encode({"msg": name, **fields})


def frame_plain_batches(messages: list[bytes]) -> bytes:
    return encode_text_frames(list(_encode_batches(messages)))


def frame_deflated_batches(messages: list[bytes]) -> bytes:
    # Each is compressed independently, so a connection has no zlib state and results are shared.
    return b"".join(
        encode_binary_frame(deflate_message(batch)) for batch in _encode_batches(messages)
    )


def _encode_batches(messages: list[bytes]) -> Iterator[bytes]:
    batch: list[bytes] = []
    size = 0
    for message in [*messages, END_OF_BATCH]:
        if batch and (message == END_OF_BATCH or size > MAX_BATCH_BYTES):
            yield b'{"msgs":[%b]}' % b",".join(batch)
            batch, size = [], 0
        if message != END_OF_BATCH:
            batch.append(message)
            size += len(message)
