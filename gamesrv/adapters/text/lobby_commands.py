"""Text commands that enter a match. Taking a seat also sets ready, except to join a rated room."""

from contextlib import suppress

from gamesrv.adapters.text.arguments import (
    BOT_LEVELS,
    parse_game,
    parse_invite,
    parse_match_id,
    parse_settings,
    split_first_word,
)
from gamesrv.adapters.text.context import TextContext, create_usage_error
from gamesrv.adapters.text.event_renderer import render_match
from gamesrv.adapters.text.match_commands import handle_draw
from gamesrv.adapters.text.registry import text_command
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.text_format import join_names

_BOT_WORDS = ("bot", "bots", "computer")
_STOP_WORDS = ("a", "the", "against", "with", "vs", "v", "to", "at")


@text_command("play GAME [bot]", "seek")
async def handle_play(context: TextContext, arguments: str) -> None:
    """Play the next available opponent, or a bot.

    For a weak bot: play chess bot random. Against a bot, the settings of create work too.
    """
    words = _remove_words(arguments.split(), _STOP_WORDS)
    other_words = _remove_words(words, _BOT_WORDS)
    game, settings = await parse_game(context, " ".join(other_words))
    if other_words != words or set(map(str.lower, settings)) & {*_BOT_WORDS, *BOT_LEVELS}:
        await _start_bot_match(context, game, _remove_words(settings, _BOT_WORDS))
    elif settings:
        parse_settings(game, settings)
        raise create_usage_error(
            f"A quick match has no settings. Type: create {game['game']} {' '.join(settings)}"
        )
    else:
        await _set_ready(context, (await context.request("lobby.join", game=game["game"]))["match"])


@text_command("create GAME", "new", "invite")
async def handle_create(context: TextContext, arguments: str) -> None:
    """Open a room, and get a code for a friend.

    Settings can follow: rated, private, a clock such as 5+2 (minutes+seconds) or 30/move,
    and the game's options as OPTION=VALUE.
    """
    game, words = await parse_game(context, arguments)
    reply = await context.request("lobby.create", game=game["game"], **parse_settings(game, words))
    context.write(f"To play you, a friend types: join {reply['invite']}")
    if game["has_optional_seats"]:
        context.write("To begin before every seat is taken, type start.")
    await _set_ready(context, reply["match"])


@text_command("join CODE")
async def handle_join(context: TextContext, arguments: str) -> None:
    """Take a seat, by a friend's code or a number from list."""
    if invite := parse_invite(arguments):
        match = (await context.request("lobby.join", invite=invite))["match"]
    elif match := parse_match_id(arguments):
        await _request_with_password(context, "lobby.join", match)
    else:
        raise create_usage_error(
            "Type join and a friend's code of 16 characters, or a number from list."
        )
    room = await context.get_room(match)
    if _is_awaiting_start(room) and room["is_rated"] and not room["is_ready"]:
        context.current_match = match
        context.write("This match is rated. To accept its settings, type ready. Otherwise, leave.")
    else:
        await _set_ready(context, match)


@text_command("challenge NAME GAME")
async def handle_challenge(context: TextContext, arguments: str) -> None:
    """Offer one player a match.

    The settings of create can follow, as in: challenge bob chess 5+2 rated
    """
    if not arguments:
        raise create_usage_error("Type it as: challenge NAME GAME")
    name, *words = arguments.split()
    game, words = await parse_game(context, " ".join(_remove_words(words, _STOP_WORDS)))
    settings = parse_settings(game, words)
    reply = await context.request("lobby.challenge", player=name, game=game["game"], **settings)
    await context.switch_match_if_idle(reply["match"])


@text_command("accept [NAME]", "yes")
async def handle_accept(context: TextContext, arguments: str) -> None:
    """Accept a challenge, a rematch or a draw."""
    if not arguments and await _has_draw_offer(context):
        await handle_draw(context, "")
        return
    match = await _find_offer(context, arguments)
    await context.request("lobby.accept", match)
    context.current_match = match


