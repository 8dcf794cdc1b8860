"""session.*: accounts. Each of these takes the password or a token, and none logs in."""

from typing import Annotated

import attrs
from msgspec import Meta

from gamesrv.commands.context import RequestContext
from gamesrv.commands.params import Password, ServerPassword
from gamesrv.commands.registry import command
from gamesrv.core.identity.accounts import AccountService
from gamesrv.core.identity.authentication import Authenticator
from gamesrv.core.identity.login_policy import LoginPolicy
from gamesrv.core.players.account_manager import AccountManager
from gamesrv.model.records import AccountRecord
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.names import validate_name
from gamesrv.protocol.text_validation import validate_single_line
from gamesrv.protocol.wire import JsonObject


@attrs.frozen(kw_only=True)
class RegisterParams:
    player: Annotated[str, Meta(description="The name: 1 to 24 letters, digits, _ or -.")]
    password: Password
    server_password: ServerPassword = None


@command('session.register {"player":"ann","password":"..."}', permission="anyone", writes=True)
async def handle_register(
    context: RequestContext, params: RegisterParams, policy: LoginPolicy, manager: AccountManager
) -> JsonObject:
    """Make an account, and get its first token. A guest can register their own name."""
    name, session = validate_name(params.player), context.optional_session
    if session is None:
        policy.check_login_allowed(context.client.address, params.server_password)
    account = await manager.register_account(context.client, session, name, params.password)
    token, token_id = manager.issue_token(session, account, "", is_browser=False)
    return {"account_token": token, "id": token_id, "player": account.player.name}


@attrs.frozen(kw_only=True)
class CredentialsParams:
    player: Annotated[str | None, Meta(description="The account; by default, yourself.")] = None
    password: Password
    server_password: ServerPassword = None


@attrs.frozen(kw_only=True)
class PasswordParams(CredentialsParams):
    new_password: Password
    account_token: Annotated[str | None, Meta(description="A browser's token to keep.")] = None


@command(
    'session.password {"password":"...","new_password":"..."}', permission="anyone", writes=True
)
async def handle_password(
    context: RequestContext,
    params: PasswordParams,
    authenticator: Authenticator,
    manager: AccountManager,
) -> None:
    """Change your password. Other logins by the old one, and other browsers' tokens, end."""
    account = await _authenticate_owner(context, params, authenticator)
    await manager.change_password(
        context.client,
        context.optional_session,
        account,
        params.new_password,
        params.account_token or "",
    )


@attrs.frozen(kw_only=True)
class TokenParams(CredentialsParams):
    label: Annotated[str, Meta(max_length=64, description="A note of what it is for.")] = ""
    browser: Annotated[bool, Meta(description="For a person: a new password ends it.")] = False


@command('session.token {"password":"...","label":"my bot"}', permission="anyone", writes=True)
async def handle_token(
    context: RequestContext,
    params: TokenParams,
    authenticator: Authenticator,
    manager: AccountManager,
) -> JsonObject:
    """Get another account token, with which a program can log in. It is shown only once."""
    label = validate_single_line("label", params.label)
    account = await _authenticate_owner(context, params, authenticator)
    token, token_id = manager.issue_token(context.optional_session, account, label, params.browser)
    return {"account_token": token, "id": token_id}


@command('session.tokens {"password":"..."}', permission="anyone")
async def handle_tokens(
    context: RequestContext, params: CredentialsParams, authenticator: Authenticator
) -> JsonObject:
    """List the ids and labels of your account's tokens."""
    account = await _authenticate_owner(context, params, authenticator)
    return {
        "tokens": [
            {"id": token.id, "label": token.label, "issued": token.issued}
            | ({"browser": True} if token.is_browser else {})
            for token in account.tokens
        ]
    }


@attrs.frozen(kw_only=True)
class RevokeParams(CredentialsParams):
    id: Annotated[int, Meta(description="From session.tokens.")]


@command('session.revoke {"password":"...","id":1}', permission="anyone", writes=True)
async def handle_revoke(
    context: RequestContext,
    params: RevokeParams,
    authenticator: Authenticator,
    manager: AccountManager,
) -> None:
    """End a token. Any other connection that logged in with it is closed."""
    account = await _authenticate_owner(context, params, authenticator)
    manager.revoke_token(context.optional_session, account, params.id)


@attrs.frozen
class DiscardParams:
    account_token: Annotated[str, Meta(description="The token to end.")]


@command('session.discard {"account_token":"..."}', permission="anyone", writes=True)
async def handle_discard(
    context: RequestContext,
    params: DiscardParams,
    accounts: AccountService,
    manager: AccountManager,
) -> None:
    """End a token that you hold. This is session.revoke without the password."""
    manager.revoke_token(
        context.optional_session, *await accounts.get_by_token(params.account_token)
    )


@command('session.unregister {"password":"..."}', permission="anyone", writes=True)
async def handle_unregister(
    context: RequestContext,
    params: CredentialsParams,
    authenticator: Authenticator,
    manager: AccountManager,
) -> None:
    """Delete your account, with its tokens and ratings. Its games are resigned."""
    player_id = (await _authenticate_owner(context, params, authenticator)).player.id
    manager.delete_account(session := context.optional_session, player_id)
    if session is not None and session.player.id == player_id:
        context.clear_session()


async def _authenticate_owner(
    context: RequestContext, params: CredentialsParams, authenticator: Authenticator
) -> AccountRecord:
    if context.optional_session is None:
        authenticator.policy.check_login_allowed(context.client.address, params.server_password)
        if params.player is None:
            raise Refusal(ErrorCode.BAD_DATA, "The field 'player' is missing. Name the account.")
    name = context.session.player.name if params.player is None else params.player
    return await authenticator.authenticate_password(context.client, name, params.password)
