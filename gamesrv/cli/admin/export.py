"""gamesrv admin export"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from gamesrv.cli.admin.competitions import STANDINGS_COLUMNS
from gamesrv.cli.admin.csv_files import write_csv
from gamesrv.cli.admin.group import admin, number_argument
from gamesrv.cli.admin.output import open_output
from gamesrv.cli.admin.socket import AdminSocket
from gamesrv.cli.progress import show_progress
from gamesrv.protocol.wire import JsonObject, encode

_HEADINGS = {
    "standings": STANDINGS_COLUMNS,
    "results": (
        "number",
        "round",
        "match",
        "first",
        "second",
        "first_score",
        "second_score",
        "reason",
    ),
    "games": ("number", "match", "seq", "seconds", "player", "type", "move", "details"),
}
_COMMON_EVENT_FIELDS = ("seq", "player", "type", "move", "turn", "clocks")


@admin.command("export")
@number_argument
@click.argument("table", type=click.Choice(list(_HEADINGS), False), default="results")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["csv", "jsonl"], False),
    help="By default csv, unless the file ends in .jsonl.",
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="By default, standard output."
)
@click.option("--force", is_flag=True, help="Replace the file after the new one is complete.")
@click.pass_obj
def export_competition(
    server: AdminSocket,
    number: int,
    table: str,
    output_format: str | None,
    output: Path | None,
    force: bool,
) -> None:
    """Write a competition's standings, results or games as CSV or JSON Lines.

    \b
    Examples:
      gamesrv admin export 1 results --output results.csv
      gamesrv admin export 1 games --format jsonl
    """
    output_format = output_format or (
        "jsonl" if output and output.suffix.lower() == ".jsonl" else "csv"
    )
    records = server.send_request("lobby.standings", competition=number)["standings"]
    if table != "standings":
        results = server.iterate_items("results", "lobby.results", competition=number)
        records = [result for result in results if result["reason"]]
    with open_output(output, is_csv=output_format == "csv", may_replace=force) as file:
        if table == "games":
            records = _add_events(server, records, shows_progress=not file.isatty())
        if output_format == "jsonl":
            file.writelines(f"{encode(record).decode()}\n" for record in records)
        else:
            rows = (row for record in records for row in _ROW_GENERATORS[table](record))
            write_csv(file, _HEADINGS[table], rows)


def _add_events(
    server: AdminSocket, results: list[JsonObject], shows_progress: bool
) -> Iterator[JsonObject]:
    with show_progress(is_enabled=shows_progress) as report_progress:
        for index, result in enumerate(results):
            report_progress(index / len(results), "of the games")
            events = (
                server.iterate_items("events", f"{result['match']} admin.events")
                if result["match"]
                else ()
            )
            yield result | {"events": list(events)}


def _get_standing_rows(standing: JsonObject) -> Iterator[list[Any]]:
    yield [standing[key] for key in STANDINGS_COLUMNS]


def _get_result_rows(game: JsonObject) -> Iterator[list[Any]]:
    cells = [game["number"], game["round"], game["match"]]
    yield [*cells, *game["players"], *game["scores"], game["reason"]]


def _get_game_rows(game: JsonObject) -> Iterator[list[Any]]:
    """Yield a row for each action, and for each event that the game announced."""
    for event in game["events"]:
        data = event["data"]
        if "type" in data:
            details = {key: value for key, value in data.items() if key not in _COMMON_EVENT_FIELDS}
            cells = [game["number"], game["match"], data["seq"], event["at"], data.get("player")]
            yield [
                *cells,
                data["type"],
                _encode_cell(data.get("move")),
                _encode_cell(details or None),
            ]


def _encode_cell(value: Any) -> Any:
    return encode(value).decode() if isinstance(value, dict | list) else value


_ROW_GENERATORS = {
    "standings": _get_standing_rows,
    "results": _get_result_rows,
    "games": _get_game_rows,
}
