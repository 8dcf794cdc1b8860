"""A suspended match loses no state, however long the suspension lasts."""

from tests.support.cases import FakeClockTestCase

YEAR_SECONDS = 365 * 86_400


class SuspensionTests(FakeClockTestCase):
    settings = {"ping_interval": 10**9}

    def setUp(self):
        super().setUp()
        self.ann, self.bob, self.cy = (
            self.create_guest("ann"),
            self.create_guest("bob"),
            self.create_account("cy"),
        )

    def test_suspended_match_and_its_guests_never_expire(self):
        match = self.start_match("tabletop", self.ann, self.bob, self.cy)
        self.start_server(lasting_grace=1000)
        self.advance_clock(900)
        self.start_server(missing_games=["tabletop"], lasting_grace=1000)
        self.advance_clock(YEAR_SECONDS)
        self.start_server(lasting_grace=1000)
        self.advance_clock(900)
        for client in (self.ann, self.bob, self.cy):
            self.resume_session(client).expect_ok(f"{match} game.action", type="say", text="hello")

    def test_suspended_match_resumes_with_unchanged_clocks(self):
        match = self.start_match("chess", self.ann, self.cy, clock={"seconds": 60})
        self.start_server(missing_games=["chess"])
        self.resume_session(self.cy).expect_ok("session.logout")
        self.advance_clock(YEAR_SECONDS)
        self.start_server()
        self.assertEqual(
            self.resume_session(self.ann).move(match, "e4")["clocks"], {"ann": 60, "cy": 60}
        )
        self.create_guest("cy", password="cy!").move(match, "e5")

    def test_guest_logout_is_rejected_while_persistent_match_is_suspended(self):
        match = self.start_match("tabletop", self.ann)
        self.start_server(missing_games=["tabletop"])
        self.resume_session(self.ann).expect_error("WRONG_STATE", "session.logout")
        text_client = self.create_text_client()
        text_client.send_line(f"resume {self.ann.token}")
        text_client.send_line("quit")
        self.assertFalse(text_client.transport.connected)
        self.start_server()
        self.assertEqual(self.resume_session(self.ann).resumed["matches"], [match])

    def test_abort_releases_sessions(self):
        match = self.start_match("chess", self.ann, self.bob)
        self.start_server(missing_games=["chess"])
        self.advance_clock(1000)
        self.connect("admin").expect_ok(f"{match} admin.abort")
        self.advance_clock(0)
        self.assertEqual(self.session_registry.by_player_id, {})

    def test_competition_without_its_game_records_no_forfeit(self):
        self.create_account("dee").close()
        self.connect("admin").expect_ok("admin.compete", game="chess", players=["cy", "dee"])
        self.start_server(missing_games=["chess"])
        self.advance_clock(YEAR_SECONDS)
        self.assertEqual(
            self.connect("admin").expect_ok("lobby.standings", competition=1)["played"], 0
        )

    def test_nothing_expires_while_store_is_read_only(self):
        table = self.start_match("tabletop", self.ann, self.bob)
        match = self.start_match("chess", self.ann, self.bob, clock={"seconds": 60})
        self.start_server(lasting_grace=200)
        self.store._db.execute("PRAGMA query_only = ON")
        self.connect().send_request("session.login", player="dee")
        self.advance_clock(1000)
        # Resume from a new address, whose write is deferred until the store is writable.
        client = self.connect(host="192.0.2.1")
        self.assertEqual(
            client.expect_ok("session.resume", session_token=self.bob.token)["matches"],
            [table, match],
        )
        self.store._db.execute("PRAGMA query_only = OFF")
        self.advance_clock(2)
        self.resume_session(self.ann).move(match, "e4")
        self.assertEqual(self.factory.counters.failed_commits, 1)
