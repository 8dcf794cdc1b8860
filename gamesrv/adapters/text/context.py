"""The state of one text connection, which its commands and event renderers share."""

from gamesrv.adapters.text.terminal import Terminal
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject


class TextContext:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.write = terminal.write_lines
        self.request = terminal.request
        self.query = terminal.query
        self.player = ""
        """Empty until the login succeeds."""
        self.resume_code = ""
        self.current_match: str | None = None
        """The match that receives moves, and whose board is drawn."""
        self.last_drawing = ""
        self.last_room_updates: dict[str, JsonObject] = {}
        self.action_prompt: tuple[str, str] | None = None
        """The match and the game's last prompt, while a multi-line action is incomplete."""

    def require_match(self) -> str:
        if self.current_match is None:
            raise Refusal(ErrorCode.WRONG_STATE, "You are not in a match. Type play, or help.")
        return self.current_match

    async def get_rooms(self) -> dict[str, JsonObject]:
        """Return the rooms in which the player has a seat or is a spectator, by match id."""
        rooms: dict[str, JsonObject] = (await self.query("text.session"))["rooms"]
        return rooms

    async def get_room(self, match: str | None) -> JsonObject:
        """Return an empty dict if the player is not in `match`."""
        return (await self.get_rooms()).get(match, {}) if match else {}

    async def list_running_matches(self) -> list[str]:
        return [match for match, room in (await self.get_rooms()).items() if room["is_playing"]]

    async def is_playing(self) -> bool:
        return bool((await self.get_room(self.current_match)).get("is_playing"))

    async def switch_match_if_idle(self, match: str) -> None:
        """A running match stays current, so that a partly typed move cannot reach another."""
        if not await self.is_playing():
            self.current_match = match

    async def list_game_names(self) -> list[str]:
        return list((await self.query("server.welcome"))["games"])


def create_usage_error(message: str) -> Refusal:
    return Refusal(ErrorCode.BAD_DATA, message)
