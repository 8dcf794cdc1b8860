"""Restores a game from its snapshot and journal, after a restart or an exception in game code."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from gamesrv.api import Game, LastingGame
from gamesrv.model.journal import Input, JournalEntry, decode_entry
from gamesrv.model.records import RoomSettings, Snapshot
from gamesrv.protocol.wire import encode
from gamesrv.rules.executor import GameExecutor
from gamesrv.rules.game_types import GameType

_decode_input = msgspec.json.Decoder(Input).decode


class ReplayMismatchError(Exception):
    """The current rules do not reproduce the stored entries."""


def replay_match(
    game_type: GameType,
    settings: RoomSettings,
    seed: bytes,
    snapshot: Snapshot | None,
    rows: list[bytes],
) -> GameExecutor:
    """`rows` are the encoded entries after `snapshot`, or all entries if that is None."""
    if snapshot is None:
        executor = GameExecutor(game_type, decode_entry(rows[0]).data["players"], settings, seed)
        index = _verify_entries(executor.take_setup_entries(), rows, 1)
    else:
        executor = _restore_snapshot(game_type, settings, seed, snapshot)
        index = 0
    while index < len(rows):
        stored_entry = decode_entry(rows[index])
        entries = executor.apply_input(_decode_input(stored_entry.cause), stored_entry.at)
        index = _verify_entries(entries, rows, index)
        if executor.game.outcome:
            raise ReplayMismatchError(f"the game now ends at event {executor.seq}")
    return executor


def replay_positions(
    game_type: GameType, settings: RoomSettings, seed: bytes, entries: Iterable[JournalEntry]
) -> Iterator[tuple[JournalEntry, Game | None]]:
    """Yield each entry with the game's state after it, or with None if the entry has a view."""
    for entry in entries:
        if entry.command == "game.start":
            executor = GameExecutor(game_type, entry.data["players"], settings, seed)
            executor.take_setup_entries()
        elif bytes(entry.cause) != b"null":
            replayed_entries = executor.apply_input(_decode_input(entry.cause), entry.at)
            _verify_entries(replayed_entries[:1], [encode(entry)], 0)
        yield entry, None if "view" in entry.data else executor.game


def take_snapshot(executor: GameExecutor, at: float) -> Snapshot:
    game = executor.game
    assert isinstance(game, LastingGame)
    snapshot = Snapshot(
        seq=executor.seq,
        at=at,
        version=game.version,
        saved=msgspec.Raw(encode(game.save())),
        players=list(game.players),
        turn=list(map(int, game.turn)),
        dropout_seqs=dict(executor.dropout_seqs),
        last_action_seqs=dict(executor.last_action_seqs),
        deadlines=dict(executor.deadlines),
    )
    # A snapshot that cannot be encoded or decoded must fail here, as an error of the game.
    return msgspec.json.decode(encode(snapshot), type=Snapshot)


def _restore_snapshot(
    game_type: GameType, settings: RoomSettings, seed: bytes, snapshot: Snapshot
) -> GameExecutor:
    executor = GameExecutor(game_type, snapshot.players, settings, seed)
    game = executor.game
    if not isinstance(game, LastingGame) or snapshot.version > game.version:
        raise ReplayMismatchError(
            f"its snapshot has version {snapshot.version}, which is newer than its game"
        )
    saved = msgspec.json.decode(snapshot.saved)
    if snapshot.version < game.version:
        saved = game.migrate(saved, snapshot.version)
    game.out = frozenset(snapshot.dropout_seqs)
    game.load(saved)
    executor.take_setup_entries()  # Discards what setup and load announced.
    game.turn = list(snapshot.turn)
    executor.seq = snapshot.seq
    executor.dropout_seqs = dict(snapshot.dropout_seqs)
    executor.last_action_seqs = dict(snapshot.last_action_seqs)
    executor.deadlines = dict(snapshot.deadlines)
    return executor


def _verify_entries(entries: list[JournalEntry], rows: list[bytes], index: int) -> int:
    """Compare `entries` with `rows[index:]`, and return the index of the next row."""
    for entry in entries:
        row = encode(entry)
        if index == len(rows) or (row != rows[index] and not _is_compatible_row(row, rows[index])):
            raise ReplayMismatchError(f"event {entry.data['seq']} differs on replay")
        index += 1
    return index


def _is_compatible_row(new_row: bytes, old_row: bytes) -> bool:
    """A newer version of a game may add fields to an entry, but not change or remove any."""
    new, old = decode_entry(new_row), decode_entry(old_row)
    return _is_superset(new.data, old.data) and _is_superset(new.private or {}, old.private or {})


def _is_superset(new: Any, old: Any) -> bool:
    if isinstance(new, dict) and isinstance(old, dict):
        return all(key in new and _is_superset(new[key], old[key]) for key in old)
    return bool(new == old)
