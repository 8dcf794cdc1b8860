"""lobby.*: what only a room's host may do."""

from typing import Annotated

import attrs
from msgspec import Meta

from gamesrv.commands.context import RequestContext
from gamesrv.commands.params import RoomSettingsParams
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.lobby.access import MatchAccess
from gamesrv.core.lobby.host_actions import HostService, get_hosted_room
from gamesrv.core.rooms.room_settings import SettingsBuilder, apply_changes
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.game_types import GameRegistry


@attrs.frozen(kw_only=True)
class ConfigureParams(RoomSettingsParams):
    game: Annotated[str | None, Meta(description="Another game, with its own options.")] = None


@command('m42 lobby.configure {"clock":{"move_seconds":30}}', writes=True)
async def handle_configure(
    context: RequestContext,
    match_id: str,
    params: ConfigureParams,
    games: GameRegistry,
    access: MatchAccess,
    builder: SettingsBuilder,
    host: HostService,
) -> None:
    """As the host, change some of the room's settings. Everybody must then be ready again."""
    session, new_game = (
        context.session,
        None if params.game is None else games.get_game_type(params.game),
    )
    room = get_hosted_room(await access.get_waiting_member(session, match_id))
    changes = await builder.prepare_changes(
        context.client, session, room.settings, new_game or room.game_type, params.get_changes()
    )
    # The room can have changed while a password was hashed.
    room = get_hosted_room(await access.get_waiting_member(session, match_id))
    game_type = new_game or room.game_type
    host.configure_room(room, game_type, apply_changes(room.settings, game_type, changes))


@command("m42 lobby.start", writes=True)
async def handle_start(
    context: RequestContext,
    match_id: str,
    params: EmptyParams,
    access: MatchAccess,
    host: HostService,
) -> None:
    """As the host, start with those who are here, if they are enough."""
    host.start_match(get_hosted_room(await access.get_waiting_member(context.session, match_id)))


@attrs.frozen
class PlayerParams:
    player: Annotated[str, Meta(max_length=100, description="A name in the room.")]


@command('m42 lobby.host {"player":"bob"}', writes=True)
async def handle_host(
    context: RequestContext,
    match_id: str,
    params: PlayerParams,
    access: MatchAccess,
    host: HostService,
) -> None:
    """As the host, make another player the host."""
    host.transfer_host(
        get_hosted_room(await access.get_member(context.session, match_id)), params.player
    )


@attrs.frozen
class KickParams(PlayerParams):
    bar: Annotated[bool, Meta(description="False lets them come back, and keeps the invite.")] = (
        True
    )


@command('m42 lobby.kick {"player":"bob"}', writes=True)
async def handle_kick(
    context: RequestContext,
    match_id: str,
    params: KickParams,
    access: MatchAccess,
    host: HostService,
) -> JsonObject:
    """As the host, remove a spectator, or a player or bot before the start. The invite changes."""
    room = get_hosted_room(await access.get_member(context.session, match_id))
    host.kick_player(room, params.player, params.bar)
    return {"invite": room.settings.invite}


@attrs.frozen
class BotParams:
    level: Annotated[str | None, Meta(description="`random`, or by default `strong`.")] = None


@command('m42 lobby.bot {"level":"random"}', writes=True)
async def handle_bot(
    context: RequestContext,
    match_id: str,
    params: BotParams,
    access: MatchAccess,
    host: HostService,
) -> JsonObject:
    """As the host, give a seat to a bot. It is always ready."""
    room = get_hosted_room(await access.get_waiting_member(context.session, match_id))
    return {"player": host.add_bot(room, params.level).name}
