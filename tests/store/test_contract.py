"""The contract of `Store`. A backend subclasses `StoreContract` and implements its three hooks."""

import shutil
import sqlite3
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from msgspec import Raw
from msgspec.structs import replace
from twisted.internet.defer import ensureDeferred
from twisted.internet.task import Clock
from twisted.trial.unittest import SynchronousTestCase

from gamesrv.model.records import (
    AccountRecord,
    CompetitionRecord,
    FinishedRecord,
    MemberRecord,
    Owner,
    PairingRecord,
    Player,
    Rating,
    ReportRecord,
    RoomRecord,
    RoomSettings,
    Sanction,
    SessionRecord,
    Snapshot,
)
from gamesrv.store.interface import DamagedRowError, LeaderboardPosition, StoreError
from gamesrv.store.sqlite import journal
from gamesrv.store.sqlite.data_directory import DATABASE, open_store
from tests.support.delayed_store import open_delayed_store

ANN, BOB, CY = (Player(i, name, is_account=True) for i, name in enumerate(("Ann", "Bob", "Cy"), 1))
GUEST = Player(9, "guest")
SETTINGS = RoomSettings("chess", {}, "invite")
REPORT = ReportRecord(1.0, "Ann", "Bob", BOB.id, "spam", [])
COMPETITION = CompetitionRecord("cup", SETTINGS, [ANN, BOB], 1, 60.0, 1.0)
PAIRING = PairingRecord(("Ann", "Bob"), 1)
LEADERBOARD_START = LeaderboardPosition(False, float("inf"), 0)


def create_room(*players, archived_seq=0):
    members = [MemberRecord(player, True, True, {}) for player in players]
    snapshot = Snapshot(archived_seq, 0.0, 1, Raw(b"{}"), [], [], {}, {}, {})
    return RoomRecord(SETTINGS, members, snapshot=snapshot if archived_seq else None)


def create_finished(ended=100.0, seq=2, settings=SETTINGS):
    return FinishedRecord(settings, [ANN, GUEST], b"seed", seq, {}, ended)


def create_rating(display_rating=1500, is_provisional=False):
    return Rating(display_rating, 3, 25.0, 2.0, (2, 3), is_provisional)


