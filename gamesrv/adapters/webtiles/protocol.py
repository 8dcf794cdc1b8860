"""The WebSocket at /socket. It dispatches messages to their handlers, and sends batches."""

from math import inf
from typing import Any, cast

from autobahn.websocket.types import ConnectionRequest
from twisted.logger import Logger

from gamesrv.adapters.json_adapter import InvalidMessageError, JsonAdapter
from gamesrv.adapters.webtiles import account_handlers, chat_handlers, game_handlers, keyboard
from gamesrv.adapters.webtiles.batches import (
    encode_message,
    frame_deflated_batches,
    frame_plain_batches,
)
from gamesrv.adapters.webtiles.client_state import WebtilesClientState
from gamesrv.adapters.webtiles.event_mapper import map_event
from gamesrv.adapters.webtiles.lobby_publisher import LobbyPublisher
from gamesrv.adapters.webtiles.markup import format_error
from gamesrv.adapters.webtiles.registry import HANDLERS
from gamesrv.net.factory import GameFactory, ProtocolFactory
from gamesrv.net.output import Framer
from gamesrv.net.websocket import WebSocketProtocol
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject

# Importing these modules registers their handlers.
__all__ = ["WebtilesFactory", "account_handlers", "chat_handlers", "game_handlers", "keyboard"]

log = Logger()

NO_COMPRESSION = "no-compression"
# In lines of --rate (100 a second by default), so that ten messages a second are never throttled.
MAX_MESSAGE_COST = 8
# For a client that has never sent pong, such as dcss-api, the keepalive timeout is multiplied.
NO_PONG_TIMEOUT_FACTOR = 10
SET_RC_OVERHEAD_BYTES = 1024


class WebtilesAdapter(JsonAdapter):
    client: WebtilesClientState | None = None
    _has_sent_pong = False

    async def handle_open(self) -> None:
        self._protocol = cast("Any", self.connection.protocol)
        self._last_message_time = self.factory.clock.seconds()
        self.connection.enable_tcp_keepalive()
        publisher = self._protocol.protocol_factory.lobby_publisher
        self.client = WebtilesClientState(self, publisher, self._protocol.server_password)
        await self.client.send_welcome()

    def send_ping(self) -> None:
        """Send a JSON message, since dcss-api fails on a WebSocket ping frame."""
        now, settings = self.factory.clock.seconds(), self.factory.settings
        if self.client is not None:
            self.client.send_ping()
            timeout = NO_PONG_TIMEOUT_FACTOR * (settings.ping_interval + settings.ping_timeout)
            if not self._has_sent_pong and now < self._last_message_time + timeout:
                self.connection.extend_keepalive()

    async def handle_message(self, message: JsonObject) -> None:
        assert self.client is not None
        client, self._last_message_time = self.client, self.factory.clock.seconds()
        if message.get("msg") == "pong":
            self._has_sent_pong = True
            return
        self.connection.acknowledge_results()
        self.connection.input.charge_allowance = MAX_MESSAGE_COST
        try:
            await self._dispatch_message(client, message)
        finally:
            self.connection.input.charge_allowance = inf
        if self.is_open and client.account_name is not None:
            self._protocol.max_message_bytes = (
                client.server_info["max_rc_file_bytes"] + SET_RC_OVERHEAD_BYTES
            )

    def record_dropped_message(self) -> None:
        super().record_dropped_message()
        if (count := self.factory.counters.dropped_frames["webtiles"]).bit_count() == 1:
            log.info("Dropped {count} invalid Webtiles messages", count=count)

    def format_size_limit(self) -> str:
        return f"A message is at most {self._protocol.max_message_bytes} bytes."

    async def handle_event(self, event: Event) -> None:
        if self.client is not None:
            await map_event(self.client, event)

    def format_close_message(self, error: Refusal) -> bytes:
        return encode_message("close", reason=format_error(error))

    def stop(self) -> None:
        client, self.client = self.client, None
        if client is not None:
            client.room = None
            client.publisher.remove_subscriber(self)

    async def _dispatch_message(self, client: WebtilesClientState, message: JsonObject) -> None:
        fields = message.copy()
        if not isinstance(name := fields.pop("msg", None), str):
            raise InvalidMessageError
        try:
            if name in HANDLERS:
                await HANDLERS[name].call(client, fields)
            else:
                await keyboard.forward_to_crawl(client, message)
        except Refusal as error:
            if error.code in (ErrorCode.BAD_DATA, ErrorCode.NOT_LOGGED_IN):
                raise InvalidMessageError from None
            client.send_notice(format_error(error))


class WebtilesProtocol(WebSocketProtocol):
    protocol_name = "webtiles"
    handler_class = WebtilesAdapter
    _is_compressed = True

    def onConnect(self, request: ConnectionRequest) -> str | None:
        # It is a URL parameter, since no Webtiles message has a field for it.
        self.server_password = request.params.get("server_password", [None])[0]
        self._is_compressed = NO_COMPRESSION not in request.protocols
        return None if self._is_compressed else NO_COMPRESSION

    def select_framer(self) -> Framer:
        return frame_deflated_batches if self._is_compressed else frame_plain_batches


class WebtilesFactory(ProtocolFactory):
    def __init__(self, game_factory: GameFactory) -> None:
        super().__init__(game_factory, WebtilesProtocol)
        self.lobby_publisher = LobbyPublisher(game_factory.clock)
