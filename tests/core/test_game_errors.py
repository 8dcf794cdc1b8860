"""An exception in a game affects at most its own match."""

from gamesrv.core.lobby.room_service import RoomService
from tests.support.cases import FakeClockTestCase
from tests.support.fixture_games import FailingGame


class GameErrorTests(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.clients = self.ann, self.bob, self.cy = self.create_guests("ann", "bob", "cy")
        self.other_match = self.start_match("tic-tac-toe", self.ann, self.bob)
        self.addCleanup(self.check_error_isolation)

    def check_error_isolation(self):
        """The error is logged and not sent to clients. Other matches and a restart still work."""
        self.assertNotIn("the secret", str([client.transcript for client in self.clients]))
        self.ann.move(self.other_match, 4)
        self.start_server()
        self.resume_session(self.bob).move(self.other_match, 0)
        self.assertNotEqual(self.flushLoggedErrors(), [])

    def start_faulty_match(self, hook):
        return self.start_match("faulty", *self.clients, options={"hook": hook})

    def test_error_in_setup_aborts_match(self):
        match = self.create_room("faulty", *self.clients, options={"hook": "setup"})
        self.ann.expect_ok(f"{match} lobby.start")
        self.assertEqual(
            self.cy.expect_event("game.over", after=("lobby.update",))["reason"], "aborted"
        )
        self.assertEqual(self.cy.expect_ok(f"{match} game.state")["status"], "over")

    def test_error_in_action_is_rejected_and_rolled_back(self):
        match = self.start_faulty_match("none")
        self.ann.move(match, "fine")
        for move in ("raise", "exit", "not json", "server field"):
            self.bob.expect_error("INTERNAL", f"{match} game.action", type="move", move=move)
        state = self.bob.expect_ok(f"{match} game.state")
        self.assertEqual((state["view"], state["turn"], state["seq"]), ({"count": 1}, ["bob"], 2))

    def test_non_string_timer_name_rejects_action(self):
        match = self.start_faulty_match("none")
        self.ann.expect_error("INTERNAL", f"{match} game.action", type="move", move="odd timer")
        self.ann.move(match, "fine")

    def test_undecodable_snapshot_is_not_stored(self):
        match = self.start_match("table", self.ann)
        self.room_registry.by_id[match].match.executor.game.players[0] = 7
        list(self.get_service(RoomService).save_snapshots())
        self.assertIsNone(self.room_registry.by_id[match].match.snapshot)

    def test_repeated_game_errors_are_logged_three_times(self):
        match = self.start_faulty_match("none")
        for _ in range(20):
            self.ann.expect_error("INTERNAL", f"{match} game.action", type="move", move="raise")
        self.assertEqual(len(self._observer.getErrors()), 3)

    def test_error_in_view_yields_null_view(self):
        match = self.start_faulty_match("view")
        self.ann.move(match, "fine")
        self.assertIsNone(self.ann.expect_ok(f"{match} game.state")["view"])

    def test_error_in_legal_moves_omits_legal_field(self):
        match = self.start_faulty_match("legal_moves")
        self.assertNotIn("legal", self.ann.expect_ok(f"{match} game.state"))
        self.ann.move(match, "fine")

    def test_error_in_timer_fired_is_rolled_back(self):
        match = self.start_faulty_match("timer_fired")
        self.advance_clock(100)
        state = self.ann.expect_ok(f"{match} game.state")
        self.assertEqual((state["view"], state["seq"]), ({"count": 0}, 2))

    def test_error_in_dropped_out_ends_match(self):
        match = self.start_faulty_match("dropped_out")
        self.ann.expect_ok(f"{match} game.action", type="resign")
        self.assertEqual(
            self.bob.expect_event("game.over", after=("game.action",))["winners"], ["bob", "cy"]
        )

    def test_match_is_aborted_if_rollback_fails(self):
        match = self.start_faulty_match("none")
        self.patch(FailingGame, "always_raises", True)
        self.ann.expect_error("INTERNAL", f"{match} game.action", type="move", move="raise")
        self.assertEqual(self.ann.expect_event("game.over")["reason"], "aborted")
        self.assertEqual(self.bob.expect_event("game.over")["reason"], "aborted")

    def test_resignation_gets_reply_if_rollback_fails(self):
        match = self.start_faulty_match("none")
        self.patch(FailingGame, "always_raises", True)
        self.assertEqual(self.ann.expect_ok(f"{match} game.action", type="resign")["turn"], [])
