"""The engine's side of the WSEvent adapter and of map uploads.

It does not import the game, which requires the `tabletop` extra.
"""

import re
from contextlib import suppress
from functools import partial
from secrets import token_hex
from typing import Any

import attrs

from gamesrv.commands.context import RequestContext
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.client import Client
from gamesrv.core.lifecycle import Lifecycle
from gamesrv.core.lobby.actions import ActionService
from gamesrv.core.lobby.finder import MatchFinder
from gamesrv.core.lobby.membership import MembershipService
from gamesrv.core.lobby.restorer import RoomRestorer
from gamesrv.core.lobby.suspended_matches import SuspendedMatches
from gamesrv.core.match_queues import MatchQueues
from gamesrv.core.matches.match import Match
from gamesrv.core.players.login import LoginService
from gamesrv.core.quotas import StorageQuota
from gamesrv.core.rooms import seat_keys
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Member, Room
from gamesrv.core.scheduler import Scheduler
from gamesrv.model.records import KeyRecord, format_match_id
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject, encode
from gamesrv.rules.game_types import SERVER_ACTIONS

GAME_NAME = "tabletop"
# It starts with a literal, which is much faster to search for than a character class.
_IMAGE_STEM = re.compile(rb"\.(?:jpg|png)(?<=([0-9a-f]{32})\....)")


@attrs.define
class KeyClient:
    """A WSEvent connection that has logged in with a seat key."""

    connection: Client
    room: Room
    key: KeyRecord
    profile: JsonObject
    """What the table's other clients receive about it."""
    drags: set[tuple[str, str]] = attrs.Factory(set)
    """The kind and id of each item that it is dragging."""

    def get_match(self) -> Match:
        match = self.room.match
        if match is None or match.is_over or self.key not in self.room.keys:
            raise seat_keys.create_revoked_key_error()
        return match

    def notify_others(self, name: str) -> None:
        event = Event(self.room.id, "wsevent.client", {"name": name, "profile": self.profile})
        for connection in self.room.key_connections:
            if connection is not self.connection:
                connection.queue_event(event)

    def cancel_drags(self) -> None:
        """Does not check the key, which may already be revoked."""
        match = self.room.match
        if match is None or match.is_over:
            return
        for kind, id_ in self.drags:
            fields = {"kind": kind, "id": id_, "x": 0, "y": 0, "state": "cancel"}
            with suppress(Refusal):
                match.apply_action(self.key.seat, "drag", fields, None, publish_to_actor=True)


@attrs.define
class TabletopService:
    """Checks the credentials for tables, and holds their WSEvent clients."""

    _scheduler: Scheduler
    _lifecycle: Lifecycle
    _queues: MatchQueues
    _storage: StorageQuota
    _membership: MembershipService
    _finder: MatchFinder
    _login: LoginService
    clients: dict[Client, KeyClient] = attrs.Factory(dict)

    async def load_view(self, client: Client, token: str) -> tuple[Room, KeyRecord, JsonObject]:
        """Compute a key's view without blocking the reactor. The key is then checked again."""
        room, key = self._login.authenticate_key(client, token)
        await self._membership.wait_for_view(room, key.viewer)
        room, key = self._login.authenticate_key(client, token)
        assert room.match is not None
        return room, key, _get_view(room.match, key)

    def add_client(self, client: KeyClient) -> None:
        seat_keys.attach_connection(client.room, client.key, client.connection)
        self.clients[client.connection] = client
        client.notify_others("clientConnected")

    def remove_client(self, client: KeyClient) -> None:
        async def cancel_drags_when_idle() -> None:
            await self._queues.wait_until_idle(client.room.id)
            client.cancel_drags()

        client.room.key_connections.pop(client.connection, None)
        del self.clients[client.connection]
        client.notify_others("clientDisconnected")
        self._scheduler.start_task(cancel_drags_when_idle())

    def authorize_upload(self, match_id: str, token: str) -> tuple[Match, Member]:
        """Return the match and its game master, whose session token or seat key is `token`."""
        room = self._finder.find_room(match_id)
        table, host = _get_table(room), room.host if room else None
        if table is None or host is None or not seat_keys.is_member_token(host, token):
            raise Refusal(
                ErrorCode.NOT_ALLOWED, "Only the game master of a table can upload to it."
            )
        self._lifecycle.check_writable()
        self._storage.check_capacity()
        return table, host


@attrs.frozen
class TokenParams:
    token: str


@command("wsevent.check_key", permission="anyone", internal=True)
def handle_check_key(
    context: RequestContext, params: TokenParams, login: LoginService
) -> JsonObject:
    """Check a seat key, and the client's address."""
    _, key = login.authenticate_key(context.client, params.token)
    return {"id": key.id, "is_display": key.is_display}


@command("wsevent.read_view", permission="anyone", internal=True)
async def handle_read_view(
    context: RequestContext, params: TokenParams, tables: TabletopService
) -> JsonObject:
    """Return the view of a seat key, without a login."""
    _, _, state = await tables.load_view(context.client, params.token)
    return state


