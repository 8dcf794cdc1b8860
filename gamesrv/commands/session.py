"""session.*: logging in and out, and help."""

from typing import Annotated

import attrs
from msgspec import Meta

from gamesrv.commands.context import RequestContext
from gamesrv.commands.params import Password, ServerPassword
from gamesrv.commands.registry import COMMANDS, Command, EmptyParams, command, get_command
from gamesrv.core.identity.accounts import PASSWORD_CREDENTIAL, AccountService
from gamesrv.core.identity.authentication import Authenticator
from gamesrv.core.identity.login_policy import LoginPolicy
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.players.login import LoginService
from gamesrv.core.players.presence import PresenceService
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.names import validate_name
from gamesrv.protocol.wire import JsonObject

Views = Annotated[bool, Meta(description="Add your `view` and `legal` to every game message.")]
Words = Annotated[bool, Meta(description="Add those, and `words`: the same as text for people.")]
TakeOver = Annotated[bool, Meta(description="False refuses a session that is in use.")]


@attrs.frozen
class LoginParams:
    player: Annotated[
        str | None, Meta(description="Your name: 1 to 24 letters, digits, _ or -.")
    ] = None
    password: Annotated[Password | None, Meta(description="If the name is your account.")] = None
    account_token: Annotated[str | None, Meta(description="In place of those two.")] = None
    server_password: ServerPassword = None
    views: Views = False
    words: Words = False
    take_over: TakeOver = True
    watch_only: Annotated[
        bool, Meta(description="Only watch, and leave the account's own session alone.")
    ] = False
    other_names: Annotated[
        tuple[str, ...],
        Meta(max_length=8, description="For a guest: names whose bans and mutes apply to you too."),
    ] = ()


@command('session.login {"player":"ann"}', permission="anonymous", writes=True)
async def handle_login(
    context: RequestContext,
    params: LoginParams,
    policy: LoginPolicy,
    accounts: AccountService,
    authenticator: Authenticator,
    sessions: SessionRegistry,
    login: LoginService,
    presence: PresenceService,
) -> JsonObject:
    """Log in as a guest or to your account. Keep the session_token, to resume with."""
    _check_login_fields(params)
    client, account, credential = context.client, None, PASSWORD_CREDENTIAL
    if params.account_token is not None:
        account, credential = await accounts.get_by_token(params.account_token)
    policy.check_login_allowed(
        client.address, params.server_password, account.player.id if account else None
    )
    if params.player is not None and params.password is not None:
        account = await authenticator.authenticate_password(
            client, validate_name(params.player), params.password
        )
    if account is None:
        session = await login.open_guest_session(
            client, validate_name(params.player or ""), params.other_names
        )
    else:
        session = login.open_account_session(
            client, account, credential, watch_only=params.watch_only, take_over=params.take_over
        )
    token = None if session.is_watch_only else sessions.renew_token(session)
    context.optional_session = session
    presence.connect_session(session, client, wants_views=params.views, wants_words=params.words)
    if token is None:
        return {"player": session.player.name}
    return {"session_token": token, "player": session.player.name} | (
        _list_matches(session) if account else {}
    )


@attrs.frozen
class ResumeParams:
    session_token: Annotated[str, Meta(description="From the reply to session.login.")]
    views: Views = False
    words: Words = False
    take_over: TakeOver = True


@command('session.resume {"session_token":"..."}', permission="anonymous")
def handle_resume(
    context: RequestContext, params: ResumeParams, login: LoginService, presence: PresenceService
) -> JsonObject:
    """Come back to your session and its matches, from any connection."""
    session = login.resume_session(context.client, params.session_token, take_over=params.take_over)
    context.optional_session = session
    presence.connect_session(
        session, context.client, wants_views=params.views, wants_words=params.words
    )
    return {"player": session.player.name} | _list_matches(session)


@command("session.logout", permission="spectators", writes=True)
async def handle_logout(context: RequestContext, params: EmptyParams, login: LoginService) -> None:
    """Leave your rooms, resign your games and end your session."""
    await login.log_out(context.session)
    context.clear_session()


@attrs.frozen
class HelpParams:
    command: Annotated[str | None, Meta(description="Show this command's fields.")] = None


@command('session.help {"command":"lobby.join"}', permission="anyone")
def handle_help(
    context: RequestContext, params: HelpParams, accounts: AccountService
) -> JsonObject:
    """List the commands, or explain one."""
    if params.command is not None:
        requested = get_command(params.command)
        return _describe_command(requested) | {
            "match": requested.match,
            "fields": requested.schema.fields,
        }
    session, groups = context.optional_session, ["session", "lobby", "game", "admin"]
    is_moderator = session is not None and session.player.id in accounts.moderator_ids
    hidden = (
        () if context.is_operator else ("admins",) if is_moderator else ("admins", "moderators")
    )
    visible = [item for item in COMMANDS.values() if item.permission not in hidden]
    visible.sort(key=lambda item: groups.index(item.name.partition(".")[0]))
    return {
        "commands": [
            _describe_command(item) | {"fields": list(item.schema.fields)} for item in visible
        ]
    }


def _check_login_fields(params: LoginParams) -> None:
    if params.account_token is not None:
        if (params.player, params.password) != (None, None):
            raise Refusal(
                ErrorCode.BAD_DATA, "An account_token needs no player or password. Omit them."
            )
    elif params.player is None:
        raise Refusal(
            ErrorCode.BAD_DATA, "The field 'player' is missing.", "Give it, or an account_token."
        )
    elif params.watch_only and params.password is None:
        raise Refusal(
            ErrorCode.BAD_DATA, "The field 'watch_only' is for accounts. Guests can watch too."
        )


def _describe_command(command: Command) -> JsonObject:
    return {"command": command.name, "summary": command.summary, "example": command.example}


def _list_matches(session: Session) -> JsonObject:
    return {"matches": [*session.joined_ids, *session.watched_ids]}
