"""A running match. Each input is executed, journalled and published, or it changes nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import inf
from typing import Protocol

import attrs

from gamesrv.api import IllegalMove, LastingGame, NotAllowed
from gamesrv.core.matches.journal import Journal
from gamesrv.core.matches.match_timer import MatchTimer
from gamesrv.core.matches.views import MatchViews
from gamesrv.core.quotas import StorageQuota
from gamesrv.core.scheduler import Scheduler
from gamesrv.model.journal import (
    DropOutInput,
    HostTransferInput,
    Input,
    JoinInput,
    JournalEntry,
    TimerInput,
    decode_entry,
)
from gamesrv.model.records import Owner, RoomSettings, Snapshot
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal
from gamesrv.protocol.wire import MAX_DATA_BYTES, JsonObject, encode
from gamesrv.rules.executor import GameExecutor, create_input
from gamesrv.rules.game_types import GAME_ERRORS, GameType
from gamesrv.rules.replay import replay_match, take_snapshot
from gamesrv.settings import Settings

ENTRIES_PER_SNAPSHOT = 200
# How often a persistent game's timer is retried while there is no storage for its entry.
STORAGE_RETRY_SECONDS = 60
# An estimate of what a finished match takes besides its entries: its record, indexes and slack.
FINISHED_MATCH_BYTES = 1024

# Entries with their encoded rows. Everything that can fail is done before any is recorded.
type _EncodedEntries = list[tuple[JournalEntry, bytes]]


class _EventTooLargeError(Exception):
    pass


class MatchObserver(Protocol):
    """Receives a match's output. It is called during the state change."""

    def publish_entry(self, match: Match, entry: JournalEntry, actor_seat: int | None) -> None:
        """`actor_seat` gets a reply in place of the event."""

    def flush_entries(self) -> None:
        """Finish publishing, since the game is about to change or to be read."""

    def prepare_view(self, match: Match, seat: int | None) -> None:
        """Start computing a view that may be slow, so that it is cached when it is requested."""

    def get_reply_fields(self) -> JsonObject:
        """Return the fields for the latest action's reply. The dict may be filled in later."""

    def get_player_names(self) -> list[str]:
        """Return the name in each seat."""

    def on_snapshot(self) -> None: ...


@attrs.frozen
class MatchEnvironment:
    """What all matches share."""

    scheduler: Scheduler
    storage: StorageQuota
    settings: Settings


