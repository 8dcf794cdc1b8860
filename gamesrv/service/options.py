"""The command line of `twistd gamesrv`."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from getopt import GetoptError
from pathlib import Path
from typing import Any

from twisted.python import usage

from gamesrv import __version__
from gamesrv.net.reactor import install_reactor
from gamesrv.protocol.errors import StartupError
from gamesrv.service.config import FIELDS, read_settings
from gamesrv.service.logs import configure_logging
from gamesrv.service.runner import exit_on_startup_error
from gamesrv.settings import Settings
from gamesrv.util.quoting import format_suggestion


def _describe_parameter(name: str) -> list[Any]:
    field = FIELDS[name]
    default = " ".join(field.default) if isinstance(field.default, tuple) else field.default
    default = "on" if default is True else default
    description = field.metadata["help"] + (f" [default: {default}]" if default else "")
    return [name, None, None, description]


class Options(usage.Options):
    synopsis = "[options]"
    longdesc = "Serve games over telnet and WebSocket. Example: twistd -n gamesrv --bind 0.0.0.0"
    settings: Settings
    parent: Any
    create_log_observer: Callable[[], object] | None = None

    def __init__(self) -> None:
        super().__init__()
        self._arguments: dict[str, list[str]] = {}

    optParameters = (
        ["config", None, None, "A TOML file with these same names. The command line wins."],
        *map(_describe_parameter, FIELDS),
    )

    def __setitem__(self, name: str, value: Any) -> None:
        """usage.Options keeps only an option's last value, and cannot tell one from a default."""
        super().__setitem__(name, value)
        if name in FIELDS:
            self._arguments.setdefault(name, []).append(value)

    def opt_version(self) -> None:
        """Show the version of gamesrv and exit."""
        print(f"gamesrv {__version__}")
        sys.exit(0)

    def parseOptions(self, options: Sequence[str] | None = None) -> None:
        with exit_on_startup_error():
            try:
                super().parseOptions(options)
            except usage.UsageError as error:
                cause, names = error.__context__, [f"--{name}" for name in ("config", *FIELDS)]
                option = f"--{cause.opt}" if isinstance(cause, GetoptError) else ""
                is_misspelled = len(option) > len("--x") and option not in names
                hint = format_suggestion(option, names) if is_misspelled else ""
                raise StartupError(f"{error}.{hint or ' See --help.'}") from None

    def parseArgs(self, *args: str) -> None:
        if args:
            raise usage.UsageError(f"unexpected argument '{args[0]}'; options start with --")

    def postOptions(self) -> None:
        # Relative paths start from the current directory, which a daemon may later change.
        self.read_settings = partial(read_settings, self._arguments, self["config"], Path.cwd())
        self.settings = self.read_settings()
        if self.parent is not None:
            # In makeService it would be too late, since twist installs its default before that.
            install_reactor()
            self.create_log_observer = configure_logging(self.parent, self.settings.log_format)