class StoreContract:
    """A mixin for a SynchronousTestCase."""

    def open_backend(self):
        """Return a context manager that yields a store, on the same database at each call."""
        raise NotImplementedError

    def wait_for_operations(self):
        """Return once no operation of the store is in flight."""
        raise NotImplementedError

    def damage_rows(self, table_name, condition="true"):
        """Invalidate the checksums of the committed rows that the SQL `condition` selects."""
        raise NotImplementedError

    def setUp(self):
        self.resources = ExitStack()
        self.addCleanup(self.resources.close)
        self.reopen_store()

    def reopen_store(self):
        """Close the store without a commit, and return the state that a new one loads."""
        self.resources.close()
        self.store = self.resources.enter_context(self.open_backend())
        return self.get_result(self.store.load())

    def get_result(self, awaitable):
        deferred = ensureDeferred(awaitable)
        self.wait_for_operations()
        return self.successResultOf(deferred)

    def assert_result(self, awaitable, expected):
        result = self.get_result(awaitable)
        self.assertEqual(result, expected)
        if isinstance(expected, dict):
            self.assertEqual(list(result), list(expected))

    def assert_failure(self, awaitable, error_type=StoreError):
        deferred = ensureDeferred(awaitable)
        self.wait_for_operations()
        self.assertIs(self.failureResultOf(deferred).type, error_type)

    def assert_persistent_result(self, read, expected):
        """Assert the result of `read` before the commit, and after reopening the store."""
        self.assert_result(read(), expected)
        self.commit_and_reopen()
        self.assert_result(read(), expected)

    def commit_batch(self):
        self.get_result(self.store.commit())

    def commit_and_reopen(self):
        self.commit_batch()
        return self.reopen_store()

    def add_account(self, player, skeleton="skeleton"):
        self.store.add_account(player.name.lower(), skeleton, record := AccountRecord(player, "h"))
        return record

    def add_failing_write(self):
        self.store.save_finished(99, object())

    # Batches

    def test_on_change_is_called_at_first_write_of_each_batch(self):
        calls = []
        self.store.on_change = lambda: calls.append(self.store.has_writes)
        self.store.append_entry(1, 1, b"entry")
        self.add_account(ANN)
        self.get_result(self.store.get_account(ANN.id))
        self.store.save_session(1, None)
        self.assertEqual(calls, [True])
        committed = self.store.commit()
        self.assertFalse(self.store.has_writes)
        self.store.save_session(1, None)
        self.get_result(committed)
        self.assertEqual((calls, self.store.has_writes), ([True, True], True))

    def test_empty_commit_succeeds(self):
        self.assert_result(self.store.commit(), None)

    def test_writes_applied_for_read_are_lost_without_commit(self):
        record = self.add_account(ANN)
        self.assert_result(self.store.get_account(ANN.id), record)
        self.assertTrue(self.store.has_writes)
        self.reopen_store()
        self.assert_result(self.store.get_account(ANN.id), None)

    def test_load_discards_uncommitted_writes_and_callbacks(self):
        calls = []
        self.add_account(ANN)
        self.get_result(self.store.get_account(ANN.id))
        self.store.save_session(self.store.allocate_id("player"), SessionRecord(ANN))
        self.store.call_after_commit(lambda: calls.append("discarded"))
        self.assertEqual(self.get_result(self.store.load()).sessions, [])
        self.assertEqual((self.store.has_writes, self.store.get_counter("player")), (False, 0))
        self.add_account(BOB)
        self.commit_and_reopen()
        self.assert_result(self.store.filter_account_ids([ANN.id, BOB.id]), {BOB.id})
        self.assertEqual(calls, [])

    def test_failed_commit_stores_no_write_of_its_batch(self):
        self.store.save_room(1, create_room(GUEST))
        self.commit_batch()
        self.add_account(ANN)
        self.get_result(self.store.get_account(ANN.id))
        self.store.save_session(GUEST.id, SessionRecord(GUEST))
        self.store.append_entry(1, 1, b"entry")
        self.add_failing_write()
        self.assert_failure(self.store.commit())
        state = self.get_result(self.store.load())
        self.assertEqual((state.sessions, state.journals), ([], {}))
        self.assert_result(self.store.get_account(ANN.id), None)
        record = self.add_account(ANN)
        self.assert_persistent_result(lambda: self.store.get_account(ANN.id), record)

    def test_write_that_fails_before_read_fails_the_commit(self):
        self.add_account(ANN)
        self.add_account(Player(2, "ANN", is_account=True))
        self.assert_failure(self.store.find_account("ann"))
        self.add_account(CY)
        self.assert_failure(self.store.commit())
        self.reopen_store()
        self.assert_result(self.store.filter_account_ids([1, 2, 3]), set())

    def test_operations_after_failed_commit_fail_until_load(self):
        self.store.archive_entries(1, 1, [b"entry"])
        self.add_failing_write()
        committed = self.store.commit()
        self.add_account(ANN)
        self.assert_failure(self.store.get_history(1, 1))
        self.assert_failure(committed)
        self.assert_failure(self.store.commit())
        self.assertEqual(self.store.damage.rows, {})
        self.get_result(self.store.load())
        self.assert_result(self.store.get_account(ANN.id), None)

    def test_read_sees_batch_in_flight_and_collecting_batch(self):
        self.add_account(ANN)
        committed = self.store.commit()
        self.add_account(BOB)
        self.assert_result(self.store.filter_account_ids([1, 2, 3]), {1, 2})
        self.get_result(committed)
        self.reopen_store()
        self.assert_result(self.store.filter_account_ids([1, 2, 3]), {1})

    def test_record_is_stored_as_it_is_at_commit(self):
        self.store.save_session(GUEST.id, record := SessionRecord(GUEST))
        record.address = "before commit"
        committed = self.store.commit()
        record.address = "after commit"
        self.get_result(committed)
        self.assertEqual(self.reopen_store().sessions[0].address, "before commit")

    def test_mutating_result_of_read_changes_nothing_stored(self):
        self.add_account(ANN)
        self.get_result(self.store.get_account(ANN.id)).password_hash = "changed"
        self.assert_persistent_result(lambda: self.store.get_account(1), AccountRecord(ANN, "h"))

    def test_trial_write_succeeds_and_leaves_batch_uncommitted(self):
        self.assert_result(self.store.test_writes(), True)
        self.add_account(ANN)
        self.get_result(self.store.get_account(ANN.id))
        self.assert_result(self.store.test_writes(), True)
        self.reopen_store()
        self.assert_result(self.store.get_account(ANN.id), None)

    def test_size_includes_uncommitted_records(self):
        size_before = self.get_result(self.store.measure_size())
        self.store.save_rc_file(ANN.id, "crawl", Random(1).randbytes(100_000).hex())
        self.assertGreater(self.get_result(self.store.measure_size()), size_before + 90_000)

    # Callbacks

    def test_callback_runs_immediately_without_writes(self):
        calls = []
        self.store.call_after_commit(lambda: calls.append("called"))
        self.assertEqual(calls, ["called"])

    def test_callbacks_run_in_order_before_commit_fires(self):
        calls = []
        self.store.set_counter("match", 1)
        self.store.call_after_commit(lambda: calls.append("first"))
        self.store.call_after_commit(lambda: calls.append("second"))
        self.assertEqual(calls, [])
        self.get_result(self.store.commit().addCallback(lambda _: calls.append("commit")))
        self.assertEqual(calls, ["first", "second", "commit"])

    def test_callback_never_runs_if_writes_fail(self):
        calls = []
        self.add_failing_write()
        self.store.call_after_commit(lambda: calls.append("collecting"))
        committed = self.store.commit()
        self.store.call_after_commit(lambda: calls.append("in flight"))
        self.assert_failure(committed)
        self.get_result(self.store.load())
        self.store.set_counter("match", 1)
        self.commit_batch()
        self.assertEqual(calls, [])

    def test_callback_exception_is_logged_and_fails_nothing(self):
        calls = []
        self.store.set_counter("match", 1)
        self.store.call_after_commit(lambda: 1 / 0)
        self.store.call_after_commit(lambda: calls.append("second"))
        self.commit_batch()
        self.assertEqual((calls, len(self.flushLoggedErrors(ZeroDivisionError))), (["second"], 1))

    def test_write_in_callback_starts_next_batch(self):
        self.store.set_counter("match", 1)
        self.store.call_after_commit(lambda: self.store.set_counter("match", 2))
        self.commit_batch()
        self.commit_and_reopen()
        self.assertEqual(self.store.get_counter("match"), 2)

    # Counters, sessions and matches

    def test_allocated_ids_continue_after_reopening(self):
        self.assertEqual([self.store.allocate_id("match") for _ in range(2)], [1, 2])
        self.commit_and_reopen()
        self.assertEqual([self.store.allocate_id(name) for name in ("match", "key")], [3, 1])

    def test_last_write_of_session_and_room_wins(self):
        for key, is_deleted_last in ((1, True), (2, False)):
            for is_deleted in (not is_deleted_last, is_deleted_last):
                self.store.save_session(key, None if is_deleted else SessionRecord(BOB))
                self.store.save_room(key, None if is_deleted else create_room(BOB))
        state = self.commit_and_reopen()
        self.assertEqual((state.sessions, list(state.rooms)), ([SessionRecord(BOB)], [2]))
        self.store.save_session(2, None)
        self.store.save_room(2, None)
        state = self.commit_and_reopen()
        self.assertEqual((state.sessions, state.rooms), ([], {}))

    def test_load_returns_unarchived_entries_of_existing_rooms(self):
        for seq in (1, 2, 3):
            for match_number in (1, 2, 3):
                self.store.save_room(match_number, create_room(GUEST))
                self.store.append_entry(match_number, seq, b"entry %d" % seq)
            self.commit_batch()
        self.store.archive_entries(2, 1, [b"entry 1", b"entry 2"])
        self.store.save_room(2, create_room(GUEST, archived_seq=2))
        self.store.save_room(3, None)
        state = self.commit_and_reopen()
        self.assertEqual(state.journals, {1: [b"entry 1", b"entry 2", b"entry 3"], 2: [b"entry 3"]})
        self.assertEqual(state.damaged_journals, set())

    def test_history_can_be_read_from_any_archived_entry(self):
        entries = [b"entry %d" % seq for seq in range(1, 601)]
        self.store.archive_entries(1, 1, entries[:300])
        self.commit_batch()
        self.store.archive_entries(1, 301, reused_list := entries[300:])
        reused_list.clear()
        for first_seq in (1, 256, 257, 300, 301, 600):
            history = []
            while (seq := first_seq + len(history)) <= len(entries):
                history += self.get_result(self.store.get_history(1, seq))
            self.assertEqual(history, entries[first_seq - 1 :])

    def test_missing_history_entry_is_reported_as_damage(self):
        self.store.save_room(1, create_room(GUEST))
        self.get_result(self.store.commit())
        self.store.archive_entries(1, 1, [b"entry"])
        self.assert_failure(self.store.get_history(1, 2), DamagedRowError)
        self.assert_failure(self.store.get_history(2, 1), DamagedRowError)
        self.assertEqual(self.store.damage.rows, {"history, entry 2 of match 1": True})

    def test_finished_match_is_readable(self):
        self.assert_result(self.store.get_finished(1), None)
        self.store.save_finished(1, record := create_finished())
        self.assert_persistent_result(lambda: self.store.get_finished(1), record)

    def test_finished_match_is_never_overwritten(self):
        self.store.save_finished(1, create_finished())
        self.commit_batch()
        self.store.save_finished(1, create_finished(ended=200.0))
        self.assert_failure(self.store.commit())

    def test_expired_matches_are_listed_oldest_first_without_competitions(self):
        records = {1: create_finished(30.0), 2: create_finished(10.0), 3: create_finished(20.0)}
        records[4] = create_finished(5.0, settings=replace(SETTINGS, pairing=(1, 1)))
        for match_number, record in records.items():
            self.store.save_finished(match_number, record)
        self.assert_result(self.store.list_finished_before(30, 9), {2: records[2], 3: records[3]})
        self.store.delete_finished(2, records[2])
        self.assert_result(self.store.list_finished_before(99, 1), {3: records[3]})

    def finish_match(self, match_number):
        self.store.save_finished(match_number, create_finished())
        self.store.archive_entries(match_number, 1, [b"start", b"over"])
        self.store.set_unseen(match_number, GUEST.id, True)
        self.store.add_played(ANN.id, match_number)

    def test_deleting_match_removes_rows_of_same_and_earlier_batches(self):
        self.add_account(ANN)
        self.finish_match(1)
        self.commit_batch()
        self.finish_match(2)
        self.finish_match(3)
        for match_number in (1, 2):
            self.store.delete_finished(match_number, create_finished())
        self.assertEqual(self.commit_and_reopen().unseen_results, [(3, GUEST.id)])
        self.assert_result(self.store.list_played(ANN.id, 9), [3])
        for match_number in (1, 2):
            self.assert_result(self.store.get_finished(match_number), None)
            self.assert_failure(self.store.get_history(match_number, 1), DamagedRowError)

    def test_each_read_sees_uncommitted_match_deletion(self):
        self.add_account(ANN)
        for match_number in (1, 2, 3):
            self.finish_match(match_number)
        self.commit_batch()
        self.store.delete_finished(1, create_finished())
        self.assert_result(self.store.get_finished(1), None)
        self.store.delete_finished(2, create_finished())
        self.assert_result(self.store.list_played(ANN.id, 9), [3])
        self.store.delete_finished(3, create_finished())
        self.assert_failure(self.store.get_history(3, 1), DamagedRowError)

    def test_seen_result_is_not_loaded(self):
        self.store.set_unseen(2, 1, True)
        self.store.set_unseen(1, 1, True)
        self.assertEqual(self.commit_and_reopen().unseen_results, [(1, 1), (2, 1)])
        self.store.set_unseen(1, 1, False)
        self.assertEqual(self.commit_and_reopen().unseen_results, [(2, 1)])

    # Accounts

    def test_saved_account_is_found_by_id_and_name_key(self):
        self.add_account(ANN)
        self.store.save_account(record := AccountRecord(ANN, "second"))
        self.assert_persistent_result(lambda: self.store.get_account(ANN.id), record)
        self.store.save_account(record := AccountRecord(ANN, "third"))
        self.assert_persistent_result(lambda: self.store.find_account("ann"), record)

    def test_players_are_found_by_name_key_and_skeleton(self):
        self.add_account(ANN, "one")
        self.add_account(BOB, "two")
        self.assert_result(self.store.find_players("ann"), (ANN, []))
        self.assert_result(self.store.find_players("ann", "two"), (ANN, ["Bob"]))
        self.assert_result(self.store.find_players("cy", "three"), (None, []))

    def test_account_added_saved_and_deleted_in_one_batch_leaves_no_rows(self):
        record = self.add_account(ANN)
        self.store.save_account(record)
        self.store.save_rating(ANN.id, "chess", create_rating())
        self.store.add_played(ANN.id, 1)
        self.store.save_rc_file(ANN.id, "crawl", "contents")
        self.store.set_moderator(ANN.id, True)
        self.store.delete_account(ANN.id)
        self.store.save_account(record)
        self.assertEqual(self.commit_and_reopen().moderator_ids, set())
        self.assert_result(self.store.get_account(ANN.id), None)
        self.assert_result(self.store.get_ratings(ANN.id), {})
        self.assert_result(self.store.list_played(ANN.id, 9), [])
        self.assert_result(self.store.get_rc_file(ANN.id, "crawl"), "")

    def test_each_read_sees_uncommitted_account_deletion(self):
        store = self.store
        self.add_account(ANN)
        store.save_rating(ANN.id, "chess", create_rating())
        store.add_played(ANN.id, 1)
        store.save_rc_file(ANN.id, "crawl", "contents")
        self.commit_batch()
        for read, arguments, expected in (
            (store.get_account, [ANN.id], None),
            (store.find_account, ["ann"], None),
            (store.find_players, ["ann", "skeleton"], (None, [])),
            (store.filter_account_ids, [[ANN.id]], set()),
            (store.get_rc_file, [ANN.id, "crawl"], ""),
            (store.get_ratings, [ANN.id], {}),
            (store.list_leaders, ["chess", LEADERBOARD_START, 9], []),
            (store.list_played, [ANN.id, 9], []),
        ):
            self.assertNotEqual(self.get_result(read(*arguments)), expected)
            store.delete_account(ANN.id)
            self.assert_result(read(*arguments), expected)
            self.get_result(store.load())

    def test_name_is_freed_and_registered_again_in_one_batch(self):
        self.add_account(ANN)
        self.commit_batch()
        self.store.delete_account(ANN.id)
        self.add_account(Player(2, "ann", is_account=True))
        self.store.delete_account(2)
        record = self.add_account(Player(3, "ANN", is_account=True))
        self.store.delete_account(ANN.id)
        self.assert_persistent_result(lambda: self.store.find_account("ann"), record)

    def test_write_repeated_after_deletion_is_stored(self):
        for contents in ("first", "second"):
            self.store.delete_account(ANN.id)
            self.add_account(ANN)
            self.store.save_rc_file(ANN.id, "crawl", contents)
        self.assert_persistent_result(lambda: self.store.get_rc_file(ANN.id, "crawl"), "second")

    def test_rating_and_played_row_require_existing_account(self):
        self.store.save_rating(ANN.id, "chess", create_rating())
        self.store.add_played(ANN.id, 1)
        self.add_account(ANN)
        self.assert_result(self.store.get_ratings(ANN.id), {})
        self.assert_result(self.store.list_played(ANN.id, 9), [])

    def test_ratings_are_ordered_by_game(self):
        self.add_account(ANN)
        self.commit_batch()
        expected = {"chess": create_rating(1400), "go": create_rating(1600, is_provisional=True)}
        for game in reversed(expected):
            self.store.save_rating(ANN.id, game, expected[game])
        self.assert_persistent_result(lambda: self.store.get_ratings(ANN.id), expected)

    def test_leaders_are_ordered_and_paginated(self):
        ratings = [create_rating(1900, True), *map(create_rating, (1500, 1600, 1500))]
        for player_id in range(1, 5):
            self.add_account(Player(player_id, f"p{player_id}", is_account=True))
        self.commit_batch()
        for player_id, rating in enumerate(ratings, 1):
            self.store.save_rating(player_id, "chess", rating)
        expected = [(f"p{i}", ratings[i - 1], i) for i in (3, 2, 4, 1)]
        self.assert_result(self.store.list_leaders("chess", LEADERBOARD_START, 2), expected[:2])
        position = LeaderboardPosition(False, 1500, 2)
        self.assert_result(self.store.list_leaders("chess", position, 9), expected[2:])

    def test_played_matches_are_listed_newest_first(self):
        self.add_account(ANN)
        self.commit_batch()
        for match_number in (2, 3, 1):
            self.store.add_played(ANN.id, match_number)
        self.assert_persistent_result(lambda: self.store.list_played(ANN.id, 2), [3, 2])

    def test_load_returns_accounts_and_ratings_of_sessions_and_rooms(self):
        for player in (ANN, BOB, CY):
            self.add_account(player)
        for player in (ANN, CY):
            self.store.save_rating(player.id, "chess", create_rating())
        self.store.save_session(ANN.id, SessionRecord(ANN))
        self.store.save_room(1, create_room(BOB, GUEST, Player(4, "deleted", is_account=True)))
        state = self.commit_and_reopen()
        self.assertEqual(state.account_ids, {ANN.id, BOB.id})
        self.assertEqual(state.ratings, {ANN.id: {"chess": create_rating()}, BOB.id: {}})

    # Fresh reads

    def assert_fresh_result(self, read, write, before, after):
        """Call `write` after starting `read`. It must be seen unless the read had completed."""
        deferred = ensureDeferred(read)
        expected = before if deferred.called else after
        write()
        self.assert_result(deferred, expected)

    def test_fresh_read_by_id_sees_concurrent_writes(self):
        self.assert_account_read_is_fresh(lambda: self.store.get_account(ANN.id))

    def test_fresh_read_by_name_key_sees_concurrent_writes(self):
        self.assert_account_read_is_fresh(lambda: self.store.find_account("ann"))

    def assert_account_read_is_fresh(self, read):
        added, saved = AccountRecord(ANN, "h"), AccountRecord(ANN, "saved")
        self.assert_fresh_result(read(), lambda: self.add_account(ANN), None, added)
        self.assert_fresh_result(read(), lambda: self.store.save_account(saved), added, saved)
        self.assert_fresh_result(read(), lambda: self.store.delete_account(ANN.id), saved, None)

    def test_fresh_player_search_sees_concurrent_writes(self):
        before = (None, [])
        for write, after in (
            (lambda: self.add_account(BOB, "one"), (None, ["Bob"])),
            (lambda: self.add_account(ANN, "two"), (ANN, ["Bob"])),
            (lambda: self.store.delete_account(BOB.id), (ANN, [])),
            (lambda: self.store.delete_account(ANN.id), (None, [])),
        ):
            self.assert_fresh_result(self.store.find_players("ann", "one"), write, before, after)
            before = after

    def test_fresh_read_sees_concurrently_committed_write(self):
        def register():
            self.add_account(ANN)
            self.store.commit()

        read = self.store.find_players("ann")
        self.assert_fresh_result(read, register, (None, []), (ANN, []))

    def test_concurrent_registrations_of_one_name_add_one_account(self):
        async def register(player_id):
            if is_free := (await self.store.find_players("ann"))[0] is None:
                self.add_account(Player(player_id, "ann", is_account=True))
            return is_free

        attempts = [ensureDeferred(register(player_id)) for player_id in (1, 2, 3)]
        self.assertEqual([self.get_result(attempt) for attempt in attempts], [True, False, False])
        self.commit_batch()

    def test_concurrent_account_updates_are_not_lost(self):
        async def increment():
            account = await self.store.get_account(ANN.id)
            account.tokens_issued += 1
            self.store.save_account(account)

        self.add_account(ANN)
        for update in [ensureDeferred(increment()) for _ in range(5)]:
            self.get_result(update)
        self.assertEqual(self.get_result(self.store.get_account(ANN.id)).tokens_issued, 5)

    # Moderation, competitions and usage

    def test_moderators_and_sanctions_are_loaded_until_removed(self):
        ban = Sanction("ban", "eve", 100.0, "spam", "Ann")
        self.store.set_moderator(ANN.id, True)
        self.store.save_sanction("ban", "eve", ban)
        state = self.commit_and_reopen()
        self.assertEqual((state.moderator_ids, state.sanctions), ({ANN.id}, [ban]))
        self.store.set_moderator(ANN.id, False)
        self.store.save_sanction("ban", "eve", None)
        state = self.commit_and_reopen()
        self.assertEqual((state.moderator_ids, state.sanctions), (set(), []))

    def test_reports_are_paginated_and_loaded_with_their_reporters(self):
        reporters = {1: Owner("192.0.2.1", 1), 2: Owner("", 2), 3: Owner("", None)}
        for report_id, reporter in reporters.items():
            self.store.add_report(report_id, REPORT, reporter)
        self.assert_result(self.store.list_reports(1, 1), {2: REPORT})
        self.store.delete_report(2)
        self.assert_result(self.store.list_reports(0, 9), {1: REPORT, 3: REPORT})
        self.assertEqual(self.commit_and_reopen().open_reports, {1: reporters[1], 3: reporters[3]})

    def test_competitions_and_pairings_are_paginated(self):
        for key in (1, 2, 3, 4):
            self.store.save_competition(key, COMPETITION)
        self.assert_result(self.store.list_competitions(3, 2), {3: COMPETITION, 2: COMPETITION})
        for key in (1, 2, 3, 4):
            self.store.save_pairing(1, key, PAIRING)
        self.assert_result(self.store.list_pairings(1, 1, 2), {2: PAIRING, 3: PAIRING})

    def test_load_returns_only_running_competitions(self):
        for competition_id in (1, 2, 3):
            self.store.save_competition(competition_id, COMPETITION)
        for competition_id in (1, 2):
            self.store.save_pairing(competition_id, 1, PAIRING)
        self.store.save_competition(1, replace(COMPETITION, status="over"))
        state = self.commit_and_reopen()
        self.assertEqual(state.competitions, {2: COMPETITION, 3: COMPETITION})
        self.assertEqual(state.pairings, {2: {1: PAIRING}, 3: {}})

    def test_usage_is_loaded_earliest_first_without_expired_keys(self):
        self.store.save_usage("rooms", "expired", 10, 0)
        self.store.save_usage("bytes", "a", 90, 0)
        self.store.save_usage("bytes", "b", 80, 20)
        self.assertEqual(self.commit_and_reopen().usage, {"bytes": [("b", 80), ("a", 90)]})

    def test_idle_times_are_loaded_earliest_first(self):
        for item_id, since in ((1, 30), (2, 0), (3, 20)):
            self.store.save_idle_time("rooms", item_id, since)
        self.commit_batch()
        self.store.save_idle_time("rooms", 3, None)
        self.assertEqual(self.commit_and_reopen().idle_times, {"rooms": [(2, 0), (1, 30)]})

    # Damage

    def test_damaged_account_keeps_its_name_until_it_is_replaced(self):
        record = self.add_account(ANN)
        self.commit_batch()
        self.damage_rows("accounts")
        self.assert_failure(self.store.get_account(ANN.id), DamagedRowError)
        self.assert_failure(self.store.find_account("ann"), DamagedRowError)
        self.assert_result(self.store.find_players("ann", "skeleton"), (ANN, ["Ann"]))
        self.assert_result(self.store.filter_account_ids([ANN.id]), {ANN.id})
        self.assertEqual(self.store.damage.rows, {"accounts WHERE player = 1": True})
        self.store.save_account(record)
        self.assert_persistent_result(lambda: self.store.get_account(ANN.id), record)

    def test_damaged_rating_is_none_and_is_not_on_leaderboard(self):
        self.add_account(ANN)
        self.store.save_rating(ANN.id, "chess", create_rating())
        self.commit_batch()
        self.damage_rows("ratings")
        self.assert_result(self.store.get_ratings(ANN.id), {"chess": None})
        self.assert_result(self.store.list_leaders("chess", LEADERBOARD_START, 9), [])

    def test_damaged_finished_match_does_not_hide_later_ones(self):
        self.store.save_finished(1, create_finished(10.0))
        self.store.save_finished(2, record := create_finished(20.0))
        self.commit_batch()
        self.damage_rows("finished", "match = 1")
        self.assert_failure(self.store.get_finished(1), DamagedRowError)
        self.assert_result(self.store.list_finished_before(99, 1), {2: record})

    def test_load_identifies_damaged_rows(self):
        self.add_account(ANN)
        self.store.save_rating(ANN.id, "chess", create_rating())
        self.store.save_session(ANN.id, SessionRecord(ANN))
        self.store.save_session(BOB.id, SessionRecord(BOB))
        self.store.save_room(self.store.allocate_id("match"), create_room(ANN, GUEST))
        self.store.save_sanction("ban", "eve", Sanction("ban", "eve", 100.0, "spam", "Ann"))
        self.store.add_report(1, REPORT, reporter := Owner("192.0.2.1", ANN.id))
        self.store.save_competition(1, COMPETITION)
        self.store.save_pairing(1, 1, PAIRING)
        self.store.save_pairing(1, 2, PAIRING)
        self.commit_batch()
        for table_name in ("accounts", "ratings", "rooms", "sanctions", "reports", "counters"):
            self.damage_rows(table_name)
        self.damage_rows("sessions", "player = 2")
        self.damage_rows("pairings", "number = 1")
        state = self.reopen_store()
        self.assertEqual((state.sessions, state.damaged_sessions), ([SessionRecord(ANN)], {BOB.id}))
        self.assertEqual((state.rooms, state.damaged_rooms), ({}, {1: {ANN.id, GUEST.id}}))
        self.assertEqual((state.account_ids, state.ratings), ({1}, {1: {"chess": None}}))
        self.assertEqual([(ban.target, ban.until) for ban in state.sanctions], [("eve", None)])
        self.assertEqual(state.open_reports, {1: reporter})
        self.assertEqual((state.pairings, state.damaged_competitions), ({1: {2: PAIRING}}, {1}))
        self.assertGreater(self.store.allocate_id("match"), 1)

    def test_journal_is_loaded_up_to_missing_entry(self):
        self.store.save_room(1, create_room(GUEST))
        self.store.append_entry(1, 1, b"first")
        self.store.append_entry(1, 3, b"third")
        state = self.commit_and_reopen()
        self.assertEqual((state.journals, state.damaged_journals), ({1: [b"first"]}, {1}))

    def test_verification_reports_damaged_and_missing_rows_and_keeps_batch(self):
        self.store.save_rc_file(ANN.id, "crawl", "contents")
        self.store.save_finished(1, create_finished())
        self.commit_batch()
        self.damage_rows("rc_files")
        self.finish_match(2)
        self.get_result(self.store.verify_all_rows())
        expected = ["rc_files WHERE player = 1 AND game = 'crawl'", "history, 2 entries of match 1"]
        self.assertCountEqual(self.store.damage.rows, expected)
        self.assert_persistent_result(lambda: self.store.get_finished(2), create_finished())


