"""Webtiles logins, by password or by cookie, on several connections at once.

An account has one session. While that is connected, each further connection gets a watch-only
session, until it takes over the account's. A cookie replaces the password once, within a week.
"""

import secrets

import attrs

from gamesrv.commands.context import RequestContext
from gamesrv.commands.params import MAX_PASSWORD_LENGTH
from gamesrv.commands.registry import EmptyParams, command
from gamesrv.core.identity.accounts import PASSWORD_CREDENTIAL, AccountService
from gamesrv.core.identity.authentication import Authenticator
from gamesrv.core.identity.login_policy import LoginPolicy
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lifecycle import Lifecycle
from gamesrv.core.players.login import LoginService
from gamesrv.core.players.presence import PresenceService
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.model.records import AccountRecord
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.names import MAX_NAME_LENGTH, get_name_key
from gamesrv.protocol.wire import JsonObject
from gamesrv.store.interface import Store
from gamesrv.util.clocks import ServerClock
from gamesrv.util.tokens import hash_token

COOKIE_LIFETIME_DAYS = 7
MAX_COOKIES_PER_ACCOUNT = 16

_COOKIE_LIFETIME_SECONDS = COOKIE_LIFETIME_DAYS * 86_400
_COOKIE_SEPARATOR = "%20"
_ANONYMOUS_NAME = "anon"


@attrs.define
class WebtilesLogin:
    _store: Store
    _clock: ServerClock
    _lifecycle: Lifecycle
    _sessions: SessionRegistry
    _login_policy: LoginPolicy
    _rooms: RoomRegistry
    _presence: PresenceService
    _login: LoginService

    def log_in(
        self, context: RequestContext, account: AccountRecord, *, take_over: bool = False
    ) -> JsonObject:
        """The caller has authenticated `account`."""
        session = self._sessions.by_player_id.get(account.player.id)
        is_in_use = session is not None and session.connection not in (None, context.client)
        session = self._login.open_account_session(
            context.client,
            account,
            PASSWORD_CREDENTIAL,
            watch_only=is_in_use and not take_over,
            take_over=True,
        )
        if not session.is_watch_only:
            self._sessions.renew_token(session)
        return self._connect_session(context, session) | {"account": account.player.name}

    def log_in_anonymously(
        self, context: RequestContext, server_password: str | None
    ) -> JsonObject:
        self.check_anonymous_access(context, server_password)
        session = self._sessions.open_spectator_session(_ANONYMOUS_NAME, context.client.address)
        return self._connect_session(context, session) | {"account": None}

    def check_anonymous_access(self, context: RequestContext, server_password: str | None) -> None:
        self._login_policy.check_login_allowed(context.client.address, server_password)
        self._login_policy.check_guests_allowed()

    async def get_account(self, context: RequestContext) -> AccountRecord:
        """Raises Refusal unless the connection is logged in to an account that is not banned."""
        session, account = context.optional_session, None
        if session is not None and not is_anonymous(session):
            account = await self._store.get_account(
                session.watch_only_account_id or session.player.id
            )
        # A revocation, such as a password change, disconnects the session.
        if account is None or context.session.connection is not context.client:
            raise Refusal(ErrorCode.NOT_LOGGED_IN, "Log in first.")
        self._login_policy.check_not_banned(None, account.player.name)
        return account

    def issue_cookie(self, account: AccountRecord) -> str:
        """It replaces the account's oldest cookie if there are MAX_COOKIES_PER_ACCOUNT."""
        cookie = f"{account.player.name}{_COOKIE_SEPARATOR}{secrets.randbits(128)}"
        retained = list(account.cookies.items())[1 - MAX_COOKIES_PER_ACCOUNT :]
        expiry_time = int(self._clock.get_unix_time()) + _COOKIE_LIFETIME_SECONDS
        account.cookies = dict([*retained, (hash_token(cookie), expiry_time)])
        self._store.save_account(account)
        return cookie

    async def consume_cookie(self, cookie: str) -> AccountRecord | None:
        """Delete `cookie`, and return its account if it was valid."""
        name = cookie.partition(_COOKIE_SEPARATOR)[0][:MAX_NAME_LENGTH]
        account = await self._store.find_account(get_name_key(name))
        if account is None or hash_token(cookie) not in account.cookies:
            return None
        expiry_time = account.cookies.pop(hash_token(cookie))
        self._store.save_account(account)
        age = self._clock.get_seconds_since(expiry_time - _COOKIE_LIFETIME_SECONDS)
        return account if age < _COOKIE_LIFETIME_SECONDS else None

    def _connect_session(self, context: RequestContext, session: Session) -> JsonObject:
        if (previous_session := context.optional_session) is not session:
            context.clear_session()
            if previous_session is not None:
                self._presence.disconnect_session(previous_session)
            context.optional_session = session
            context.close_callbacks["webtiles.login"] = lambda: self._unwatch_rooms(session)
            self._presence.connect_session(
                session, context.client, wants_views=True, wants_words=True
            )
        return {"player": session.player.name, "watch_only": session.is_watch_only}

    def _unwatch_rooms(self, session: Session) -> None:
        """A Webtiles client cannot resume, so it must not remain a spectator during --grace."""
        if self._lifecycle.is_active:
            for room in self._rooms.get_rooms(session):
                room.remove_spectator(session)


