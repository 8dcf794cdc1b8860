"""Commits and commands that complete in a later reactor iteration, when the test says so."""

import select
import socket

from twisted.internet.defer import Deferred, maybeDeferred

from gamesrv.commands.channel import CommandChannel
from gamesrv.net import requests
from gamesrv.net.connection import CLOSE_TIMEOUT_SECONDS
from gamesrv.protocol.errors import Refusal
from gamesrv.store.interface import StoreError
from tests.support.cases import FakeClockTestCase, SocketTestCase


class ManualCommits:
    """Wraps the store's `commit`, so that each one stays in flight until it is completed."""

    def __init__(self, case):
        self._store = case.factory.engine._store
        self._commit = self._store.commit
        self._store.commit = self._start_commit
        self.in_flight = []

    def _start_commit(self):
        self.in_flight.append(Deferred())
        return maybeDeferred(self._commit).addCallback(lambda _: self.in_flight[-1])

    def complete(self):
        (commit,), self.in_flight = self.in_flight, []
        commit.callback(None)

    def fail(self):
        (commit,), self.in_flight = self.in_flight, []
        commit.errback(StoreError("the connection was lost"))

    def restore(self):
        del self._store.commit
        self.complete()


class LateCommitTests(FakeClockTestCase):
    def setUp(self):
        super().setUp()
        self.start_connect4()

    def start_connect4(self):
        self.ann, self.bob = self.create_guests("ann", "bob")
        self.match = self.start_match("connect4", self.ann, self.bob)
        self.commits = ManualCommits(self)

    def send_move(self, client):
        request_id = client.send_request(f"{self.match} game.action", type="move", move=3)
        self.advance_clock(0)
        return request_id

    def assert_no_output(self, *clients):
        self.advance_clock(0)
        self.assertEqual([client.transport.value() for client in clients], [b""] * len(clients))

    def test_reply_and_event_wait_for_commit(self):
        self.send_move(self.ann)
        self.assert_no_output(self.ann, self.bob)
        self.commits.complete()
        self.assertEqual(self.ann.read_reply().data["seq"], 2)
        self.assertEqual(self.bob.expect_event("game.action")["seq"], 2)

    def test_next_batch_collects_and_waits_for_its_own_commit(self):
        for client in (self.ann, self.bob, self.ann):
            self.send_move(client)
        self.commits.complete()
        self.assertEqual(
            [self.ann.read_message().data["seq"], self.bob.read_message().data["seq"]], [2, 2]
        )
        self.assert_no_output(self.ann, self.bob)
        self.commits.complete()
        for client in (self.ann, self.bob):
            self.assertEqual([client.read_message().data["seq"] for _ in range(2)], [3, 4])
        self.assertEqual(self.commits.in_flight, [])

    def test_read_waits_for_the_writes_that_it_saw(self):
        self.send_move(self.ann)
        self.bob.send_request(f"{self.match} game.state")
        self.assert_no_output(self.bob)
        self.commits.complete()
        self.assertEqual(self.bob.read_reply().data["seq"], 2)

    def test_failed_commit_discards_output_of_both_batches(self):
        self.send_move(self.ann)
        self.send_move(self.bob)
        self.commits.fail()
        for client in (self.ann, self.bob):
            line_count = len(client.transcript)
            self.assertEqual(client.expect_event("session.error")["code"], "UNAVAILABLE")
            self.assertTrue(client.is_closed())
            self.assertEqual(len(client.transcript), line_count + 1)

    def test_close_and_its_timeout_wait_for_last_message(self):
        self.send_move(self.ann)
        self.ann.send(b"x" * 70_000)
        self.advance_clock(2 * CLOSE_TIMEOUT_SECONDS)
        self.assertFalse(self.ann.transport.disconnecting)
        self.commits.restore()
        self.assertEqual(self.ann.read_reply().code, "OK")
        self.assertEqual(self.ann.expect_event("session.error")["code"], "LINE_TOO_LONG")
        self.assertTrue(self.ann.is_closed())

    def test_line_during_commit_does_not_acknowledge_result(self):
        channel = self.bob.transport.protocol.connection.requests.channel
        self.ann.send_request(f"{self.match} game.action", type="resign")
        self.advance_clock(0)
        self.bob.send("PONG")
        self.assertTrue(channel.has_unseen_results)
        self.commits.restore()
        self.bob.send("PONG")
        self.assertFalse(channel.has_unseen_results)

    def test_stop_waits_for_commit_and_sends_reply_first(self):
        self.send_move(self.ann)
        stopped = self.factory.close()
        self.advance_clock(10)
        self.assertNoResult(stopped)
        self.assert_no_output(self.ann)
        self.commits.restore()
        self.assertEqual(self.ann.read_reply().code, "OK")
        self.assertEqual(self.ann.expect_event("session.error")["code"], "UNAVAILABLE")
        self.advance_clock(0)
        self.successResultOf(stopped)

    def test_pipelining_client_is_paused_above_uncommitted_limit(self):
        self.patch(requests, "MAX_UNCOMMITTED_BYTES", 1000)
        self.send_move(self.ann)
        request_ids = []
        for _ in range(100):
            request_ids.append(self.ann.send_request("session.help"))
            self.advance_clock(0)
        self.assertLessEqual(self.factory.counters.successes["session.help"], 2)
        self.commits.complete()
        self.assertEqual([self.ann.read_reply().id for _ in range(101)][1:], request_ids)

    def test_max_total_output_counts_uncommitted_output(self):
        self.data = self.directory / "other"
        self.start_server(max_total_output=50_000)
        self.start_connect4()
        self.send_move(self.ann)
        self.bob.transport.protocol.connection.output.send(b"x" * 60_000)
        self.advance_clock(0)
        self.assertEqual(
            [self.ann.transport.connected, self.bob.transport.connected], [True, False]
        )
        self.assertEqual(self.factory.counters.limits, {"max-total-output": 1})

    def run_command_in_next_batch(self):
        self.send_move(self.ann)
        login = Deferred.fromCoroutine(self.factory.run_command(None, "session.login", player="cy"))
        self.advance_clock(0)
        return login

    def test_run_command_returns_after_its_own_batch(self):
        login = self.run_command_in_next_batch()
        self.commits.complete()
        self.advance_clock(0)
        self.assertNoResult(login)
        self.commits.complete()
        self.assertEqual(self.successResultOf(login)["player"], "cy")

    def test_run_command_fails_with_earlier_batch(self):
        login = self.run_command_in_next_batch()
        self.commits.fail()
        self.assertEqual(self.failureResultOf(login, Refusal).value.code, "UNAVAILABLE")


