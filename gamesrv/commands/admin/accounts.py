"""admin.*: creating accounts, resetting their passwords, and appointing moderators."""

from typing import Annotated

import attrs
from msgspec import Meta

from gamesrv.commands.admin.audit import log_action
from gamesrv.commands.context import RequestContext
from gamesrv.commands.params import Password
from gamesrv.commands.registry import Reply, command
from gamesrv.core.identity.accounts import AccountService
from gamesrv.core.players.account_manager import AccountManager, SelfRegisteredPolicy
from gamesrv.protocol.names import validate_name
from gamesrv.protocol.wire import JsonObject
from gamesrv.store.interface import Store


@attrs.frozen
class AccountParams:
    player: Annotated[str, Meta(description="The name.")]
    password: Annotated[Password | None, Meta(description="Without one, only tokens.")] = None
    existing: Annotated[
        bool, Meta(description="If it exists, replace the token that it got here.")
    ] = False
    self_registered: Annotated[
        SelfRegisteredPolicy,
        Meta(description="If a player registered it: take_over ends its password and tokens."),
    ] = "refuse"
    check: Annotated[bool, Meta(description="Only say whether it would work.")] = False


@command('admin.account {"player":"ann"}', permission="admins", writes=True)
async def handle_account(
    context: RequestContext, params: AccountParams, store: Store, manager: AccountManager
) -> Reply:
    """Make an account, whether or not players may register, and get a token for it."""
    name = validate_name(params.player)
    await manager.check_provisioning(name, params.existing, params.self_registered)
    if params.check:
        return None
    account, token = await manager.provision_account(
        context.client, name, params.password, params.existing, params.self_registered
    )
    log_action(context, store, f"issued a token for {account.player.name}")
    return {"player": account.player.name, "account_token": token}


@attrs.frozen
class ResetParams:
    player: Annotated[str, Meta(description="The account.")]
    keep_tokens: Annotated[bool, Meta(description="Otherwise all are revoked.")] = False


@command('admin.reset {"player":"ann"}', permission="admins", writes=True)
async def handle_reset(
    context: RequestContext, params: ResetParams, store: Store, manager: AccountManager
) -> JsonObject:
    """Give an account a new random password, and end every login by the old one."""
    account, password = await manager.reset_password(
        context.client, params.player, params.keep_tokens
    )
    log_action(context, store, f"reset the password of {account.player.name}")
    return {"player": account.player.name, "password": password}


@attrs.frozen
class ModeratorParams:
    player: Annotated[str, Meta(description="The account.")]
    moderator: Annotated[bool, Meta(description="False takes it back.")] = True


@command('admin.moderator {"player":"ann"}', permission="admins", writes=True)
async def handle_moderator(
    context: RequestContext,
    params: ModeratorParams,
    store: Store,
    accounts: AccountService,
    manager: AccountManager,
) -> None:
    """Let an account kick, mute and ban, and read reports."""
    player = (await manager.get_account(params.player)).player
    accounts.set_moderator(player.id, params.moderator)
    log_action(
        context, store, f"made {player.name} {'a' if params.moderator else 'no longer a'} moderator"
    )
