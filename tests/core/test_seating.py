"""Seat assignment, player names, and the conditions for starting a room."""

from tests.support.cases import FakeClockTestCase
from tests.usc.usc_client import UscClient

CYRILLIC_O = "\N{CYRILLIC SMALL LETTER O}"
CYRILLIC_ACE = "\N{CYRILLIC SMALL LETTER A}\N{CYRILLIC SMALL LETTER ES}\N{CYRILLIC SMALL LETTER IE}"


class SeatingTestCase(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.create_guests("ann", "bob")


class RejoinTests(SeatingTestCase):
    def test_guest_with_reused_name_gets_new_seat_and_old_seat_is_renamed(self):
        match = self.start_match("tabletop", self.ann, self.bob)
        for name in ("bob", "Bob"):
            self.bob.expect_ok("session.logout")
            self.bob = self.create_guest(name)
            self.bob.expect_ok(f"{match} lobby.join")
        names = ["ann", "bob:1", "bob:2", "Bob"]
        joins = [e.data for e in self.ann.take_events() if e.data.get("type") == "joined"]
        self.assertEqual(joins[-1]["seats"], names)
        self.start_server()
        state = self.resume_session(self.bob).expect_ok(f"{match} game.state", room=True)
        self.assertEqual((state["players"], state["out"], state["seat"]), (names, names[1:3], 3))

    def test_join_after_resigning_seats_the_player_again(self):
        match = self.start_match("table", self.ann, self.bob)
        self.bob.expect_ok(f"{match} game.action", type="resign")
        self.bob.expect_ok(f"{match} lobby.join")
        self.assertNotIn("out", self.bob.expect_ok(f"{match} game.state"))
        self.bob.expect_ok(f"{match} game.action", type="put", token="elf", at=1)

    def test_join_is_rejected_after_resigning_non_persistent_game(self):
        match = self.start_match("pig", self.ann, self.bob, self.create_guest("cy"))
        self.bob.expect_ok(f"{match} game.action", type="resign")
        self.bob.expect_error("WRONG_STATE", f"{match} lobby.join")


class QuickMatchIgnoreTests(SeatingTestCase):
    def test_players_are_not_paired_if_either_ignores_the_other(self):
        self.ann.expect_ok("session.ignore", player="bob")
        for game, clients in (("chess", (self.ann, self.bob)), ("reversi", (self.bob, self.ann))):
            first, second = (
                client.expect_ok("lobby.join", game=game)["match"] for client in clients
            )
            self.assertNotEqual(first, second)
            self.assertEqual(
                self.create_guest(game).expect_ok("lobby.join", game=game)["match"], first
            )

    def test_spectators_ignore_list_does_not_affect_pairing(self):
        match, cy = self.ann.expect_ok("lobby.join", game="chess")["match"], self.create_guest("cy")
        cy.expect_ok(f"{match} game.watch")
        cy.expect_ok("session.ignore", player="bob")
        self.assertEqual(self.bob.expect_ok("lobby.join", game="chess")["match"], match)


class AbsentHostTests(SeatingTestCase):
    def setUp(self):
        super().setUp()
        self.created = self.ann.expect_ok("lobby.create", game="connect4", clock={"seconds": 60})
        self.ann.expect_ok("lobby.ready")
        self.ann.close()

    def test_room_starts_when_absent_host_returns(self):
        self.advance_clock(1000)
        self.start_server()
        self.advance_clock(3000)
        bob = self.create_guest("bob")
        match = bob.expect_ok("lobby.join", invite=self.created["invite"])["match"]
        bob.expect_ok("lobby.ready")
        self.advance_clock(1000)
        self.assertEqual(bob.expect_ok(f"{match} game.state")["status"], "waiting")
        self.assertEqual(
            self.resume_session(self.ann).expect_event("game.start", after=("lobby.update",))[
                "clocks"
            ]["ann"],
            60,
        )

    def test_room_and_session_end_at_the_room_timeout(self):
        self.advance_clock(3601)
        self.bob.expect_error("NO_SUCH_MATCH", "lobby.join", invite=self.created["invite"])
        self.create_guest("ann")


class ConfusableNameTests(SeatingTestCase):
    def test_mixed_script_name_is_rejected(self):
        client, name = self.connect(), f"{CYRILLIC_O}scar"
        client.expect_error("BAD_DATA", "session.login", player=name)
        client.expect_error("BAD_DATA", "session.register", player=name, password="x")
        self.connect("admin").expect_error("BAD_DATA", "admin.account", player=name)

    def test_name_confusable_with_guest_or_account_is_rejected(self):
        client, guest = self.connect(), self.create_guest(CYRILLIC_ACE)
        client.expect_error("NAME_TAKEN", "session.login", player="ace")
        guest.expect_ok("session.logout")
        self.create_account("ace").expect_ok("session.logout")
        client.expect_error("NAME_TAKEN", "session.login", player=CYRILLIC_ACE)

    def test_similar_ascii_names_are_allowed(self):
        self.create_account("student1")
        self.assertEqual(
            self.create_guest("studentl").expect_ok("session.who", player="studentl")["account"],
            False,
        )

    def test_usc_login_with_mixed_script_name_gets_generated_name(self):
        UscClient(self.open_transport("usc")).sign_in(f"{CYRILLIC_O}scar")
        self.assertRegex(self.ann.expect_ok("session.who")["players"][-1], r"\Aplayer-\d+\Z")
