"""Third-party content on the website: players' text, and plugin games."""

from playwright.sync_api import expect

from tests.support.browsers import BrowserTestCase

MARKUP = """<img src=x onerror=alert(1)><b>"'&amp;"""

GAME = """
from tests.support.fixture_games import Pig

class Drawn(Pig):
    name = "drawn"
    board_module = "drawn.js"
"""
BOARD = """
export default function board(root, { act, grid }) {
  const onPick = () => act({ type: "move", move: "roll" });
  const cells = grid({ label: "Board", columns: 2, rows: 1, onPick });
  root.append(cells.element);
  const cell = (last, x) => ({ label: `${x},`, content: last ? "Rolled" : "Roll", isActive: true });
  return { show: ({ last }) => cells.paint((x) => cell(last, x)) };
}
"""


class UntrustedContentTests(BrowserTestCase):
    options = (
        "--game=tests.support.fixture_games:Pig",
        "--game=tests.support.fixture_games:LargePayloadGame",
    )

    def test_names_titles_chat_and_views_are_not_parsed_as_html(self):
        ann, eve = self.open_browser("ann"), self.create_guest("__proto__")
        self.connect().expect_error("BAD_DATA", "session.login", player=MARKUP[:20])
        match = self.create_room("wall", eve, name=MARKUP)
        eve.expect_ok("lobby.chat", text=MARKUP)
        ann.expect_text(MARKUP, ".chat")
        ann.expect_text(MARKUP, f"[data-match={match}]")
        self.assert_no_markup(ann)
        ann.click("Join")
        ann.expect_text(MARKUP, ".waiting")
        eve.expect_ok(f"{match} lobby.start")
        eve.expect_ok(f"{match} game.action", type="post", text=MARKUP)
        ann.send_chat(MARKUP)
        ann.click("Console")
        for selector in (".about", ".chat", ".moves", ".board"):
            ann.expect_text(MARKUP, selector)
        self.assert_no_markup(ann)
        for page in ("player", "ratings", "join", "match"):
            ann.open_route(f"{page}/{MARKUP}")
            ann.expect_text("Not here")
            self.assert_no_markup(ann)

    def test_game_without_board_module_has_buttons_and_text_field(self):
        ann, bob = self.open_browser("ann"), self.create_guest("bob")
        match = self.create_room("pig", bob)
        ann.click("Join")
        ann.expect_text("Ready")
        bob.expect_ok(f"{match} lobby.start")
        bob.move(match, "hold")
        ann.expect_text("scores: 0, 0")
        ann.submit_form("Play", text="wave")
        bob.expect_event("game.start", after=("lobby.update",))
        self.assertEqual(bob.expect_event("game.action")["type"], "wave")
        ann.submit_form("Play", text="jump")
        ann.expect_text("roll", ".board .problem")
        ann.page.locator(".board").get_by_role("button", name="hold").click()
        self.assertEqual(bob.expect_event("game.action")["move"], "hold")

    def test_plugin_board_module_is_used_and_falls_back_on_error(self):
        (self.directory / "drawn.py").write_text(GAME)
        (self.directory / "drawn.js").write_text(BOARD)
        self.restart_server("--game=drawn.py")
        ann = self.open_browser("ann")
        ann.click("Play a bot: Drawn")
        ann.click_cells("0")
        ann.expect_text("Rolled", ".board")
        (self.directory / "drawn.js").write_text("throw new Error('broken')")
        self.restart_server("--game=drawn.py")
        ann.page.reload()
        ann.expect_text("scores: ")
        self.assertIn("broken", self.page_errors.pop())

    def assert_no_markup(self, tab):
        expect(tab.page.locator("img[src=x], main b")).to_have_count(0)
