"""The last messages of a chat, for sessions that arrive later. They are never stored."""

from collections import deque

from gamesrv.core.identity.session import Session
from gamesrv.protocol.events import Event

RECENT_MESSAGE_COUNT = 20


class ChatLog:
    def __init__(self) -> None:
        self._messages: deque[tuple[int, Event, bool]] = deque(maxlen=RECENT_MESSAGE_COUNT)

    def add_message(self, sender_id: int, event: Event, is_spectator_only: bool = False) -> None:
        recent = Event(event.match, event.command, event.data | {"recent": True})
        self._messages.append((sender_id, recent, is_spectator_only))

    def replay_messages(self, session: Session, is_spectator: bool = False) -> None:
        for sender_id, event, is_spectator_only in self._messages:
            if not session.is_ignoring(sender_id) and (is_spectator or not is_spectator_only):
                session.send(event)
