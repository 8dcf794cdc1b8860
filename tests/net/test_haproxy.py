"""PROXY protocol headers, as HAProxy's proxy-protocol.txt specifies them."""

from ipaddress import ip_address

from tests.support.cases import SocketTestCase
from tests.support.client import Client

PORTS = b"\x03\xe8\x07\xd0"
IPV4_BLOCK = ip_address("192.0.2.1").packed + ip_address("192.0.2.2").packed + PORTS
IPV6_BLOCK = ip_address("2001:db8::1").packed + ip_address("2001:db8::2").packed + PORTS


def build_v2_header(command, protocol, block=b""):
    return b"\r\n\r\n\0\r\nQUIT\n" + bytes([command, protocol]) + len(block).to_bytes(2) + block


SOURCE_BY_HEADER = {
    b"PROXY TCP4 192.0.2.1 192.0.2.2 1000 2000\r\n": "192.0.2.1",
    b"PROXY TCP6 2001:DB8::1 ::1 65535 0\r\n": "2001:db8::1",
    b"PROXY TCP6 ::ffff:192.0.2.1 ::1 1 2\r\n": "192.0.2.1",
    b"PROXY UNKNOWN\r\n": "127.0.0.1",
    b"PROXY UNKNOWN 192.0.2.1 ".ljust(105, b"x") + b"\r\n": "127.0.0.1",
    build_v2_header(0x21, 0x11, IPV4_BLOCK + b"\x04\0\1\0"): "192.0.2.1",
    build_v2_header(0x21, 0x21, IPV6_BLOCK): "2001:db8::1",
    build_v2_header(0x20, 0xFF, IPV4_BLOCK): "127.0.0.1",
    build_v2_header(0x21, 0x00): "127.0.0.1",
    build_v2_header(0x21, 0x31, bytes(216)): "127.0.0.1",
}


class HeaderTests(SocketTestCase):
    settings = {"telnet": ("haproxy:0",), "web": ("haproxy:0",)}

    def get_session_address(self, client):
        client.login(name := f"p{len(self.factory.connections)}")
        return str(self.session_registry.find_by_name(name).address)

    def test_valid_header_sets_client_address(self):
        for header, expected in SOURCE_BY_HEADER.items():
            for kind in ("telnet", "ws"):
                transport = self.open_transport(kind)
                transport.send(header)
                self.assertEqual(
                    self.get_session_address(Client(transport, kind)), expected, header
                )

    def test_fragmented_header_is_parsed_and_following_data_kept(self):
        for header, expected in SOURCE_BY_HEADER.items():
            client = self.connect()
            for byte in header[:-1]:
                client.transport.send(bytes([byte]))
            client.transport.send(header[-1:] + b"PING\n")
            self.assertEqual(client.read_line(), "PONG")
            self.assertEqual(self.get_session_address(client), expected, header)

    def test_invalid_headers_close_the_connection(self):
        for header in (
            b"GET / HTTP/1.1\r\n",
            b"PROXY TCP4 nobody 192.0.2.2 1 2\r\n",
            b"PROXY TCP4 192.0.2.01 192.0.2.2 1 2\r\n",
            b"PROXY TCP4 ::1 ::1 1 2\r\n",
            b"PROXY TCP4 192.0.2.1 192.0.2.2 x 2\r\n",
            b"PROXY TCP4 192.0.2.1 192.0.2.2 1 65536\r\n",
            b"PROXY UNKNOWN ".ljust(106, b"x") + b"\r\n",
            build_v2_header(0x22, 0x11, IPV4_BLOCK),
            build_v2_header(0x21, 0x41, IPV4_BLOCK),
            build_v2_header(0x21, 0x13, IPV4_BLOCK),
            build_v2_header(0x21, 0x21, IPV4_BLOCK),
        ):
            client = self.connect()
            client.transport.send(header + b"PING\n")
            self.assertEqual(client.transport.receive(), b"", header)

    def test_full_server_closes_the_connection_without_an_exception(self):
        self.factory.connection_limiter.socket_count += 100_000
        self.assertEqual(self.open_transport("telnet").receive(), b"")
