"""gamesrv admin backup

This process makes the copy, so the server is not blocked and needs no write access elsewhere.
"""

import os
import tarfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from gamesrv.cli.admin.group import admin
from gamesrv.cli.admin.output import json_option, print_result
from gamesrv.cli.admin.socket import AdminSocket
from gamesrv.cli.errors import CommandError, InputError
from gamesrv.cli.progress import ProgressCallback, show_progress
from gamesrv.protocol.errors import StartupError
from gamesrv.store.interface import StoreError
from gamesrv.store.sqlite.data_directory import ADMIN_SOCKET, DATABASE, open_store
from gamesrv.store.sqlite.integrity import copy_database, find_damage

MAX_DAMAGED_ROWS_LISTED = 20
_EXCLUDED_NAMES = {ADMIN_SOCKET, DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm"}


@admin.command("backup")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE after the new one is complete.")
@json_option
@click.pass_obj
def create_backup(server: AdminSocket, file: Path, force: bool) -> None:
    """Copy the data directory to a .tar.gz file, while the server runs.

    \b
    Example, and how to restore it:
      gamesrv admin backup games.tar.gz
      mkdir -m 700 restored && tar -xzf games.tar.gz -C restored
    """
    if file.resolve().is_relative_to(server.directory.resolve()):
        raise InputError(f"{file} is inside the data directory. Choose another path.")
    if file.exists() and not (force and file.is_file()):
        raise InputError(f"{file} exists. Choose another name, or give --force for a file.")
    server.send_request("admin.backup")
    try:
        with (
            TemporaryDirectory(prefix=".backup-", dir=file.parent) as temp_directory,
            show_progress() as report_progress,
        ):
            archive, damaged_rows = _create_archive(
                server.directory, Path(temp_directory), report_progress
            )
            # A damaged copy is better than none, but must not replace an intact one.
            is_data_lost = any(damaged_rows.values())
            file = archive.replace(f"{file}.damaged" if is_data_lost else file)
    except (OSError, StartupError, StoreError) as error:
        detail = str(error)
        if isinstance(error, OSError):
            detail = f"{error.strerror or error}: {error.filename or file}"
        raise CommandError(f"no backup was made: {detail}") from None
    rows = "".join(f"\n  {row}" for row in list(damaged_rows)[:MAX_DAMAGED_ROWS_LISTED])
    if is_data_lost:
        raise CommandError(f"the copy is in {file}, and loads without these damaged rows:{rows}")
    if damaged_rows:
        click.echo(f"These rows are damaged, but no data is lost:{rows}", err=True)
    size = file.stat().st_size
    print_result({"file": str(file), "bytes": size}, f"Wrote {size:,} bytes to {file}.")


def _create_archive(
    directory: Path, temp_directory: Path, report_progress: ProgressCallback
) -> tuple[Path, dict[str, bool]]:
    """Return the archive, and the copy's damaged rows as in `DamageLog.rows`."""
    report_progress(0, "copying the database")
    copy_database(directory / DATABASE, database := temp_directory / DATABASE)
    report_progress(0.2, "checking the copy")
    if damage := find_damage(database):
        raise StoreError(f"the database is damaged ({damage})")
    # SQLite completes inline, so the coroutine needs no reactor.
    with open_store(temp_directory) as store, suppress(StopIteration):
        store.verify_all_rows().send(None)
    # Preserve the server's ownership, even if root creates and extracts the backup.
    original_stat = (directory / DATABASE).stat()
    database.chmod(0o600)
    if os.geteuid() == 0:
        os.chown(database, original_stat.st_uid, original_stat.st_gid)
    report_progress(0.4, "packing")
    archive = temp_directory / "archive"
    archive.touch(mode=0o600)
    with archive.open("wb") as file:
        with tarfile.open(fileobj=file, mode="w:gz", compresslevel=1) as tar:
            tar.add(database, DATABASE)
            for path in sorted(directory.iterdir()):
                if path.name not in _EXCLUDED_NAMES:
                    # Follow top-level symlinks, which the operator creates for data on another
                    # disk. Nested symlinks may be a player's, and are not followed.
                    add_tree(tar, path.resolve(strict=path.is_symlink()), path.name)
        file.flush()
        os.fsync(file.fileno())
    return archive, store.damage.rows


def add_tree(tar: tarfile.TarFile, path: Path, name: str) -> None:
    """Like `tar.add`, but skip files that the server deletes meanwhile, such as unused images."""
    with suppress(FileNotFoundError):
        tar.add(path, name, recursive=False)
        if path.is_dir(follow_symlinks=False):
            for child in sorted(path.iterdir()):
                add_tree(tar, child, f"{name}/{child.name}")
