"""The running service: it builds the parts, opens the store, and stops them in order."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any

import attrs
from twisted.application.service import Service
from twisted.internet.defer import Deferred, gatherResults, succeed
from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger
from twisted.python.threadpool import ThreadPool

from gamesrv import __version__
from gamesrv.core.bots.bot_player import MoveProvider
from gamesrv.core.identity.passwords import PasswordHasher
from gamesrv.core.policy import ServerPolicy
from gamesrv.core.thread_queue import ThreadWorkQueue
from gamesrv.net.connection_limits import reserve_descriptors
from gamesrv.net.factory import GameFactory
from gamesrv.protocol.errors import Refusal, StartupError
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.plugins import load_game_registry
from gamesrv.service.admin import AdminSocket
from gamesrv.service.builtin_extensions import EXTENSION_CLASSES
from gamesrv.service.extension import create_engine, register_extensions
from gamesrv.service.listeners import Listener
from gamesrv.service.logs import log_hook_error
from gamesrv.service.reload import ConfigReloader
from gamesrv.service.runner import RunnerOptions, exit_on_startup_error, report_startup
from gamesrv.settings import Settings
from gamesrv.store.interface import StoreError
from gamesrv.store.sqlite.data_directory import DATABASE, open_store
from gamesrv.store.sqlite.integrity import find_damage, is_fully_checked_at_startup
from gamesrv.util.clocks import ServerClock, install_monotonic_time
from gamesrv.workers.bot_pool import BotProcessPool

log = Logger(namespace="gamesrv")


class GameService(Service):
    def __init__(
        self,
        reactor: Any,
        read_settings: Callable[[], Settings],
        runner: RunnerOptions | None = None,
    ) -> None:
        """`runner` holds the options of twistd or twist."""
        configured = read_settings()
        install_monotonic_time(reactor)
        self._reactor = reactor
        self._runner = {} if runner is None else runner
        self._clock = ServerClock(reactor)
        self._games = load_game_registry(configured.game, log_hook_error)
        self.extensions = [cls(reactor, configured, self._games) for cls in EXTENSION_CLASSES]
        max_connections = reserve_descriptors(
            configured.max_connections, sum(item.descriptor_count for item in self.extensions)
        )
        self._settings = settings = attrs.evolve(configured, max_connections=max_connections)
        # One thread each, so that they cannot take every core from the reactor.
        self._thread_pools = ThreadPool(0, 1, "hashing"), ThreadPool(0, 1, "background")
        run_hashing, run_background = (
            partial(deferToThreadPool, reactor, pool) for pool in self._thread_pools
        )
        self._thread_queue = ThreadWorkQueue(run_background)
        self._bot_pool = BotProcessPool(reactor, settings.bot_processes, settings.game)
        policy = ServerPolicy(settings, self._games)
        collaborators = {
            ServerPolicy: policy,
            MoveProvider: self._bot_pool.request_move,
            PasswordHasher: PasswordHasher(run_hashing),
        }
        engine = create_engine(self._clock, collaborators, self.extensions)
        self.factory = GameFactory(self._clock, settings, engine, self._thread_queue)
        self.factory.service = self
        self._admin_socket = AdminSocket(Path(settings.data), self.factory)
        self.listeners = self._create_listeners()
        certificates = [listener.endpoint.certificate for listener in self.listeners]
        self._reloader = ConfigReloader(
            read_settings, configured, policy, [*filter(None, certificates)]
        )
        self._exit_stack = ExitStack()
        self._started: Deferred[None] = succeed(None)
        self._start_time = reactor.seconds()

    def get_status(self) -> JsonObject:
        return {
            "version": __version__,
            "uptime_seconds": int(self._reactor.seconds() - self._start_time),
            "connections": self.factory.count_connections(),
            "healthy": self.factory.is_healthy,
        }

    def reload_config(self) -> JsonObject:
        result = self._reloader.reload()
        if "ban" in result["changed"]:
            enforced = Deferred.fromCoroutine(self.factory.run_command(None, "server.enforce_bans"))
            enforced.addErrback(lambda failure: failure.trap(Refusal))
        return result

    def listen_before_fork(self) -> None:
        """Open the ports while an error can still reach the terminal."""
        for listener in self.listeners:
            # A UNIX socket's lock file contains the process id, which the fork changes.
            if "unix:" not in listener.description:
                listener.listen()

    def privilegedStartService(self) -> None:
        with exit_on_startup_error(self._runner):
            for listener in self.listeners:
                listener.listen()

    def startService(self) -> None:
        """Runs as the --uid user, who is to own the data."""
        super().startService()
        self._started = Deferred.fromCoroutine(self._start())
        report_startup(self._reactor, self._runner, self._started)

    def stopService(self) -> Deferred[None]:
        super().stopService()
        return Deferred.fromCoroutine(self._stop())

    def _create_listeners(self) -> list[Listener]:
        _, listener_types = register_extensions(self.factory, self.extensions)
        listeners = [
            listener
            for listener_type in listener_types
            for listener in listener_type.create_listeners(self.factory)
        ]
        if not any(listener.type.serves_players for listener in listeners):
            *others, last = (f"--{item.option}" for item in listener_types if item.serves_players)
            raise StartupError(
                f"{', '.join(others)} and {last} are all off, so no client could connect"
            )
        return listeners

    async def _start(self) -> None:
        directory = Path(self._settings.data)
        try:
            await self.factory.engine.start(self._exit_stack.enter_context(open_store(directory)))
        except StoreError as error:
            self._exit_stack.close()
            raise StartupError(f"cannot read the database in {directory}: {error}") from None
        for extension in self.extensions:
            extension.check_directories()
            extension.check_system()
        for listener in self.listeners:
            listener.listen()
        self._admin_socket.listen()
        counts = await self.factory.query(None, "server.counts")
        self._clock.start_stall_detection()
        for pool in self._thread_pools:
            pool.start()
            self._exit_stack.callback(pool.stop)
        for extension in self.extensions:
            extension.start(self.factory, self.listeners)
        self._start_integrity_check(directory / DATABASE)
        self._log_summary(counts)
        for listener in self.listeners:
            listener.start_accepting()
            log.info("{line}", line=listener.format_announcement())

    async def _stop(self) -> None:
        await self._started
        self._clock.stop_stall_detection()
        self._bot_pool.stop()
        self._thread_queue.clear()
        with self._exit_stack:
            await gatherResults(
                [
                    self._admin_socket.stop(),
                    *(listener.stop() for listener in self.listeners),
                    self.factory.close(),
                    *(extension.stop() for extension in self.extensions),
                ]
            )

    def _log_summary(self, counts: JsonObject) -> None:
        hosted_names = [name for extension in self.extensions for name in extension.game_names]
        log.info(
            "gamesrv {version} serves {games} to at most {connections} connections",
            version=__version__,
            games=", ".join([*self._games.by_name, *hosted_names]),
            connections=self._settings.max_connections,
        )
        log.info(
            "Data is in {data}: {rooms} rooms loaded, {suspended} suspended",
            data=self._settings.data,
            rooms=sum(row["count"] for row in counts["matches"]) + counts["unrestored"],
            suspended=counts["set_aside"],
        )

    def _start_integrity_check(self, path: Path) -> None:
        """Of a large database, start-up has checked only the rows that it read."""

        def check_database() -> None:
            if damage := find_damage(path):
                log.critical(
                    "{path} is damaged ({damage}). Restore a backup.", path=path, damage=damage
                )
                self.factory.is_damaged = True

        if not is_fully_checked_at_startup(path):
            # A daemon thread, so that stopping never waits for it.
            Thread(target=check_database, name="checking", daemon=True).start()
