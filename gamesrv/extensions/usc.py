"""The state and the internal commands of the USC adapter."""

import secrets
from functools import partial
from itertools import islice
from typing import Any
from uuid import UUID

import attrs

from gamesrv.commands.context import RequestContext
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.chat import ChatService
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Room
from gamesrv.core.rooms.room_index import ROOMS_CHANGED, PublicRoomIndex
from gamesrv.model.records import format_match_id
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import Event, create_notice
from gamesrv.protocol.wire import JsonObject

GAME = "score-race"
MAX_LISTED_ROOMS = 200
# Added to a room's number, so that no room has a player's id.
ROOM_ID_OFFSET = 2**56


class UscService:
    def __init__(self, sessions: SessionRegistry, index: PublicRoomIndex) -> None:
        self._sessions = sessions
        self._index = index
        self.profiles: dict[int, JsonObject] = {}
        """The `name` and any `extra_data` of each connected USC client, by player id."""
        self._rooms: list[JsonObject] = []
        self._rooms_version = -1

    def get_profile(self, session: Session) -> JsonObject:
        player = session.player
        return {"id": format_id(player.id), "name": player.name} | self.profiles.get(player.id, {})

    def find_profiles(self, names: list[str]) -> JsonObject:
        """Return the profile of each of `names` that has a session, by name."""
        sessions = {name: self._sessions.find_by_name(name) for name in names}
        return {name: self.get_profile(session) for name, session in sessions.items() if session}

    def list_rooms(self) -> list[JsonObject]:
        if self._rooms_version != self._index.version:
            running = (room for room in self._index.get_rooms(GAME) if room.match)
            entries = map(_format_room_entry, islice(running, MAX_LISTED_ROOMS))
            self._rooms = sorted(entries, key=lambda entry: entry["name"])
            self._rooms_version = self._index.version
        return self._rooms


@attrs.frozen
class RegisterParams:
    display_name: str


@command("usc.register_client", writes=True, internal=True)
def handle_register(context: RequestContext, params: RegisterParams, usc: UscService) -> JsonObject:
    """Set the display name, and make the session end with its connection: USC cannot resume."""
    player_id = context.session.player.id
    context.session.make_transient()
    usc.profiles[player_id] = {"name": params.display_name}
    context.close_callbacks["usc"] = partial(usc.profiles.pop, player_id, None)
    return usc.get_profile(context.session)


@attrs.frozen
class ExtraDataParams:
    extra_data: str


@command("usc.set_extra_data", internal=True)
def handle_set_extra_data(
    context: RequestContext, params: ExtraDataParams, usc: UscService, rooms: RoomRegistry
) -> None:
    """Set `extra_data`, and send usc.profile_changed to the USC clients in the same room."""
    usc.profiles[context.session.player.id]["extra_data"] = params.extra_data
    for room in rooms.get_rooms(context.session):
        for session in room.get_sessions():
            if session.player.id in usc.profiles:
                session.send(Event(room.id, "usc.profile_changed", {}))


@attrs.frozen
class ProfilesParams:
    players: list[str]


@command("usc.profiles", internal=True)
def handle_profiles(context: RequestContext, params: ProfilesParams, usc: UscService) -> JsonObject:
    return {"profiles": usc.find_profiles(params.players)}


@command("usc.rooms", internal=True)
def handle_rooms(context: RequestContext, params: EmptyParams, usc: UscService) -> JsonObject:
    return {"rooms": usc.list_rooms()}


@command("usc.publish_rooms", internal=True)
def handle_publish_rooms(
    context: RequestContext, params: EmptyParams, index: PublicRoomIndex
) -> None:
    """Send server.rooms_changed without waiting for its batch, to match usc-multiplayer-server."""
    for subscriber, game in index.subscribers.items():
        if game == GAME:
            subscriber.queue_event(ROOMS_CHANGED)


@attrs.frozen
class FindRoomParams:
    id: str
    token: str


@command("usc.find_room", internal=True)
def handle_find_room(
    context: RequestContext, params: FindRoomParams, rooms: RoomRegistry
) -> JsonObject:
    """Find a race by its join `token`, and then include its invite, or otherwise by its `id`."""
    room = (
        rooms.by_invite.get(params.token[:16])
        if params.token
        else rooms.by_id.get(format_match_id(parse_id(params.id) - ROOM_ID_OFFSET))
    )
    is_race = room and room.match and room.settings.game == GAME
    if not room or not is_race or params.token not in ("", _format_join_token(room)):
        raise Refusal(ErrorCode.NO_SUCH_MATCH, "No race has that id or token.")
    return {"match": room.id, "invite": room.settings.invite if params.token else None}


@command("m42 usc.room", internal=True)
def handle_room(
    context: RequestContext,
    match_id: str,
    params: EmptyParams,
    rooms: RoomRegistry,
    usc: UscService,
) -> JsonObject | None:
    """Return the current state of a race, or nothing if its match is over."""
    room = rooms.by_id.get(match_id)
    if room is None or room.match is None:
        return None
    view = room.match.executor.game.view(None)
    return {
        "view": view,
        "entry": _format_room_entry(room),
        "join_token": _format_join_token(room),
        "profiles": usc.find_profiles([racer["player"] for racer in view["racers"]]),
    }


@attrs.frozen
class RollParams:
    sides: int


@command("usc.roll", internal=True)
def handle_roll(
    context: RequestContext,
    match_id: str | None,
    params: RollParams,
    usc: UscService,
    chat: ChatService,
    rooms: RoomRegistry,
    index: PublicRoomIndex,
) -> None:
    """Roll a die in the room's or the lobby's chat. A chat message cannot imitate the notice."""
    roller, value = context.session, 1 + secrets.randbelow(params.sides)
    event = create_notice(f"> {usc.get_profile(roller)['name']} rolled a {value} <")
    recipients = (
        chat.get_recipients(roller, rooms.by_id[match_id])
        if match_id
        else {*index.watchers, roller}
    )
    for session in recipients:
        if not session.is_ignoring(roller.player.id):
            session.send(event)


def format_id(number: int) -> str:
    """Return the UUID of a player or a room. USC treats it as opaque."""
    return str(UUID(int=number, version=4))


def parse_id(text: str) -> int:
    """Invert `format_id`. Returns 0, which is never assigned, for any other `text`."""
    try:
        number = UUID(text).int % 2**60
    except ValueError:
        return 0
    return number if format_id(number) == text else 0


def _format_join_token(room: Room) -> str:
    return 2 * room.settings.invite


def _format_room_entry(room: Room) -> JsonObject:
    assert room.match is not None
    race: Any = room.match.executor.game
    return {
        "id": format_id(ROOM_ID_OFFSET + room.number),
        "name": room.settings.name or "",
        "current": len(race.racers),
        "max": race.max_players,
        "ingame": race.phase not in ("lobby", "countdown"),
        "password": room.settings.password_hash is not None,
    }
