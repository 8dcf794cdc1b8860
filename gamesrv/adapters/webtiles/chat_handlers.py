"""Chat between players and spectators, and its slash commands."""

from gamesrv.adapters.json_adapter import InvalidMessageError, sanitize_line
from gamesrv.adapters.webtiles.client_state import WebtilesClientState
from gamesrv.adapters.webtiles.markup import format_error
from gamesrv.adapters.webtiles.registry import HANDLERS
from gamesrv.protocol.errors import Refusal

_HELP_TEXT = "/kick NAME removes a spectator until you start again. /help shows this."


@HANDLERS.register("chat_msg")
async def handle_chat(client: WebtilesClientState, text: str) -> None:
    """`text` is truncated to the length of two lines of lobby.chat."""
    line_length = client.server_info["max_chat_length"]
    room, text = client.room, sanitize_line(text, 2 * line_length).strip()
    if room is None or not text:
        raise InvalidMessageError
    first_word, _, arguments = text.partition(" ")
    try:
        if first_word in ("/kick", "/block") and arguments:
            await client.request("lobby.kick", room.id, player=arguments.split()[0])
        elif first_word.startswith("/"):
            client.send_notice(_HELP_TEXT)
        elif client.account_name is None:
            client.send_notice("Log in to chat.")
        elif client.is_watch_only:
            client.send_notice("You are logged in elsewhere too, and can chat only there.")
        else:
            for line in filter(str.strip, (text[:line_length], text[line_length:])):
                await client.request("lobby.chat", room.id, text=line)
    except Refusal as error:
        client.send_notice(format_error(error))