class Match:
    __slots__ = (
        "_environment",
        "_has_snapshot_task",
        "_on_finished",
        "_owner",
        "executor",
        "final_entry",
        "game_type",
        "journal",
        "last_action_seqs",
        "observer",
        "seed",
        "settings",
        "snapshot",
        "timer",
        "views",
    )

    executor: GameExecutor
    """Unset if the game failed in `start`."""

    def __init__(
        self,
        environment: MatchEnvironment,
        match_id: str,
        game_type: GameType,
        settings: RoomSettings,
        owner: Owner | None,
        seed: bytes,
        journal: Journal,
        observer: MatchObserver,
        on_finished: Callable[[Match, JournalEntry], None],
    ) -> None:
        """`on_finished` gets the game.over entry, before the journal is archived."""
        self._environment = environment
        self._owner = owner
        self._on_finished = on_finished
        self._has_snapshot_task = False
        self.game_type = game_type
        self.settings = settings
        self.seed = seed
        self.journal = journal
        self.observer = observer
        self.views = MatchViews(match_id, game_type)
        move_timeout = inf if game_type.is_persistent else environment.settings.move_timeout
        self.timer = MatchTimer(environment.scheduler, move_timeout)
        self.snapshot: Snapshot | None = None
        self.last_action_seqs: dict[int, int] = {}
        self.final_entry: JournalEntry | None = None

    @property
    def is_over(self) -> bool:
        return self.final_entry is not None

    @property
    def host_seat(self) -> int | None:
        """None unless the game decides who the host is."""
        game = self.executor.game if hasattr(self, "executor") else None
        return game.owner if isinstance(game, LastingGame) else None

    def start(self) -> None:
        names = self.observer.get_player_names()
        try:
            self._set_executor(GameExecutor(self.game_type, names, self.settings, self.seed))
            first = self.views.create_entry(
                self.executor.game, "game.start", self._summarize_state(0.0), 0.0
            )
            entries = self._encode_entries([first, *self.executor.take_setup_entries()], 0.0)
        except GAME_ERRORS:
            self.views.log_game_error()
            self.abort()
        else:
            self._schedule_timer()
            self._record_entries(entries)

    def restore_state(self, snapshot: Snapshot | None) -> None:
        """Replay the journal, which may raise. The time since its last entry is not charged."""
        self.snapshot = snapshot
        self._replay_journal()
        if self.journal.recent:
            self.timer.resume_from(decode_entry(self.journal.recent[-1]).at)
        elif snapshot is not None:
            self.timer.resume_from(snapshot.at)
        self._schedule_timer()

    def resume_timer(self) -> None:
        self.timer.resume_from(self.timer.get_time())
        self._schedule_timer()

    def apply_action(
        self,
        seat: int,
        action_type: str,
        fields: JsonObject,
        payer: Owner | None,
        *,
        publish_to_actor: bool,
    ) -> JsonObject:
        """Return the reply. In a persistent game the entry counts against the quota of `payer`."""
        executor, actor_seat = self.executor, None if publish_to_actor else seat
        if seat in executor.game.out:
            raise create_out_of_match_error()
        cause = create_input(self.game_type, seat, action_type, fields)
        if isinstance(cause, DropOutInput):
            self.apply_disconnect_action(seat)
            entry = self._force_input(cause, actor_seat)
        else:
            if self.journal.size >= self._environment.settings.max_match_bytes:
                message = "This match is too long to continue (--max-match-bytes). You can resign."
                raise LimitExceededError("max-match-bytes", message)
            if payer is not None and not self.game_type.is_live(action_type):
                self._environment.storage.check_capacity(payer)
            entry = self._record_entries(self._execute_input(cause), actor_seat, payer)
        if entry.command == "game.live":
            reply = {"seq": executor.seq, "turn": executor.get_turn_names()}
        else:
            data = entry.data
            reply = {"seq": data["seq"], "turn": data["turn"]}
            if "clocks" in data:
                reply["clocks"] = data["clocks"]
        if executor.returned_fields:
            visible = entry.get_visible_data(seat)
            reply.update(
                (name, visible[name]) for name in executor.returned_fields if name in visible
            )
        return reply

    def apply_disconnect_action(self, seat: int) -> None:
        if self.game_type.on_disconnect and not self.is_over:
            with suppress(Refusal):
                self.apply_action(
                    seat, self.game_type.on_disconnect, {}, None, publish_to_actor=False
                )

    def drop_out(self, seats: Sequence[int], reason: str) -> None:
        for seat in seats:
            self.apply_disconnect_action(seat)
        if active_seats := [seat for seat in seats if seat not in self.executor.dropout_seqs]:
            self._force_input(DropOutInput(active_seats, reason))

    def join_seat(self, join: JoinInput, payer: Owner, on_accepted: Callable[[], None]) -> None:
        """For a persistent game. `on_accepted` is called before the entries are published."""
        self._environment.storage.check_capacity(payer)
        entries = self._execute_input(join)
        on_accepted()
        self._record_entries(entries, payer=payer)

    def transfer_host(self, seat: int) -> None:
        """The caller checks the storage quota."""
        if self.host_seat not in (None, seat):
            self._record_entries(self._execute_input(HostTransferInput(seat)))

    def abort(self) -> None:
        """End the match with no winner and no rating, without calling the game."""
        self.observer.flush_entries()
        entry = create_abort_entry(self.observer.get_player_names(), self.journal.seq + 1)
        self.journal.append(encode(entry))
        self.observer.publish_entry(self, entry, None)
        self._finish_match(entry)

    def get_view(self, seat: int | None) -> JsonObject:
        self.observer.flush_entries()
        return self.views.compute_view(self.executor.game, seat)

    def get_state(self, seat: int | None) -> JsonObject:
        state, executor = self._summarize_state(self.timer.get_time()), self.executor
        if executor.draw_offers:
            state["draw_offers"] = [executor.game.players[seat] for seat in executor.draw_offers]
        if executor.dropout_seqs:
            state["out"] = [executor.game.players[seat] for seat in executor.dropout_seqs]
        return state | self.get_view(seat)

    def save_snapshot(self) -> None:
        """For a persistent game: later replays start from here."""
        self._store_snapshot(self._take_snapshot())

    def _summarize_state(self, at: float) -> JsonObject:
        return {
            "game": self.settings.game,
            "status": "playing",
            "players": list(self.executor.game.players),
            "turn": self.executor.get_turn_names(),
            "seq": self.executor.seq,
            **({"options": self.settings.options} if self.settings.options else {}),
            **self.executor.get_clock_fields(at),
        }

    def _execute_input(self, cause: Input) -> _EncodedEntries:
        """Raises Refusal, with the game unchanged, if the game rejects `cause` or fails."""
        at = self.timer.get_time()
        if self.game_type.sends_patches:
            self.observer.flush_entries()
        try:
            return self._encode_entries(self.executor.apply_input(cause, at), at)
        except Refusal:
            raise
        except GAME_ERRORS as error:
            raise self._roll_back(error) from None

    def _force_input(
        self, cause: DropOutInput | TimerInput, actor_seat: int | None = None
    ) -> JournalEntry:
        """Record an input that the game may not reject. If it fails, its hook is skipped."""
        if self.final_entry is None:
            with suppress(Refusal):
                return self._record_entries(self._execute_input(cause), actor_seat)
        cause.skip_game = True
        return self.final_entry or self._record_entries(self._execute_input(cause), actor_seat)

    def _roll_back(self, error: BaseException) -> Refusal:
        """Restore the game from the journal, and return the error for the player."""
        if isinstance(error, IllegalMove):
            code = (
                ErrorCode.NOT_ALLOWED if isinstance(error, NotAllowed) else ErrorCode.ILLEGAL_MOVE
            )
            refusal = Refusal(code, str(error) or "The rules do not allow that.")
            if self.executor.game.refuses_cleanly:
                return refusal
        elif isinstance(error, _EventTooLargeError):
            refusal = LimitExceededError(
                "event-size", "The event would not fit in a line. Send less data."
            )
        else:
            self.views.log_game_error()
            refusal = Refusal(
                ErrorCode.INTERNAL, "The game failed on that, and nothing has changed."
            )
        try:
            self._replay_journal()
        except GAME_ERRORS:
            self.views.log_game_error()
            self.abort()
            return Refusal(ErrorCode.INTERNAL, "The game failed, and the match is aborted.")
        return refusal

    def _replay_journal(self) -> None:
        self._set_executor(
            replay_match(
                self.game_type, self.settings, self.seed, self.snapshot, self.journal.recent
            )
        )

    def _set_executor(self, executor: GameExecutor) -> None:
        self.executor, self.last_action_seqs = executor, executor.last_action_seqs

    def _encode_entries(self, entries: list[JournalEntry], at: float) -> _EncodedEntries:
        executor = self.executor
        if executor.game.outcome:
            result = executor.get_result() | {"seq": executor.seq + 1, "turn": []}
            result |= executor.get_clock_fields(at)
            entries.append(self.views.create_entry(executor.game, "game.over", result, at))
        encoded = []
        for entry in entries:
            row = encode(entry)
            if len(row) > MAX_DATA_BYTES and "view" not in entry.data and _is_too_large(entry):
                raise _EventTooLargeError
            encoded.append((entry, row))
        return encoded

    def _record_entries(
        self, entries: _EncodedEntries, actor_seat: int | None = None, payer: Owner | None = None
    ) -> JournalEntry:
        """Journal and publish `entries`, and return the first."""
        executor, first, is_persistent = self.executor, entries[0][0], self.game_type.is_persistent
        if first.command == "game.live":
            self.observer.publish_entry(self, first, actor_seat)
            return first
        for _, row in entries:
            self.journal.append(row)
        if is_persistent:
            size = sum(len(row) for _, row in entries)
            self._environment.storage.charge_bytes(payer or self._owner, size)
        for entry, _ in entries:
            self.observer.publish_entry(self, entry, actor_seat)
            actor_seat = None  # The reply replaces only the first event.
        if executor.game.outcome:
            self._finish_match(entry)
            return first
        if executor.clocks or executor.deadlines:
            self._schedule_timer()
        if is_persistent:
            self._save_snapshot_if_due()
        return first

    def _finish_match(self, final_entry: JournalEntry) -> None:
        self.final_entry = final_entry
        self.timer.cancel()
        uncharged_size = 0 if self.game_type.is_persistent else self.journal.size
        self._environment.storage.charge_bytes(self._owner, uncharged_size + FINISHED_MATCH_BYTES)
        self._on_finished(self, final_entry)
        self.journal.archive_entries()

    def _schedule_timer(self) -> None:
        self.timer.schedule_callback(self.executor, self._apply_due_input)

    def _apply_due_input(self) -> None:
        if cause := self.timer.take_due_input(self.executor, self.journal):
            # A game whose timers restart each other must not write without bound.
            is_full = self.journal.size >= self._environment.settings.max_match_bytes
            cause.skip_game = is_full and isinstance(cause, TimerInput)
            try:
                if self.game_type.is_persistent:
                    self._environment.storage.check_capacity(self._owner)
            except LimitExceededError:
                self.timer.postpone_inputs(STORAGE_RETRY_SECONDS)
            else:
                self._force_input(cause)
        if not self.is_over:
            self._schedule_timer()

    def _save_snapshot_if_due(self) -> None:
        if 2 * self.journal.size >= self._environment.settings.max_match_bytes:
            self.save_snapshot()
        elif len(self.journal.recent) >= ENTRIES_PER_SNAPSHOT and not self._has_snapshot_task:
            self._has_snapshot_task = True
            self._environment.scheduler.start_loop(self._save_snapshot_in_steps())

    def _save_snapshot_in_steps(self) -> Iterator[None]:
        """Taking a large snapshot fills one reactor iteration, and committing it another."""
        snapshot = self._take_snapshot()
        yield
        self._has_snapshot_task = False
        is_stale = snapshot is not None and snapshot.seq != self.journal.seq
        self._store_snapshot(self._take_snapshot() if is_stale else snapshot)

    def _take_snapshot(self) -> Snapshot | None:
        """Return None if there is no entry since the last snapshot, or if the game fails."""
        try:
            return (
                take_snapshot(self.executor, self.timer.get_time()) if self.journal.recent else None
            )
        except GAME_ERRORS:
            self.views.log_game_error()
            return None

    def _store_snapshot(self, snapshot: Snapshot | None) -> None:
        if snapshot is not None:
            self.snapshot = snapshot
            self.journal.archive_entries()
            self.observer.on_snapshot()


def create_abort_entry(names: list[str], seq: int) -> JournalEntry:
    result = {"winners": [], "ranks": dict.fromkeys(names, 1), "reason": "aborted"}
    return JournalEntry("game.over", result | {"seq": seq, "turn": [], "view": None})


def create_out_of_match_error() -> Refusal:
    return Refusal(ErrorCode.WRONG_STATE, "You are out of this match.", "Watch on, or lobby.leave.")


def _is_too_large(entry: JournalEntry) -> bool:
    viewers = [None, *(entry.private or ())]
    return any(len(encode(entry.get_visible_data(seat))) > MAX_DATA_BYTES for seat in viewers)
