"""The internal commands of the text adapter."""

import attrs

from gamesrv.commands.context import RequestContext
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.identity.accounts import AccountService
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.finder import MatchFinder
from gamesrv.core.policy import ServerPolicy
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Room, format_settings
from gamesrv.protocol.wire import JsonObject, normalize_json
from gamesrv.rules.action_parser import format_usage
from gamesrv.rules.text_renderer import format_move_labels


@attrs.frozen
class PlayerParams:
    player: str


@attrs.frozen
class TokenParams:
    token: str


@attrs.frozen
class GameParams:
    game: str


@attrs.frozen
class BotParams(GameParams):
    level: str | None


@command("text.name_status", permission="anyone", internal=True)
async def handle_name_status(
    context: RequestContext,
    params: PlayerParams,
    accounts: AccountService,
    sessions: SessionRegistry,
) -> JsonObject:
    """Return whether `player` is an account, and whether it is connected."""
    is_account = await accounts.find_account(params.player) is not None
    session = sessions.find_by_name(params.player)
    return {"is_account": is_account, "is_online": bool(session and session.connection)}


@command("text.set_token", writes=True, internal=True)
def handle_set_token(
    context: RequestContext, params: TokenParams, sessions: SessionRegistry
) -> None:
    """Replace the session's token."""
    sessions.renew_token(context.session, params.token)


@command("text.session", internal=True)
def handle_session(
    context: RequestContext, params: EmptyParams, policy: ServerPolicy, rooms: RoomRegistry
) -> JsonObject:
    """Return the session's rooms and pending offers, both by match id."""
    session = context.session
    return {
        "is_account": session.player.is_account,
        "grace_seconds": policy.settings.grace,
        "has_suspended_matches": bool(session.suspended_ids),
        "rooms": {room.id: _describe_room(room, session) for room in rooms.get_rooms(session)},
        "offers": {
            room.id: {"player": room.settings.offer.by.name, "game": room.settings.game}
            for room in rooms.get_offers(session)
            if room.settings.offer
        },
    }


@command("text.game", internal=True)
def handle_game(context: RequestContext, params: GameParams, policy: ServerPolicy) -> JsonObject:
    """Return what is needed to configure and explain `game`."""
    game_type = policy.games.get_game_type(params.game)
    return {
        "game": game_type.name,
        "about": game_type.about,
        "how_to_type": game_type.how_to_type,
        "action_syntax": [
            format_usage(game_type, action_type) for action_type in game_type.actions
        ],
        "option_schemas": game_type.options.fields,
        "default_options": game_type.default_options,
        "has_optional_seats": game_type.rules.min_players < game_type.rules.max_players,
        "has_bots": bool(game_type.bot_levels),
        "lists_moves": game_type.lists_moves,
    }


@command("text.bot_config", internal=True)
def handle_bot_config(
    context: RequestContext, params: BotParams, policy: ServerPolicy
) -> JsonObject:
    """Validate `level`, and return the number of bots that one player needs to start `game`."""
    game_type = policy.games.get_game_type(params.game)
    return {
        "level": game_type.validate_bot_level(params.level),
        "bot_count": game_type.get_min_player_count(game_type.rules.max_players) - 1,
    }


@command("m42 text.match", internal=True)
async def handle_match(
    context: RequestContext,
    match_id: str,
    params: EmptyParams,
    finder: MatchFinder,
    policy: ServerPolicy,
) -> JsonObject:
    """Return what is shown around the board. The match may be over, and its game uninstalled."""
    settings = (await finder.get_match(match_id)).settings
    game_type = policy.games.by_name.get(settings.game)
    return {
        "settings": normalize_json(format_settings(settings)),
        "sides": list(game_type.rules.sides) if game_type else [],
        "how_to_type": game_type.how_to_type if game_type else "",
        "is_external": settings.game in policy.games.external_games,
    }


@command("m42 text.move_labels", internal=True)
def handle_move_labels(
    context: RequestContext, match_id: str, params: EmptyParams, rooms: RoomRegistry
) -> JsonObject:
    """Return the label of each legal move. Unlike `words`, the list has no size limit."""
    member = rooms.find_member(context.session, match_id)
    if member is None or member.room.match is None:
        return {"labels": []}
    legal_moves = member.room.match.get_view(member.seat).get("legal", [])
    return {"labels": format_move_labels(member.room.game_type, legal_moves)}


def _describe_room(room: Room, session: Session) -> JsonObject:
    member = room.find_member(session.player.id)
    draw_offers = room.match.executor.draw_offers if room.match else ()
    return {
        "game": room.settings.game,
        "status": room.status,
        "players": [other.player.name for other in room.members],
        "actions": list(room.game_type.actions),
        "is_persistent": room.game_type.is_persistent,
        "is_rated": room.is_rated,
        "is_seated": member is not None,
        "is_ready": member is not None and member.is_ready,
        "is_playing": member is not None and member.is_playing,
        "has_draw_offer": member is not None and any(seat != member.seat for seat in draw_offers),
    }
