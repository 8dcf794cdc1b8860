"""Detect a browser's request on a port that does not serve HTTP. No I/O.

Any web page can make a browser send a request to any host and port. A line parser would skip the
headers as malformed lines, and then run the body as commands from the browser's address.
"""

import re
from enum import Enum, auto

_METHOD = rb"[-!#$%&'*+.^_`|~0-9A-Za-z]++"
# A request line (RFC 9112, 3), or a TLS handshake record: for an https: URL, the page's server
# chooses the bytes of the session ticket in it.
_FOREIGN_START = re.compile(_METHOD + rb" [^ \r\n]++ HTTP/\d\.\d|\x16\x03")
_FOREIGN_PREFIX = re.compile(rb"(?:%b(?: [^ \r\n]*+(?: [HTP/\d.]{0,7})?)?|\x16)?" % _METHOD)
_MAX_WORD_BYTES = len(b"HTTP/1.1")


class Verdict(Enum):
    FOREIGN = auto()
    NATIVE = auto()
    UNDECIDED = auto()


class ProtocolSniffer:
    """Classifies a stream before its first non-empty line ends, in constant memory."""

    __slots__ = ("_prefix",)

    def __init__(self) -> None:
        self._prefix = b""

    def classify_input(self, data: bytes) -> Verdict:
        """Call with each chunk, in order, while the result is UNDECIDED."""
        prefix = (self._prefix + data).lstrip(b"\r\n")
        if _FOREIGN_START.match(prefix):
            return Verdict.FOREIGN
        if not _FOREIGN_PREFIX.fullmatch(prefix):
            return Verdict.NATIVE
        # The lengths of the method and the request target do not affect the verdict.
        self._prefix = b" ".join(word[:_MAX_WORD_BYTES] for word in prefix.split(b" "))
        return Verdict.UNDECIDED
