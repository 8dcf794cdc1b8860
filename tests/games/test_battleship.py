import re
import shutil

from tests.support.cases import FakeClockTestCase


def create_fleet(x, rows):
    lengths = [5, 4, 3, 3, 2]
    return [
        {"x": x, "y": y, "length": length, "direction": "right"}
        for y, length in zip(rows, lengths, strict=True)
    ]


FLEET = create_fleet(0, range(5))


class PlacementTests(FakeClockTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.create_guests("ann", "bob")
        self.match = self.start_match("battleship", self.ann, self.bob)
        self.command = f"{self.match} game.action"

    def test_simultaneous_placements_are_both_accepted(self):
        self.bob.send_request(self.command, type="place", ships="random")
        self.ann.send_request(self.command, type="place", ships=FLEET)
        self.assertEqual(self.bob.read_reply().data, {"seq": 2, "turn": ["ann"]})
        self.assertEqual(self.ann.read_reply().data, {"seq": 3, "turn": ["ann"]})
        view = self.bob.expect_ok(f"{self.match} game.state")["view"]
        self.assertEqual(view["phase"], "shooting")
        self.assertEqual(["".join(sea).count("S") for sea in view["seas"].values()], [0, 17])

    def test_invalid_fleet_is_rejected_without_changing_state(self):
        for code, expected_text, ships in [
            ("ILLEGAL_MOVE", "5, 4, 3, 3 and 2", FLEET[:4]),
            ("ILLEGAL_MOVE", "5, 4, 3, 3 and 2", [*FLEET[:4], FLEET[4] | {"length": 10**18}]),
            ("ILLEGAL_MOVE", "Ship 1 (length 5)", create_fleet(6, range(5))),  # Off the board.
            ("ILLEGAL_MOVE", "Ship 5 (length 2)", create_fleet(0, [0, 1, 2, 3, -1])),
            ("ILLEGAL_MOVE", "Ship 5 (length 2)", create_fleet(0, [0, 1, 2, 3, 3])),  # Overlaps.
            ("BAD_DATA", "direction", [FLEET[0] | {"direction": "up"}]),
            ("BAD_DATA", "'colour'", [FLEET[0] | {"colour": "red"}]),
            ("BAD_DATA", "'ships[0].y'", [{"x": 0}]),
            ("BAD_DATA", "'ships'", "any"),
        ]:
            self.assertIn(
                expected_text, self.ann.expect_error(code, self.command, type="place", ships=ships)
            )
        state = self.ann.expect_ok(f"{self.match} game.state")
        self.assertEqual((state["seq"], state["view"]["seas"]["ann"]), (1, ["." * 10] * 10))

    def test_shot_requires_both_fleets_and_an_untried_cell(self):
        ann, bob, command = self.ann, self.bob, self.command
        message = ann.expect_error("ILLEGAL_MOVE", command, type="move", move=[0, 0])
        self.assertIn('"type":"place"', message)
        ann.expect_ok(command, type="place", ships=FLEET)
        ann.expect_error("NOT_YOUR_TURN", command, type="place", ships=FLEET)
        bob.expect_ok(command, type="place", ships=FLEET)
        ann.expect_error("ILLEGAL_MOVE", command, type="place", ships="random")
        ann.expect_error("ILLEGAL_MOVE", command, type="move", move=[10, 0])
        ann.expect_error("BAD_DATA", command, type="move", move=[1, 2, 3])
        self.assertEqual(ann.move(self.match, [0, 4])["result"], "hit")
        self.assertEqual(bob.move(self.match, [9, 9])["result"], "miss")
        ann.expect_error("ILLEGAL_MOVE", command, type="move", move=[0, 4])
        self.assertEqual(ann.move(self.match, [1, 4])["result"], "sunk")

    def test_game_over_reveals_opposing_fleet(self):
        self.ann.expect_ok(self.command, type="place", ships=FLEET)
        self.bob.expect_ok(self.command, type="resign")
        result = self.bob.expect_event("game.over", after=("game.action",))
        self.assertEqual(result["view"]["seas"]["ann"][0], "SSSSS.....")


class HiddenFleetTests(FakeClockTestCase):
    def record_transcripts(self, ships):
        """Return every line that the opponent and a spectator receive when ann places `ships`."""
        shutil.rmtree(self.data)
        self.start_server()
        ann = self.create_guest("ann")
        bob, eve = self.create_guest("bob", views=True), self.create_guest("eve", views=True)
        match = self.start_match("battleship", ann, bob)
        eve.expect_ok(f"{match} game.watch")
        ann.expect_error("ILLEGAL_MOVE", f"{match} game.action", type="place", ships=ships[1:])
        ann.expect_ok(f"{match} game.action", type="place", ships=ships)
        bob.expect_ok(f"{match} game.action", type="place", ships=FLEET)
        self.play_moves(match, [ann, bob], [[0, 0], [0, 4], [9, 9], [1, 4], [5, 5], [9, 9], [6, 6]])
        bob.expect_error("ILLEGAL_MOVE", f"{match} game.action", type="move", move=[0, 4])
        eve.expect_error("NOT_IN_MATCH", f"{match} game.action", type="move", move=[0, 0])
        clients = [bob, eve]
        for client in clients:
            client.take_events()
        self.start_server()
        clients += [self.resume_session(client, views=True) for client in clients]
        for client in clients[2:]:
            client.expect_ok(f"{match} game.state")
            client.expect_ok(f"{match} game.history")
            client.expect_ok("lobby.list")
            client.expect_ok("session.who", player="ann")
        own_action = self.resume_session(ann).expect_ok(f"{match} game.history")["events"][1][
            "data"
        ]
        self.assertEqual(own_action["ships"], ships)
        token_pattern = re.compile(r'"(session_token|invite)":"[^"]*"')
        return [[token_pattern.sub("", line) for line in client.transcript] for client in clients]

    def test_transcripts_do_not_depend_on_hidden_ship_positions(self):
        other_fleet = [*create_fleet(3, [8, 7, 6, 5, 0])[:4], FLEET[4]]
        transcripts = self.record_transcripts(FLEET)
        self.assertEqual(transcripts, self.record_transcripts(other_fleet))
        self.assertIn('"result":"sunk"', "".join(transcripts[1]))
