"""The receiver's side of HAProxy's PROXY protocol, versions 1 and 2.

Twisted's own rejects `PROXY UNKNOWN` and fragmented headers, and accepts malformed addresses.
"""

import re
import struct
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any, NamedTuple

from twisted.internet import address
from twisted.internet.interfaces import IAddress
from twisted.protocols.policies import ProtocolWrapper

_V1_SIGNATURE = b"PROXY "
_V1_MAX_BYTES = 107
_V1_LINE = re.compile(
    rb"PROXY (?:UNKNOWN.*|TCP([46]) ([\da-fA-F:.]+) ([\da-fA-F:.]+) (\d+) (\d+))", re.DOTALL
)
_V2_SIGNATURE = b"\r\n\r\n\0\r\nQUIT\n"
_V2_FIXED_PART = struct.Struct("!12xBBH")
_V2_LOCAL, _V2_PROXY = 0x20, 0x21
_V2_MAX_FAMILY, _V2_MAX_TRANSPORT = 3, 2
# By family, AF_INET and AF_INET6: the source address and the source port.
_V2_SOURCES = {1: struct.Struct("!4s4xH2x"), 2: struct.Struct("!16s16xH2x")}
_MAX_PORT = 65_535


class ProxyHeader(NamedTuple):
    byte_count: int
    source: IAddress | None
    """None if the header has no IP address, in which case the socket's own peer applies."""


def parse_header(data: bytes) -> ProxyHeader | None:
    """Parse the start of `data`. Return None if it is incomplete; raise ValueError if invalid."""
    if _V1_SIGNATURE.startswith(data[: len(_V1_SIGNATURE)]):
        return _parse_v1(data)
    if _V2_SIGNATURE.startswith(data[: len(_V2_SIGNATURE)]):
        return _parse_v2(data)
    raise ValueError("data does not start with a PROXY signature")


def _parse_v1(data: bytes) -> ProxyHeader | None:
    line, ending, _ = data[:_V1_MAX_BYTES].partition(b"\r\n")
    if not ending and len(data) < _V1_MAX_BYTES:
        return None
    if not ending or not (fields := _V1_LINE.fullmatch(line)):
        raise ValueError("malformed version 1 header")
    byte_count = len(line) + len(ending)
    if fields[1] is None:
        return ProxyHeader(byte_count, None)
    source, destination = ip_address(fields[2].decode()), ip_address(fields[3].decode())
    if not source.version == destination.version == int(fields[1]):
        raise ValueError("an address is not of the header's family")
    if max(int(fields[4]), int(fields[5])) > _MAX_PORT:
        raise ValueError(f"a port exceeds {_MAX_PORT}")
    return ProxyHeader(byte_count, _create_address(source, int(fields[4])))


def _parse_v2(data: bytes) -> ProxyHeader | None:
    if len(data) < _V2_FIXED_PART.size:
        return None
    command, protocol, length = _V2_FIXED_PART.unpack_from(data)
    family, transport = (0, 0) if command == _V2_LOCAL else divmod(protocol, 16)
    if command not in (_V2_LOCAL, _V2_PROXY):
        raise ValueError(f"unknown version and command {command:#x}")
    if family > _V2_MAX_FAMILY or transport > _V2_MAX_TRANSPORT:
        raise ValueError(f"unknown family and transport {protocol:#x}")
    if len(data) < (byte_count := _V2_FIXED_PART.size + length):
        return None
    if not transport or (layout := _V2_SOURCES.get(family)) is None:
        return ProxyHeader(byte_count, None)
    if length < layout.size:
        raise ValueError(f"length {length} is too short for family {family}")
    host, port = layout.unpack_from(data, _V2_FIXED_PART.size)
    return ProxyHeader(byte_count, _create_address(ip_address(host), port))


def _create_address(host: IPv4Address | IPv6Address, port: int) -> IAddress:
    if host.version == 4:
        return address.IPv4Address("TCP", str(host), port)
    return address.IPv6Address("TCP", str(host), port)


class ProxyHeaderWrapper(ProtocolWrapper):
    """Consumes the header, and then reports its source address as the peer."""

    transport: Any
    _buffer = b""
    _header: ProxyHeader | None = None

    def dataReceived(self, data: bytes) -> None:
        if self._header is None:
            data, self._buffer = self._buffer + data, b""
            try:
                self._header = parse_header(data)
            except ValueError:
                self.transport.abortConnection()
                return
            if self._header is None:
                self._buffer = data
                return
            data = data[self._header.byte_count :]
        if data:
            self.wrappedProtocol.dataReceived(data)

    def getPeer(self) -> Any:
        return (self._header and self._header.source) or self.transport.getPeer()
