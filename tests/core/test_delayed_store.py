"""Races that exist only if the store's reads and commits complete in a later reactor iteration."""

from twisted.internet.defer import Deferred

from gamesrv.core.lifecycle import EngineState
from gamesrv.store.interface import StoreError
from tests.support.cases import FakeClockTestCase


class DelayedStoreTestCase(FakeClockTestCase):
    has_delayed_store = True

    def stop_engine(self):
        stopped = Deferred.fromCoroutine(self.engine.stop())
        self.advance_clock(2)
        self.successResultOf(stopped)


class StopDuringRecoveryTests(DelayedStoreTestCase):
    def setUp(self):
        super().setUp()
        self.create_guest("ann")
        self.store.delay_seconds = 0.1
        self.store.should_lose_next_acknowledgement = True
        self.store.set_counter("unused", 1)
        self.advance_clock(0.15)

    def assert_engine_stays_stopped(self):
        self.assertEqual(self.store.in_flight_count, 1)
        self.stop_engine()
        self.advance_clock(1000)
        self.assertEqual((self.engine.state, self.store.has_writes), (EngineState.STANDBY, False))

    def test_stop_during_reload_is_final(self):
        self.assertIs(self.engine.state, EngineState.STANDBY)
        self.assert_engine_stays_stopped()

    def test_stop_during_write_test_is_final(self):
        self.advance_clock(1.1)
        self.assert_engine_stays_stopped()


class ResumeTests(DelayedStoreTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.create_guests("ann", "bob")
        self.match = self.start_match("connect4", self.ann, self.bob)
        self.bob.close()
        self.ann.expect_ok(f"{self.match} game.action", type="resign")

    def list_resume_events(self):
        client = self.resume_session(self.bob)
        commands = [event.command for event in client.take_events()]
        client.expect_ok("session.who")
        client.close()
        return commands

    def test_result_precedes_rematch_offer(self):
        self.ann.expect_ok(f"{self.match} lobby.rematch")
        self.assertEqual(self.list_resume_events(), ["game.over", "lobby.rematch"])

    def test_result_is_sent_once_after_failed_read(self):
        async def fail_read(number):
            raise StoreError("the connection was lost")

        patch = self.patch(self.store, "get_finished", fail_read)
        self.assertEqual(self.list_resume_events(), [])
        patch.restore()
        self.assertEqual(len(self.flushLoggedErrors(StoreError)), 1)
        self.assertEqual([self.list_resume_events() for _ in range(2)], [["game.over"], []])


class ReadTests(DelayedStoreTestCase):
    def test_match_that_ends_on_first_move_commits_with_its_ratings(self):
        players = [self.create_account(f"p{index}") for index in range(4)]
        match = self.create_room("dice", *players, rated=True)
        for player in players[:-1]:
            player.expect_ok(f"{match} lobby.ready")
        self.store.delay_seconds = 0.1
        players[-1].send_request(f"{match} lobby.ready")
        self.advance_clock(0.11)
        players[0].send_request(f"{match} game.action", type="move", move="show")
        self.advance_clock(0.12)
        self.stop_engine()
        self.start_server()
        ratings = self.create_guest("guest").expect_ok("lobby.ratings", game="dice")["ratings"]
        self.assertEqual(len(ratings), 4)

    def test_match_that_expires_between_reads_is_not_reported_as_damaged(self):
        ann, bob = self.create_guests("ann", "bob")
        match = self.play_to_win(ann, bob)
        record = self.run_store_call(self.store.get_finished(1))
        self.store.delay_seconds = 0.1
        ann.send_request(f"{match} game.state")
        self.advance_clock(0.05)
        self.store.delete_finished(1, record)
        self.advance_clock(1)
        self.assertEqual(ann.read_reply().code, "NO_SUCH_MATCH")
        self.assertEqual(list(self.store.damage.rows), [])

    def test_storage_limit_applies_to_first_request_after_start(self):
        self.start_server(max_data_bytes=1)
        self.create_guest("ann").expect_error("LIMIT", "lobby.create", game="connect4")
