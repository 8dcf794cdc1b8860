"""twistd's log file, which rotates by size and also supports logrotate."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from twisted.python.logfile import LogFile

from gamesrv.util.quoting import escape_text

MAX_FILE_BYTES = 10 << 20
MAX_ROTATED_FILES = 10


def open_log_file(runner: Any) -> Any:
    """`runner` holds twistd's options."""
    path = runner["logfile"] or ("-" if runner["nodaemon"] else "twistd.log")
    if path == "-":
        return sys.stdout
    from twisted.internet import reactor

    try:
        if runner["uid"] is not None:
            _create_owned_file(runner["uid"], path)
        file = LogFile.fromFullPath(
            path, rotateLength=MAX_FILE_BYTES, maxRotatedFiles=MAX_ROTATED_FILES
        )
    except OSError as error:
        sys.exit(f"gamesrv: cannot write the log {escape_text(path, 1000)}: {error.strerror}")
    file_path = Path(file.path)
    inode = file_path.stat().st_ino

    def rotate_file() -> None:
        nonlocal inode
        if os.access(file_path if file_path.exists() else file_path.parent, os.W_OK):
            is_moved = not file_path.exists() or file_path.stat().st_ino != inode
            (file.reopen if is_moved else file.rotate)()
            inode = file_path.stat().st_ino

    signal.signal(signal.SIGUSR1, lambda *_: reactor.callFromThread(rotate_file))  # type: ignore[attr-defined]
    return file


def _create_owned_file(uid: int, path: str) -> None:
    """Otherwise `uid` could not rotate it. An existing file may be a link, and is left alone."""
    with suppress(FileExistsError), Path(path).open("x") as new:
        os.fchown(new.fileno(), uid, -1)
