"""A bounded pool of processes that compute bots' moves. They start on demand."""

import os
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import attrs
from msgspec.json import decode
from twisted.internet.defer import Deferred
from twisted.internet.error import ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol

from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.move_request import MoveRequest
from gamesrv.util.fair_queue import NestedFairQueue


class BotError(Exception):
    """A worker raised an exception, exited or timed out."""


class BotProcessPool:
    def __init__(self, reactor: Any, size: int, game_specs: Sequence[str]) -> None:
        self._reactor = reactor
        self._size = size
        self._command = [sys.executable, "-P", "-m", "gamesrv.workers.bot_worker", *game_specs]
        self._workers: list[BotProcessProtocol] = []
        self._queue: NestedFairQueue[Deferred[JsonObject]] = NestedFairQueue()
        self._requests: dict[Deferred[JsonObject], MoveRequest] = {}

    def request_move(self, request: MoveRequest, opponent: tuple[str, int]) -> Deferred[JsonObject]:
        """Queue `request`. `opponent` is the address key and player id for round-robin order."""

        def cancel_request(result: Deferred[JsonObject]) -> None:
            self._queue.discard(*opponent, result)
            self._requests.pop(result, None)

        result: Deferred[JsonObject] = Deferred(cancel_request)
        self._queue.add(*opponent, result)
        self._requests[result] = request
        self.dispatch_requests()
        return result

    def stop(self) -> None:
        self._size = 0
        for worker in self._workers:
            worker.kill()

    def dispatch_requests(self) -> None:
        while self._requests:
            worker = next((worker for worker in self._workers if worker.result is None), None)
            if not self._size or (worker is None and len(self._workers) == self._size):
                return
            result = self._queue.pop()
            request = self._requests.pop(result)
            try:
                worker = worker or self._spawn_worker()
            except OSError:
                result.errback()
                continue
            # A longer queue gives each request less search time.
            seconds = request.seconds / (1 + len(self._requests) / self._size)
            worker.send_request(attrs.evolve(request, seconds=seconds), result)

    def remove_worker(self, worker: BotProcessProtocol) -> None:
        self._workers.remove(worker)

    def _spawn_worker(self) -> BotProcessProtocol:
        worker = BotProcessProtocol(self)
        # twistd extends sys.path, and a game's module may be importable only from there.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        self._reactor.spawnProcess(worker, sys.executable, self._command, environment)
        self._workers.append(worker)
        return worker


class BotProcessProtocol(ProcessProtocol):
    transport: Any

    def __init__(self, pool: BotProcessPool) -> None:
        self._pool = pool
        self._output = b""
        self.result: Deferred[JsonObject] | None = None
        """The pending request's Deferred, or None if the worker is idle."""

    def send_request(self, request: MoveRequest, result: Deferred[JsonObject]) -> None:
        self.result = result
        self.transport.write(pickle.dumps(request))

    def kill(self) -> None:
        self.result = None
        with suppress(ProcessExitedAlready):
            self.transport.signalProcess("KILL")

    def outReceived(self, data: bytes) -> None:
        self._output += data
        if self._output.endswith(b"\n"):
            line, self._output = self._output, b""
            self._complete_request(decode(line))

    def outConnectionLost(self) -> None:
        self._pool.remove_worker(self)
        self._complete_request({"error": "the bot process exited or timed out"})

    def _complete_request(self, reply: JsonObject) -> None:
        result, self.result = self.result, None
        if result is not None and not result.called:
            if "action" in reply:
                result.callback(reply["action"])
            else:
                result.errback(BotError(reply["error"]))
        self._pool.dispatch_requests()
