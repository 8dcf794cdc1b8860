"""The state of one USC connection, which its handlers share."""

from gamesrv.adapters.base import Adapter
from gamesrv.adapters.json_adapter import InvalidMessageError
from gamesrv.adapters.usc.frames import encode_frame
from gamesrv.adapters.usc.packets import format_room_update
from gamesrv.adapters.usc.room_list import RoomListPublisher
from gamesrv.protocol.wire import JsonObject


class UscClientState:
    def __init__(self, connection: Adapter) -> None:
        self._connection = connection
        self.request = connection.request
        self.query = connection.query
        self.room_list = RoomListPublisher(connection)
        self.player = ""
        """The session's name. Empty until the login succeeds."""
        self.display_name = ""
        self.match: str | None = None

    def send_packet(self, topic: str, data: JsonObject) -> None:
        if self._connection.is_open:
            self._connection.send(encode_frame(topic, data))

    def send_chat(self, text: str) -> None:
        """Also reports non-fatal errors, because USC treats server.error as fatal."""
        self.send_packet("server.chat.received", {"message": text})

    def send_room_update(self, room: JsonObject) -> None:
        """Sends nothing while the client is racing, or if it has left `room`."""
        if (racer := self.find_own_racer(room)) and not racer["racing"]:
            self.send_packet("room.update", format_room_update(room, racer))

    async def get_room(self) -> JsonObject:
        """Return the reply of usc.room, which is empty if the match is over."""
        return await self.query("usc.room", self.match) if self.match else {}

    def find_own_racer(self, room: JsonObject) -> JsonObject | None:
        racers = room["view"]["racers"] if room else ()
        return next((racer for racer in racers if racer["player"] == self.player), None)

    async def get_player_name(self, user_id: str) -> str:
        """Raises Dropped if no player in the client's room has `user_id`."""
        for name, profile in (await self.get_room()).get("profiles", {}).items():
            if profile["id"] == user_id:
                return str(name)
        raise InvalidMessageError

    async def enter_lobby(self) -> None:
        self.match = None
        await self.room_list.subscribe()
