"""A spectator on the website follows a race between players of USC."""

from playwright.sync_api import expect

from tests.support.browsers import BrowserTestCase
from tests.usc.usc_client import UscClient


class ScoreboardTests(BrowserTestCase):
    options = ("--usc=0",)

    def test_scoreboard_shows_live_then_final_scores(self):
        self.wait_for_log("(--usc)")
        self.wait_for_ports()
        games = ann, bob = [
            UscClient(self.open_transport("usc")).sign_in(name) for name in ("ann", "bob")
        ]
        ann.send("server.room.new", name="Friday")
        bob.send("server.room.join", id=ann.wait_for_packet("server.room.joined")["room"]["id"])
        bob.wait_for_packet("server.room.joined")
        ann.send("room.setsong", song="<b>Song", diff=2, level=15, hash="a", audio_hash="a")
        spectator = self.open_browser(route="match/m1")
        spectator.expect_text("<b>Song")
        ann.send("room.game.start")
        for game in games:
            game.wait_for_packet("game.started")
            game.send("room.sync.ready")
        spectator.expect_text("Racing")
        for game, score in zip(games, (1000, 2500), strict=True):
            game.send("room.score.update", time=61_000, score=score)
        scores = spectator.page.locator(".racers .score")
        expect(scores).to_have_text(["2,500", "1,000"])
        spectator.expect_text("1:01")
        ann.send_final_score(9_000_000), bob.send_final_score(9_500_000, clear=1)
        expect(scores).to_have_text(["9,000,000", "9,500,000"])
        spectator.expect_text("Failed")
