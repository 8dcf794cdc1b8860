"""Helpers for HTTP resources that other origins may use. They authenticate only by token."""

from collections.abc import Coroutine
from typing import Any

from twisted.internet.defer import Deferred
from twisted.web.server import NOT_DONE_YET

from gamesrv.net.factory import GameFactory
from gamesrv.net.requests import convert_exception
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import encode
from gamesrv.util.addresses import Address, get_peer_address

_STATUS_CODES = {
    ErrorCode.BAD_CREDENTIALS: 404,
    ErrorCode.BANNED: 403,
    ErrorCode.NOT_ALLOWED: 403,
    ErrorCode.LINE_TOO_LONG: 413,
    ErrorCode.LIMIT: 429,
    ErrorCode.INTERNAL: 500,
    ErrorCode.UNAVAILABLE: 503,
}


def set_cors_headers(request: Any, content_type: str) -> None:
    request.setHeader("Content-Type", content_type)
    request.setHeader("Access-Control-Allow-Origin", "*")
    request.setHeader("X-Content-Type-Options", "nosniff")
    request.setHeader("Cache-Control", "no-store")


def render_json(request: Any, data: object) -> bytes:
    set_cors_headers(request, "application/json")
    return encode(data)


def render_error(request: Any, status: int, message: str) -> bytes:
    request.setResponseCode(status)
    return render_json(request, {"message": message})


def finish_http_request(request: Any, pending_body: Coroutine[Any, Any, Any]) -> Deferred[None]:
    """For a resource that returns NOT_DONE_YET. It completes even if the client disconnects."""

    async def write_response() -> None:
        disconnects: list[object] = []
        request.notifyFinish().addErrback(disconnects.append)
        try:
            body = await pending_body
        except Exception as exception:
            error = convert_exception(exception)
            body = render_error(request, get_status_code(error), error.reason)
        if not disconnects and body is not NOT_DONE_YET:
            request.setHeader("Content-Length", str(len(body)))
            request.write(body)
            request.finish()

    return Deferred.fromCoroutine(write_response())


def get_status_code(error: Refusal) -> int:
    return _STATUS_CODES.get(error.code, 400)


def get_query_argument(request: Any, name: str) -> str:
    return str(request.args.get(name.encode(), [b""])[0].decode(errors="replace"))


def get_client_address(factory: GameFactory, request: Any) -> Address | None:
    forwarded_for = b",".join(request.requestHeaders.getRawHeaders(b"x-forwarded-for", []))
    peer = get_peer_address(request.getClientAddress())
    return factory.proxies.resolve_client_address(peer, forwarded_for.decode("latin-1"))
