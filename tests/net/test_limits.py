import socket

from tests.support.cases import FakeClockTestCase, SocketTestCase


class RateChecks:
    settings = {"rate": 10}

    def send_lines(self, client, lines):
        client.transport.send(b"".join(client.framing.encode_line(line) for line in lines))

    def test_flood_gets_burst_then_rate_and_loses_no_request(self):
        client, other = self.connect(), self.connect()
        self.send_lines(client, [b"REQ %d a.b" % number for number in range(100)])
        self.assertEqual(client.transport.value().count(b"RES"), 20)
        other.login("ann")
        self.advance_clock(3.05)
        self.assertEqual(client.transport.value().count(b"RES"), 50)
        self.advance_clock(5)
        self.assertEqual([client.read_reply().id for _ in range(100)], [str(n) for n in range(100)])

    def test_line_too_long_error_follows_earlier_replies(self):
        client = self.connect()
        self.send_lines(client, [b"PING"] * 30 + [b"x" * 70_000])
        self.advance_clock(5)
        self.assertEqual([client.read_line() for _ in range(30)], ["PONG"] * 30)
        self.assertEqual(client.read_message().data["code"], "LINE_TOO_LONG")

    def test_rate_limited_client_does_not_time_out(self):
        self.start_server(rate=0.1, ping_interval=1, ping_timeout=1)
        client = self.connect()
        self.send_lines(client, [b"REQ 1 a.b"] * 3)
        self.assertEqual(client.transport.value().count(b"RES"), 1)
        self.advance_clock(20.5)
        self.assertEqual(client.transport.value().count(b"RES"), 3)

    def test_output_to_all_recipients_is_charged(self):
        ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("wall", ann, bob)
        for spectator_client in self.create_guests(*"abcdefgh"):
            spectator_client.expect_ok(f"{match} game.watch")
        self.advance_clock(10)
        ann.expect_ok(f"{match} game.action", type="shout", size=50_000)
        ann.send("PING")
        self.advance_clock(0.9)
        self.assertEqual(ann.transport.value(), b"")
        self.advance_clock(1)
        self.assertEqual(ann.read_line(), "PONG")


class TelnetRateTests(RateChecks, FakeClockTestCase):
    transport = "telnet"

    def test_empty_lines_are_charged(self):
        client = self.connect()
        client.transport.send(b"\n" * 1000 + b"PING\n")
        self.advance_clock(7)
        self.assertEqual(client.transport.value(), b"")
        self.advance_clock(2)
        self.assertEqual(client.read_line(), "PONG")


class WebSocketRateTests(RateChecks, FakeClockTestCase):
    transport = "ws"


class SocketRateChecks:
    settings = {"rate": 200}

    def test_rate_limited_client_gets_every_reply_after_half_close(self):
        client = self.connect().login("ann")
        requests = [b"REQ 1 a.b"] * 500 + [b'REQ 2 lobby.create {"game":"dice","password":"x"}']
        client.transport.send(b"".join(map(client.framing.encode_line, requests)), settle=False)
        client.transport.socket.shutdown(socket.SHUT_WR)
        self.assertEqual([client.read_reply().id for _ in requests], ["1"] * 500 + ["2"])

    def test_flood_is_not_buffered_in_server(self):
        client = self.connect()
        sent = client.transport.socket.send(client.framing.encode_line(b"PING") * 100_000)
        self.assertGreater(sent, 200_000)
        for _ in range(500):
            self.assertEqual(client.read_line(), "PONG")
        (connection,) = self.factory.connections
        self.assertLess(connection.input.count_buffered_bytes(), 1 << 16)


class TelnetSocketRateTests(SocketRateChecks, SocketTestCase):
    transport = "telnet"


class WebSocketSocketRateTests(SocketRateChecks, SocketTestCase):
    transport = "ws"


