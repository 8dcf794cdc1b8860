"""The text listener's protocol and adapter: the login dialog, then one command for each line."""

from functools import partial
from typing import Any

from gamesrv.adapters.text import account_commands, chat_commands, lobby_commands, query_commands
from gamesrv.adapters.text.context import TextContext
from gamesrv.adapters.text.event_renderer import render_event
from gamesrv.adapters.text.keyboard import KeyboardFilter
from gamesrv.adapters.text.login import run_login_dialog
from gamesrv.adapters.text.registry import dispatch_line
from gamesrv.adapters.text.terminal import Terminal
from gamesrv.net.telnet import TelnetProtocol

# Importing these modules registers their commands.
__all__ = ["TextProtocol", "account_commands", "chat_commands", "lobby_commands", "query_commands"]


class TextAdapter(Terminal):
    _context: TextContext | None = None

    async def handle_open(self) -> None:
        self.connection.enable_tcp_keepalive()
        self._context = TextContext(self)
        self.on_event = partial(render_event, self._context)
        self.start_task(self._run_dialog(self._context))

    def send_ping(self) -> None:
        """Send no PING: a logged-in player may be idle for hours. Other clients time out."""
        if self._context and self._context.player:
            self.connection.extend_keepalive()

    async def _run_dialog(self, context: TextContext) -> None:
        await run_login_dialog(context)
        while self.is_open:
            await dispatch_line(context, await self.read_line())


class TextProtocol(TelnetProtocol):
    protocol_name = "text"
    handler_class = TextAdapter

    @staticmethod
    def frame_messages(messages: list[bytes]) -> bytes:
        return b"".join(messages)

    def create_filter(self) -> KeyboardFilter:
        terminal: Any = self.connection.handler
        return KeyboardFilter(terminal.echo)

    def receive_blank_line(self) -> None:
        self.connection.handler.receive_line(b"")
