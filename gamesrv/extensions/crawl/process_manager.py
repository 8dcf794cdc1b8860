"""Starts and stops all of the server's crawl processes, and deletes players' directories."""

import shutil
from typing import Any

from twisted.internet.defer import Deferred, gatherResults
from twisted.logger import Logger

from gamesrv.extensions.crawl.output import ProcessObserver
from gamesrv.extensions.crawl.process import CrawlProcess
from gamesrv.extensions.crawl.sandbox import Sandbox
from gamesrv.model.records import Player
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal, StartupError
from gamesrv.rules.game_types import GameRegistry
from gamesrv.settings import MIN_FREE_DISK_BYTES, Settings

log = Logger()

DESCRIPTORS_PER_PROCESS = 6
# One that is being played, and one that is still saving.
MAX_PROCESSES_PER_PLAYER = 2


class CrawlProcessManager:
    """It outlives a reload of the engine, since a process takes time to save and exit."""

    def __init__(self, reactor: Any, settings: Settings, registry: GameRegistry) -> None:
        self._reactor = reactor
        self._max_processes = settings.max_crawl_processes
        self._sandboxes = {game.id: Sandbox(game, settings) for game in settings.crawl}
        self._processes: set[CrawlProcess] = set()
        self.titles = {game.id: game.name or game.id for game in settings.crawl}
        self.max_descriptors = DESCRIPTORS_PER_PROCESS * self._max_processes * bool(settings.crawl)
        for game in settings.crawl:
            if game.id in registry.by_name or game.id in registry.external_games:
                raise StartupError(f"cannot host {game.id}: another game has that id")
            registry.external_games[game.id] = f"{game.id} is played with a Webtiles client."

    def check_directories(self) -> None:
        for sandbox in self._sandboxes.values():
            sandbox.check_directories()

    def check_isolation(self) -> None:
        for sandbox in self._sandboxes.values():
            sandbox.check_isolation()

    def start_process(
        self, game: str, player: Player, rc_file: str, observer: ProcessObserver
    ) -> CrawlProcess:
        """Raises Refusal if a limit is reached or the process cannot be spawned."""
        sandbox = self._sandboxes[game]
        if len(self._processes) >= self._max_processes:
            message = "Too many games are running (--max-crawl-processes). Try again later."
            raise LimitExceededError("max-crawl-processes", message)
        if len(self._get_player_processes(player.id)) >= MAX_PROCESSES_PER_PLAYER:
            message = "Your last game is still being saved. Try again soon."
            raise Refusal(ErrorCode.UNAVAILABLE, message)
        try:
            if shutil.disk_usage(sandbox.players_directory).free < MIN_FREE_DISK_BYTES:
                message = "The server's disk is nearly full. Tell its operator."
                raise LimitExceededError("crawl-disk", message)
            process = CrawlProcess(self._reactor, sandbox, player, rc_file, observer)
        except OSError as error:
            log.error("Cannot start {game}: {error}", game=game, error=error)
            message = f"{game} cannot start. Tell the operator."
            raise Refusal(ErrorCode.UNAVAILABLE, message) from None
        self._processes.add(process)
        process.exited.addCallback(lambda _: self._processes.remove(process))
        return process

    def delete_player_files(self, player_id: int) -> None:
        def delete_directories(_: object) -> None:
            for sandbox in self._sandboxes.values():
                directory = sandbox.players_directory / str(player_id)
                self._reactor.callInThread(shutil.rmtree, directory, ignore_errors=True)

        exits = [process.stop() for process in self._get_player_processes(player_id)]
        gatherResults(exits).addCallback(delete_directories)

    def stop(self) -> Deferred[Any]:
        """Return a Deferred that fires when every game has saved and exited."""
        return gatherResults([process.stop() for process in self._processes])

    def _get_player_processes(self, player_id: int) -> list[CrawlProcess]:
        return [process for process in self._processes if process.player.id == player_id]