class AddressTests(FakeClockTestCase):
    settings = {"per_address": 2}

    def is_admitted(self, host, kind="telnet"):
        return self.open_client(kind, host=host).read_message().command == "session.welcome"

    def test_per_address_limit_spans_transports_and_names_option(self):
        first = self.connect("ws", host="192.0.2.1")
        self.connect("telnet", host="::ffff:192.0.2.1")
        for kind in ("telnet", "ws"):
            rejected = self.open_client(kind, host="192.0.2.1")
            self.assertIn("--per-address", rejected.expect_event("session.error")["reason"])
            self.assertTrue(rejected.is_closed())
        self.assertTrue(self.is_admitted("192.0.2.2"))
        first.close()
        self.assertTrue(self.is_admitted("192.0.2.1"))

    def test_ipv6_is_counted_by_its_first_64_bits(self):
        hosts = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1"]
        self.assertEqual([self.is_admitted(host) for host in hosts], [True, True, False, True])

    def test_per_address_limit_counts_disconnected_sessions(self):
        for name in "abcd":
            self.create_guest(name).close()
        client = self.connect()
        self.assertIn("--per-address", client.expect_error("LIMIT", "session.login", player="e"))
        self.connect(host="192.0.2.1").login("f")
        self.advance_clock(120)
        client.login("e")

    def test_per_address_zero_disables_limit(self):
        self.start_server(per_address=0)
        self.assertTrue(all(self.is_admitted("192.0.2.1") for _ in range(300)))

    def test_max_connections_rejects_and_names_option(self):
        self.start_server(max_connections=1)
        self.connect()
        self.assertIn(
            "--max-connections", self.open_client().expect_event("session.error")["reason"]
        )


class SlowReaderChecks:
    settings = {"max_output": 200_000}

    def setUp(self):
        super().setUp()
        self.start_wall_match()

    def start_wall_match(self):
        self.ann, self.bob = self.create_guests("ann", "bob")
        self.match = self.start_match("wall", self.ann, self.bob)

    def create_spectator(self, name):
        client = self.connect(receive_buffer=4096).login(name)
        client.expect_ok(f"{self.match} game.watch")
        return client

    def send_large_actions_until(self, condition):
        """Return the number of actions. Both players must receive each without delay."""
        for count in range(1000):
            if condition():
                return count
            self.ann.expect_ok(f"{self.match} game.action", type="shout", size=50_000)
            self.bob.expect_event("game.live")
        raise AssertionError("the condition never held")

    def get_total_backlog(self):
        return sum(connection.get_backlog() for connection in self.factory.connections)

    def test_max_output_aborts_slow_reader_and_match_continues(self):
        self.create_spectator("cy")

        def is_aborted():
            self.assertLess(self.get_total_backlog(), 260_000)
            return "cy" not in self.ann.expect_ok("session.who")["players"]

        self.send_large_actions_until(is_aborted)
        self.bob.expect_ok(f"{self.match} game.action", type="resign")

    def test_slow_reader_gets_all_events_in_order(self):
        cy = self.create_spectator("cy")
        count = self.send_large_actions_until(lambda: self.get_total_backlog() > 100_000)
        self.ann.expect_ok(f"{self.match} game.action", type="resign")
        commands = [event.command for event in cy.take_events()]
        self.assertEqual(commands, ["game.live"] * count + ["game.action", "game.over"])

    def test_max_total_output_aborts_slow_readers(self):
        self.ann.expect_ok("session.logout")
        self.bob.expect_ok("session.logout")
        self.start_server(max_output=10**9, max_total_output=300_000)
        self.start_wall_match()
        for name in "cde":
            self.create_spectator(name)

        def are_aborted():
            self.iterate_reactor()
            self.assertLessEqual(self.get_total_backlog(), 300_000)
            return self.ann.expect_ok("session.who")["players"] == ["ann", "bob"]

        self.send_large_actions_until(are_aborted)


class TelnetSlowReaderTests(SlowReaderChecks, SocketTestCase):
    transport = "telnet"


class WebSocketSlowReaderTests(SlowReaderChecks, SocketTestCase):
    transport = "ws"
