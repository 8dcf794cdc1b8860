"""lobby.*: the standings and results of competitions."""

from typing import Annotated

import attrs
from msgspec import Meta

from gamesrv.commands.context import RequestContext
from gamesrv.commands.pagination import MAX_ITEMS_PER_PAGE, create_page, parse_cursor
from gamesrv.commands.params import Cursor, CursorParams
from gamesrv.commands.registry import command
from gamesrv.core.competitions.service import CompetitionService
from gamesrv.model.records import PairingRecord, format_match_id
from gamesrv.protocol.wire import JsonObject
from gamesrv.store.interface import Store

COMPETITIONS_PER_PAGE = 20
MAX_ID = 10**18


@command("lobby.competitions", permission="readers")
async def handle_competitions(
    context: RequestContext, params: CursorParams, store: Store, competitions: CompetitionService
) -> JsonObject:
    """List the competitions, newest first."""
    records = list(
        (
            await store.list_competitions(
                parse_cursor(params.cursor) or MAX_ID, COMPETITIONS_PER_PAGE + 1
            )
        ).items()
    )
    summaries = [competitions.get_summary(*item) for item in records[:COMPETITIONS_PER_PAGE]]
    return {"competitions": summaries} | (
        {"next": str(records[-1][0])} if len(records) > len(summaries) else {}
    )


@attrs.frozen
class CompetitionParams:
    competition: Annotated[int, Meta(ge=1, le=MAX_ID, description="From lobby.competitions.")]


@command('lobby.standings {"competition":1}', permission="readers")
async def handle_standings(
    context: RequestContext, params: CompetitionParams, competitions: CompetitionService
) -> JsonObject:
    """Show a competition's table, and while it runs who is playing where."""
    record = await competitions.get_record(params.competition)
    standings = competitions.get_standings(params.competition, record)
    return competitions.get_summary(params.competition, record) | {"standings": standings}


@attrs.frozen
class ResultsParams(CompetitionParams):
    cursor: Cursor = None


@command('lobby.results {"competition":1}', permission="readers")
async def handle_results(
    context: RequestContext, params: ResultsParams, store: Store, competitions: CompetitionService
) -> JsonObject:
    """List the games of a competition that have begun, in the order of its schedule."""
    await competitions.get_record(params.competition)
    games = await store.list_pairings(
        params.competition, parse_cursor(params.cursor), MAX_ITEMS_PER_PAGE + 1
    )
    return create_page(
        "results", ((number, _format_result(number, game)) for number, game in games.items())
    )


def _format_result(number: int, game: PairingRecord) -> JsonObject:
    return {
        "number": number,
        "round": game.round,
        "players": game.players,
        "match": game.match and format_match_id(game.match),
        "scores": game.reason and game.scores,
        "reason": game.reason,
    }
