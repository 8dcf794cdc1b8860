from liars_dice import LiarsDice

from gamesrv.testing import GameCase


class LiarsDiceTests(GameCase):
    game = LiarsDice
    games = 30

    def test_a_false_bid_costs_the_bidder_a_die(self):
        match = self.start(players=3, dice=1)
        match.game.cups = [[2], [3], [4]]
        match.move([2, 2])
        self.assertEqual(match.move("liar")["loser"], "p0")
        self.assertEqual(match.view(None), {"cup": None, "dice": {"p1": 1, "p2": 1}, "bid": None})
