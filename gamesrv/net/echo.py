"""The server's side of telnet's ECHO option (RFC 854, RFC 857). No I/O.

A client disables its local echo while the option is enabled. The server never echoes, so it enables
the option only to hide a password, and refuses it at all other times.
"""

from gamesrv.net.telnet_filter import WILL_ECHO, WONT_ECHO


class EchoOption:
    __slots__ = ("_pending_count", "is_enabled", "is_requested")

    def __init__(self) -> None:
        self.is_requested = False
        """Whether the server is reading a password."""
        self.is_enabled = False
        """The state once the client has accepted all pending requests."""
        # Requests alternate between WILL and WONT, so their count identifies the oldest. None
        # waits for the previous one's reply, because clients such as nc never reply.
        self._pending_count = 0

    def request_state(self, is_enabled: bool) -> bytes:
        """Return the command to send, which is empty if the option is in that state."""
        self.is_requested = is_enabled
        if is_enabled == self.is_enabled:
            return b""
        self.is_enabled = is_enabled
        self._pending_count += 1
        return WILL_ECHO if is_enabled else WONT_ECHO

    def receive_command(self, is_do: bool) -> bytes:
        """Return the reply to DO or DONT. An acknowledgement gets none, or both sides loop."""
        if self._pending_count and is_do and not self._is_will_oldest():
            self._pending_count -= 1  # DO cannot acknowledge WONT, so the client skipped that.
        if self._pending_count:
            is_refused = self._is_will_oldest() and not is_do
            self._pending_count -= 1
            if is_refused and self._pending_count:
                self._pending_count -= 1  # The next WONT changes nothing, so it gets no reply.
            elif is_refused:
                self.is_enabled = False
            return b""
        if is_do == self.is_enabled:
            return b""
        self.is_enabled = is_do and self.is_requested
        return WILL_ECHO if self.is_enabled else WONT_ECHO

    def _is_will_oldest(self) -> bool:
        return self.is_enabled == bool(self._pending_count % 2)
