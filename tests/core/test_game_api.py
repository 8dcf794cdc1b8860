"""The game API with randomness, timers, live actions and persistent games."""

from gamesrv.core.lobby.suspended_matches import SuspendedMatches
from gamesrv.core.matches import match as match_module
from tests.support.cases import FakeClockTestCase
from tests.support.fixture_games import PersistentGameV1


class GameApiTestCase(FakeClockTestCase):
    settings = {"ping_interval": 10**6, "grace": 30}

    def setUp(self):
        super().setUp()
        self.clients = self.ann, self.bob, self.cy = self.create_guests("ann", "bob", "cy")

    def get_view(self, client, match):
        return client.expect_ok(f"{match} game.state")["view"]


class DiceTests(GameApiTestCase):
    def test_secret_is_visible_only_to_its_seat(self):
        match = self.create_room("dice", self.ann, self.bob, options={"sides": 10**9})
        self.cy.expect_ok(f"{match} game.watch")
        self.ann.expect_ok(f"{match} lobby.start")
        hands = [
            client.expect_event("game.event", after=("lobby.update", "game.start")).get("hand")
            for client in self.clients
        ]
        self.assertEqual(hands, [self.get_view(client, match)["hand"] for client in self.clients])
        self.assertEqual((len(set(hands)), hands[2]), (3, None))
        self.assertEqual(
            self.ann.move(match, "roll")["hand"], self.get_view(self.ann, match)["hand"]
        )
        self.assertNotIn("hand", self.bob.expect_event("game.action"))

    def test_rejected_action_is_rolled_back(self):
        match = self.start_match("dice", self.ann, self.bob, options={"sides": 10**9})
        before = self.get_view(self.ann, match)
        self.ann.expect_error("ILLEGAL_MOVE", f"{match} game.action", type="move", move="peek")
        self.assertEqual(self.get_view(self.ann, match), before)

    def test_random_values_are_identical_after_restart(self):
        match = self.start_match("dice", self.ann, self.bob, options={"sides": 10**9})
        hand = self.ann.move(match, "roll")["hand"]
        self.start_server()
        self.assertEqual(self.get_view(self.resume_session(self.ann), match), {"hand": hand})

    def test_match_continues_after_dropout_and_ranks_follow_dropout_order(self):
        match = self.start_match("dice", *self.clients)
        action_command = f"{match} game.action"
        self.assertEqual(self.ann.expect_ok(action_command, type="resign")["turn"], ["bob"])
        self.ann.expect_error("WRONG_STATE", action_command, type="draw")
        self.play_moves(match, [self.bob, self.cy], ["roll"] * 3)
        self.cy.close()
        self.advance_clock(30)
        self.assertEqual(
            self.ann.expect_event("game.over", after=("game.event", "game.action", "lobby.update"))[
                "ranks"
            ],
            {"ann": 3, "bob": 1, "cy": 2},
        )

    def test_game_timer_fires_once_and_sends_its_event(self):
        self.start_match("dice", self.ann, self.bob, options={"seconds": 10})
        self.ann.take_events()
        self.advance_clock(100)
        timer_event = {"type": "timer", "name": "turn", "skipped": "ann", "seq": 3, "turn": ["bob"]}
        self.assertEqual([event.data for event in self.ann.take_events()], [timer_event])

    def test_move_is_accepted_before_timer_and_rejected_after(self):
        match = self.start_match("dice", self.ann, self.bob, options={"seconds": 10})
        self.advance_clock(9.99)
        self.ann.move(match, "roll")
        self.advance_clock(10.01)
        self.bob.expect_error("NOT_YOUR_TURN", f"{match} game.action", type="move", move="roll")

    def test_downtime_is_not_charged_to_game_timer(self):
        match = self.start_match("dice", self.ann, self.bob, options={"seconds": 10})
        self.advance_clock(4)
        self.ann.expect_ok(f"{match} game.action", type="draw")
        self.start_server()
        ann = self.resume_session(self.ann)
        self.advance_clock(5.9)
        self.assertEqual(ann.expect_ok(f"{match} game.state")["turn"], ["ann"])
        self.advance_clock(0.2)
        self.assertEqual(ann.expect_ok(f"{match} game.state")["turn"], ["bob"])


class RaceTests(GameApiTestCase):
    def test_live_action_is_not_stored_and_timer_ends_match(self):
        match = self.start_match("race", *self.clients)
        action_command = f"{match} game.action"
        self.assertEqual(self.cy.expect_ok(action_command, type="progress", score=3)["seq"], 1)
        self.assertEqual(
            self.ann.expect_event("game.live"), {"type": "progress", "player": "cy", "score": 3}
        )
        self.bob.expect_ok(action_command, type="finish", score=9)
        self.assertEqual(self.ann.expect_ok(action_command, type="finish", score=7)["turn"], ["cy"])
        self.advance_clock(90)
        self.assertEqual(
            self.cy.expect_event("game.over", after=("game.action", "game.event"))["ranks"],
            {"ann": 2, "bob": 1, "cy": 3},
        )
        history = self.cy.expect_ok(f"{match} game.history")["events"]
        event_types = [event["data"].get("type") for event in history]
        self.assertEqual(event_types, [None, "finish", "finish", "timer", None])


