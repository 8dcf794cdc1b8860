"""Host validation: DNS rebinding is rejected, and the documented deployments are not."""

from tests.support.cases import SocketTestCase
from tests.support.tls import TlsTransport, issue_certificate
from tests.web.test_http import HANDSHAKE

FOREIGN_HOST = "games.example:8080"


class HostTests(SocketTestCase):
    settings = {"metrics": ("0",)}

    def get_status(self, path, host=FOREIGN_HOST, headers="", transport=None):
        transport = transport or self.open_transport("metrics" if path == "/metrics" else "ws")
        transport.send(f"GET {path} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n".encode())
        return int(transport.receive().split()[1])

    def get_statuses(self, host=FOREIGN_HOST, headers="", scheme="http", connect=lambda: None):
        """For the website, /ws and /socket, as a page that was loaded from `host` requests them."""
        handshake = f"{headers}Origin: {scheme}://{host}\r\n{HANDSHAKE}"
        return [
            self.get_status("/", host, headers, connect()),
            *(self.get_status(path, host, handshake, connect()) for path in ("/ws", "/socket")),
        ]

    def test_loopback_listener_rejects_foreign_host(self):
        for bind in ("127.0.0.1", "::1"):
            self.start_server(bind=bind, trusted_proxy=(bind,))
            for host in (FOREIGN_HOST, "localhost.example", "127.0.0.1.example", "a:b:c"):
                self.assertEqual(self.get_statuses(host), [403, 403, 403], host)
                self.assertEqual(self.get_status("/metrics", host), 403, host)

    def test_host_check_uses_endpoints_interface(self):
        self.start_server(bind="0.0.0.0", web=("tcp:0:interface=127.0.0.1",))
        self.assertEqual(self.get_statuses(), [403, 403, 403])

    def test_loopback_names_and_address_literals_are_accepted(self):
        for host in ("LocalHost:8080", "a.localhost", "127.0.0.1:1", "[::1]:80", "192.0.2.1"):
            self.assertEqual(self.get_statuses(host), [200, 101, 101], host)
            self.assertEqual(self.get_status("/metrics", host), 200, host)

    def test_origin_option_allows_its_host(self):
        self.start_server(origin=("https://games.example",))
        self.assertEqual(self.get_statuses(), [200, 101, 101])
        self.assertEqual(self.get_status("/metrics"), 200)
        self.assertEqual(self.get_statuses("other.example"), [403, 403, 403])
        self.start_server(origin=("*",))
        self.assertEqual(self.get_statuses(), [200, 101, 101])
        self.assertEqual(self.get_status("/metrics"), 403)

    def test_non_browser_clients_and_health_checks_may_send_any_host(self):
        self.assertEqual(self.get_status("/ws", headers=HANDSHAKE), 101)
        self.assertEqual(self.get_status("/healthz"), 200)

    def test_reverse_proxy_may_pass_any_host(self):
        for header in ("X-Forwarded-For: 192.0.2.1", "Forwarded: for=192.0.2.1", "Via: 1.1 a"):
            self.assertEqual(self.get_statuses(headers=f"{header}\r\n"), [200, 101, 101], header)
        statuses = self.get_statuses(headers="Sec-Fetch-Site: none\r\n", scheme="https")
        self.assertEqual(statuses, [200, 101, 101])

    def test_metrics_ignore_headers_that_a_script_can_set(self):
        self.assertEqual(self.get_status("/metrics", headers="X-Forwarded-For: ::1\r\n"), 403)

    def test_wildcard_and_unix_listeners_accept_any_host(self):
        for endpoint in ("tcp:0:interface=0.0.0.0", f"unix:{self.directory}/web"):
            self.start_server(web=(endpoint,))
            self.assertEqual(self.get_statuses(), [200, 101, 101], endpoint)

    def test_proxy_protocol_listener_accepts_any_host(self):
        def connect():
            transport = self.open_transport("ws")
            transport.send(b"PROXY TCP4 192.0.2.1 127.0.0.1 1000 2000\r\n")
            return transport

        self.start_server(web=("haproxy:0",))
        self.assertEqual(self.get_statuses(connect=connect), [200, 101, 101])

    def test_tls_listener_accepts_any_host(self):
        root = issue_certificate(self.directory)
        chain, key = str(self.directory / "chain.pem"), str(self.directory / "key.pem")
        self.start_server(web=("tls:0",), certificate=chain, private_key=key)
        statuses = self.get_statuses(connect=lambda: TlsTransport(self.open_transport("ws"), root))
        self.assertEqual(statuses, [200, 101, 101])
