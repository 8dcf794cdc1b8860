"""The encoding of one journal row, which holds entries of many matches.

Each line of `entries` is `CRC32 MATCH SEQ ENTRY`, and `keys` lists each match and seq again as
JSON. So damage to a line is detected, and is attributed to its match alone.
"""

from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from msgspec import DecodeError
from msgspec.json import Decoder, encode

from gamesrv.store.batch import Entries, EntryKey

_decode_keys = Decoder(list[EntryKey]).decode
_CHECKSUM_LENGTH = len("01234567 ")


class JournalRow(NamedTuple):
    entries: Entries
    """The intact entries."""
    lost_keys: set[EntryKey] | None
    """The keys of the damaged entries, or None if they cannot be determined."""
    is_damaged: bool


def encode_row(entries: Entries) -> tuple[bytes, bytes]:
    """Return the values of the columns `keys` and `entries`."""
    lines = []
    for (match_number, seq), entry in entries.items():
        body = b"%d %d %b" % (match_number, seq, entry)
        lines.append(b"%08x %b" % (crc32(body), body))
    return encode(list(entries)), b"\n".join(lines)


def decode_row(encoded_keys: bytes, encoded_entries: bytes) -> JournalRow:
    lines = encoded_entries.split(b"\n")
    entries: Entries = {}
    for line in lines:
        body = line[_CHECKSUM_LENGTH:]
        if line.startswith(b"%08x " % crc32(body)) and body:
            match_number, seq, entry = body.split(b" ", 2)
            entries[int(match_number), int(seq)] = entry
    keys = None
    with suppress(DecodeError):
        keys = _decode_keys(encoded_keys)
    # A longer list of keys means that whole lines are missing.
    if len(entries) == len(lines) >= len(keys or ()):
        return JournalRow(entries, set(), is_damaged=keys != list(entries))
    return JournalRow(entries, set(keys) - entries.keys() if keys else None, is_damaged=True)
