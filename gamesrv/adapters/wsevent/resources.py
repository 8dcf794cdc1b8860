"""The HTTP resources under /t/TOKEN: the WebSocket, the table as JSON, and its images."""

import os
from functools import partial
from typing import Any

from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from gamesrv.adapters.wsevent import models
from gamesrv.adapters.wsevent.fog import render_fog
from gamesrv.adapters.wsevent.protocol import WsEventProtocol
from gamesrv.net.factory import GameFactory, ProtocolFactory
from gamesrv.protocol.errors import LimitExceededError
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.addresses import get_address_key
from gamesrv.util.rate_limiter import RateLimiter
from gamesrv.web.responses import (
    finish_http_request,
    get_client_address,
    render_error,
    render_json,
    set_cors_headers,
)
from gamesrv.web.site import WebSocketUpgradeResource

_API_KINDS = (*models.MAP_ITEM_KINDS, "combatants", "entities", "messages", "trackedObjects")


class TabletopResource(Resource):
    isLeaf = True

    def __init__(self, factory: GameFactory, images: Resource) -> None:
        super().__init__()
        self._factory = factory
        socket = WebSocketUpgradeResource(
            factory, ProtocolFactory(factory, WsEventProtocol), origins=["*"]
        )
        self._subresources = {"ws": socket, "img": images}
        self._rate_limiter = RateLimiter(factory.clock, burst=200, interval_seconds=0.1)

    def render_GET(self, request: Any) -> Any:
        finish_http_request(request, self._route_request(request))
        return NOT_DONE_YET

    # The web client's sign-in needs POST, DELETE, and preflight requests from its origin.

    def render_POST(self, request: Any) -> Any:
        if request.postpath[1:] != [b"api", b"session"]:
            request.setHeader("Allow", "GET, HEAD, OPTIONS")
            return render_error(request, 405, "Only /api/session accepts POST and DELETE.")
        return self.render_GET(request)

    render_DELETE = render_POST

    def render_OPTIONS(self, request: Any) -> bytes:
        request.setHeader("Access-Control-Allow-Methods", "GET, POST, DELETE")
        request.setHeader("Access-Control-Allow-Headers", "Authorization, Content-Type")
        request.setHeader("Access-Control-Max-Age", "7200")
        return render_json(request, {})

    async def _route_request(self, request: Any) -> Any:
        token, section, kind, id_, *_ = [*map(os.fsdecode, request.postpath), *[""] * 4]
        address = get_client_address(self._factory, request)
        key = await self._factory.run_command(address, "wsevent.check_key", token=token)
        if resource := self._subresources.get(section):
            request.postpath = request.postpath[2:]
            # `channel` is None if the client has disconnected.
            return resource.render(request) if request.channel else b""
        if self._factory.settings.rate and self._rate_limiter.get_delay(key["id"]):
            raise LimitExceededError("api", "Too many requests. Send at most ten per second.")
        self._rate_limiter.charge(key["id"])
        state = await self._factory.run_command(address, "wsevent.read_view", token=token)
        view = models.convert_torches_to_lights(state["view"])
        if section == "fog" and view["map"]:
            queue_key = get_address_key(address).encode()
            image = await self._factory.thread_queue.submit(queue_key, partial(render_fog, view))
            set_cors_headers(request, "image/png")
            return image
        body = _build_api_body(view, kind, id_, key["is_display"]) if section == "api" else None
        if body is None:
            return render_error(request, 404, "This table has nothing at that path.")
        return render_json(request, body)


def _build_api_body(view: JsonObject, kind: str, id_: str, is_display: bool) -> object:
    """Return the body for /api/KIND/ID, or None if it does not exist."""
    if not kind:
        return models.build_snapshot(view)
    if kind == "session":
        return models.build_session(view) | {"accessToken": models.ACCESS_TOKEN}
    if kind == "server" and not is_display:
        return models.SERVER_INFO
    if kind not in _API_KINDS or (id_ and id_ not in view[kind]):
        return None
    return models.build_model(view, kind, id_) if id_ else models.build_list(view, kind)
