"""Finding, playing and watching matches on the website."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browsers import BrowserTestCase


def format_column_label(number):
    return f"Column {number}"


class TwoBrowserTests(BrowserTestCase):
    def test_invite_link_match_replay_and_rematch(self):
        ann = self.open_browser("ann")
        ann.click("Play a friend: Connect4")
        ann.page.get_by_label("Private").check()
        ann.page.get_by_label("Clock").select_option("5+3")
        ann.click("Create the room")
        bob = self.open_browser("bob", ann.page.get_by_label("Invite link").input_value())
        for ply, number in enumerate([1, 7, 1, 7, 1, 7, 1]):
            (ann, bob)[ply % 2].click_cells(format_column_label(number))
        ann.expect_text("You win")
        bob.expect_text("ann wins")
        expect(bob.page.locator(".cell.last")).to_have_accessible_name("Column 1, row 4, red")
        bob.expect_text("5:", ".own .clock")

        ann.page.reload()
        ann.click("Link")
        cy = self.open_browser("cy", ann.page.get_by_role("textbox", name="Link").input_value())
        ann.click("Done")
        expect(cy.page.locator(".moves li")).to_have_count(7)
        cy.click("First position", "Next move")
        expect(cy.page.locator(".cell.red, .cell.yellow")).to_have_count(1)
        cy.page.keyboard.press("End")
        expect(cy.page.locator(".cell.red, .cell.yellow")).to_have_count(7)

        ann.click("Rematch")
        bob.click("Accept the rematch")
        bob.expect_text("Your turn")
        ann.expect_text("Waiting for bob")

    def test_challenge_draw_and_live_room_list(self):
        ann, bob, cy = (self.open_browser(name) for name in ("ann", "bob", "cy"))
        bob.click("Challenge ann")
        bob.page.get_by_label("Game").select_option("reversi")
        bob.click("Send the challenge")
        ann.expect_text("bob challenges you to Reversi")
        ann.click("Accept")
        cy.page.get_by_role("link", name="Watch").click()
        bob.click_cells("d3")
        cy.expect_text("Black 4 · White 1")
        bob.click("Offer a draw")
        ann.click("Accept the draw")
        for tab in (ann, bob, cy):
            tab.expect_text("Draw", ".doing .status")
        ann.click("Rematch")
        cy.click("Watch the rematch")
        cy.expect_text("Waiting for bob to answer")
        expect(cy.page.get_by_role("button", name=re.compile("Accept|Take a seat"))).to_have_count(
            0
        )

    def test_locked_room_prompts_for_password(self):
        host = self.create_guest("bob")
        host.expect_ok(f"{self.create_room('tic-tac-toe', host, password='sesame')} lobby.ready")
        ann = self.open_browser("ann")
        ann.click("Join")
        ann.submit_form("Enter", password="wrong")
        ann.expect_text("password", "dialog .problem")
        ann.submit_form("Enter", password="sesame")
        ann.expect_text("Waiting for bob")

    def test_browser_plays_text_client_with_protocol_spectator(self):
        ann, bob, cy = (
            self.open_browser("ann"),
            self.create_text_client("bob"),
            self.create_guest("cy", "ws"),
        )
        ann.click("Quick match: Tic-tac-toe")
        match = ann.match
        cy.expect_ok(f"{match} game.watch")
        bob.send_line("play tic-tac-toe", "ann's turn")
        bob.send_line("say good luck", "<bob> good luck")
        ann.expect_text("bob good luck", ".chat")
        for ann_move, bob_move in ("14", "25"):
            ann.click_cells(ann_move)
            bob.read_until("Your turn.")
            bob.send_line(bob_move, f"You: {bob_move}")
            ann.expect_cell(f"{bob_move}, O")
        ann.click_cells("3")
        self.assertIn("X X X\n  O O 6", bob.read_until("ann wins."))
        cy.expect_event("game.start", after=("lobby.update",))
        cy.expect_event("lobby.chat")
        self.assertEqual(
            [cy.expect_event("game.action")["move"] for _ in range(5)], [0, 3, 1, 4, 2]
        )
        self.assertEqual(cy.expect_event("game.over")["winners"], ["ann"])


class BoardTests(BrowserTestCase):
    def test_chess_supports_click_drag_promotion_and_download(self):
        ann, bob = self.open_browser("ann"), self.create_guest("bob")
        match = self.start_quick_match("chess", ann, bob)
        ann.click_cells("a2")
        expect(ann.page.locator(".cell.target")).to_have_count(2)
        ann.click_cells("a4")
        for bob_move, start, end in [("b5", "a4", "b5"), ("a6", "b5", "a6"), ("Bb7", "a6", "b7")]:
            bob.expect_event("game.action")
            bob.move(match, bob_move)
            ann.expect_text(bob_move, ".moves")
            ann.get_cell(start).drag_to(ann.get_cell(end), force=True)
        bob.expect_event("game.action")
        bob.move(match, "h6")
        ann.click_cells("b7", "a8")
        ann.click("knight")
        self.assertEqual(bob.expect_event("game.action")["move"], "b7a8n")
        ann.click("Resign")
        ann.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
        ann.expect_text("bob wins by resignation")
        with ann.page.expect_download() as download:
            ann.click("Download")
        self.assertIn("5. bxa8=N 0-1", Path(download.value.path()).read_text())

    def test_ships_are_placed_manually_or_randomly(self):
        ann, bob = self.open_browser("ann"), self.open_browser("bob")
        ann.click("Quick match: Battleship")
        ann.expect_text("Waiting")
        bob.click("Quick match: Battleship")
        ann.click_cells("a1", "a2", "a3", "a4")
        ann.click("Rotate")
        ann.click_cells("j9")
        ann.click("Done")
        bob.click("Random", "Done")
        ann.expect_text("Your turn", ".doing")
        ann.click_cells("e5")
        bob.click_cells("j10")
        ann.expect_cell("j10, hit")
        expect(bob.page.get_by_label("Far sea").locator(".ship")).to_have_count(0)

    def test_bot_match_is_playable_by_keyboard(self):
        ann = self.open_browser("ann")
        expect(ann.get_button("Play a bot: Connect4")).to_be_visible()
        self.focus_with_tab_key(ann, "Play a bot: Connect4")
        ann.page.keyboard.press("Enter")
        ann.expect_cell("Column 1, row 1, empty")
        self.focus_with_tab_key(ann, "Column 1, row 6, empty")
        for key in ("ArrowRight", "ArrowRight", "Space"):
            ann.page.keyboard.press(key)
        ann.expect_cell("Column 3, row 1, red")
        expect(ann.page.locator(".cell.yellow")).to_have_count(1)
        self.focus_with_tab_key(ann, "Resign")
        ann.page.keyboard.press("Enter")
        self.focus_with_tab_key(ann, "Resign")
        ann.page.keyboard.press("Enter")
        ann.expect_text("wins by resignation")

    def test_every_page_fits_360_pixel_viewport(self):
        name = "W" * 24
        ann = self.open_browser(name, viewport={"width": 360, "height": 740}, color_scheme="dark")
        overflow = "document.documentElement.scrollWidth - innerWidth"
        for game in ("Battleship", "Chess", "Connect4", "Reversi", "Tic-tac-toe"):
            ann.open_route("lobby")
            ann.click(f"Play a bot: {game}")
            expect(ann.page.locator(".cell:visible").first).to_be_visible()
            self.assertEqual(ann.page.evaluate(overflow), 0, game)
        ann.click("Console")
        for route, text in [
            ("lobby", "Online"),
            ("ratings", "Nobody"),
            (f"player/{name}", "Guest"),
            ("account", "Register"),
        ]:
            ann.open_route(route)
            ann.expect_text(text, "main")
            self.assertEqual(ann.page.evaluate(overflow), 0, route)

    def focus_with_tab_key(self, tab, name):
        for _ in range(60):
            tab.page.keyboard.press("Tab")
            if name == tab.page.evaluate(
                "(e => e.ariaLabel ?? e.textContent)(document.activeElement)"
            ):
                return
        self.fail(f"Tab never reaches {name}")
