"""Topics that map to the actions of score-race."""

from typing import Any

from gamesrv.adapters.json_adapter import InvalidMessageError
from gamesrv.adapters.usc.client_state import UscClientState
from gamesrv.adapters.usc.event_mapper import map_action
from gamesrv.adapters.usc.packets import parse_statistics
from gamesrv.adapters.usc.registry import TOPICS
from gamesrv.protocol.wire import JsonObject

# The largest values that the action `finish` accepts.
_RESULT_LIMITS = {"score": 99_999_998, "combo": 2**31 - 1, "clear": 5}


@TOPICS.register("user.ready.toggle", options="room")
async def handle_toggle_ready(client: UscClientState) -> None:
    racer = await _get_own_racer(client)
    await _send_action(client, "set", ready=not racer["ready"], lacks_piece=False)


@TOPICS.register("user.hard.toggle", options="room")
async def handle_toggle_hard(client: UscClientState) -> None:
    await _send_action(client, "set", hard=not (await _get_own_racer(client))["hard"])


@TOPICS.register("user.mirror.toggle", options="room")
async def handle_toggle_mirror(client: UscClientState) -> None:
    await _send_action(client, "set", mirror=not (await _get_own_racer(client))["mirror"])


@TOPICS.register("user.song.level", options="room")
async def handle_set_level(client: UscClientState, level: int) -> None:
    if level != (await _get_own_racer(client))["level"]:
        await _send_action(client, "set", level=level)


@TOPICS.register("user.nomap", options="room")
async def handle_missing_song(client: UscClientState) -> None:
    # USC replies to every room.update with this topic, so a repeat must not cause an update.
    if not (await _get_own_racer(client))["lacks_piece"]:
        await _send_action(client, "set", lacks_piece=True)


@TOPICS.register("room.setsong", options="room")
async def handle_set_song(
    client: UscClientState,
    song: str,
    diff: int,
    level: int,
    chart_hash: str | None = "",
    hash: str | None = "",
) -> None:
    ids = {name: value for name, value in [("chart_hash", chart_hash), ("hash", hash)] if value}
    await _send_action(client, "pick", name=song, difficulty=diff, level=level, ids=ids)


@TOPICS.register("room.option.rotation.toggle", options="room")
async def handle_toggle_rotation(client: UscClientState) -> None:
    if room := await client.get_room():
        await _send_action(client, "rotate", on=not room["view"]["rotates"])


@TOPICS.register("room.host.set", options="room")
async def handle_set_host(client: UscClientState, host: str) -> None:
    await _send_action(client, "pass_host", to=await client.get_player_name(host))


@TOPICS.register("room.update.get", options="room")
async def handle_get_update(client: UscClientState) -> None:
    client.send_room_update(await client.get_room())


@TOPICS.register("room.game.start", options="room")
async def handle_start_game(client: UscClientState) -> None:
    await _send_action(client, "start")


@TOPICS.register("room.sync.ready", "user.sync.ready", options="room")
async def handle_sync_ready(client: UscClientState) -> None:
    await _send_action(client, "loaded")


@TOPICS.register("room.score.update", options="room")
async def handle_score_update(client: UscClientState, time: int, score: int) -> None:
    await _send_action(client, "tick", time=time, score=score)


@TOPICS.register("room.score.final", options="room")
async def handle_final_score(client: UscClientState, frame: JsonObject) -> None:
    """Malformed fields are replaced or omitted, so that the player finishes and the race ends."""
    result = {name: _clamp_value(frame.get(name), limit) for name, limit in _RESULT_LIMITS.items()}
    await _send_action(client, "finish", **result, details=parse_statistics(frame))


def _clamp_value(value: object, maximum: int) -> int:
    return int(min(max(value, 0), maximum)) if isinstance(value, int | float) else 0


async def _get_own_racer(client: UscClientState) -> JsonObject:
    if (racer := client.find_own_racer(await client.get_room())) is None:
        raise InvalidMessageError
    return racer


async def _send_action(client: UscClientState, action_type: str, /, **fields: Any) -> None:
    """The actor receives a reply instead of the event, so the reply is mapped like the event."""
    action = {"type": action_type, **fields}
    reply = await client.request("game.action", client.match, **action)
    await map_action(client, action | reply | {"player": client.player})
