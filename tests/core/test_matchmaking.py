from tests.support.cases import FakeClockTestCase


class QuickMatchTests(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.ann, self.bob, self.cy = self.create_guests("ann", "bob", "cy")

    def join_quick_match(self, client, game="connect4"):
        return client.expect_ok("lobby.join", game=game)["match"]

    def get_players(self, match):
        return self.cy.expect_ok(f"{match} game.state")["players"]

    def test_join_fills_oldest_quick_room_and_is_idempotent(self):
        self.create_room("connect4", self.cy)
        first = self.join_quick_match(self.ann)
        self.assertEqual(
            [self.join_quick_match(self.ann), self.join_quick_match(self.bob)], [first, first]
        )
        second = self.join_quick_match(self.cy)
        self.assertNotEqual(second, first)
        self.bob.expect_ok("lobby.leave")
        self.assertEqual(self.join_quick_match(self.create_guest("dee")), first)
        self.assertIsNone(self.ann.expect_event("lobby.update")["host"])

    def test_single_waiting_player_has_no_ready_timeout(self):
        match = self.join_quick_match(self.ann)
        self.advance_clock(1000)
        self.assertEqual(self.join_quick_match(self.bob), match)

    def test_ready_timeout_removes_player_despite_toggling(self):
        match = self.join_quick_match(self.ann)
        self.join_quick_match(self.bob)
        self.advance_clock(20)
        self.bob.expect_ok("lobby.ready")
        self.bob.expect_ok("lobby.ready", ready=False)
        self.ann.expect_ok("lobby.ready")
        self.advance_clock(10)
        self.bob.expect_event("lobby.closed", after=("lobby.update",))
        self.assertEqual(self.get_players(match), ["ann"])

    def test_toggling_ready_cannot_delay_room_with_free_seats(self):
        match = self.join_quick_match(self.ann, "dice")
        self.join_quick_match(self.bob, "dice")
        self.ann.expect_ok("lobby.ready")
        for _ in range(8):
            self.bob.expect_ok("lobby.ready")
            self.advance_clock(4)
            self.bob.expect_ok("lobby.ready", ready=False)
        self.assertEqual(self.get_players(match), ["ann"])

    def test_offline_player_is_removed(self):
        self.join_quick_match(self.ann)
        self.ann.close()
        match = self.join_quick_match(self.bob)
        self.assertEqual(self.get_players(match), ["bob"])
        dee = self.create_guest("dee")
        self.join_quick_match(dee)
        dee.close()
        self.assertEqual(self.get_players(match), ["bob"])

    def test_match_starts_5_seconds_after_min_players_are_ready(self):
        for client in (self.ann, self.bob, self.cy):
            self.join_quick_match(client, "dice")
        self.ann.expect_ok("lobby.ready")
        self.bob.expect_ok("lobby.ready")
        self.advance_clock(5)
        self.assertEqual(
            self.ann.expect_event("game.start", after=("lobby.update",))["players"], ["ann", "bob"]
        )
        self.cy.expect_event("lobby.closed", after=("lobby.update",))

    def test_quick_room_rejects_manual_start(self):
        match = self.join_quick_match(self.ann)
        self.join_quick_match(self.bob)
        self.ann.expect_error("NOT_ALLOWED", f"{match} lobby.start")

    def test_join_requires_exactly_one_of_game_match_id_and_invite(self):
        self.ann.expect_error("BAD_DATA", "m1 lobby.join", game="connect4")
        self.ann.expect_error("BAD_DATA", "lobby.join", game="connect4", invite="x")
        self.ann.expect_error("BAD_DATA", "lobby.join")
