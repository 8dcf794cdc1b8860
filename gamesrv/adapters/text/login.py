"""The login dialog: as a guest, with a password, or with a resume code."""

import re
import secrets

from gamesrv.adapters.text.account_commands import read_new_password
from gamesrv.adapters.text.arguments import split_first_word
from gamesrv.adapters.text.context import TextContext, create_usage_error
from gamesrv.adapters.text.formatting import WRONG_PORT_MESSAGE, format_error, wrap_text
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.names import validate_name
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.text_format import join_names

# No two of these characters look alike. 16 of them have 79 bits of entropy.
_CODE_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
_CODE_LENGTH = 16
_END_CURSOR = "9" * 18


async def run_login_dialog(context: TextContext) -> None:
    server = await context.query("server.welcome")
    context.write(
        f"Welcome to gamesrv {server['version']}.",
        wrap_text(f"The games are {join_names(server['games'])}."),
        await _format_login_help(context),
    )
    while context.terminal.is_open and not context.player:
        try:
            await _handle_line(context, (await context.terminal.read_line("Your name: ")).strip())
        except Refusal as error:
            context.write(format_error(error))
    if context.terminal.is_open:
        # This subscribes to the lobby's chat, and lists no rooms.
        await context.request("lobby.list", watch=True, cursor=_END_CURSOR)


async def _format_login_help(context: TextContext) -> str:
    server = await context.query("server.welcome")
    name = "any name" if server["guests"] else "the name of your account"
    register = ", register NAME for a new account" * server["registration"]
    return f"Type {name}{register}, or resume CODE to come back."


async def _handle_line(context: TextContext, line: str) -> None:
    (word, arguments), terminal = split_first_word(line), context.terminal
    if word in ("quit", "exit") and not arguments:
        terminal.disconnect("Goodbye.")
    elif word in ("help", "?", "games", "list", "who", "play") and not arguments:
        context.write(f"Log in first. {await _format_login_help(context)}")
    elif word == "resume":
        await _resume_session(context, arguments or await terminal.read_line("Your code: "))
    elif word == "register":
        name = arguments or (await terminal.read_line("The new name: ")).strip()
        await _register_account(context, name)
    elif word == "req" and arguments:
        raise create_usage_error(WRONG_PORT_MESSAGE)
    elif word:
        await _log_in(context, validate_name(line))


async def _resume_session(context: TextContext, text: str) -> None:
    code = re.sub(r"[\s-]", "", text).lower()
    token = code if len(code) == _CODE_LENGTH else text
    try:
        reply = await context.request("session.resume", session_token=token, words=True)
    except Refusal as error:
        if error.code is not ErrorCode.BAD_CREDENTIALS:
            raise
        message = "That code is wrong or has expired. Check it, or type a name."
        raise create_usage_error(message) from None
    context.player = reply["player"]
    context.resume_code = _format_code(code) if token == code else text.strip()
    context.write(f"Welcome back, {context.player}.")


async def _register_account(context: TextContext, name: str) -> None:
    credentials = await _read_server_password(context)
    credentials |= {"player": name, "password": await read_new_password(context, name)}
    await context.request("session.register", **credentials)
    await _start_session(context, credentials)


async def _log_in(context: TextContext, name: str) -> None:
    credentials = await _read_server_password(context) | {"player": name}
    status = await context.query("text.name_status", player=name)
    if status["is_account"]:
        context.write(
            f"{name} is registered. If that is not you, press Enter and choose another name."
        )
        if status["is_online"]:
            context.write(
                f"{name} is connected elsewhere, and logging in here ends that connection."
            )
        credentials["password"] = await context.terminal.read_secret("Password: ")
        if not credentials["password"]:
            return
    try:
        await _start_session(context, credentials)
    except Refusal as error:
        if error.code is ErrorCode.NAME_TAKEN:
            message = f"{format_error(error)} Choose another, or type resume CODE."
        elif error.code is ErrorCode.NOT_ALLOWED:
            message = f"This server has no guests. {await _format_login_help(context)}"
        else:
            raise
        raise create_usage_error(message) from None


async def _read_server_password(context: TextContext) -> JsonObject:
    if not (await context.query("server.welcome"))["locked"]:
        return {}
    return {"server_password": await context.terminal.read_secret("The server's password: ")}


async def _start_session(context: TextContext, credentials: JsonObject) -> None:
    context.player = (await context.request("session.login", words=True, **credentials))["player"]
    context.write(f"Hello, {context.player}.")
    if "password" not in credentials:
        # The default session token is too long to copy by hand.
        code = "".join(secrets.choice(_CODE_ALPHABET) for _ in range(_CODE_LENGTH))
        await context.query("text.set_token", token=code)
        context.resume_code = _format_code(code)
        context.write(
            f"If you are disconnected, connect again and type: resume {context.resume_code}"
        )
    names = await context.list_game_names()
    name = "connect4" if "connect4" in names else names[0]
    bot_example = f"play {name} bot, " * (await context.query("text.game", game=name))["has_bots"]
    context.write(f"Try: {bot_example}play {name}, or help.")


def _format_code(code: str) -> str:
    return "-".join(re.findall("....", code))
