"""All sessions, indexed by player, token and name, and counted against their addresses' quotas."""

from collections.abc import Collection, Hashable, Iterable

from gamesrv.core.identity.session import Session
from gamesrv.core.quotas import check_address_quota
from gamesrv.model.records import AccountRecord, Player, SessionRecord
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal
from gamesrv.protocol.names import get_name_key, validate_name
from gamesrv.protocol.unicode_names import get_skeleton
from gamesrv.settings import Settings
from gamesrv.store.interface import LoadedState, Store
from gamesrv.util.addresses import Address, get_address_key
from gamesrv.util.signals import Signal
from gamesrv.util.tokens import generate_token, hash_token

# The quotas of one address, as multiples of --per-address.
SESSIONS_PER_ADDRESS = 2
DORMANT_SESSIONS_PER_ADDRESS = 4
MEMBERSHIPS_PER_ADDRESS = 16
MAX_WATCH_ONLY_SESSIONS = 64


class _Index[Key: Hashable](dict[Key, list[Session]]):
    """Maps a key to a few sessions, and holds no empty list."""

    def add(self, key: Key, session: Session) -> None:
        self.setdefault(key, []).append(session)

    def remove(self, key: Key, session: Session) -> None:
        self[key].remove(session)
        if not self[key]:
            del self[key]


