"""gamesrv admin match, round-robin, standings, competitions and cancel"""

import time
from pathlib import Path
from typing import Any

import click

from gamesrv.cli.admin.csv_files import read_players
from gamesrv.cli.admin.group import admin, number_argument
from gamesrv.cli.admin.output import (
    is_json_output,
    json_option,
    print_records,
    print_result,
    print_table,
)
from gamesrv.cli.admin.socket import AdminSocket
from gamesrv.cli.errors import ServerUnreachableError
from gamesrv.cli.game_options import game_option, parse_game_options
from gamesrv.cli.progress import show_progress
from gamesrv.protocol.wire import JsonObject

POLL_INTERVAL_SECONDS = 0.25
RECONNECT_TIMEOUT_SECONDS = 300
STANDINGS_COLUMNS = ("rank", "player", "points", "won", "drawn", "lost", "forfeited")

_SECONDS = click.FloatRange(0.001, 10**7)
_rated_option = click.option("--rated", is_flag=True, help="Update the players' ratings.")


@admin.command("match")
@click.argument("game")
@click.argument("players", nargs=-1, required=True)
@click.option("--move-seconds", type=_SECONDS, help="The time for each move. By default, no clock.")
@game_option
@_rated_option
@json_option
@click.pass_obj
def start_match(server: AdminSocket, /, game: str, options: tuple[str, ...], **data: Any) -> None:
    """Start a match between connected players. The first player listed moves first.

    \b
    Example:
      gamesrv admin match chess ann bob --move-seconds 30
    """
    reply = server.send_request("admin.match", **_get_game_fields(server, game, options), **data)
    print_result(reply, reply["match"])


@admin.command("round-robin")
@click.argument("game")
@click.argument("players", nargs=-1)
@click.option("--from", "file", type=click.Path(path_type=Path), help="A CSV file of the players.")
@click.option(
    "--move-seconds", type=_SECONDS, default=5, show_default=True, help="The time for each move."
)
@click.option(
    "--wait-seconds",
    type=click.FloatRange(0, 10**7),
    default=60,
    show_default=True,
    help="Seconds that a player may be disconnected before forfeiting games.",
)
@click.option(
    "--cycles",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    help="Number of games for each pair in each seat order.",
)
@click.option("--name", default="", help="The title on the website.")
@click.option("--detach", is_flag=True, help="Print the competition's number, and do not wait.")
@game_option
@_rated_option
@json_option
@click.pass_obj
def start_round_robin(
    server: AdminSocket,
    /,
    game: str,
    players: tuple[str, ...],
    file: Path | None,
    options: tuple[str, ...],
    detach: bool,
    **data: Any,
) -> None:
    """Run a round-robin between accounts, in both seat orders, and show the standings.

    The server runs it, so it continues if this command exits or the server restarts.

    \b
    Examples:
      gamesrv admin round-robin connect4 ann bob cy
      gamesrv admin round-robin chess --from class.csv --move-seconds 2 --cycles 5
    """
    names = [*players, *(row.name for row in (read_players(file) if file else ()))]
    reply = server.send_request(
        "admin.compete", **_get_game_fields(server, game, options), players=names, **data
    )
    number = reply["competition"]
    if detach:
        print_result(reply, str(number))
    else:
        click.echo(f"Competition {number} is on the website at /#competition/{number}", err=True)
        _print_standings(_follow_competition(server, number))


@admin.command("standings")
@number_argument
@click.option("--follow", is_flag=True, help="Show its progress until it ends.")
@json_option
@click.pass_obj
def show_standings(server: AdminSocket, number: int, follow: bool) -> None:
    """Show a competition's standings."""
    state = server.send_request("lobby.standings", competition=number)
    _print_standings(_follow_competition(server, number) if follow else state)


@admin.command("competitions")
@json_option
@click.pass_obj
def list_competitions(server: AdminSocket) -> None:
    """List the competitions, newest first."""
    headings = ("competition", "name", "game", "status", "played", "games")
    print_records(server.iterate_items("competitions", "lobby.competitions"), headings)


@admin.command("cancel")
@number_argument
@json_option
@click.pass_obj
def cancel_competition(server: AdminSocket, number: int) -> None:
    """End a competition with its current standings."""
    server.send_request("admin.cancel", competition=number)
    _print_standings(server.send_request("lobby.standings", competition=number))


def _get_game_fields(server: AdminSocket, game: str, options: tuple[str, ...]) -> JsonObject:
    game = game.strip().lower()
    schemas = {
        entry["game"]: entry["options"] for entry in server.iterate_items("games", "lobby.games")
    }
    return {"game": game, "options": parse_game_options(options, schemas.get(game, {}))}


def _follow_competition(server: AdminSocket, number: int) -> JsonObject:
    """Show progress until the competition ends, and return its final standings."""
    fraction, last_reply_time = 0.0, time.monotonic()
    with show_progress() as report_progress:
        while True:
            try:
                state = server.send_request("lobby.standings", competition=number)
            except ServerUnreachableError:
                if time.monotonic() > last_reply_time + RECONNECT_TIMEOUT_SECONDS:
                    raise
                report_progress(fraction, "waiting for the server")
            else:
                if state["status"] != "running":
                    return state
                fraction, last_reply_time = state["played"] / state["games"], time.monotonic()
                report_progress(fraction, _format_progress(state))
            time.sleep(POLL_INTERVAL_SECONDS)


def _format_progress(state: JsonObject) -> str:
    text = f"{state['played']} of {state['games']} games"
    if offline := [row["player"] for row in state["standings"] if not row["online"]]:
        text += f"; not connected: {', '.join(offline[:5])}{', ...' * (len(offline) > 5)}"
    return f"{text}. {state.get('stalled', '')}".rstrip(". ")


def _print_standings(state: JsonObject) -> None:
    if is_json_output():
        print_result(state, "")
        return
    click.echo(f"{state['name']}: {state['status']}, {state['played']} of {state['games']} games")
    if "stalled" in state:
        click.echo(state["stalled"])
    print_table(
        STANDINGS_COLUMNS, ([row[key] for key in STANDINGS_COLUMNS] for row in state["standings"])
    )
