"""The operator's listener: the line protocol on a socket that only the data's owner can open."""

from contextlib import chdir
from pathlib import Path
from typing import Any

from twisted.internet.defer import Deferred, maybeDeferred, succeed
from twisted.internet.error import CannotListenError

from gamesrv.net.factory import GameFactory, ProtocolFactory
from gamesrv.net.sockets import PortOpener, UnixPort
from gamesrv.net.telnet import TelnetProtocol
from gamesrv.protocol.errors import StartupError
from gamesrv.store.sqlite.data_directory import ADMIN_SOCKET


class AdminProtocol(TelnetProtocol):
    protocol_name = "admin"
    is_operator = True


class AdminSocket:
    def __init__(self, directory: Path, factory: GameFactory) -> None:
        self._directory = directory.absolute()
        self._opener = PortOpener(factory.clock, factory.pacer)
        self._protocol_factory = ProtocolFactory(factory, AdminProtocol)
        self._port: UnixPort | None = None

    def listen(self) -> None:
        """Call while holding the directory's lock, so that any existing socket is stale."""
        path = self._directory / ADMIN_SOCKET
        try:
            path.unlink(missing_ok=True)
            # A socket address is limited to about 100 bytes, which `path` may exceed.
            with chdir(self._directory):
                self._port = self._opener.listenUNIX(
                    ADMIN_SOCKET, self._protocol_factory, mode=0o600
                )
        except (OSError, CannotListenError) as error:
            cause: Any = getattr(error, "socketError", error)
            raise StartupError(f"cannot make the admin socket {path}: {cause.strerror}") from None
        self._port.set_path(path)

    def stop(self) -> Deferred[Any]:
        port, self._port = self._port, None
        return succeed(None) if port is None else maybeDeferred(port.stopListening)
