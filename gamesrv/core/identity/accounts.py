"""Registered names, with their password hashes and their tokens."""

import re
from functools import partial

from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry, create_no_such_player_error
from gamesrv.core.quotas import StorageQuota
from gamesrv.model.records import AccountRecord, Player, TokenRecord
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal
from gamesrv.protocol.names import get_name_key, validate_name
from gamesrv.protocol.unicode_names import get_skeleton, validate_new_name
from gamesrv.store.interface import LoadedState, Store
from gamesrv.util.clocks import ServerClock
from gamesrv.util.signals import Signal
from gamesrv.util.tokens import generate_token, hash_token

MAX_TOKENS = 16
MAX_IGNORED_PLAYERS = 200
# A session's credential is this, or the id of one of its account's tokens.
PASSWORD_CREDENTIAL = 0

_TOKEN_PREFIX = re.compile(r"\s*([0-9]{1,18})-")


class AccountService:
    """A record that a method returns is current until the caller's next `await`."""

    def __init__(
        self,
        store: Store,
        state: LoadedState,
        sessions: SessionRegistry,
        storage: StorageQuota,
        clock: ServerClock,
    ) -> None:
        self._store = store
        self._sessions = sessions
        self._storage = storage
        self._clock = clock
        self.moderator_ids = state.moderator_ids
        self.account_deleted = Signal[[int]]()
        """Emitted with the player id, after the commit."""

    async def find_account(self, name: str) -> AccountRecord | None:
        return await self._store.find_account(get_name_key(validate_name(name)))

    async def find_player(self, name: str) -> Player | None:
        """Return the guest or the account with this `name`, even if the account is damaged."""
        if session := self._sessions.find_by_name(name):
            return session.player
        return (await self._store.find_players(get_name_key(validate_name(name))))[0]

    async def get_player(self, name: str) -> Player:
        if player := await self.find_player(name):
            return player
        raise create_no_such_player_error(name)

    async def get_by_token(self, token: str) -> tuple[AccountRecord, int]:
        """Return the account and the token's id."""
        prefix, token_hash = _TOKEN_PREFIX.match(token), hash_token(token)
        if prefix and (account := await self._store.get_account(int(prefix[1]))):
            for record in account.tokens:
                if record.hash == token_hash:
                    return account, record.id
        hint = "Get another account_token with session.token."
        raise Refusal(ErrorCode.BAD_CREDENTIALS, "That token is unknown or revoked.", hint)

    async def check_name_available(self, name: str, claimant: Session | None = None) -> None:
        """Raise Refusal if `name` is registered, or is that of a guest other than `claimant`."""
        skeleton = get_skeleton(name)
        account, similar_names = await self._store.find_players(get_name_key(name), skeleton)
        if account is not None:
            message = f"The name {name} is registered. Choose another, or log in with its password."
            raise Refusal(ErrorCode.NAME_TAKEN, message)
        if guest := self._sessions.find_by_name(name):
            if guest is claimant:
                return
            hint = "Choose another or, if it is yours, send session.resume with your session_token."
            raise Refusal(ErrorCode.NAME_TAKEN, f"The name {name} is in use.", hint)
        validate_new_name(name)
        for other in (*self._sessions.find_names_by_skeleton(skeleton), *similar_names):
            # Names such as student1 and studentl are both ordinary.
            if not (name.isascii() and other.isascii()):
                message = f"The name {name} looks like {other}, which is taken. Choose another."
                raise Refusal(ErrorCode.NAME_TAKEN, message)

    async def register_account(
        self, name: str, password_hash: str, claimant: Session | None = None
    ) -> AccountRecord:
        """If `claimant` is the guest with this `name`, its session becomes the account's."""
        await self.check_name_available(name, claimant)
        self._storage.check_capacity()
        if guest := self._sessions.find_by_name(name):
            guest.player = Player(guest.player.id, guest.player.name, is_account=True)
            guest.credential = PASSWORD_CREDENTIAL
            guest.save()
            self._sessions.account_registered.emit(guest)
            account = AccountRecord(
                guest.player, password_hash, ignored=list(guest.ignored.values())
            )
        else:
            player = Player(self._store.allocate_id("player"), name, is_account=True)
            account = AccountRecord(player, password_hash)
        self._store.add_account(get_name_key(name), get_skeleton(account.player.name), account)
        return account

    def delete_account(self, player_id: int) -> None:
        self.moderator_ids.discard(player_id)
        self._store.delete_account(player_id)
        self._store.call_after_commit(partial(self.account_deleted.emit, player_id))

    def set_moderator(self, player_id: int, is_moderator: bool) -> None:
        (self.moderator_ids.add if is_moderator else self.moderator_ids.discard)(player_id)
        self._store.set_moderator(player_id, is_moderator)

    def check_token_limit(self, account: AccountRecord) -> None:
        if len(account.tokens) >= MAX_TOKENS:
            message = f"{account.player.name} has {MAX_TOKENS} tokens."
            raise LimitExceededError("tokens", message, "Send session.revoke for one.")

    def issue_token(
        self, account: AccountRecord, label: str, *, is_browser: bool = False
    ) -> tuple[str, int]:
        """Return a new token and its id."""
        self.check_token_limit(account)
        token, now = f"{account.player.id}-{generate_token()}", int(self._clock.get_unix_time())
        account.tokens_issued = token_id = account.tokens_issued + 1
        account.tokens.append(TokenRecord(token_id, hash_token(token), label, now, is_browser))
        self._store.save_account(account)
        return token, token_id

    async def set_ignored(self, session: Session, other: Player, is_ignored: bool) -> None:
        """Also removes the players who no longer exist from the session's list."""
        if other.id == session.player.id:
            raise Refusal(ErrorCode.NOT_ALLOWED, "You cannot ignore yourself. Name another player.")
        account_ids = await self._store.filter_account_ids(list(session.ignored))
        account = await self._store.get_account(session.player.id)
        ignored = {
            player_id: player
            for player_id, player in session.ignored.items()
            if player_id != other.id
            and (player_id in account_ids or player_id in self._sessions.by_player_id)
        }
        if is_ignored:
            if len(ignored) >= MAX_IGNORED_PLAYERS:
                message = f"You ignore {MAX_IGNORED_PLAYERS} players. Remove one first."
                raise LimitExceededError("ignored", message)
            ignored[other.id] = other
        # An account's list outlives its sessions.
        if account is not None:
            account.ignored = list(ignored.values())
            self._store.save_account(account)
        session.ignored = ignored
        session.save()
