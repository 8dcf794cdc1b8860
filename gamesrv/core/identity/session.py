"""A player's presence on the server, with or without a connection."""

from gamesrv.model.records import Owner, SessionRecord
from gamesrv.protocol.events import Event, EventSink
from gamesrv.store.interface import Store
from gamesrv.util.addresses import get_address_key, parse_address


class Session:
    """SessionRecord documents the stored attributes."""

    __slots__ = (
        "_store",
        "address",
        "connection",
        "credential",
        "ignored",
        "is_dormant",
        "is_transient",
        "is_watch_only",
        "joined_ids",
        "offered_ids",
        "origin",
        "other_names",
        "player",
        "relay_classes",
        "retained_credentials",
        "suspended_ids",
        "token_hash",
        "unseen_results",
        "wants_views",
        "wants_words",
        "watch_only_account_id",
        "watched_ids",
    )

    def __init__(self, store: Store, record: SessionRecord) -> None:
        self._store = store
        self.player = record.player
        self.token_hash = record.token_hash
        self.credential = record.credential
        self.ignored = {player.id: player for player in record.ignored}
        self.relay_classes = record.relay_classes
        self.is_transient = record.is_transient
        self.origin = record.origin
        self.address = parse_address(record.address) if record.address else None
        self.is_dormant = record.is_dormant
        self.other_names = record.other_names
        self.retained_credentials = record.retained_credentials
        self.is_watch_only = False
        self.watch_only_account_id: int | None = None
        self.connection: EventSink | None = None
        self.wants_views = self.wants_words = False
        # The ids of the matches in which it has a seat, is a spectator, or has been offered a seat.
        self.joined_ids: list[str] = []
        self.watched_ids: list[str] = []
        self.offered_ids: list[str] = []
        self.suspended_ids: tuple[str, ...] = ()
        self.unseen_results: tuple[int, ...] = ()
        """The numbers of the matches whose game.over may not have reached the client."""

    @property
    def owner(self) -> Owner:
        account_id = self.player.id if self.player.is_account else None
        return Owner(get_address_key(self.address), account_id)

    @property
    def room_count(self) -> int:
        return len(self.joined_ids) + len(self.watched_ids)

    def send(self, event: Event) -> None:
        if self.connection is not None:
            self.connection.queue_event(event)

    def is_ignoring(self, player_id: int) -> bool:
        return player_id in self.ignored

    def make_transient(self) -> None:
        """For a client that cannot resume: the session ends with its connection."""
        self.is_transient = True
        self.save()

    def add_unseen_result(self, match_number: int, max_count: int) -> None:
        self.unseen_results += (match_number,)
        self._store.set_unseen(match_number, self.player.id, True)
        if len(self.unseen_results) > max_count:
            self._store.set_unseen(self.unseen_results[0], self.player.id, False)
            self.unseen_results = self.unseen_results[1:]

    def clear_unseen_results(self) -> None:
        for match_number in self.unseen_results:
            self._store.set_unseen(match_number, self.player.id, False)
        self.unseen_results = ()

    def save(self) -> None:
        record = SessionRecord(
            player=self.player,
            token_hash=self.token_hash,
            watching=list(self.watched_ids),
            credential=self.credential,
            ignored=list(self.ignored.values()),
            relay_classes=self.relay_classes,
            is_transient=self.is_transient,
            address=str(self.address or ""),
            origin=self.origin,
            is_dormant=self.is_dormant,
            other_names=self.other_names,
            retained_credentials=self.retained_credentials,
        )
        self._store.save_session(self.player.id, record)
