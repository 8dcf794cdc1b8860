"""Properties of ratings, over long seeded series."""

from math import exp
from random import Random
from statistics import correlation, mean

from twisted.trial.unittest import SynchronousTestCase

from gamesrv.core.identity.rating_model import INITIAL_RATING, Evidence, compute_ratings

PLAYER_COUNT = 20


def generate_results(seed, match_count):
    """Yield the ratings before and after each random match, with its winners and evidence."""
    random, ratings = Random(seed), dict.fromkeys(range(PLAYER_COUNT), INITIAL_RATING)
    for _ in range(match_count):
        players = random.sample(range(PLAYER_COUNT), random.choice([2, 2, 2, 3, 4, 8]))
        # Lower ids tend to win, so that the ratings spread.
        players.sort(key=lambda player: player + random.gauss(0, 5))
        winners = players[: random.randrange(len(players))]
        ranks = {
            player: index + 1 if winners and player not in winners else 1
            for index, player in enumerate(players)
        }
        evidence = random.choice([Evidence.PLAYED_OUT] * 6 + [Evidence.CUT_SHORT])
        before = {player: ratings[player] for player in players}
        after = compute_ratings(before, ranks, winners, evidence)
        ratings |= after
        yield before, after, winners, evidence


def play_pair(ratings, winner, loser, evidence=Evidence.PLAYED_OUT, is_draw=False):
    before = {player: ratings.get(player, INITIAL_RATING) for player in (winner, loser)}
    ranks = {winner: 1, loser: 1 if is_draw else 2}
    ratings |= compute_ratings(before, ranks, [] if is_draw else [winner], evidence)


class RatingPropertyTests(SynchronousTestCase):
    def test_win_never_lowers_and_loss_never_raises(self):
        for seed in range(3):
            for before, after, winners, evidence in generate_results(seed, 3000):
                for player, rating in after.items():
                    change = rating.points - before[player].points
                    if player in winners:
                        self.assertGreaterEqual(change, 0)
                    if (winners and player not in winners) or evidence is Evidence.CUT_SHORT:
                        self.assertLessEqual(change, 0)

    def test_draw_between_equal_ratings_changes_neither(self):
        random = Random(1)
        for _, after, _, _ in generate_results(1, 500):
            rating = random.choice(list(after.values()))
            other = type(rating)(rating.points, 0, rating.mu, random.uniform(1, 9), (), True)
            for evidence in Evidence:
                ratings = {0: rating, 1: other}
                play_pair(ratings, 0, 1, evidence, is_draw=True)
                self.assertEqual([item.points for item in ratings.values()], [rating.points] * 2)

    def test_unfinished_matches_never_raise_or_establish_rating(self):
        """However many accounts collude, no rating exceeds the initial one or is established."""
        random, ratings = Random(1), {}
        for _ in range(5000):
            winner, loser = random.sample(range(PLAYER_COUNT), 2)
            evidence = random.choice([Evidence.CUT_SHORT, Evidence.AGREED_DRAW])
            is_draw = evidence is Evidence.AGREED_DRAW or random.random() < 0.2
            play_pair(ratings, winner, loser, evidence, is_draw)
            for rating in ratings.values():
                self.assertTrue(rating.is_provisional)
                self.assertLessEqual(rating.points, INITIAL_RATING.points)

    def test_wins_against_new_accounts_keep_rating_capped_and_provisional(self):
        ratings = {}
        for opponent in range(1, 1000):
            play_pair(ratings, 0, opponent)
        self.assertEqual((ratings[0].points, ratings[0].is_provisional), (1700, True))

    def test_rating_against_two_opponents_stays_provisional(self):
        ratings = {}
        for index in range(500):
            play_pair(ratings, *[(0, 1), (2, 0)][index % 2])
        self.assertTrue(ratings[0].is_provisional)
        for _ in range(5):
            play_pair(ratings, 0, 3)
        self.assertFalse(ratings[0].is_provisional)

    def test_ratings_correlate_with_skill_and_mean_stays_near_initial_rating(self):
        # With many seats, the bounds on wins and losses stretch the scale and move the mean.
        for seat_count, max_drift in ((2, 60), (3, 60), (6, 350)):
            random = Random(seat_count)
            skills = [random.gauss(0, 1) for _ in range(PLAYER_COUNT)]
            ratings = dict.fromkeys(range(PLAYER_COUNT), INITIAL_RATING)
            for _ in range(4000):
                players = random.sample(range(PLAYER_COUNT), seat_count)
                players.sort(key=lambda player: random.expovariate(exp(skills[player])))
                ranks = {player: index + 1 for index, player in enumerate(players)}
                before = {player: ratings[player] for player in players}
                ratings |= compute_ratings(before, ranks, players[:1], Evidence.PLAYED_OUT)
            shown = [rating.points for rating in ratings.values()]
            self.assertGreater(correlation(skills, shown), 0.9)
            self.assertApproximates(mean(shown), 1500, max_drift)
            self.assertFalse(any(rating.is_provisional for rating in ratings.values()))