class SessionRegistry:
    def __init__(self, store: Store, state: LoadedState, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        self.by_player_id: dict[int, Session] = {}
        self._by_token_hash: dict[str, Session] = {}
        self._by_name_key: dict[str, Session] = {}
        self._by_skeleton = _Index[str]()
        self._by_origin = _Index[tuple[str, bool]]()
        """By `origin` and `is_dormant`, for the addresses that have a quota."""
        self._watch_only_by_account = _Index[int]()
        self.presence_changed = Signal[[Session]]()
        """Emitted after a session has connected, disconnected or logged out."""
        self.connection_closed = Signal[[Session]]()
        """Emitted when a session has lost its connection, or when another has replaced that."""
        self.logging_out = Signal[[Session]]()
        self.account_registered = Signal[[Session]]()
        """Emitted when a guest's session has become an account's."""
        self._restore_sessions(state)

    def open_guest_session(self, name: str, address: Address | None) -> Session:
        """`name` must be available."""
        self._check_capacity(address)
        return self._add_session(
            SessionRecord(Player(self._store.allocate_id("player"), name)), address
        )

    def open_account_session(
        self, account: AccountRecord, credential: int, address: Address | None
    ) -> Session:
        """Return the account's existing session, or a new one."""
        session = self.by_player_id.get(account.player.id)
        if session is None:
            self._check_capacity(address)
            session = self._add_session(
                SessionRecord(account.player, ignored=account.ignored), address
            )
        session.credential = credential
        return session

    def open_spectator_session(self, name: str, address: Address | None) -> Session:
        """Open a watch-only session beside any other of that `name`. No client gets its token."""
        self._check_capacity(address)
        player_id = self._store.allocate_id("player")
        record = SessionRecord(Player(player_id, f"{name}:{player_id}"), is_transient=True)
        self.renew_token(session := self._add_session(record, address))
        session.is_watch_only = True
        return session

    def open_watch_only_session(
        self, account: Player, credential: int, address: Address | None
    ) -> Session:
        if len(self._watch_only_by_account.get(account.id, ())) >= MAX_WATCH_ONLY_SESSIONS:
            message = (
                f"{account.name} is watching on {MAX_WATCH_ONLY_SESSIONS} connections. Close one."
            )
            raise LimitExceededError("watch-only", message)
        session = self.open_spectator_session(account.name, address)
        session.watch_only_account_id, session.credential = account.id, credential
        session.other_names = (account.name,)
        self._watch_only_by_account.add(account.id, session)
        return session

    def remove(self, session: Session) -> None:
        del self.by_player_id[session.player.id]
        del self._by_name_key[get_name_key(session.player.name)]
        self._by_token_hash.pop(session.token_hash, None)
        self._by_skeleton.remove(get_skeleton(session.player.name), session)
        if self._has_quota(session):
            self._by_origin.remove((session.origin, session.is_dormant), session)
        if session.watch_only_account_id is not None:
            self._watch_only_by_account.remove(session.watch_only_account_id, session)
        session.clear_unseen_results()
        self._store.save_session(session.player.id, None)

    def renew_token(self, session: Session, token: str = "") -> str:
        """Replace the session's token with `token`, or by default with a random one."""
        token = token or generate_token()
        self._by_token_hash.pop(session.token_hash, None)
        session.token_hash = hash_token(token)
        self._by_token_hash[session.token_hash] = session
        session.save()
        return token

    def set_dormant(self, session: Session, is_dormant: bool) -> None:
        """The caller saves the session."""
        if self._has_quota(session):
            self._by_origin.remove((session.origin, session.is_dormant), session)
            self._by_origin.add((session.origin, is_dormant), session)
        session.is_dormant = is_dormant

    def save_if_open(self, session: Session) -> None:
        if self.is_open(session):
            session.save()

    def is_open(self, session: Session) -> bool:
        return self.by_player_id.get(session.player.id) is session

    def get_sessions(self, player_ids: Iterable[int]) -> list[Session]:
        """Players without a session are left out."""
        return list(filter(None, map(self.by_player_id.get, player_ids)))

    def get_all_sessions(self, player_id: int) -> list[Session]:
        """Return the player's own session, if there is one, and its watch-only sessions."""
        return [*self.get_sessions([player_id]), *self._watch_only_by_account.get(player_id, ())]

    def get_by_token(self, token: str) -> Session:
        if session := self._by_token_hash.get(hash_token(token)):
            return session
        hint = "That session_token is unknown. Start again with session.login."
        raise Refusal(ErrorCode.BAD_CREDENTIALS, "That session has ended.", hint)

    def find_by_name(self, name: str) -> Session | None:
        return self._by_name_key.get(get_name_key(validate_name(name)))

    def find_by_name_keys(self, name_keys: Collection[str]) -> set[Session]:
        """Return the sessions that have one of these as their name or among their other names."""
        return {self._by_name_key[key] for key in name_keys if key in self._by_name_key} | {
            session
            for session in self.by_player_id.values()
            if session.other_names
            and any(get_name_key(n) in name_keys for n in session.other_names)
        }

    def find_names_by_skeleton(self, skeleton: str) -> list[str]:
        return [session.player.name for session in self._by_skeleton.get(skeleton, ())]

    def check_membership_quota(self, session: Session) -> None:
        """Raise LimitExceededError unless the session's address may join or watch one more room."""
        sessions = self._by_origin.get((session.origin, False), ())
        check_address_quota(
            session.origin,
            sum([len(other.joined_ids) + len(other.watched_ids) for other in sessions]),
            MEMBERSHIPS_PER_ADDRESS * self._settings.per_address,
            "Your address is in rooms {limit} times (--per-address). Leave one first.",
        )

    def check_dormant_quota(self, session: Session) -> None:
        """Raise LimitExceededError unless `session` may take a seat that prevents its expiry."""
        check_address_quota(
            session.origin,
            len(self._by_origin.get((session.origin, True), ())),
            DORMANT_SESSIONS_PER_ADDRESS * self._settings.per_address,
            "{limit} absent players from your address keep seats (--per-address).",
        )

    def _check_capacity(self, address: Address | None) -> None:
        if len(self.by_player_id) >= self._settings.max_sessions:
            message = "The server is full (--max-sessions). Try again later."
            raise LimitExceededError("max-sessions", message)
        # Sessions outlive connections, so one client could otherwise take every room in seconds.
        check_address_quota(
            address_key := get_address_key(address),
            len(self._by_origin.get((address_key, False), ())),
            SESSIONS_PER_ADDRESS * self._settings.per_address,
            "Your address has {limit} sessions (twice --per-address). Log out of one, or wait.",
        )

    def _has_quota(self, session: Session) -> bool:
        return bool(session.origin and self._settings.per_address)

    def _add_session(self, record: SessionRecord, address: Address | None = None) -> Session:
        session = self.by_player_id[record.player.id] = Session(self._store, record)
        if address is not None:
            session.address, session.origin = address, get_address_key(address)
        if self._has_quota(session):
            self._by_origin.add((session.origin, session.is_dormant), session)
        self._by_skeleton.add(get_skeleton(record.player.name), session)
        self._by_name_key[get_name_key(record.player.name)] = session
        if record.token_hash:
            self._by_token_hash[record.token_hash] = session
        return session

    def _restore_sessions(self, state: LoadedState) -> None:
        for record in state.sessions:
            self._add_session(record)
        for match_number, player_id in state.unseen_results:
            if session := self.by_player_id.get(player_id):
                session.unseen_results += (match_number,)
        # A seated player whose session is damaged or missing gets one without a token, so that the
        # match continues. An account can log in to it, and a guest forfeits like any absent player.
        lost_ids = (state.account_ids | state.damaged_sessions) - self.by_player_id.keys()
        for room in state.rooms.values() if lost_ids else ():
            for member in room.members:
                is_lost = member.present and member.player.id in lost_ids
                if is_lost and not self.find_by_name(member.player.name):
                    self._add_session(SessionRecord(member.player))


def create_no_such_player_error(name: str) -> Refusal:
    hint = "See who is with session.who."
    return Refusal(ErrorCode.NO_SUCH_PLAYER, f"Nobody here is called {name}.", hint)
