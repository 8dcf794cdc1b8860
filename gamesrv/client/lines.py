"""Formats requests, and parses the server's lines. No I/O."""

import re

import attrs
from msgspec.json import decode

from gamesrv.protocol.wire import JsonObject, encode

_REPLY = re.compile(rb"RES (\S+) (?:OK|ERR (\S+)) (\{.*)")
_EVENT = re.compile(rb"EVT (?:([^\s.]+) )?(\S+) (\{.*)")


@attrs.frozen
class Event:
    command: str
    data: JsonObject
    match: str | None = None


@attrs.frozen
class Reply:
    id: str
    code: str | None
    """None for OK."""
    data: JsonObject


def format_request(request_id: str, command: str, match: str | None, data: JsonObject) -> bytes:
    words = ["REQ", request_id, *([match] if match else []), command]
    if any(len(word.split()) != 1 for word in words):
        raise ValueError(f"a command and a match id must be one word each, not {words[2:]}")
    return b"%b %b" % (" ".join(words).encode(), encode(data))


def parse_line(line: bytes) -> Reply | Event | None:
    """Return None unless `line` is a reply or an event. Raises ValueError for invalid JSON."""
    if parts := _REPLY.match(line):
        return Reply(parts[1].decode(), parts[2].decode() if parts[2] else None, decode(parts[3]))
    if parts := _EVENT.match(line):
        return Event(parts[2].decode(), decode(parts[3]), parts[1].decode() if parts[1] else None)
    return None
