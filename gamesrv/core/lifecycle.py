"""The states of the engine."""

from enum import Enum, auto

from gamesrv.core.scheduler import Scheduler
from gamesrv.protocol.errors import create_read_only_error
from gamesrv.util.signals import Signal


class EngineState(Enum):
    STANDBY = auto()
    """No state is loaded, so no command runs."""
    READ_ONLY = auto()
    """State is loaded, but the store is not known to accept writes. Timers are paused."""
    ACTIVE = auto()
    DRAINING = auto()
    """The server is stopping. The last writes are being committed, and timers are paused."""


class Lifecycle:
    """The state of one load of the store. A failed commit discards it, and loads another."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self.state = EngineState.READ_ONLY
        self.draining = Signal[[]]()
        """Emitted before the last commit of a clean stop. Observers may write."""
        self.discarded = Signal[[]]()
        """Emitted when the loaded state is discarded. Observers must not write."""

    @property
    def is_active(self) -> bool:
        return self.state is EngineState.ACTIVE

    def check_writable(self) -> None:
        if self.state is not EngineState.ACTIVE:
            raise create_read_only_error()

    def activate_state(self) -> None:
        self.state = EngineState.ACTIVE
        self._scheduler.start()

    def drain_state(self) -> None:
        if self.is_active:
            self.draining.emit()
            self._scheduler.save_time()
        self.state = EngineState.DRAINING
        self._scheduler.stop()

    def discard_state(self) -> None:
        self.state = EngineState.STANDBY
        self._scheduler.close()
        self.discarded.emit()
