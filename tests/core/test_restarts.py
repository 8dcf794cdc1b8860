from gamesrv.games.connect4 import Connect4
from tests.support.cases import FakeClockTestCase


class RestartTests(FakeClockTestCase):
    settings = {"grace": 30, "ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.ann, self.bob, self.cy = self.create_guests("ann", "bob", "cy")

    def test_restart_restores_sessions_rooms_matches_and_spectators(self):
        match = self.start_match("connect4", self.ann, self.bob)
        self.cy.expect_ok(f"{match} game.watch")
        self.play_moves(match, [self.ann, self.bob], [3, 3, 4])
        self.ann.expect_ok(f"{match} game.action", type="draw")
        created = self.ann.expect_ok(
            "lobby.create", game="dice", options={"sides": 4}, password="pw"
        )
        self.ann.expect_ok("lobby.ready")
        quick = self.cy.expect_ok("lobby.join", game="tic-tac-toe")
        before = self.bob.expect_ok(f"{match} game.state")
        self.start_server()
        ann, bob, cy = map(self.resume_session, (self.ann, self.bob, self.cy))
        self.assertEqual(bob.expect_event("game.state"), before)
        room = next(event.data for event in ann.take_events() if event.match == created["match"])
        self.assertEqual(
            (room["settings"]["options"]["sides"], room["players"][0]["ready"]), (4, True)
        )
        bob.expect_error("BAD_PASSWORD", f"{created['match']} lobby.join")
        bob.expect_ok("lobby.join", invite=created["invite"])
        self.assertEqual(bob.expect_ok("lobby.join", game="tic-tac-toe"), quick)
        ann.expect_error("STALE", f"{match} game.action", type="move", move=4, after=3)
        bob.move(match, 0)
        self.assertEqual(
            cy.expect_event("game.action", after=("lobby.update", "game.state"))["seq"], 6
        )

    def test_match_id_is_not_reused_after_restart(self):
        first = self.create_room("connect4", self.ann)
        self.ann.expect_ok("lobby.leave")
        self.start_server()
        self.assertNotEqual(self.create_room("connect4", self.resume_session(self.ann)), first)

    def test_grace_resets_at_restart_and_match_is_abandoned_without_winner(self):
        match = self.start_match("connect4", self.ann, self.bob)
        self.ann.close()
        self.advance_clock(29)
        self.start_server()
        cy = self.resume_session(self.cy)
        self.advance_clock(29)
        self.assertEqual(cy.expect_ok(f"{match} game.state")["status"], "playing")
        self.advance_clock(2)
        result = cy.expect_ok(f"{match} game.state")["result"]
        self.assertEqual((result["winners"], result["reason"]), ([], "abandoned"))

    def test_move_is_not_sent_before_commit(self):
        match = self.start_match("connect4", self.ann, self.bob)
        commit, written = self.store.commit, []

        def record_and_commit():
            written.append(self.ann.transport.value() + self.bob.transport.value())
            return commit()

        self.patch(self.store, "commit", record_and_commit)
        self.ann.send_request(f"{match} game.action", type="move", move=3)
        self.advance_clock(0)
        self.assertEqual(written, [b""])
        self.assertEqual(self.bob.expect_event("game.action")["move"], 3)

    def test_move_retried_after_disconnect_at_any_byte_applies_once(self):
        match = self.start_match("wall", self.ann, self.bob)
        ann = self.ann
        request = 'REQ 1 {} game.action {{"type":"post","text":"x","after":{}}}\n'
        for last_seq, offset in enumerate(range(len(request.format(match, 99)) + 1), start=1):
            line = request.format(match, last_seq).encode()
            ann.transport.send(line[:offset], settle=offset % 2)
            ann.close()
            ann = self.resume_session(ann)
            has_arrived = ann.expect_event("game.state")["seq"] > last_seq
            ann.transport.send(line)
            self.assertEqual(ann.read_reply().code, "STALE" if has_arrived else "OK")
            self.assertEqual(
                self.bob.expect_event("game.action", after=("lobby.update",))["seq"], last_seq + 1
            )
        self.assertTrue(has_arrived)
        self.assertNotIn("game.action", [event.command for event in self.bob.take_events()])

    def test_match_is_suspended_while_game_is_missing(self):
        match = self.start_match("dice", self.ann, self.bob)
        self.ann.move(match, "roll")
        self.start_server(game=())
        ann, bob = self.resume_session(self.ann), self.resume_session(self.bob)
        self.assertIn(match, ann.expect_event("session.notice")["text"])
        bob.expect_error("UNAVAILABLE", f"{match} game.action", type="move", move="roll")
        self.start_match("connect4", ann, bob)
        self.start_server()
        self.assertEqual(self.resume_session(bob).move(match, "roll")["seq"], 4)

    def test_match_is_suspended_if_replay_diverges(self):
        match = self.start_match("connect4", self.ann, self.bob)
        self.play_moves(match, [self.ann, self.bob], [3, 3])
        self.patch(Connect4, "end_turn", lambda game: None)
        self.start_server()
        self.resume_session(self.ann).expect_error("UNAVAILABLE", f"{match} game.state")

    def test_logout_during_suspension_forfeits_match(self):
        match, waiting = (
            self.start_match("dice", self.ann, self.bob),
            self.create_room("dice", self.ann),
        )
        self.start_server(game=())
        self.resume_session(self.ann).expect_ok("session.logout")
        self.start_server()
        bob = self.resume_session(self.bob)
        self.assertEqual(bob.expect_ok(f"{match} game.state")["result"]["winners"], ["bob"])
        bob.expect_error("NO_SUCH_MATCH", f"{waiting} game.state")

    def test_finished_match_is_readable_without_its_game(self):
        match = self.start_match("dice", self.ann, self.bob)
        self.ann.move(match, "show")
        before = (
            self.ann.expect_ok(f"{match} game.history"),
            self.ann.expect_ok(f"{match} game.state"),
        )
        self.start_server(game=())
        ann = self.resume_session(self.ann)
        self.assertEqual(
            (ann.expect_ok(f"{match} game.history"), ann.expect_ok(f"{match} game.state")), before
        )