class LateWelcomeTests(FakeClockTestCase):
    def test_requests_wait_for_welcome(self):
        run_command, welcome = CommandChannel.run_command, Deferred()

        def delay_welcome(channel, command, *arguments, **options):
            outcome = run_command(channel, command, *arguments, **options)
            return welcome.addCallback(lambda _: outcome) if options else outcome

        self.patch(CommandChannel, "run_command", delay_welcome)
        client = self.open_client()
        client.send("PING")
        self.assertEqual(client.transport.value(), b"")
        welcome.callback(None)
        self.assertEqual(
            [client.read_message().command, client.read_message()], ["session.welcome", "PONG"]
        )


class HalfCloseTests(SocketTestCase):
    def check_reply_precedes_close(self, kind, close_client):
        client, commits = self.connect(kind), ManualCommits(self)
        client.send_request("session.login", player="ann")
        self.wait_until(lambda: commits.in_flight)
        close_client(client)
        for _ in range(10):
            self.iterate_reactor()
        self.assertEqual(select.select([client.transport.socket], [], [], 0)[0], [])
        commits.restore()
        self.assertEqual(client.read_reply().code, "OK")
        self.assertTrue(client.is_closed())

    def test_reply_survives_tcp_half_close(self):
        self.check_reply_precedes_close(
            "telnet", lambda client: client.transport.socket.shutdown(socket.SHUT_WR)
        )

    def test_reply_precedes_answer_to_websocket_close(self):
        def send_close_frame(client):
            client.framing.protocol.send_close(1000)
            client.transport.send(client.framing.take_output())

        self.check_reply_precedes_close("ws", send_close_frame)