class SqliteStoreTests(StoreContract, SynchronousTestCase):
    def setUp(self):
        self.directory = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.directory)
        super().setUp()

    def open_backend(self):
        return open_store(self.directory)

    def wait_for_operations(self):
        pass

    def damage_rows(self, table_name, condition="true"):
        self.run_sql(f"UPDATE {table_name} SET checksum = checksum + 1 WHERE {condition}")

    def run_sql(self, statement):
        """Fails immediately if the store holds a lock that `statement` needs."""
        with closing(sqlite3.connect(self.directory / DATABASE, timeout=0)) as db, db:
            return db.execute(statement).fetchall()

    def test_read_takes_write_lock_only_for_relevant_writes(self):
        self.store.save_session(self.store.allocate_id("player"), SessionRecord(ANN))
        self.store.save_room(1, create_room(ANN))
        self.store.append_entry(1, 1, b"entry")
        self.store.save_usage("bytes", "a", 90, 0)
        self.get_result(self.store.get_account(ANN.id))
        self.get_result(self.store.find_account("ann"))
        self.store.save_account(AccountRecord(ANN, "h"))
        self.get_result(self.store.find_players("ann", "skeleton"))
        self.get_result(self.store.get_ratings(ANN.id))
        self.get_result(self.store.get_finished(1))
        self.run_sql("BEGIN IMMEDIATE")
        self.get_result(self.store.get_account(ANN.id))
        self.assertRaises(sqlite3.OperationalError, self.run_sql, "BEGIN IMMEDIATE")

    def test_trial_write_fails_while_another_connection_holds_lock(self):
        with closing(sqlite3.connect(self.directory / DATABASE)) as db:
            db.execute("BEGIN IMMEDIATE")
            self.assert_result(self.store.test_writes(), False)

    def test_commit_fails_after_sqlite_has_rolled_back_applied_writes(self):
        self.add_account(ANN)
        self.get_result(self.store.get_account(ANN.id))
        self.store._db.rollback()
        self.store.save_session(ANN.id, SessionRecord(ANN))
        self.assert_failure(self.store.commit())
        self.assertEqual(self.reopen_store().sessions, [])

    def test_sweep_keeps_live_entries_of_batch_that_was_partly_applied(self):
        self.patch(journal, "MIN_DEAD_BYTES_TO_SWEEP", 0)
        self.store.append_entry(1, 1, b"x" * 1000)
        self.store.append_entry(2, 1, b"live")
        self.store.archive_entries(1, 1, [b"x" * 1000])
        self.get_result(self.store.get_history(1, 1))
        self.store.save_room(2, create_room(GUEST))
        self.assertEqual(self.commit_and_reopen().journals, {2: [b"live"]})
        self.assertEqual(self.run_sql("SELECT keys FROM journal"), [(b"[[2,1]]",)])


