"""Unusual events and results in the page's model of a match."""

from playwright.sync_api import expect

from tests.support.announcing_game import Announcing
from tests.support.browsers import BrowserTestCase


class Imitating(Announcing):
    """Its events also have the fields of the server's, and no seat but the first can win."""

    name = "imitating"

    def setup(self):
        super().setup()
        self.announce("joined", players=2)
        self.announce("joined", players=["nobody"])
        self.announce("dropped_out", players=list(self.players), reason="timeout")

    def could_win(self, seat):
        return seat == 0


class MatchEventTests(BrowserTestCase):
    options = (
        "--game=tests.support.announcing_game:Announcing",
        "--game=tests.support.fixture_games:PersistentGameV1",
        f"--game={__name__}:Imitating",
    )

    def start_against_bob(self, game):
        bob = self.create_guest("bob")
        room = bob.expect_ok("lobby.create", game=game)
        ann = self.open_browser("ann", f"join/{room['invite']}")
        ann.expect_text("Waiting for bob")
        bob.expect_ok("lobby.ready")
        bob.expect_event("game.start", after=("lobby.update",))
        return ann, bob, room["match"]

    def test_announcements_are_not_actions(self):
        ann, bob, match = self.start_against_bob("announcing")
        bob.move(match, 0)
        ann.expect_text("dropped_out", ".moves")
        ann.expect_text("Your turn", ".doing")
        expect(ann.get_button("Offer a draw")).to_be_visible()
        for text in ("draw?", "resigns"):
            expect(ann.page.locator(".moves")).not_to_contain_text(text)

    def test_imitated_seat_events_change_no_seat(self):
        ann, bob, match = self.start_against_bob("imitating")
        bob.move(match, 0)
        ann.expect_text("Your turn", ".doing")
        expect(ann.page.locator(".bar")).to_have_text(["bob", "ann"])

    def test_resignation_is_draw_if_opponent_cannot_win(self):
        ann, bob, match = self.start_against_bob("imitating")
        bob.expect_ok(f"{match} game.action", type="resign")
        ann.expect_text("Draw: a player resigned, but no opponent could win", ".doing")

    def start_table(self, guest):
        host = self.create_guest("cy")
        match = self.create_room("table", host, guest)
        host.expect_ok(f"{match} lobby.start")
        return match

    def test_guest_with_reused_name_gets_separate_seat(self):
        earlier = self.create_guest("bob")
        match = self.start_table(earlier)
        earlier.expect_ok("session.logout")
        ann, bob = (self.open_browser(name, f"match/{match}") for name in ("ann", "bob"))
        expect(ann.page.locator(".bar")).to_have_text(["bobout", "cy"])
        expect(bob.page.locator(".own .bar")).to_have_text("cy")
        bob.page.reload()
        bob.click("Take a seat")
        expect(ann.page.locator(".bar")).to_have_text(["bob:1out", "bob", "cy"])
        expect(bob.page.locator(".bar")).to_have_text(["cy", "bob:1out", "bob"])

    def test_resigned_player_can_retake_seat(self):
        ann = self.open_browser("ann", f"match/{self.start_table(self.create_guest('bob'))}")
        ann.click("Take a seat")
        ann.page.get_by_label("Type a move").fill("resign")
        ann.click("Play")
        ann.expect_text("out", ".own .bar")
        ann.click("Take a seat")
        expect(ann.page.locator(".own .bar")).to_have_text("ann")
        expect(ann.page.get_by_label("Type a move")).to_be_visible()
