"""Play the strong bot against random moves, with no server."""

from math import inf

import attrs

from gamesrv.model.journal import ActionInput
from gamesrv.model.records import RoomSettings
from gamesrv.protocol.wire import normalize_json
from gamesrv.rules.executor import GameExecutor
from gamesrv.rules.move_request import compute_move, create_move_request

NAMES = ["first", "second"]


def create_executor(catalog, game, random):
    game_type = catalog.by_name[game]
    settings = RoomSettings(game, game_type.default_options, invite="")
    return GameExecutor(game_type, NAMES, settings, random.randbytes(32))


def choose_action(catalog, executor, level, random, max_seconds=inf):
    """Return the action of the seat in turn, with the minimum time budget of a busy server."""
    seat = executor.game.turn[0]
    player_view = {"view": executor.game.view(seat), "legal": executor.game.legal_moves(seat)}
    request = create_move_request(executor, seat, level, player_view, time_left=inf)
    if request is None:
        return ActionInput(
            seat, "move", {"move": normalize_json(random.choice(player_view["legal"]))}
        )
    request = attrs.evolve(request, seconds=0, max_seconds=max_seconds)
    action = normalize_json(compute_move(catalog, request, random))
    return ActionInput(seat, action.pop("type"), action)


def play_against_random(catalog, game, bot_seat, random):
    """Play one match, and return the strong bot's result: `win`, `draw` or `loss`."""
    executor = create_executor(catalog, game, random)
    while not executor.game.outcome:
        level = "strong" if executor.game.turn[0] == bot_seat else "random"
        executor.apply_input(choose_action(catalog, executor, level, random), at=0)
    winners = executor.game.outcome.winners
    return "draw" if not winners else "win" if bot_seat in winners else "loss"