class DelayedStoreTests(SqliteStoreTests):
    def open_backend(self):
        self.clock = Clock()
        return open_delayed_store(self.directory, self.clock, delay_seconds=1)

    def wait_for_operations(self):
        while self.clock.calls:
            self.clock.advance(1)

    def test_commit_and_its_callback_wait_for_delay(self):
        calls = []
        self.store.set_counter("match", 1)
        committed = self.store.commit()
        self.store.call_after_commit(lambda: calls.append(self.clock.seconds() - start_time))
        start_time = self.clock.seconds()
        self.assertNoResult(committed)
        self.assertEqual(self.run_sql("SELECT name FROM counters"), [])
        self.get_result(committed)
        self.assertEqual(calls, [1])

    def test_ordinary_read_misses_concurrent_write(self):
        read = self.store.filter_account_ids([ANN.id])
        self.assertNoResult(deferred := ensureDeferred(read))
        self.add_account(ANN)
        self.assert_result(deferred, set())

    def test_fresh_read_is_repeated_for_each_concurrent_write(self):
        self.add_account(ANN)
        read = ensureDeferred(self.store.find_account("ann"))
        for index in range(3):
            self.store.save_account(record := AccountRecord(ANN, str(index)))
            self.clock.advance(1)
            self.assertNoResult(read)
        self.assert_result(read, record)

    def test_fresh_read_is_not_repeated_for_other_accounts(self):
        read = ensureDeferred(self.store.find_players("ann", "one"))
        self.add_account(BOB, "two")
        self.clock.advance(1)
        self.assertEqual(self.successResultOf(read), (None, []))

    def test_fresh_read_sees_concurrent_repair_of_damaged_account(self):
        record = self.add_account(ANN)
        self.commit_batch()
        self.damage_rows("accounts")
        read = ensureDeferred(self.store.find_account("ann"))
        self.store.save_account(record)
        self.assert_result(read, record)

    def test_load_finds_batch_whose_acknowledgement_was_lost(self):
        self.store.should_lose_next_acknowledgement = True
        self.store.save_session(GUEST.id, SessionRecord(GUEST))
        self.assert_failure(self.store.commit())
        self.assertEqual(self.get_result(self.store.load()).sessions, [SessionRecord(GUEST)])
