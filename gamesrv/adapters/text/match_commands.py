"""Text commands for the current match."""

import textwrap

from gamesrv.adapters.text.arguments import BOT_LEVELS, parse_match_id
from gamesrv.adapters.text.context import TextContext, create_usage_error
from gamesrv.adapters.text.event_renderer import render_action, render_match
from gamesrv.adapters.text.formatting import format_table, wrap_text
from gamesrv.adapters.text.registry import text_command
from gamesrv.util.text_format import join_names


@text_command("move MOVE")
async def handle_move(context: TextContext, arguments: str) -> None:
    """Make a move. You can omit the word move, unless the move is also a command."""
    match = context.require_match()
    reply = await context.request("game.type", match, text=arguments)
    if "seq" in reply:
        context.action_prompt = None
        await render_action(context, match, reply | {"player": context.player})
    else:
        prompt = textwrap.indent(reply["more"], "  ")
        context.action_prompt = match, prompt
        context.write("", prompt)


@text_command("draw")
async def handle_draw(context: TextContext, arguments: str) -> None:
    """Offer or accept a draw."""
    await _send_server_action(context, "draw", arguments)


@text_command("resign", "forfeit")
async def handle_resign(context: TextContext, arguments: str) -> None:
    """Resign the current match."""
    await _send_server_action(context, "resign", arguments)


@text_command("board", "look", "refresh")
async def handle_board(context: TextContext, arguments: str) -> None:
    """Draw the board again."""
    match = context.require_match()
    await render_match(context, match, await context.request("game.state", match))
    if context.action_prompt and context.action_prompt[0] == match and await context.is_playing():
        context.write("", context.action_prompt[1])


@text_command("moves", "legal")
async def handle_moves(context: TextContext, arguments: str) -> None:
    """List the moves that you can make."""
    state = await context.request("game.state", context.require_match())
    game = await context.query("text.game", game=state["game"])
    if labels := state.get("words", {}).get("labels"):
        context.write(wrap_text(", ".join(labels)))
    elif game["lists_moves"] and context.player not in state["turn"]:
        context.write("It is not your turn.")
    else:
        context.write(game["how_to_type"] or ", ".join(game["action_syntax"]))


@text_command("match [MATCH]", "switch")
async def handle_match(context: TextContext, arguments: str) -> None:
    """List your matches, or switch to one of them."""
    rooms = await context.get_rooms()
    if (requested_match := parse_match_id(arguments)) in rooms:
        context.current_match = requested_match
        await handle_board(context, "")
        return
    rows = [
        (match, room["status"], room["game"], join_names(room["players"]))
        for match, room in rooms.items()
    ]
    context.write(f"Your matches:\n{format_table(rows)}" if rows else "You are in no match.")


@text_command("leave", "unwatch", "cancel", "withdraw")
async def handle_leave(context: TextContext, arguments: str) -> None:
    """Leave a room, stop watching, or withdraw a challenge."""
    match = parse_match_id(arguments) or context.require_match()
    if room := await context.get_room(match):
        if room["is_playing"] and not room["is_persistent"]:
            raise create_usage_error("The match has started. To give up, type resign.")
        await context.request("lobby.leave", match)
    elif match != context.current_match:
        raise create_usage_error(f"You are not in {match}. To list your matches, type match.")
    if match == context.current_match:
        context.current_match = None
    context.write(f"You have left {match}.")


@text_command("ready")
async def handle_ready(context: TextContext, arguments: str) -> None:
    """Agree to start, after the host has changed the settings."""
    await context.request("lobby.ready", context.require_match())
    context.write("You are ready.")


@text_command("start")
async def handle_start(context: TextContext, arguments: str) -> None:
    """As the host, start with the players who have joined."""
    await context.request("lobby.start", context.require_match())


@text_command("bot [random]")
async def handle_bot(context: TextContext, arguments: str) -> None:
    """As the host, give a seat to a bot."""
    level = BOT_LEVELS.get(arguments.lower(), arguments.lower())
    await context.request("lobby.bot", context.require_match(), level=level or None)


@text_command("kick NAME")
async def handle_kick(context: TextContext, arguments: str) -> None:
    """As the host, remove a player from your room."""
    reply = await context.request("lobby.kick", context.require_match(), player=arguments)
    context.write(f"Done. To play you, a friend now types: join {reply['invite']}")


async def _send_server_action(context: TextContext, action_type: str, arguments: str) -> None:
    if arguments:
        raise create_usage_error(
            f"Type {action_type} alone. It is for the current match, {context.require_match()}."
        )
    await handle_move(context, action_type)
