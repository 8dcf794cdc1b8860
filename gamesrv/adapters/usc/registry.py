"""The handlers of USC's topics, and the dispatch of a frame to one of them."""

from typing import Literal

from gamesrv.adapters.json_adapter import InvalidMessageError
from gamesrv.adapters.registry import HandlerRegistry
from gamesrv.adapters.usc.client_state import UscClientState
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject

# USC's screens lag behind the server, so it sends many invalid requests. These get no reply.
_SILENT_ERRORS = (
    ErrorCode.BAD_DATA,
    ErrorCode.ILLEGAL_MOVE,
    ErrorCode.NOT_ALLOWED,
    ErrorCode.NO_SUCH_PLAYER,
)

TOPICS = HandlerRegistry[Literal["logged_out", "logged_in", "lobby", "room"]]()
"""`options` is the client state in which a topic is valid. A parameter `frame` gets every field."""


async def dispatch_frame(client: UscClientState, frame: JsonObject) -> None:
    topic = frame.get("topic")
    handler = TOPICS.get(topic) if isinstance(topic, str) else None
    states = (
        ("logged_in", "room" if client.match else "lobby") if client.player else ("logged_out",)
    )
    if handler is None or handler.options not in states:
        raise InvalidMessageError
    try:
        await handler.call(client, frame | {"frame": frame})
    except Refusal as error:
        if error.code in _SILENT_ERRORS:
            raise InvalidMessageError from None
        client.send_chat(error.message)
