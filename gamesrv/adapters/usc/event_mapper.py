"""Maps the server's events to USC packets."""

from gamesrv.adapters.usc.client_state import UscClientState
from gamesrv.adapters.usc.packets import format_user, parse_statistics
from gamesrv.adapters.usc.room_list import ROOMS_CHANGED
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject

# `hard` and `mirror` are shown only to their own player.
_PUBLIC_RACER_FIELDS = {"ready", "level", "lacks_piece"}


async def map_event(client: UscClientState, event: Event) -> None:
    if event.command == "session.notice":
        client.send_chat(event.data["text"])
    elif event.command == ROOMS_CHANGED.command:
        await client.room_list.push_changes()
    elif event.match != client.match:
        return
    elif event.command == "lobby.chat":
        await _map_chat(client, event.data)
    elif event.command in ("lobby.closed", "game.over"):
        await client.enter_lobby()
    elif event.command == "usc.profile_changed":
        client.send_room_update(await client.get_room())
    elif event.command.startswith("game.") and "type" in event.data:
        await map_action(client, event.data)


async def map_action(client: UscClientState, action: JsonObject) -> None:
    """Map an action or an announcement of the client's match."""
    if action["type"] == "tick":
        await _map_scoreboard(client, action.get("board", []))
    elif not (room := await client.get_room()):
        return  # The match has ended since the event was queued, so game.over follows.
    elif action["type"] == "timer":
        _map_timer(client, room, action)
    elif action["type"] == "finish":
        _map_finish(client, room, action)
    elif _requires_update(client, action):
        client.send_room_update(room)


def _requires_update(client: UscClientState, action: JsonObject) -> bool:
    if action["type"] == "set":
        return action["player"] == client.player or not _PUBLIC_RACER_FIELDS.isdisjoint(action)
    if action["type"] == "results":
        # usc-multiplayer-server sends a separate update for a new host.
        return bool(action["rotated"])
    return bool(action["type"] != "loaded")


async def _map_chat(client: UscClientState, data: JsonObject) -> None:
    """USC displays its own player's messages locally."""
    sender = data["player"]
    if "recent" not in data and sender != client.player:
        profile = (await client.query("usc.profiles", players=[sender]))["profiles"].get(sender)
        client.send_chat(f"[{profile['name'] if profile else sender}] {data['text']}")


async def _map_scoreboard(client: UscClientState, board: list[JsonObject]) -> None:
    scores = {row["player"]: row["score"] for row in board}
    if client.player in scores:
        profiles = (await client.query("usc.profiles", players=list(scores)))["profiles"]
        users = [
            {"id": profiles[name]["id"], "name": profiles[name]["name"], "score": score}
            for name, score in scores.items()
            if name in profiles
        ]
        client.send_packet("game.scoreboard", {"users": users})


def _map_timer(client: UscClientState, room: JsonObject, timer: JsonObject) -> None:
    if timer["name"] == "countdown":
        if (racer := client.find_own_racer(room)) and racer["racing"]:
            client.send_packet("game.started", {"hard": racer["hard"], "mirror": racer["mirror"]})
        else:
            client.send_room_update(room)
        return
    if client.player in timer.get("starters", ()):
        racers = {racer["player"]: racer for racer in room["view"]["racers"]}
        initial_fields = {"ready": True, "lacks_piece": False, "result": None}
        users = [
            format_user(room, racers[name] | initial_fields)
            for name in timer["starters"]
            if name in racers  # A starter may have left since the event was queued.
        ]
        client.send_packet("game.sync.start", {"users": users})
    if room["view"]["phase"] == "lobby":
        client.send_room_update(room)


def _map_finish(client: UscClientState, room: JsonObject, action: JsonObject) -> None:
    racer, statistics = client.find_own_racer(room), parse_statistics(action.get("details"))
    finisher = room["profiles"].get(action["player"])
    is_participant = racer and (racer["racing"] or racer["result"])
    if statistics and finisher and is_participant and action["player"] != client.player:
        result = {
            "score": action["score"],
            "combo": action.get("combo", 0),
            "clear": action.get("clear", 2),
        }
        identity = {"uid": finisher["id"], "name": finisher["name"]}
        client.send_packet("game.finalstats", result | statistics | identity)
    client.send_room_update(room)
