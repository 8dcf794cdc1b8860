"""gamesrv admin status, who, matches, announce, abort and reload"""

import click

from gamesrv.cli.admin.group import admin
from gamesrv.cli.admin.output import json_option, print_fields, print_records, print_result
from gamesrv.cli.admin.socket import AdminSocket
from gamesrv.cli.errors import InputError
from gamesrv.util.quoting import quote_text


@admin.command("status")
@json_option
@click.pass_obj
def show_status(server: AdminSocket) -> None:
    """Show the server's health and counts. The exit status is 1 if it is not healthy."""
    state = server.send_request("admin.status")
    print_fields(state)
    click.get_current_context().exit(0 if state["healthy"] else 1)


@admin.command("who")
@json_option
@click.pass_obj
def list_sessions(server: AdminSocket) -> None:
    """List every session, with its address and its matches."""
    columns = ("player", "account", "online", "address", "matches")
    print_records(server.iterate_items("sessions", "admin.who"), columns)


@admin.command("matches")
@json_option
@click.pass_obj
def list_matches(server: AdminSocket) -> None:
    """List every waiting and running match, including private ones."""
    columns = ("match", "game", "status", "rated", "private", "events", "spectators", "players")
    print_records(server.iterate_items("matches", "admin.matches"), (*columns, "name"))


@admin.command("announce")
@click.argument("text", nargs=-1, required=True)
@json_option
@click.pass_obj
def send_announcement(server: AdminSocket, text: tuple[str, ...]) -> None:
    """Send a notice to all connected players."""
    reply = server.send_request("admin.announce", text=" ".join(text))
    print_result(reply, f"Recipients: {reply['delivered']}.")


@admin.command("abort")
@click.argument("match")
@json_option
@click.pass_obj
def abort_match(server: AdminSocket, match: str) -> None:
    """End a match with no winner and no rating, or close a room."""
    number = match.strip().lower().removeprefix("m")
    if not number.isdecimal():
        raise InputError(f"{quote_text(match)} is not a match id, such as m42")
    print_result(server.send_request(f"m{number} admin.abort"), f"Aborted m{number}.")


@admin.command("reload")
@json_option
@click.pass_obj
def reload_config(server: AdminSocket) -> None:
    """Reload the certificates and the config file, as SIGHUP does."""
    print_fields(server.send_request("admin.reload"))
