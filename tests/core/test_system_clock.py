"""Steps of the system clock and stalls of the server change no duration."""

import signal
import time

from twisted.internet.base import ReactorBase

from tests.support.cases import FakeClockTestCase, SocketTestCase, SubprocessTestCase

DAY_SECONDS = 86_400


class SystemClockStepTests(FakeClockTestCase):
    settings = {"ping_interval": 10**7}

    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.create_guests("ann", "bob")

    def check_durations(self, step_seconds):
        match = self.start_match("connect4", self.ann, self.bob)
        self.ann.expect_ok(f"{match} game.action", type="resign")
        self.connect("admin").expect_ok("admin.mute", player="bob", seconds=600)
        self.system_clock_offset = step_seconds
        self.advance_clock(599)
        self.ann.expect_ok(f"{match} lobby.chat", text="hello")
        self.assertEqual(
            self.ann.expect_event("lobby.chat", after=("game.over",))["time"],
            1_800_000_599 + step_seconds,
        )
        self.bob.expect_error("NOT_ALLOWED", "lobby.chat", text="hello")
        self.advance_clock(2)
        self.ann.expect_error("WRONG_STATE", f"{match} lobby.chat", text="hello")
        self.bob.expect_ok("lobby.chat", text="hello")

    def test_forward_step_changes_no_duration(self):
        self.check_durations(3600)

    def test_backward_step_changes_no_duration(self):
        self.check_durations(-3600)

    def test_forward_step_deletes_no_finished_match(self):
        self.start_server(keep_days=1)
        ann, bob = self.resume_session(self.ann), self.resume_session(self.bob)
        match = self.start_match("connect4", ann, bob)
        ann.expect_ok(f"{match} game.action", type="resign")
        self.system_clock_offset = 365 * DAY_SECONDS
        ann.expect_ok("lobby.chat", text="hello")
        self.advance_clock(120)
        ann.expect_ok(f"{match} game.state")

    def test_export_keeps_start_date_after_step(self):
        match = self.start_match("chess", self.ann, self.bob)
        self.ann.move(match, "e4")
        self.start_server()
        self.system_clock_offset = 3 * DAY_SECONDS
        bob = self.resume_session(self.bob)
        self.assertIn('[Date "2027.01.15"]', bob.expect_ok(f"{match} game.export")["text"])
        bob.expect_ok(f"{match} game.action", type="resign")
        self.assertIn('[Date "2027.01.15"]', bob.expect_ok(f"{match} game.export")["text"])


class ReactorTimeTests(SocketTestCase):
    def test_step_affects_neither_clocks_nor_reactor_timers(self):
        ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("connect4", ann, bob, clock={"seconds": 300})
        call = self.reactor.callLater(100, self.fail, "the timer fired")
        self.addCleanup(call.cancel)
        for step_seconds in (600, -600):
            self.patch(ReactorBase, "seconds", lambda _, step=step_seconds: time.time() + step)
            self.assertApproximates(ann.expect_ok(f"{match} game.state")["clocks"]["ann"], 295, 5)


class StallTests(FakeClockTestCase):
    def setUp(self):
        super().setUp()
        self.server_clock.start_stall_detection()
        self.ann, self.bob = self.create_guests("ann", "bob")
        self.match = self.start_match("connect4", self.ann, self.bob, clock={"seconds": 1.5})

    def test_stall_is_not_charged_to_the_player_in_turn(self):
        self.ann.send_request(f"{self.match} game.action", type="move", move=3)
        self.clock.advance(2)
        self.assertGreater(self.ann.read_reply().data["clocks"]["ann"], 1.4)

    def test_clock_expires_after_stall(self):
        self.clock.advance(2)
        self.advance_clock(1.4)
        self.assertEqual(self.ann.expect_ok(f"{self.match} game.state")["status"], "playing")
        self.advance_clock(0.11)
        self.assertEqual(self.ann.expect_event("game.over")["reason"], "timeout")

    def test_stall_expires_no_session_and_no_ping(self):
        self.advance_clock(60)
        self.assertEqual(self.ann.take_events()[-1].command, "game.over")
        self.ann.close()
        self.clock.advance(1000)
        self.assertTrue(self.bob.transport.connected)
        self.resume_session(self.ann)
        self.advance_clock(120)
        self.assertFalse(self.bob.transport.connected)


class StoppedProcessTests(SubprocessTestCase):
    def test_move_sent_during_sigstop_does_not_time_out(self):
        self.start_server()
        ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("connect4", ann, bob, clock={"seconds": 1.5})
        self.process.send_signal(signal.SIGSTOP)
        ann.send_request(f"{match} game.action", type="move", move=3)
        time.sleep(2)
        self.process.send_signal(signal.SIGCONT)
        self.assertEqual(ann.read_reply().code, "OK")
