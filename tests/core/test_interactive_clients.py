"""Text rendering, typed moves, replays, and logging in while a bot uses the account."""

from gamesrv.api import Game, IllegalMove, action
from tests.support.cases import SAMPLE_GAMES, FakeClockTestCase


class FailingTextHooks(Game):
    """Every text rendering and parsing hook fails."""

    name = "clumsy"

    def setup(self):
        self.total = 0

    @action
    def move(self, seat, move: int):
        self.total += move

    def view(self, seat):
        return {"total": self.total}

    @classmethod
    def draw_view(cls, view, seat):
        view["total"] = "spoilt"

    @classmethod
    def write_action(cls, action):
        raise KeyError

    @classmethod
    def read_action(cls, text, view):
        if text == "no":
            raise IllegalMove("Not that.")
        return 1 / 0 if text == "oops" else None


class DuplicateMoves(FailingTextHooks):
    name = "cards"

    def legal_moves(self, seat):
        return [1, 2, 2]

    @classmethod
    def draw_view(cls, view, seat):
        return ""

    @classmethod
    def write_action(cls, action):
        return f"red {action['move']}"


class TextRenderingTests(FakeClockTestCase):
    settings = {
        "game": (*SAMPLE_GAMES, f"{__name__}:FailingTextHooks", f"{__name__}:DuplicateMoves")
    }

    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.create_guest("ann", words=True), self.create_guest("bob")

    def test_words_are_sent_only_if_requested(self):
        match = self.start_match("tic-tac-toe", self.bob, self.ann)
        self.assertEqual(self.bob.move(match, 4), {"seq": 2, "turn": ["ann"]})
        self.assertEqual(
            self.ann.expect_event("game.action")["words"],
            {"action": "5", "drawing": "1 2 3\n4 X 6\n7 8 9", "labels": list("12346789")},
        )

    def test_typed_move_is_published_as_ordinary_action(self):
        match = self.start_match("connect4", self.ann, self.bob)
        self.assertEqual(self.ann.expect_ok(f"{match} game.type", text=" 1 ", after=1)["move"], 0)
        self.assertEqual(self.bob.expect_event("game.action")["move"], 0)
        self.ann.expect_error("STALE", f"{match} game.type", text="1", after=1)
        self.ann.expect_error("NOT_YOUR_TURN", f"{match} game.type", text="1")
        self.bob.expect_error("ILLEGAL_MOVE", f"{match} game.type", text="0")
        self.assertEqual(self.bob.expect_ok(f"{match} game.type", text="Resign")["type"], "resign")

    def test_duplicate_legal_move_can_be_typed(self):
        match = self.start_match("cards", self.ann, self.bob)
        self.assertEqual(self.ann.expect_ok(f"{match} game.type", text="Red 2")["move"], 2)

    def test_incomplete_typed_action_is_private_and_not_stored(self):
        match = self.start_match("battleship", self.ann, self.bob)
        self.bob.take_events()
        self.assertIn(
            "ship of 4", self.ann.expect_ok(f"{match} game.type", text="a1 right")["more"]
        )
        self.assertEqual(self.bob.take_events(), [])
        self.assertEqual(self.bob.expect_ok(f"{match} game.state")["seq"], 1)

    def test_failing_text_hooks_fall_back_to_default_rendering(self):
        match = self.start_match("clumsy", self.ann, self.bob)
        self.assertEqual(
            self.ann.expect_error("ILLEGAL_MOVE", f"{match} game.type", text="no"), "Not that."
        )
        self.ann.expect_error("INTERNAL", f"{match} game.type", text="oops")
        for total in (2, 4):
            reply = self.ann.expect_ok(f"{match} game.type", text="2")
            self.assertEqual(reply["view"], {"total": total})
            self.assertEqual(reply["words"], {"action": "2", "drawing": f"total: {total}"})
        self.assertEqual(len(self.flushLoggedErrors()), 3)


class ReplayTests(FakeClockTestCase):
    def get_history_steps(self, client, match, **data):
        reply = client.expect_ok(f"{match} game.history", views=True, **data)
        remaining_steps = (
            self.get_history_steps(client, match, cursor=reply["next"]) if "next" in reply else []
        )
        return [event["data"] for event in reply["events"]] + remaining_steps

    def test_history_views_equal_views_sent_during_match(self):
        ann, bob, cy = (self.create_guest(name, views=True) for name in ("ann", "bob", "cy"))
        match = self.start_match("battleship", ann, bob)
        cy.expect_ok(f"{match} game.watch")
        for client in (ann, bob):
            client.expect_ok(f"{match} game.action", type="place", ships="random")
        self.play_moves(
            match, [ann, bob], [[x, y] for x in range(8) for y in range(2) for _ in "ab"]
        )
        spectator_views = [event.data["view"] for event in cy.take_events() if "view" in event.data]
        self.assertEqual(len(spectator_views), 34)
        self.assertEqual(
            [step["view"] for step in self.get_history_steps(cy, match, after=1)], spectator_views
        )
        own_seas = self.get_history_steps(ann, match)[2]["view"]["seas"]
        self.assertEqual(["".join(own_seas[name]).count("S") for name in ("ann", "bob")], [17, 0])

    def test_history_views_survive_restart_and_require_game(self):
        ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("pig", ann, bob)
        ann.move(match, "hold")
        bob.expect_ok(f"{match} game.action", type="resign")
        self.start_server()
        self.assertTrue(
            all("view" in step for step in self.get_history_steps(self.create_guest("cy"), match))
        )
        self.start_server(game=())
        dee = self.create_guest("dee")
        dee.expect_error("NO_SUCH_GAME", f"{match} game.history", views=True)
        self.assertEqual(len(dee.expect_ok(f"{match} game.history")["events"]), 4)


class ConcurrentLoginTests(FakeClockTestCase):
    def setUp(self):
        super().setUp()
        self.bot = self.create_account("ann")
        self.token = self.bot.account_token

    def test_take_over_false_does_not_replace_existing_session(self):
        tab = self.connect()
        tab.expect_error("NAME_TAKEN", "session.login", account_token=self.token, take_over=False)
        tab.expect_error(
            "NAME_TAKEN", "session.resume", session_token=self.bot.token, take_over=False
        )
        self.bot.expect_ok("session.who")
        self.bot.close()
        tab.expect_error("NAME_TAKEN", "session.login", account_token=self.token, take_over=False)
        self.resume_session(self.bot, take_over=False)

    def test_watch_only_session_has_spectator_view_and_cannot_act(self):
        match = self.start_match("dice", self.bot, self.create_guest("bob"))
        tab = self.connect()
        tab.expect_ok("session.login", account_token=self.token, watch_only=True)
        self.assertEqual(tab.expect_ok(f"{match} game.watch")["view"], {"hand": None})
        tab.expect_error("NOT_ALLOWED", "lobby.chat", text="hi")
        tab.expect_error("NOT_ALLOWED", "lobby.create", game="chess")
        self.assertEqual(self.bot.expect_ok("session.who")["players"], ["ann", "bob"])
        self.connect().expect_error("BAD_DATA", "session.login", player="cy", watch_only=True)

    def test_discard_revokes_only_given_token(self):
        tab = self.connect()
        other = tab.expect_ok("session.token", player="ann", password="ann!")["account_token"]
        tab.expect_ok("session.discard", account_token=other)
        tab.expect_error("BAD_CREDENTIALS", "session.login", account_token=other)
        self.bot.expect_ok("session.who")
        tab.expect_ok("session.discard", account_token=self.token)
        self.assertTrue(self.bot.is_closed())
