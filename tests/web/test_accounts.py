"""The account page, ratings and profiles, and servers that restrict logins."""

from playwright.sync_api import expect

from gamesrv.protocol.unicode_names import CONTEXTUAL_CHARACTERS
from tests.support.browsers import BrowserTestCase


class AccountTests(BrowserTestCase):
    def test_registration_rated_match_and_sign_out(self):
        ann, bob = self.open_browser(route="account"), self.create_account("bob")
        ann.submit_form("Register", player="bob", password="secret")
        ann.expect_text("bob", "main .problem:not(:empty)")
        ann.submit_form("Register", player="ann", password="secret")
        ann.expect_name("ann")
        ann.open_route("lobby")
        match = self.start_quick_match("chess", ann, bob)
        for start, end, reply in [("a2", "a3", "a6"), ("b2", "b3", "b6"), ("c2", "c3", "c6")]:
            ann.click_cells(start, end)
            bob.expect_event("game.action")
            bob.move(match, reply)
            ann.expect_text(reply, ".moves")
        bob.expect_ok(f"{match} game.action", type="resign")
        ann.expect_text("1563? +63")
        ann.open_route("ratings/chess")
        expect(ann.page.locator("tbody tr")).to_have_text(["1ann1563?1", "2bob1437?1"])
        ann.expect_text("A ? marks a provisional rating")
        ann.page.get_by_role("link", name="bob").click()
        ann.expect_text("Registered")
        ann.expect_text("1437?")
        ann.expect_text("A ? marks a provisional rating")
        ann.expect_text("ann wins by resignation")
        ann.open_route("account")
        ann.click("Sign out")
        ann.expect_text("Play as a guest")
        tokens = self.connect().expect_ok("session.tokens", player="ann", password="secret")[
            "tokens"
        ]
        self.assertEqual([token["id"] for token in tokens], [1])

    def test_early_resignation_shows_no_rating_gain(self):
        ann, bob = self.open_browser(route="account"), self.create_account("bob")
        ann.submit_form("Register", player="ann", password="secret")
        ann.expect_name("ann")
        ann.open_route("lobby")
        match = self.start_quick_match("chess", ann, bob)
        ann.click_cells("a2", "a3")
        bob.expect_event("game.action")
        bob.move(match, "a6")
        bob.expect_ok(f"{match} game.action", type="resign")
        ann.expect_text("1500? ±0")

    def test_name_fields_accept_contextual_characters(self):
        ann = self.open_browser(route="account")
        ann.submit_form("Use this name", player="Gal·la")
        ann.expect_name("Gal·la")
        name_field = ann.page.get_by_label("Name", exact=True).last
        for name in (*(f"a{character}b" for character in CONTEXTUAL_CHARACTERS), "e\u0301" * 24):
            name_field.fill(name)
            self.assertTrue(name_field.evaluate("input => input.checkValidity()"), ascii(name))
        ann.submit_form("Use this name", player="a·b")
        ann.expect_text("24", "main .problem:not(:empty)")
        ann.expect_name("Gal·la")

    def test_sign_in_resumes_disconnected_session(self):
        self.create_account("ann").transport.close()
        ann = self.open_browser(route="account")
        ann.submit_form("Sign in", player="ann", password="ann!")
        ann.expect_name("ann")

    def test_token_management_and_spectating_keep_bot_connected(self):
        bot, bob = self.create_account("ann"), self.create_guest("bob")
        match = self.start_match("tic-tac-toe", bot, bob)
        ann = self.open_browser(route="account")
        ann.submit_form("Sign in", player="ann", password="ann!")
        ann.submit_form("Get a token", label="spare")
        spare = ann.page.get_by_label("New token").input_value()
        ann.click("Revoke spare", "Revoke it")
        expect(ann.get_button("Revoke spare")).to_have_count(0)
        self.connect().expect_error("BAD_CREDENTIALS", "session.login", account_token=spare)
        ann.open_route(f"match/{match}")
        ann.page.reload()
        bot.move(match, 4)
        ann.expect_cell("5, X")
        self.assertNotIn(
            "ann!", ann.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        )
        bot.expect_ok("session.who")

    def test_rejected_rename_keeps_guests_match(self):
        ann, bob = self.open_browser("ann"), self.create_guest("bob")
        match = self.start_quick_match("chess", ann, bob)
        ann.open_route("account")
        ann.submit_form("Use this name", player="<b>ann</b>")
        ann.submit_form("Use this name", player="BOB")
        ann.expect_text("The name bob is taken.")
        self.assertEqual(bob.expect_ok(f"{match} game.state")["status"], "playing")
        ann.submit_form("Use this name", player=" Zoë ")
        ann.click("Resign")
        ann.expect_name("Zoë")

    def test_second_tab_confirms_before_joining_or_signing_out(self):
        ann, bob = self.open_browser(route="account"), self.create_guest("bob")
        ann.submit_form("Register", player="ann", password="secret")
        ann.expect_name("ann")
        room = bob.expect_ok("lobby.create", game="connect4")
        bob.expect_ok("lobby.ready")
        second = self.open_tab(ann.page.context, f"join/{room['invite']}")
        second.click("Join as ann")
        self.assertEqual(
            bob.expect_event("game.start", after=("lobby.update",))["players"], ["bob", "ann"]
        )
        second.expect_text("Waiting for bob")
        ann.expect_text("Play as ann here")
        ann.click("Sign out")
        ann.expect_text("Another tab has a match as ann.")

    def test_console_shows_and_sends_lines_and_hides_passwords(self):
        ann = self.open_browser(route="account")
        ann.submit_form("Register", player="ann", password="swordfish")
        ann.expect_name("ann")
        ann.click("Console")
        ann.page.keyboard.type('REQ 7 lobby.create {"game":"chess"}\n')
        ann.expect_text('RES 7 OK {"match":"m1"', "#console")
        ann.page.keyboard.type("nonsense\n")
        ann.expect_text("BAD_LINE", "#console")
        ann.click("Commands")
        summary = self.connect().expect_ok("session.help", command="lobby.ready")["summary"]
        ann.expect_text(f"REQ 1 lobby.ready {summary}", "#console")
        self.assertNotIn("swordfish", ann.page.locator("#console").inner_text())


class ClosedServerTests(BrowserTestCase):
    options = ("--guests=off", "--server-password=sesame")

    def test_locked_server_allows_sign_in_and_spectating_own_bot(self):
        bot, owner = (
            self.connect(),
            {"player": "ann", "password": "pw", "server_password": "sesame"},
        )
        bot.expect_ok("session.register", **owner)
        bot.expect_ok("session.login", **owner)
        match = self.create_room("tic-tac-toe", bot)
        bot.expect_ok(f"{match} lobby.bot")
        bot.expect_ok(f"{match} lobby.start")
        ann = self.open_browser(route=f"match/{match}")
        ann.submit_form("Enter", password="sesame")
        ann.submit_form("Sign in", player="ann", password="pw")
        ann.expect_text("only watching")
        bot.move(match, 4)
        ann.expect_cell("5, X")
