"""Removes telnet commands from input, and applies editing keys. No I/O."""

import re

IAC, DONT, DO, WONT, WILL = 0xFF, 0xFE, 0xFD, 0xFC, 0xFB
ECHO = 0x01
# After WILL ECHO a client disables its local echo. The server never echoes, so input is hidden.
WILL_ECHO, WONT_ECHO = bytes([IAC, WILL, ECHO]), bytes([IAC, WONT, ECHO])
INTERRUPT, BACKSPACE, ERASE_LINE = b"\x03", b"\x08", b"\x15"
# Telnet's own commands for the editing keys, and an escaped 0xFF, which then fails as UTF-8.
_TEXT_BY_COMMAND = {0xF4: INTERRUPT, 0xF7: BACKSPACE, 0xF8: ERASE_LINE, IAC: b"\xff"}
_REFUSALS = {DO: WONT, WILL: DONT}

# A subnegotiation of any length is discarded. After 128 bytes a line ending also terminates it, so
# that a stray IAC SB cannot consume all further input.
_COMMAND = re.compile(
    rb"""\xff (?: [\xfb-\xfe] .     # WILL, WONT, DO or DONT, and the option
                | (?P<subnegotiation> \xfa (?: [^\xff] | \xff[^\xf0] ){0,128}+ )
                  (?: [^\xff\r\n] | \xff[^\xf0] )*+
                  (?: \xff\xf0 | (?=[\r\n]) | (?P<tail> \xff? ) \Z )
                | (?P<unfinished> [\xfb-\xfe]? \Z )
                | . )
    """,
    re.VERBOSE | re.DOTALL,
)
_EDITING_KEY = re.compile(rb"([\x03\x04\x08\x15\x7f])")


class TelnetFilter:
    """Removes telnet commands from a byte stream, and converts CR NUL to CR LF."""

    __slots__ = ("_after_cr", "_unfinished")

    def __init__(self) -> None:
        self._unfinished = b""
        self._after_cr = False

    def feed(self, data: bytes) -> tuple[bytes, bytes, int]:
        """Return the text in `data`, the replies to its commands, and the number of commands."""
        replies, command_count = bytearray(), 0
        if self._unfinished or IAC in data:
            data, self._unfinished = self._unfinished + data, b""
            data, command_count = _COMMAND.subn(
                lambda command_match: self._handle_command(command_match, replies), data
            )
        return self._convert_line_endings(data), bytes(replies), command_count

    def _convert_line_endings(self, data: bytes) -> bytes:
        """A bare CR is kept, because it is whitespace in JSON."""
        if 0 in data:
            data = (b"\r" * self._after_cr + data).replace(b"\r\0", b"\r\n")[self._after_cr :]
        if data:
            self._after_cr = data.endswith(b"\r")
        return data

    def _negotiate_option(self, verb: int, option: int) -> bytes:
        # Every option is refused. After Ctrl-C, a client discards output until the reply to
        # TIMING-MARK.
        return bytes([IAC, _REFUSALS[verb], option]) if verb in _REFUSALS else b""

    def _handle_command(self, command_match: re.Match[bytes], replies: bytearray) -> bytes:
        command = command_match[0]
        if command_match["unfinished"] is not None:
            self._unfinished = command
            return b""
        if command_match["tail"] is not None:
            self._unfinished = (
                bytes([IAC]) + command_match["subnegotiation"] + command_match["tail"]
            )
        elif WILL <= command[1] <= DONT:
            replies += self._negotiate_option(command[1], command[2])
        return _TEXT_BY_COMMAND.get(command[1], b"")


def apply_editing_keys(line: bytes) -> bytes:
    """Return `line` after the effect of any Backspace, Ctrl-C and Ctrl-U in it."""
    if not _EDITING_KEY.search(line):
        return line
    result = bytearray()
    for segment in _EDITING_KEY.split(line):
        if segment in (INTERRUPT, ERASE_LINE):
            result.clear()
        elif segment in (BACKSPACE, b"\x7f"):
            # Remove a whole UTF-8 character: its continuation bytes, then its first byte.
            while result and result.pop() & 0xC0 == 0x80:
                pass
        elif segment != b"\x04":
            result += segment
    return bytes(result)
