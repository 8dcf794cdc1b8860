"""Writes a subcommand's result as a table, as JSON, or to a file."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, TextIO

import click
from rich.cells import cell_len, set_cell_size

from gamesrv.cli.errors import InputError
from gamesrv.protocol.wire import JsonObject, encode
from gamesrv.util.text_format import format_value


def _store_json_flag(context: click.Context, parameter: object, is_given: bool) -> None:
    context.meta["json"] = context.meta.get("json") or is_given


json_option = click.option(
    "--json",
    is_flag=True,
    expose_value=False,
    callback=_store_json_flag,
    help="Print JSON, for scripts.",
)


def is_json_output() -> bool:
    return bool(click.get_current_context().meta.get("json"))


def print_result(data: object, text: str) -> None:
    """Print `data` as JSON if --json is given, and otherwise `text`."""
    click.echo(encode(data).decode() if is_json_output() else text)


def print_fields(data: JsonObject) -> None:
    lines = (f"{key.replace('_', ' '):15} {format_value(value)}" for key, value in data.items())
    print_result(data, "\n".join(lines))


def print_records(records: Iterable[JsonObject], columns: Sequence[str]) -> None:
    if is_json_output():
        print_result(list(records), "")
    else:
        print_table(columns, ([format_value(record[key]) for key in columns] for record in records))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [headings, *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(set_cell_size, line, widths, strict=True)).rstrip())


@contextmanager
def open_output(
    path: Path | None, *, is_csv: bool, is_secret: bool = False, may_replace: bool = False
) -> Iterator[TextIO]:
    """Yield stdout if `path` is None. With `is_secret`, the file has mode 0600."""
    if path is None:
        yield sys.stdout
        return

    def open_descriptor(name: str, flags: int) -> int:
        return os.open(name, flags, 0o600 if is_secret else 0o666)

    # Excel reads a CSV file as UTF-8 only if it has a byte order mark.
    encoding = "utf-8-sig" if is_csv else "utf-8"
    mode: Literal["w", "x"] = "w" if may_replace else "x"
    try:
        is_replacement = may_replace and path.is_file()
        with (
            _replace_atomically(path) if is_replacement else nullcontext(path) as target,
            open(target, mode, encoding=encoding, newline="", opener=open_descriptor) as file,
        ):
            yield file
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def _replace_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path, which replaces `path` only if the block succeeds."""
    path = path.resolve()
    with TemporaryDirectory(prefix=".gamesrv-", dir=path.parent) as temp_directory:
        yield (temp_path := Path(temp_directory, path.name))
        shutil.copymode(path, temp_path)
        temp_path.replace(path)
