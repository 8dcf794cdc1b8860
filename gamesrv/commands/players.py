"""session.*: other players."""

from contextlib import suppress
from typing import Annotated

import attrs
from msgspec import Meta

from gamesrv.commands.context import RequestContext
from gamesrv.commands.lobby_queries import format_rating
from gamesrv.commands.pagination import create_page, parse_cursor
from gamesrv.commands.params import Cursor, Reason
from gamesrv.commands.registry import command
from gamesrv.core.identity.accounts import AccountService
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.offers import OfferService
from gamesrv.core.matches.finished_match import FinishedMatch
from gamesrv.core.players.moderation import ModerationService
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.protocol.names import validate_name
from gamesrv.protocol.text_validation import validate_single_line
from gamesrv.protocol.wire import JsonObject
from gamesrv.store.interface import DamagedRowError, Store

RECENT_MATCH_COUNT = 10


@attrs.frozen
class WhoParams:
    player: Annotated[str | None, Meta(description="Show this player's profile.")] = None
    cursor: Cursor = None


@command("session.who", permission="spectators")
async def handle_who(
    context: RequestContext,
    params: WhoParams,
    store: Store,
    sessions: SessionRegistry,
    accounts: AccountService,
    rooms: RoomRegistry,
) -> JsonObject:
    """List who is online, or show one player's ratings and public matches."""
    if params.player is None:
        after_id = parse_cursor(params.cursor)
        later = (sessions.by_player_id[i] for i in sorted(sessions.by_player_id) if i > after_id)
        return create_page(
            "players",
            ((s.player.id, s.player.name) for s in later if s.connection and not s.is_watch_only),
        )
    player = await accounts.get_player(params.player)
    ratings, recent = await store.get_ratings(player.id), await _summarize_matches(store, player.id)
    session = sessions.by_player_id.get(player.id)
    return {
        "player": player.name,
        "account": player.is_account,
        **({"moderator": True} if player.id in accounts.moderator_ids else {}),
        "online": session is not None and session.connection is not None,
        "matches": [m.room.id for m in rooms.get_members(session) if m.room.is_listed]
        if session
        else [],
        "ratings": [
            {"game": game} | format_rating(rating) for game, rating in ratings.items() if rating
        ],
        "recent": recent,
    }


@attrs.frozen
class IgnoreParams:
    player: Annotated[str, Meta(description="The player's name.")]
    ignore: Annotated[bool, Meta(description="False takes it back.")] = True


@command('session.ignore {"player":"bob"}', writes=True)
async def handle_ignore(
    context: RequestContext, params: IgnoreParams, accounts: AccountService, offers: OfferService
) -> JsonObject:
    """Stop a player's chat, challenges and relayed messages from reaching you."""
    await accounts.set_ignored(
        context.session, await accounts.get_player(params.player), params.ignore
    )
    offers.decline_ignored_offers(context.session)
    return {"ignored": [player.name for player in context.session.ignored.values()]}


@attrs.frozen
class ReportParams:
    player: Annotated[str, Meta(description="The player's name.")]
    reason: Reason


@command('session.report {"player":"bob","reason":"Insults"}', writes=True)
async def handle_report(
    context: RequestContext, params: ReportParams, moderation: ModerationService
) -> JsonObject:
    """Report a player to the moderators. Their recent messages to you are attached."""
    name, reason = validate_name(params.player), validate_single_line("reason", params.reason)
    return {"report": await moderation.report_player(context.session, name, reason)}


async def _summarize_matches(store: Store, player_id: int) -> list[JsonObject]:
    summaries = []
    for number in await store.list_played(player_id, RECENT_MATCH_COUNT):
        with suppress(DamagedRowError):
            if (match := await FinishedMatch.load(store, number)) and match.settings.is_open:
                result = match.get_result(None)
                summaries.append(
                    {
                        "match": match.id,
                        "game": match.settings.game,
                        "players": [player.name for player in match.record.players],
                        "winners": result["winners"],
                        "reason": result["reason"],
                        "rated": match.settings.rated,
                        "ended": int(match.record.ended),
                    }
                )
    return summaries
