"""The command's errors, each with its exit status."""

import click

INTERRUPTED_EXIT_CODE = 130


class CommandError(click.ClickException):
    exit_code = 1


class RequestRejectedError(CommandError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class InputError(click.ClickException):
    exit_code = 2


class ServerUnreachableError(click.ClickException):
    exit_code = 3
