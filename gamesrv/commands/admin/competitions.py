"""admin.*: matches and competitions that the operator arranges."""

from typing import Annotated, Any

import attrs
from msgspec import Meta

from gamesrv.commands.admin.audit import log_action
from gamesrv.commands.competitions import CompetitionParams
from gamesrv.commands.context import RequestContext
from gamesrv.commands.pagination import create_entry_page, parse_cursor
from gamesrv.commands.params import CursorParams, GameName
from gamesrv.commands.registry import command
from gamesrv.core.competitions.service import CompetitionService
from gamesrv.core.lobby.finder import MatchFinder
from gamesrv.core.rooms.room_settings import apply_changes, create_default_settings
from gamesrv.model.records import ClockSeconds, RoomSettings, TimeControl
from gamesrv.protocol.events import fit_to_line
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.game_types import GameRegistry
from gamesrv.store.interface import Store


@attrs.frozen(kw_only=True)
class MatchParams:
    game: GameName
    players: Annotated[list[str], Meta(description="Their names.")]
    move_seconds: Annotated[ClockSeconds | None, Meta(description="For each move.")] = None
    options: Annotated[dict[str, Any] | None, Meta(description="The game's own.")] = None
    rated: bool = False

    def build_settings(self, games: GameRegistry, name: str | None = None) -> RoomSettings:
        game_type = games.get_game_type(self.game)
        clock = TimeControl(move_seconds=self.move_seconds) if self.move_seconds else None
        changes = {"name": name, "clock": clock, "options": self.options, "rated": self.rated}
        return apply_changes(create_default_settings(game_type), game_type, changes)


@command('admin.match {"game":"chess","players":["ann","bob"]}', permission="admins", writes=True)
async def handle_match(
    context: RequestContext,
    params: MatchParams,
    store: Store,
    games: GameRegistry,
    competitions: CompetitionService,
) -> JsonObject:
    """Start a match now between players who are connected, seated in this order."""
    room = await competitions.arrange_match(params.build_settings(games), params.players)
    log_action(context, store, f"started the match {room.id}")
    return {"match": room.id}


@attrs.frozen(kw_only=True)
class CompeteParams(MatchParams):
    name: Annotated[str, Meta(max_length=64, description="Its title.")] = ""
    cycles: Annotated[int, Meta(ge=1, description="Games for each pair, from each seat.")] = 1
    wait_seconds: Annotated[
        float, Meta(ge=0, le=10**7, description="Time away before a player forfeits.")
    ] = 60


@command('admin.compete {"game":"chess","players":["ann","bob"]}', permission="admins", writes=True)
async def handle_compete(
    context: RequestContext,
    params: CompeteParams,
    store: Store,
    games: GameRegistry,
    competitions: CompetitionService,
) -> JsonObject:
    """Start a round robin between accounts."""
    settings = params.build_settings(games, params.name)
    competition_id = await competitions.start_competition(
        settings, params.players, params.cycles, params.wait_seconds
    )
    log_action(context, store, f"started competition {competition_id}")
    return {"competition": competition_id}


@command('admin.cancel {"competition":1}', permission="admins", writes=True)
async def handle_cancel(
    context: RequestContext,
    params: CompetitionParams,
    store: Store,
    competitions: CompetitionService,
) -> None:
    """End a competition as it stands. Matches that are under way go on, and do not count."""
    await competitions.cancel_competition(params.competition)
    log_action(context, store, f"cancelled competition {params.competition}")


@command("m42 admin.events", permission="admins")
async def handle_events(
    context: RequestContext, match_id: str, params: CursorParams, finder: MatchFinder
) -> JsonObject:
    """List a match's events as a spectator sees them, each with its time."""
    return await create_entry_page(
        (await finder.get_match(match_id)).journal,
        parse_cursor(params.cursor),
        lambda entry: {"command": entry.command, "at": entry.at, "data": fit_to_line(entry.data)},
    )
