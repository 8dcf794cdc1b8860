"""Clients that send much do not delay those that send little, and total input is bounded."""

import socket

from gamesrv.commands.channel import CommandChannel
from gamesrv.net import output
from tests.net.test_sockets import process_one_item_per_iteration
from tests.support.cases import FakeClockTestCase, SocketTestCase


class FairnessTests(FakeClockTestCase):
    def patch_commands(self, before_command):
        """Call `before_command(command)` before each command."""
        run_command = CommandChannel.run_command

        def run_patched(channel, command, *arguments, **options):
            before_command(command, *arguments)
            return run_command(channel, command, *arguments, **options)

        self.patch(CommandChannel, "run_command", run_patched)

    def test_flood_is_answered_in_order_but_after_other_addresses(self):
        hosts, served_hosts = ["192.0.2.1"] * 4 + ["192.0.2.2", "192.0.2.3"], []
        clients = [self.connect(host=host) for host in hosts]

        def record_host(command, match, data):
            served_hosts.append(data["player"])
            self.clock.rightNow += 0.001

        self.patch_commands(record_host)
        for client, host, line_count in zip(clients, hosts, [100] * 4 + [20, 1], strict=True):
            line = b'REQ %%d session.who {"player":"%b"}\n' % host.encode()
            client.transport.send(
                b"".join(line % index for index in range(line_count)), settle=False
            )
        self.advance_clock(1)
        self.assertLess(served_hosts.index("192.0.2.3"), 25)
        self.assertNotIn("192.0.2.2", served_hosts[70:])
        for flood in clients[:4]:
            self.assertEqual(
                [flood.read_reply().id for _ in range(100)], list(map(str, range(100)))
            )

    def test_slow_requests_are_spread_over_iterations(self):
        clients, counts = [self.connect() for _ in range(8)], []

        def count_command(*request):
            self.clock.rightNow += 0.006
            counts[-1] += 1

        self.patch_commands(count_command)
        for client in clients:
            client.send_request("session.help")
        for _ in range(10):
            counts.append(0)
            self.run_one_iteration()
        self.assertEqual([client.read_reply().code for client in clients], ["OK"] * 8)
        self.assertEqual((max(counts), sum(counts)), (2, 8))

    def test_postponed_request_is_not_starved_by_slow_requests(self):
        commands = []
        *others, ann = [self.connect() for _ in range(3)]

        def send_another_slow_request(command, *arguments):
            commands.append(command)
            if command == "session.help" and len(commands) < 20:
                self.clock.rightNow += 0.016
                others.reverse()
                others[0].send_request("session.help")

        self.patch_commands(send_another_slow_request)
        others[0].send_request("session.help")
        ann.request("session.who")
        self.assertLess(commands.index("session.who"), 3)

    def test_max_total_input_aborts_largest_buffer(self):
        self.start_server(max_total_input=100_000)
        small, telnet, ws = self.connect(), self.connect(), self.connect("ws")
        small.transport.send(b"PI")
        telnet.transport.send(b"x" * 50_000)
        ws.transport.send(ws.framing.encode_line(b"x" * 65_000)[:-1])
        self.assertEqual(
            [client.is_closed() for client in (small, telnet, ws)], [False, False, True]
        )
        small.send("NG")
        self.assertEqual(small.read_message(), "PONG")
        telnet.close()
        self.assertEqual(self.factory.inputs.buffer_limiter.total_bytes, 0)


class BroadcastTests(SocketTestCase):
    def setUp(self):
        super().setUp()
        self.clients = self.create_guests(*(f"p{index}" for index in range(12)))
        for client in self.clients:
            client.expect_ok("lobby.list", watch=True)
        self.patch(output, "MAX_BROADCAST_WRITES", 1)
        process_one_item_per_iteration(self)

    def test_broadcast_is_written_over_several_iterations_in_order(self):
        for text in ("one", "two"):
            self.clients[0].expect_ok("lobby.chat", text=text)
        self.assertTrue(any(connection.output.messages for connection in self.factory.connections))
        for client in self.clients:
            texts = [client.expect_event("lobby.chat")["text"] for _ in range(2)]
            self.assertEqual(texts, ["one", "two"])

    def test_half_closed_client_gets_reply_during_broadcast(self):
        self.clients[0].send_request("lobby.chat", text="hello")
        last = self.clients[-1]
        last.send_request("session.who")
        last.transport.socket.shutdown(socket.SHUT_WR)
        self.assertEqual(len(last.read_reply().data["players"]), 12)
