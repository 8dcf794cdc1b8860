"""What twistd and twist call: `Options` and `makeService`."""

import os
import pwd
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from twisted.internet.selectreactor import SelectReactor
from twisted.logger import ILogObserver, Logger

from gamesrv.net.connection_limits import FD_SETSIZE, cap_descriptor_limit
from gamesrv.protocol.errors import StartupError
from gamesrv.service.garbage_collection import ClosedConnectionCollector, tune_garbage_collector
from gamesrv.service.options import Options
from gamesrv.service.runner import exit_on_startup_error
from gamesrv.service.service import GameService
from gamesrv.store.sqlite.data_directory import open_store

__all__ = ["Options", "makeService"]

log = Logger(namespace="gamesrv")


class _LoggedService(GameService):
    create_log_observer: Callable[[], object] | None = None

    def setServiceParent(self, parent: Any) -> None:
        """`parent` is the application, in which twistd looks for its log observer."""
        super().setServiceParent(parent)
        if self.create_log_observer is not None:
            parent.setComponent(ILogObserver, self.create_log_observer())


def makeService(options: Options) -> GameService:
    from twisted.internet import reactor

    # NumPy would start a thread for each core, and any thread makes system calls slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _apply_reactor_limit(reactor)
    with exit_on_startup_error():
        service = _LoggedService(reactor, options.read_settings, options.parent)
        _check_directories(options, service)
        for extension in service.extensions:
            extension.check_system()
        service.listen_before_fork()
    service.create_log_observer = options.create_log_observer
    _reload_on_sighup(reactor, service)
    tune_garbage_collector()
    ClosedConnectionCollector(
        service.factory.clock, service.factory.connection_limiter
    ).check_heap()
    return service


def _apply_reactor_limit(reactor: Any) -> None:
    """The select reactor, the default on macOS, disconnects any descriptor past FD_SETSIZE."""
    if isinstance(reactor, SelectReactor):
        cap_descriptor_limit(FD_SETSIZE)
        reactor.callWhenRunning(
            log.warn,
            "The select reactor is limited to {limit} file descriptors. For more connections, "
            "run twistd with --reactor=kqueue (macOS, BSD) or --reactor=epoll (Linux)",
            limit=FD_SETSIZE,
        )


def _check_directories(options: Options, service: GameService) -> None:
    """Check them before the fork, while an error can still reach the terminal."""
    runner = options.parent or {}
    with (
        _switch_user(runner.get("uid"), runner.get("gid")),
        open_store(Path(options.settings.data), should_check_integrity=True),
    ):
        for extension in service.extensions:
            extension.check_directories()


@contextmanager
def _switch_user(uid: int | None, gid: int | None) -> Iterator[None]:
    """Temporarily take the effective ids that twistd will switch to."""
    if uid is None or os.geteuid() != 0:
        yield
        return
    user, own_gid, own_groups = pwd.getpwuid(uid), os.getegid(), os.getgroups()
    os.initgroups(user.pw_name, gid := user.pw_gid if gid is None else gid)
    os.setegid(gid)
    os.seteuid(uid)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(own_gid)
        os.setgroups(own_groups)


def _reload_on_sighup(reactor: Any, service: GameService) -> None:
    def reload() -> None:
        with suppress(StartupError):  # It has been logged.
            service.reload_config()

    signal.signal(signal.SIGHUP, lambda *_: reactor.callFromThread(reload))
