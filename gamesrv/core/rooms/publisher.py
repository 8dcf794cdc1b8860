"""Turns a match's entries into events for the sessions in its room."""

from gamesrv.api import SPECTATORS
from gamesrv.core.identity.session import Session
from gamesrv.core.matches.match import Match
from gamesrv.core.rooms.room import Room
from gamesrv.model.journal import JournalEntry
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.game_types import GameType
from gamesrv.rules.text_renderer import add_words_to_event


class EventPublisher:
    """A MatchObserver. An event is encoded once for all recipients that see the same data."""

    __slots__ = ("_room",)

    def __init__(self, room: Room) -> None:
        self._room = room

    def publish_entry(self, match: Match, entry: JournalEntry, actor_seat: int | None) -> None:
        room = self._room
        event = Event(room.id, entry.command, entry.data)
        for member in room.members:
            if member.seat != actor_seat and (session := member.session) and session.connection:
                if session.wants_views or entry.private:
                    own_event = _adapt_event(event, match, entry, member.seat, session.wants_views)
                    send_game_event(session, match.game_type, member.seat, own_event)
                else:
                    session.connection.queue_event(event)
        if room.spectators:
            self._publish_to_spectators(match, entry, event)
        if match.game_type.is_persistent and entry.command != "game.live":
            room.signals.persistent_match_changed.emit(room)

    def flush_entries(self) -> None:
        pass

    def prepare_view(self, match: Match, seat: int | None) -> None:
        pass

    def get_reply_fields(self) -> JsonObject:
        return {}

    def get_player_names(self) -> list[str]:
        return [member.player.name for member in self._room.members]

    def on_snapshot(self) -> None:
        self._room.save()

    def _publish_to_spectators(self, match: Match, entry: JournalEntry, event: Event) -> None:
        is_private = entry.private and SPECTATORS in entry.private
        plain_event = _adapt_event(event, match, entry, None, False) if is_private else event
        view_event = None
        for session in self._room.spectators.values():
            if session.wants_views:
                view_event = view_event or _adapt_event(event, match, entry, None, True)
                send_game_event(session, match.game_type, None, view_event)
            elif session.connection is not None:
                session.connection.queue_event(plain_event)


def send_game_event(
    session: Session, game_type: GameType | None, seat: int | None, event: Event
) -> None:
    """Add `words` if the session has asked for them. `game_type` is None if it is not installed."""
    if session.wants_words and game_type and ("view" in event.data or "turn" in event.data):
        event = add_words_to_event(game_type, seat, event)
    session.send(event)


def _adapt_event(
    public: Event, match: Match, entry: JournalEntry, seat: int | None, add_view: bool
) -> Event:
    data = entry.get_visible_data(seat)
    if add_view and "view" not in entry.data:
        data = data | match.get_view(seat)
    return public if data is entry.data else Event(public.match, public.command, data)
