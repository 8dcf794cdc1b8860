"""A blocking client of the admin socket."""

import socket
from collections.abc import Iterator
from contextlib import chdir
from io import BufferedReader
from pathlib import Path
from typing import Any

from msgspec.json import decode

from gamesrv.cli.errors import InputError, RequestRejectedError, ServerUnreachableError
from gamesrv.protocol.wire import JsonObject, encode
from gamesrv.store.sqlite.data_directory import ADMIN_SOCKET

TIMEOUT_SECONDS = 30


class AdminSocket:
    """Connects on the first request, and reconnects on the first request after a failure."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self._socket: socket.socket | None = None
        self._reader: BufferedReader

    def send_request(self, command: str, /, **data: Any) -> JsonObject:
        """Return the reply's data. `command` starts with a match id if it needs one."""
        try:
            request = b"REQ 1 %b %b\n" % (command.encode(), encode(data))
            (self._socket or self._connect()).sendall(request)
            return self._read_reply()
        except UnicodeEncodeError:
            raise InputError("an argument is not text in this terminal's encoding") from None
        except OSError as error:
            self.close()
            raise ServerUnreachableError(self._describe_error(error)) from None

    def iterate_items(self, key: str, command: str, /, **data: Any) -> Iterator[Any]:
        """Yield the elements of the list `key` from every page of the reply."""
        page = self.send_request(command, **data)
        yield from page[key]
        while "next" in page:
            page = self.send_request(command, **data, cursor=page["next"])
            yield from page[key]

    def close(self) -> None:
        if self._socket is not None:
            self._reader.close()
            self._socket.close()
            self._socket = None

    def _connect(self) -> socket.socket:
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.settimeout(TIMEOUT_SECONDS)
        self._reader = self._socket.makefile("rb")
        # The absolute path may exceed the length limit of a UNIX socket address.
        with chdir(self.directory):
            self._socket.connect(ADMIN_SOCKET)
        return self._socket

    def _read_reply(self) -> JsonObject:
        for line in self._reader:
            prefix, brace, remainder = line.partition(b"{")
            if prefix.startswith(b"RES 1 OK"):
                return decode(brace + remainder, type=JsonObject)
            if prefix.startswith(b"RES") or b"session.error" in prefix:
                data = decode(brace + remainder)
                message = data.get("message", data["reason"])
                if prefix.startswith(b"RES"):
                    raise RequestRejectedError(prefix.split()[-1].decode(), message)
                raise ConnectionResetError(0, message)
        raise ConnectionResetError(0, "it closed the connection")

    def _describe_error(self, error: OSError) -> str:
        if isinstance(error, FileNotFoundError | ConnectionRefusedError):
            return f"no server is running on {self.directory}. Start it, or give --data."
        if isinstance(error, PermissionError):
            return f"only the owner of {self.directory} may run this command."
        return f"lost the connection to the server on {self.directory}: {error.strerror or error}"
