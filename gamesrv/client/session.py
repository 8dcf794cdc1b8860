"""Logs in, and after each disconnect reconnects and resumes the session."""

import random
from collections.abc import Callable
from typing import Any

from twisted.internet.defer import CancelledError, Deferred, fail, succeed
from twisted.internet.task import deferLater

from gamesrv.client import errors
from gamesrv.client.connection import Connection
from gamesrv.client.errors import ClientError, ConnectionFailed, ConnectionLost
from gamesrv.client.lines import Event
from gamesrv.client.transports import ServerEndpoint
from gamesrv.protocol.wire import JsonObject

MIN_RECONNECT_DELAY_SECONDS = 0.1
MAX_RECONNECT_DELAY_SECONDS = 3.0

_RETRYABLE_ERRORS = (ConnectionFailed, ConnectionLost, errors.Unavailable, errors.Limit)


class Session:
    def __init__(
        self,
        reactor: Any,
        endpoint: ServerEndpoint,
        login_data: JsonObject,
        keepalive_seconds: float,
        on_event: Callable[[Event], None],
    ) -> None:
        self._reactor = reactor
        self._endpoint = endpoint
        self._login_data = login_data
        self._keepalive_seconds = keepalive_seconds
        self._on_event = on_event
        self._connection: Connection
        self._token = ""
        self._is_connected = False
        self._waiters: list[Deferred[Connection]] = []
        self._backoff: Deferred[None] | None = None
        self.player = ""
        self.stop_reason: ClientError | None = None
        """The error that stopped the session permanently."""

    async def start(self) -> None:
        """Connect and log in. A failure of this first connection is not retried."""
        await self._connect_and_log_in()
        Deferred.fromCoroutine(self._run_reconnect_loop())

    def wait_for_connection(self) -> Deferred[Connection]:
        if self.stop_reason is not None:
            return fail(self.stop_reason)
        if self._is_connected:
            return succeed(self._connection)
        self._waiters.append(waiter := Deferred[Connection]())
        return waiter

    def stop(self, reason: ClientError) -> None:
        if self.stop_reason is None:
            self.stop_reason = reason
            self._connection.abort()
            if self._backoff is not None:
                self._backoff.cancel()
            self._on_event(Event("client.closed", {"reason": str(reason)}))
            while self._waiters:
                self._waiters.pop(0).errback(reason)

    async def _run_reconnect_loop(self) -> None:
        delay = MIN_RECONNECT_DELAY_SECONDS
        while True:
            reason = await self._wait_for_disconnect()
            if self.stop_reason or not isinstance(reason, _RETRYABLE_ERRORS):
                break
            try:
                # The jitter keeps clients from reconnecting simultaneously after a restart.
                self._backoff = deferLater(self._reactor, delay * random.uniform(0.5, 1))
                await self._backoff
                await self._connect_and_log_in()
                delay = MIN_RECONNECT_DELAY_SECONDS
            except (*_RETRYABLE_ERRORS, CancelledError):
                delay = min(2 * delay, MAX_RECONNECT_DELAY_SECONDS)
            except ClientError as error:
                reason = error
                break
        self.stop(reason)

    async def _wait_for_disconnect(self) -> ClientError:
        if not self._is_connected:
            return ConnectionLost("the connection is still down")
        reason = await self._connection.closed
        self._is_connected = False
        if self.stop_reason is None and isinstance(reason, _RETRYABLE_ERRORS):
            self._on_event(Event("client.disconnected", {"reason": str(reason)}))
        return reason

    async def _connect_and_log_in(self) -> None:
        connection = Connection(self._reactor, self._keepalive_seconds, self._on_event)
        self._connection = connection
        await connection.open(self._endpoint)
        is_reconnect = bool(self._token)
        try:
            if not (reply := await self._resume_session(connection)):
                reply = await connection.send_request("session.login", None, self._login_data)
            if self.stop_reason is not None:
                raise self.stop_reason
        except BaseException:
            connection.abort()
            raise
        self.player, self._token = reply["player"], reply.get("session_token", self._token)
        self._is_connected = True
        if is_reconnect:
            self._on_event(Event("client.reconnected", {"matches": reply.get("matches", [])}))
        while self._waiters and self._is_connected:
            self._waiters.pop(0).callback(connection)

    async def _resume_session(self, connection: Connection) -> JsonObject | None:
        if not self._token:
            return None
        data = {key: value for key, value in self._login_data.items() if key in ("views", "words")}
        data["session_token"] = self._token
        try:
            return await connection.send_request("session.resume", None, data)
        except errors.BadCredentials:
            # The session has ended, or a newer login owns it and must not be taken over.
            self._login_data = self._login_data | {"take_over": False}
            return None
