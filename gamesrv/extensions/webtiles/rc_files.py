"""Each account's rc file, which holds its options, for each game."""

import attrs

from gamesrv.commands.context import RequestContext
from gamesrv.commands.registry import command
from gamesrv.core.quotas import StorageQuota
from gamesrv.extensions.webtiles.login import WebtilesLogin
from gamesrv.model.records import Owner
from gamesrv.protocol.errors import LimitExceededError
from gamesrv.protocol.wire import JsonObject, encode
from gamesrv.store.interface import Store
from gamesrv.util.addresses import get_address_key

MAX_RC_FILE_BYTES = 768 * 1024


@attrs.frozen
class GameParams:
    game: str


@attrs.frozen
class RcFileParams(GameParams):
    contents: str


@command("webtiles.get_rc", permission="anyone", internal=True)
async def handle_get_rc(
    context: RequestContext, params: GameParams, login: WebtilesLogin, store: Store
) -> JsonObject:
    account = await login.get_account(context)
    return {"contents": await store.get_rc_file(account.player.id, params.game)}


@command("webtiles.set_rc", permission="anyone", writes=True, internal=True)
async def handle_set_rc(
    context: RequestContext,
    params: RcFileParams,
    login: WebtilesLogin,
    store: Store,
    quota: StorageQuota,
) -> None:
    player_id = (await login.get_account(context)).player.id
    if len(encode(params.contents)) > MAX_RC_FILE_BYTES:
        raise LimitExceededError("rc-file", f"An rc file is at most {MAX_RC_FILE_BYTES} bytes.")
    owner = Owner(get_address_key(context.client.address), player_id)
    quota.check_capacity(owner)
    quota.charge_bytes(owner, len(params.contents.encode()))
    store.save_rc_file(player_id, params.game, params.contents)
