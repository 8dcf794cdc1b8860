"""Verifies an account's password. Every protocol's password login goes through here."""

import attrs

from gamesrv.core.client import Client
from gamesrv.core.identity.accounts import AccountService
from gamesrv.core.identity.login_policy import LoginPolicy
from gamesrv.core.identity.passwords import PasswordHasher
from gamesrv.model.records import AccountRecord
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.store.interface import Store


@attrs.define
class Authenticator:
    _store: Store
    _accounts: AccountService
    policy: LoginPolicy
    _hasher: PasswordHasher

    async def authenticate_password(
        self, client: Client, name: str, password: str
    ) -> AccountRecord:
        account = await self._accounts.find_account(name)
        if account is None or not account.password_hash:
            raise _create_password_error()
        self.policy.check_not_banned(None, name)
        self.policy.count_attempt(client.address, account.player.id)
        if not await self._hasher.verify_password(client, password, account.password_hash):
            raise _create_password_error()
        self.policy.refund_attempt(client.address, account.player.id)
        account = await self.reload_account(account)
        # A ban can have started during the verification.
        self.policy.check_not_banned(client.address, name)
        return account

    async def reload_account(self, account: AccountRecord) -> AccountRecord:
        """Return the current record. Raises Refusal if it is deleted or has another password."""
        current = await self._store.get_account(account.player.id)
        if current is None or current.password_hash != account.password_hash:
            raise _create_password_error()
        return current


def _create_password_error() -> Refusal:
    hint = "Check both, or see session.register."
    return Refusal(ErrorCode.BAD_CREDENTIALS, "No account has that name and password.", hint)
