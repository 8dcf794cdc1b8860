"""The state of one Webtiles client, and its transitions between the lobby and a room."""

from collections.abc import Iterable
from xml.sax.saxutils import escape

import attrs

from gamesrv import __version__
from gamesrv.adapters.base import Adapter
from gamesrv.adapters.webtiles import markup
from gamesrv.adapters.webtiles.batches import END_OF_BATCH, PING, encode_message
from gamesrv.adapters.webtiles.lobby_publisher import LobbyPublisher
from gamesrv.protocol.wire import JsonObject


@attrs.define(eq=False)
class RoomState:
    """The room in which a client plays or watches, as replies and events have described it."""

    id: str
    game: str
    is_crawl: bool
    is_player: bool
    has_started: bool = False
    """Whether it has a match. A crawl room never does."""
    players: list[str] = attrs.Factory(list)
    turn: list[str] = attrs.Factory(list)
    input_line: str = ""
    is_confirming_quit: bool = False


class WebtilesClientState:
    server_info: JsonObject
    """The reply of webtiles.welcome."""

    def __init__(
        self, adapter: Adapter, publisher: LobbyPublisher, server_password: str | None
    ) -> None:
        self.adapter = adapter
        self.publisher = publisher
        self.server_password = server_password
        self.request = adapter.request
        self.query = adapter.query
        self.account_name: str | None = None
        self.player_name = ""
        """The name of the session, if there is one. A watch-only session's has a suffix."""
        self.is_watch_only = False
        self.room: RoomState | None = None

    @property
    def titles(self) -> dict[str, str]:
        """The title of each playable game, by id."""
        titles: dict[str, str] = self.server_info["titles"]
        return titles

    @property
    def own_room(self) -> RoomState | None:
        """`room`, unless the client is a spectator."""
        return self.room if self.room and self.room.is_player else None

    def send(self, name: str, /, **fields: object) -> None:
        self.adapter.send(encode_message(name, **fields))

    def send_batch(self, messages: Iterable[bytes]) -> None:
        for message in (*messages, END_OF_BATCH):
            self.adapter.send(message)

    def send_ping(self) -> None:
        self.send_batch([PING])

    def send_notice(self, html: str) -> None:
        self.send("chat", content=html, meta=True)

    def send_banner(self) -> None:
        greeting = f"Hello, {escape(self.account_name)}! " if self.account_name else ""
        self.send("html", id="banner", content=f"{greeting}This is gamesrv {__version__}.")

    def send_game_links(self) -> None:
        self.send("set_game_links", content=markup.format_game_links(self.titles))

    def send_spectators(self, data: JsonObject) -> None:
        count, spectators = data["count"], data["spectators"]
        names = markup.format_names(data["players"], spectators, count - len(spectators))
        self.send("update_spectators", count=count, names=names)

    async def send_welcome(self) -> None:
        self.send_ping()
        self.server_info = await self.query(
            "webtiles.welcome", server_password=self.server_password
        )
        await self._send_lobby()
        self.send_banner()

    async def log_in(self, command: str, /, **data: object) -> None:
        reply = await self.request(command, **data)
        self.account_name, self.player_name = reply["account"], reply["player"]
        self.is_watch_only = reply["watch_only"]

    async def enter_room(self, match: str, game: str, *, is_player: bool) -> RoomState:
        """Call once the session has joined or is watching `match`."""
        spectators = await self.query("webtiles.subscribe_spectators", match)
        is_crawl = game in self.server_info["crawl_games"]
        self.room = room = RoomState(match, game, is_crawl, is_player)
        self.publisher.remove_subscriber(self.adapter)
        self.send_spectators(spectators)
        await self.query("server.subscribe_rooms", is_enabled=False)
        return room

    async def leave_room(self) -> None:
        """Send the client nothing. The session keeps its seat only in a running match."""
        room, self.room = self.room, None
        if room is not None and not (room.is_player and room.has_started):
            await self.request("lobby.leave" if room.is_player else "game.unwatch", room.id)

    async def enter_lobby(self) -> None:
        self.room = None
        self.send("go_lobby")
        await self._send_lobby()
        if self.account_name is not None:
            self.send_game_links()

    async def end_game(self, reason: str, message: str | None) -> None:
        # dcss-api waits for the preceding messages, and then for go_lobby in a later frame.
        self.send_batch([])
        self.send("game_ended", reason=reason, message=message, dump=None)
        await self.enter_lobby()

    async def _send_lobby(self) -> None:
        self.send("lobby_clear")
        can_see_lobby = self.server_info["is_lobby_public"] or self.account_name is not None
        if can_see_lobby and self.adapter.is_open:
            await self.publisher.add_subscriber(self.adapter)
        self.send("lobby_complete")
