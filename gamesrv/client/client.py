"""The client's public interface: requests, exactly-once actions, events and turns."""

import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any, Self
from weakref import WeakValueDictionary

import attrs
from msgspec.json import decode
from twisted.internet import task
from twisted.internet.defer import Deferred, DeferredLock

from gamesrv.client import errors
from gamesrv.client.errors import ClientError, ConnectionLost
from gamesrv.client.event_buffer import EventBuffer, SequenceGap
from gamesrv.client.lines import Event
from gamesrv.client.match_states import MatchStateCache
from gamesrv.client.session import Session
from gamesrv.client.transports import ServerEndpoint
from gamesrv.protocol.wire import JsonObject

RETRY_DELAY_SECONDS = 1

_OUTDATED_TURN_ERRORS = (
    errors.NoSuchMatch,
    errors.NotInMatch,
    errors.NotYourTurn,
    errors.Stale,
    errors.WrongState,
)


@attrs.frozen
class Turn:
    """A position in which it is your turn."""

    client: Client = attrs.field(repr=False)
    _states: MatchStateCache = attrs.field(repr=False)
    match: str
    game: str
    players: list[str]
    seat: int
    options: JsonObject
    seq: int
    view: Any
    legal: list[Any]
    seconds: float | None
    """The time on your clock when the turn started, or None if the match has no clock."""

    async def move(self, move: Any) -> JsonObject | None:
        return await self.act("move", move=move)

    async def act(self, action_type: str, /, **fields: Any) -> JsonObject | None:
        """Return the reply, or None if the turn is outdated, such as after a resignation."""
        while self._states.is_turn_current(self.match, self.seq):
            try:
                return await self.client.act(self.match, action_type, **fields)
            except errors.Unavailable:
                await task.deferLater(self.client.reactor, RETRY_DELAY_SECONDS)
            except _OUTDATED_TURN_ERRORS:
                break
            except errors.Refused:
                self._states.requeue_turn(self.match)
                raise
        return None


