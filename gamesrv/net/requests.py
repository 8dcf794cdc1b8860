"""Runs a connection's commands, and charges their cost to its rate limit."""

from functools import lru_cache

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from gamesrv.commands.channel import CommandChannel
from gamesrv.core.client import Client
from gamesrv.net.factory import GameFactory
from gamesrv.net.input import Input
from gamesrv.net.output import Output
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject
from gamesrv.store.interface import DamagedRowError, StoreError

log = Logger()

# The rate limit charges each of these as one line.
BYTES_CAUSED_PER_LINE = 16 * 1024
SECONDS_SPENT_PER_LINE = 0.005
# Beyond this, a client that already has uncommitted output is paused until that is written.
MAX_UNCOMMITTED_BYTES = 1 << 20


class RequestRunner:
    __slots__ = ("_client", "_factory", "_input", "_output", "channel", "min_cost")

    def __init__(self, factory: GameFactory, client: Client, source: Input, output: Output) -> None:
        self._factory = factory
        self._client = client
        self._input = source
        self._output = output
        self.channel: CommandChannel | None = None
        """None unless the connection is open."""
        self.min_cost: float = 1
        """Of one request, in lines of the rate limit."""

    def close(self) -> None:
        channel, self.channel = self.channel, None
        if channel is not None:
            channel.close()

    async def query(self, command: str, match: str | None, data: JsonObject) -> JsonObject:
        """Run a command, internal ones included, without counting or charging it."""
        if self.channel is None:
            raise Refusal(ErrorCode.UNAVAILABLE, "The connection is closing.")
        outcome = self.channel.run_command(command, match, data, allow_internal=True)
        if isinstance(outcome, Deferred):
            self._input.pause_until(outcome)
            outcome = await outcome
        return outcome or {}

    async def request(self, command: str, match: str | None, data: JsonObject) -> JsonObject:
        """As `query`, for a command that the client caused. It is counted and charged."""
        self._client.deliver_events()
        if self.channel is None:
            raise Refusal(ErrorCode.UNAVAILABLE, "The connection is closing.")
        get_time = self._factory.clock.seconds
        first_step_time = get_time()
        start_time: float | None = first_step_time
        try:
            outcome = self.channel.run_command(command, match, data, allow_internal=True)
            if isinstance(outcome, Deferred):
                self.charge_for_seconds(get_time() - first_step_time)
                start_time = None
                self._input.pause_until(outcome)
                outcome = await outcome
        except Exception as exception:
            error = convert_exception(exception)
            self.finish_request(command, error, start_time)
            raise error from None
        self.finish_request(command, None, start_time)
        return outcome or {}

    def finish_request(
        self, command: str, error: Refusal | None, start_time: float | None, reply: bytes = b""
    ) -> None:
        """Send `reply` and then the events that the command caused. Count and charge the command.

        `start_time` is None for a command that had to wait, since the channel charges its time.
        A request that has a `reply` was charged one line when it was read.
        """
        factory, output = self._factory, self._output
        if self.channel is None:
            return
        if error is None:
            factory.counters.successes[command] += 1
        else:
            factory.counters.record_error(command, error)
        outputs = factory.outputs
        start_bytes, is_pipelined = outputs.sent_bytes, bool(output.messages)
        output.is_urgent = True
        if reply:
            output.send(reply)
        factory.deliveries.deliver_new()
        self._client.deliver_events()  # The client's own events are never postponed.
        seconds = 0 if start_time is None else factory.clock.seconds() - start_time
        caused_bytes = outputs.sent_bytes - start_bytes
        if not reply or caused_bytes > BYTES_CAUSED_PER_LINE or seconds > SECONDS_SPENT_PER_LINE:
            cost = max(caused_bytes / BYTES_CAUSED_PER_LINE, seconds / SECONDS_SPENT_PER_LINE)
            self._input.charge(max(cost, self.min_cost) - bool(reply))
        if is_pipelined and outputs.count_uncommitted_bytes() > MAX_UNCOMMITTED_BYTES:
            self._input.pause_until(Deferred.fromCoroutine(output.wait_until_written()))

    def charge_for_seconds(self, seconds: float) -> None:
        if seconds:
            self._input.charge(seconds / SECONDS_SPENT_PER_LINE)

    def charge_for_output(self, byte_count: int) -> None:
        self._input.charge(byte_count / BYTES_CAUSED_PER_LINE)


def create_internal_error() -> Refusal:
    return Refusal(ErrorCode.INTERNAL, "The server failed on that. Tell its operator.")


def convert_exception(exception: Exception) -> Refusal:
    """Return the client's error for the exception being handled, and log it if it is unexpected."""
    if isinstance(exception, Refusal):
        return exception
    if isinstance(exception, DamagedRowError):
        message = "The server's record of that is damaged. Tell its operator."
        return Refusal(ErrorCode.UNAVAILABLE, message)
    if isinstance(exception, StoreError):
        _log_store_error(str(exception))
        return Refusal(ErrorCode.UNAVAILABLE, "The server cannot read that now. Try again soon.")
    log.failure("A request failed")
    return create_internal_error()


@lru_cache(maxsize=100)
def _log_store_error(cause: str) -> None:
    """Once for each `cause`, because clients can repeat a request without limit."""
    log.error("Cannot read the database: {cause}", cause=cause)
