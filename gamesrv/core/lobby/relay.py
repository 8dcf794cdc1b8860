"""Messages between clients, which the server forwards and never interprets."""

import re
from collections.abc import Iterable, Iterator

from twisted.internet.task import deferLater

from gamesrv.core.client import Client
from gamesrv.core.identity.sanctions import SanctionRegistry
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.broadcaster import Broadcaster
from gamesrv.core.policy import RELAY_CLASS_PATTERN, WILDCARD, ServerPolicy
from gamesrv.core.quotas import MessageQuota
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import encode
from gamesrv.util.clocks import ServerClock
from gamesrv.util.quoting import quote_text

MAX_ARGS_BYTES = 8192


class RelayService:
    def __init__(
        self,
        policy: ServerPolicy,
        clock: ServerClock,
        sessions: SessionRegistry,
        sanctions: SanctionRegistry,
        broadcaster: Broadcaster,
    ) -> None:
        self._policy = policy
        self._reactor = clock.reactor
        self._sanctions = sanctions
        self._broadcaster = broadcaster
        # With a delay: a program is slowed, so that it loses no message.
        self._quota = MessageQuota(
            clock, policy.settings, burst_bytes=512 << 10, bytes_per_second=64 << 10, max_delay=60
        )
        self._listeners: dict[str, dict[Session, None]] = {}
        """By class, so that a message to all costs only as much as it has listeners."""
        for session in sessions.by_player_id.values():
            self._add_listener(session)
        sessions.logging_out.connect(self._remove_listener)

    def set_classes(self, session: Session, classes: list[str]) -> None:
        for name in classes:
            if name != WILDCARD and not re.fullmatch(RELAY_CLASS_PATTERN, name):
                rule = "A class is up to 32 letters, digits or _, or *."
                raise Refusal(ErrorCode.BAD_DATA, f"{quote_text(name)} is not a class. {rule}")
        self._remove_listener(session)
        session.relay_classes = tuple(sorted({name.upper() for name in classes}))
        self._add_listener(session)
        session.save()

    def create_event(self, sender: Session, match_id: str | None, kind: str, args: object) -> Event:
        self._sanctions.check_not_muted(sender)
        if not re.fullmatch(rf"{RELAY_CLASS_PATTERN}\.[A-Za-z0-9_.-]{{1,64}}", kind):
            raise Refusal(
                ErrorCode.BAD_DATA, "The field 'kind' must be CLASS.function, like CHESS.select."
            )
        if len(encode(args)) > MAX_ARGS_BYTES:
            raise Refusal(
                ErrorCode.BAD_DATA, f"The field 'args' may take at most {MAX_ARGS_BYTES} bytes."
            )
        event = Event(
            match_id, "lobby.relay", {"player": sender.player.name, "kind": kind, "args": args}
        )
        if self._policy.is_relay_barred(name := _get_class(event)):
            raise Refusal(ErrorCode.NOT_ALLOWED, f"This server does not relay {name} messages.")
        return event

    async def relay_event(
        self, client: Client, sender: Session, event: Event, targets: list[Session] | None
    ) -> int:
        """Send `event` to those of `targets`, or of all, that listen. Returns how many got it."""
        if targets is None:
            await self.wait_for_quota(sender, [None], len(event.line))
            return await self._broadcaster.broadcast_event(
                client, event, self._select_listeners(sender, event, None)
            )
        player_ids = [
            session.player.id for session in self._select_listeners(sender, event, targets)
        ]
        await self.wait_for_quota(
            sender, [event.match] if event.match else player_ids, len(event.line)
        )
        recipients = [
            session
            for session in self._select_listeners(sender, event, targets)
            if session.connection
        ]
        for session in recipients:
            session.send(event)
        return len(recipients)

    async def wait_for_quota(self, sender: Session, channels: Iterable[object], size: int) -> None:
        if delay := self._quota.reserve_bytes(sender.owner, channels, size):
            await deferLater(self._reactor, delay)

    def _select_listeners(
        self, sender: Session, event: Event, targets: Iterable[Session] | None
    ) -> Iterator[Session]:
        """Lazily, since a session can change its classes during a broadcast."""
        name = _get_class(event)
        if targets is None:
            targets = self._listeners.get(WILDCARD, {}) | self._listeners.get(name, {})
        for session in targets:
            is_listening = WILDCARD in session.relay_classes or name in session.relay_classes
            if is_listening and session is not sender and not session.is_ignoring(sender.player.id):
                yield session

    def _add_listener(self, session: Session) -> None:
        for name in session.relay_classes:
            self._listeners.setdefault(name, {})[session] = None

    def _remove_listener(self, session: Session) -> None:
        for name in session.relay_classes:
            del self._listeners[name][session]
            if not self._listeners[name]:
                del self._listeners[name]
        session.relay_classes = ()


def _get_class(event: Event) -> str:
    return str(event.data["kind"]).partition(".")[0].upper()
