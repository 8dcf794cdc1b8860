"""Parses a listener's description: [haproxy:][tls:] and a port or an endpoint."""

import attrs
from twisted.internet.endpoints import _parse, quoteStringArgument

from gamesrv.service.certificates import Certificate
from gamesrv.settings import Settings

# Twisted's default of 50 drops clients when all reconnect after a restart.
BACKLOG = 1024
MAX_PORT = 65_535


@attrs.frozen
class Endpoint:
    socket: str
    """The description for Twisted's `serverFromString`."""
    is_proxied: bool
    certificate: Certificate | None


def parse_endpoint(description: str, settings: Settings) -> Endpoint:
    """Raises ValueError or StartupError."""
    is_proxied, remainder = description.startswith("haproxy:"), description.removeprefix("haproxy:")
    certificate = None
    if remainder.startswith("ssl:"):
        remainder, certificate = _parse_ssl_endpoint(remainder)
    elif remainder.startswith("tls:"):
        if not settings.certificate:
            raise ValueError("it needs --certificate")
        key_file = settings.private_key or settings.certificate
        remainder, certificate = (
            remainder.removeprefix("tls:"),
            Certificate([settings.certificate], key_file),
        )
    if remainder.isdecimal():
        if int(remainder) > MAX_PORT:
            raise ValueError(f"a port is a number from 0 to {MAX_PORT}")
        remainder = (
            f"tcp:{int(remainder)}:interface={quoteStringArgument(settings.bind.strip('[]'))}"
        )
    if (
        remainder.partition(":")[0] not in ("tcp", "tcp6", "unix", "systemd")
        or ":" not in remainder
    ):
        raise ValueError("give a port, tls:PORT, off, or an endpoint such as unix:PATH")
    if not remainder.startswith("systemd:") and "backlog" not in _parse_arguments(remainder)[1]:
        remainder += f":backlog={BACKLOG}"
    return Endpoint(remainder, is_proxied, certificate)


def _parse_arguments(description: str) -> tuple[list[str], dict[str, str]]:
    """Return the positional and the keyword arguments, with Twisted's rules for escapes."""
    try:
        positional, keywords = _parse(description)
    except RuntimeError:
        raise ValueError("it ends in a backslash") from None
    return positional, keywords


def _parse_ssl_endpoint(description: str) -> tuple[str, Certificate]:
    """Twisted itself would read the files only once, and send no chain from `certKey`."""
    (_, *positional), arguments = _parse_arguments(description)
    arguments = dict(zip(("port", "privateKey", "certKey"), positional, strict=False)) | arguments
    key_file = arguments.pop("privateKey", "server.pem")
    chain_files = [
        arguments.pop("certKey", key_file),
        *filter(None, [arguments.pop("extraCertChain", "")]),
    ]
    if unknown := arguments.keys() - {"port", "interface", "backlog"}:
        raise ValueError(f"ssl: takes no {min(unknown)}")
    socket = "".join(f":{name}={quoteStringArgument(value)}" for name, value in arguments.items())
    return f"tcp{socket}", Certificate(chain_files, key_file)
