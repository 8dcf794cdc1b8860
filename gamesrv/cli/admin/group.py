"""The command group, which locates the server's socket for its subcommands."""

import os
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from gamesrv.cli.admin.output import json_option
from gamesrv.cli.admin.socket import AdminSocket
from gamesrv.service.config import read_settings

number_argument = click.argument("number", type=click.IntRange(1, 10**18))


def _store_option(context: click.Context, parameter: click.Parameter, value: str | None) -> None:
    if value is not None:
        context.meta[str(parameter.name)] = value


def _create_location_options() -> list[click.Parameter]:
    option = partial(click.Option, expose_value=False, callback=_store_option)
    data = "The server's data directory. By default, $GAMESRV_DATA or gamesrv-data."
    config = "The server's config file, if that sets the data directory."
    return [
        option(["--data"], metavar="DIR", help=data),
        option(["--config"], metavar="FILE", help=config),
    ]


class _Subcommand(click.Command):
    """Also accepts the group's options, so that they can follow the subcommand's name."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params += _create_location_options()

    def invoke(self, context: click.Context) -> Any:
        data = context.meta.get("data") or os.environ.get("GAMESRV_DATA")
        overrides = {"data": [data]} if data else {}
        settings = read_settings(overrides, context.meta.get("config"), Path.cwd())
        context.obj = context.with_resource(closing(AdminSocket(Path(settings.data))))
        return super().invoke(context)


@click.group(params=_create_location_options())
@json_option
def admin() -> None:
    """Manage a running server, as the user who owns its data directory.

    \b
    Examples:
      gamesrv admin status
      gamesrv admin ban mallory --for 7d --reason "Spam"
      gamesrv admin accounts class.csv --output tokens.csv
      gamesrv admin round-robin connect4 --from class.csv --move-seconds 2
      gamesrv admin --data /var/lib/gamesrv export 1 results
    """


admin.command_class = _Subcommand
