"""Parses and formats the lines of the protocol, without their terminators. No I/O."""

import re
from typing import Any, Literal

import msgspec

from gamesrv.protocol.errors import ErrorCode, Refusal, format_reason
from gamesrv.util.quoting import quote_text

JsonObject = dict[str, Any]

MAX_LINE_BYTES = 65_536
# Reserves space for the line's prefix, or for the fields that wrap a page.
MAX_DATA_BYTES = MAX_LINE_BYTES - 1024
MAX_ID_LENGTH = 64
MAX_NESTING = 32

_EXAMPLE = 'REQ 1 session.login {"player":"ann"}'
_NESTING_MESSAGE = f"The data is nested more than {MAX_NESTING} levels deep."
_REQUEST = re.compile(
    rf"""\ufeff?+ [ \t\r]*+ REQ [ \t]++
        ([^\0-\x20.]{{1,{MAX_ID_LENGTH}}}+) [ \t]++        # id
        (?: ([^\0-\x20.{{]++) [ \t]++ )?            # match
        ([^\0-\x20.{{]*+ \. [^\0-\x20{{]*+)         # command
        (?: [ \t\r]*+ | [ \t]++ (.++) )             # data
    """,
    re.VERBOSE,
)
_ID = re.compile(r"\ufeff?\s*REQ[ \t]+([^\s.]+)(?!\S)", re.ASCII)
_PLAIN_TEXT = re.compile(rb"(?i)(?!\s*(?:REQ|PING|PONG)\b)[\w ?/-]{1,80}")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")

encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode


class Request(msgspec.Struct, gc=False):
    id: str
    match: str | None
    command: str
    data: JsonObject


class MalformedLineError(Refusal):
    """A line cannot be parsed. `id` is its request id, if it has a valid one."""

    def __init__(self, line: bytes, message: str, hint: str = "") -> None:
        super().__init__(ErrorCode.BAD_LINE, message, f"{hint} Example: {_EXAMPLE}".lstrip())
        id_match = _ID.match(line.decode(errors="surrogateescape"))
        self.id = id_match[1] if id_match and _is_valid_id(id_match[1]) else None
        self.is_plain_text = bool(_PLAIN_TEXT.fullmatch(line))
        """Whether the line looks like input for the text interface, such as `help`."""


def parse(line: bytes) -> Request | Literal["PING", "PONG"]:
    """Parse a client's line. Raises MalformedLineError if it is invalid."""
    try:
        text = line.decode()
    except UnicodeDecodeError as error:
        raise MalformedLineError(line, f"The line is not UTF-8 (byte {error.start + 1}).") from None
    if parts := _REQUEST.fullmatch(text):
        request_id, match, command, json = parts.groups()
        if request_id.isprintable():
            return Request(request_id, match, command, _parse_data(line, json) if json else {})
    text = text.removeprefix("\ufeff").strip(" \t\r")
    if text == "PING":
        return "PING"
    if text == "PONG":
        return "PONG"
    raise MalformedLineError(line, _describe_syntax_error(text))


def format_reply(request_id: str, data: JsonObject | None) -> bytes:
    # Data is always present, so that a client that splits on spaces never gets "OK\r".
    line = f"RES {request_id} OK ".encode() + encode(data or {})
    if len(line) > MAX_LINE_BYTES:
        raise ValueError(f"a reply of {len(line)} bytes exceeds the limit of {MAX_LINE_BYTES}")
    return line


def format_error_reply(request_id: str, error: Refusal) -> bytes:
    reason = encode(format_reason(error.message, error.hint))
    return b"RES %b ERR %b %b" % (request_id.encode(), error.code.encode(), reason)


def format_event(match: str | None, command: str, data: JsonObject) -> bytes:
    prefix = f"EVT {match} {command} " if match else f"EVT {command} "
    return prefix.encode() + encode(data)


def normalize_json(value: Any) -> Any:
    """Return a deep copy of `value` as a client would decode it, with plain dicts and lists."""
    return _decode(encode(value))


def check_nesting(data: JsonObject) -> None:
    """Apply MAX_NESTING to `data` that was not parsed from a line, but may be sent in one."""
    if _is_too_deep(data):
        raise Refusal(ErrorCode.BAD_DATA, _NESTING_MESSAGE)


def _is_valid_id(word: str) -> bool:
    return len(word) <= MAX_ID_LENGTH and word.isprintable()


def _parse_data(line: bytes, json: str) -> JsonObject:
    try:
        data = _decode(json)
    except RecursionError:
        raise MalformedLineError(line, _NESTING_MESSAGE) from None
    except msgspec.DecodeError as error:
        raise MalformedLineError(line, *_describe_json_error(json, error)) from None
    if type(data) is not dict:
        raise MalformedLineError(line, "The data must be one JSON object, in braces.")
    if len(json) > 2 * MAX_NESTING and _is_too_deep(data):
        raise MalformedLineError(line, _NESTING_MESSAGE)
    return data


def _is_too_deep(data: JsonObject) -> bool:
    level: list[Any] = [data]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return False
    return True


def _describe_json_error(json: str, error: msgspec.DecodeError) -> tuple[str, str]:
    """Return the message and the hint for `error`."""
    if isinstance(error, msgspec.ValidationError):
        return "The data holds a number that is too large.", ""
    hint = ""
    if "NaN" in json or "Infinity" in json:
        hint = "JSON has no NaN or Infinity."
    elif _SURROGATE.search(json):
        hint = r"A lone surrogate (\ud800 to \udfff without its pair) is not text."
    elif '"' not in json:
        hint = "Names and text need straight double quotes."
    return f"The data is not one JSON object ({error}).", hint


def _describe_syntax_error(text: str) -> str:
    """Return the message for a line that does not match _REQUEST."""
    if "\n" in text:
        return "A message cannot hold a newline."
    tag, *words = text.split(maxsplit=4) or [""]
    if tag in ("PING", "PONG"):
        return f"{tag} stands alone on its line."
    if tag != "REQ":
        return f"A line starts with REQ, PING or PONG, in capitals, not with {quote_text(tag)}."
    if not words or "." in words[0]:
        return "REQ needs an id before the command: any word without a dot."
    if not _is_valid_id(words[0]):
        return f"An id is a printable word of at most {MAX_ID_LENGTH} characters."
    if any("." in word.partition("{")[0] and "{" in word for word in words[1:3]):
        return "A space must come between the command and its data."
    return "After the id, and the match if there is one, comes a command with a dot in it."
