"""Line-oriented terminal I/O with prompts, and with echo disabled for passwords."""

from collections.abc import Awaitable, Callable

from twisted.internet.defer import Deferred

from gamesrv.adapters.base import Adapter
from gamesrv.adapters.text.formatting import format_error
from gamesrv.net.connection import Connection
from gamesrv.net.echo import EchoOption
from gamesrv.net.telnet_filter import WONT_ECHO
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import MAX_LINE_BYTES
from gamesrv.util.quoting import escape_text

MAX_LINE_LENGTH = 1000


class Terminal(Adapter):
    """Buffers events while an input line is handled, so that its reply precedes them."""

    on_event: Callable[[Event], Awaitable[None]]
    _pending_line: str | Refusal | None = None
    _read_result: Deferred[str] | None = None
    _prompt = ""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._buffered_events: list[Event] = []
        self.echo = EchoOption()

    def write_lines(self, *texts: str) -> None:
        """Write each of `texts` with control characters escaped, and repeat any active prompt."""
        lines = [escape_text(line, MAX_LINE_BYTES) for text in texts for line in text.split("\n")]
        output = "".join(f"{line.rstrip()}\r\n" for line in lines)
        self._send_bytes((f"\r\n{output}{self._prompt}" if self._prompt else output).encode())

    async def read_line(self, prompt: str = "") -> str:
        """Render the buffered events, write `prompt`, and return the next line unmodified."""
        while self._buffered_events and self.is_open:
            await self.on_event(self._buffered_events.pop(0))
        self._prompt, self._read_result = prompt, Deferred()
        self._send_bytes(prompt.encode())
        try:
            return await self._read_result
        finally:
            self._prompt = ""

    async def read_secret(self, prompt: str) -> str:
        self._send_bytes(self.echo.request_state(is_enabled=True))
        return await self.read_line(prompt)

    def disconnect(self, message: str) -> None:
        self.connection.close(Refusal(ErrorCode.NOT_LOGGED_IN, message))

    def format_close_message(self, error: Refusal) -> bytes:
        prefix = WONT_ECHO * self.echo.is_enabled + b"\r\n" * bool(self._prompt)
        return prefix + f"{format_error(error)}\r\n".encode()

    async def handle_event(self, event: Event) -> None:
        if self._read_result is None:
            self._buffered_events.append(event)
        else:
            await self.on_event(event)

    def receive_line(self, line: bytes) -> None:
        self.run_pending()
        try:
            self._pending_line = line.decode("utf-8-sig")
        except UnicodeDecodeError:
            self._pending_line = Refusal(
                ErrorCode.BAD_LINE, "That was not UTF-8. Set your terminal to UTF-8."
            )
        if len(line) > 4 * MAX_LINE_LENGTH or len(str(self._pending_line)) > MAX_LINE_LENGTH:
            self._pending_line = Refusal(
                ErrorCode.BAD_LINE, f"A line is at most {MAX_LINE_LENGTH} characters."
            )

    def reject_line(self, error: Refusal) -> None:
        self.run_pending()
        self._pending_line = error

    def run_pending(self) -> None:
        self.connection.deliver_events()
        line, read_result = self._pending_line, self._read_result
        if line is None or read_result is None or self.connection.input.pause_count:
            return
        self._pending_line = None
        self.connection.acknowledge_results()
        if isinstance(line, str) and self.is_open:
            self._read_result = None
            if self.echo.is_requested:
                self._send_bytes(self.echo.request_state(is_enabled=False) + b"\r\n")
            read_result.callback(line)
        elif isinstance(line, Refusal) and line.code is ErrorCode.BAD_LINE:
            self.write_lines(line.message)
        elif isinstance(line, Refusal):
            self.connection.close(line)
        self.connection.input.charge(1)

    def _send_bytes(self, data: bytes) -> None:
        if data:
            self.send(data)
