"""Messages that move a client between the lobby, its own game and another player's game."""

from gamesrv.adapters.webtiles.client_state import RoomState, WebtilesClientState
from gamesrv.adapters.webtiles.event_mapper import send_state
from gamesrv.adapters.webtiles.markup import format_error
from gamesrv.adapters.webtiles.registry import HANDLERS
from gamesrv.protocol.errors import ErrorCode, Refusal


@HANDLERS.register("play")
async def handle_play(client: WebtilesClientState, game_id: str) -> None:
    if client.own_room is not None:
        if client.own_room.game != game_id:
            await handle_go_lobby(client)
        return
    client.send_ping()
    if game_id in client.titles and client.account_name is None:
        client.send("login_required", game=client.titles[game_id])
        return
    await client.leave_room()
    if game_id not in client.titles:
        await client.enter_lobby()
        return
    try:
        if client.is_watch_only:
            await client.log_in("webtiles.claim_the_session")
        room = await client.enter_room(await _join_game(client, game_id), game_id, is_player=True)
    except Refusal as error:
        await client.end_game("error", error.message)
        return
    client.send("game_started")
    if not room.is_crawl:
        await send_state(client, room)
        if not room.has_started:
            await client.request("lobby.ready", room.id)


@HANDLERS.register("watch")
async def handle_watch(client: WebtilesClientState, username: str) -> None:
    await client.leave_room()
    room = None
    try:
        if not client.player_name:
            await client.log_in("webtiles.anonymously", server_password=client.server_password)
        if target := await client.query("webtiles.find_public_match", player=username):
            await client.request("game.watch", target["match"])
            room = await client.enter_room(target["match"], target["game"], is_player=False)
    except Refusal as error:
        if error.code is not ErrorCode.BAD_DATA:
            client.send("auth_error", reason=format_error(error))
    if room is None:
        await client.enter_lobby()
        return
    client.send("watching_started", username=username)
    if room.is_crawl:
        await client.query("crawl.subscribe", room.id)
    else:
        await send_state(client, room)


@HANDLERS.register("go_lobby")
async def handle_go_lobby(client: WebtilesClientState) -> None:
    client.send_ping()
    if (room := client.own_room) is None:
        await client.leave_room()
        await client.enter_lobby()
    elif room.is_crawl:
        # No input is read until the game has saved. The event crawl.ended causes the response.
        await client.request("crawl.stop")
    else:
        await save_game(client, room)


async def save_game(client: WebtilesClientState, room: RoomState) -> None:
    """A match cannot be paused, but the player keeps the seat."""
    await client.leave_room()
    if room.has_started:
        await client.end_game("saved", "The match and its clock go on. Play it again to go back.")
    else:
        await client.end_game("cancel", None)


async def _join_game(client: WebtilesClientState, game_id: str) -> str:
    """Return the match id."""
    if game_id in client.server_info["crawl_games"]:
        reply = await client.request("crawl.start", game=game_id)
    elif not (reply := await client.query("webtiles.find_own_match", game=game_id)):
        reply = await client.request("lobby.join", game=game_id)
    return str(reply["match"])
