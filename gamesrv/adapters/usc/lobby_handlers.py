"""Topics for login, and for joining and leaving rooms."""

import re
import secrets
from collections.abc import Iterator
from contextlib import suppress

from gamesrv.adapters.json_adapter import InvalidMessageError, sanitize_line
from gamesrv.adapters.usc.client_state import UscClientState
from gamesrv.adapters.usc.registry import TOPICS
from gamesrv.adapters.usc.room_list import GAME
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.names import MAX_NAME_LENGTH, validate_name
from gamesrv.protocol.wire import JsonObject

PROTOCOL_VERSION = "v0.19"
MIN_PROTOCOL_VERSION = 0.16
TICK_INTERVAL_MILLISECONDS = 500
MAX_DISPLAY_NAME_LENGTH = 100
MAX_ROOM_NAME_LENGTH = 64
MAX_PASSWORD_LENGTH = 256
MAX_EXTRA_DATA_BYTES = 4096


@TOPICS.register("user.auth", options="logged_out")
async def handle_auth(
    client: UscClientState, name: str, password: str = "", version: str = ""
) -> None:
    version_match = re.fullmatch(r".([0-9]{1,4}(?:\.[0-9]{1,6})?)", version)
    if not version_match or float(version_match[1]) < MIN_PROTOCOL_VERSION:
        message = f"This server needs protocol v{MIN_PROTOCOL_VERSION} or later. Update the game."
        client.send_packet("server.error", {"error": message})
        return
    try:
        client.player = (await _log_in_as_guest(client, name, password))["player"]
    except Refusal as error:
        client.send_packet("server.error", {"error": error.message})
        return
    client.display_name = sanitize_line(name, MAX_DISPLAY_NAME_LENGTH)
    profile = await client.query("usc.register_client", display_name=client.display_name)
    info = {"version": PROTOCOL_VERSION, "refresh_rate": TICK_INTERVAL_MILLISECONDS}
    client.send_packet("server.info", {"userid": profile["id"]} | info)
    await client.enter_lobby()


@TOPICS.register("server.rooms", options="lobby")
async def handle_list_rooms(client: UscClientState) -> None:
    await client.enter_lobby()


@TOPICS.register("server.room.new", options="lobby")
async def handle_create_room(
    client: UscClientState, name: str | None = None, password: str | None = ""
) -> None:
    if len(password or "") > MAX_PASSWORD_LENGTH:
        raise Refusal(ErrorCode.LIMIT, f"A password is at most {MAX_PASSWORD_LENGTH} characters.")
    title = f"{client.display_name}'s Game" if name is None else name
    settings = {"name": sanitize_line(title, MAX_ROOM_NAME_LENGTH), "password": password or None}
    match = (await client.request("lobby.create", game=GAME, **settings))["match"]
    await client.request("lobby.start", match)
    await _enter_room(client, match)


@TOPICS.register("server.room.join", options="lobby")
async def handle_join_room(
    client: UscClientState, id: str = "", password: str | None = None, token: str = ""
) -> None:
    try:
        room = await client.query("usc.find_room", id=id, token=token)
        credentials = (
            {"invite": room["invite"]}
            if token
            else {"password": (password or "")[: MAX_PASSWORD_LENGTH + 1] or None}
        )
        await client.request("lobby.join", room["match"], **credentials)
    except Refusal as error:
        is_wrong_password = error.code in (ErrorCode.BAD_PASSWORD, ErrorCode.BAD_DATA)
        if error.code in (ErrorCode.NO_SUCH_MATCH, ErrorCode.MATCH_FULL) or (
            is_wrong_password and password is None
        ):
            raise InvalidMessageError from None
        if not is_wrong_password:
            raise Refusal(ErrorCode.WRONG_STATE, error.message) from None
        # A room list would close the dialog in which the player now retypes the password.
        client.room_list.stop_pushing()
        client.send_packet("server.room.badpassword", {})
    else:
        await _enter_room(client, room["match"])


@TOPICS.register("room.leave", options="room")
async def handle_leave_room(client: UscClientState) -> None:
    await client.request("lobby.leave", client.match)
    # If this was the last player, game.over has already moved the client to the lobby.
    if client.match is not None:
        await client.enter_lobby()
    await client.query("usc.publish_rooms")


@TOPICS.register("room.kick", options="room")
async def handle_kick(client: UscClientState, id: str) -> None:
    player = await client.get_player_name(id)
    if player != client.player:
        await client.request("lobby.kick", client.match, player=player, bar=False)
    elif (room := await client.get_room()) and room["view"]["owner"] == player:
        await handle_leave_room(client)


@TOPICS.register("user.extra.set", options="logged_in")
async def handle_set_extra_data(client: UscClientState, data: str) -> None:
    if len(data.encode()) > MAX_EXTRA_DATA_BYTES:
        raise InvalidMessageError
    await client.query("usc.set_extra_data", extra_data=data)


async def _enter_room(client: UscClientState, match: str) -> None:
    if not (room := await client.query("usc.room", match)):
        raise InvalidMessageError
    client.match = match
    await client.room_list.unsubscribe()
    entry = room["entry"] | {"join_token": room["join_token"]}
    client.send_packet("server.room.joined", {"room": entry})
    client.send_room_update(room)
    await client.query("usc.publish_rooms")


async def _log_in_as_guest(client: UscClientState, display_name: str, password: str) -> JsonObject:
    """Log in with the valid and unused name that is closest to `display_name`."""
    *names, last_name = _generate_names(display_name)
    for name in names:
        try:
            return await client.request("session.login", player=name, server_password=password)
        except Refusal as error:
            if error.code not in (ErrorCode.NAME_TAKEN, ErrorCode.BAD_DATA):
                raise
    return await client.request("session.login", player=last_name, server_password=password)


def _generate_names(display_name: str) -> Iterator[str]:
    base_name = "player"
    with suppress(Refusal):
        words = re.findall(r"[\w-]+", display_name[:MAX_DISPLAY_NAME_LENGTH])
        base_name = validate_name("-".join(words)[:MAX_NAME_LENGTH])
    yield base_name
    for digit_count in (2, 4, 9):
        prefix = base_name[: MAX_NAME_LENGTH - digit_count - 1]
        yield f"{prefix}-{secrets.randbelow(10**digit_count)}"
    # The login rejects some names that validate_name accepts, such as those that mix scripts.
    yield f"player-{secrets.randbelow(10**9)}"