@text_command("decline [NAME]", "no")
async def handle_decline(context: TextContext, arguments: str) -> None:
    """Decline a challenge or a rematch."""
    if not arguments and await _has_draw_offer(context):
        raise create_usage_error("To decline the draw, just play on.")
    await context.request("lobby.decline", await _find_offer(context, arguments))


@text_command("rematch", "again")
async def handle_rematch(context: TextContext, arguments: str) -> None:
    """Play the same players again."""
    reply = await context.request("lobby.rematch", context.require_match())
    context.current_match = reply["match"]


@text_command("watch MATCH", "observe")
async def handle_watch(context: TextContext, arguments: str) -> None:
    """Watch a match, by its number, code or player."""
    if not arguments:
        raise create_usage_error("Type watch and a number from list, or a player's name.")
    if invite := parse_invite(arguments):
        state = await context.request("game.watch", invite=invite)
    else:
        match = parse_match_id(arguments) or await _find_latest_match(context, arguments)
        state = await _request_with_password(context, "game.watch", match)
    context.current_match = state["match"]
    await render_match(context, state["match"], state)


def _remove_words(words: list[str], excluded: tuple[str, ...]) -> list[str]:
    return [word for word in words if word.lower() not in excluded]


async def _request_with_password(context: TextContext, command: str, match: str) -> JsonObject:
    """Run `command`. If the room is locked, prompt for its password and retry."""
    try:
        return await context.request(command, match)
    except Refusal as error:
        if error.code is not ErrorCode.BAD_PASSWORD:
            raise
    password = await context.terminal.read_secret("The room's password: ")
    return await context.request(command, match, password=password or None)


async def _start_bot_match(context: TextContext, game: JsonObject, words: list[str]) -> None:
    level = next((BOT_LEVELS[word] for word in map(str.lower, words) if word in BOT_LEVELS), None)
    config = await context.query("text.bot_config", game=game["game"], level=level)
    settings = parse_settings(game, _remove_words(words, tuple(BOT_LEVELS)))
    match = (await context.request("lobby.create", game=game["game"], **settings))["match"]
    try:
        for _ in range(config["bot_count"]):
            await context.request("lobby.bot", match, level=config["level"])
        await context.request("lobby.start", match)
    except Refusal:
        with suppress(Refusal):
            await context.request("lobby.leave", match)
        raise
    context.current_match = match


async def _set_ready(context: TextContext, match: str) -> None:
    context.current_match = match
    if not _is_awaiting_start(room := await context.get_room(match)):
        return
    if room["is_ready"]:
        context.write(f"You are waiting in {match} already. To stop, type leave.")
    else:
        await context.request("lobby.ready", match)


def _is_awaiting_start(room: JsonObject) -> bool:
    return bool(room.get("is_seated")) and room["status"] != "playing"


async def _has_draw_offer(context: TextContext) -> bool:
    return bool((await context.get_room(context.current_match)).get("has_draw_offer"))


async def _find_offer(context: TextContext, arguments: str) -> str:
    """Return the match id of the one offer that `arguments` selects, by id or by sender."""
    word, _ = split_first_word(arguments)
    offers: dict[str, JsonObject] = (await context.query("text.session"))["offers"]
    candidates = [
        match for match, offer in offers.items() if word in ("", match, offer["player"].casefold())
    ]
    if len(candidates) == 1:
        return candidates[0]
    if not offers:
        raise create_usage_error(
            "No challenge or rematch is on offer to you. For a draw, type draw."
        )
    choices = [f"{match} ({offer['player']}, {offer['game']})" for match, offer in offers.items()]
    raise create_usage_error(f"Say which, by its name or number. On offer: {join_names(choices)}.")


async def _find_latest_match(context: TextContext, name: str) -> str:
    profile = await context.request("session.who", player=name)
    if not profile["matches"]:
        raise create_usage_error(f"{profile['player']} is in no match that you can watch.")
    return str(profile["matches"][-1])
