"""gamesrv admin kick, mute, unmute, ban, unban, bans, reports and resolve"""

from typing import Any

import click

from gamesrv.cli.admin.group import admin, number_argument
from gamesrv.cli.admin.output import is_json_output, json_option, print_records, print_result
from gamesrv.cli.admin.socket import AdminSocket
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.text_format import format_timestamp, format_value, parse_duration


def _parse_duration_option(context: object, parameter: object, text: str | None) -> float | None:
    seconds = parse_duration(text or "")
    if text is not None and not seconds:
        raise click.BadParameter("expected a number and s, m, h, d or w, such as 30m or 7d")
    return seconds


_reason_option = click.option("--reason", default="", help="Shown to the player.")
_duration_option = click.option(
    "--for",
    "seconds",
    metavar="TIME",
    callback=_parse_duration_option,
    help="Such as 30m, 12h or 7d. By default, permanent.",
)


@admin.command("kick")
@click.argument("player")
@_reason_option
@json_option
@click.pass_obj
def kick_player(server: AdminSocket, /, **data: Any) -> None:
    """End a player's session, which resigns their games."""
    print_result(server.send_request("admin.kick", **data), f"Kicked {data['player']}.")


@admin.command("mute")
@click.argument("player")
@_duration_option
@_reason_option
@json_option
@click.pass_obj
def mute_player(server: AdminSocket, /, **data: Any) -> None:
    """Block a player's chat and relayed messages."""
    print_result(server.send_request("admin.mute", **data), f"Muted {data['player']}.")


@admin.command("unmute")
@click.argument("player")
@json_option
@click.pass_obj
def unmute_player(server: AdminSocket, player: str) -> None:
    """Remove a mute."""
    print_result(server.send_request("admin.unmute", player=player), f"Unmuted {player}.")


@admin.command("ban")
@click.argument("target")
@_duration_option
@_reason_option
@click.option("--address", is_flag=True, help="Also ban the player's current address.")
@json_option
@click.pass_obj
def ban_target(server: AdminSocket, /, **data: Any) -> None:
    """Ban a name, an address or a network, and end its sessions.

    \b
    Examples:
      gamesrv admin ban mallory --address --for 7d --reason "Spam"
      gamesrv admin ban 192.0.2.0/24
    """
    reply = server.send_request("admin.ban", **data)
    print_result(reply, f"Banned {data['target']}. Sessions ended: {reply['ended']}.")


@admin.command("unban")
@click.argument("target")
@json_option
@click.pass_obj
def unban_target(server: AdminSocket, target: str) -> None:
    """Remove a ban."""
    print_result(server.send_request("admin.unban", target=target), f"Unbanned {target}.")


@admin.command("bans")
@json_option
@click.pass_obj
def list_sanctions(server: AdminSocket) -> None:
    """List the bans and mutes, except those in the config file."""
    records = server.iterate_items("sanctions", "admin.sanctions")
    if not is_json_output():
        records = (
            record | {"until": record["until"] and format_timestamp(record["until"])}
            for record in records
        )
    print_records(records, ("kind", "target", "until", "by", "reason"))


@admin.command("reports")
@json_option
@click.pass_obj
def list_reports(server: AdminSocket) -> None:
    """Show the open reports, with their chat lines."""
    records = list(server.iterate_items("reports", "admin.reports"))
    print_result(records, "\n".join(map(_format_report, records)) or "No report is open.")


@admin.command("resolve")
@number_argument
@json_option
@click.pass_obj
def resolve_report(server: AdminSocket, number: int) -> None:
    """Delete a report that has been handled."""
    print_result(server.send_request("admin.resolve", report=number), f"Resolved report {number}.")


def _format_report(report: JsonObject) -> str:
    timestamp = format_timestamp(report["time"])
    heading = f"{report['report']}. {timestamp}, {report['by']} reported {report['player']}"
    lines = [f"{heading}: {format_value(report['reason'])} {report.get('note', '')}".rstrip()]
    lines += [
        f"    [{message['match'] or 'lobby'}] <{message['player']}> {format_value(message['text'])}"
        for message in report["chat"]
    ]
    return "\n".join(lines)
