"""Reads the state that the engine keeps in memory."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

from msgspec import DecodeError
from msgspec.json import decode

from gamesrv.model.records import Owner, PairingRecord, Rating, RoomRecord, Sanction
from gamesrv.store.interface import LoadedState
from gamesrv.store.sqlite import tables
from gamesrv.store.sqlite.journal import JournalTable
from gamesrv.store.sqlite.reader import (
    IN_JSON_ARRAY,
    RowReader,
    encode_json_array,
    translate_errors,
)
from gamesrv.store.sqlite.tables import Row, Table

# The number of ids that a damaged counter skips, because they may have been used.
COUNTER_MARGIN = 10**9
# The columns that show that each counter has been used. A finished match implies players.
_ID_COLUMNS = {
    "match": (("rooms", "match"), ("finished", "match")),
    "player": (("sessions", "player"), ("accounts", "player"), ("finished", "match")),
    "competition": (("competitions", "id"),),
    "report": (("reports", "id"),),
}


def read_state(reader: RowReader, journal: JournalTable) -> LoadedState:
    sessions = reader.select_rows(tables.SESSIONS, "ORDER BY player")
    rooms = reader.select_rows(tables.ROOMS, "ORDER BY match")
    damaged_rooms = {row[0]: _recover_player_ids(*row[2:4]) for row in rooms.damaged}
    archived_seqs = {row[0]: row[1] for row in rooms.intact}
    with translate_errors():
        journals, damaged_journals = journal.load_entries(archived_seqs, set(damaged_rooms))
    players = [record.player for _, record in sessions.intact]
    players += [member.player for row in rooms.intact for member in row[2].members]
    account_ids = read_account_ids(reader, {player.id for player in players if player.is_account})
    competitions = reader.select_rows(tables.COMPETITIONS, "WHERE is_running ORDER BY id").intact
    pairings, damaged_competitions = _read_pairings(reader, [row[0] for row in competitions])
    return LoadedState(
        sessions=[record for _, record in sessions.intact],
        damaged_sessions={row[0] for row in sessions.damaged},
        rooms={row[0]: row[2] for row in rooms.intact},
        damaged_rooms=damaged_rooms,
        journals=journals,
        damaged_journals=damaged_journals,
        unseen_results=reader.select_rows(tables.UNSEEN, "ORDER BY match").intact,
        size=read_size(reader),
        account_ids=account_ids,
        ratings=read_ratings(reader, account_ids),
        moderator_ids={row[0] for row in reader.select_rows(tables.MODERATORS).intact},
        sanctions=_read_sanctions(reader),
        open_reports=_read_reporters(reader),
        usage=_read_by_name(reader, tables.USAGE, "expires"),
        idle_times=_read_by_name(reader, tables.IDLE_SINCE, "since"),
        competitions={row[0]: row[2] for row in competitions},
        pairings=pairings,
        damaged_competitions=damaged_competitions,
    )


def read_counters(reader: RowReader) -> dict[str, int]:
    """A reused id would overwrite a record, so a damaged or missing counter skips ids."""
    intact, damaged = reader.select_rows(tables.COUNTERS)
    counters: dict[str, int] = dict(intact)
    for counter, columns in _ID_COLUMNS.items():
        if counter not in counters:
            queries = (f"SELECT ifnull(max({column}), 0) FROM {table}" for table, column in columns)
            max_id = max(reader.fetch_rows(query)[0][0] for query in queries)
            counters[counter] = max_id + COUNTER_MARGIN if max_id or damaged else 0
    return counters


def read_account_ids(reader: RowReader, player_ids: Iterable[int]) -> set[int]:
    query = f"SELECT player FROM accounts WHERE player {IN_JSON_ARRAY}"
    return {row[0] for row in reader.fetch_rows(query, encode_json_array(player_ids))}


def read_size(reader: RowReader) -> int:
    # The file never shrinks, but its free pages are reused.
    query = (
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    return int(reader.fetch_rows(query)[0][0])


def read_ratings(
    reader: RowReader, player_ids: Collection[int]
) -> dict[int, dict[str, Rating | None]]:
    ratings: dict[int, dict[str, Rating | None]] = {player_id: {} for player_id in player_ids}
    query = f"SELECT * FROM ratings WHERE player {IN_JSON_ARRAY} ORDER BY player, game"
    for row in reader.fetch_rows(query, encode_json_array(player_ids)):
        verified_row = reader.verify_row(tables.RATINGS, row)
        ratings[row[0]][str(row[1])] = decode_rating(verified_row) if verified_row else None
    return ratings


def decode_rating(row: Row) -> Rating:
    _, _, display_rating, game_count, mu, sigma, opponents, is_provisional = row
    return Rating(display_rating, game_count, mu, sigma, opponents, bool(is_provisional))


def _recover_player_ids(encoded_room: bytes, encoded_ids: bytes) -> set[int]:
    """A room stores its player ids in two columns, of which one is likely to be intact."""
    player_ids = set[int]()
    with suppress(DecodeError, TypeError, UnicodeDecodeError):
        player_ids.update(decode(encoded_room, type=RoomRecord).get_present_ids())
    with suppress(DecodeError, TypeError):
        player_ids.update(decode(encoded_ids, type=list[int]))
    return player_ids


def _read_sanctions(reader: RowReader) -> list[Sanction]:
    intact, damaged = reader.select_rows(tables.SANCTIONS)
    return [record for _, _, record in intact] + [
        Sanction(str(kind), str(key), None, "Its record is damaged.", "the server")
        for kind, key, *_ in damaged
    ]


def _read_reporters(reader: RowReader) -> dict[int, Owner]:
    """Reports from format 2 have no reporter, and damage can change a value's type."""
    rows = reader.fetch_rows("SELECT id, address_key, account FROM reports ORDER BY id")
    return {
        report_id: Owner(str(address_key or ""), account if isinstance(account, int) else None)
        for report_id, address_key, account in rows
    }


def _read_by_name(reader: RowReader, table: Table, sort_column: str) -> dict[str, list[Any]]:
    rows_by_name = defaultdict[str, list[Row]](list)
    for row in reader.select_rows(table, f"ORDER BY {sort_column}").intact:
        rows_by_name[row[0]].append(row[1:])
    return rows_by_name


def _read_pairings(
    reader: RowReader, competition_ids: list[int]
) -> tuple[dict[int, dict[int, PairingRecord]], set[int]]:
    """Return the intact pairings, and the ids of the competitions that have a damaged one."""
    clause = f"WHERE competition {IN_JSON_ARRAY} ORDER BY competition, number"
    rows = reader.select_rows(tables.PAIRINGS, clause, encode_json_array(competition_ids))
    pairings: dict[int, dict[int, PairingRecord]] = {key: {} for key in competition_ids}
    for competition_id, number, record in rows.intact:
        pairings[competition_id][number] = record
    return pairings, {row[0] for row in rows.damaged}
