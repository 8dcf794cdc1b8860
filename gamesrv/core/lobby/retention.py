"""Deletes the finished matches that are older than --keep-days."""

import attrs

from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.scheduler import Scheduler
from gamesrv.settings import Settings
from gamesrv.store.interface import Store
from gamesrv.util.clocks import ServerClock

SWEEP_INTERVAL_SECONDS = 60
MATCHES_PER_BATCH = 50


@attrs.define
class RetentionService:
    _store: Store
    _settings: Settings
    _clock: ServerClock
    _scheduler: Scheduler
    _sessions: SessionRegistry

    def __attrs_post_init__(self) -> None:
        if self._settings.keep_days:
            self._schedule_batch(0)

    def _schedule_batch(self, delay: float) -> None:
        self._scheduler.call_later(delay, lambda: self._scheduler.start_task(self._delete_batch()))

    async def _delete_batch(self) -> None:
        cutoff, records = (
            self._clock.get_earliest_unix_time() - 86_400 * self._settings.keep_days,
            {},
        )
        try:
            records = await self._store.list_finished_before(cutoff, MATCHES_PER_BATCH)
        finally:
            self._schedule_batch(0 if len(records) == MATCHES_PER_BATCH else SWEEP_INTERVAL_SECONDS)
        await self._scheduler.wait_until_running()
        for number, record in records.items():
            self._store.delete_finished(number, record)
            for session in self._sessions.get_sessions(
                [*(p.id for p in record.players), *record.watchers]
            ):
                session.unseen_results = tuple(
                    other for other in session.unseen_results if other != number
                )
