"""gamesrv.client against the service, on real sockets."""

from twisted.internet.defer import Deferred
from twisted.protocols import tls
from twisted.python.failure import Failure

from gamesrv.client import ConnectionFailed, ConnectionLost, Refused, connect, errors, session
from gamesrv.protocol.errors import ErrorCode
from tests.support.cases import SocketTestCase
from tests.support.tls import issue_certificate


class ClientTestCase(SocketTestCase):
    def setUp(self):
        super().setUp()
        self.patch(session, "MIN_RECONNECT_DELAY_SECONDS", 0.001)
        # The reactor is iterated manually, so the thread pool for DNS lookups needs starting.
        self.reactor.getThreadPool().start()
        self.addCleanup(self.reactor.getThreadPool().stop)

    def start_coroutine(self, coroutine):
        result = []
        Deferred.fromCoroutine(coroutine).addBoth(result.append)
        return result

    def wait_for_result(self, result):
        self.wait_until(lambda: result)
        if isinstance(result[0], Failure):
            result[0].raiseException()
        return result[0]

    def run_awaitable(self, awaitable):
        async def await_result():
            return await awaitable

        return self.wait_for_result(self.start_coroutine(await_result()))

    def get_url(self, scheme="tcp", host="127.0.0.1"):
        return f"{scheme}://{host}:{self.get_address('ws' if scheme[:2] == 'ws' else 'telnet')[1]}"

    def connect_client(self, url=None, **options):
        options.setdefault("player", "ann" if "account_token" not in options else None)
        client = self.run_awaitable(connect(url or self.get_url(), reactor=self.reactor, **options))
        self.addCleanup(self.iterate_reactor)
        self.addCleanup(client.close)
        return client

    def read_events_until(self, client, command):
        events, stream = [], client.events()
        while not events or events[-1].command != command:
            events.append(self.run_awaitable(anext(stream)))
        return events

    def restart_server(self):
        ports = {kind: (str(self.get_address(kind)[1]),) for kind in ("telnet", "ws")}
        self.start_server(telnet=ports["telnet"], web=ports["ws"])


class RequestTests(ClientTestCase):
    def test_two_clients_complete_matches_over_tcp_and_websocket(self):
        async def play(client):
            async for turn in client.play("tic-tac-toe", matches=2):
                await turn.move(turn.legal[0])
            return (await client.history("m2"))[-1].data["reason"]

        clients = self.connect_client(), self.connect_client(self.get_url("ws"), player="bob")
        results = [self.start_coroutine(play(client)) for client in clients]
        self.assertEqual([self.wait_for_result(result) for result in results], ["win", "win"])

    def test_each_error_code_has_own_exception_class(self):
        ann = self.connect_client()
        error = self.assertRaises(
            errors.NoSuchGame, self.run_awaitable, ann.ask("lobby.join", game="go")
        )
        self.assertEqual(error.code, "NO_SUCH_GAME")
        self.assertIn("'go'", error.reason)
        self.assertRaises(errors.NameTaken, self.connect_client)
        self.assertRaises(errors.BadLine, self.run_awaitable, ann.ask("nodot"))
        self.assertRaises(
            errors.LineTooLong, self.run_awaitable, ann.ask("lobby.chat", text="x" * 70_000)
        )
        self.assertRaises(ValueError, self.run_awaitable, ann.ask("game.state", "m1\nREQ 2"))
        self.assertEqual(self.run_awaitable(ann.ask("session.who")), {"players": ["ann"]})
        self.assertEqual(
            len({type(Refused.from_code(code, "")) for code in ErrorCode} - {Refused}),
            len(ErrorCode),
        )

    def test_connect_fails_for_invalid_or_unreachable_address(self):
        text_port, closed_url = self.get_address("text")[1], self.get_url()
        for url, expected_text in [
            ("ftp://127.0.0.1", "tcp, tls, ws or wss"),
            ("127.0.0.1:port", "HOST:PORT"),
            (f"127.0.0.1:{text_port}", "line protocol"),
            (f"{self.get_url('ws')}/elsewhere", "404"),
        ]:
            self.assertIn(
                expected_text, str(self.assertRaises(ConnectionFailed, self.connect_client, url))
            )
        self.stop_server()
        self.assertIn(
            "refused", str(self.assertRaises(ConnectionFailed, self.connect_client, closed_url))
        )

    def test_turn_includes_complete_paginated_view(self):
        ann, bob = self.connect_client(), self.create_guest("bob")
        match = self.run_awaitable(ann.quick_match("wall"))
        bob.expect_ok("lobby.join", game="wall")
        bob.expect_ok("lobby.ready")
        for _ in range(3):
            bob.expect_ok(f"{match} game.action", type="post", text="x", times=40_000)
        self.run_awaitable(ann.ask("session.who"))
        self.assertEqual(self.run_awaitable(anext(ann.turns())).view, {"posts": ["x" * 40_000] * 3})

    def test_keepalive_replies_to_ping_and_reconnects_after_timeout(self):
        self.start_server(ping_interval=0.02, ping_timeout=5)
        ann = self.connect_client()
        (connection,) = self.factory.connections
        lines = []
        self.patch(connection.handler, "receive_line", lines.append)
        self.wait_until(lambda: b"PONG" in lines)
        ann.close()
        self.start_server()
        bob = self.connect_client(player="bob", keepalive=0.2)
        next(iter(self.factory.connections)).input.pause()
        self.read_events_until(bob, "client.reconnected")


