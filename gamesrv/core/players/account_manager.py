"""Changes to an account's credentials, by its owner or by the operator."""

import secrets
from typing import Literal

import attrs

from gamesrv.core.client import Client
from gamesrv.core.identity.accounts import PASSWORD_CREDENTIAL, AccountService
from gamesrv.core.identity.authentication import Authenticator
from gamesrv.core.identity.login_policy import LoginPolicy
from gamesrv.core.identity.passwords import PasswordHasher
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.players.absence import AbsenceService
from gamesrv.core.players.revocation import Revoker
from gamesrv.model.records import AccountRecord
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.store.interface import DamagedRowError
from gamesrv.util.tokens import hash_token

# It is stored, and identifies the tokens that the operator's next issue replaces.
OPERATOR_TOKEN_LABEL = "From the operator"
_REPLACED_BY_OPERATOR = "The operator has replaced your credentials."

# What the operator does with an account that a player registered.
SelfRegisteredPolicy = Literal["refuse", "keep", "take_over"]


@attrs.define
class AccountManager:
    """`session` is that of the requesting connection, if it has one. It stays logged in."""

    _sessions: SessionRegistry
    _accounts: AccountService
    _login_policy: LoginPolicy
    _hasher: PasswordHasher
    _authenticator: Authenticator
    _absence: AbsenceService
    _revoker: Revoker

    async def register_account(
        self, client: Client, session: Session | None, name: str, password: str
    ) -> AccountRecord:
        self._login_policy.check_not_banned(None, name)
        await self._accounts.check_name_available(name, session)
        self._login_policy.count_registration(client.address)
        password_hash = await self._hasher.hash_password(client, password)
        return await self._accounts.register_account(name, password_hash, session)

    async def change_password(
        self,
        client: Client,
        session: Session | None,
        account: AccountRecord,
        password: str,
        retained_token: str,
    ) -> None:
        password_hash = await self._hasher.hash_password(client, password)
        account = await self._authenticator.reload_account(account)
        token_ids = [
            token.id for token in account.tokens if token.hash == hash_token(retained_token)
        ]
        if session and account.player.id in (session.player.id, session.watch_only_account_id):
            token_ids.append(session.credential or PASSWORD_CREDENTIAL)
        message = "The password has changed. Log in again."
        self._revoker.replace_password(account, password_hash, message, session, token_ids)

    def issue_token(
        self, session: Session | None, account: AccountRecord, label: str, is_browser: bool
    ) -> tuple[str, int]:
        token, token_id = self._accounts.issue_token(account, label, is_browser=is_browser)
        if is_browser and session and session.player.id == account.player.id:
            # A guest who has just registered is signed in by this token from now on.
            session.credential = token_id
            session.save()
        return token, token_id

    def revoke_token(self, session: Session | None, account: AccountRecord, token_id: int) -> None:
        if all(token.id != token_id for token in account.tokens):
            raise Refusal(
                ErrorCode.BAD_DATA,
                f"You have no token with the id {token_id}.",
                "See session.tokens.",
            )
        self._revoker.revoke_credentials(
            account, [token_id], "Your token was revoked. Log in again.", session
        )

    def delete_account(self, session: Session | None, player_id: int) -> None:
        """`session` is logged out, with its connection left open, if it is the account's own."""
        own_session = self._sessions.by_player_id.get(player_id)
        error = Refusal(ErrorCode.BAD_CREDENTIALS, "This account has been deleted.")
        self._revoker.revoke_access(
            player_id, error, exempt=session if session is own_session else None
        )
        if own_session is not None:
            self._absence.log_out(own_session, is_permanent=True)
        self._accounts.delete_account(player_id)

    async def check_provisioning(
        self, name: str, allow_existing: bool, policy: SelfRegisteredPolicy
    ) -> AccountRecord | None:
        """Raise Refusal if `provision_account` would. Returns the existing account, if any."""
        account = await self._accounts.find_account(name) if allow_existing else None
        if account is None:
            await self._accounts.check_name_available(name)
        elif not account.is_from_operator and policy == "refuse":
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                f"A player registered {account.player.name}, and can still log in to it. Give "
                "--self-registered take-over to end that, or keep if it is the right person.",
            )
        elif not _get_replaced_tokens(account, policy):
            self._accounts.check_token_limit(account)
        return account

    async def provision_account(
        self,
        client: Client,
        name: str,
        password: str | None,
        allow_existing: bool,
        policy: SelfRegisteredPolicy,
    ) -> tuple[AccountRecord, str]:
        """For the operator: create or update an account, and return it with a new token."""
        password_hash = await self._hasher.hash_password(client, password) if password else ""
        if account := await self.check_provisioning(name, allow_existing, policy):
            self._revoker.revoke_credentials(
                account, _get_replaced_tokens(account, policy), _REPLACED_BY_OPERATOR
            )
            if password_hash or _is_take_over(account, policy):
                self._revoker.replace_password(account, password_hash, _REPLACED_BY_OPERATOR)
        else:
            account = await self._accounts.register_account(name, password_hash)
        account.is_from_operator = True
        return account, self._accounts.issue_token(account, OPERATOR_TOKEN_LABEL)[0]

    async def reset_password(
        self, client: Client, name: str, keep_tokens: bool
    ) -> tuple[AccountRecord, str]:
        """For the operator. Returns the account and its new random password."""
        password_hash = await self._hasher.hash_password(client, password := secrets.token_hex(10))
        try:
            account = await self.get_account(name)
        except DamagedRowError:
            # It gets an empty record. Its name, ratings and matches stay.
            account = AccountRecord(await self._accounts.get_player(name), password_hash)
        if not keep_tokens:
            account.tokens = []
            self._revoker.revoke_access(
                account.player.id, Refusal(ErrorCode.BAD_CREDENTIALS, _REPLACED_BY_OPERATOR)
            )
        self._revoker.replace_password(account, password_hash, _REPLACED_BY_OPERATOR)
        return account, password

    async def get_account(self, name: str) -> AccountRecord:
        if account := await self._accounts.find_account(name):
            return account
        raise Refusal(ErrorCode.NO_SUCH_PLAYER, f"There is no account called {name}.")


def _is_take_over(account: AccountRecord, policy: SelfRegisteredPolicy) -> bool:
    return policy == "take_over" and not account.is_from_operator


def _get_replaced_tokens(account: AccountRecord, policy: SelfRegisteredPolicy) -> list[int]:
    is_take_over = _is_take_over(account, policy)
    return [
        token.id for token in account.tokens if is_take_over or token.label == OPERATOR_TOKEN_LABEL
    ]
