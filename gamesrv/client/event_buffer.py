"""Buffers unread events, drops duplicates, and marks the gaps that a disconnect leaves."""

from collections import deque

import attrs

from gamesrv.client.lines import Event

# These bound the memory of a program that reads only turns, and never events.
MAX_EVENTS = 10_000
MAX_MATCHES = 10_000


@attrs.frozen
class SequenceGap:
    """The missed events of `match`, for which after_seq < seq <= last_seq."""

    match: str
    after_seq: int
    last_seq: int


class EventBuffer:
    def __init__(self) -> None:
        self.items: deque[Event | SequenceGap] = deque(maxlen=MAX_EVENTS)
        self._last_seqs: dict[str, int] = {}

    def add_event(self, event: Event) -> None:
        match, seq = event.match or "", event.data.get("seq")
        if event.command == "game.start":
            # A server with a new data directory reuses match ids.
            self.remove_match(match)
        if seq is not None:
            last_seq = self._last_seqs.get(match)
            if event.command == "game.over" and seq == last_seq:
                return
            preceding_seq = seq if event.command == "game.state" else seq - 1
            if last_seq is not None and preceding_seq > last_seq:
                self.items.append(SequenceGap(match, last_seq, preceding_seq))
            self.record_seq(match, seq)
        self.items.append(event)

    def record_seq(self, match: str, seq: int) -> None:
        self._last_seqs[match] = max(seq, self._last_seqs.pop(match, 0))
        if len(self._last_seqs) > MAX_MATCHES:
            del self._last_seqs[next(iter(self._last_seqs))]

    def get_last_seq(self, match: str) -> int | None:
        return self._last_seqs.get(match)

    def remove_match(self, match: str) -> None:
        self._last_seqs.pop(match, None)
