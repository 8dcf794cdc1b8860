"""Renders events as text. Only the current match is drawn; others get one line for each move."""

from gamesrv.adapters.registry import HandlerRegistry
from gamesrv.adapters.text.context import TextContext
from gamesrv.adapters.text.formatting import (
    format_clocks,
    format_rating,
    format_settings,
    wrap_text,
)
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.text_format import format_outcome, join_names

_RENDERERS = HandlerRegistry[None]()


async def render_event(context: TextContext, event: Event) -> None:
    if context.player and (renderer := _RENDERERS.get(event.command)):
        await renderer.function(context, event.match or "", event.data)


async def render_match(context: TextContext, match: str, state: JsonObject) -> None:
    """Render the title, board and status, even if they are unchanged."""
    details, names = await context.query("text.match", match), state["players"]
    if sides := details["sides"]:
        names = [f"{name} ({sides[seat]})" for seat, name in enumerate(names)]
    players = " v ".join(names) if len(names) == 2 else join_names(names)
    title = f"{match}: {format_settings(state['game'], details['settings'])}, {players}"
    if match != context.current_match:
        context.write(f"{title}. To go there, type: match {match}")
        return
    context.write("", title)
    context.last_drawing = ""
    _render_board(context, state)
    if "result" in state:
        context.write(format_outcome(state["result"], context.player))
    elif details["is_external"]:
        context.write("Only its chat shows here. To see it, use a Webtiles client.")
    elif state["status"] != "playing":
        context.write("It has not started.")
    elif context.player in state["players"] and details["how_to_type"]:
        context.write(wrap_text(details["how_to_type"]))
    if offers := state.get("draw_offers"):
        context.write(f"A draw is on offer from {join_names(offers)}.")
    _render_turn(context, state)


@_RENDERERS.register("game.action", "game.event")
async def render_action(context: TextContext, match: str, action: JsonObject) -> None:
    action_type, actor = action["type"], action.get("player")
    is_own_action = actor == context.player
    # A game can announce an event of any type, but only an action has a player.
    if actor and action_type == "draw":
        line = await _format_draw_offer(context, match, action)
    elif actor and action_type == "resign":
        line = "You resign." if is_own_action else f"{actor} resigns."
    else:
        text = action.get("words", {}).get("action", action_type)
        line = f"{'You' if is_own_action else actor}: {text}" if actor else text
    if match != context.current_match:
        hint = f" Your turn there. Type: match {match}" * (context.player in action["turn"])
        context.write(f"[{match}] {line.removesuffix('.')}.{hint}")
        return
    context.write("", line)
    _render_board(context, action)
    _render_turn(context, action)


@_RENDERERS.register("game.start", "game.state")
async def _render_start(context: TextContext, match: str, state: JsonObject) -> None:
    if context.current_match is None or (await context.get_room(match)).get("is_seated"):
        await context.switch_match_if_idle(match)
    await render_match(context, match, state)


@_RENDERERS.register("game.over")
async def _render_result(context: TextContext, match: str, result: JsonObject) -> None:
    context.last_room_updates.pop(match, None)
    context.current_match = context.current_match or match
    line = format_outcome(result, context.player)
    if match != context.current_match:
        context.write(f"[{match}] {line}")
        return
    _render_board(context, result)
    if context.player in result["ranks"]:
        line += " Type rematch to play again."
    if others := [other for other in await context.list_running_matches() if other != match]:
        line += f" To continue {others[0]}, type: match {others[0]}"
    context.write(line)


@_RENDERERS.register("lobby.update")
async def _render_room_update(context: TextContext, match: str, update: JsonObject) -> None:
    rooms, last_updates = await context.get_rooms(), context.last_room_updates
    for stale_match in last_updates.keys() - rooms.keys():
        del last_updates[stale_match]
    room, previous = rooms.get(match), last_updates.get(match)
    # One command can create, fill and start a room. In that case only the start is rendered.
    if room is None or (previous is None and room["status"] != update["status"]):
        return
    last_updates[match] = update
    if previous is not None:
        for line in _format_room_changes(previous, update, context.player):
            context.write(line if match == context.current_match else f"[{match}] {line}")
    elif room["status"] != "playing":
        context.current_match = context.current_match or match
        context.write(_format_waiting_room(match, update, context.player))


