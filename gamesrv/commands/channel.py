"""One connection's interface to the engine. It checks each request, and runs its handler."""

from collections.abc import Coroutine, Generator
from types import CoroutineType, coroutine
from typing import Any

from twisted.internet.defer import Deferred

from gamesrv.commands.context import AdminService, RequestContext
from gamesrv.commands.registry import COMMANDS, Command, Reply, get_command
from gamesrv.core.client import Client
from gamesrv.core.identity.accounts import AccountService
from gamesrv.core.lifecycle import EngineState, Lifecycle
from gamesrv.core.match_queues import MatchQueues
from gamesrv.core.players.presence import PresenceService
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.clocks import ServerClock
from gamesrv.util.container import Container


class CommandChannel:
    __slots__ = ("_is_open", "_lifecycle", "_queues", "_services", "context")

    def __init__(
        self, services: Container, client: Client, admin_service: AdminService | None = None
    ) -> None:
        self._services = services
        self._lifecycle = services.get(Lifecycle)
        self._queues = services.get(MatchQueues)
        self._is_open = True
        self.context = RequestContext(client, admin_service)

    @property
    def is_logged_in(self) -> bool:
        return self.context.optional_session is not None

    @property
    def has_unseen_results(self) -> bool:
        session = self.context.optional_session
        return session is not None and bool(session.unseen_results)

    def run_command(
        self, name: str, match_id: str | None, data: JsonObject, *, allow_internal: bool = False
    ) -> Reply | Deferred[Reply]:
        """Return the reply or, only if the handler has to wait, a Deferred. Raises Refusal."""
        outcome = self._call_handler(
            COMMANDS.get(name) or get_command(name, allow_internal), match_id, data
        )
        if type(outcome) is not CoroutineType:
            return outcome  # type: ignore[no-any-return]
        try:
            awaited = outcome.send(None)
        except StopIteration as stop:
            return stop.value  # type: ignore[no-any-return]
        return Deferred.fromCoroutine(self._resume_handler(outcome, awaited))

    def acknowledge_results(self) -> None:
        if self.context.optional_session is not None:
            self._services.get(PresenceService).acknowledge_results(self.context.optional_session)

    def close(self) -> None:
        self._is_open, context = False, self.context
        while context.close_callbacks:
            context.close_callbacks.popitem()[1]()
        if context.optional_session and context.session.connection is context.client:
            self._services.get(PresenceService).disconnect_session(context.session)

    def _call_handler(self, command: Command, match_id: str | None, data: JsonObject) -> Any:
        context, session = self.context, self.context.optional_session
        if command.permission != "players" or session is None or session.is_watch_only:
            self._check_permission(command)
        params = (
            data if match_id and command.takes_raw_data else command.parse_params(match_id, data)
        )
        if command.writes:
            self._lifecycle.check_writable()
        if match_id in self._queues.busy_ids:
            return self._call_when_idle(command, match_id, data)
        handler = command.handler
        services = self._services.get_trailing_arguments(handler)
        if command.match == "no":
            return handler(context, params, *services)
        return handler(context, match_id, params, *services)

    async def _call_when_idle(self, command: Command, match_id: str, data: JsonObject) -> Any:
        await self._queues.wait_until_idle(match_id)
        outcome = self._call_handler(command, match_id, data)
        return await outcome if type(outcome) is CoroutineType else outcome

    def _check_permission(self, command: Command) -> None:
        context, session = self.context, self.context.optional_session
        match command.permission:
            case "admins" if not context.is_operator:
                raise Refusal(
                    ErrorCode.NOT_ALLOWED, f"{command.name} is for the server's operator."
                )
            case "moderators" if not context.is_operator:
                if not (
                    session
                    and session.player.id in self._services.get(AccountService).moderator_ids
                ):
                    raise Refusal(ErrorCode.NOT_ALLOWED, "That is for moderators.")
            case "anonymous" if session:
                raise Refusal(
                    ErrorCode.ALREADY_LOGGED_IN,
                    f"You are {session.player.name}.",
                    "Send session.logout first.",
                )
            case "readers" if context.is_operator:
                pass
            case "players" | "spectators" | "readers" if not session:
                raise COMMANDS["session.login"].add_example(
                    Refusal(ErrorCode.NOT_LOGGED_IN, "Log in first.")
                )
            case "players" if session and session.is_watch_only:
                raise Refusal(ErrorCode.NOT_ALLOWED, "You are here only to watch. Log in to play.")

    @coroutine
    def _resume_handler(
        self, handler: Coroutine[Any, Any, Reply], awaited: object
    ) -> Generator[Any, Any, Any]:
        """Await `handler`, which is suspended on `awaited`, with the same checks before each step.

        Plain `await` would resume a handler whose connection has closed, or whose state is gone.
        """
        client, get_time = self.context.client, self._services.get(ServerClock).reactor.seconds
        while True:
            error: Exception | None = None
            try:
                yield awaited
            except Exception as caught:
                error = caught
            client.deliver_events()  # Earlier events must precede this step's reply.
            if not self._is_open or self._lifecycle.state in (
                EngineState.STANDBY,
                EngineState.DRAINING,
            ):
                handler.close()
                raise Refusal(ErrorCode.UNAVAILABLE, "The connection is closing.")
            start_time = get_time()
            try:
                awaited = handler.send(None) if error is None else handler.throw(error)
            except StopIteration as stop:
                return stop.value
            finally:
                client.charge_for_seconds(get_time() - start_time)
