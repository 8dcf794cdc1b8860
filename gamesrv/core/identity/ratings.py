"""Holds the ratings of the players in rated matches, so that a result commits with its ratings."""

from collections import Counter
from collections.abc import Callable, Sequence

from gamesrv.core.identity.rating_model import INITIAL_RATING, Evidence, compute_ratings
from gamesrv.core.scheduler import Scheduler
from gamesrv.model.records import Player, Rating
from gamesrv.protocol.wire import JsonObject
from gamesrv.store.interface import LoadedState, Store
from gamesrv.util.counters import add_count


class RatingService:
    def __init__(self, store: Store, state: LoadedState, scheduler: Scheduler) -> None:
        self._store = store
        self._scheduler = scheduler
        self._match_counts = Counter[tuple[int, str]]()
        self._ratings: dict[tuple[int, str], Rating | None] = {}
        """By player id and game. None is a damaged rating."""
        for room in state.rooms.values():
            for member in room.members if room.seed and room.settings.rated else ():
                player_id, game = key = member.player.id, room.settings.game
                self._match_counts[key] += 1
                self._ratings[key] = state.ratings.get(player_id, {}).get(game, INITIAL_RATING)

    def start_match(self, game: str, players: Sequence[Player]) -> None:
        self._match_counts.update((player.id, game) for player in players)
        # Concurrently, so that every read completes before the commit of the match's start.
        for player in players:
            self._scheduler.start_task(self._load_rating(game, player))

    async def finish_match(
        self,
        game: str,
        players: Sequence[Player],
        result: JsonObject,
        evidence: Evidence | None,
        on_rated: Callable[[list[JsonObject]], None],
    ) -> None:
        """The result does not count if `evidence` is None, or if a rating is damaged.

        This waits only if the match has ended in its first commit, or if a read has failed.
        """
        try:
            if evidence is not None:
                for player in players:
                    await self._load_rating(game, player)
                before = {p.id: rating for p in players if (rating := self._ratings[p.id, game])}
                if len(before) == len(players):
                    on_rated(self._update_ratings(game, players, before, result, evidence))
        finally:
            for key in [(player.id, game) for player in players]:
                add_count(self._match_counts, key, -1)
                if key not in self._match_counts:
                    self._ratings.pop(key, None)

    async def _load_rating(self, game: str, player: Player) -> None:
        if (key := (player.id, game)) not in self._ratings:
            ratings = await self._store.get_ratings(player.id)
            await self._scheduler.wait_until_running()
            if key in self._match_counts:
                self._ratings.setdefault(key, ratings.get(game, INITIAL_RATING))

    def _update_ratings(
        self,
        game: str,
        players: Sequence[Player],
        before: dict[int, Rating],
        result: JsonObject,
        evidence: Evidence,
    ) -> list[JsonObject]:
        ranks = {player.id: result["ranks"][player.name] for player in players}
        winner_ids = {player.id for player in players if player.name in result["winners"]}
        after = compute_ratings(before, ranks, winner_ids, evidence)
        for player_id, rating in after.items():
            self._ratings[player_id, game] = rating
            self._store.save_rating(player_id, game, rating)
        return [
            {
                "player": player.name,
                "rating": after[player.id].points,
                "change": after[player.id].points - before[player.id].points,
                "provisional": after[player.id].is_provisional,
            }
            for player in players
        ]