@_RENDERERS.register("lobby.closed")
async def _render_room_closed(context: TextContext, match: str, data: JsonObject) -> None:
    context.write(f"{match} is closed. {data.get('message', data['reason'])}")
    if match == context.current_match:
        context.current_match = None


@_RENDERERS.register("lobby.challenged")
async def _render_challenge(context: TextContext, match: str, data: JsonObject) -> None:
    settings = format_settings(data["game"], data["settings"])
    context.write(f"{data['player']} challenges you: {settings}. Type accept or decline.")


@_RENDERERS.register("lobby.rematch")
async def _render_rematch(context: TextContext, match: str, data: JsonObject) -> None:
    is_invited = data["match"] in (await context.query("text.session"))["offers"]
    hint = "Type accept or decline." if is_invited else f"To see it: watch {data['match']}"
    context.write(f"{data['player']} offers a rematch. {hint}")


@_RENDERERS.register("lobby.chat")
async def _render_chat(context: TextContext, match: str, data: JsonObject) -> None:
    if match or not await context.is_playing():
        prefix = "" if match == context.current_match else f"[{match or 'lobby'}] "
        context.write(f"{prefix}<{data['player']}> {data['text']}")


@_RENDERERS.register("lobby.rated")
async def _render_ratings(context: TextContext, match: str, data: JsonObject) -> None:
    ratings = (f"{r['player']} {format_rating(r)} ({r['change']:+})" for r in data["ratings"])
    context.write(f"Ratings: {', '.join(ratings)}")


@_RENDERERS.register("session.notice")
async def _render_notice(context: TextContext, match: str, data: JsonObject) -> None:
    context.write(data["text"])


def _render_board(context: TextContext, data: JsonObject) -> None:
    drawing = data.get("words", {}).get("drawing", "")
    if drawing and drawing != context.last_drawing:
        # The indent prevents a player's text in a view from imitating a server message.
        context.write("", *(f"  {line}" for line in drawing.split("\n")), "")
    context.last_drawing = drawing


def _render_turn(context: TextContext, data: JsonObject) -> None:
    if turn := data["turn"]:
        owner = "Your" if context.player in turn else join_names([f"{name}'s" for name in turn])
        clocks = f" ({format_clocks(data['clocks'])})" if "clocks" in data else ""
        context.write(f"{owner} turn.{clocks}")


async def _format_draw_offer(context: TextContext, match: str, action: JsonObject) -> str:
    is_own_action = action["player"] == context.player
    if not action["turn"]:
        return "You agree to a draw." if is_own_action else f"{action['player']} agrees to a draw."
    if is_own_action:
        return "You offer a draw."
    is_seated = (await context.get_room(match)).get("is_seated")
    hint = " Type draw to accept, or play on." if is_seated else ""
    return f"{action['player']} offers a draw.{hint}"


def _format_waiting_room(match: str, room: JsonObject, own_name: str) -> str:
    names = [member["player"] for member in room["players"]]
    not_ready = [member["player"] for member in room["players"] if not member["ready"]]
    pending = [name for name in room.get("expected", []) + not_ready if name != own_name]
    line = f"{match}: {format_settings(room['game'], room['settings'])}, with {join_names(names)}."
    return f"{line} Waiting for {join_names(pending) or 'another player'}."


def _format_room_changes(before: JsonObject, after: JsonObject, own_name: str) -> list[str]:
    old, new = ({m["player"]: m for m in room["players"]} for room in (before, after))
    lines = [f"{name} has left." for name in old if name not in new]
    for name, member in new.items():
        if name not in old:
            lines.append(f"{name} has joined.")
        elif member["online"] != old[name]["online"] and name != own_name:
            lines.append(f"{name} is back." if member["online"] else f"{name} is offline.")
    if after["status"] == "playing":
        return lines
    if after["host"] == own_name != before["host"]:
        lines.append("You are now the host.")
    if own_name in old.keys() & new and old[own_name]["ready"] and not new[own_name]["ready"]:
        settings = format_settings(after["game"], after["settings"])
        lines.append(f"It is now {settings}. Type ready to agree.")
    if after["status"] == "countdown" != before["status"]:
        lines.append(f"It starts in {after['settings']['countdown']:g} seconds.")
    return lines
