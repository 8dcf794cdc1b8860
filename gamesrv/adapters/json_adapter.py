"""The base class of adapters whose clients send JSON objects, with no reply to an invalid one."""

import msgspec
from twisted.internet.defer import Deferred
from twisted.logger import Logger

from gamesrv.adapters.base import Adapter
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.text_validation import is_control
from gamesrv.protocol.wire import JsonObject

log = Logger()


class InvalidMessageError(Exception):
    """The message is malformed, or not valid in the connection's state."""


class JsonAdapter(Adapter):
    async def handle_message(self, message: JsonObject) -> None:
        """For subclasses. No further message is read until it returns."""
        raise NotImplementedError

    def format_size_limit(self) -> str:
        """For subclasses: the error message for a client whose message is too long."""
        raise NotImplementedError

    def record_dropped_message(self) -> None:
        self.connection.factory.counters.dropped_frames[self.connection.protocol_name] += 1

    def receive_line(self, line: bytes) -> None:
        connection = self.connection
        connection.deliver_events()
        if connection.is_open:
            connection.input.pause_until(Deferred.fromCoroutine(self._handle_line(line)))
        connection.input.charge(connection.requests.min_cost)

    def reject_line(self, error: Refusal) -> None:
        if error.code is ErrorCode.LINE_TOO_LONG:
            self.connection.close(Refusal(error.code, self.format_size_limit()))
        else:
            self.record_dropped_message()
            self.connection.input.charge(1)

    def run_pending(self) -> None:
        """Messages are handled as they are received, so none is pending."""

    async def _handle_line(self, line: bytes) -> None:
        try:
            await self.handle_message(msgspec.json.decode(line, type=JsonObject))
        except InvalidMessageError, msgspec.DecodeError, RecursionError, UnicodeDecodeError:
            self.record_dropped_message()
        except Exception:
            if self.is_open:
                name = self.connection.protocol_name
                log.failure("A {name} message could not be handled", name=name)


def sanitize_line(text: str, max_length: int) -> str:
    """Truncate `text` and replace control characters, for clients that cannot show an error."""
    return "".join(" " if is_control(char) else char for char in text[:max_length])
