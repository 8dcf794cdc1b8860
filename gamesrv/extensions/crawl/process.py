"""One player's crawl process, from its start to its exit."""

import os
import shutil
import signal
import stat
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.internet.protocol import ProcessProtocol
from twisted.logger import Logger
from twisted.python.failure import Failure

from gamesrv.extensions.crawl.channels import DatagramReader, DatagramWriter, PseudoTerminal
from gamesrv.extensions.crawl.output import OutputParser, ProcessObserver
from gamesrv.extensions.crawl.sandbox import (
    ENVIRONMENT,
    GAME_SOCKET,
    RC_FILE,
    SERVER_SOCKET,
    Sandbox,
)
from gamesrv.model.records import Player
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal
from gamesrv.protocol.wire import JsonObject, encode
from gamesrv.util.quoting import quote_text

log = Logger()

# Crawl's other messages, such as attach, set_option and note, must never come from a client.
PLAYER_MESSAGE_NAMES = frozenset(
    {"key", "text_input", "click_cell", "target_cursor", "ui_state_sync", "main_menu_action"}
    | {"menu_hover", "menu_scroll", "*request_menu_range", "formatted_scroller_scroll"}
    | {"outer_menu_focus", "inv_item_describe", "inv_item_action"}
)
MAX_INPUT_BYTES = 4096
MAX_STDERR_BYTES = 500
CONNECT_INTERVAL_SECONDS = 0.02
REDRAW_INTERVAL_SECONDS = 0.5
START_TIMEOUT_SECONDS = 60
# It applies only if supervise.sh fails, since the timeouts of that script are shorter.
STOP_TIMEOUT_SECONDS = 65
# supervise.sh stops the game when this pipe closes.
CONTROL_DESCRIPTOR = 3


