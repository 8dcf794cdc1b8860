from tests.support.cases import FakeClockTestCase


class ClockTestCase(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.ann, self.bob, self.cy = self.create_guests("ann", "bob", "cy")

    def start_game(self, game="connect4", *other_players, **settings):
        self.match = self.start_match(game, self.ann, self.bob, *other_players, **settings)
        self.action_command = f"{self.match} game.action"

    def get_state(self):
        return self.bob.expect_ok(f"{self.match} game.state")

    def assert_timeout_in(self, seconds, winners):
        self.advance_clock(seconds - 0.01)
        self.assertEqual(self.get_state()["status"], "playing")
        self.advance_clock(0.02)
        result = self.get_state()["result"]
        self.assertEqual((result["reason"], result["winners"]), ("timeout", winners))
        return result


class ClockTests(ClockTestCase):
    def test_only_current_players_clock_runs_and_move_adds_increment(self):
        self.start_game(clock={"seconds": 60, "increment": 2})
        self.advance_clock(10.5)
        self.assertEqual(self.get_state()["clocks"], {"ann": 49.5, "bob": 60})
        self.assertEqual(self.ann.move(self.match, 3)["clocks"], {"ann": 51.5, "bob": 60})
        self.assertEqual(self.bob.expect_event("game.action")["clocks"], {"ann": 51.5, "bob": 60})
        self.assertEqual(self.assert_timeout_in(60, ["ann"])["clocks"], {"ann": 51.5, "bob": 0})
        self.bob.expect_error("WRONG_STATE", self.action_command, type="move", move=3)
        self.assertEqual([event.command for event in self.ann.take_events()], ["game.over"])

    def test_move_time_limit_resets_at_each_move(self):
        self.start_game(clock={"move_seconds": 5})
        for client in (self.ann, self.bob, self.ann):
            self.advance_clock(4.99)
            self.assertEqual(client.move(self.match, 3)["clocks"], {"ann": 5, "bob": 5})
        self.assert_timeout_in(5, ["ann"])

    def test_timeout_is_rescheduled_for_player_with_less_time(self):
        self.start_game(clock={"seconds": 60})
        self.advance_clock(55)
        self.ann.move(self.match, 3)
        self.advance_clock(10)
        self.bob.move(self.match, 3)
        self.assert_timeout_in(5, ["bob"])

    def test_non_move_actions_and_rejected_moves_do_not_reset_clock(self):
        self.start_game("pig", clock={"move_seconds": 10})
        self.advance_clock(6)
        self.ann.expect_ok(self.action_command, type="draw")
        self.ann.expect_ok(self.action_command, type="wave")
        self.ann.expect_error("BAD_DATA", self.action_command, type="move", move="stall")
        self.assert_timeout_in(4, ["bob"])

    def test_rollback_of_rejected_move_preserves_clocks(self):
        self.start_game("tic-tac-toe", clock={"seconds": 10, "increment": 1})
        self.advance_clock(3.333)
        self.ann.move(self.match, 4)
        self.advance_clock(6)
        self.bob.expect_error("ILLEGAL_MOVE", self.action_command, type="move", move=4)
        self.assertEqual(self.assert_timeout_in(4, ["ann"])["clocks"]["ann"], 7.667)

    def test_clocks_run_concurrently_during_simultaneous_turns(self):
        self.start_game("battleship", clock={"seconds": 30})
        self.assert_timeout_in(30, [])
        self.start_game("battleship", clock={"seconds": 30})
        self.advance_clock(10)
        self.bob.expect_ok(self.action_command, type="place", ships="random")
        self.assertEqual(self.assert_timeout_in(20, ["bob"])["clocks"], {"ann": 0, "bob": 20})

    def test_three_player_match_continues_after_one_timeout(self):
        self.start_game("pig", self.cy, clock={"move_seconds": 5})
        self.advance_clock(5)
        event = self.cy.expect_event("game.event")
        self.assertEqual(
            (event["players"], event["reason"], event["turn"]), (["ann"], "timeout", ["bob"])
        )
        self.assert_timeout_in(5, ["cy"])

    def test_downtime_is_not_charged_to_clocks(self):
        self.start_game(clock={"seconds": 60})
        self.advance_clock(20)
        self.ann.move(self.match, 3)
        self.start_server()
        self.ann, self.bob = self.resume_session(self.ann), self.resume_session(self.bob)
        self.assertEqual(self.get_state()["clocks"], {"ann": 40, "bob": 60})
        self.assert_timeout_in(60, ["ann"])

    def test_create_rejects_invalid_clock(self):
        for clock in [
            {},
            {"seconds": 0},
            {"seconds": True},
            {"seconds": 1e300},
            {"increment": 2},
            {"seconds": 5, "increment": -1},
            {"seconds": 5, "move_seconds": 5},
            {"move_seconds": 5, "increment": 1},
            {"seconds": 5, "minutes": 5},
            300,
        ]:
            self.ann.expect_error("BAD_DATA", "lobby.create", game="connect4", clock=clock)
        self.ann.expect_error("BAD_DATA", "lobby.create", game="table", clock={"seconds": 5})

    def test_quick_clock_option_sets_quick_match_clocks(self):
        self.start_server(quick_clock=("20/move", "chess = 300+2", "reversi=none", "pig=60"))
        ann = self.resume_session(self.ann)
        clocks_by_game = {
            game["game"]: game["quick"]["clock"]
            for game in ann.expect_ok("lobby.games")["games"]
            if game["quick"]
        }
        self.assertEqual(
            [clocks_by_game[game] for game in ("connect4", "chess", "reversi", "pig", "table")],
            [{"move_seconds": 20}, {"seconds": 300, "increment": 2}, None, {"seconds": 60}, None],
        )
        ann.expect_ok("lobby.join", game="chess")
        self.assertEqual(
            ann.expect_event("lobby.update")["settings"]["clock"], clocks_by_game["chess"]
        )


class MoveTimeoutTests(ClockTestCase):
    def test_move_timeout_ends_match_without_clock(self):
        self.start_game()
        self.assertNotIn("clocks", self.get_state())
        for client in (self.ann, self.bob, self.ann):
            self.advance_clock(1700)
            client.move(self.match, 3)
        self.assert_timeout_in(1800, ["ann"])

    def test_only_moves_reset_move_timeout(self):
        self.start_game("pig")
        self.advance_clock(1000)
        self.ann.expect_ok(self.action_command, type="wave")
        self.ann.expect_ok(self.action_command, type="draw")
        self.assert_timeout_in(800, ["bob"])

    def test_opponents_action_does_not_reset_move_timeout(self):
        self.start_game("battleship")
        self.advance_clock(1000)
        self.bob.expect_ok(self.action_command, type="place", ships="random")
        self.start_server()
        self.ann, self.bob = self.resume_session(self.ann), self.resume_session(self.bob)
        self.assert_timeout_in(800, ["bob"])

    def test_move_timeout_ends_match_with_no_player_in_turn(self):
        self.start_server(game=("tests.support.fixture_games:NoTurnGame",))
        self.ann, self.bob = self.resume_session(self.ann), self.resume_session(self.bob)
        for clock in (None, {"move_seconds": 5}):
            self.start_game("standoff", clock=clock)
            self.advance_clock(1000)
            self.ann.expect_ok(self.action_command, type="stare")
            self.assert_timeout_in(1800, [])
