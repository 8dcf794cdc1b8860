from tests.support.cases import FakeClockTestCase


class AccountTestCase(FakeClockTestCase):
    settings = {"ping_interval": 10**6, "grace": 30}

    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.create_account("ann"), self.create_guest("bob")
        self.manager = self.connect()

    def manage_account(self, command, **data):
        return self.manager.expect_ok(f"session.{command}", player="ann", password="ann!", **data)

    def attempt_login(self, password, host="127.0.0.1", name="ann"):
        client = self.connect(host=host)
        code = client.request("session.login", player=name, password=password).code
        client.close()
        return code


class LoginTests(AccountTestCase):
    def test_register_does_not_log_in_and_account_survives_restart(self):
        self.manager.expect_ok("session.register", player="Cy", password="caf\u00e9")
        self.manager.expect_error("NOT_LOGGED_IN", "session.who")
        self.start_server()
        reply = self.connect().expect_ok("session.login", player="cY", password="cafe\u0301")
        self.assertEqual(reply["player"], "Cy")

    def test_accounts_and_guests_cannot_take_each_others_names(self):
        self.ann.expect_ok("session.logout")
        reason = self.manager.expect_error("NAME_TAKEN", "session.login", player="ANN")
        self.assertIn("ann", reason.lower())
        for name in ("Ann", "bob"):
            self.manager.expect_error("NAME_TAKEN", "session.register", player=name, password="x")

    def test_concurrent_registrations_of_one_name_create_one_account(self):
        other = self.connect()
        for client in (self.manager, other):
            client.send_request("session.register", player="cy", password="x")
        self.assertEqual(
            [self.manager.read_reply().code, other.read_reply().code], ["OK", "NAME_TAKEN"]
        )

    def test_guest_keeps_seats_after_registering(self):
        match = self.start_match("connect4", self.bob, self.ann)
        self.bob.expect_ok("session.register", player="BOB", password="x")
        self.start_server()
        bob = self.connect()
        self.assertEqual(
            bob.expect_ok("session.login", player="bob", password="x")["matches"], [match]
        )
        bob.expect_ok(f"{match} game.action", type="resign")
        self.assertEqual(bob.expect_ok("session.who", player="bob")["recent"][0]["match"], match)

    def test_login_replaces_connection_and_sends_match_state(self):
        match = self.start_match("connect4", self.ann, self.bob)
        self.manager.expect_ok("session.login", player="ann", password="ann!")
        self.assertEqual(self.ann.expect_event("session.error")["code"], "REPLACED")
        self.assertEqual(self.manager.expect_event("game.state")["turn"], ["ann"])
        self.manager.move(match, 3)
        self.connect().expect_error(
            "BAD_CREDENTIALS", "session.resume", session_token=self.ann.token
        )

    def test_login_rejects_invalid_credentials(self):
        token = self.ann.account_token
        for data in [
            {"player": "ann", "password": "Ann!"},
            {"player": "bob", "password": "x"},
            {"account_token": token[:-1]},
            {"account_token": "9" + token},
            {"account_token": self.ann.token},
        ]:
            self.manager.expect_error("BAD_CREDENTIALS", "session.login", **data)
        self.manager.expect_error("BAD_DATA", "session.login", account_token=token, player="ann")
        self.manager.expect_error("BAD_DATA", "session.login", password="ann!")
        self.assertEqual(self.ann.take_events(), [])

    def test_passwords_and_tokens_are_not_stored_in_plain_text(self):
        stored = b"".join(path.read_bytes() for path in self.data.iterdir())
        self.assertIn(b"$argon2id$", stored)
        for secret in ("ann!", self.ann.account_token):
            self.assertNotIn(secret.encode(), stored)


