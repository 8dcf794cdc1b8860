"""How a result changes ratings: OpenSkill's Plackett-Luce model, within bounds. No I/O."""

from collections.abc import Collection, Mapping
from enum import Enum, auto
from math import inf

from openskill.models import PlackettLuce

from gamesrv.model.records import Rating

# A rating is provisional until sigma has fallen to this, which takes about ten matches, and until
# it has been tested against this many different opponents.
MAX_ESTABLISHED_SIGMA = 6.7
MIN_OPPONENT_COUNT = 3
# New accounts cost nothing, so they prove little. An opponent counts only after some four matches,
# and beating a provisional one raises a rating to at most this far above theirs.
MAX_OPPONENT_SIGMA = 7.5
MAX_LEAD_OVER_PROVISIONAL = 200
# With this scale, a difference predicts about the same odds as in Elo's system.
POINTS_PER_MU = 24
INITIAL_POINTS = 1500

_model = PlackettLuce()


class Evidence(Enum):
    """How much a result shows. Only one that is played out makes a rating more certain."""

    PLAYED_OUT = auto()
    AGREED_DRAW = auto()
    CUT_SHORT = auto()
    """Ratings can fall but not rise, so such matches can be neither farmed nor used to escape."""


def _create_rating(mu: float, sigma: float, games: int, opponents: tuple[int, ...]) -> Rating:
    is_provisional = sigma > MAX_ESTABLISHED_SIGMA or len(opponents) < MIN_OPPONENT_COUNT
    shown = round(INITIAL_POINTS + POINTS_PER_MU * (mu - _model.mu))
    return Rating(shown, games, mu, sigma, opponents, is_provisional)


INITIAL_RATING = _create_rating(_model.mu, _model.sigma, games=0, opponents=())


def compute_ratings(
    before: Mapping[int, Rating],
    ranks: Mapping[int, int],
    winners: Collection[int],
    evidence: Evidence,
) -> dict[int, Rating]:
    """Return the ratings after a match. All are by player id, and a draw has no `winners`."""
    teams = [[_model.rating(rating.mu, rating.sigma)] for rating in before.values()]
    rated_teams = _model.rate(teams, ranks=[ranks[player] for player in before])
    estimates = {player: team[0] for player, team in zip(before, rated_teams, strict=True)}
    changes = {player: estimates[player].mu - rating.mu for player, rating in before.items()}
    if winners:
        changes = _bound_changes(changes, winners)
        max_mu = max(
            (_get_max_mu_for_beating(rating) for p, rating in before.items() if p not in winners),
            default=inf,
        )
        for player in winners:
            changes[player] = min(changes[player], max(0.0, max_mu - before[player].mu))
    elif len({(rating.points, ranks[player]) for player, rating in before.items()}) == 1:
        changes = dict.fromkeys(changes, 0.0)
    experienced = [p for p, rating in before.items() if rating.sigma <= MAX_OPPONENT_SIGMA]
    after = {}
    for player, rating in before.items():
        change = min(0.0, changes[player]) if evidence is Evidence.CUT_SHORT else changes[player]
        sigma, opponents = rating.sigma, rating.opponents
        if evidence is Evidence.PLAYED_OUT:
            new_opponents = (other for other in experienced if other not in (player, *opponents))
            opponents = (*opponents, *new_opponents)[:MIN_OPPONENT_COUNT]
            sigma = estimates[player].sigma
        after[player] = _create_rating(rating.mu + change, sigma, rating.games + 1, opponents)
    return after


def _get_max_mu_for_beating(rating: Rating) -> float:
    return rating.mu + MAX_LEAD_OVER_PROVISIONAL / POINTS_PER_MU if rating.is_provisional else inf


def _bound_changes(changes: Mapping[int, float], winners: Collection[int]) -> dict[int, float]:
    """With more than two players, the model can lower a winner's estimate or raise a loser's.

    Such a change becomes zero. The rest of its group is scaled down, which keeps the group's sum.
    """
    bounded: dict[int, float] = {}
    for sign, group in ((1, winners), (-1, changes.keys() - set(winners))):
        sizes = {player: max(0.0, sign * changes[player]) for player in group}
        net_size = max(0.0, sum(sign * changes[player] for player in group))
        scale = net_size / sum(sizes.values()) if net_size else 0.0
        bounded |= {player: sign * size * scale for player, size in sizes.items()}
    return bounded
