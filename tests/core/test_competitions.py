"""Admin commands that create accounts, matches and round robins."""

from collections import Counter
from itertools import permutations

from twisted.trial.unittest import SynchronousTestCase

from gamesrv.core.competitions.schedule import generate_pairings
from gamesrv.protocol.wire import encode
from tests.support.cases import FakeClockTestCase


class ScheduleTests(SynchronousTestCase):
    def test_round_robin_covers_both_seat_orders_with_one_game_per_round(self):
        for players in range(2, 12):
            games = list(generate_pairings(players, cycles=2))
            self.assertEqual(
                Counter(g.seats for g in games), dict.fromkeys(permutations(range(players), 2), 2)
            )
            appearances = Counter((g.round, player) for g in games for player in g.seats)
            self.assertEqual(set(appearances.values()), {1})


class AdminTestCase(FakeClockTestCase):
    settings = {"ping_interval": 10**6, "per_address": 0}

    def run_admin(self, command, /, **data):
        return self.connect("admin").expect_ok(command, **data)

    def create_accounts(self, *names):
        self.tokens = {n: self.run_admin("admin.account", player=n)["account_token"] for n in names}

    def log_in(self, name):
        client = self.connect()
        client.name = name
        client.token = client.expect_ok("session.login", account_token=self.tokens[name])[
            "session_token"
        ]
        return client


class AdminCommandTests(AdminTestCase):
    def test_admin_commands_are_hidden_from_and_denied_to_players(self):
        ann = self.create_account("ann")
        for client in (ann, self.connect("ws")):
            client.expect_error("NOT_ALLOWED", "admin.account", player="eve")
            self.assertNotIn("admin.", str(client.expect_ok("session.help")))

    def test_admin_creates_account_on_full_server_without_registration(self):
        self.start_server(max_connections=1, registration=False)
        first = self.connect()
        token = self.run_admin("admin.account", player="ann")["account_token"]
        first.expect_error("BAD_CREDENTIALS", "session.login", player="ann", password="anything")
        first.expect_ok("session.login", account_token=token)

    def test_admin_account_rejects_self_registered_account_despite_operator_label(self):
        student = self.create_account("student1")
        student.expect_ok("session.token", password="student1!", label="From the operator")
        self.connect("admin").expect_error(
            "NOT_ALLOWED", "admin.account", player="student1", existing=True
        )

    def test_take_over_revokes_password_tokens_and_session(self):
        student = self.create_account("student1")
        options = {"player": "student1", "existing": True}
        token = self.run_admin("admin.account", **options, self_registered="take_over")[
            "account_token"
        ]
        self.assertTrue(student.is_closed())
        client = self.connect()
        client.expect_error(
            "BAD_CREDENTIALS", "session.login", player="student1", password="student1!"
        )
        client.expect_error("BAD_CREDENTIALS", "session.login", account_token=student.account_token)
        client.expect_ok("session.login", account_token=token)
        self.run_admin("admin.account", **options)

    def test_keep_preserves_self_registered_credentials(self):
        student = self.create_account("student1")
        self.run_admin("admin.account", player="student1", existing=True, self_registered="keep")
        student.expect_ok("session.tokens", password="student1!")
        self.run_admin(
            "admin.account", player="student1", existing=True, self_registered="take_over"
        )
        student.expect_ok("session.tokens", password="student1!")

    def test_admin_account_replaces_token_of_existing_account(self):
        self.create_accounts("ann")
        ann = self.log_in("ann")
        self.run_admin("admin.account", player="ann", existing=True, password="new")
        self.assertTrue(ann.is_closed())
        self.connect().expect_error(
            "BAD_CREDENTIALS", "session.login", account_token=self.tokens["ann"]
        )
        self.create_guest("ann", password="new")

    def test_admin_match_validates_players_and_has_no_host(self):
        ann, bob = self.create_guests("ann", "bob")
        operator = self.connect("admin")
        operator.expect_error("BAD_DATA", "admin.match", game="chess", players=["ann", "ANN"])
        operator.expect_error("BAD_DATA", "admin.match", game="chess", players=["ann"])
        operator.expect_error("NOT_ALLOWED", "admin.compete", game="chess", players=["ann", "bob"])
        match = operator.expect_ok("admin.match", game="chess", players=["Bob", "ann"])["match"]
        self.assertEqual(
            ann.expect_event("game.start", after=("lobby.update",))["players"], ["bob", "ann"]
        )
        bob.expect_error("NOT_ALLOWED", f"{match} lobby.kick", player="ann")
        ann.close()
        self.assertIn(
            "ann",
            operator.expect_error(
                "WRONG_STATE", "admin.match", game="chess", players=["ann", "bob"]
            ),
        )


