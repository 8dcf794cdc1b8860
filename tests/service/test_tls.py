"""TLS on every listener, and reloading."""

import signal
import ssl

from tests.support.cases import SubprocessTestCase
from tests.support.client import Client
from tests.support.text_client import TextClient
from tests.support.tls import TlsTransport, issue_certificate


class TlsTests(SubprocessTestCase):
    def setUp(self):
        super().setUp()
        self.root = issue_certificate(self.directory)
        self.config = self.directory / "gamesrv.toml"
        self.config.write_text('certificate = "chain.pem"\nprivate-key = "key.pem"\n')
        ssl_endpoint = "ssl:0:interface=127.0.0.1:privateKey=key.pem:certKey=chain.pem"
        listeners = f"--telnet={ssl_endpoint}", "--web=tls:0", "--text=tls:0"
        self.launch_server(
            self.build_command(*listeners, f"--config={self.config}", f"--data={self.data}")
        )

    def connect_tls(self, kind, root=None):
        return Client(TlsTransport(self.open_transport(kind), root or self.root), kind)

    def test_each_listener_sends_chain_and_final_error(self):
        TextClient(TlsTransport(self.open_transport("text"), self.root)).read_until("Your name: ")
        https = TlsTransport(self.open_transport("ws"), self.root)
        https.send(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        self.assertIn(b" 200 ", https.receive())
        for kind in ("telnet", "ws"):
            client = self.connect_tls(kind).login(kind)
            client.expect_event("session.welcome")
            client.send("x" * 70_000)
            self.assertEqual(client.expect_event("session.error")["code"], "LINE_TOO_LONG")
            self.assertTrue(client.is_closed())

    def test_sighup_loads_new_certificate_and_keeps_connections(self):
        players = [self.connect_tls(kind).login(kind) for kind in ("telnet", "ws")]
        match, new_root = self.start_match("connect4", *players), issue_certificate(self.directory)
        self.process.send_signal(signal.SIGHUP)
        self.wait_for_log("Reloaded 3 certificates")
        self.play_moves(match, players, [0, 1])
        for kind in ("telnet", "ws"):
            self.connect_tls(kind, new_root).expect_event("session.welcome")
            self.assertRaises(ssl.SSLCertVerificationError, self.connect_tls, kind)

    def test_invalid_certificate_is_reported_and_old_one_kept(self):
        key, chain = self.directory / "key.pem", self.directory / "chain.pem"
        old_key = key.read_bytes()
        issue_certificate(self.directory)
        for corrupt_file, cause in [
            (lambda: key.write_bytes(old_key), "does not match"),
            (lambda: chain.write_bytes(chain.read_bytes()[:-100]), "does not hold a certificate"),
            (lambda: chain.write_bytes(chain.read_bytes()[:300]), "does not hold a certificate"),
            (chain.unlink, "No such file"),
        ]:
            corrupt_file()
            self.assertIn(cause, self.run_cli("admin", "reload", status=1))
            self.assertIn(cause, self.read_log())
            self.connect_tls("ws").expect_event("session.welcome")

    def test_reload_applies_policy_and_lists_settings_needing_restart(self):
        written = self.config.read_text()
        self.config.write_text(f'{written}guests = false\nban = ["10.0.0.300"]')
        self.assertIn("--ban cannot be", self.run_cli("admin", "reload", status=1))
        self.connect_tls("ws").login("ann")
        self.config.write_text(f"{written}guests = false\nrate = 5")
        self.assertEqual(
            self.run_admin("reload"),
            {"certificates": 3, "changed": ["guests"], "needs_restart": ["rate"]},
        )
        client = self.connect_tls("ws")
        self.assertFalse(client.expect_event("session.welcome")["guests"])
        client.expect_error("NOT_ALLOWED", "session.login", player="bob")

    def test_reloaded_ban_closes_session_and_cannot_be_lifted_by_command(self):
        eve = self.connect_tls("ws").login("eve")
        eve.expect_event("session.welcome")
        self.config.write_text(f'{self.config.read_text()}ban = ["Eve"]')
        self.run_admin("reload")
        self.assertEqual(eve.expect_event("session.error")["code"], "BANNED")
        self.assertIn("settings", self.run_cli("admin", "unban", "eve", status=1))
