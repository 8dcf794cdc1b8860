from openskill.models import PlackettLuce

from gamesrv.commands import lobby_queries
from tests.support.cases import FakeClockTestCase


class RatingTests(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.ann, self.bob, self.cy = map(self.create_account, ("ann", "bob", "cy"))

    def win_rated_match(self, winner, loser, **settings):
        return self.play_to_win(winner, loser, **{"rated": True} | settings)

    def start_and_move(self, first, second, move_count, **settings):
        match = self.start_match("connect4", first, second, rated=True, **settings)
        self.play_moves(match, (first, second), range(move_count))
        return match

    def agree_draw(self, match, *clients):
        for client in clients:
            client.expect_ok(f"{match} game.action", type="draw")

    def get_leaderboard(self, game="connect4"):
        rows = self.cy.expect_ok("lobby.ratings", game=game)["ratings"]
        return [(row["player"], row["rating"], row["games"]) for row in rows]

    def test_match_that_ends_before_each_player_has_moved_is_not_rated(self):
        match = self.start_and_move(self.ann, self.bob, 1)
        self.bob.expect_ok(f"{match} game.action", type="resign")
        self.agree_draw(self.start_and_move(self.ann, self.bob, 1), self.ann, self.bob)
        self.start_and_move(self.ann, self.bob, 1, clock={"move_seconds": 5})
        self.start_and_move(self.ann, self.bob, 1)
        self.advance_clock(6)
        self.bob.close()
        self.advance_clock(121)
        self.assertEqual((self.room_registry.by_id, self.get_leaderboard()), ({}, []))

    def test_resignation_raises_the_winner_only_after_a_third_move(self):
        for move_count, expected_changes in ((4, [0, -63]), (5, [57, -57])):
            match = self.start_and_move(self.ann, self.bob, move_count)
            self.bob.expect_ok(f"{match} game.action", type="resign")
            ratings = self.ann.expect_event("lobby.rated", after=("game.action", "game.over"))[
                "ratings"
            ]
            self.assertEqual([item["change"] for item in ratings], expected_changes)

    def test_agreed_draws_and_early_resignations_rank_below_full_wins(self):
        dee, eve = self.create_account("dee"), self.create_account("eve")
        for _ in range(30):
            self.agree_draw(self.start_and_move(self.ann, self.bob, 6), self.ann, self.bob)
            eve.expect_ok(f"{self.start_and_move(dee, eve, 2)} game.action", type="resign")
        self.win_rated_match(self.cy, self.create_account("fay"))
        ratings = [(name, rating) for name, rating, _ in self.get_leaderboard()]
        self.assertEqual(ratings[:4], [("cy", 1563), ("ann", 1500), ("bob", 1500), ("dee", 1500)])

    def test_established_players_precede_provisional_across_pages(self):
        self.patch(lobby_queries, "LEADERS_PER_PAGE", 1)
        dee, eve = self.create_account("dee"), self.create_account("eve")
        for opponent in (self.bob, self.cy, dee) * 3:
            self.win_rated_match(self.ann, opponent)
            self.win_rated_match(opponent, self.ann)
        for _ in range(20):
            self.win_rated_match(eve, dee)
        pages = [self.cy.expect_ok("lobby.ratings", game="connect4")]
        while "next" in pages[-1]:
            pages.append(
                self.cy.expect_ok("lobby.ratings", game="connect4", cursor=pages[-1]["next"])
            )
        rows = [page["ratings"][0] for page in pages]
        self.assertEqual([row["provisional"] for row in rows], [False] + [True] * 4)
        self.assertEqual([row["player"] for row in rows[:2]], ["ann", "eve"])
        self.assertLess(rows[0]["rating"], rows[1]["rating"])

    def test_draw_before_any_move_is_not_rated(self):
        self.start_match("battleship", self.ann, self.bob, rated=True, clock={"move_seconds": 5})
        self.advance_clock(6)
        match = self.start_match("battleship", self.ann, self.bob, rated=True)
        for client in (self.ann, self.bob):
            client.expect_ok(f"{match} game.action", type="draw")
        self.assertEqual((self.room_registry.by_id, self.get_leaderboard("battleship")), ({}, []))

    def test_ratings_match_openskill_per_game_and_survive_restart(self):
        model = PlackettLuce()
        ann, bob = [model.rating()], [model.rating()]
        for _ in range(2):
            self.win_rated_match(self.ann, self.bob)
            ann, bob = model.rate([ann, bob])
        match = self.start_match("tic-tac-toe", self.bob, self.ann, rated=True)
        self.play_moves(match, (self.bob, self.ann), [0, 3, 1, 4, 2])
        self.start_server()
        self.cy = self.resume_session(self.cy)
        high, low = (round(1500 + 24 * (team[0].mu - 25)) for team in (ann, bob))
        self.assertEqual(self.get_leaderboard(), [("ann", high, 2), ("bob", low, 2)])
        self.assertEqual(self.get_leaderboard("tic-tac-toe"), [("bob", 1563, 1), ("ann", 1437, 1)])

    def test_lobby_rated_follows_game_over(self):
        self.win_rated_match(self.ann, self.bob)
        over, rated = self.ann.take_events()[-2:]
        self.assertEqual((over.command, rated.command), ("game.over", "lobby.rated"))
        self.assertEqual(
            rated.data["ratings"][1],
            {"player": "bob", "rating": 1437, "change": -63, "provisional": True},
        )

    def test_two_results_in_one_reactor_iteration_are_both_rated(self):
        matches = [self.start_and_move(self.ann, self.bob, 5) for _ in range(2)]
        for match in matches:
            self.bob.send_request(f"{match} game.action", type="resign")
        self.assertEqual([games for *_, games in self.get_leaderboard()], [2, 2])

    def test_result_and_ratings_are_stored_atomically(self):
        match = self.start_and_move(self.ann, self.bob, 5)
        for table in ("ratings", "finished"):
            self.store._db.execute(
                f"CREATE TEMP TRIGGER t BEFORE INSERT ON {table} BEGIN SELECT RAISE(FAIL, ''); END"
            )
            self.bob.send_request(f"{match} game.action", type="resign")
            self.assertTrue(self.bob.is_closed())
            self.start_server()
            self.bob, self.cy = self.resume_session(self.bob), self.resume_session(self.cy)
            self.assertEqual((self.bob.resumed["matches"], self.get_leaderboard()), ([match], []))

    def test_three_players_are_rated_by_rank(self):
        match = self.start_match("pig", self.ann, self.bob, self.cy, rated=True)
        self.play_moves(match, (self.ann, self.bob, self.cy), ["hold"] * 9)
        for client in (self.ann, self.cy):
            client.expect_ok(f"{match} game.action", type="resign")
        self.assertEqual([name for name, *_ in self.get_leaderboard("pig")], ["bob", "cy", "ann"])

    def test_unrated_and_undecided_matches_change_no_rating(self):
        self.win_rated_match(self.ann, self.bob, rated=False)
        self.start_match("connect4", self.ann, self.bob, rated=True)
        self.start_server()
        self.cy = self.resume_session(self.cy)
        self.advance_clock(120)
        self.assertEqual((self.room_registry.by_id, self.get_leaderboard()), ({}, []))

    def test_rated_match_rejects_guests_and_bots(self):
        guest = self.create_guest("dee")
        rated, unrated = (
            self.create_room("connect4", self.ann, rated=True),
            self.create_room("pig", self.bob, guest),
        )
        with_bot = self.create_room("connect4", self.cy)
        self.cy.expect_ok(f"{with_bot} lobby.bot")
        guest.expect_error("NOT_ALLOWED", "lobby.create", game="connect4", rated=True)
        guest.expect_error("NOT_ALLOWED", f"{rated} lobby.join")
        guest.expect_error("NOT_ALLOWED", "lobby.challenge", player="ann", game="chess", rated=True)
        self.ann.expect_error(
            "NOT_ALLOWED", "lobby.challenge", player="dee", game="chess", rated=True
        )
        self.ann.expect_error("NOT_ALLOWED", f"{rated} lobby.bot")
        self.bob.expect_error("NOT_ALLOWED", f"{unrated} lobby.configure", rated=True)
        self.cy.expect_error("NOT_ALLOWED", f"{with_bot} lobby.configure", rated=True)
        self.ann.expect_error("BAD_DATA", "lobby.create", game="table", rated=True)

    def test_host_cannot_start_rated_match_with_unready_player(self):
        match = self.create_room("connect4", self.ann, self.bob)
        self.bob.expect_ok("lobby.ready")
        self.ann.expect_ok(f"{match} lobby.configure", rated=True, clock={"seconds": 1})
        self.ann.expect_error("WRONG_STATE", f"{match} lobby.start")

    def win_quick_match(self, winner, loser):
        for client in (winner, loser):
            match = client.expect_ok("lobby.join", game="connect4")["match"]
            client.expect_ok("lobby.ready")
        self.play_moves(match, (winner, loser), range(5))
        loser.expect_ok(f"{match} game.action", type="resign")

    def test_quick_match_between_accounts_is_rated_unless_disabled(self):
        self.win_quick_match(self.ann, self.create_guest("dee"))
        self.assertEqual(self.get_leaderboard(), [])
        self.win_quick_match(self.ann, self.bob)
        self.start_server(quick_unrated=("connect4",))
        self.cy = self.resume_session(self.cy)
        self.win_quick_match(self.resume_session(self.ann), self.cy)
        self.assertEqual(self.get_leaderboard(), [("ann", 1563, 1), ("bob", 1437, 1)])

    def test_leaderboard_is_paginated(self):
        self.patch(lobby_queries, "LEADERS_PER_PAGE", 2)
        self.win_rated_match(self.cy, self.bob)
        self.win_rated_match(self.cy, self.ann)
        first = self.cy.expect_ok("lobby.ratings", game="connect4")
        second = self.cy.expect_ok("lobby.ratings", game="connect4", cursor=first["next"])
        self.assertEqual(
            [row["player"] for row in first["ratings"] + second["ratings"]], ["cy", "ann", "bob"]
        )
        self.assertNotIn("next", second)
        self.cy.expect_error("BAD_DATA", "lobby.ratings", game="connect4", cursor="2")

    def test_pages_neither_skip_nor_repeat_players_with_the_same_rating(self):
        self.patch(lobby_queries, "LEADERS_PER_PAGE", 1)
        self.win_rated_match(self.ann, self.bob)
        self.win_rated_match(self.cy, self.create_account("dee"))
        pages = [self.cy.expect_ok("lobby.ratings", game="connect4")]
        while "next" in pages[-1]:
            pages.append(
                self.cy.expect_ok("lobby.ratings", game="connect4", cursor=pages[-1]["next"])
            )
        names = [row["player"] for page in pages for row in page["ratings"]]
        self.assertEqual(names, ["ann", "cy", "bob", "dee"])

    def test_profile_has_ratings_and_recent_public_matches(self):
        public = [self.win_rated_match(self.ann, self.bob) for _ in range(11)]
        self.win_rated_match(self.ann, self.bob, private=True)
        self.win_rated_match(self.ann, self.bob, password="x")
        self.ann.expect_ok("session.logout")
        profile = self.cy.expect_ok("session.who", player="ANN")
        self.assertEqual((profile["online"], profile["ratings"][0]["games"]), (False, 13))
        self.assertEqual([item["match"] for item in profile["recent"]], public[:0:-1])
        self.assertEqual(profile["recent"][0]["winners"], ["ann"])
