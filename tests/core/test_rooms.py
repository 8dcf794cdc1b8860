import gc
import tracemalloc

from gamesrv.core.scheduler import Scheduler
from gamesrv.util.quoting import format_suggestion
from tests.support.cases import FakeClockTestCase


def get_player_names(update):
    return [player["player"] for player in update["players"]]


class RoomTests(FakeClockTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob, self.cy = self.create_guests("ann", "bob", "cy")

    def test_games_are_listed_with_seats_and_options(self):
        games = {game["game"]: game for game in self.ann.expect_ok("lobby.games")["games"]}
        self.assertEqual(games["dice"]["seats"], {"min": 2, "max": 4})
        self.assertEqual(games["dice"]["options"]["sides"]["default"], 6)
        self.assertIn("column from 0 to 6", games["connect4"]["how_to_move"])

    def test_full_room_starts_when_all_are_ready(self):
        match = self.create_room("tic-tac-toe", self.ann, self.bob)
        self.bob.expect_ok("lobby.ready")
        self.bob.expect_ok("lobby.ready", ready=False)
        self.ann.expect_ok("lobby.ready")
        self.assertEqual(self.ann.expect_ok(f"{match} game.state")["status"], "waiting")
        self.ann.expect_error("WRONG_STATE", f"{match} game.action", type="move", move=0)
        self.bob.expect_ok("lobby.ready")
        start = self.bob.expect_event("game.start", after=("lobby.update",))
        self.assertEqual(
            (start["players"], start["turn"], start["seq"]), (["ann", "bob"], ["ann"], 1)
        )

    def test_early_start_requires_host_and_min_players(self):
        match = self.create_room("dice", self.ann)
        self.assertIn("2", self.ann.expect_error("WRONG_STATE", f"{match} lobby.start"))
        self.bob.expect_ok(f"{match} lobby.join")
        self.bob.expect_error("NOT_ALLOWED", f"{match} lobby.start")
        self.ann.expect_ok(f"{match} lobby.start")
        self.cy.expect_error("WRONG_STATE", f"{match} lobby.join")
        self.ann.expect_error("WRONG_STATE", f"{match} lobby.start")

    def test_list_has_public_rooms_and_filters_by_game(self):
        playing = self.start_match("connect4", self.ann, self.bob, name="Final")
        waiting = self.create_room("tic-tac-toe", self.ann, password="pw")
        self.create_room("connect4", self.ann, private=True)
        listed = self.cy.expect_ok("lobby.list")["matches"]
        self.assertEqual(
            [(room["match"], room["status"], room["players"], room["locked"]) for room in listed],
            [(playing, "playing", ["ann", "bob"], False), (waiting, "waiting", ["ann"], True)],
        )
        self.assertEqual(self.cy.expect_ok("lobby.list", game="connect4")["matches"], listed[:1])
        self.assertIn(
            format_suggestion("Connect4", ["connect4"]),
            self.cy.expect_error("NO_SUCH_GAME", "lobby.list", game="Connect4"),
        )

    def test_private_room_is_indistinguishable_from_missing_room(self):
        created = self.ann.expect_ok("lobby.create", game="connect4", private=True)
        match = created["match"]
        for command in ("lobby.join", "lobby.ready", "lobby.leave", "game.watch", "game.history"):
            reason = self.bob.expect_error("NO_SUCH_MATCH", f"{match} {command}")
            unknown = self.bob.expect_error("NO_SUCH_MATCH", f"m99 {command}")
            self.assertEqual(reason, unknown.replace("m99", match))
        self.bob.expect_error("NO_SUCH_MATCH", "lobby.join", invite="guess")
        unnormalized_invite = f" {created['invite'].upper()} "
        self.assertEqual(
            self.bob.expect_ok("lobby.join", invite=unnormalized_invite), {"match": match}
        )

    def test_password_protects_seats_spectating_and_history(self):
        match = self.create_room("connect4", self.ann, password="sesame")
        self.bob.expect_error("BAD_PASSWORD", f"{match} lobby.join")
        self.bob.expect_error("BAD_PASSWORD", f"{match} lobby.join", password="Sesame")
        self.bob.expect_ok(f"{match} lobby.join", password="sesame")
        self.ann.expect_ok(f"{match} lobby.start")
        self.cy.expect_error("BAD_PASSWORD", f"{match} game.watch")
        self.bob.expect_ok(f"{match} game.action", type="resign")
        self.cy.expect_error("BAD_PASSWORD", f"{match} game.history")
        self.assertEqual(
            len(self.cy.expect_ok(f"{match} game.history", password="sesame")["events"]), 3
        )
        self.assertNotIn(b"sesame", b"".join(path.read_bytes() for path in self.data.iterdir()))

    def test_hashing_blocks_only_sender_and_join_is_revalidated(self):
        created = self.ann.expect_ok("lobby.create", game="connect4", password="sesame")
        pending_work = self.defer_thread_work()
        self.bob.send_request(f"{created['match']} lobby.join", password="sesame")
        self.bob.send_request("session.who")
        self.cy.expect_ok("lobby.join", invite=created["invite"])
        pending_work.pop()()
        self.assertEqual([self.bob.read_reply().code for _ in range(2)], ["MATCH_FULL", "OK"])

    def test_disconnect_during_hashing_creates_no_room(self):
        pending_work = self.defer_thread_work()
        self.ann.send_request("lobby.create", game="connect4", password="sesame")
        self.advance_clock(0)
        self.ann.close()
        pending_work.pop()()
        self.assertEqual(self.bob.expect_ok("lobby.list"), {"matches": []})

    def test_create_rejects_invalid_settings_and_names_field(self):
        for expected_value, settings in [
            (format_suggestion("side", ["sides"]), {"options": {"side": 4}}),
            ("'sides'", {"options": {"sides": "4"}}),
            ("4096", {"options": {"sides": "4" * 5000}}),
            ("name", {"name": "\x1b[2J"}),
            ("'name'", {"name": "x" * 65}),
            ("'private'", {"private": 1}),
            ("'password'", {"password": ""}),
        ]:
            self.assertIn(
                expected_value,
                self.ann.expect_error("BAD_DATA", "lobby.create", game="dice", **settings),
            )
        self.assertEqual(self.ann.expect_ok("lobby.list"), {"matches": []})

    def test_match_id_defaults_to_only_waiting_room(self):
        self.ann.expect_error("NOT_IN_MATCH", "lobby.ready")
        first, second = (
            self.create_room("connect4", self.ann),
            self.create_room("connect4", self.ann),
        )
        self.assertIn(f"{first}, {second}", self.ann.expect_error("BAD_DATA", "lobby.leave"))
        self.ann.expect_ok(f"{first} lobby.leave")
        self.ann.expect_ok("lobby.leave")
        self.assertEqual(self.ann.expect_ok("lobby.list"), {"matches": []})

    def test_next_player_becomes_host_and_empty_room_closes(self):
        match = self.create_room("connect4", self.ann, self.bob)
        self.cy.expect_ok(f"{match} game.watch")
        self.ann.expect_ok("lobby.leave")
        self.assertEqual(self.cy.expect_event("lobby.update")["host"], "bob")
        self.bob.expect_ok("lobby.leave")
        self.cy.expect_event("lobby.closed")
        self.cy.expect_error("NO_SUCH_MATCH", f"{match} game.state")

    def test_leave_after_start_is_rejected_and_keeps_seat(self):
        match = self.start_match("connect4", self.ann, self.bob)
        self.assertIn(
            "resign", self.ann.expect_error("WRONG_STATE", f"{match} lobby.leave").lower()
        )
        self.ann.move(match, 3)

    def test_concurrent_joins_do_not_exceed_seat_count(self):
        match = self.create_room("faulty", self.ann)
        clients = self.create_guests(*(f"p{index}" for index in range(50)))
        for client in clients:
            client.send_request(f"{match} lobby.join")
        codes = [client.read_reply().code for client in clients]
        self.assertEqual(codes, ["OK"] * 2 + ["MATCH_FULL"] * 48)
        for client in (self.ann, *clients[:2]):
            self.assertEqual(get_player_names(client.take_events()[-1].data), ["ann", "p0", "p1"])

    def test_rooms_are_limited_per_player_and_per_server(self):
        self.start_server(rooms_per_player=1, max_rooms=2)
        ann, bob, cy = map(self.resume_session, (self.ann, self.bob, self.cy))
        self.create_room("connect4", ann)
        other = self.create_room("connect4", bob)
        self.assertIn("--rooms-per-player", ann.expect_error("LIMIT", f"{other} lobby.join"))
        ann.expect_error("LIMIT", f"{other} game.watch")
        self.assertIn("--max-rooms", cy.expect_error("LIMIT", "lobby.create", game="connect4"))

    def test_list_pagination_is_stable_under_changes(self):
        self.start_server(rooms_per_player=1000)
        ann = self.resume_session(self.ann)
        matches = [self.create_room("connect4", ann, name="x" * 64) for _ in range(500)]
        first = ann.expect_ok("lobby.list")
        ann.expect_ok(f"{matches[0]} lobby.leave")
        second = ann.expect_ok("lobby.list", cursor=first["next"])
        self.assertEqual([room["match"] for room in first["matches"] + second["matches"]], matches)
        self.assertNotIn("next", second)
        ann.expect_error("BAD_DATA", "lobby.list", cursor="soon")


class AbandonedRoomTests(FakeClockTestCase):
    settings = {"grace": 5, "room_timeout": 5}

    def abandon_rooms(self, count):
        for index in range(count // 10):
            client = self.create_guest(f"p{index}")
            for _ in range(9):
                client.send_request("lobby.create", game="connect4")
            client.send_request("lobby.join", game="dice")
            self.advance_clock(0)
            client.close()
        self.advance_clock(6)
        gc.collect()

    def test_abandoned_rooms_leak_no_memory_timers_or_rows(self):
        self.abandon_rooms(1000)
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        self.abandon_rooms(1000)
        baseline_bytes = tracemalloc.get_traced_memory()[0]
        self.abandon_rooms(1000)
        self.assertLess(tracemalloc.get_traced_memory()[0] - baseline_bytes, 40_000)
        self.assertEqual((self.room_registry.by_id, self.session_registry.by_player_id), ({}, {}))
        self.advance_clock(3600)
        self.assertEqual(
            (self.get_service(Scheduler).timers, self.factory.connections), (set(), set())
        )
        stored = self.run_store_call(self.store.load())
        self.assertEqual((stored.rooms, stored.sessions), ({}, []))
