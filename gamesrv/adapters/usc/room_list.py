"""Sends the room list to one client.

Each list closes any dialog that the player has open, and USC does not report its dialogs. An
unrequested list is therefore sent only if it has changed, and at a limited rate.
"""

from twisted.internet.interfaces import IDelayedCall

from gamesrv.adapters.base import Adapter
from gamesrv.adapters.usc.frames import encode_frame
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.rate_limiter import RateLimiter

GAME = "score-race"
PUSH_BURST = 8
PUSH_INTERVAL_SECONDS = 15
ROOMS_CHANGED = Event(None, "server.rooms_changed", {})

_END_CURSOR = "9" * 18


class RoomListPublisher:
    def __init__(self, connection: Adapter) -> None:
        self._connection = connection
        self._limiter = RateLimiter(connection.factory.clock, PUSH_BURST, PUSH_INTERVAL_SECONDS)
        self._last_sent: list[JsonObject] | None = None
        """None while changes are not pushed."""
        self._retry_timer: IDelayedCall | None = None

    async def subscribe(self) -> None:
        """Send the list, and receive its changes and the lobby's chat from now on."""
        if self._last_sent is None:
            await self._set_subscribed(True)
        self._send_rooms((await self._connection.query("usc.rooms"))["rooms"])

    async def unsubscribe(self) -> None:
        self.stop_pushing()
        await self._set_subscribed(False)

    def stop_pushing(self) -> None:
        if self._retry_timer is not None and self._retry_timer.active():
            self._retry_timer.cancel()
        self._last_sent = self._retry_timer = None

    async def push_changes(self) -> None:
        if self._last_sent is None or (self._retry_timer and self._retry_timer.active()):
            return
        connection = self._connection
        if delay := self._limiter.get_delay(None):
            self._retry_timer = connection.factory.clock.callLater(
                delay, connection.connection.queue_event, ROOMS_CHANGED
            )
        elif (rooms := (await connection.query("usc.rooms"))["rooms"]) != self._last_sent:
            self._limiter.charge(None)
            self._send_rooms(rooms)

    async def _set_subscribed(self, is_enabled: bool) -> None:
        await self._connection.query("server.subscribe_rooms", game=GAME, is_enabled=is_enabled)
        # This controls the lobby's chat, and lists no rooms.
        await self._connection.query("lobby.list", game=GAME, watch=is_enabled, cursor=_END_CURSOR)

    def _send_rooms(self, rooms: list[JsonObject]) -> None:
        self._last_sent = rooms
        if self._connection.is_open:
            self._connection.send(encode_frame("server.rooms", {"rooms": rooms}))
