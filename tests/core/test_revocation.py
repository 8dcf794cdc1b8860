"""Revoking a credential ends everything that it opened, in every protocol, and nothing else."""

from gamesrv.net.connection import CLOSE_TIMEOUT_SECONDS
from tests.support.cases import FakeClockTestCase
from tests.tabletop.cases import WsEventClient
from tests.webtiles.client import WebtilesClient

PASSWORD = {"player": "ann", "password": "ann!"}


class RevocationTests(FakeClockTestCase):
    def setUp(self):
        super().setUp()
        self.manager = self.connect()
        self.token = self.manager.expect_ok("session.register", **PASSWORD)["account_token"]

    def log_in(self, transport="telnet", **data):
        client = self.connect(transport)
        client.token = client.expect_ok("session.login", **data).get("session_token")
        return client

    def open_all_connections(self, **credential):
        """Return a connection of each kind that `credential` can open."""
        self.main = self.log_in(**credential)
        self.match = self.start_match("tabletop", self.main)
        self.key = self.main.expect_ok(f"{self.match} game.key")["token"]
        clients = [
            self.main,
            self.log_in("ws", watch_only=True, **credential),
            WsEventClient(self.open_transport("wsevent"), self.key),
        ]
        if "password" in credential:
            clients.append(WebtilesClient(self.open_transport("webtiles")).login("ann"))
        self.assertEqual(self.get_connected(clients), clients)
        return clients

    def get_connected(self, clients):
        self.advance_clock(CLOSE_TIMEOUT_SECONDS + 1)
        return [client for client in clients if client.transport.connected]

    def assert_revoked(self, clients):
        self.assertEqual(self.get_connected(clients), [])
        self.start_server()
        self.connect().expect_error(
            "BAD_CREDENTIALS", "session.resume", session_token=self.main.token
        )
        self.assertEqual(
            self.get_connected([WsEventClient(self.open_transport("wsevent"), self.key)]), []
        )

    def check_admin_command(self, command, **data):
        other = self.log_in(account_token=self.token, watch_only=True)
        clients = self.open_all_connections(**PASSWORD)
        self.connect("admin").expect_ok(command, **data)
        self.assert_revoked([*clients, other])

    def test_ban_revokes_all_connections(self):
        self.check_admin_command("admin.ban", target="ann")

    def test_address_ban_revokes_only_that_address(self):
        other = self.connect(host="192.0.2.1").login("bob")
        self.check_admin_command("admin.ban", target="127.0.0.1")
        self.connect(host="192.0.2.1").expect_ok("session.resume", session_token=other.token)

    def test_kick_revokes_all_connections(self):
        self.check_admin_command("admin.kick", player="ann")

    def test_password_reset_revokes_all_connections(self):
        self.check_admin_command("admin.reset", player="ann")

    def test_take_over_revokes_all_connections(self):
        options = {"existing": True, "self_registered": "take_over"}
        self.check_admin_command("admin.account", player="ann", **options)

    def test_unregister_revokes_all_connections(self):
        clients = self.open_all_connections(**PASSWORD)
        self.manager.expect_ok("session.unregister", **PASSWORD)
        self.assert_revoked(clients)

    def test_password_change_keeps_token_connections(self):
        retained = [self.log_in(account_token=self.token, watch_only=True)]
        clients = self.open_all_connections(**PASSWORD)
        self.manager.expect_ok("session.password", **PASSWORD, new_password="new")
        self.assertEqual(self.get_connected(retained), retained)
        self.assert_revoked(clients)
        self.assertEqual(
            self.log_in(account_token=self.token).expect_ok(f"{self.match} game.keys")["keys"], []
        )

    def test_token_revocation_keeps_password_connections(self):
        retained = [self.log_in(**PASSWORD, watch_only=True)]
        clients = self.open_all_connections(account_token=self.token)
        self.manager.expect_ok("session.discard", account_token=self.token)
        self.assertEqual(self.get_connected(retained), retained)
        self.assert_revoked(clients)

    def test_ban_and_kick_close_watch_only_session(self):
        for command, data in (("admin.kick", {"player": "ann"}), ("admin.ban", {"target": "ann"})):
            client = self.log_in(account_token=self.token, watch_only=True)
            self.connect("admin").expect_ok(command, **data)
            self.assertTrue(client.is_closed())

    def test_address_ban_closes_a_connection_with_another_players_key(self):
        self.open_all_connections(**PASSWORD)
        client = WsEventClient(self.open_transport("wsevent", host="192.0.2.1"), self.key)
        self.connect("admin").expect_ok("admin.ban", target="192.0.2.0/24")
        self.assertEqual(self.get_connected([client, self.main]), [self.main])

    def test_password_change_ends_a_session_that_discarded_its_own_token(self):
        self.main = self.log_in(account_token=self.token)
        self.main.expect_ok("session.discard", account_token=self.token)
        self.key = self.main.expect_ok(f"{self.start_match('tabletop', self.main)} game.key")[
            "token"
        ]
        self.manager.expect_ok("session.password", **PASSWORD, new_password="new")
        self.assert_revoked([self.main])

    def test_resignation_revokes_seat_keys(self):
        bob = self.create_guest("bob")
        match = self.start_match("tabletop", self.log_in(**PASSWORD), bob)
        client = WsEventClient(
            self.open_transport("wsevent"), bob.expect_ok(f"{match} game.key")["token"]
        )
        bob.expect_ok(f"{match} game.action", type="resign")
        self.assertEqual(self.get_connected([client]), [])
        bob.expect_error("WRONG_STATE", f"{match} game.key")

    def test_key_of_suspended_match_is_revoked(self):
        self.open_all_connections(**PASSWORD)
        self.start_server(missing_games=["tabletop"])
        self.connect().expect_ok("session.password", **PASSWORD, new_password="new")
        self.assert_revoked([])
        key = self.log_in(player="ann", password="new").expect_ok(f"{self.match} game.key")["token"]
        self.start_server()
        clients = [
            WsEventClient(self.open_transport("wsevent"), token) for token in (key, self.key)
        ]
        self.assertEqual(self.get_connected(clients), clients[:1])

    def test_password_change_revokes_other_browser_tokens_and_keeps_api_tokens(self):
        own, named, other = (
            self.manager.expect_ok("session.token", **PASSWORD, browser=True)["account_token"]
            for _ in range(3)
        )
        browser = self.log_in(account_token=own)
        browser.expect_ok("session.password", **PASSWORD, new_password="new", account_token=named)
        browser.expect_ok("session.who")
        self.connect().expect_error("BAD_CREDENTIALS", "session.login", account_token=other)
        for token in (own, named, self.token):
            self.log_in(account_token=token)

    def test_guest_who_registers_in_a_browser_is_bound_to_its_token(self):
        guest, credentials = self.create_guest("bob"), {"player": "bob", "password": "bob!"}
        guest.expect_ok("session.register", **credentials)
        token_id = guest.expect_ok("session.token", **credentials, browser=True)["id"]
        self.start_server()
        guest = self.resume_session(guest)
        self.connect().expect_ok("session.revoke", **credentials, id=token_id)
        self.assertTrue(guest.is_closed())

    def test_ban_during_password_verification_rejects_login(self):
        pending_work, client = self.defer_thread_work(), self.connect(host="192.0.2.1")
        client.send_request("session.login", **PASSWORD)
        self.connect("admin").expect_ok("admin.ban", target="192.0.2.1")
        pending_work.pop()()
        self.assertEqual(client.read_reply().code, "BANNED")


class OtherNamesTests(FakeClockTestCase):
    def test_mute_and_ban_apply_to_a_guest_with_that_other_name(self):
        guest, admin = self.create_guest("guest-1", other_names=["Ann"]), self.connect("admin")
        admin.expect_ok("admin.mute", player="ann", reason="private note")
        self.start_server()
        guest = self.resume_session(guest)
        self.assertNotIn(
            "private note", guest.expect_error("NOT_ALLOWED", "lobby.chat", text="hello")
        )
        self.assertEqual(self.connect("admin").expect_ok("admin.ban", target="ann"), {"ended": 1})
        self.assertEqual(guest.expect_event("session.error")["code"], "BANNED")
        self.connect().expect_error(
            "BANNED", "session.login", player="guest-2", other_names=["ann"]
        )
