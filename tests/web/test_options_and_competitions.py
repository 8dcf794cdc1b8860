"""A game's options as a form, and competitions' standings."""

from playwright.sync_api import expect

from tests.support.browsers import BrowserTestCase
from tests.support.cases import ROOT

CONFIGURABLE_GAME = """
from typing import Literal
import attrs
from tests.support.fixture_games import Pig

class Configurable(Pig):
    name = "configurable"

    @attrs.frozen
    class Options:
        pace: Literal["slow", "fast"] = "fast"
        motto: str = "<b>"
        limit: float | None = None
        even: int = attrs.field(default=2, validator=attrs.validators.in_([2, 4]))
        prizes: tuple[int, ...] = (3, 1)
"""


class OptionTests(BrowserTestCase):
    options = (f"--game={ROOT / 'docs/examples/liars_dice.py'}",)

    def test_tutorial_game_is_configured_and_played_without_board_module(self):
        ann = self.open_browser("ann")
        ann.click("Play a friend: Liars-dice")
        dice = ann.page.get_by_label("Dice for each player")
        expect(dice).to_have_attribute("max", "5")
        dice.fill("1")
        ann.page.get_by_label("Ones count as any face").check()
        ann.click("Create the room", "Add a bot", "Start now")
        ann.expect_text("dice: 1 · wild_ones: true")
        ann.click("2x6")
        ann.expect_text("loses a die", ".moves")

    def test_options_form_supports_every_field_type_and_shows_errors(self):
        (self.directory / "configurable.py").write_text(CONFIGURABLE_GAME)
        self.restart_server("--game=configurable.py")
        ann = self.open_browser("ann")
        ann.click("Play a friend: Chess")
        ann.page.get_by_label("Game").select_option("configurable")
        ann.page.get_by_label("Pace").select_option(label="slow")
        ann.page.get_by_label("Even").fill("3")
        ann.click("Create the room")
        ann.expect_text("'even'", "dialog")
        ann.page.get_by_label("Even").fill("4")
        ann.click("Create the room")
        self.assertEqual(
            self.create_guest("bob").expect_ok(f"{ann.match} game.state", room=True)["room"][
                "settings"
            ]["options"],
            {"pace": "slow", "motto": "<b>", "limit": None, "even": 4, "prizes": [3, 1]},
        )


class CompetitionTests(BrowserTestCase):
    def test_standings_update_live_and_link_to_replays(self):
        ann, _ = self.create_account("ann"), self.create_account("bob")
        self.run_cli(
            "admin",
            "round-robin",
            "chess",
            "ann",
            "bob",
            "--move-seconds=60",
            "--name=<b>Cup",
            "--detach",
        )
        cy = self.open_browser("cy", "competitions", viewport={"width": 360, "height": 740})
        cy.page.get_by_role("link", name="<b>Cup").click()
        cy.expect_text("0 of 2 games")
        for match in ("m1", "m2"):
            ann.expect_match_event(match, "game.start", after=("lobby.update",))
            ann.expect_ok(f"{match} game.action", type="resign")
        expect(cy.page.locator(".standings tbody tr")).to_have_text(["1bob 2002", "2ann 0020"])
        self.assertEqual(cy.page.evaluate("document.documentElement.scrollWidth"), 360)
        cy.page.get_by_role("link", name="Replay").first.click()
        cy.expect_text("bob wins by resignation")
        self.assertRegex(
            self.create_text_client("dee").send_line("standings", "ann"), r"1\.  bob  2"
        )