def is_anonymous(session: Session) -> bool:
    """The name alone does not show it, since an account can be called anon too."""
    return session.is_watch_only and session.watch_only_account_id is None


# The names of the five login commands are label values in the metrics.


@attrs.frozen(kw_only=True)
class ServerPasswordParams:
    server_password: str | None = None


@attrs.frozen
class PasswordParams(ServerPasswordParams):
    player: str
    password: str


@attrs.frozen
class CookieParams(ServerPasswordParams):
    cookie: str


@attrs.frozen
class TokenParams:
    account_token: str


@command("webtiles.by_password", permission="anyone", writes=True, internal=True)
async def handle_password_login(
    context: RequestContext,
    params: PasswordParams,
    login: WebtilesLogin,
    authenticator: Authenticator,
) -> JsonObject:
    authenticator.policy.check_login_allowed(context.client.address, params.server_password)
    # A longer password is incorrect anyway, so only its start is hashed.
    password = params.password[: MAX_PASSWORD_LENGTH + 1]
    return login.log_in(
        context, await authenticator.authenticate_password(context.client, params.player, password)
    )


@command("webtiles.by_cookie", permission="anyone", writes=True, internal=True)
async def handle_cookie_login(
    context: RequestContext, params: CookieParams, login: WebtilesLogin, login_policy: LoginPolicy
) -> JsonObject:
    login_policy.check_login_allowed(context.client.address, params.server_password)
    if (account := await login.consume_cookie(params.cookie)) is None:
        raise Refusal(ErrorCode.BAD_CREDENTIALS, "That cookie is unknown, used or expired.")
    return login.log_in(context, account)


@command("webtiles.as_account", permission="anyone", writes=True, internal=True)
async def handle_token_login(
    context: RequestContext, params: TokenParams, login: WebtilesLogin, accounts: AccountService
) -> JsonObject:
    """Log in with the token that session.register has returned."""
    account, _ = await accounts.get_by_token(params.account_token)
    return login.log_in(context, account)


@command("webtiles.anonymously", permission="anyone", writes=True, internal=True)
def handle_anonymous_login(
    context: RequestContext, params: ServerPasswordParams, login: WebtilesLogin
) -> JsonObject:
    return login.log_in_anonymously(context, params.server_password)


@command("webtiles.claim_the_session", permission="anyone", writes=True, internal=True)
async def handle_take_over(
    context: RequestContext, params: EmptyParams, login: WebtilesLogin
) -> JsonObject:
    """Replace a watch-only session with the account's own, whose connection is closed."""
    return login.log_in(context, await login.get_account(context), take_over=True)


@command("webtiles.issue_cookie", permission="anyone", writes=True, internal=True)
async def handle_issue_cookie(
    context: RequestContext, params: EmptyParams, login: WebtilesLogin
) -> JsonObject:
    cookie = login.issue_cookie(await login.get_account(context))
    return {"cookie": cookie, "expires": COOKIE_LIFETIME_DAYS}


@command("webtiles.delete_cookie", permission="anyone", writes=True, internal=True)
async def handle_delete_cookie(
    context: RequestContext, params: CookieParams, login: WebtilesLogin
) -> None:
    await login.consume_cookie(params.cookie)
