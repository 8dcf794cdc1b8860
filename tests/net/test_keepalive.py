from websockets.frames import Opcode

from tests.support.cases import FakeClockTestCase


class KeepaliveChecks:
    def setUp(self):
        super().setUp()
        self.client = self.create_guest("ann")

    def test_unanswered_ping_aborts_on_time_and_keeps_session(self):
        self.advance_clock(179.9)
        self.assertTrue(self.client.transport.connected)
        self.advance_clock(0.2)
        self.assertFalse(self.client.transport.connected)
        self.assertEqual(self.resume_session(self.client).resumed["player"], "ann")

    def test_idle_client_that_answers_pings_stays_connected(self):
        for _ in range(10):
            self.advance_clock(60)
            self.answer_ping()
        self.client.expect_ok("session.who")

    def test_active_client_gets_no_ping_and_changes_no_timer(self):
        for _ in range(10):
            self.advance_clock(59)
            timers = [(call, call.getTime()) for call in self.clock.calls]
            self.client.send("PONG")
            self.assertEqual([(call, call.getTime()) for call in self.clock.calls], timers)
        self.assertEqual(self.client.transport.value(), b"")

    def get_pending_ping(self):
        return self.client.transport.protocol.connection.keepalive.pending_ping

    def test_ping_is_a_deferred_that_the_pong_fires(self):
        self.assertIsNone(self.get_pending_ping())
        self.advance_clock(60)
        ping = self.get_pending_ping()
        self.assertFalse(ping.called)
        self.answer_ping()
        self.clock.advance(0)
        self.assertTrue(ping.called)
        self.assertIsNone(self.get_pending_ping())

    def test_any_input_counts_as_pong(self):
        self.advance_clock(170)
        self.client.transport.send(self.client.framing.encode_line(b"PING")[:1])
        self.advance_clock(170)
        self.assertTrue(self.client.transport.connected)


class TelnetKeepaliveTests(KeepaliveChecks, FakeClockTestCase):
    transport = "telnet"

    def answer_ping(self):
        self.assertEqual(self.client.read_line(), "PING")
        self.client.send("PONG")


class WebSocketKeepaliveTests(KeepaliveChecks, FakeClockTestCase):
    transport = "ws"

    def answer_ping(self):
        self.assertEqual(self.client.framing.read(), [])
        self.assertEqual(self.client.framing.control_frames.pop(), Opcode.PING)
