"""Listeners other than plain TCP."""

from tests.support.cases import SocketTestCase
from tests.support.client import Client
from tests.support.tls import issue_certificate


class EndpointTests(SocketTestCase):
    def test_unix_sockets_serve_both_transports(self):
        self.start_server(
            telnet=(f"unix:{self.directory}/lines",), web=(f"unix:{self.directory}/web",)
        )
        self.start_match(
            "connect4", self.create_guest("ann", "telnet"), self.create_guest("bob", "ws")
        )

    def test_full_server_closes_tls_connection_without_exception(self):
        issue_certificate(self.directory)
        chain, key = str(self.directory / "chain.pem"), str(self.directory / "key.pem")
        self.start_server(telnet=("tls:0",), certificate=chain, private_key=key)
        self.factory.connection_limiter.socket_count += 100_000
        self.assertEqual(self.open_transport("telnet").receive(), b"")

    def test_per_address_limit_uses_proxy_header_address(self):
        endpoint = ("haproxy:tcp:0:interface=127.0.0.1",)
        self.start_server(telnet=endpoint, web=endpoint, per_address=1)

        def connect(kind, host):
            transport = self.open_transport(kind)
            transport.send(f"PROXY TCP4 {host} 127.0.0.1 1000 2000\r\n".encode())
            return Client(transport, kind)

        connect("telnet", "192.0.2.1").login("ann")
        connect("ws", "192.0.2.2").login("bob")
        for kind, host in [("ws", "192.0.2.1"), ("telnet", "192.0.2.2")]:
            client = connect(kind, host)
            if kind == "telnet":
                client.expect_event("session.welcome")
                client.send("PING")
            self.assertEqual(client.expect_event("session.error")["code"], "LIMIT")
