"""lobby.*: the games, the public matches and the leaderboards."""

import re
from math import inf
from typing import Annotated

import attrs
from msgspec import Meta

from gamesrv.commands.context import RequestContext
from gamesrv.commands.pagination import create_cursor_error, create_page, parse_cursor
from gamesrv.commands.params import Cursor, CursorParams, GameName
from gamesrv.commands.registry import command
from gamesrv.core.lobby.chat import ChatService
from gamesrv.core.policy import ServerPolicy
from gamesrv.core.rooms.room_index import PublicRoomIndex, describe_room
from gamesrv.model.records import Rating
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.game_types import GameRegistry, GameType
from gamesrv.store.interface import LeaderboardPosition, Store

LEADERS_PER_PAGE = 100


@command("lobby.games", permission="readers")
def handle_games(context: RequestContext, params: CursorParams, policy: ServerPolicy) -> JsonObject:
    """List the games, with their seats, options and how to write a move."""
    numbered = list(enumerate(policy.games.by_name.values(), start=1))[
        parse_cursor(params.cursor) :
    ]
    return create_page(
        "games", ((number, _describe_game(game, policy)) for number, game in numbered)
    )


@attrs.frozen
class ListParams:
    game: Annotated[str | None, Meta(description="Only matches of this game.")] = None
    watch: Annotated[
        bool | None, Meta(description="True: send lobby.changed and the lobby's chat. False: stop.")
    ] = None
    cursor: Cursor = None


@command('lobby.list {"game":"connect4"}', permission="spectators")
def handle_list(
    context: RequestContext,
    params: ListParams,
    games: GameRegistry,
    index: PublicRoomIndex,
    chat: ChatService,
) -> JsonObject:
    """List the public matches that are waiting or playing, oldest first."""
    if params.game is not None and params.game not in games.external_games:
        games.get_game_type(params.game)
    rooms = index.get_rooms(params.game, parse_cursor(params.cursor))
    if params.watch:
        chat.watch_lobby(context.session, params.game)
    elif params.watch is not None:
        index.remove_watcher(context.session)
    return create_page("matches", ((room.number, describe_room(room)) for room in rooms))


@attrs.frozen
class RatingsParams:
    game: GameName
    cursor: Cursor = None


@command('lobby.ratings {"game":"connect4"}', permission="spectators")
async def handle_ratings(
    context: RequestContext, params: RatingsParams, games: GameRegistry, store: Store
) -> JsonObject:
    """List the rated players of a game: established ones, then provisional ones, best first."""
    rows = await store.list_leaders(
        games.get_game_type(params.game).name, _parse_position(params.cursor), LEADERS_PER_PAGE + 1
    )
    reply: JsonObject = {
        "ratings": [
            {"player": row.name} | format_rating(row.rating) for row in rows[:LEADERS_PER_PAGE]
        ]
    }
    if len(rows) > LEADERS_PER_PAGE:
        last = rows[LEADERS_PER_PAGE - 1]
        reply["next"] = f"{last.rating.is_provisional:d}:{last.rating.points}:{last.player_id}"
    return reply


def format_rating(rating: Rating) -> JsonObject:
    return {"rating": rating.points, "games": rating.games, "provisional": rating.is_provisional}


def _parse_position(cursor: str | None) -> LeaderboardPosition:
    if cursor is None:
        return LeaderboardPosition(False, inf, 0)
    if not (parts := re.fullmatch(r"([01]):(-?[0-9]{1,18}):([0-9]{1,18})", cursor)):
        raise create_cursor_error()
    return LeaderboardPosition(parts[1] == "1", int(parts[2]), int(parts[3]))


def _describe_game(game_type: GameType, policy: ServerPolicy) -> JsonObject:
    rules = game_type.rules
    quick_match = {
        "ready_seconds": policy.settings.ready_timeout,
        "clock": policy.get_quick_clock(game_type),
        "rated": policy.is_quick_rated(game_type),
    }
    return {
        "game": game_type.name,
        "about": game_type.about,
        "seats": {"min": rules.min_players, "max": rules.max_players},
        "options": game_type.options.fields,
        "actions": {name: list(action.schema.fields) for name, action in game_type.actions.items()},
        "how_to_move": rules.how_to_move,
        "how_to_type": game_type.how_to_type,
        "sides": list(rules.sides),
        "lasting": game_type.is_persistent,
        "needs_own_client": rules.needs_own_client,
        "sends_patches": game_type.sends_patches,
        "export": rules.export_format if game_type.can_export else None,
        "board": f"games/{game_type.name}/board.js" if game_type.board_files else None,
        "bots": game_type.bot_levels,
        "quick": quick_match if rules.has_quick_match else None,
    }
