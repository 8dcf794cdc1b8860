"""gamesrv admin accounts, reset-password and moderator"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import click

from gamesrv.cli.admin.csv_files import PlayerRow, UnescapedCell, read_players, write_csv
from gamesrv.cli.admin.group import admin
from gamesrv.cli.admin.output import is_json_output, json_option, open_output, print_result
from gamesrv.cli.admin.socket import AdminSocket
from gamesrv.cli.errors import InputError, RequestRejectedError
from gamesrv.cli.progress import show_progress
from gamesrv.protocol.errors import ErrorCode
from gamesrv.protocol.names import get_name_key
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.quoting import quote_text

MAX_LISTED_ERRORS = 20


@admin.command("accounts")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A new file for the tokens.")
@click.option(
    "--existing", is_flag=True, help="For existing accounts, replace the token and any password."
)
@click.option(
    "--self-registered",
    type=click.Choice(["refuse", "keep", "take-over"]),
    default="refuse",
    help="With --existing, for an account that a player registered: refuse it (the default), "
    "keep its password and tokens, or revoke them all.",
)
@json_option
@click.pass_obj
def create_accounts(
    server: AdminSocket, file: Path, output: Path | None, existing: bool, self_registered: str
) -> None:
    """Create accounts from a CSV file, and print their tokens as CSV.

    FILE has one name per line, or a header row with a "name" column. With a "password" column, the
    accounts can also sign in on the website. If any line is invalid, no account is created.

    \b
    Example:
      gamesrv admin accounts class.csv --output tokens.csv
    """
    rows = read_players(file)
    options = {"existing": existing, "self_registered": self_registered.replace("-", "_")}
    if errors := list(_validate_rows(server, rows, options)):
        lines = [f"no account was created, because {file} has errors:", *errors[:MAX_LISTED_ERRORS]]
        if len(errors) > MAX_LISTED_ERRORS:
            lines.append(f"and {len(errors) - MAX_LISTED_ERRORS} more")
        raise InputError("\n  ".join(lines))
    with open_output(output, is_csv=not is_json_output(), is_secret=True) as output_file:
        tokens = _issue_tokens(server, rows, options, output_file)
        if is_json_output():
            for player, token in tokens:
                print(json.dumps({"player": player, "token": token}), file=output_file)
        else:
            write_csv(output_file, ("player", "token"), tokens)


@admin.command()
@click.argument("player")
@click.option("--keep-tokens", is_flag=True, help="Do not revoke the account's tokens.")
@json_option
@click.pass_obj
def reset_password(server: AdminSocket, player: str, keep_tokens: bool) -> None:
    """Give an account a new random password, and print it."""
    reply = server.send_request("admin.reset", player=player, keep_tokens=keep_tokens)
    print_result(reply, f"The new password of {reply['player']}: {reply['password']}")


@admin.command("moderator")
@click.argument("player")
@click.option("--remove", is_flag=True, help="Revoke the role.")
@json_option
@click.pass_obj
def set_moderator(server: AdminSocket, player: str, remove: bool) -> None:
    """Let an account kick, mute and ban, and read reports."""
    reply = server.send_request("admin.moderator", player=player, moderator=not remove)
    print_result(reply, f"{player} is {'not ' * remove}a moderator.")


def _validate_rows(
    server: AdminSocket, rows: list[PlayerRow], options: JsonObject
) -> Iterator[str]:
    """Yield a message for each invalid row."""
    first_line_numbers: dict[str, int] = {}
    for row in rows:
        prefix = f"line {row.line_number}, {quote_text(row.name)}:"
        try:
            server.send_request(
                "admin.account", player=row.name[:100], password=row.password, check=True, **options
            )
        except RequestRejectedError as error:
            may_exist = error.code == ErrorCode.NAME_TAKEN and not options["existing"]
            yield f"{prefix} {error.message}{' For an account, see --existing.' * may_exist}"
        else:
            line_number = first_line_numbers.setdefault(get_name_key(row.name), row.line_number)
            if line_number != row.line_number:
                yield f"{prefix} Duplicate of line {line_number}."


def _issue_tokens(
    server: AdminSocket, rows: list[PlayerRow], options: JsonObject, output_file: TextIO
) -> Iterator[tuple[str, str]]:
    """Yield each name and token. Each is flushed, since the server stores only a token's hash."""
    with show_progress(is_enabled=not output_file.isatty()) as report_progress:
        for index, row in enumerate(rows):
            report_progress(index / len(rows), "of the accounts")
            reply = server.send_request(
                "admin.account", player=row.name, password=row.password, **options
            )
            yield reply["player"], UnescapedCell(reply["account_token"])
            output_file.flush()
