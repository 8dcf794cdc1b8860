from twisted.trial.unittest import SynchronousTestCase

from gamesrv.devtools.remote_bot import format_result


class FormatResultTests(SynchronousTestCase):
    def test_result_uses_bot_perspective(self):
        for winners, reason, expected in [
            (["robo"], "win", "won against ann"),
            (["ann"], "win", "lost against ann"),
            (["robo"], "resign", "won against ann by resignation"),
            (["ann"], "timeout", "lost against ann on time"),
            (["robo"], "abandoned", "won against ann by forfeit"),
            ([], "draw", "drew against ann"),
            ([], "abandoned", "the match against ann was abandoned"),
            ([], "aborted", "the match against ann was aborted"),
        ]:
            result = {"winners": winners, "reason": reason, "ranks": {"robo": 1, "ann": 1}}
            self.assertEqual(format_result(result, "robo"), expected)

    def test_single_player_result_has_no_opponent_or_draw(self):
        result = {"winners": [], "reason": "draw", "ranks": {"robo": 1}}
        self.assertEqual(format_result(result, "robo"), "finished")
