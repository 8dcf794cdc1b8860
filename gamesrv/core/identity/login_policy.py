"""Bans, the server's password, and limits on password guessing, for every protocol."""

from collections.abc import Hashable
from hmac import compare_digest
from math import ceil

from gamesrv.core.identity.sanctions import SanctionRegistry, describe_sanction
from gamesrv.core.policy import ServerPolicy
from gamesrv.core.stored_rate_limiter import StoredRateLimiter
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal
from gamesrv.protocol.names import get_name_key
from gamesrv.store.interface import LoadedState, Store
from gamesrv.util.addresses import Address, get_address_key
from gamesrv.util.clocks import ServerClock
from gamesrv.util.rate_limiter import RateLimiter

type _Counts = list[tuple[RateLimiter, Hashable]]


class LoginPolicy:
    def __init__(
        self,
        store: Store,
        state: LoadedState,
        policy: ServerPolicy,
        sanctions: SanctionRegistry,
        clock: ServerClock,
    ) -> None:
        reactor = clock.reactor
        self._policy = policy
        self._sanctions = sanctions
        self._failures_by_address = RateLimiter(reactor, burst=100, interval_seconds=3)
        self._failures_by_account = RateLimiter(reactor, burst=20, interval_seconds=30)
        self._failures_by_both = RateLimiter(reactor, burst=5, interval_seconds=30)
        self._failures_by_token = RateLimiter(reactor, burst=5, interval_seconds=30)
        # A class behind one address enters one room together, so its typos need a larger burst.
        self._room_failures_by_address = RateLimiter(reactor, burst=20, interval_seconds=30)
        self._room_failures_by_player = RateLimiter(reactor, burst=5, interval_seconds=30)
        self._registrations = StoredRateLimiter(
            "registrations", store, state, clock, policy.settings.per_address, interval_seconds=60
        )

    def check_not_banned(self, address: Address | None, *names: str) -> None:
        contact = "is banned here. Ask the server's operator."
        if address and any(address in network for network in self._policy.banned_networks):
            raise Refusal(ErrorCode.BANNED, f"Your address {contact}")
        if ban := self._sanctions.find_address_ban(address):
            raise Refusal(ErrorCode.BANNED, describe_sanction(ban, "Your address"))
        for name in names:
            if get_name_key(name) in self._policy.banned_name_keys:
                raise Refusal(ErrorCode.BANNED, f"{name} {contact}")
            if ban := self._sanctions.find_by_name("ban", name):
                raise Refusal(ErrorCode.BANNED, describe_sanction(ban, name))

    def check_login_allowed(
        self, address: Address | None, server_password: str | None, account_id: int | None = None
    ) -> None:
        """Raise Refusal if `address` is banned or `server_password` is incorrect.

        Failures are rate-limited by `account_id` if it is given, and otherwise by `address`.
        """
        self.check_not_banned(address)
        if not (expected := self._policy.settings.server_password):
            return
        hint = "Send it as server_password."
        if server_password is None:
            message = "The server password is missing. Ask the operator for it."
            raise Refusal(ErrorCode.BAD_CREDENTIALS, message, hint)
        key: Hashable
        if account_id is None:
            limiter, key = self._failures_by_address, get_address_key(address)
            _check_delay(self._get_address_delay(address))
        else:
            limiter, key = self._failures_by_token, account_id
            _check_delay(limiter.get_delay(key))
        if not compare_digest(server_password.encode(), expected.encode()):
            limiter.charge(key)
            message = "That is not the server password. Ask the operator."
            raise Refusal(ErrorCode.BAD_CREDENTIALS, message, hint)

    def check_guests_allowed(self) -> None:
        if not self._policy.settings.guests:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, "This server has no guests. Log in with a password."
            )

    def count_registration(self, address: Address | None) -> None:
        if not self._policy.settings.registration:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, "Registration is off here. Ask the server's operator."
            )
        if address is not None and self._policy.settings.per_address:
            delay = self._registrations.get_delay(address_key := get_address_key(address))
            _check_delay(delay, "per-address", "new accounts (--per-address)")
            self._registrations.charge(address_key)

    def count_attempt(self, address: Address | None, account_id: int) -> None:
        """Count a password attempt as failed before it is verified, or raise LimitExceededError."""
        # An account under attack from many addresses allows each one attempt in place of five.
        # It is never locked, since an attacker could then exclude its owner.
        burst = 1 if self._failures_by_account.get_delay(account_id) else None
        delay = self._failures_by_both.get_delay((account_id, get_address_key(address)), burst)
        _check_delay(max(delay, self._get_address_delay(address)))
        for limiter, key in self._get_account_counts(address, account_id):
            limiter.charge(key)

    def refund_attempt(self, address: Address | None, account_id: int) -> None:
        for limiter, key in self._get_account_counts(address, account_id):
            limiter.refund(key)

    def check_room_attempt(
        self, address: Address | None, player_id: int, password_hash: str
    ) -> None:
        """Call before and after verifying a room's password, so that parallel attempts count."""
        counts = self._get_room_counts(address, player_id, password_hash)
        delay = max(
            self._get_address_delay(address), *(limiter.get_delay(k) for limiter, k in counts)
        )
        _check_delay(delay, "room-passwords", "wrong passwords")

    def count_room_failure(
        self, address: Address | None, player_id: int, password_hash: str
    ) -> None:
        self._failures_by_address.charge(get_address_key(address))
        for limiter, key in self._get_room_counts(address, player_id, password_hash):
            limiter.charge(key)

    def _get_room_counts(
        self, address: Address | None, player_id: int, password_hash: str
    ) -> _Counts:
        """By `password_hash`, which a room shares with its rematches."""
        return [
            (self._room_failures_by_address, (password_hash, get_address_key(address))),
            (self._room_failures_by_player, (password_hash, player_id)),
        ]

    def _get_account_counts(self, address: Address | None, account_id: int) -> _Counts:
        address_key = get_address_key(address)
        return [
            (self._failures_by_address, address_key),
            (self._failures_by_account, account_id),
            (self._failures_by_both, (account_id, address_key)),
        ]

    def _get_address_delay(self, address: Address | None) -> float:
        is_limited = address is not None and self._policy.settings.per_address
        return self._failures_by_address.get_delay(get_address_key(address)) if is_limited else 0


def _check_delay(
    seconds: float, limit: str = "failed-logins", subject: str = "failed logins"
) -> None:
    if seconds:
        message = f"Too many {subject} from your address. Try again in {ceil(seconds)} seconds."
        raise LimitExceededError(limit, message)
