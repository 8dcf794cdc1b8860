"""A player's input. Crawl receives each key; a match receives lines, as on the text port."""

from typing import Annotated

from msgspec import Meta

from gamesrv.adapters.json_adapter import InvalidMessageError
from gamesrv.adapters.webtiles.client_state import RoomState, WebtilesClientState
from gamesrv.adapters.webtiles.event_mapper import (
    PROMPT_MODE,
    send_input_mode,
    send_log_text,
    send_state,
)
from gamesrv.adapters.webtiles.game_handlers import save_game
from gamesrv.adapters.webtiles.registry import HANDLERS
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject

MAX_KEYS_PER_MESSAGE = 4096
MAX_LINES_PER_MESSAGE = 8
MAX_LINE_LENGTH = 500
ENTER_KEYS, BACKSPACE_KEYS, ESCAPE, CTRL_S, CTRL_Q = (10, 13), (8, 127), 27, 19, 17

# Crawl's special keys, such as the arrows, have negative codes.
Keycode = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
CodePoint = Annotated[int, Meta(ge=0, le=0x10FFFF)]


@HANDLERS.register("key")
async def handle_key(client: WebtilesClientState, keycode: Keycode) -> None:
    await _press_keys(client, [keycode])


@HANDLERS.register("input")
async def handle_input(
    client: WebtilesClientState, text: str = "", data: tuple[CodePoint, ...] = ()
) -> None:
    if len(text) + len(data) > MAX_KEYS_PER_MESSAGE:
        raise Refusal(ErrorCode.LIMIT, f"An input is at most {MAX_KEYS_PER_MESSAGE} keys.")
    await _press_keys(client, [*data, *map(ord, text)])


async def forward_to_crawl(client: WebtilesClientState, message: JsonObject) -> None:
    if client.own_room is None or not client.own_room.is_crawl:
        raise InvalidMessageError
    await client.query("crawl.input", message=message)


async def _press_keys(client: WebtilesClientState, keycodes: list[int]) -> None:
    if (room := client.own_room) is None:
        raise InvalidMessageError
    if room.is_crawl:
        # `request` would charge the rate limit a second time for each keystroke.
        await client.query("crawl.input", keycodes=keycodes)
        return
    if sum(map(keycodes.count, ENTER_KEYS)) > 2 * MAX_LINES_PER_MESSAGE:
        raise Refusal(ErrorCode.LIMIT, f"An input is at most {MAX_LINES_PER_MESSAGE} lines.")
    for keycode in keycodes:
        if client.room is room:
            await _edit_line(client, room, keycode)


async def _edit_line(client: WebtilesClientState, room: RoomState, keycode: int) -> None:
    if keycode in ENTER_KEYS:
        line, room.input_line = room.input_line.strip(), ""
        if room.is_confirming_quit:
            await _answer_quit_prompt(client, room, line)
        elif line:
            await _submit_line(client, room, line)
    elif keycode in BACKSPACE_KEYS:
        room.input_line = room.input_line[:-1]
    elif keycode == ESCAPE:
        room.input_line = ""
        if room.is_confirming_quit:
            await _answer_quit_prompt(client, room, "")
    elif keycode == CTRL_S:
        await save_game(client, room)
    elif keycode == CTRL_Q:
        room.input_line, room.is_confirming_quit = "", True
        send_log_text(client, "Give up this match? Type yes to confirm.")
        client.send("input_mode", mode=PROMPT_MODE)
    elif 0 < keycode <= 0x10FFFF and chr(keycode).isprintable():
        room.input_line = (room.input_line + chr(keycode))[: MAX_LINE_LENGTH + 1]


async def _submit_line(client: WebtilesClientState, room: RoomState, line: str) -> None:
    try:
        prompt = (await client.request("game.type", room.id, text=line)).get("more")
    except Refusal as error:
        prompt = error.message
    if client.room is not room:
        return
    if prompt is None:
        await send_state(client, room)
    else:
        send_log_text(client, prompt)
        send_input_mode(client, room, room.turn)


async def _answer_quit_prompt(client: WebtilesClientState, room: RoomState, answer: str) -> None:
    room.is_confirming_quit = False
    client.send("close_input")
    # Newer clients send "quit".
    if answer.lower() not in ("yes", "quit"):
        await send_state(client, room)
        return
    if (await client.query("webtiles.state", room.id))["can_resign"]:
        await client.request("game.action", room.id, type="resign")
    if client.room is room:
        client.room = None
        await client.request("lobby.leave", room.id)
        await client.end_game("quit", None)
