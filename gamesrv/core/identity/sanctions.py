"""Bans and mutes that are issued while the server runs. They are stored, and may expire."""

from contextlib import suppress
from ipaddress import ip_network
from math import inf

from msgspec.structs import replace

from gamesrv.core.identity.session import Session
from gamesrv.model.records import Sanction
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal
from gamesrv.protocol.names import get_name_key, validate_name
from gamesrv.store.interface import LoadedState, Store
from gamesrv.util.addresses import Address, Network, parse_network
from gamesrv.util.clocks import ServerClock
from gamesrv.util.quoting import quote_text
from gamesrv.util.text_format import format_timestamp

MAX_SANCTIONS = 10_000

# "ban" or "mute", and a name key or a network.
type _Key = tuple[str, str]


def parse_target_network(target: str) -> Network | None:
    """Return None if `target` is a name, which has no dot or colon."""
    if "." not in target and ":" not in target:
        return None
    try:
        return parse_network(target)
    except ValueError:
        message = f"{quote_text(target)} is no name, address or network."
        raise Refusal(ErrorCode.BAD_DATA, message) from None


def describe_sanction(sanction: Sanction, subject: str) -> str:
    state = "banned here" if sanction.kind == "ban" else "muted"
    until = f" until {format_timestamp(sanction.until)}" if sanction.until else ""
    return f"{subject} is {state}{until}{': ' if sanction.reason else '.'}{sanction.reason}"


class SanctionRegistry:
    def __init__(self, store: Store, state: LoadedState, clock: ServerClock) -> None:
        self._store = store
        self._clock = clock
        self._by_key: dict[_Key, tuple[Sanction, float]] = {}
        """With the deadline in monotonic time, which a step of the system clock does not move."""
        self._prefixes: set[tuple[int, int]] = set()
        """The IP version and prefix length of each banned network. A login tries only these."""
        for sanction in state.sanctions:
            # The target of a damaged row may be neither a name nor a network.
            with suppress(Refusal):
                self._index_sanction(sanction)

    def list_active(self) -> list[Sanction]:
        return list(filter(None, map(self._find_active, self._by_key)))

    def list_linked_bans(self, name: str) -> list[Sanction]:
        """Return the bans on addresses that were banned along with `name`."""
        name_key = get_name_key(name)
        return [
            ban
            for ban in self.list_active()
            if ban.follows and get_name_key(ban.follows) == name_key
        ]

    def find_by_target(self, kind: str, target: str) -> Sanction | None:
        return self._find_active(_get_key(kind, target))

    def find_by_name(self, kind: str, name: str) -> Sanction | None:
        return self._find_active((kind, get_name_key(name))) if self._by_key else None

    def find_address_ban(self, address: Address | None) -> Sanction | None:
        for version, length in self._prefixes:
            if address is not None and address.version == version:
                network = ip_network((address.packed, length), strict=False)
                if ban := self._find_active(("ban", str(network))):
                    return ban
        return None

    def check_not_muted(self, session: Session) -> None:
        if mute := self.find_by_name("mute", name := session.player.name):
            raise Refusal(ErrorCode.NOT_ALLOWED, describe_sanction(mute, name))
        for name in session.other_names:
            # A client can claim any other name, so the reason is not disclosed.
            if mute := self.find_by_name("mute", name):
                raise Refusal(
                    ErrorCode.NOT_ALLOWED, describe_sanction(replace(mute, reason=""), name)
                )

    def add(self, *sanctions: Sanction) -> None:
        """Each replaces any sanction of the same kind on the same target."""
        for key in [key for key in self._by_key if self._find_active(key) is None]:
            self._remove_key(key)
        if len(self._by_key) >= MAX_SANCTIONS:
            message = f"There are {MAX_SANCTIONS:,} bans and mutes. Lift some."
            raise LimitExceededError("sanctions", message)
        for sanction in sanctions:
            self._store.save_sanction(*self._index_sanction(sanction), sanction)

    def remove(self, kind: str, target: str) -> Sanction:
        if (sanction := self._find_active(key := _get_key(kind, target))) is None:
            raise Refusal(ErrorCode.WRONG_STATE, f"There is no {kind} on {target} to lift.")
        self._remove_key(key)
        return sanction

    def _find_active(self, key: _Key) -> Sanction | None:
        sanction, deadline = self._by_key.get(key, (None, inf))
        return sanction if self._clock.reactor.seconds() < deadline else None

    def _index_sanction(self, sanction: Sanction) -> _Key:
        key = _get_key(sanction.kind, sanction.target)
        remaining_seconds = (sanction.until or inf) - self._clock.get_unix_time()
        self._by_key[key] = sanction, self._clock.reactor.seconds() + remaining_seconds
        if network := parse_target_network(sanction.target):
            self._prefixes.add((network.version, network.prefixlen))
        return key

    def _remove_key(self, key: _Key) -> None:
        del self._by_key[key]
        self._store.save_sanction(*key, None)


def _get_key(kind: str, target: str) -> _Key:
    return kind, str(parse_target_network(target) or get_name_key(validate_name(target)))
