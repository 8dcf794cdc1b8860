"""Text commands that only display information: help, lists, profiles and standings."""

import inspect
import re
import textwrap

from gamesrv.adapters.text.arguments import parse_game, split_first_word
from gamesrv.adapters.text.context import TextContext, create_usage_error
from gamesrv.adapters.text.formatting import format_rating, format_settings, format_table, wrap_text
from gamesrv.adapters.text.registry import TEXT_COMMANDS, text_command
from gamesrv.protocol.errors import Refusal
from gamesrv.util.quoting import format_suggestion, quote_text
from gamesrv.util.text_format import format_outcome, join_names

MAX_ROWS = 30
MAX_NAMES = 200

_HELP_SECTIONS = {
    "Find a match": "play create join challenge accept decline watch games list",
    "In a match": "say draw resign rematch leave board moves match",
    "People and you": "who ratings register quit",
}


@text_command("help [WORD]", "?", "commands")
async def handle_help(context: TextContext, arguments: str) -> None:
    """List the commands, or explain one command or game."""
    word, _ = split_first_word(arguments)
    if word in TEXT_COMMANDS:
        context.write(TEXT_COMMANDS[word].options, textwrap.indent(_get_help_text(word), "  "))
    elif word:
        await _write_game_help(context, arguments)
    else:
        _write_command_list(context)


@text_command("games")
async def handle_games(context: TextContext, arguments: str) -> None:
    """List the games."""
    games = (await context.request("lobby.games"))["games"]
    context.write(format_table([(game["game"], game["about"]) for game in games]))


@text_command("list [GAME]", "ls", "matches", "rooms")
async def handle_list(context: TextContext, arguments: str) -> None:
    """List the matches that you can join or watch."""
    game = (await parse_game(context, arguments))[0]["game"] if arguments else None
    reply = await context.request("lobby.list", game=game)
    rooms = sorted(reply["matches"], key=lambda room: room["status"] != "waiting")
    rows = [
        (
            room["match"],
            room["status"],
            format_settings(room["game"], room),
            join_names(room["players"]),
            room["name"] or "",
        )
        for room in rooms[:MAX_ROWS]
    ]
    if not rows:
        context.write("There are no matches now. Type play to start one.")
        return
    prefix = "There are more. " * (len(rooms) > MAX_ROWS)
    context.write(
        format_table(rows), f"{prefix}Type join or watch, and a number such as {rows[0][0]}."
    )


@text_command("who [NAME]", "finger", "players")
async def handle_who(context: TextContext, arguments: str) -> None:
    """List who is online, or show one player's profile."""
    if not arguments:
        names = (await context.request("session.who"))["players"]
        suffix = ", and more" * (len(names) > MAX_NAMES)
        context.write(wrap_text(f"Here now: {', '.join(names[:MAX_NAMES])}{suffix}"))
        return
    profile = await context.request("session.who", player=arguments)
    player_type = "registered" if profile["account"] else "a guest"
    presence = "online" if profile["online"] else "offline"
    location = f", in {join_names(profile['matches'])}" if profile["matches"] else ""
    context.write(f"{profile['player']} is {player_type}, and {presence}{location}.")
    ratings = [(r["game"], format_rating(r), f"{r['games']} played") for r in profile["ratings"]]
    recent_matches = [
        (match["match"], match["game"], join_names(match["players"]), format_outcome(match, ""))
        for match in profile["recent"]
    ]
    context.write(*(format_table(rows) for rows in (ratings, recent_matches) if rows))


@text_command("ratings GAME", "best", "top")
async def handle_ratings(context: TextContext, arguments: str) -> None:
    """List the best players of a game."""
    game = (await parse_game(context, arguments))[0]["game"]
    ratings = (await context.request("lobby.ratings", game=game))["ratings"][:MAX_ROWS]
    rows = [
        (f"{rank}.", rating["player"], format_rating(rating), f"{rating['games']} played")
        for rank, rating in enumerate(ratings, start=1)
    ]
    context.write(format_table(rows) or f"Nobody has a rating in {game} yet.")


@text_command("standings [NUMBER]")
async def handle_standings(context: TextContext, arguments: str) -> None:
    """Show the standings of a competition, by default the latest."""
    if not arguments:
        competitions = (await context.request("lobby.competitions"))["competitions"]
        if not competitions:
            raise create_usage_error("There has been no competition.")
        arguments = str(competitions[0]["competition"])
    if not re.fullmatch("[1-9][0-9]{0,11}", arguments):
        raise create_usage_error("Type standings and a number.")
    reply = await context.request("lobby.standings", competition=int(arguments))
    rows = [(f"{row['rank']}.", row["player"], f"{row['points']:g}") for row in reply["standings"]]
    progress = f"{reply['played']} of {reply['games']} games"
    context.write(f"Competition {arguments}, {reply['name']}: {progress}", format_table(rows))


def _get_help_text(name: str) -> str:
    """The first line is the summary."""
    return (inspect.getdoc(TEXT_COMMANDS[name].function) or "").replace("\n\n", "\n")


def _write_command_list(context: TextContext) -> None:
    unlisted_names = {handler.name for handler in TEXT_COMMANDS.values()} - {"help"}
    for title, names in _HELP_SECTIONS.items():
        context.write(title)
        for name in names.split():
            unlisted_names.remove(name)
            summary = _get_help_text(name).splitlines()[0]
            context.write(f"  {TEXT_COMMANDS[name].options:<21}{summary}")
    context.write(
        wrap_text(f"Also: {', '.join(sorted(unlisted_names))}."),
        "To move, just type the move. For more, type help and a command or a game.",
    )


async def _write_game_help(context: TextContext, name: str) -> None:
    try:
        game, _ = await parse_game(context, name)
    except Refusal:
        suggestion = format_suggestion(name, [*TEXT_COMMANDS, *await context.list_game_names()])
        message = f"There is no command or game {quote_text(name)}.{suggestion}"
        raise create_usage_error(message) from None
    options = " ".join(f"{option}={value}" for option, value in game["default_options"].items())
    lines = [game["about"], game["how_to_type"], options and f"Options: {options}"]
    context.write(*(wrap_text(line) for line in lines if line))