@command("wsevent.login", permission="anyone", internal=True)
async def handle_login(
    context: RequestContext, params: TokenParams, tables: TabletopService
) -> JsonObject:
    """Return the view of a seat key, and subscribe to its game events and to wsevent.client."""
    room, key, state = await tables.load_view(context.client, params.token)
    name = key.label or "Display" if key.is_display else room.members[key.seat].player.name
    client = KeyClient(context.client, room, key, {"channel": token_hex(8), "name": name})
    tables.add_client(client)
    context.close_callbacks["wsevent"] = partial(tables.remove_client, client)
    return state | {"match": room.id, "profile": client.profile}


@command("wsevent.refresh_view", permission="anyone", internal=True)
def handle_refresh_view(
    context: RequestContext, params: EmptyParams, tables: TabletopService
) -> JsonObject:
    """Return the client's view, for a game event that it has just received.

    It takes no match id, because it must not be queued behind the actions after that event.
    """
    client = tables.clients[context.client]
    return _get_view(client.get_match(), client.key)


@attrs.frozen
class ProfileParams:
    fields: JsonObject


@command("wsevent.update_profile", permission="anyone", internal=True)
def handle_update_profile(
    context: RequestContext, params: ProfileParams, tables: TabletopService
) -> JsonObject:
    """Merge `fields` into the client's profile, send it to the other clients, and return it."""
    client = tables.clients[context.client]
    client.profile = client.profile | params.fields
    client.notify_others("clientUpdated")
    return client.profile


@attrs.frozen
class KeyActionParams:
    type: str
    fields: JsonObject
    marks_start: bool = False
    """Whether to send wsevent.action_started, which separates earlier events from the action's."""


@command("m42 wsevent.act", permission="anyone", writes=True, internal=True)
async def handle_act(
    context: RequestContext,
    match_id: str,
    params: KeyActionParams,
    tables: TabletopService,
    actions: ActionService,
    queues: MatchQueues,
) -> JsonObject:
    """Act for the seat of the client's key. The reply follows the action's events."""
    client, fields = tables.clients[context.client], params.fields
    room = client.room
    if params.marks_start:
        context.client.queue_event(Event(match_id, "wsevent.action_started", {}))
    display_actions = room.game_type.display_actions or ()
    if params.type in SERVER_ACTIONS or (
        client.key.is_display and params.type not in display_actions
    ):
        raise Refusal(ErrorCode.NOT_ALLOWED, "A display cannot do that.")
    client.get_match()
    member = room.members[client.key.seat]
    reply = actions.apply_action(context.client, member, params.type, fields, publish_to_actor=True)
    if params.type == "drag" and fields["state"] != "cancel":
        client.drags.add((fields["kind"], fields["id"]))
    elif params.type in ("drag", "drop"):
        client.drags.discard((fields["kind"], fields["id"]))
    context.client.charge_for_seconds(await queues.wait_for_work(match_id))
    return reply


@command("m42 tabletop.authorize_upload", permission="anyone", internal=True)
def handle_authorize_upload(
    context: RequestContext, match_id: str, params: TokenParams, tables: TabletopService
) -> JsonObject:
    """Check that `token` is the game master's, and that the server can store an upload."""
    table, host = tables.authorize_upload(match_id, params.token)
    return {
        "table_number": host.room.number,
        "player_id": host.player.id,
        "has_active_map": bool(_get_table_state(table).map),
    }


@attrs.frozen
class UploadActionParams:
    token: str
    type: str
    fields: JsonObject


@command("m42 tabletop.apply_upload", permission="anyone", internal=True)
def handle_apply_upload(
    context: RequestContext,
    match_id: str,
    params: UploadActionParams,
    tables: TabletopService,
    actions: ActionService,
) -> JsonObject:
    """Authorize `token` again, and run one of an upload's actions as the game master."""
    _, host = tables.authorize_upload(match_id, params.token)
    return actions.apply_action(
        context.client, host, params.type, params.fields, publish_to_actor=True
    )


@command("m42 tabletop.find_images", permission="anyone", writes=True, internal=True)
def handle_find_images(
    context: RequestContext, match_id: str, params: EmptyParams, rooms: RoomRegistry
) -> JsonObject:
    """Return the stems of the images that a table references, or null if it is not loaded."""
    if (table := _get_table(rooms.by_id.get(match_id))) is None:
        return {"stems": None}
    stems = set(_IMAGE_STEM.findall(encode(_get_table_state(table).get_image_referrers())))
    return {"stems": [stem.decode() for stem in stems]}


@attrs.frozen
class TableNumbersParams:
    table_numbers: list[int]


@command("tabletop.find_closed", permission="anyone", writes=True, internal=True)
def handle_find_closed(
    context: RequestContext,
    params: TableNumbersParams,
    rooms: RoomRegistry,
    suspended: SuspendedMatches,
    restorer: RoomRestorer,
) -> JsonObject:
    """Return the `table_numbers` that are not open, suspended or waiting to be restored."""
    open_matches = rooms.by_id, suspended.by_id, restorer.pending
    return {
        "table_numbers": [
            number
            for number in params.table_numbers
            if not any(format_match_id(number) in matches for matches in open_matches)
        ]
    }


def _get_table(room: Room | None) -> Match | None:
    return room.match if room and room.settings.game == GAME_NAME else None


def _get_table_state(table: Match) -> Any:
    game: Any = table.executor.game
    return game.table


def _get_view(table: Match, key: KeyRecord) -> JsonObject:
    return {"view": table.get_view(key.viewer)["view"], "seq": table.journal.seq}
