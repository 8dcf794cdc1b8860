"""The line protocol on one connection: each request gets one reply, before its events."""

from twisted.internet.defer import Deferred

from gamesrv.net.connection import Connection
from gamesrv.net.requests import convert_exception
from gamesrv.protocol import wire
from gamesrv.protocol.errors import Refusal, format_reason
from gamesrv.protocol.events import Event


class LineHandler:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._pending: wire.Request | str | Refusal | None = None
        """The last line that was parsed, until it is run."""

    def start(self) -> None:
        Deferred.fromCoroutine(self._send_welcome())

    def stop(self) -> None:
        self._pending = None

    def send_ping(self) -> None:
        self._connection.protocol.send_ping()

    def format_close_message(self, error: Refusal) -> bytes:
        return _format_session_error(error)

    def deliver_event(self, event: Event) -> None:
        self._connection.output.send(event.line)

    def receive_line(self, line: bytes) -> None:
        if self._pending is not None:
            self.run_pending()
        self._connection.acknowledge_results()
        try:
            self._pending = wire.parse(line)
        except wire.MalformedLineError as error:
            # The traceback would keep `line` in memory until a garbage collection.
            self._pending = error.with_traceback(None)
        self._connection.input.charge(1)

    def reject_line(self, error: Refusal) -> None:
        self.run_pending()
        self._pending = error
        self._connection.input.charge(1)

    def run_pending(self) -> None:
        connection = self._connection
        connection.deliver_events()
        message, channel = self._pending, connection.requests.channel
        if message is None or connection.input.pause_count:
            return
        self._pending = None
        if channel is None:
            return
        if type(message) is not wire.Request:
            self._handle_other_line(message)
            return
        # This is not a coroutine, so that a command that completes inline needs no Deferred.
        start_time, error = connection.factory.clock.seconds(), None
        try:
            outcome = channel.run_command(message.command, message.match, message.data)
            if outcome is not None and not isinstance(outcome, dict):
                connection.input.pause_until(outcome)
                Deferred.fromCoroutine(self._reply_when_done(message, outcome))
                return
            reply = wire.format_reply(message.id, outcome)
        except Exception as exception:
            error = convert_exception(exception).with_traceback(None)
            reply = wire.format_error_reply(message.id, error)
        connection.requests.finish_request(message.command, error, start_time, reply)

    async def _reply_when_done(
        self, request: wire.Request, outcome: Deferred[wire.JsonObject | None]
    ) -> None:
        error = None
        try:
            reply = wire.format_reply(request.id, await outcome)
        except Exception as exception:
            error = convert_exception(exception)
            reply = wire.format_error_reply(request.id, error)
        self._connection.requests.finish_request(request.command, error, None, reply)

    async def _send_welcome(self) -> None:
        connection = self._connection
        try:
            welcome = await connection.requests.query("server.welcome", None, {})
        except Exception as exception:
            connection.close(convert_exception(exception))
        else:
            connection.output.send(wire.format_event(None, "session.welcome", welcome))

    def _handle_other_line(self, message: object) -> None:
        connection = self._connection
        if message == "PING":
            connection.output.send(b"PONG")
        elif isinstance(message, wire.MalformedLineError):
            connection.factory.counters.record_error("", message)
            error: Refusal = message
            if message.is_plain_text and connection.protocol_name == "telnet":
                hint = f"This port is for programs. {connection.factory.plain_text_hint}"
                error = Refusal(message.code, f"{hint} {message.message}", message.hint)
            connection.output.send(_format_session_error(error, message.id))
        elif isinstance(message, Refusal):
            connection.close(message)


def _format_session_error(error: Refusal, request_id: str | None = None) -> bytes:
    data = {"code": error.code, **format_reason(error.message, error.hint)}
    if request_id is not None:
        data["id"] = request_id
    return wire.format_event(None, "session.error", data)
