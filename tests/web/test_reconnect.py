"""The website reconnects and resumes its match automatically."""

from playwright.sync_api import expect

from tests.support.browsers import BrowserTestCase

NAVIGATE_AWAY_DURING_LOAD = """async (place) => {
  const { show } = await import("/js/router.js");
  history.pushState(null, "", `#${place}`);
  const loading = show();
  history.pushState(null, "", "#ratings");
  await Promise.all([loading, show()]);
}"""


class ReconnectTests(BrowserTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.open_browser("ann"), self.create_guest("bob")
        self.match = self.start_quick_match("tic-tac-toe", self.ann, self.bob)
        self.ann.click_cells("1")
        self.bob.expect_event("game.action")

    def assert_match_continues(self, ann):
        ann.expect_cell("4, O")
        ann.click_cells("2")
        # A reconnect of ann sends bob lobby.update.
        self.assertEqual(self.bob.expect_event("game.action", after=("lobby.update",))["move"], 1)
        expect(ann.page.locator(".moves li")).to_have_text(["1", "4", "2"])

    def test_match_resumes_after_reload(self):
        self.bob.move(self.match, 3)
        self.ann.page.reload()
        self.assert_match_continues(self.ann)

    def test_match_is_not_rendered_after_navigating_away_during_load(self):
        self.ann.open_route("lobby")
        self.ann.expect_text("Open rooms")
        self.ann.page.evaluate(NAVIGATE_AWAY_DURING_LOAD, f"match/{self.match}")
        self.ann.expect_text("Nobody has a rating yet")
        expect(self.ann.page).to_have_title("Battleship ratings · gamesrv")

    def test_match_resumes_in_new_tab_after_close(self):
        self.ann.page.close()
        while self.bob.expect_event("lobby.update")["players"][0]["online"]:
            pass
        self.bob.move(self.match, 3)
        self.assert_match_continues(self.open_tab(self.ann.page.context, self.site))

    def test_match_resumes_after_server_restart(self):
        self.restart_server()
        self.bob = self.resume_session(self.bob)
        self.bob.expect_event("game.state")
        self.bob.move(self.match, 3)
        self.assert_match_continues(self.ann)

    def test_move_made_while_server_is_down_is_applied_once(self):
        self.bob.move(self.match, 3)
        self.ann.expect_cell("4, O")
        self.process.kill()
        self.ann.expect_text("Reconnecting")
        self.ann.click_cells("2")
        self.restart_server()
        self.ann.expect_cell("2, X")
        self.assertEqual(self.resume_session(self.bob).expect_event("game.state")["seq"], 4)

    def test_match_resumes_after_network_loss(self):
        page = self.ann.page
        page.clock.install()
        page.reload()
        self.ann.expect_cell("1, X")
        page.context.set_offline(True)
        self.bob.move(self.match, 3)
        page.clock.run_for(20_000)
        self.ann.expect_text("Reconnecting")
        page.context.set_offline(False)
        self.assert_match_continues(self.ann)

    def test_second_tab_does_not_replace_first_session(self):
        other = self.open_tab(self.ann.page.context, f"match/{self.match}")
        self.bob.move(self.match, 3)
        other.expect_cell("4, O")
        self.assert_match_continues(self.ann)

    def test_duplicated_tab_does_not_replace_first_session(self):
        with self.ann.page.expect_popup() as popup:
            self.ann.page.evaluate("open(location.href)")
        expect(popup.value.locator("#you")).to_contain_text("guest-")
        self.bob.move(self.match, 3)
        self.assert_match_continues(self.ann)

    def test_match_started_in_second_tab_survives_closing_both_tabs(self):
        context = self.ann.page.context
        room = self.bob.expect_ok(
            "lobby.create", game="connect4", clock={"seconds": 300}, private=True
        )
        self.bob.expect_ok(f"{room['match']} lobby.ready")
        self.open_tab(context, f"join/{room['invite']}").expect_text("Waiting for bob")
        for page in context.pages:
            page.close()
        while len(self.bob.expect_ok("session.who")["players"]) > 1:
            self.bob.take_events()
        self.bob.move(room["match"], 0)
        self.bob.close()
        reopened = self.open_tab(context, f"match/{room['match']}")
        for text in ("Your turn", "5+0 · Casual · Private", "offline"):
            reopened.expect_text(text, "main")

    def test_replaced_session_is_resumed_only_on_request(self):
        token = self.ann.page.evaluate("JSON.parse(sessionStorage.session)")
        phone = self.connect()
        phone.expect_ok("session.resume", session_token=token)
        expect(self.ann.get_button("Play as ann here")).to_be_visible()
        phone.expect_ok("session.who")
        self.bob.move(self.match, 3)
        self.ann.click("Play as ann here")
        self.assertTrue(phone.is_closed())
        self.assert_match_continues(self.ann)
