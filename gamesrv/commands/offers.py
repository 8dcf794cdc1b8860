"""lobby.*: challenges and rematches."""

from typing import Annotated

import attrs
from msgspec import Meta

from gamesrv.commands.context import RequestContext
from gamesrv.commands.params import GameName, RoomSettingsParams
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.lobby.access import MatchAccess
from gamesrv.core.lobby.membership import MembershipService
from gamesrv.core.lobby.offers import OfferService
from gamesrv.core.rooms.room_settings import SettingsBuilder
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.game_types import GameRegistry


@attrs.frozen(kw_only=True)
class ChallengeParams(RoomSettingsParams):
    player: Annotated[str, Meta(description="The player whom you challenge.")]
    game: GameName


@command('lobby.challenge {"player":"bob","game":"connect4"}', writes=True)
async def handle_challenge(
    context: RequestContext,
    params: ChallengeParams,
    games: GameRegistry,
    builder: SettingsBuilder,
    offers: OfferService,
) -> JsonObject:
    """Offer one player a match, in which you move first. lobby.leave withdraws it."""
    game_type = games.get_game_type(params.game)
    settings = await builder.build_settings(
        context.client, context.session, game_type, params.get_changes()
    )
    return {
        "match": offers.challenge_player(context.session, params.player, game_type, settings).id
    }


@command("m42 lobby.accept", writes=True)
async def handle_accept(
    context: RequestContext,
    match_id: str,
    params: EmptyParams,
    access: MatchAccess,
    membership: MembershipService,
) -> None:
    """Accept a challenge or a rematch."""
    membership.join_room(
        await access.get_offered_room(context.session, match_id), context.session, is_ready=True
    )


@command("m42 lobby.decline", writes=True)
async def handle_decline(
    context: RequestContext,
    match_id: str,
    params: EmptyParams,
    access: MatchAccess,
    offers: OfferService,
) -> None:
    """Decline a challenge or a rematch."""
    offers.decline_offer(await access.get_offered_room(context.session, match_id), context.session)


@command("m42 lobby.rematch", writes=True)
async def handle_rematch(
    context: RequestContext,
    match_id: str,
    params: EmptyParams,
    games: GameRegistry,
    access: MatchAccess,
    offers: OfferService,
) -> JsonObject:
    """Play again after a finished match: open the room's next match, or join it, ready."""
    if match_id in context.session.joined_ids:
        raise Refusal(ErrorCode.WRONG_STATE, "This match is not over. Ask again when it is.")
    finished, _ = await access.get_finished_seat(context.session, match_id)
    return {
        "match": offers.join_rematch(
            context.session, finished, games.get_game_type(finished.settings.game)
        ).id
    }
