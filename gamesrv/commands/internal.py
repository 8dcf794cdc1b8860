"""server.*: what the listeners and the service ask of the engine."""

from collections import Counter

import attrs

from gamesrv import __version__
from gamesrv.commands.context import RequestContext
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.restorer import RoomRestorer
from gamesrv.core.lobby.suspended_matches import SuspendedMatches
from gamesrv.core.players.revocation import Revoker
from gamesrv.core.policy import ServerPolicy
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room_index import PublicRoomIndex
from gamesrv.core.scheduler import Scheduler
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.game_types import GameRegistry
from gamesrv.store.interface import Store

LOGIN_HINT = 'Log in with REQ 1 session.login {"player":"yourname"} or see REQ 1 session.help'


@command("server.welcome", permission="anyone", internal=True)
def handle_welcome(
    context: RequestContext, params: EmptyParams, policy: ServerPolicy
) -> JsonObject:
    """Return the data of session.welcome."""
    return {
        "version": __version__,
        "games": list(policy.games.by_name),
        "guests": policy.settings.guests,
        "registration": policy.settings.registration,
        "locked": bool(policy.settings.server_password),
        "hint": LOGIN_HINT,
    }


@command("server.counts", permission="anyone", internal=True)
def handle_counts(
    context: RequestContext,
    params: EmptyParams,
    store: Store,
    games: GameRegistry,
    sessions: SessionRegistry,
    rooms: RoomRegistry,
    restorer: RoomRestorer,
    suspended: SuspendedMatches,
) -> JsonObject:
    """Return the values of the engine's gauges."""
    counts = Counter(
        {(game, status): 0 for game in games.by_name for status in ("waiting", "playing")}
    )
    counts.update(
        (room.settings.game, "playing" if room.status == "playing" else "waiting")
        for room in rooms.by_id.values()
    )
    return {
        "sessions": len(sessions.by_player_id),
        "matches": [
            {"game": game, "status": status, "count": count}
            for (game, status), count in counts.items()
        ],
        "unrestored": len(restorer.pending),
        "set_aside": len(suspended.by_id),
        "damaged_rows": len(store.damage.rows),
    }


@attrs.frozen
class SubscribeParams:
    game: str | None = None
    is_enabled: bool = True


@command("server.subscribe_rooms", permission="anyone", internal=True)
def handle_subscribe_rooms(
    context: RequestContext, params: SubscribeParams, index: PublicRoomIndex
) -> None:
    """Send server.rooms_changed, at most once a batch, when a room of `game` or any has changed."""
    client = context.client
    index.subscribers.pop(client, None)
    if params.is_enabled:
        index.subscribers[client] = params.game
        context.close_callbacks["rooms"] = lambda: index.subscribers.pop(client, None)


@command("server.enforce_bans", permission="anyone", internal=True)
def handle_enforce_bans(
    context: RequestContext,
    params: EmptyParams,
    policy: ServerPolicy,
    scheduler: Scheduler,
    revoker: Revoker,
) -> None:
    """End the sessions that --ban excludes, after a reload of the settings."""
    scheduler.call_when_running(
        revoker.enforce_bans, policy.banned_name_keys, policy.banned_networks
    )
