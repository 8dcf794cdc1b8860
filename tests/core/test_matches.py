import json

from gamesrv.util.quoting import format_suggestion
from tests.support.cases import FakeClockTestCase
from tests.support.client import Event

X_WINS = [0, 3, 1, 4, 2]


class MatchTestCase(FakeClockTestCase):
    settings = {"ping_interval": 10**6}
    game = "tic-tac-toe"

    def setUp(self):
        super().setUp()
        self.ann, self.bob, self.cy = self.create_guests("ann", "bob", "cy")
        self.match = self.start_match(self.game, self.ann, self.bob)
        self.action_command = f"{self.match} game.action"

    def get_state(self, client=None):
        return (client or self.ann).expect_ok(f"{self.match} game.state")


class ActionTests(MatchTestCase):
    def test_actor_gets_reply_and_others_get_event(self):
        self.cy.expect_ok(f"{self.match} game.watch")
        self.assertEqual(self.ann.move(self.match, 4), {"seq": 2, "turn": ["bob"]})
        event_data = {"type": "move", "player": "ann", "move": 4, "seq": 2, "turn": ["bob"]}
        for client in (self.bob, self.cy):
            self.assertEqual(client.take_events(), [Event(self.match, "game.action", event_data)])
        self.assertEqual(self.ann.take_events(), [])

    def test_result_is_sent_to_all_and_stays_readable(self):
        self.cy.expect_ok(f"{self.match} game.watch")
        self.play_moves(self.match, [self.ann, self.bob], X_WINS)
        result = {"winners": ["ann"], "ranks": {"ann": 1, "bob": 2}, "reason": "win", "seq": 7}
        result |= {"turn": [], "view": {"board": ["XXX", "OO.", "..."]}, "legal": []}
        for client in (self.ann, self.bob, self.cy):
            self.assertEqual(client.expect_event("game.over", after=("game.action",)), result)
        self.assertEqual(self.room_registry.by_id, {})
        self.assertEqual((self.get_state()["status"], self.get_state()["result"]), ("over", result))
        self.assertEqual(self.cy.expect_ok(f"{self.match} game.watch")["result"], result)
        self.bob.expect_error("WRONG_STATE", self.action_command, type="move", move=8)
        self.cy.expect_error("WRONG_STATE", f"{self.match} lobby.join")
        self.bob.expect_ok(f"{self.match} lobby.leave")

    def test_rejected_action_changes_no_state_and_sends_no_event(self):
        self.play_moves(self.match, [self.ann, self.bob], [4, 0])
        self.bob.take_events()
        before = self.get_state()
        for code, expected_value, data in [
            ("ILLEGAL_MOVE", "4", {"type": "move", "move": 4}),
            ("ILLEGAL_MOVE", "0 to 8", {"type": "move", "move": -1}),
            ("ILLEGAL_MOVE", "0 to 8", {"type": "move", "move": 10**100}),
            ("BAD_DATA", "bool", {"type": "move", "move": True}),
            ("BAD_DATA", "float", {"type": "move", "move": 4.0}),
            ("BAD_DATA", "0 to 8", {"type": "move", "move": "5"}),
            ("BAD_DATA", "'move'", {"type": "move"}),
            ("BAD_DATA", "'type'", {"move": 5}),
            ("BAD_DATA", "'type'", {"type": ["move"], "move": 5}),
            ("BAD_DATA", "'cell'", {"type": "move", "move": 5, "cell": 5}),
            ("BAD_DATA", "'move'", {"type": "resign", "move": 5}),
            ("BAD_DATA", format_suggestion("Move", ["move"]), {"type": "Move", "move": 5}),
            ("BAD_DATA", "'setup'", {"type": "setup"}),
            ("BAD_DATA", "'after'", {"type": "move", "move": 5, "after": True}),
            ("BAD_DATA", "after", {"type": "move", "move": 5, "after": 4}),
        ]:
            self.assertIn(expected_value, self.ann.expect_error(code, self.action_command, **data))
        self.assertIn(
            "ann", self.bob.expect_error("NOT_YOUR_TURN", self.action_command, type="move", move=5)
        )
        self.cy.expect_error("NOT_IN_MATCH", self.action_command, type="move", move=5)
        self.assertIn(
            "game.action", self.ann.expect_error("BAD_DATA", "game.action", type="resign")
        )
        for match in ("m9", "m01", "m" + "9" * 30, "nonsense"):
            self.ann.expect_error("NO_SUCH_MATCH", f"{match} game.action", type="resign")
        self.assertEqual((self.get_state(), self.bob.take_events()), (before, []))

    def test_player_can_resign_out_of_turn(self):
        self.assertEqual(
            self.bob.expect_ok(self.action_command, type="resign"), {"seq": 2, "turn": []}
        )
        self.assertEqual(self.ann.expect_event("game.action")["type"], "resign")
        result = self.ann.expect_event("game.over")
        self.assertEqual((result["winners"], result["reason"]), (["ann"], "resign"))

    def test_draw_requires_both_offers_and_move_declines_offer(self):
        self.bob.expect_ok(self.action_command, type="draw")
        self.bob.expect_error("WRONG_STATE", self.action_command, type="draw")
        self.assertEqual(self.get_state()["draw_offers"], ["bob"])
        self.ann.move(self.match, 4)
        self.ann.expect_ok(self.action_command, type="draw")
        self.assertEqual(self.get_state()["draw_offers"], ["ann"])
        self.bob.expect_ok(self.action_command, type="draw")
        result = self.ann.expect_event("game.over", after=("game.action",))
        self.assertEqual(
            (result["winners"], result["ranks"], result["reason"]),
            ([], {"ann": 1, "bob": 1}, "draw"),
        )

    def test_stale_check_precedes_other_checks(self):
        self.ann.move(self.match, 0, after=1)
        self.ann.expect_error("STALE", self.action_command, type="move", move=0, after=1)
        self.bob.move(self.match, 3, after=1)
        self.ann.expect_error("STALE", self.action_command, type="move", move=8, after=1)
        self.play_moves(self.match, [self.ann, self.bob], X_WINS[2:])
        self.ann.expect_error("STALE", self.action_command, type="move", move=2, after=5)

    def test_views_option_adds_view_and_legal_moves(self):
        bob, cy = (
            self.resume_session(self.bob, views=True),
            self.resume_session(self.cy, views=True),
        )
        cy.expect_ok(f"{self.match} game.watch")
        self.ann.move(self.match, 4)
        self.assertEqual(
            bob.expect_event("game.action", after=("game.state",))["legal"],
            [0, 1, 2, 3, 5, 6, 7, 8],
        )
        self.assertEqual(cy.expect_event("game.action")["view"], {"board": ["...", ".X.", "..."]})
        reply = bob.move(self.match, 0)
        self.assertEqual((reply["view"], reply["legal"]), ({"board": ["O..", ".X.", "..."]}, []))
        last = bob.expect_ok(self.action_command, type="resign")
        self.assertEqual((last["view"], last["turn"]), (reply["view"], []))

    def test_match_over_size_limit_accepts_only_resignation(self):
        self.start_server(max_match_bytes=100)
        ann = self.resume_session(self.ann)
        self.assertIn(
            "--max-match-bytes", ann.expect_error("LIMIT", self.action_command, type="move", move=4)
        )
        ann.expect_ok(self.action_command, type="resign")


