"""gamesrv bot"""

import secrets
import signal
from typing import Any

import click
from twisted.internet import task
from twisted.internet.defer import CancelledError, Deferred

from gamesrv.cli.errors import (
    INTERRUPTED_EXIT_CODE,
    CommandError,
    InputError,
    ServerUnreachableError,
)
from gamesrv.cli.game_options import load_single_game
from gamesrv.client import ClientError, ConnectionFailed, connect
from gamesrv.devtools.remote_bot import MoveSelector, RemoteBot
from gamesrv.protocol.wire import JsonObject


@click.command("bot")
@click.argument("game")
@click.option(
    "--server",
    default="localhost:4000",
    show_default=True,
    help="HOST:PORT, or a tls://, ws:// or wss:// address.",
)
@click.option("--name", help="Play as this guest. By default, a name is generated.")
@click.option("--token", envvar="GAMESRV_TOKEN", show_envvar=True, help="Play as this account.")
@click.option("--server-password", envvar="GAMESRV_SERVER_PASSWORD", show_envvar=True)
@click.option(
    "--ca-file", help="Trust the CA certificates in this PEM file instead of the system's."
)
@click.option(
    "--level", type=click.Choice(["random", "strong"], False), help="By default, the strongest."
)
@click.option("--matches", type=click.IntRange(min=1), help="Exit after this many matches.")
@click.option("--wait", is_flag=True, help="Join no quick matches, as for a competition.")
def run_bot(
    game: str,
    server: str,
    name: str | None,
    token: str | None,
    server_password: str | None,
    ca_file: str | None,
    level: str | None,
    matches: int | None,
    wait: bool,
) -> None:
    """Run a built-in bot as a client. It plays consecutive quick matches, and accepts challenges,
    rematches and the matches that the operator starts.

    GAME is the name of an installed game, a .py file, or module:Class.

    \b
    Examples:
      gamesrv bot connect4
      gamesrv bot chess --server wss://games.example.org/ws --matches 10
      GAMESRV_TOKEN=... gamesrv bot reversi --wait
    """
    game_type = load_single_game(game)
    if not game_type.bot_levels:
        raise InputError(f"{game_type.name} has no bot. It needs legal_moves or a bot method.")
    if token and name:
        raise InputError("--name is for a guest, and cannot be used with --token or GAMESRV_TOKEN.")
    selector = MoveSelector(game_type, game_type.validate_bot_level(level))
    login: JsonObject = {"player": name or f"robot-{1000 + secrets.randbelow(9000)}"}
    if token:
        login = {"account_token": token}

    async def play_matches() -> None:
        client = await connect(server, ca_file=ca_file, server_password=server_password, **login)
        click.echo(f"Playing {game_type.name} as {client.player}")
        await RemoteBot(client, selector, click.echo).run(matches, joins_quick_matches=not wait)

    task.react(_run_until_interrupted, [play_matches])


async def _run_until_interrupted(reactor: Any, play_matches: Any) -> None:
    result = Deferred.fromCoroutine(play_matches())
    # Twisted's own signal handlers would stop the reactor before the bot has logged out.
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        reactor.callLater(
            0, signal.signal, signal_number, lambda *_: reactor.callFromThread(result.cancel)
        )
    try:
        await result
    except CancelledError:
        raise SystemExit(INTERRUPTED_EXIT_CODE) from None
    except ClientError as error:
        error_class = (
            ServerUnreachableError if isinstance(error, ConnectionFailed) else CommandError
        )
        exit_error = error_class(str(error))
        exit_error.show()
        raise SystemExit(exit_error.exit_code) from None
