"""What Webtiles clients see of games and rooms: the lobby's entries, states and spectators."""

from itertools import islice

import attrs

from gamesrv.commands.context import RequestContext
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.chat import MAX_CHAT_LENGTH
from gamesrv.core.lobby.finder import create_no_such_match_error
from gamesrv.core.policy import ServerPolicy
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Member, Room, RoomSignals
from gamesrv.core.rooms.room_index import PublicRoomIndex
from gamesrv.core.scheduler import Scheduler
from gamesrv.extensions.crawl.process_manager import CrawlProcessManager
from gamesrv.extensions.crawl.rooms import CrawlRoom, CrawlRooms
from gamesrv.extensions.webtiles.login import ServerPasswordParams, WebtilesLogin, is_anonymous
from gamesrv.extensions.webtiles.rc_files import MAX_RC_FILE_BYTES, GameParams
from gamesrv.protocol.errors import Refusal
from gamesrv.protocol.events import Event, EventSink
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.text_renderer import add_words

MAX_LISTED_ROOMS = 100
MAX_SPECTATOR_NAMES = 50
ENTRY_IDS_PER_ROOM = 256


class WebtilesLobby:
    def __init__(
        self,
        scheduler: Scheduler,
        signals: RoomSignals,
        index: PublicRoomIndex,
        crawl_rooms: CrawlRooms,
    ) -> None:
        self._scheduler = scheduler
        self._index = index
        self._crawl_rooms = crawl_rooms
        self._entries: list[JsonObject] = []
        self._entries_version: int | None = None
        self._subscribers: dict[str, set[EventSink]] = {}
        """By match id, the connections that receive webtiles.spectators."""
        self._changed_rooms: set[Room] = set()
        signals.spectators_changed.connect(self._schedule_spectator_update)

    def get_entries(self) -> list[JsonObject]:
        """Return the fields of a lobby_entry for each player in a listed room."""
        if self._entries_version != self._index.version:
            self._entries_version = self._index.version
            rooms = [
                *self._crawl_rooms.by_player.values(),
                *self._index.get_newest_rooms(MAX_LISTED_ROOMS),
            ]
            self._entries = [
                _format_entry(member)
                for room in dict.fromkeys(rooms)
                if room.settings.is_open
                for member in room.get_human_members()
            ]
        return self._entries

    def subscribe_spectators(self, context: RequestContext, match_id: str) -> None:
        """This ends the connection's previous subscription."""

        def unsubscribe() -> None:
            self._subscribers[match_id].remove(context.client)
            if not self._subscribers[match_id]:
                del self._subscribers[match_id]

        if unsubscribe_previous := context.close_callbacks.get("webtiles.spectators"):
            unsubscribe_previous()
        context.close_callbacks["webtiles.spectators"] = unsubscribe
        self._subscribers.setdefault(match_id, set()).add(context.client)

    def _schedule_spectator_update(self, room: Room) -> None:
        if room.id in self._subscribers:
            if not self._changed_rooms:
                self._scheduler.call_later(0, self._send_spectator_updates)
            self._changed_rooms.add(room)

    def _send_spectator_updates(self) -> None:
        while self._changed_rooms:
            room = self._changed_rooms.pop()
            event = Event(room.id, "webtiles.spectators", _format_spectators(room))
            for connection in self._subscribers.get(room.id, ()):
                connection.queue_event(event)


@command("webtiles.welcome", permission="anyone", internal=True)
def handle_welcome(
    context: RequestContext,
    params: ServerPasswordParams,
    login: WebtilesLogin,
    policy: ServerPolicy,
    manager: CrawlProcessManager,
) -> JsonObject:
    """Return the playable games, the limits, and whether the lobby is visible without a login."""
    is_lobby_public = True
    try:
        login.check_anonymous_access(context, params.server_password)
    except Refusal:
        is_lobby_public = False
    games = policy.games.by_name.items()
    return {
        "titles": manager.titles
        | {name: name for name, game in games if game.rules.has_quick_match},
        "crawl_games": list(manager.titles),
        "is_lobby_public": is_lobby_public,
        "max_chat_length": MAX_CHAT_LENGTH,
        "max_rc_file_bytes": MAX_RC_FILE_BYTES,
    }


@command("webtiles.list", permission="anyone", internal=True)
def handle_list(context: RequestContext, params: EmptyParams, lobby: WebtilesLobby) -> JsonObject:
    return {"entries": lobby.get_entries()}


@command("webtiles.find_own_match", internal=True)
def handle_find_own_match(
    context: RequestContext, params: GameParams, rooms: RoomRegistry
) -> JsonObject:
    """Return the session's running match of `game`, or nothing."""
    for member in rooms.get_members(context.session):
        if member.is_playing and member.room.settings.game == params.game:
            return {"match": member.room.id}
    return {}


@attrs.frozen
class PlayerParams:
    player: str


@command("webtiles.find_public_match", permission="spectators", internal=True)
def handle_find_public_match(
    context: RequestContext, params: PlayerParams, sessions: SessionRegistry, rooms: RoomRegistry
) -> JsonObject:
    """Return the room that `player` joined last, of those that anybody may watch, or nothing."""
    session = sessions.find_by_name(params.player)
    for member in reversed(rooms.get_members(session)) if session else ():
        if member.room.is_listed and member.room.settings.is_open:
            return {"match": member.room.id, "game": member.room.settings.game}
    return {}


@command("m42 webtiles.subscribe_spectators", permission="spectators", internal=True)
def handle_subscribe_spectators(
    context: RequestContext,
    match_id: str,
    params: EmptyParams,
    lobby: WebtilesLobby,
    rooms: RoomRegistry,
) -> JsonObject:
    """Return the data of webtiles.spectators, and send that event after each change."""
    room = _get_room(rooms, context.session, match_id)
    lobby.subscribe_spectators(context, match_id)
    return _format_spectators(room)


@command("m42 webtiles.state", permission="spectators", internal=True)
def handle_state(
    context: RequestContext, match_id: str, params: EmptyParams, rooms: RoomRegistry
) -> JsonObject:
    """As game.state with `words`, but never paged. `can_resign` is added."""
    room, member = (
        _get_room(rooms, context.session, match_id),
        rooms.find_member(context.session, match_id),
    )
    seat = member.seat if member else None
    state = add_words(room.game_type, seat, room.get_state(seat), None)
    return state | {"can_resign": member is not None and member.is_playing}


def _get_room(rooms: RoomRegistry, session: Session, match_id: str) -> Room:
    if match_id not in (*session.joined_ids, *session.watched_ids):
        raise create_no_such_match_error(match_id)
    return rooms.by_id[match_id]


def _format_entry(member: Member) -> JsonObject:
    room = member.room
    entry = {
        "id": room.number * ENTRY_IDS_PER_ROOM + member.seat,
        "username": member.player.name,
        "game_id": room.settings.game,
        "spectator_count": len(room.spectators),
        "idle_time": 0,
    }
    if isinstance(room, CrawlRoom):
        entry |= {"idle_time": room.idle_seconds, **room.progress}
    return entry


def _format_spectators(room: Room) -> JsonObject:
    names = (
        session.player.name for session in room.spectators.values() if not is_anonymous(session)
    )
    return {
        "players": [member.player.name for member in room.get_present_members()],
        "spectators": list(islice(names, MAX_SPECTATOR_NAMES)),
        "count": len(room.spectators),
    }