class AccountManagementTests(AccountTestCase):
    def test_account_management_does_not_affect_token_session(self):
        issued = self.manage_account("token", label="spare")
        self.assertEqual(
            [t["label"] for t in self.manage_account("tokens")["tokens"]], ["", "spare"]
        )
        self.manage_account("revoke", id=issued["id"])
        self.manage_account("password", new_password="new")
        self.assertEqual(self.ann.take_events(), [])
        self.manager.expect_error(
            "BAD_CREDENTIALS", "session.login", account_token=issued["account_token"]
        )
        self.assertEqual(
            [self.attempt_login(password) for password in ("ann!", "new")],
            ["BAD_CREDENTIALS", "OK"],
        )

    def test_account_management_requires_password(self):
        for command, data in [
            ("password", {"new_password": "x"}),
            ("token", {}),
            ("tokens", {}),
            ("revoke", {"id": 1}),
            ("unregister", {}),
        ]:
            self.ann.expect_error("BAD_CREDENTIALS", f"session.{command}", password="guess", **data)
        self.manager.expect_error("BAD_DATA", "session.tokens", password="ann!")

    def test_token_revocation_ends_session_and_keeps_seats(self):
        match = self.start_match("connect4", self.ann, self.bob)
        self.start_server()
        other_client, self.manager = self.resume_session(self.ann), self.connect()
        self.manage_account("revoke", id=1)
        self.assertEqual(
            other_client.expect_event("session.error", after=("game.state",))["code"],
            "BAD_CREDENTIALS",
        )
        self.manager.expect_error(
            "BAD_CREDENTIALS", "session.resume", session_token=other_client.token
        )
        self.manager.expect_error("BAD_DATA", "session.revoke", player="ann", password="ann!", id=1)
        self.assertEqual(self.manage_account("login")["matches"], [match])

    def test_password_change_closes_password_sessions_except_callers(self):
        other_client = self.connect()
        other_client.expect_ok("session.login", player="ann", password="ann!")
        self.manage_account("password", new_password="second")
        self.assertTrue(other_client.is_closed())
        self.manager.expect_ok("session.login", player="ann", password="second")
        self.manager.expect_ok("session.password", password="second", new_password="third")
        self.manager.expect_ok("session.who")

    def test_login_concurrent_with_password_change_fails(self):
        pending_work, other_client = self.defer_thread_work(), self.connect(host="192.0.2.1")
        self.manager.send_request(
            "session.password", player="ann", password="ann!", new_password="new"
        )
        self.advance_clock(0)
        pending_work.pop()()
        other_client.send_request("session.login", player="ann", password="ann!")
        self.advance_clock(0)
        while pending_work:
            pending_work.pop()()
        self.assertEqual(
            [self.manager.read_reply().code, other_client.read_reply().code],
            ["OK", "BAD_CREDENTIALS"],
        )

    def test_token_count_is_limited(self):
        for _ in range(15):
            self.manage_account("token")
        self.manager.expect_error("LIMIT", "session.token", player="ann", password="ann!")

    def test_unregister_resigns_and_releases_name_without_its_data(self):
        cy = self.create_account("cy")
        match = self.start_match("connect4", self.ann, cy, rated=True, private=True)
        self.play_moves(match, (self.ann, cy), [0, 1])
        self.manage_account("unregister")
        self.assertTrue(self.ann.is_closed())
        self.assertEqual(
            cy.expect_event("game.over", after=("game.action", "lobby.update"))["winners"], ["cy"]
        )
        self.assertEqual(
            [row["player"] for row in cy.expect_ok("lobby.ratings", game="connect4")["ratings"]],
            ["cy"],
        )
        self.manager.expect_error(
            "BAD_CREDENTIALS", "session.login", account_token=self.ann.account_token
        )
        new_account = self.create_account("ann")
        new_account.expect_error("NO_SUCH_MATCH", f"{match} game.state")
        new_account.expect_ok("session.unregister", password="ann!")
        new_account.expect_error("NOT_LOGGED_IN", "session.who")


class PasswordRateLimitTests(AccountTestCase):
    def test_password_failures_are_limited_per_account_and_address(self):
        codes = [self.attempt_login("guess", "192.0.2.1") for _ in range(7)]
        self.assertEqual(codes, ["BAD_CREDENTIALS"] * 5 + ["LIMIT"] * 2)
        self.assertEqual(self.attempt_login("ann!", "192.0.2.1"), "LIMIT")
        self.assertEqual(self.attempt_login("ann!"), "OK")
        self.connect(host="192.0.2.1").expect_ok(
            "session.login", account_token=self.ann.account_token
        )
        self.advance_clock(30)
        self.assertEqual(self.attempt_login("ann!", "192.0.2.1"), "OK")

    def test_concurrent_password_attempts_count_before_verification(self):
        clients = [self.connect() for _ in range(20)]
        for client in clients:
            client.send_request("session.login", player="ann", password="guess")
        self.assertEqual([client.read_reply().code for client in clients].count("LIMIT"), 15)

    def test_distributed_failures_limit_each_address_without_account_lockout(self):
        for index in range(30):
            self.attempt_login("guess", f"192.0.2.{index}")
        self.assertEqual(self.attempt_login("guess", "192.0.2.29"), "LIMIT")
        self.assertEqual(self.attempt_login("ann!", "198.51.100.1"), "OK")

    def test_password_failures_are_limited_per_address_across_accounts(self):
        names = [f"p{index}" for index in range(102)]
        for name in names:
            self.manager.expect_ok("session.register", player=name, password="x")
        codes = [self.attempt_login("guess", "192.0.2.1", name) for name in names]
        self.assertEqual(codes, ["BAD_CREDENTIALS"] * 100 + ["LIMIT"] * 2)

    def test_successful_logins_are_not_rate_limited(self):
        self.assertEqual({self.attempt_login("ann!") for _ in range(120)}, {"OK"})

    def test_password_hashing_is_round_robin_and_does_not_block_moves(self):
        match = self.start_match("connect4", self.ann, self.bob)
        pending_work = self.defer_thread_work()
        for index in range(50):
            self.connect(host="192.0.2.1").send_request(
                "session.register", player=f"p{index}", password="x"
            )
        self.manager.send_request("session.register", player="cy", password="x")
        self.ann.move(match, 3)
        for _ in range(3):
            self.assertEqual(len(pending_work), 1)
            pending_work.pop()()
        self.assertEqual(self.manager.read_reply().code, "OK")