class ReconnectTests(ClientTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.connect_client(), self.create_guest("bob")
        self.match = self.run_awaitable(self.ann.quick_match("wall"))
        self.bob.expect_ok("lobby.join", game="wall")
        self.bob.expect_ok("lobby.ready")
        self.read_events_until(self.ann, "game.start")

    def get_server_connection(self):
        return self.session_registry.find_by_name("ann").connection

    def get_posts(self):
        return self.bob.expect_ok(f"{self.match} game.state")["view"]["posts"]

    def test_interrupted_action_is_applied_exactly_once(self):
        self.get_server_connection().abort()
        self.assertEqual(
            self.run_awaitable(self.ann.act(self.match, "post", text="unsent"))["seq"], 2
        )
        connection = self.get_server_connection()
        self.patch(connection.output, "frame_messages", lambda _: connection.abort() or b"")
        self.assertEqual(
            self.run_awaitable(self.ann.act(self.match, "post", text="unanswered"))["seq"], 3
        )
        self.assertEqual(self.get_posts(), ["unsent", "unanswered"])

    def test_concurrent_actions_are_applied_in_order(self):
        results = [
            self.start_coroutine(self.ann.act(self.match, "post", text=text)) for text in "abc"
        ]
        self.assertEqual([self.wait_for_result(result)["seq"] for result in results], [2, 3, 4])

    def test_interrupted_request_is_not_retried(self):
        self.get_server_connection().abort()
        self.assertRaises(
            ConnectionLost, self.run_awaitable, self.ann.ask("lobby.create", game="chess")
        )
        self.assertEqual(len(self.run_awaitable(self.ann.ask("lobby.list"))["matches"]), 1)

    def test_missed_events_arrive_once_and_in_order_after_match_ends(self):
        connection = self.get_server_connection()
        self.patch(connection.handler, "deliver_event", lambda event: None)
        for text in "ab":
            self.bob.expect_ok(f"{self.match} game.action", type="post", text=text)
        self.bob.expect_ok(f"{self.match} game.action", type="resign")
        self.restart_server()
        events = self.read_events_until(self.ann, "game.over")
        self.assertEqual(
            [event.data["seq"] for event in events if "seq" in event.data], [2, 3, 4, 5]
        )

    def test_outdated_turn_returns_none(self):
        turn = self.run_awaitable(anext(self.ann.turns()))
        self.bob.expect_ok(f"{self.match} game.action", type="resign")
        self.assertIsNone(self.run_awaitable(turn.act("post", text="late")))

    def test_client_does_not_reconnect_after_takeover(self):
        token = self.create_account("cy").account_token
        first = self.connect_client(account_token=token)
        second = self.connect_client(account_token=token)
        self.assertRaises(errors.Replaced, self.run_awaitable, anext(first.turns()))
        self.assertRaises(errors.Replaced, self.run_awaitable, first.ask("session.who"))
        self.run_awaitable(second.ask("session.who"))

    def test_client_logs_in_again_if_session_has_ended(self):
        self.data = self.directory / "other"
        self.restart_server()
        self.assertEqual(
            self.read_events_until(self.ann, "client.reconnected")[-1].data, {"matches": []}
        )

    def test_client_handles_reused_match_ids(self):
        turn = self.run_awaitable(anext(self.ann.turns()))
        self.run_awaitable(turn.act("post", text="a"))
        self.data = self.directory / "other"
        self.restart_server()
        self.assertIsNone(self.run_awaitable(turn.act("post", text="b")))
        self.run_awaitable(self.ann.quick_match("connect4"))
        bob = self.create_guest("bob")
        bob.expect_ok("lobby.join", game="connect4")
        bob.expect_ok("lobby.ready")
        self.assertEqual(
            self.run_awaitable(self.run_awaitable(anext(self.ann.turns())).move(3))["seq"], 2
        )

    def test_turn_repeats_after_rejection_and_expires_after_timer(self):
        turn = self.run_awaitable(anext(self.ann.turns()))
        self.assertRaises(errors.BadData, self.run_awaitable, turn.act("post"))
        self.assertEqual(self.run_awaitable(anext(self.ann.turns())), turn)
        reply = self.run_awaitable(
            self.ann.ask("lobby.create", game="dice", options={"seconds": 0.2})
        )
        match = reply["match"]
        self.bob.expect_ok(f"{match} lobby.join")
        self.run_awaitable(self.ann.ask("lobby.start", match))
        turn = self.run_awaitable(anext(self.ann.turns()))
        while self.read_events_until(self.ann, "game.event")[-1].data["type"] != "timer":
            pass
        self.bob.move(match, "roll")
        self.assertIsNone(self.run_awaitable(turn.move("roll")))

    def test_close_ends_turn_iteration(self):
        async def count_turns():
            return len([turn async for turn in self.ann.turns()])

        result = self.start_coroutine(count_turns())
        self.ann.close()
        self.assertEqual(self.wait_for_result(result), 1)


class TlsTests(ClientTestCase):
    def start_tls_server(self, name):
        self.patch(tls, "_get_default_clock", lambda: self.reactor)
        root = issue_certificate(self.directory, name)
        files = {
            "certificate": f"{self.directory}/chain.pem",
            "private_key": f"{self.directory}/key.pem",
        }
        self.start_server(telnet=("tls:0",), web=("tls:0",), **files)
        return root

    def get_connect_error(self, url, **options):
        return str(self.assertRaises(ConnectionFailed, self.connect_client, url, **options))

    def test_certificate_must_be_trusted_and_match_host_name(self):
        path = self.start_tls_server("localhost")
        for scheme in ("tls", "wss"):
            url = self.get_url(scheme, "localhost")
            self.assertEqual(self.connect_client(url, player=scheme, ca_file=path).player, scheme)
            self.assertIn("not trusted", self.get_connect_error(url))
            self.assertIn("host name", self.get_connect_error(self.get_url(scheme), ca_file=path))
        self.assertIn(
            "No such file", self.get_connect_error(url, ca_file=self.directory / "missing")
        )

    def test_certificate_may_be_for_ip_address(self):
        path = self.start_tls_server("127.0.0.1")
        self.assertEqual(self.connect_client(self.get_url("tls"), ca_file=path).player, "ann")
