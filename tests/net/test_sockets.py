"""The subclasses of Twisted's transports, and what they assume about its private attributes."""

import select
import socket

from gamesrv.net import background, reactor
from gamesrv.net.sockets import MAX_ACCEPTS_PER_ITERATION
from gamesrv.util import cooperation
from tests.support.cases import SocketTestCase


def process_one_item_per_iteration(case):
    case.patch(background, "STEP_SECONDS", 0)
    case.patch(cooperation, "MAX_STEPS_PER_SLICE", 1)


class WriteTests(SocketTestCase):
    def get_transport(self):
        (connection,) = self.factory.connections
        return connection.transport

    def test_write_reaches_socket_without_reactor_iteration(self):
        client = self.connect("telnet")
        transport = self.get_transport()
        transport.write(b"now")
        self.assertEqual(transport.get_backlog(), 0)
        client.transport.socket.settimeout(5)
        self.assertEqual(client.transport.socket.recv(10), b"now")
        self.assertTrue(transport.getTcpNoDelay())

    def test_backlog_decreases_and_later_writes_follow_it(self):
        self.start_server(max_output=10**9, max_total_output=10**9)
        client, data = self.connect("telnet"), bytes(range(256)) * 50_000
        transport = self.get_transport()
        transport.write(data)
        self.assertTrue(0 < transport.get_backlog() < len(data))
        received = bytearray(client.transport.receive())
        transport.write(b"last")
        while len(received) < len(data) + 4:
            received += client.transport.receive()
        self.assertTrue(received == data + b"last")
        self.assertEqual(transport.get_backlog(), 0)

    def test_write_error_closes_only_that_connection(self):
        ann, bob, cy = self.create_guests("ann", "bob", "cy")
        for client in (ann, bob, cy):
            client.expect_ok("lobby.list", watch=True)
        for connection in self.factory.connections:
            if connection.transport.getPeer().port == bob.transport.socket.getsockname()[1]:
                connection.transport.getHandle().shutdown(socket.SHUT_WR)
        ann.expect_ok("lobby.chat", text="hello")
        self.assertEqual(cy.expect_event("lobby.chat")["text"], "hello")
        self.wait_until(lambda: len(self.factory.connections) == 2)

    def test_output_keeps_order_across_backlogs(self):
        reader, received = self.connect("ws", receive_buffer=2048).login("reader"), []
        self.get_transport().getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)
        reader.expect_ok("lobby.listen", classes=["A"])
        sender = self.create_guest("sender")
        for index in range(40):
            sender.expect_ok("lobby.relay", kind="A.b", args=[index, "x" * 5000], to="all")
            if index % 10 == 9:
                received += [reader.expect_event("lobby.relay")["args"][0] for _ in range(10)]
        self.assertEqual(received, list(range(40)))


class IterationLimitTests(SocketTestCase):
    def test_sockets_beyond_limit_are_read_in_next_iteration(self):
        self.patch(reactor, "MAX_SOCKETS_PER_ITERATION", 2)
        for client in [self.connect() for _ in range(3)]:
            client.send_request("session.help")
        counts = []
        for _ in range(2):
            self.reactor.doIteration(0)
            self.reactor.runUntilCurrent()
            counts.append(self.factory.counters.successes["session.help"])
        self.assertEqual(counts, [2, 3])

    def test_accepts_are_limited_per_iteration(self):
        for _ in range(20):
            self.open_transport("telnet")
        self.iterate_reactor()
        self.assertEqual(len(self.factory.connections), MAX_ACCEPTS_PER_ITERATION)
        self.wait_until(lambda: len(self.factory.connections) == 20)


class CloseTests(SocketTestCase):
    def setUp(self):
        super().setUp()
        *self.others, self.last = self.create_guests(*(f"p{index}" for index in range(12)))
        process_one_item_per_iteration(self)
        for client in self.others:
            client.close()

    def test_mass_disconnect_does_not_delay_a_request(self):
        self.assertGreater(len(self.last.expect_ok("session.who")["players"]), 5)
        self.wait_until(lambda: len(self.factory.connections) == 1)

    def test_mass_disconnect_does_not_delay_a_later_disconnect(self):
        self.iterate_reactor()
        port = self.last.transport.socket.getsockname()[1]
        (connection,) = [c for c in self.factory.connections if c.transport.getPeer().port == port]
        self.last.close()
        self.wait_until(lambda: not connection.is_open)
        self.assertGreater(len(self.factory.connections), 5)


class HandshakeTests(SocketTestCase):
    def setUp(self):
        super().setUp()
        self.ann = self.create_guest("ann")
        process_one_item_per_iteration(self)
        self.sockets = [self.open_transport("ws").socket for _ in range(20)]
        self.wait_until(lambda: len(self.list_polled_handshakes()) == 20)
        for client_socket in self.sockets:
            client_socket.send(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")

    def list_polled_handshakes(self):
        readers = self.reactor.getReaders()
        return [reader for reader in readers if getattr(reader, "is_handshaking", False)]

    def count_responses(self):
        return len(select.select(self.sockets, [], [], 0)[0])

    def test_queued_handshakes_do_not_delay_a_request_and_all_complete(self):
        for _ in range(6):
            self.iterate_reactor()
        response_count = self.count_responses()
        self.ann.expect_ok("session.who")
        self.assertLessEqual(self.count_responses(), response_count + 3)
        self.assertLess(self.count_responses(), 20)
        self.wait_until(lambda: self.count_responses() == 20)

    def test_queued_handshake_is_not_read_while_paused(self):
        self.wait_until(lambda: len(self.factory.pacer.handshakes) > 10)
        paused = next(reversed(self.factory.pacer.handshakes))
        paused.pauseProducing()
        self.wait_until(lambda: self.count_responses() == 19)
        self.ann.expect_ok("session.who")
        self.assertEqual(self.count_responses(), 19)
        paused.resumeProducing()
        self.wait_until(lambda: self.count_responses() == 20)
