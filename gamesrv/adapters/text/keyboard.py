"""The text port's input filter: line endings and ECHO negotiation. No I/O."""

import re

from gamesrv.net.echo import EchoOption
from gamesrv.net.telnet_filter import DO, DONT, ECHO, TelnetFilter

_LINE_ENDING = re.compile(rb"\r\n?|\n\r?")
_PAIRED_BYTE = {b"\r": b"\n", b"\n": b"\r"}


class KeyboardFilter(TelnetFilter):
    """Converts each of CR, LF, CR LF, LF CR and CR NUL to one LF, since an empty line is input."""

    __slots__ = ("_echo", "_paired_byte")

    def __init__(self, echo: EchoOption) -> None:
        super().__init__()
        self._echo = echo
        # A line ends at the first byte of its ending. This is the second, which may arrive later.
        self._paired_byte = b""

    def _convert_line_endings(self, data: bytes) -> bytes:
        data = data.replace(b"\0", b"")  # NUL is a no-op (RFC 854).
        if not data:
            return data
        data = data.removeprefix(self._paired_byte)
        endings = _LINE_ENDING.findall(data, len(data.rstrip(b"\r\n")))
        self._paired_byte = _PAIRED_BYTE.get(endings[-1], b"") if endings else b""
        return _LINE_ENDING.sub(b"\n", data)

    def _negotiate_option(self, verb: int, option: int) -> bytes:
        if option == ECHO and verb in (DO, DONT):
            return self._echo.receive_command(is_do=verb == DO)
        return super()._negotiate_option(verb, option)
