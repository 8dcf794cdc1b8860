"""A game of crawl in the website's lobby."""

from playwright.sync_api import expect

from tests.support.browsers import BrowserTestCase
from tests.webtiles.cases import WebtilesTestCase
from tests.webtiles.dcss_api_scenarios import CRAWL_ID


class LobbyTests(BrowserTestCase, WebtilesTestCase):
    def start_server(self, *options, **popen):
        if options:
            super().start_server(*options, **popen)
        else:
            self.start_fake_crawl_server()

    def test_lobby_lists_crawl_game_until_its_player_disconnects(self):
        self.create_account("Username").close()
        browser, player = self.open_browser(), self.create_client()
        player.send("login", username="Username", password="Username!")
        player.send("play", game_id=CRAWL_ID)
        browser.expect_text("Username", "li[data-match]")
        browser.expect_text(CRAWL_ID, "li[data-match]")
        browser.open_route("match/m1")
        browser.expect_text("use a Webtiles client")
        browser.open_route("lobby")
        player.transport.close()
        expect(browser.page.locator("li[data-match]")).to_have_count(0)
