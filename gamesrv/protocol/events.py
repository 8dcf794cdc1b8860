"""Events, and the interface through which they reach a connection."""

from typing import Protocol

from gamesrv.protocol.errors import Refusal
from gamesrv.protocol.wire import MAX_DATA_BYTES, JsonObject, encode, format_event


class Event:
    """One event for any number of recipients, encoded once."""

    __slots__ = ("command", "data", "line", "match")

    def __init__(self, match: str | None, command: str, data: JsonObject) -> None:
        self.match = match
        self.command = command
        self.data = data
        self.line = format_event(match, command, data)
        if len(self.line) > MAX_DATA_BYTES:
            self.line = format_event(match, command, fit_to_line(data))


class EventSink(Protocol):
    """Both methods are called during state changes, so they only queue, and never raise."""

    def queue_event(self, event: Event) -> None: ...

    def queue_close(self, error: Refusal) -> None:
        """After the queued events, send `error` and close the connection."""


def fit_to_line(data: JsonObject) -> JsonObject:
    has_view = "view" in data or "patch" in data
    return remove_view(data) if has_view and len(encode(data)) > MAX_DATA_BYTES else data


def remove_view(data: JsonObject) -> JsonObject:
    """Return a copy in which `paged` tells the client to fetch the view with game.state."""
    rest = {key: value for key, value in data.items() if key not in ("view", "legal", "patch")}
    return rest | {"paged": True}


def create_notice(text: str) -> Event:
    return Event(None, "session.notice", {"text": text})
