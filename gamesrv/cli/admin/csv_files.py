"""Reads and writes CSV files that are compatible with spreadsheets."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO
from pathlib import Path
from typing import TextIO

import attrs

from gamesrv.cli.errors import InputError

_NAME_HEADINGS = ("player", "username", "name", "players", "names", "student", "students")
# Text that a spreadsheet would interpret as a formula, a number, a boolean or a date.
_NEEDS_ESCAPE = re.compile(
    r"""\s*[-+=@'] | [\t\r] | \s*[.\d] | (true|false)\Z
        | (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-_ ]?\d""",
    re.IGNORECASE | re.VERBOSE,
)


@attrs.frozen
class PlayerRow:
    line_number: int
    name: str
    password: str | None


class UnescapedCell(str):
    """A safe value that is written unchanged, because users copy it from the raw file."""


def read_players(path: Path) -> list[PlayerRow]:
    """Read the column whose heading is in _NAME_HEADINGS, or the only column if there is none."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        # Spreadsheets save with semicolons where the comma is the decimal mark.
        delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
        reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        rows = [(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8. Save it as CSV UTF-8.") from None
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}") from None
    first_row = [cell.strip().lower() for cell in rows[0][1]] if rows else []
    heading = next((name for name in _NAME_HEADINGS if name in first_row), None)
    wide_line_number = next(
        (line_number for line_number, cells in rows if "".join(cells[1:]).strip()), None
    )
    if heading is None and wide_line_number is not None:
        raise InputError(
            f"{path} has several columns on line {wide_line_number}, "
            "so it needs a header row with 'name'"
        )
    headings, body = (first_row, rows[1:]) if heading else ([""], rows)
    if not body:
        raise InputError(f"{path} contains no names.")
    players = []
    for line_number, cells in body:
        record = dict(zip(headings, map(str.strip, cells), strict=False))
        name = record.get(heading or "", "").removeprefix("'")
        players.append(PlayerRow(line_number, name, record.get("password") or None))
    return players


def write_csv(file: TextIO, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(headings)
    writer.writerows(map(_escape_cell, row) for row in rows)


def _escape_cell(cell: object) -> object:
    """A leading apostrophe makes a spreadsheet treat `cell` as text."""
    return f"'{cell}" if type(cell) is str and _NEEDS_ESCAPE.match(cell) else cell
