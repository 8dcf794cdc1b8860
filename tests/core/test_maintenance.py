"""Data retention, the storage limit, and lazy recovery of matches at startup."""

from gamesrv.core.lobby import restorer
from gamesrv.core.lobby.restorer import RoomRestorer
from gamesrv.core.scheduler import Scheduler
from tests.support.cases import FakeClockTestCase

DAY_SECONDS = 86_400


class RetentionTests(FakeClockTestCase):
    settings = {"ping_interval": 10**8, "keep_days": 1}

    def play_rated_match(self, *players):
        match = self.start_match("connect4", *players, rated=True)
        self.play_moves(match, players, [0, 1])
        players[0].expect_ok(f"{match} game.action", type="resign")
        return match

    def test_expired_matches_are_deleted_and_ratings_are_kept(self):
        ann, bob = self.create_account("ann"), self.create_account("bob")
        old_matches = [self.play_rated_match(ann, bob) for _ in range(60)]
        self.advance_clock(DAY_SECONDS / 2)
        new_match = self.play_rated_match(ann, bob)
        self.advance_clock(DAY_SECONDS / 2 + 61)
        for match in old_matches:
            ann.expect_error("NO_SUCH_MATCH", f"{match} game.history")
        profile = ann.expect_ok("session.who", player="ann")
        self.assertEqual([item["match"] for item in profile["recent"]], [new_match])
        self.assertEqual(profile["ratings"][0]["games"], 61)
        self.assertEqual(self.store._db.execute("SELECT count(*) FROM history").fetchall(), [(1,)])

    def test_resume_succeeds_after_unacknowledged_result_is_deleted(self):
        ann, bob = self.create_account("ann"), self.create_account("bob")
        self.play_rated_match(ann, bob)
        self.advance_clock(DAY_SECONDS + 61)
        self.resume_session(bob)
        self.start_server()
        self.resume_session(bob)

    def test_keep_days_zero_deletes_no_match(self):
        self.start_server(keep_days=0)
        match = self.play_rated_match(ann := self.create_account("ann"), self.create_account("bob"))
        self.advance_clock(1000 * DAY_SECONDS)
        ann.expect_ok(f"{match} game.history")

    def test_absent_guest_of_persistent_game_is_deleted_after_30_days(self):
        self.start_server(keep_days=0)
        ann, bob = self.create_account("ann"), self.create_guest("bob")
        self.start_match("table", ann, bob)
        ann.close(), bob.close()
        self.advance_clock(30 * DAY_SECONDS + 121)
        self.assertEqual(
            [item.player.name for item in self.run_store_call(self.store.load()).sessions], ["ann"]
        )

    def test_full_database_rejects_new_data_but_lets_matches_finish(self):
        ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("connect4", ann, bob)
        self.start_server(max_data_bytes=1000)
        ann, bob = self.resume_session(ann), self.resume_session(bob)
        self.assertIn("--max-data-bytes", ann.expect_error("LIMIT", "lobby.create", game="chess"))
        ann.expect_error("LIMIT", "session.register", player="ann", password="x")
        self.play_moves(match, [ann, bob], [0, 1, 0, 1, 0, 1, 0])


class LazyRecoveryTests(FakeClockTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob, self.cy = self.create_guests("ann", "bob", "cy")
        room = self.ann.expect_ok("lobby.create", game="connect4", clock={"move_seconds": 10})
        self.match, self.invite = room["match"], room["invite"]
        self.bob.expect_ok(f"{self.match} lobby.join")
        self.ann.expect_ok(f"{self.match} lobby.start")
        self.cy.expect_ok(f"{self.match} game.watch")
        self.ann.move(self.match, 3)
        self.patch(restorer, "STARTUP_SECONDS", 0)

    def restart_with_recovery_pending(self):
        self.start_server()
        for timer in list(self.get_service(Scheduler).timers):
            if timer.due == 0:
                timer.cancel()
        self.assertEqual(list(self.get_service(RoomRestorer).pending), [self.match])

    def test_pending_match_is_restored_on_first_access(self):
        for access_match in (
            lambda: self.resume_session(self.bob).expect_event("game.state"),
            lambda: self.resume_session(self.cy).expect_event("game.state"),
            lambda: self.create_guest("dee").expect_ok(f"{self.match} game.state"),
            lambda: self.create_guest("eve").expect_ok("game.watch", invite=self.invite),
        ):
            self.restart_with_recovery_pending()
            self.advance_clock(30)
            state = access_match()
            self.assertEqual((state["seq"], state["clocks"]["bob"]), (2, 10))

    def test_pending_match_is_restored_in_background(self):
        self.start_server()
        self.assertEqual(self.room_registry.by_id, {})
        self.assertEqual(len(self.create_guest("dee").expect_ok("lobby.list")["matches"]), 1)