class SpectatorTests(MatchTestCase):
    def test_unwatch_stops_events(self):
        self.assertEqual(self.cy.expect_ok(f"{self.match} game.watch")["legal"], [])
        self.cy.expect_ok(f"{self.match} game.unwatch")
        self.ann.move(self.match, 4)
        self.assertEqual(self.cy.take_events(), [])

    def test_player_cannot_watch_own_match(self):
        self.ann.expect_error("NOT_ALLOWED", f"{self.match} game.watch")

    def test_room_without_spectators_denies_read_access(self):
        match = self.start_match("connect4", self.ann, self.bob, spectators=False)
        for command in ("game.watch", "game.state", "game.history"):
            self.cy.expect_error("NOT_ALLOWED", f"{match} {command}")

    def test_invited_spectator_keeps_access_after_match(self):
        created = self.ann.expect_ok("lobby.create", game="connect4", private=True)
        match = self.cy.expect_ok("game.watch", invite=created["invite"])["match"]
        self.bob.expect_ok("lobby.join", invite=created["invite"])
        self.ann.expect_ok(f"{match} lobby.start")
        self.ann.expect_ok(f"{match} game.action", type="resign")
        self.assertEqual(self.cy.expect_ok(f"{match} game.state")["status"], "over")
        dee = self.create_guest("dee")
        dee.expect_error("NO_SUCH_MATCH", f"{match} game.history")
        dee.expect_ok(f"{match} game.history", invite=created["invite"])

    def test_history_equals_sent_events_and_after_skips_entries(self):
        self.cy.expect_ok(f"{self.match} game.watch")
        self.play_moves(self.match, [self.ann, self.bob], X_WINS[:4])
        running = self.cy.expect_ok(f"{self.match} game.history", after=3)["events"]
        self.assertEqual([event["seq"] for event in running], [4, 5])
        self.ann.move(self.match, X_WINS[4])
        sent_events = [(event.command, event.data) for event in self.cy.take_events()]
        history = self.cy.expect_ok(f"{self.match} game.history", after=1)["events"]
        self.assertEqual([(event["command"], event["data"]) for event in history], sent_events)
        self.assertEqual(
            self.cy.expect_ok(f"{self.match} game.history", after=10**30), {"events": []}
        )


class SizeTests(MatchTestCase):
    game = "wall"

    def test_action_with_oversized_event_is_rejected_and_rolled_back(self):
        self.ann.expect_error("LIMIT", self.action_command, type="post", text="x", times=70_000)
        self.assertEqual(self.get_state()["view"], {"posts": []})

    def test_long_history_is_paginated(self):
        for _ in range(300):
            self.ann.expect_ok(self.action_command, type="post", text="x", times=1000)
        self.ann.expect_ok(self.action_command, type="resign")
        pages = [self.cy.expect_ok(f"{self.match} game.history")]
        while "next" in pages[-1]:
            pages.append(self.cy.expect_ok(f"{self.match} game.history", cursor=pages[-1]["next"]))
        sequence_numbers = [event["seq"] for page in pages for event in page["events"]]
        self.assertEqual(sequence_numbers, list(range(1, 304)))

    def test_large_view_is_paginated_consistently(self):
        text = '\u20ac"\\'
        for _ in range(10):
            self.ann.expect_ok(self.action_command, type="post", text=text, times=3000)
        page, parts = self.get_state(), []
        self.assertTrue(page["paged"])
        self.bob.expect_ok(self.action_command, type="post", text="late")
        while "next" in page:
            page = self.ann.expect_ok(f"{self.match} game.state", cursor=page["next"])
            parts.append(page["part"])
        self.assertEqual(json.loads("".join(parts)), {"view": {"posts": [text * 3000] * 10}})
        self.ann.expect_error("BAD_DATA", f"{self.match} game.state", cursor="1")
        self.assertTrue(self.resume_session(self.bob).expect_event("game.state")["paged"])
