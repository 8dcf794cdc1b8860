"""The information that a bot receives, and the move computation, which runs in a worker."""

import pickle
from copy import copy
from random import Random
from typing import Any

import attrs

from gamesrv.api import ExecutionContext
from gamesrv.protocol.wire import JsonObject, normalize_json
from gamesrv.rules.executor import GameExecutor
from gamesrv.rules.game_types import GameRegistry
from gamesrv.rules.search import SearchAdapter, find_best_move

TARGET_SEARCH_SECONDS = 0.5
MAX_SEARCH_SECONDS = 5.0


@attrs.frozen
class MoveRequest:
    game: str
    seat: int
    name: str
    view: Any
    legal: list[Any]
    position: bytes | None
    """The pickled Game for the tree search, or None if the game has its own bot."""
    seconds: float
    max_seconds: float


def create_move_request(
    executor: GameExecutor, seat: int, level: str | None, player_view: JsonObject, time_left: float
) -> MoveRequest | None:
    """Return None if the bot should play a random legal move, which needs no computation."""
    game_type, game = executor.game_type, executor.game
    legal_moves = player_view.get("legal") or []
    position = None
    if legal_moves and (level == "random" or len(legal_moves) == 1):
        return None
    if not game_type.has_own_bot:
        if not legal_moves or (game.execution_context.has_used_random and not game.shows_all):
            return None
        # With the seed, the search could predict random outcomes.
        unseeded_game = copy(game)
        unseeded_game.execution_context = ExecutionContext(b"")
        position = pickle.dumps(unseeded_game)
    return MoveRequest(
        game=game_type.name,
        seat=seat,
        name=game.players[seat],
        view=normalize_json(player_view["view"]),
        legal=normalize_json(legal_moves),
        position=position,
        seconds=min(TARGET_SEARCH_SECONDS, time_left / 30),
        max_seconds=min(MAX_SEARCH_SECONDS, time_left / 4),
    )


def compute_move(registry: GameRegistry, request: MoveRequest, random: Random) -> JsonObject:
    game_type = registry.by_name[request.game]
    if request.position is None:
        return game_type.rules.bot(request.name, request.view, request.legal, random)
    adapter = SearchAdapter(game_type, random)
    move = find_best_move(
        adapter, request.position, request.seat, request.seconds, request.max_seconds
    )
    return {"type": "move", "move": move}
