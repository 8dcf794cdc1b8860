"""Nothing refers to a closed connection, and its buffers do not wait for a garbage collection."""

import gc
import re
import socket

from tests.support.cases import SocketTestCase
from tests.support.client import Client
from tests.support.text_client import TextClient
from tests.support.tls import TlsTransport, issue_certificate
from tests.usc.usc_client import UscClient
from tests.webtiles.client import WebtilesClient

CONNECTION_TYPES = re.compile(
    r"gamesrv\.net\.(connection\.|sockets\.\w+Socket)|OpenSSL.*Connection"
    r"|twisted\.(protocols\.tls\.\w+Protocol$|web\.http\.HTTPChannel)"
)


def list_connection_objects():
    gc.collect()
    classes = {type(item) for item in gc.get_objects()}
    selected = {
        cls
        for cls in classes
        if any(CONNECTION_TYPES.match(f"{b.__module__}.{b.__name__}") for b in cls.__mro__)
    }
    return [item for item in gc.get_objects() if type(item) in selected]


class MemoryReleaseTests(SocketTestCase):
    settings = {"usc": ("0",)}

    def wait_until_closed(self):
        self.wait_until(lambda: self.factory.connection_limiter.socket_count == 0)
        self.iterate_reactor()

    def connect_and_close(self, kind, wrap_transport):
        transport = self.open_transport("ws" if kind in ("http", "webtiles") else kind)
        wrapped, name = wrap_transport(transport), f"p{transport.socket.getsockname()[1]}"
        if kind == "text":
            TextClient(wrapped).send_line(name, "or help.")
        elif kind == "usc":
            UscClient(wrapped).sign_in("ann")
        elif kind == "webtiles":
            WebtilesClient(wrapped).register(name)
        elif kind == "http":
            wrapped.send(b"GET /healthz HTTP/1.1\r\n\r\n")
            wrapped.receive()
        else:
            Client(wrapped, kind).login(name)
        wrapped.send(b"GET / HTTP/1.1\r\nunfinished")
        transport.close()
        self.wait_until_closed()

    def check_all_protocols(self, wrap_transport):
        existing = {id(item): item for item in list_connection_objects()}
        for kind in ("telnet", "text", "ws", "usc", "webtiles", "http"):
            self.connect_and_close(kind, wrap_transport)
        self.assertEqual(
            [item for item in list_connection_objects() if id(item) not in existing], []
        )

    def test_plain_connections_are_collected(self):
        self.check_all_protocols(lambda transport: transport)

    def test_tls_connections_are_collected(self):
        root = issue_certificate(self.directory)
        files = {
            "certificate": f"{self.directory}/chain.pem",
            "private_key": f"{self.directory}/key.pem",
        }
        self.start_server(**dict.fromkeys(("telnet", "text", "web", "usc"), ("tls:0",)), **files)
        self.check_all_protocols(lambda transport: TlsTransport(transport, root))

    def test_buffers_are_released_on_close(self):
        for kind in ("telnet", "ws"):
            client = self.connect(kind, receive_buffer=2048)
            (connection,) = self.factory.connections
            connection.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)
            connection.transport.write(b"x" * 200_000)
            client.transport.send(client.framing.encode_line(b"x" * 10_000)[:-1])
            self.wait_until(connection.protocol.count_buffered_bytes)
            self.assertGreater(connection.get_backlog(), 0)
            client.close()
            self.wait_until_closed()
            sizes = connection.protocol.count_buffered_bytes(), connection.get_backlog()
            self.assertEqual(sizes, (0, 0))