class LoginPolicyTests(AccountTestCase):
    def attempt_each_authentication_method(self, **data):
        """Return the reply code of each authentication method."""
        attempts = [
            ("session.login", {"player": "cy"}),
            ("session.register", {"player": "dee", "password": "x"}),
            ("session.login", {"player": "ann", "password": "ann!"}),
            ("session.login", {"account_token": self.ann.account_token}),
            ("session.token", {"player": "ann", "password": "ann!"}),
        ]
        return [
            self.connect().request(command, **fields, **data).code for command, fields in attempts
        ]

    def test_server_password_applies_to_every_authentication_method(self):
        self.start_server(server_password="sesame")
        self.assertEqual(self.attempt_each_authentication_method(), ["BAD_CREDENTIALS"] * 5)
        self.assertEqual(
            self.attempt_each_authentication_method(server_password="guess"),
            ["BAD_CREDENTIALS"] * 5,
        )
        self.assertEqual(
            self.attempt_each_authentication_method(server_password="sesame"), ["OK"] * 5
        )

    def test_server_password_failures_are_rate_limited(self):
        self.start_server(server_password="sesame")
        client = self.connect()
        codes = [
            client.request("session.login", player="a", server_password="x").code
            for _ in range(101)
        ]
        self.assertEqual(codes[-2:], ["BAD_CREDENTIALS", "LIMIT"])

    def test_name_and_network_bans_apply_to_every_authentication_method(self):
        for bans in [("127.0.0.0/8",), ("ANN", "bob", "cy", "dee", "2001:db8::/32")]:
            self.start_server(ban=bans)
            self.assertEqual(self.attempt_each_authentication_method(), ["BANNED"] * 5)
            self.connect().expect_error("BANNED", "session.resume", session_token=self.bob.token)
        self.connect(host="2001:db8::1").expect_error("BANNED", "session.login", player="eve")
        self.create_guest("eve")

    def test_guests_and_registration_can_be_disabled(self):
        self.start_server(guests=False, registration=False)
        self.assertEqual(
            self.attempt_each_authentication_method(), ["NOT_ALLOWED"] * 2 + ["OK"] * 3
        )

    def test_registrations_are_limited_per_address_across_restarts(self):
        self.start_server(per_address=2)
        client = self.connect(host="192.0.2.1")
        codes = [
            client.request("session.register", player=name, password="x").code for name in "xyz"
        ]
        self.assertEqual(codes, ["OK", "OK", "LIMIT"])
        self.start_server(per_address=2)
        client = self.connect(host="192.0.2.1")
        client.expect_error("LIMIT", "session.register", player="z", password="x")
        self.advance_clock(60)
        client.expect_ok("session.register", player="z", password="x")

    def test_server_password_failures_of_an_address_do_not_block_token_login(self):
        self.start_server(server_password="open")
        other_client, owner = self.connect(), self.connect()
        for _ in range(101):
            code = other_client.request("session.login", player="x", server_password="no").code
        self.assertEqual(code, "LIMIT")
        owner.expect_ok(
            "session.login", account_token=self.ann.account_token, server_password="open"
        )
        guess = {"account_token": self.ann.account_token, "server_password": "no"}
        codes = [other_client.request("session.login", **guess).code for _ in range(6)]
        self.assertEqual(codes, ["BAD_CREDENTIALS"] * 5 + ["LIMIT"])
