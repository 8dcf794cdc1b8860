"""Text commands for registration, passwords, account tokens and logout."""

from gamesrv.adapters.text.context import TextContext, create_usage_error
from gamesrv.adapters.text.registry import text_command
from gamesrv.util.text_format import join_names


@text_command("register")
async def handle_register(context: TextContext, arguments: str) -> None:
    """Reserve your name with a password, and get ratings."""
    name = context.player
    if (await context.query("text.session"))["is_account"]:
        raise create_usage_error(
            f"{name} is registered already. To change its password, type password."
        )
    if arguments and arguments.casefold() != name.casefold():
        raise create_usage_error(
            f"Type register alone. It registers {name}, and asks for a password."
        )
    password = await read_new_password(context, name)
    await context.request("session.register", player=name, password=password)
    context.write(f"{name} is registered. Next time, give that name and your password.")


@text_command("password")
async def handle_password(context: TextContext, arguments: str) -> None:
    """Change your password."""
    old_password = await _read_current_password(context)
    new_password = await read_new_password(context, context.player)
    await context.request("session.password", password=old_password, new_password=new_password)
    context.write("Your password is changed.")


@text_command("token [LABEL]")
async def handle_token(context: TextContext, arguments: str) -> None:
    """Get an account token, with which a program can log in as you."""
    password = await _read_current_password(context)
    reply = await context.request("session.token", password=password, label=arguments)
    context.write(f"Your new token, which is not shown again: {reply['account_token']}")


@text_command("quit", "exit", "bye", "logout")
async def handle_quit(context: TextContext, arguments: str) -> None:
    """Disconnect. A running match waits briefly for you."""
    if arguments:
        raise create_usage_error("To disconnect, type quit alone. To chat, type say and your text.")
    session = await context.query("text.session")
    if running := await context.list_running_matches():
        instruction = f"type resume {context.resume_code}" if context.resume_code else "log in"
        context.terminal.disconnect(
            f"To continue {join_names(running)}, connect within "
            f"{session['grace_seconds']:g} seconds and {instruction}. Goodbye."
        )
        return
    # A logout would release the seats that a suspended match retains.
    if not session["has_suspended_matches"]:
        await context.request("session.logout")
    context.terminal.disconnect("Goodbye.")


async def read_new_password(context: TextContext, name: str) -> str:
    password = await _read_password(context, f"A password for {name}: ")
    if await context.terminal.read_secret("The same again: ") != password:
        raise create_usage_error("The passwords were not the same, so nothing has changed.")
    return password


async def _read_current_password(context: TextContext) -> str:
    if not (await context.query("text.session"))["is_account"]:
        raise create_usage_error("You are a guest. Type register first.")
    return await _read_password(context, "Your password: ")


async def _read_password(context: TextContext, prompt: str) -> str:
    if password := await context.terminal.read_secret(prompt):
        return password
    raise create_usage_error("The password was empty, so nothing has changed.")