class Client:
    """A logged-in client. Use `connect` to create one."""

    def __init__(
        self, reactor: Any, endpoint: ServerEndpoint, login: JsonObject, keepalive: float
    ) -> None:
        self.reactor = reactor
        self._session = Session(reactor, endpoint, login, keepalive, self._handle_event)
        self._event_buffer = EventBuffer()
        self._states = MatchStateCache()
        self._action_locks = WeakValueDictionary[str, DeferredLock]()
        self._pagination_lock = DeferredLock()
        self._waiters: list[Deferred[None]] = []
        self._wakeup_call: Any = None
        self._seated_matches: set[str] = set()
        self._closed_error = ConnectionLost("the client was closed")

    @property
    def player(self) -> str:
        return self._session.player

    async def ask(self, command: str, match: str | None = None, /, **data: Any) -> JsonObject:
        """Return the reply's data, or raise Refused. While disconnected, wait for the reconnect."""
        connection = await self._session.wait_for_connection()
        reply = await connection.send_request(command, match, data)
        if (match := reply.get("match", match)) is not None:
            self._handle_reply(command, match, reply)
        self._schedule_wakeup()
        return reply

    async def pages(
        self, command: str, match: str | None = None, /, **data: Any
    ) -> list[JsonObject]:
        """Return every page of a paginated reply."""
        # The server keeps only one paginated reply open for each connection.
        async with self._pagination_lock:
            pages = [await self.ask(command, match, **data)]
            while "next" in pages[-1]:
                pages.append(await self.ask(command, match, **data, cursor=pages[-1]["next"]))
            return pages

    async def state(self, match: str) -> JsonObject:
        """Return the reply to game.state, with the complete view even if it is paginated."""
        state, *parts = await self._retry_on_disconnect(lambda: self.pages("game.state", match))
        paged_fields = decode("".join(page["part"] for page in parts) or "{}")
        fields = {key: value for key, value in state.items() if key not in ("paged", "next")}
        return fields | dict(paged_fields)

    async def history(self, match: str, after: int = 0) -> list[Event]:
        pages = await self._retry_on_disconnect(
            lambda: self.pages("game.history", match, after=after)
        )
        events = (event for page in pages for event in page["events"])
        return [Event(event["command"], event["data"], match) for event in events]

    async def act(self, match: str, action_type: str, /, **fields: Any) -> JsonObject:
        """Perform an action exactly once. After a disconnect, resend it with the same `after`."""
        async with self._action_locks.setdefault(match, DeferredLock()):
            after = self._event_buffer.get_last_seq(match) or (await self.state(match))["seq"]
            action, is_retry = {**fields, "type": action_type, "after": after}, False
            while True:
                try:
                    return await self.ask("game.action", match, **action)
                except ConnectionLost:
                    self._raise_if_stopped()
                    is_retry = True
                except errors.Stale:
                    if not is_retry:
                        raise
                    events = await self.history(match, after)
                    return next(
                        event.data for event in events if event.data.get("player") == self.player
                    )

    async def quick_match(self, game: str) -> str:
        """Join a quick match as ready, and return its id without waiting for an opponent."""

        async def join_as_ready() -> str:
            match: str = (await self.ask("lobby.join", game=game))["match"]
            with suppress(errors.WrongState):
                await self.ask("lobby.ready", match)
            return match

        return await self._retry_on_disconnect(join_as_ready)

    async def events(self) -> AsyncIterator[Event]:
        """Yield each event once and in order, including match events missed while disconnected."""
        items = self._event_buffer.items
        while items or await self._wait_for_update():
            item = items.popleft() if items else None
            if isinstance(item, Event):
                yield item
            elif item is not None:
                items.extendleft(reversed(await self._fetch_missed_events(item)))

    async def turns(self) -> AsyncIterator[Turn]:
        """Yield each of your turns, in any match."""
        while (turn := await self._pop_turn()) or await self._wait_for_update():
            if turn:
                yield turn

    async def play(self, game: str, matches: int | None = None) -> AsyncIterator[Turn]:
        """Like `turns`, but also join `matches` consecutive quick matches. None is unlimited."""
        while matches is None or matches > 0:
            match = await self.quick_match(game)
            while match in self._seated_matches:
                if turn := await self._pop_turn():
                    yield turn
                elif match in self._seated_matches and not await self._wait_for_update():
                    return
            if matches is not None and self._event_buffer.get_last_seq(match):
                matches -= 1

    async def log_out(self) -> None:
        """Resign all matches, release a guest's name, and close the connection."""
        try:
            await self.ask("session.logout")
        finally:
            self.close()

    def close(self) -> None:
        """Close the connection. The server keeps the seats as it does after any disconnect."""
        self._session.stop(self._closed_error)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.close()

    async def _pop_turn(self) -> Turn | None:
        while self._session.stop_reason is None and (match := self._states.pop_turn(self.player)):
            state = self._states.by_match[match]
            if "view" not in state or self.player not in state["players"]:
                state = await self.state(match)
            if self.player in state["turn"]:
                return Turn(
                    client=self,
                    states=self._states,
                    match=match,
                    game=state["game"],
                    players=state["players"],
                    seat=state["players"].index(self.player),
                    options=state.get("options", {}),
                    seq=state["seq"],
                    view=state["view"],
                    legal=state.get("legal", []),
                    seconds=state.get("clocks", {}).get(self.player),
                )
        return None

    async def _fetch_missed_events(self, gap: SequenceGap) -> list[Event]:
        try:
            events = await self.history(gap.match, gap.after_seq)
        except errors.Refused:
            self._raise_if_stopped()
            return []
        events = [event for event in events if event.data["seq"] <= gap.last_seq]
        # For its own actions, a client receives a reply instead of an event.
        return [event for event in events if event.data.get("player") != self.player]

    async def _retry_on_disconnect[Result](
        self, operation: Callable[[], Coroutine[Any, Any, Result]]
    ) -> Result:
        while True:
            try:
                return await operation()
            except ConnectionLost:
                self._raise_if_stopped()

    async def _wait_for_update(self) -> bool:
        """Wait for the next event or reply. Returns False if the client is closed."""
        if self._session.stop_reason is self._closed_error:
            return False
        self._raise_if_stopped()
        self._waiters.append(waiter := Deferred[None]())
        await waiter
        return True

    def _raise_if_stopped(self) -> None:
        if self._session.stop_reason is not None:
            raise self._session.stop_reason

    def _handle_reply(self, command: str, match: str, reply: JsonObject) -> None:
        if command == "lobby.join":
            self._seated_matches.add(match)
            if match not in self._states.by_match:
                self._event_buffer.remove_match(match)
        elif command == "lobby.leave":
            self._seated_matches.discard(match)
            self._states.remove_match(match)
        elif command in ("game.action", "game.type") and "seq" in reply:
            self._event_buffer.record_seq(match, reply["seq"])
            self._states.update_position(match, reply)
        elif command == "game.watch":
            self._event_buffer.record_seq(match, reply["seq"])

    def _handle_event(self, event: Event) -> None:
        self._event_buffer.add_event(event)
        self._states.handle_event(event)
        if event.command in ("game.over", "lobby.closed"):
            self._seated_matches.discard(event.match or "")
        elif event.command == "client.reconnected":
            self._seated_matches.intersection_update(event.data["matches"])
        self._schedule_wakeup()

    def _schedule_wakeup(self) -> None:
        """Delay the wakeup until the rest of the received lines, such as game.over, are handled."""
        if self._waiters and self._wakeup_call is None:
            self._wakeup_call = self.reactor.callLater(0, self._wake_waiters)

    def _wake_waiters(self) -> None:
        waiters, self._waiters, self._wakeup_call = self._waiters, [], None
        for waiter in waiters:
            waiter.callback(None)


async def connect(
    address: str,
    *,
    ca_file: str | Path | None = None,
    keepalive: float = 20,
    reactor: Any = None,
    **login: Any,
) -> Client:
    """Connect and log in. `login` is the data of session.login, such as player or account_token.

    A TLS certificate is verified against the CAs in `ca_file`, or the system's if that is None.
    """
    if reactor is None:
        from twisted.internet import reactor
    if not 0 < keepalive < inf:
        raise ValueError(f"keepalive must be a number of seconds above 0, not {keepalive}")
    client = Client(
        reactor, ServerEndpoint.from_address(address, ca_file), {"views": True} | login, keepalive
    )
    await client._session.start()
    return client


def run(main: Callable[[], Coroutine[Any, Any, object]]) -> None:
    """Run an async function under Twisted, then exit. A ClientError is printed as one line."""

    async def run_main(reactor: object) -> None:
        try:
            await main()
        except ClientError as error:
            print(f"{type(error).__name__}: {error}", file=sys.stderr)
            raise SystemExit(1) from None

    task.react(run_main)