class RoundRobinTests(AdminTestCase):
    def setUp(self):
        super().setUp()
        self.create_accounts("ann", "bob", "cy")

    def start_competition(self, *names, **settings):
        settings = {"game": "tic-tac-toe", "move_seconds": 5, "wait_seconds": 60, **settings}
        self.run_admin("admin.compete", players=names or list(self.tokens), **settings)

    def get_standings(self):
        return self.run_admin("lobby.standings", competition=1)

    def get_points(self):
        return {row["player"]: row["points"] for row in self.get_standings()["standings"]}

    def get_results(self):
        return self.run_admin("lobby.results", competition=1)["results"]

    def play_all_matches(self, clients, action):
        """Send the result of `action` for the player in turn, until no match is running."""
        while rooms := list(self.room_registry.by_id.values()):
            name = rooms[0].match.executor.get_turn_names()[0]
            clients[name].expect_ok(f"{rooms[0].id} game.action", **action(name, rooms[0]))
            self.advance_clock(0)

    def choose_action(self, name, room):
        """cy resigns, and the other players choose the lowest free cell."""
        move = min(room.match.executor.game.legal_moves(0))
        return {"type": "resign"} if name == "cy" else {"type": "move", "move": move}

    def test_round_robin_plays_both_seat_orders_one_match_at_a_time(self):
        clients = {name: self.log_in(name) for name in self.tokens}
        self.start_competition(rated=True)
        self.assertEqual(len(self.room_registry.by_id), 1)
        self.play_all_matches(clients, self.choose_action)
        state = self.get_standings()
        self.assertEqual((state["status"], state["played"], state["games"]), ("over", 6, 6))
        self.assertEqual(
            [
                [row[key] for key in ("rank", "player", "points", "won", "lost")]
                for row in state["standings"]
            ],
            [[1, "ann", 3, 3, 1], [1, "bob", 3, 3, 1], [3, "cy", 0, 0, 4]],
        )
        self.assertEqual(
            {tuple(r["players"]) for r in self.get_results()}, set(permutations(clients, 2))
        )
        # cy resigns before moving, so only the matches between ann and bob are rated.
        self.assertEqual(
            clients["cy"].expect_ok("session.who", player="ann")["ratings"][0]["games"], 2
        )

    def test_move_timeout_loses_match(self):
        self.log_in("ann"), self.log_in("bob")
        self.start_competition("ann", "bob")
        self.advance_clock(10)
        self.assertEqual(
            [(r["reason"], r["scores"]) for r in self.get_results()], [("timeout", [0, 1])] * 2
        )

    def test_absent_player_forfeits_after_one_wait_until_connected(self):
        clients = {name: self.log_in(name) for name in ("ann", "bob")}
        self.start_competition(cycles=2)
        self.advance_clock(59)
        self.assertEqual(self.get_results(), [])
        self.advance_clock(1)
        self.assertEqual({result["reason"] for result in self.get_results()}, {"forfeit", None})
        clients["cy"] = self.log_in("cy")
        self.play_all_matches(clients, self.choose_action)
        cy = self.get_standings()["standings"][-1]
        self.assertEqual((cy["player"], cy["lost"], cy["forfeited"]), ("cy", 8, 2))

    def test_forfeit_by_both_players_scores_no_points(self):
        self.start_competition()
        self.advance_clock(60)
        self.assertEqual(
            (self.get_standings()["status"], set(self.get_points().values())), ("over", {0})
        )

    def test_clock_is_paused_after_restart_until_both_players_return(self):
        clients = {name: self.log_in(name) for name in self.tokens}
        self.start_competition()
        self.advance_clock(5)
        before = self.get_results()
        self.start_server()
        self.advance_clock(50)
        clients = {name: self.resume_session(client) for name, client in clients.items()}
        self.advance_clock(4.9)
        self.assertEqual(self.get_results(), before)
        self.advance_clock(0.2)
        self.assertEqual(self.get_results()[1]["reason"], "timeout")
        self.play_all_matches(clients, self.choose_action)
        self.start_server()
        self.assertEqual(
            (self.get_standings()["status"], sum(self.get_points().values())), ("over", 6)
        )

    def test_player_absent_after_restart_times_out_then_forfeits(self):
        clients = {name: self.log_in(name) for name in ("ann", "bob")}
        self.start_competition("ann", "bob")
        waiting = clients[self.get_results()[0]["players"][1]]
        self.start_server()
        self.resume_session(waiting)
        self.advance_clock(66)
        self.assertEqual(
            [result["reason"] for result in self.get_results()], ["timeout", "forfeit"]
        )
        self.assertEqual(self.get_points()[waiting.name], 2)

    def test_competition_stalls_while_game_is_missing(self):
        clients = {name: self.log_in(name) for name in ("ann", "bob")}
        self.start_competition("ann", "bob", game="pig")
        self.start_server(game=())
        self.advance_clock(1000)
        self.assertEqual(self.get_standings()["played"], 0)
        self.assertIn("pig", self.get_standings()["stalled"])
        self.start_server()
        clients = {name: self.log_in(name) for name in clients}
        self.play_all_matches(clients, lambda name, room: {"type": "resign"})
        self.assertEqual(self.get_standings()["status"], "over")

    def test_suspended_competition_match_can_be_aborted(self):
        self.log_in("ann"), self.log_in("bob")
        self.start_competition("ann", "bob", game="pig")
        self.start_server(game=())
        self.run_admin("m1 admin.abort")
        self.start_server()
        self.assertEqual(self.get_results()[0]["reason"], "aborted")
        self.assertEqual(
            self.log_in("ann").expect_ok("m1 game.state")["result"]["reason"], "aborted"
        )

    def test_wait_seconds_overrides_grace_after_restart(self):
        self.log_in("ann"), self.log_in("bob")
        self.start_competition("ann", "bob", wait_seconds=600)
        self.start_server()
        self.advance_clock(599)
        self.log_in("ann"), self.log_in("bob")
        self.assertEqual([result["reason"] for result in self.get_results()], [None])

    def test_rematch_and_match_ending_after_cancellation_do_not_count(self):
        ann, bob = self.log_in("ann"), self.log_in("bob")
        self.start_competition("ann", "bob", cycles=2)
        ann.expect_ok("m1 game.action", type="resign")
        ann.expect_ok("m1 lobby.rematch")
        bob.expect_ok(f"{bob.expect_ok('m1 lobby.rematch')['match']} game.action", type="resign")
        self.assertEqual(self.get_points(), {"bob": 1, "ann": 0})
        self.run_admin("admin.cancel", competition=1)
        self.advance_clock(100)
        self.assertEqual(
            (self.get_standings()["status"], self.get_points()), ("cancelled", {"bob": 1, "ann": 0})
        )
        self.assertEqual(self.room_registry.by_id, {})

    def test_standings_of_256_players_fit_in_one_line_and_results_are_paginated(self):
        self.create_accounts(*(f"{'𠀀' * 21}{number:03}" for number in range(256)))
        for name in self.tokens:
            self.log_in(name)
        operator = self.connect("admin")
        for cycles, code in [(2, "LIMIT"), (1, "OK")]:
            settings = {
                "game": "chess",
                "players": [*self.tokens],
                "move_seconds": 1,
                "cycles": cycles,
            }
            operator.send(b"REQ 1 admin.compete " + encode(settings))
            self.assertEqual(operator.read_reply().code, code)
        self.advance_clock(2)
        self.assertEqual(len(self.get_standings()["standings"]), 256)
        first = self.run_admin("lobby.results", competition=1)
        remaining_results = self.run_admin("lobby.results", competition=1, cursor=first["next"])[
            "results"
        ]
        self.assertEqual(
            [r["number"] for r in first["results"] + remaining_results], list(range(1, 385))
        )
