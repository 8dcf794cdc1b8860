"""Maps the engine's events to Webtiles messages. The state of any match is sent as a `map`."""

from contextlib import suppress
from xml.sax.saxutils import escape

from gamesrv.adapters.webtiles.client_state import RoomState, WebtilesClientState
from gamesrv.adapters.webtiles.markup import format_chat_line
from gamesrv.protocol.errors import Refusal
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.text_format import format_outcome

# Values of `mode` in input_mode.
WAITING_MODE, COMMAND_MODE, PROMPT_MODE = 0, 1, 7

_POSITION_FIELDS = ("turn", "seq", "clocks", "view", "legal", "words")


async def map_event(client: WebtilesClientState, event: Event) -> None:
    room, command, data = client.room, event.command, event.data
    if command == "server.rooms_changed":
        client.publisher.schedule_update()
    elif command == "session.notice":
        client.send("server_announcement", text=escape(data["text"]))
    elif room is None or event.match != room.id:
        return
    elif command == "crawl.output":
        client.send_batch(map(bytes, data["messages"]))
    elif command == "crawl.ended":
        await client.end_game(data["reason"], data["message"])
    elif command == "webtiles.spectators":
        client.send_spectators(data)
    elif command == "lobby.chat":
        client.send("chat", content=format_chat_line(data["player"], data["text"]))
    elif command == "lobby.closed":
        message = str(data.get("message", data["reason"]))
        await client.end_game("disconnect" if room.is_crawl else "cancel", message)
    elif command.startswith("game."):
        await _map_game_event(client, room, event)


async def _map_game_event(client: WebtilesClientState, room: RoomState, event: Event) -> None:
    data, player_name = event.data, client.player_name
    if event.command == "game.over":
        _send_map(client, room, "over", data)
        reason = _get_end_reason(data, player_name if room.is_player else None)
        await client.end_game(reason, format_outcome(data, player_name))
        return
    if event.command in ("game.start", "game.state"):
        room.players = data["players"]
    elif data.get("type") == "joined":
        # The event does not give the seat. The query fails if the match has ended since.
        with suppress(Refusal):
            room.players = (await client.query("webtiles.state", room.id))["players"]
    _send_map(client, room, "playing", data)


async def send_state(client: WebtilesClientState, room: RoomState) -> None:
    state = await client.query("webtiles.state", room.id)
    room.players = state["players"]
    _send_map(client, room, state["status"], state)


def send_input_mode(client: WebtilesClientState, room: RoomState, turn: list[str]) -> None:
    if not room.is_confirming_quit:
        client.send("input_mode", mode=COMMAND_MODE if client.player_name in turn else WAITING_MODE)


def send_log_text(client: WebtilesClientState, text: str) -> None:
    # In crawl's message log, a single < starts a colour tag.
    lines = text.replace("<", "<<").splitlines()
    client.send("msgs", messages=[{"text": line} for line in lines])


def _send_map(client: WebtilesClientState, room: RoomState, status: str, data: JsonObject) -> None:
    if client.room is not room:
        return  # The client left during a query.
    room.has_started, room.turn = status in ("playing", "over"), data.get("turn", room.turn)
    fields = {key: data[key] for key in _POSITION_FIELDS if key in data}
    if "type" in data:
        fields["action"] = {key: data[key] for key in data if key not in _POSITION_FIELDS}
    client.send("map", game=room.game, match=room.id, status=status, players=room.players, **fields)
    send_input_mode(client, room, data.get("turn", []))


def _get_end_reason(result: JsonObject, player_name: str | None) -> str:
    """Return the closest of crawl's exit reasons. `player_name` is None for a spectator."""
    if result["reason"] == "aborted":
        return "error"
    is_loser = player_name is not None and player_name not in result["winners"]
    if is_loser and result["reason"] == "resign":
        return "quit"
    if not result["winners"]:
        return "bailed out"
    return "dead" if is_loser else "won"
