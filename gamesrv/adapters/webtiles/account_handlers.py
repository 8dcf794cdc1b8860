"""Messages for registration, login, cookies and rc files."""

from gamesrv.adapters.json_adapter import InvalidMessageError
from gamesrv.adapters.webtiles.client_state import WebtilesClientState
from gamesrv.adapters.webtiles.markup import format_error
from gamesrv.adapters.webtiles.registry import HANDLERS
from gamesrv.protocol.errors import ErrorCode, Refusal


@HANDLERS.register("login")
async def handle_login(client: WebtilesClientState, username: str, password: str) -> None:
    await _log_in(client, "webtiles.by_password", player=username, password=password)


@HANDLERS.register("token_login")
async def handle_token_login(client: WebtilesClientState, cookie: str) -> None:
    await _log_in(client, "webtiles.by_cookie", cookie=cookie)


@HANDLERS.register("register")
async def handle_register(
    client: WebtilesClientState, username: str, password: str, email: str | None = None
) -> None:
    """The server sends no mail, so `email` is not stored."""
    try:
        await _return_to_lobby(client)
        reply = await client.request(
            "session.register",
            player=username,
            password=password,
            server_password=client.server_password,
        )
        await client.log_in("webtiles.as_account", account_token=reply["account_token"])
    except Refusal as error:
        client.send("register_fail", reason=format_error(error))
    else:
        _send_login_success(client)


@HANDLERS.register("change_password")
async def handle_change_password(
    client: WebtilesClientState, cur_password: str, new_password: str
) -> None:
    if (name := client.account_name) is None:
        client.send("change_password_fail", reason="Log in first.")
        return
    try:
        await client.request(
            "session.password", player=name, password=cur_password, new_password=new_password
        )
    except Refusal as error:
        client.send("change_password_fail", reason=format_error(error))
    else:
        client.send("change_password_done")


@HANDLERS.register("change_email")
async def handle_change_email(client: WebtilesClientState, email: str) -> None:
    client.send("change_email_fail", reason="This server stores no email addresses.")


@HANDLERS.register("set_login_cookie")
async def handle_set_login_cookie(client: WebtilesClientState) -> None:
    client.send("login_cookie", **await client.request("webtiles.issue_cookie"))


@HANDLERS.register("forget_login_cookie")
async def handle_forget_login_cookie(client: WebtilesClientState, cookie: str) -> None:
    await client.request("webtiles.delete_cookie", cookie=cookie)


@HANDLERS.register("get_rc")
async def handle_get_rc(client: WebtilesClientState, game_id: str) -> None:
    if game_id not in client.titles:
        raise InvalidMessageError
    reply = await client.request("webtiles.get_rc", game=game_id)
    client.send("rcfile_contents", game_id=game_id, contents=reply["contents"])


@HANDLERS.register("set_rc")
async def handle_set_rc(client: WebtilesClientState, game_id: str, contents: str) -> None:
    if game_id not in client.titles:
        raise InvalidMessageError
    await client.request("webtiles.set_rc", game=game_id, contents=contents)


async def _log_in(client: WebtilesClientState, command: str, **credentials: str) -> None:
    try:
        await _return_to_lobby(client)
        await client.log_in(command, server_password=client.server_password, **credentials)
    except Refusal as error:
        client.send("login_fail", reason=format_error(error))
    else:
        _send_login_success(client)


async def _return_to_lobby(client: WebtilesClientState) -> None:
    """A login replaces the session, to which the client's membership of a room belongs."""
    if client.own_room is not None:
        raise Refusal(ErrorCode.WRONG_STATE, "First go to the lobby.")
    if client.room is not None:
        await client.leave_room()
        await client.enter_lobby()


def _send_login_success(client: WebtilesClientState) -> None:
    client.send("login_success", username=client.account_name, admin=False)
    client.send_banner()
    client.send_game_links()
