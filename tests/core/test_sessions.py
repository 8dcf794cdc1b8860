from gamesrv.util.quoting import format_suggestion
from tests.support.cases import FakeClockTestCase


class LoginTests(FakeClockTestCase):
    def test_only_login_resume_and_help_are_allowed_before_login(self):
        client = self.connect()
        self.assertIn("session.login", client.expect_error("NOT_LOGGED_IN", "lobby.games"))
        client.expect_error("NOT_LOGGED_IN", "session.logout")
        client.expect_error("BAD_CREDENTIALS", "session.resume", session_token="nonsense")
        self.assertIn("player", client.expect_ok("session.help", command="session.login")["fields"])
        client.login("ann").expect_error("ALREADY_LOGGED_IN", "session.login", player="bob")

    def test_login_accepts_names_in_any_script(self):
        for name in ("a", "x" * 24, "Zo\u00eb_9-", "\u674e\u660e", "\u0930\u093e\u092e", "007"):
            self.assertEqual(self.connect().expect_ok("session.login", player=name)["player"], name)

    def test_login_rejects_invalid_names(self):
        client = self.connect()
        for name in ("", "x" * 25, "a b", "a.b", "<b>", "a\x1b", "a\u200b", "a\u3164", "\u0301a"):
            self.assertIn("24", client.expect_error("BAD_DATA", "session.login", player=name))

    def test_names_are_unique_after_case_folding_and_normalization(self):
        self.create_guests("Zo\u00eb", "strasse")
        client = self.connect()
        for name in ("ZO\u00cb", "zoe\u0308", "\uff3ao\u00eb", "Stra\u00dfe"):
            client.expect_error("NAME_TAKEN", "session.login", player=name)

    def test_login_errors_name_the_invalid_field(self):
        client = self.connect()
        self.assertIn(
            format_suggestion("Player", ["player"]),
            client.expect_error("BAD_DATA", "session.login", Player="a"),
        )
        self.assertIn("'player'", client.expect_error("BAD_DATA", "session.login"))
        self.assertIn("'player'", client.expect_error("BAD_DATA", "session.login", player=7))
        self.assertIn(
            "session.login", client.expect_error("BAD_DATA", "m1 session.login", player="a")
        )

    def test_session_token_is_stored_only_as_hash(self):
        token = self.create_guest("ann").token.encode()
        stored = b"".join(path.read_bytes() for path in self.data.iterdir())
        self.assertIn(b'"ann"', stored)
        self.assertNotIn(token, stored)

    def test_session_count_is_limited(self):
        self.start_server(max_sessions=1)
        self.create_guest("ann")
        self.assertIn(
            "--max-sessions", self.connect().expect_error("LIMIT", "session.login", player="b")
        )

    def test_who_lists_online_players_and_hides_private_matches(self):
        ann, bob, cy = self.create_guests("ann", "bob", "cy")
        public = self.create_room("connect4", bob)
        self.create_room("connect4", bob, private=True)
        cy.close()
        self.assertEqual(ann.expect_ok("session.who"), {"players": ["ann", "bob"]})
        self.assertEqual(ann.expect_ok("session.who", player="BOB")["matches"], [public])
        self.assertFalse(ann.expect_ok("session.who", player="cy")["online"])
        ann.expect_error("NO_SUCH_PLAYER", "session.who", player="dee")


class PresenceTests(FakeClockTestCase):
    settings = {"grace": 30, "ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.create_guests("ann", "bob")
        self.match = self.start_match("tic-tac-toe", self.ann, self.bob)

    def get_status(self):
        return self.bob.expect_ok(f"{self.match} game.state")["status"]

    def test_resume_replaces_connection_without_starting_grace_timer(self):
        resumed_client = self.resume_session(self.ann)
        self.assertEqual(self.ann.expect_event("session.error")["code"], "REPLACED")
        self.assertTrue(self.ann.is_closed())
        self.advance_clock(100)
        self.assertEqual(resumed_client.move(self.match, 4)["seq"], 2)

    def test_resume_sends_state_of_every_room(self):
        waiting, watched = (
            self.create_room("connect4", self.ann),
            self.create_room("connect4", self.bob),
        )
        self.ann.expect_ok(f"{watched} game.watch")
        self.ann.move(self.match, 4)
        self.ann.close()
        self.bob.move(self.match, 0)
        ann = self.resume_session(self.ann)
        self.assertEqual(ann.resumed, {"player": "ann", "matches": [self.match, waiting, watched]})
        events = ann.take_events()
        self.assertEqual(
            [event[:2] for event in events],
            [(self.match, "game.state"), (waiting, "lobby.update"), (watched, "lobby.update")],
        )
        self.assertEqual(events[0].data["view"], {"board": ["O..", ".X.", "..."]})

    def test_room_update_reports_online_status(self):
        self.ann.close()
        self.assertFalse(self.bob.expect_event("lobby.update")["players"][0]["online"])
        self.resume_session(self.ann)
        self.assertTrue(self.bob.expect_event("lobby.update")["players"][0]["online"])

    def test_grace_expiry_forfeits_match_and_releases_name(self):
        self.ann.close()
        self.advance_clock(29.9)
        self.assertEqual(self.get_status(), "playing")
        self.connect().expect_error("NAME_TAKEN", "session.login", player="ann")
        self.advance_clock(0.2)
        over = self.bob.expect_event("game.over", after=("lobby.update",))
        self.assertEqual((over["winners"], over["reason"]), (["bob"], "abandoned"))
        self.connect().expect_error(
            "BAD_CREDENTIALS", "session.resume", session_token=self.ann.token
        )
        self.create_guest("ann")

    def test_grace_resets_at_each_disconnect(self):
        self.ann.close()
        self.advance_clock(20)
        self.resume_session(self.ann).close()
        self.advance_clock(20)
        self.assertEqual(self.get_status(), "playing")
        self.advance_clock(11)
        self.assertEqual(self.get_status(), "over")

    def test_result_is_resent_until_acknowledged(self):
        self.ann.close()
        self.bob.expect_ok(f"{self.match} game.action", type="resign")
        self.resume_session(self.ann).close()
        self.start_server()
        ann = self.resume_session(self.ann)
        self.assertEqual(ann.resumed["matches"], [])
        self.assertEqual([event.data["winners"] for event in ann.take_events()], [["ann"]])
        self.start_server()
        self.assertEqual(self.resume_session(ann).take_events(), [])

    def test_logout_resigns_leaves_rooms_and_revokes_token(self):
        self.create_room("connect4", self.ann)
        self.ann.expect_ok("session.logout")
        self.assertEqual(
            self.bob.expect_event("game.over", after=("game.action",))["reason"], "resign"
        )
        self.assertEqual(self.bob.expect_ok("lobby.list"), {"matches": []})
        self.ann.expect_error("BAD_CREDENTIALS", "session.resume", session_token=self.ann.token)
        self.start_server()
        self.connect().expect_error(
            "BAD_CREDENTIALS", "session.resume", session_token=self.ann.token
        )

    def test_reused_name_has_no_access_to_previous_matches(self):
        private = self.start_match("battleship", self.ann, self.bob, private=True)
        self.ann.expect_ok("session.logout")
        new_guest = self.create_guest("ann")
        new_guest.expect_error("NO_SUCH_MATCH", f"{private} game.history")
        new_guest.expect_error("NOT_IN_MATCH", f"{self.match} game.action", type="resign")
        self.assertEqual(new_guest.take_events(), [])
