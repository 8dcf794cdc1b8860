"""permessage-deflate without context takeover, so that a connection keeps no zlib state."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOfferAccept

# A shorter message gains too little to be worth the time.
MIN_DEFLATED_BYTES = 256
_FLUSH_MARK = b"\0\0\xff\xff"
# Each final block costs a new decompressor, and takes only two bytes to send.
MAX_FINAL_BLOCKS = 32
_WINDOW_BYTES = 1 << zlib.MAX_WBITS

# An extension's name, and the values of each parameter. True is a parameter without a value.
type Offer = tuple[str, dict[str, list[str | bool]]]

_ACCEPTED_VALUES: dict[str, set[str | bool]] = {
    "server_no_context_takeover": {True},
    "client_no_context_takeover": {True},
    # A smaller window would need each broadcast to be compressed again.
    "server_max_window_bits": {"15"},
    "client_max_window_bits": {True, *map(str, range(8, 16))},
}


def select_offers(offers: Sequence[Offer]) -> list[Offer]:
    """Decline offers with an unknown, repeated or unsupported parameter (RFC 7692, 7)."""
    return [
        # The largest window inflates any client's data, and Autobahn rejects the valid size 8.
        (name, {key: values for key, values in params.items() if key != "client_max_window_bits"})
        for name, params in offers
        if name == "permessage-deflate"
        and all(
            len(values) == 1 and values[0] in _ACCEPTED_VALUES.get(key, ())
            for key, values in params.items()
        )
    ]


def accept_deflate(offers: Sequence[Any]) -> Any:
    """`offers` is not empty, and has passed `select_offers`."""
    return _Accept(offers[0], request_no_context_takeover=True, no_context_takeover=True)


class _Accept(PerMessageDeflateOfferAccept):
    def get_extension_string(self) -> str:
        window = "; server_max_window_bits=15" * bool(self.offer.request_max_window_bits)
        return f"permessage-deflate; server_no_context_takeover; client_no_context_takeover{window}"


def inflate_message(payload: bytes, max_bytes: int) -> bytes:
    """Stops one byte past `max_bytes`. Raises zlib.error if `payload` is invalid."""
    message, remaining = b"", payload + _FLUSH_MARK
    # zlib stops at a block with BFINAL set, but more blocks may follow it (RFC 7692, 7.2.1).
    for _ in range(MAX_FINAL_BLOCKS + 1):
        inflater = zlib.decompressobj(-zlib.MAX_WBITS, zdict=message[-_WINDOW_BYTES:])
        message += inflater.decompress(remaining, max_bytes + 1 - len(message))
        remaining = inflater.unused_data
        if len(message) > max_bytes or len(remaining) <= len(_FLUSH_MARK):
            return message
    raise zlib.error(f"more than {MAX_FINAL_BLOCKS} blocks have BFINAL set")


# A broadcast compresses the same message for consecutive recipients.
@lru_cache(maxsize=16)
def deflate_message(message: bytes) -> bytes:
    deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return (deflater.compress(message) + deflater.flush(zlib.Z_SYNC_FLUSH))[: -len(_FLUSH_MARK)]
