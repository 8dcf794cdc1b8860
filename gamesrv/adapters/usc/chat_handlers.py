"""Topics for chat, including /roll and /help."""

import re

from gamesrv.adapters.json_adapter import sanitize_line
from gamesrv.adapters.usc.client_state import UscClientState
from gamesrv.adapters.usc.registry import TOPICS
from gamesrv.protocol.errors import ErrorCode, Refusal

MAX_CHAT_LENGTH = 500
DEFAULT_DIE_SIDES = 100

_HELP_LINES = ("* /help shows this.", "* /roll [n] rolls from 1 to n, or to 100, for all to see.")
_ROLL_PATTERN = re.compile(r"/roll(?:\s+0*([1-9][0-9]{0,8})\b)?(?!\w)", re.IGNORECASE)


@TOPICS.register("server.chat.send", options="logged_in")
async def handle_lobby_chat(client: UscClientState, message: str) -> None:
    await _handle_chat(client, None, message)


@TOPICS.register("room.chat.send", options="room")
async def handle_room_chat(client: UscClientState, message: str) -> None:
    await _handle_chat(client, client.match, message)


async def _handle_chat(client: UscClientState, match: str | None, message: str) -> None:
    text = sanitize_line(message, MAX_CHAT_LENGTH).strip()
    if text.lower().split()[:1] == ["/help"]:
        for line in _HELP_LINES:
            client.send_chat(line)
        return
    try:
        await client.request("lobby.chat", match, text=text)
    except Refusal as error:
        if error.code is not ErrorCode.NOT_ALLOWED:
            raise
        client.send_chat(error.message)
        return
    if roll := _ROLL_PATTERN.match(text):
        await client.query("usc.roll", match, sides=int(roll[1] or DEFAULT_DIE_SIDES))
