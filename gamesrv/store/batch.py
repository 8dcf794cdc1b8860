"""The writes of one commit, as plain data."""

from collections.abc import Callable, Hashable
from typing import Literal

from gamesrv.model.records import (
    AccountRecord,
    CompetitionRecord,
    FinishedRecord,
    Owner,
    PairingRecord,
    Rating,
    ReportRecord,
    RoomRecord,
    Sanction,
    SessionRecord,
)

type EntryKey = tuple[int, int]
"""A match number and a sequence number."""
type Entries = dict[EntryKey, bytes]

type Write = (
    tuple[Literal["set_counter"], str, int]
    | tuple[Literal["save_session"], int, SessionRecord | None]
    | tuple[Literal["save_room"], int, RoomRecord | None]
    | tuple[Literal["save_finished"], int, FinishedRecord]
    | tuple[Literal["set_unseen"], int, int, bool]
    | tuple[Literal["archive_entries"], int, int, tuple[bytes, ...]]
    | tuple[Literal["delete_finished"], int, FinishedRecord]
    | tuple[Literal["add_account"], str, str, AccountRecord]
    | tuple[Literal["save_account"], int, AccountRecord]
    | tuple[Literal["delete_account"], int]
    | tuple[Literal["save_rc_file"], int, str, str]
    | tuple[Literal["save_rating"], int, str, Rating]
    | tuple[Literal["add_played"], int, int]
    | tuple[Literal["set_moderator"], int, bool]
    | tuple[Literal["save_sanction"], str, str, Sanction | None]
    | tuple[Literal["add_report"], int, ReportRecord, Owner]
    | tuple[Literal["delete_report"], int]
    | tuple[Literal["save_competition"], int, CompetitionRecord]
    | tuple[Literal["save_pairing"], int, int, PairingRecord]
    | tuple[Literal["save_usage"], str, str, int, int]
    | tuple[Literal["save_idle_time"], str, int, int | None]
)
"""The name of a method of `Store`, followed by its arguments."""


class Batch:
    __slots__ = ("callbacks", "entries", "writes")

    def __init__(self) -> None:
        self.writes: dict[Hashable, Write] = {}
        """In the order in which they must be applied. A later write replaces one with its key."""
        self.entries: Entries = {}
        """New journal entries. Only `Store.load` reads those, so they wait for the commit."""
        self.callbacks: list[Callable[[], object]] = []
