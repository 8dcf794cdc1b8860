"""The web listener at the HTTP level: static files, headers, limits and allowed origins."""

import gzip
import re

from gamesrv.web.static_files import STATIC
from tests.support.cases import ROOT, SocketTestCase

HANDSHAKE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
)


class HttpTestCase(SocketTestCase):
    def fetch_response(self, path, headers="", method="GET"):
        transport, response = self.open_transport("ws"), b""
        request = (
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n"
        )
        transport.send(request.encode("latin-1"))
        while data := transport.receive():
            response += data
        return response.decode("latin-1")


class FileTests(HttpTestCase):
    def test_every_response_has_strict_content_security_policy(self):
        for path in ("/", "/js/main.js", "/games/chess/board.svg", "/missing"):
            policy = re.search(r"Content-Security-Policy: (.*)", self.fetch_response(path))[1]
            self.assertIn("default-src 'none'", policy)
            self.assertNotRegex(policy, r"unsafe|\*|http")

    def test_static_files_reference_no_other_host(self):
        for path in [*STATIC.rglob("*.*"), *(ROOT / "gamesrv/games/boards").iterdir()]:
            self.assertNotRegex(path.read_text(), r"(?:https?:|['\"(])//(?!www\.w3\.org/2000/svg)")

    def test_files_are_compressed_and_validated_by_etag(self):
        head, _, body = self.fetch_response("/", "Accept-Encoding: br, gzip\r\n").partition(
            "\r\n\r\n"
        )
        self.assertEqual(
            gzip.decompress(body.encode("latin-1")), (STATIC / "index.html").read_bytes()
        )
        etag = re.search(r"(?i)ETag: (\S+)", head)[1]
        self.assertIn(" 304 ", self.fetch_response("/", f"If-None-Match: {etag}\r\n"))
        self.assertIn(" 200 ", self.fetch_response("/icon.svg", f"If-None-Match: {etag}\r\n"))

    def test_directories_and_unknown_paths_return_404(self):
        for path in ("/js/", "/../site.py", "/js/..%2f..%2fsite.py", "/games/pig/board.js", "/%ff"):
            self.assertRegex(self.fetch_response(path), r"\AHTTP/1.1 404 ")

    def test_unknown_path_is_not_echoed(self):
        self.assertRegex(self.fetch_response("/<script>"), r"\AHTTP/1.1 404 (?s:(?!.*<script>))")

    def test_oversized_headers_and_bodies_return_413(self):
        self.assertIn(" 413 ", self.fetch_response("/", f"X: {'x' * 40_000}\r\n"))
        oversized_body = f"Content-Length: 1000000000\r\n\r\n{'x' * 40_000}"
        self.assertIn(" 413 ", self.fetch_response("/", oversized_body, "POST"))

    def test_healthz_returns_503_after_failed_commit(self):
        self.assertRegex(self.fetch_response("/healthz"), r"(?s)\AHTTP/1.1 200 .*\r\n\r\nok\n\Z")
        self.factory.engine._store._db.execute("PRAGMA query_only = true")
        client = self.connect()
        client.send_request("session.login", player="ann")
        self.assertTrue(client.is_closed())
        self.assertIn(" 503 ", self.fetch_response("/healthz"))


class WebSocketTests(HttpTestCase):
    # A loopback listener would refuse these Host headers, whatever the Origin.
    settings = {"web": ("tcp:0:interface=0.0.0.0",)}

    def get_handshake_status(self, origin, host="games.example"):
        transport = self.open_transport("ws")
        transport.send(
            f"GET /ws HTTP/1.1\r\nHost: {host}\r\nOrigin: {origin}\r\n{HANDSHAKE}\r\n".encode()
        )
        return int(transport.receive().split()[1])

    def test_same_origin_and_loopback_origins_are_accepted(self):
        for origin in (
            "http://games.example",
            "https://GAMES.example",
            "http://localhost:5173",
            "http://127.0.0.1:1",
            "http://[::1]:8080",
        ):
            self.assertEqual(self.get_handshake_status(origin), 101, origin)
        self.assertEqual(
            self.get_handshake_status("http://games.example:81", "games.example:81"), 101
        )

    def test_foreign_origins_are_rejected(self):
        for origin in (
            "https://other.example",
            "http://games.example:81",
            "http://games.example.other.example",
            "http://localhost.other.example",
            "http://127.0.0.1.other.example",
            "null",
        ):
            self.assertEqual(self.get_handshake_status(origin), 403, origin)

    def test_origin_option_allows_additional_origins(self):
        self.start_server(origin=("https://Other.example:443/", "null"))
        origins = ("https://other.example", "null", "http://other.example")
        self.assertEqual([self.get_handshake_status(origin) for origin in origins], [101, 101, 403])
        self.start_server(origin=("*",))
        self.assertEqual(self.get_handshake_status("http://other.example"), 101)

    def test_request_without_upgrade_returns_426(self):
        self.assertIn(" 426 ", self.fetch_response("/ws?redirect=http://example.invalid/"))
        self.assertIn(" 426 ", self.fetch_response("/ws", "Upgrade: \xff\r\n"))

    def test_invalid_handshake_returns_400_and_releases_slot(self):
        self.assertIn(" 400 ", self.fetch_response("/ws", "Upgrade: websocket\r\n"))
        self.wait_until(lambda: self.factory.connection_limiter.socket_count == 0)

    def test_websocket_uses_one_connection_slot(self):
        client = self.connect("ws")
        self.assertEqual(self.factory.connection_limiter.socket_count, 1)
        client.close()
        self.wait_until(
            lambda: (
                self.factory.connection_limiter.socket_count == 0
                and not self.factory.connection_limiter.counts_by_address
            )
        )
