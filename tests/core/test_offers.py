from tests.support.cases import FakeClockTestCase
from tests.support.client import Event


class OfferTestCase(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.ann, self.bob, self.cy = self.create_guests("ann", "bob", "cy")


class ChallengeTests(OfferTestCase):
    def send_challenge(self, game="connect4", **settings):
        return self.ann.expect_ok("lobby.challenge", player="Bob", game=game, **settings)["match"]

    def assert_closed(self, player_name=None):
        """Both players get lobby.closed, whose reason contains `player_name` if that is given."""
        for client, preceding in ((self.ann, "lobby.update"), (self.bob, "lobby.challenged")):
            closed = client.expect_event("lobby.closed", after=(preceding,))
            if player_name:
                self.assertIn(player_name, closed["reason"])
        self.assertEqual(self.room_registry.by_id, {})

    def test_restart_preserves_seats_of_late_joiners(self):
        match = self.send_challenge("table")
        self.ann.expect_ok(f"{match} lobby.start")
        for client in (self.cy, self.bob):
            client.expect_ok(f"{match} lobby.join")
        self.start_server()
        bob, cy = self.resume_session(self.bob), self.resume_session(self.cy)
        bob.expect_ok(f"{match} game.action", type="put", token="elf", at=1)
        self.assertEqual(cy.expect_event("game.action", after=("game.state",))["player"], "bob")

    def test_accept_starts_match_with_offered_settings(self):
        match = self.send_challenge("pig", clock={"seconds": 60}, private=True, password="x")
        offer = self.bob.expect_event("lobby.challenged")
        self.assertEqual((offer["player"], offer["game"]), ("ann", "pig"))
        self.assertEqual(offer["settings"]["clock"], {"seconds": 60})
        self.ann.expect_error("WRONG_STATE", f"{match} lobby.configure", clock=None)
        self.bob.expect_ok(f"{match} lobby.accept")
        self.assertEqual(
            self.ann.expect_event("game.start", after=("lobby.update",))["clocks"],
            {"ann": 60, "bob": 60},
        )
        self.bob.expect_error("WRONG_STATE", f"{match} lobby.accept")

    def test_decline_closes_challenge(self):
        self.bob.expect_ok(f"{self.send_challenge()} lobby.decline")
        self.assert_closed("bob")

    def test_challenger_leaving_closes_challenge(self):
        match = self.send_challenge()
        self.ann.expect_ok("lobby.leave")
        self.assertIn(
            "ann", self.bob.expect_event("lobby.closed", after=("lobby.challenged",))["reason"]
        )
        self.bob.expect_error("NO_SUCH_MATCH", f"{match} lobby.accept")

    def test_challenge_expires_after_offer_timeout(self):
        self.send_challenge()
        self.advance_clock(119)
        self.assertEqual([event.command for event in self.bob.take_events()], ["lobby.challenged"])
        self.advance_clock(1)
        self.assert_closed()

    def test_recipient_logout_closes_challenge(self):
        self.send_challenge()
        self.bob.expect_ok("session.logout")
        self.assertIn(
            "bob", self.ann.expect_event("lobby.closed", after=("lobby.update",))["reason"]
        )

    def test_offline_recipient_receives_challenge_after_restart(self):
        self.bob.close()
        match = self.send_challenge()
        self.start_server()
        bob = self.resume_session(self.bob)
        self.assertEqual([event[:2] for event in bob.take_events()], [(match, "lobby.challenged")])
        bob.expect_ok(f"{match} lobby.accept")
        self.resume_session(self.ann)
        bob.expect_event("game.start", after=("lobby.update",))

    def test_only_recipient_can_answer_or_take_seat(self):
        match = self.send_challenge("pig")
        for client in (self.ann, self.cy):
            client.expect_error("NOT_ALLOWED", f"{match} lobby.accept")
            client.expect_error("NOT_ALLOWED", f"{match} lobby.decline")
        self.cy.expect_error("MATCH_FULL", f"{match} lobby.join")
        self.ann.expect_error("MATCH_FULL", f"{match} lobby.bot")

    def test_invalid_challenge_creates_no_room(self):
        match = self.send_challenge()
        self.ann.expect_error("WRONG_STATE", "lobby.challenge", player="bob", game="connect4")
        self.ann.expect_error("NOT_ALLOWED", "lobby.challenge", player="ANN", game="connect4")
        self.ann.expect_error("NO_SUCH_PLAYER", "lobby.challenge", player="dee", game="connect4")
        self.ann.expect_error("NO_SUCH_GAME", "lobby.challenge", player="cy", game="go")
        self.assertEqual(list(self.room_registry.by_id), [match])

    def test_ignore_declines_and_blocks_challenges(self):
        self.send_challenge()
        self.bob.expect_ok("session.ignore", player="ann")
        self.assert_closed("bob")
        self.ann.expect_error("NOT_ALLOWED", "lobby.challenge", player="bob", game="chess")


class RematchTests(OfferTestCase):
    def play_match(self, game="connect4", *other_players, **settings):
        return self.finish_match(
            self.start_match(game, self.ann, self.bob, *other_players, **settings), *other_players
        )

    def finish_match(self, match, *other_players):
        for client in (self.bob, *other_players):
            client.expect_ok(f"{match} game.action", type="resign")
        for client in (self.ann, self.bob, *other_players):
            client.take_events()
        return match

    def request_rematch(self, match, *clients):
        (next_match,) = {client.expect_ok(f"{match} lobby.rematch")["match"] for client in clients}
        return next_match

    def test_first_request_notifies_room_and_last_starts_with_rotated_seats(self):
        first = self.start_match("connect4", self.ann, self.bob, clock={"seconds": 9})
        self.cy.expect_ok(f"{first} game.watch")
        self.ann.expect_error("WRONG_STATE", f"{first} lobby.rematch")
        self.finish_match(first)
        self.cy.take_events()
        second = self.request_rematch(first, self.ann, self.ann)
        expected_event = Event(first, "lobby.rematch", {"player": "ann", "match": second})
        self.assertEqual(
            [self.bob.take_events(), self.cy.take_events()], [[expected_event], [expected_event]]
        )
        self.cy.expect_error("NOT_IN_MATCH", f"{first} lobby.rematch")
        self.cy.expect_error("MATCH_FULL", f"{second} lobby.join")
        self.assertEqual(self.request_rematch(first, self.bob, self.ann), second)
        start = self.ann.expect_event("game.start", after=("lobby.update",))
        self.assertEqual((start["players"], start["clocks"]["ann"]), (["bob", "ann"], 9))

    def test_concurrent_requests_create_one_match(self):
        first = self.play_match()
        for client in (self.ann, self.bob):
            client.send_request(f"{first} lobby.rematch")
        self.assertEqual(self.ann.read_reply().data, self.bob.read_reply().data)
        self.assertEqual([room.status for room in self.room_registry.by_id.values()], ["playing"])

    def test_seats_rotate_and_host_rotates_if_configured(self):
        for rotate_host, hosts in [(True, ["bob", "cy", "ann"]), (False, ["ann"] * 3)]:
            match, rotations = self.play_match("pig", self.cy, rotate_host=rotate_host), []
            for _ in range(3):
                match = self.request_rematch(match, self.cy, self.ann, self.bob)
                update, start = self.bob.take_events()[-2:]
                rotations.append((update.data["host"], start.data["turn"][0]))
                self.finish_match(match, self.cy)
            self.assertEqual(rotations, list(zip(hosts, ["bob", "cy", "ann"], strict=True)))

    def test_rematch_keeps_invite_and_privacy_across_restart(self):
        created = self.ann.expect_ok("lobby.create", game="connect4", private=True)
        self.bob.expect_ok("lobby.join", invite=created["invite"])
        self.ann.expect_ok(f"{created['match']} lobby.start")
        second = self.request_rematch(self.finish_match(created["match"]), self.ann)
        self.start_server()
        bob, cy = self.resume_session(self.bob), self.resume_session(self.cy)
        self.assertEqual(bob.expect_event("lobby.rematch")["match"], second)
        cy.expect_error("NO_SUCH_MATCH", f"{second} game.watch")
        self.assertEqual(cy.expect_ok("game.watch", invite=created["invite"])["match"], second)
        self.resume_session(self.ann)
        bob.expect_ok(f"{second} lobby.accept")
        self.assertEqual(
            cy.expect_event("game.start", after=("lobby.update",))["players"], ["bob", "ann"]
        )

    def test_rematch_closes_below_min_players_and_otherwise_starts_without_absentees(self):
        self.bob.expect_ok(f"{self.request_rematch(self.play_match(), self.ann)} lobby.decline")
        self.assertIn(
            "bob", self.ann.expect_event("lobby.closed", after=("lobby.update",))["reason"]
        )
        self.request_rematch(self.play_match("pig", self.cy), self.ann, self.cy)
        self.advance_clock(120)
        self.assertEqual(
            self.ann.expect_event("game.start", after=("lobby.update",))["players"], ["cy", "ann"]
        )

    def test_rematch_is_rejected_after_opponent_logout(self):
        match = self.play_match()
        self.bob.expect_ok("session.logout")
        self.create_guest("bob")
        self.ann.expect_error("NO_SUCH_PLAYER", f"{match} lobby.rematch")

    def test_quick_rematch_is_excluded_from_matchmaking(self):
        for client in (self.ann, self.bob):
            match = client.expect_ok("lobby.join", game="pig")["match"]
            client.expect_ok("lobby.ready")
        self.advance_clock(5)
        second = self.request_rematch(self.finish_match(match), self.ann)
        self.assertNotEqual(self.cy.expect_ok("lobby.join", game="pig")["match"], second)
        self.request_rematch(match, self.bob)
        self.assertEqual(
            self.ann.expect_event("game.start", after=("lobby.update",))["players"], ["bob", "ann"]
        )

    def test_kicked_player_cannot_request_rematch_and_is_not_invited(self):
        ann, bob, cy = self.ann, self.bob, self.cy
        match = self.start_match("table", ann, bob, cy)
        ann.expect_ok(f"{match} lobby.kick", player="bob")
        for client in (cy, ann):
            client.expect_ok(f"{match} lobby.leave")
        rooms = dict(self.room_registry.by_id)
        bob.expect_error("NOT_ALLOWED", f"{match} lobby.rematch")
        self.assertEqual(self.room_registry.by_id, rooms)
        ann.expect_ok(f"{match} lobby.rematch")
        self.assertEqual(ann.take_events()[-1].data["expected"], ["cy"])

    def test_rematch_request_does_not_accept_another_matchs_offer(self):
        ann, bob = self.ann, self.bob
        first = self.start_match("connect4", ann, bob)
        ann.expect_ok(f"{first} game.action", type="resign")
        second = ann.expect_ok(f"{first} lobby.rematch")["match"]
        bob.expect_ok(f"{first} lobby.rematch")
        ann.expect_ok(f"{second} game.action", type="resign")
        third = ann.expect_ok(f"{first} lobby.rematch")["match"]
        self.assertIn(third, bob.expect_error("WRONG_STATE", f"{second} lobby.rematch"))

    def test_quick_rematch_closes_when_requester_disconnects(self):
        for client in (self.ann, self.bob):
            match = client.expect_ok("lobby.join", game="connect4")["match"]
            client.expect_ok(f"{match} lobby.ready")
        self.ann.expect_ok(f"{match} game.action", type="resign")
        self.ann.expect_ok(f"{match} lobby.rematch")
        self.ann.close()
        self.assertIn(
            "ann",
            self.bob.expect_event(
                "lobby.closed",
                after=("lobby.update", "game.start", "game.action", "game.over", "lobby.rematch"),
            )["reason"],
        )