class CrawlProcess(ProcessProtocol):
    transport: Any

    def __init__(
        self,
        reactor: Any,
        sandbox: Sandbox,
        player: Player,
        rc_file: str,
        observer: ProcessObserver,
    ) -> None:
        """Raises OSError, after releasing all resources, if the process cannot be spawned."""
        self.player = player
        self.exited: Deferred[None] = Deferred()
        self._reactor = reactor
        self._game_id = sandbox.game.id
        self._observer = observer
        self._parser = OutputParser(observer, self._kill_game, self._on_first_map)
        self._timers: dict[str, IDelayedCall] = {}
        self._stderr_tail = b""
        self._kill_reason: str | None = None
        self._is_stopping = self._is_redraw_requested = False
        with ExitStack() as resources:
            # A socket's path must be short, and the same inside the sandbox as outside.
            self._temp_directory = temp_directory = Path(tempfile.mkdtemp(prefix="gamesrv-crawl-"))
            resources.callback(shutil.rmtree, temp_directory, ignore_errors=True)
            (temp_directory / RC_FILE).write_text(rc_file, encoding="utf-8")
            player_directory = sandbox.players_directory / str(player.id)
            player_directory.mkdir(mode=0o700, exist_ok=True)
            self._reader = DatagramReader(reactor, self._parser.feed)
            resources.callback(self._reader.close)
            self._reader.listen(temp_directory / SERVER_SOCKET)
            self._writer = resources.enter_context(closing(DatagramWriter(reactor)))
            terminal = resources.enter_context(closing(PseudoTerminal(reactor))).child_descriptor
            command = sandbox.build_command(player_directory, temp_directory, player.name)
            descriptors = {0: terminal, 1: terminal, 2: "r", CONTROL_DESCRIPTOR: "w"}
            reactor.spawnProcess(self, command[0], command, ENVIRONMENT, childFDs=descriptors)
            self._resources = resources.pop_all()
        self._start_timer(
            "start", START_TIMEOUT_SECONDS, self._kill_game, "The game did not start."
        )
        self._try_connect()

    def send_keys(self, keycodes: list[int]) -> None:
        """Use the socket and not the terminal, so that keys and messages stay in order."""
        self._send_input([b'{"msg":"key","keycode":%d}' % keycode for keycode in keycodes])

    def send_message(self, message: JsonObject) -> None:
        name = message["msg"]
        if name not in PLAYER_MESSAGE_NAMES:
            raise Refusal(ErrorCode.BAD_DATA, f"The game does not accept {quote_text(name)}.")
        # Encoded again, so that crawl's parser cannot find another name than the one checked here.
        datagram = encode({"msg": name} | message)
        if len(datagram) > MAX_INPUT_BYTES:
            raise Refusal(ErrorCode.BAD_DATA, f"A message is at most {MAX_INPUT_BYTES} bytes.")
        self._send_input([datagram])

    def add_note(self, text: str) -> None:
        self._writer.send([encode({"msg": "note", "content": text})])

    def request_redraw(self) -> None:
        """Every client receives a redraw, so requests within REDRAW_INTERVAL_SECONDS share one."""
        self._is_redraw_requested = True
        # The player's client would interpret an earlier map as the start of its game.
        if "redraw" not in self._timers and self._parser.has_map:
            self._redraw_if_requested()

    def stop(self) -> Deferred[None]:
        """Make the game save and exit, and return `exited`. Repeated calls have no effect."""
        if not self._is_stopping:
            self._is_stopping = True
            self.transport.closeChildFD(CONTROL_DESCRIPTOR)
            self._start_timer(
                "stop", STOP_TIMEOUT_SECONDS, self._kill_game, "The game did not stop."
            )
        return self.exited

    def errReceived(self, data: bytes) -> None:
        self._stderr_tail = (self._stderr_tail + data)[-MAX_STDERR_BYTES:]

    def errConnectionLost(self) -> None:
        self.stop()

    def processEnded(self, reason: Failure) -> None:
        self._resources.close()
        self._parser.flush()
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        game, player = self._game_id, f"{self.player.name} (directory {self.player.id})"
        exit_reason, message = self._parser.exit_reason, self._parser.exit_message
        if self._kill_reason is not None:
            exit_reason, message = "error", self._kill_reason
            log.warn("Killed {game} for {player}: {error}", game=game, player=player, error=message)
        elif getattr(reason.value, "exitCode", None) != 0 and exit_reason in ("unknown", "crash"):
            exit_reason, message = "crash", "The game failed. The operator's log has more."
            error = self._stderr_tail.decode(errors="replace") or reason.getErrorMessage()
            log.warn("{game} failed for {player}: {error}", game=game, player=player, error=error)
        try:
            self._observer.on_exit(exit_reason, message)
        finally:
            self.exited.callback(None)

    def _send_input(self, datagrams: list[bytes]) -> None:
        if not self._writer.send(datagrams):
            message = "The game has too much unread input. Send less."
            raise LimitExceededError("crawl-input", message)

    def _try_connect(self) -> None:
        socket_path = self._temp_directory / GAME_SOCKET
        with suppress(OSError):
            # The game can write there, and a symbolic link could lead to another program's socket.
            if stat.S_ISSOCK(socket_path.lstat().st_mode):
                self._reader.attach(socket_path)
                self._writer.connect(socket_path)
                if timer := self._timers.pop("start", None):
                    timer.cancel()
                return
        self._start_timer("connect", CONNECT_INTERVAL_SECONDS, self._try_connect)

    def _on_first_map(self) -> None:
        with suppress(OSError):
            (self._temp_directory / "started").mkdir()  # supervise.sh looks for it.
        self._redraw_if_requested()

    def _redraw_if_requested(self) -> None:
        if self._is_redraw_requested:
            self._is_redraw_requested = False
            self._writer.send([encode({"msg": "spectator_joined"})])
            self._start_timer("redraw", REDRAW_INTERVAL_SECONDS, self._redraw_if_requested)

    def _kill_game(self, reason: str) -> None:
        self._kill_reason = self._kill_reason or reason
        if self.transport.pid is not None:
            with suppress(ProcessLookupError):
                os.killpg(self.transport.pid, signal.SIGKILL)

    def _start_timer(
        self, name: str, seconds: float, callback: Callable[..., None], *args: object
    ) -> None:
        def on_timeout() -> None:
            del self._timers[name]
            callback(*args)

        self._timers[name] = self._reactor.callLater(seconds, on_timeout)
