"""The WebSocket at /t/TOKEN/ws: logs in with the key, and dispatches the client's events."""

from datetime import UTC, datetime
from html import escape
from secrets import token_hex
from typing import Any

from autobahn.websocket.types import ConnectionRequest

from gamesrv.adapters.json_adapter import InvalidMessageError, JsonAdapter
from gamesrv.adapters.wsevent import models
from gamesrv.adapters.wsevent.client import WsEventClientState
from gamesrv.adapters.wsevent.handlers import HANDLERS
from gamesrv.net.websocket import WebSocketProtocol
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import Event
from gamesrv.protocol.validation import convert_fields, convert_value
from gamesrv.protocol.wire import MAX_LINE_BYTES, JsonObject, check_nesting, encode
from gamesrv.util.quoting import quote_text


class WsEventAdapter(JsonAdapter):
    client: WsEventClientState | None = None

    async def handle_open(self) -> None:
        # During a drag, the client sends an event for each mouse movement.
        self.connection.requests.min_cost = 0.2
        protocol: Any = self.connection.protocol
        try:
            login = await self.request("wsevent.login", token=protocol.token)
            self.client = client = WsEventClientState(self, login, protocol.uses_state_names)
        except Refusal as error:
            self.connection.close(error)
        else:
            client.send("app", models.APP_INFO)
            client.send("clientConnected", client.profile)

    async def handle_message(self, message: JsonObject) -> None:
        if self.client is None:
            raise InvalidMessageError
        client, name, request_id = self.client, message.get("name"), message.get("requestId")
        handler = HANDLERS.get(name) if isinstance(name, str) else None
        try:
            check_nesting(message)
            client.request_id = convert_value(request_id, str | int | None, "requestId")
            if handler is None:
                raise Refusal(
                    ErrorCode.UNKNOWN_COMMAND, f"There is no event {quote_text(str(name))}."
                )
            params: Any = convert_fields({"data": message.get("data")}, handler.fields)
            await handler.function(client, params.data)
            if client.request_id is not None:
                client.send("done")
        except Refusal as error:
            client.request_id = request_id if isinstance(request_id, str | int) else None
            client.send((handler and handler.options) or "error", _format_error(error))
            if name == "createMessage":
                # The client does not display errors, and its user expects to see a message.
                client.send("messageCreated", _build_notice(error))

    def record_dropped_message(self) -> None:
        super().record_dropped_message()
        if self.client is not None:
            error = Refusal(ErrorCode.BAD_LINE, "An event must be one JSON object.")
            self.client.send("error", _format_error(error))

    def format_size_limit(self) -> str:
        return f"An event is at most {MAX_LINE_BYTES} bytes."

    async def handle_event(self, event: Event) -> None:
        if self.client is not None:
            await self.client.handle_event(event)

    def format_close_message(self, error: Refusal) -> bytes:
        return encode({"name": "error", "data": _format_error(error)})

    def stop(self) -> None:
        self.client = None


def _build_notice(error: Refusal) -> JsonObject:
    return {
        "id": f"notice-{token_hex(8)}",
        "created": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "type": "chat",
        "source": "gamesrv",
        "content": escape(error.message),
    }


def _format_error(error: Refusal) -> JsonObject:
    return {"code": error.code, "message": error.message}


class WsEventProtocol(WebSocketProtocol):
    protocol_name = "wsevent"
    handler_class = WsEventAdapter

    def onConnect(self, request: ConnectionRequest) -> None:
        self.token = request.path.split("/")[-2]
        self.uses_state_names = request.params.get("states") == ["strings"]
