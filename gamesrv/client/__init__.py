"""A Twisted client for the line protocol, for bots, tools and tests."""

from gamesrv.client import errors
from gamesrv.client.client import Client, Turn, connect, run
from gamesrv.client.errors import ClientError, ConnectionFailed, ConnectionLost, Refused
from gamesrv.client.lines import Event

__all__ = [
    "Client",
    "ClientError",
    "ConnectionFailed",
    "ConnectionLost",
    "Event",
    "Refused",
    "Turn",
    "connect",
    "errors",
    "run",
]
