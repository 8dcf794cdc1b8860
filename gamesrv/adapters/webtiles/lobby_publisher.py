"""Sends the list of games, and then its changes, to the clients that are in the lobby."""

from math import inf

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamesrv.adapters.base import Adapter
from gamesrv.adapters.webtiles.batches import encode_message
from gamesrv.protocol.errors import Refusal
from gamesrv.protocol.wire import JsonObject

MIN_UPDATE_INTERVAL_SECONDS = 1

type EncodedEntries = dict[int, bytes]
"""The lobby_entry message of each player, by entry id."""


class LobbyPublisher:
    """All connections share one, so that each change is queried and encoded once."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._sent_entries: dict[Adapter, EncodedEntries] = {}
        self._entries: list[JsonObject] = []
        self._encoded_entries: EncodedEntries = {}
        self._timer: IDelayedCall | None = None
        self._last_update_time = -inf

    async def add_subscriber(self, adapter: Adapter) -> None:
        await adapter.query("server.subscribe_rooms")
        entries = await self._query_entries(adapter)
        if adapter.is_open:
            self._sent_entries[adapter] = entries
            for message in entries.values():
                adapter.send(message)

    def remove_subscriber(self, adapter: Adapter) -> None:
        self._sent_entries.pop(adapter, None)
        if not self._sent_entries and self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def schedule_update(self) -> None:
        if self._sent_entries and self._timer is None:
            delay = self._last_update_time + MIN_UPDATE_INTERVAL_SECONDS - self._clock.seconds()
            self._timer = self._clock.callLater(
                max(0, delay), lambda: Deferred.fromCoroutine(self._send_update())
            )

    async def _send_update(self) -> None:
        self._timer, self._last_update_time = None, self._clock.seconds()
        try:
            entries = await self._query_entries(next(iter(self._sent_entries)))
        except Refusal:  # That connection is closing.
            self.schedule_update()
            return
        changes: dict[int, list[bytes]] = {}
        for adapter, previous in self._sent_entries.items():
            if id(previous) not in changes:
                changes[id(previous)] = _encode_changes(previous, entries)
            for message in changes[id(previous)]:
                adapter.send(message)
        self._sent_entries = dict.fromkeys(self._sent_entries, entries)

    async def _query_entries(self, adapter: Adapter) -> EncodedEntries:
        """Return the same object for as long as the entries are unchanged."""
        entries = (await adapter.query("webtiles.list"))["entries"]
        if entries != self._entries:
            self._encoded_entries = {
                entry["id"]: encode_message("lobby_entry", **entry) for entry in entries
            }
        self._entries = entries
        return self._encoded_entries


def _encode_changes(previous: EncodedEntries, current: EncodedEntries) -> list[bytes]:
    removals = [
        encode_message("lobby_remove", id=entry_id, reason=None, message=None, dump=None)
        for entry_id in previous
        if entry_id not in current
    ]
    return removals + [
        entry for entry_id, entry in current.items() if previous.get(entry_id) != entry
    ]