class PersistentGameTests(GameApiTestCase):
    def setUp(self):
        super().setUp()
        self.match = self.start_match("table", self.ann)
        self.action_command = f"{self.match} game.action"

    def test_late_joiner_receives_state_and_seat(self):
        self.ann.expect_ok(self.action_command, type="put", token="elf", at=1)
        self.ann.expect_ok(self.action_command, type="hide", token="trap", at=2)
        self.bob.expect_ok(f"{self.match} lobby.join")
        self.assertEqual(
            self.bob.expect_event("game.state", after=("lobby.update",))["view"],
            {"tokens": {"elf": 1}},
        )
        self.assertEqual(self.ann.expect_event("game.event")["players"], ["bob"])
        self.bob.expect_error("NOT_ALLOWED", self.action_command, type="hide", token="gold", at=3)

    def test_rejoining_player_gets_previous_seat(self):
        self.ann.expect_ok(self.action_command, type="hide", token="trap", at=2)
        self.bob.expect_ok(f"{self.match} lobby.join")
        self.ann.expect_ok(f"{self.match} lobby.leave")
        self.cy.expect_ok(f"{self.match} lobby.join")
        self.start_server()
        ann = self.resume_session(self.ann)
        ann.expect_ok(f"{self.match} lobby.join")
        self.assertEqual(self.get_view(ann, self.match), {"tokens": {"trap": 2}})

    def test_absence_does_not_forfeit_persistent_game(self):
        self.ann.close()
        self.advance_clock(10_000)
        self.resume_session(self.ann).expect_ok(self.action_command, type="put", token="elf", at=1)

    def test_persistent_game_ends_when_last_player_leaves(self):
        self.ann.expect_ok(f"{self.match} lobby.leave")
        self.assertEqual(self.bob.expect_ok(f"{self.match} game.state")["status"], "over")

    def test_restart_replays_from_snapshot_and_keeps_full_history(self):
        for at in range(450):
            self.ann.expect_ok(self.action_command, type="put", token="elf", at=at)
        self.start_server()
        ann = self.resume_session(self.ann)
        self.assertEqual(len(self.room_registry.by_id[self.match].match.journal.recent), 51)
        self.assertEqual(self.get_view(ann, self.match), {"tokens": {"elf": 449}})
        events = ann.expect_ok(f"{self.match} game.history", after=1)["events"]
        self.assertEqual([event["data"]["at"] for event in events], list(range(450)))

    def send_during_snapshot(self, command, **data):
        """Send `command` after a snapshot is captured and before it is stored, then restart."""
        self.patch(match_module, "ENTRIES_PER_SNAPSHOT", 1)
        self.ann.send_request(self.action_command, type="put", token="elf", at=1)
        self.run_one_iteration()
        self.ann.send_request(command, **data)
        self.assertEqual([self.ann.read_reply().code for _ in range(2)], ["OK", "OK"])
        self.advance_clock(0)
        self.start_server()

    def test_action_during_snapshot_is_not_lost(self):
        self.send_during_snapshot(self.action_command, type="put", token="orc", at=2)
        ann = self.resume_session(self.ann)
        self.assertEqual(self.get_view(ann, self.match), {"tokens": {"elf": 1, "orc": 2}})
        self.assertEqual(self.room_registry.by_id[self.match].match.journal.recent, [])

    def test_snapshot_does_not_restore_match_that_ended_concurrently(self):
        self.send_during_snapshot(f"{self.match} lobby.leave")
        self.assertEqual(
            (self.room_registry.by_id, self.get_service(SuspendedMatches).by_id), ({}, {})
        )

    def test_backup_yields_between_snapshots(self):
        matches = [self.match, self.start_match("table", self.bob)]

        def save_slowly(table):
            self.clock.rightNow += 1
            return [table.tokens, table.hidden]

        def count_snapshots():
            return sum(
                self.room_registry.by_id[match].match.snapshot is not None for match in matches
            )

        self.patch(PersistentGameV1, "save", save_slowly)
        operator = self.connect("admin")
        operator.send_request("admin.backup")
        while not count_snapshots():
            self.run_one_iteration()
        self.assertEqual(count_snapshots(), 1)
        self.assertEqual((operator.read_reply().code, count_snapshots()), ("OK", 2))

    def test_newer_game_version_migrates_snapshot_and_older_version_suspends_match(self):
        self.ann.expect_ok(self.action_command, type="put", token="elf", at=4)
        self.factory.close()
        self.start_server(game=("tests.support.fixture_games:PersistentGameV2",))
        ann = self.resume_session(self.ann)
        self.assertEqual(self.get_view(ann, self.match), {"tokens": {"elf": 40}})
        ann.expect_ok(self.action_command, type="put", token="orc", at=5)
        self.factory.close()
        self.start_server()
        self.resume_session(ann).expect_error("UNAVAILABLE", f"{self.match} game.state")
