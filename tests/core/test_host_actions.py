from tests.support.cases import FakeClockTestCase


class HostTestCase(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.ann, self.bob, self.cy = self.create_guests("ann", "bob", "cy")
        self.match = self.create_room("pig", self.ann, self.bob)

    def run_as_host(self, command, /, **data):
        return self.ann.expect_ok(f"{self.match} lobby.{command}", **data)

    def take_last_update(self, client=None):
        return (client or self.bob).take_events()[-1].data

    def restart_and_resume(self):
        self.start_server()
        self.ann, self.bob, self.cy = map(self.resume_session, (self.ann, self.bob, self.cy))


class HostTests(HostTestCase):
    def test_host_commands_are_denied_to_other_clients(self):
        quick = self.bob.expect_ok("lobby.join", game="pig")["match"]
        self.cy.expect_ok(f"{self.match} game.watch")
        self.ann.take_events()
        for command, data in [
            ("configure", {"name": "mine"}),
            ("start", {}),
            ("host", {"player": "bob"}),
            ("kick", {"player": "ann"}),
            ("bot", {}),
        ]:
            self.bob.expect_error("NOT_ALLOWED", f"{self.match} lobby.{command}", **data)
            self.bob.expect_error("NOT_ALLOWED", f"{quick} lobby.{command}", **data)
            self.cy.expect_error("NOT_IN_MATCH", f"{self.match} lobby.{command}", **data)
        self.assertEqual(self.ann.take_events(), [])

    def test_host_transfer_survives_restart_and_skips_bots(self):
        self.run_as_host("bot")
        self.cy.expect_ok(f"{self.match} game.watch")
        for name, code in [
            ("cy", "NOT_ALLOWED"),
            ("bot:strong", "NOT_ALLOWED"),
            ("x y", "NO_SUCH_PLAYER"),
        ]:
            self.ann.expect_error(code, f"{self.match} lobby.host", player=name)
        self.run_as_host("host", player="BOB")
        self.restart_and_resume()
        self.assertEqual(self.take_last_update()["host"], "bob")
        self.ann.expect_ok("lobby.leave")
        self.ann.expect_ok(f"{self.match} lobby.join")
        self.bob.expect_ok("lobby.leave")
        self.assertEqual(self.take_last_update(self.cy)["host"], "ann")
        self.ann.expect_ok("lobby.leave")
        self.cy.expect_event("lobby.closed")

    def test_kicked_client_cannot_rejoin_or_watch(self):
        self.cy.expect_ok(f"{self.match} game.watch")
        for client in (self.bob, self.cy):
            invite = self.run_as_host("kick", player=client.name)["invite"]
            client.expect_match_event(self.match, "lobby.closed", after=("lobby.update",))
        self.restart_and_resume()
        for client in (self.bob, self.cy):
            self.assertEqual(client.resumed["matches"], [])
            client.expect_error("NOT_ALLOWED", "lobby.join", invite=invite)
            client.expect_error("NOT_ALLOWED", f"{self.match} game.watch")
        self.ann.expect_error("NOT_ALLOWED", f"{self.match} lobby.kick", player="ann")

    def test_kick_during_match_is_allowed_only_in_persistent_game(self):
        self.run_as_host("start")
        self.ann.expect_error("WRONG_STATE", f"{self.match} lobby.kick", player="bob")
        table = self.start_match("table", self.ann, self.bob)
        self.ann.expect_ok(f"{table} lobby.kick", player="bob")
        self.assertEqual(self.ann.expect_ok(f"{table} game.state")["out"], ["bob"])

    def test_configure_changes_only_given_fields_and_clears_ready(self):
        self.run_as_host("configure", name=" Final ", clock={"seconds": 60}, password="x")
        self.bob.expect_ok("lobby.ready")
        self.run_as_host("ready")
        self.run_as_host("configure", clock=None, countdown=3)
        update = self.take_last_update()
        settings = [update["settings"][key] for key in ("name", "clock", "locked", "countdown")]
        self.assertEqual(settings, ["Final", None, True, 3])
        self.assertEqual([player["ready"] for player in update["players"]], [False, False])
        self.run_as_host("configure", password=None)
        self.cy.expect_ok(f"{self.match} lobby.join")

    def test_game_change_requires_compatible_members(self):
        self.run_as_host("configure", game="dice", options={"sides": 4})
        self.run_as_host("configure", game="connect4")
        self.assertEqual(self.take_last_update()["settings"]["options"], {})
        self.run_as_host("configure", game="pig")
        self.run_as_host("bot")
        self.ann.expect_error("WRONG_STATE", f"{self.match} lobby.configure", game="connect4")
        self.ann.expect_error("NOT_ALLOWED", f"{self.match} lobby.configure", game="dice")

    def test_disabling_spectators_removes_them(self):
        self.cy.expect_ok(f"{self.match} game.watch")
        self.run_as_host("configure", spectators=False)
        self.assertEqual([event.command for event in self.cy.take_events()], ["lobby.closed"])

    def test_password_change_is_rejected_if_match_starts_during_hashing(self):
        pending_work = self.defer_thread_work()
        self.bob.expect_ok("lobby.ready")
        self.run_as_host("configure", game="connect4", countdown=1)
        self.bob.expect_ok("lobby.ready")
        self.run_as_host("ready")
        self.ann.send_request(f"{self.match} lobby.configure", password="x")
        self.advance_clock(1)
        pending_work.pop()()
        self.assertEqual(self.ann.read_reply().code, "WRONG_STATE")

    def test_extra_data_is_published_stored_and_size_limited(self):
        self.run_as_host("extra", data={"colour": "red"})
        self.ann.expect_error("BAD_DATA", f"{self.match} lobby.extra", data={"x": "x" * 1024})
        self.cy.expect_error("NOT_IN_MATCH", f"{self.match} lobby.extra", data={})
        self.restart_and_resume()
        self.assertEqual(
            [p["extra"] for p in self.take_last_update()["players"]], [{"colour": "red"}, {}]
        )

    def test_room_timeout_closes_hosted_room_but_not_quick_room(self):
        quick = self.cy.expect_ok("lobby.join", game="connect4")["match"]
        self.advance_clock(3000)
        self.bob.expect_ok(f"{self.match} lobby.chat", text="still here")
        self.advance_clock(3599)
        self.assertEqual(list(self.room_registry.by_id), [self.match, quick])
        self.advance_clock(2)
        self.bob.expect_event("lobby.closed", after=("lobby.update", "lobby.chat"))
        self.assertEqual(list(self.room_registry.by_id), [quick])

    def test_kick_replaces_invite(self):
        old_invite = self.bob.expect_ok(f"{self.match} game.state")["invite"]
        new_invite = self.run_as_host("kick", player="bob")["invite"]
        self.restart_and_resume()
        self.cy.expect_error("NO_SUCH_MATCH", "lobby.join", invite=old_invite)
        self.cy.expect_ok("lobby.join", invite=new_invite)


class CountdownTests(HostTestCase):
    def setUp(self):
        super().setUp()
        self.run_as_host("configure", countdown=5)
        self.run_as_host("start")

    def get_status_after(self, seconds):
        self.advance_clock(seconds)
        return self.ann.expect_ok(f"{self.match} game.state")["status"]

    def test_countdown_delays_start_and_rejects_joins(self):
        self.assertEqual(self.take_last_update()["status"], "countdown")
        self.cy.expect_error("WRONG_STATE", f"{self.match} lobby.join")
        self.ann.expect_error("WRONG_STATE", f"{self.match} lobby.start")
        self.assertEqual(
            [self.get_status_after(4.9), self.get_status_after(0.2)], ["countdown", "playing"]
        )

    def test_countdown_resets_after_restart(self):
        self.advance_clock(4)
        self.restart_and_resume()
        self.assertEqual(
            [self.get_status_after(4.9), self.get_status_after(0.2)], ["countdown", "playing"]
        )

    def test_unready_configure_and_leave_cancel_countdown(self):
        self.bob.expect_ok("lobby.ready", ready=False)
        self.assertEqual(self.get_status_after(10), "waiting")
        self.run_as_host("start")
        self.run_as_host("configure", name="x")
        self.assertEqual(self.get_status_after(10), "waiting")
        self.run_as_host("start")
        self.bob.expect_ok("lobby.leave")
        self.assertEqual(self.get_status_after(10), "waiting")
