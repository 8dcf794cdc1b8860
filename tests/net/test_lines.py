"""The line protocol on real sockets. Every test runs on both transports."""

import json
import re

from websockets.frames import CloseCode

from tests.support.cases import SocketTestCase
from tests.support.client import Client, Event, Reply

LIMIT = 65_536


def pad_request(size):
    return b"REQ 1 session.help {}".ljust(size)


class LineChecks:
    def setUp(self):
        super().setUp()
        self.client = self.connect()

    def send_and_read_line(self, line):
        self.client.send(line)
        return self.client.read_line()

    def test_welcome_is_first_message(self):
        welcome = self.open_client().read_message()
        self.assertEqual(welcome.command, "session.welcome")
        self.assertEqual(
            list(welcome.data), ["version", "games", "guests", "registration", "locked", "hint"]
        )
        self.assertLessEqual({"battleship", "connect4", "tic-tac-toe"}, {*welcome.data["games"]})

    def test_reply_and_event_formats(self):
        line = self.send_and_read_line('REQ 1 session.login {"player": "ann"}')
        self.assertRegex(line, r'^RES 1 OK \{"session_token":"[\w-]{32}","player":"ann"\}$')
        bob = self.create_guest("bob")
        match = self.start_match("connect4", self.client, bob)
        self.assertNotIn(".", match)
        move = f'REQ 7 {match} game.action {{"type": "move", "move": 4}}'
        self.assertEqual(self.send_and_read_line(move), 'RES 7 OK {"seq":2,"turn":["bob"]}')
        self.assertEqual(
            self.send_and_read_line(move),
            """RES 7 ERR NOT_YOUR_TURN {"reason":"It is bob's turn."}""",
        )
        event_data = '{"type":"move","player":"ann","move":4,"seq":2,"turn":["bob"]}'
        self.assertEqual(bob.read_line(), f"EVT {match} game.action {event_data}")

    def test_request_id_is_any_word_without_dot_and_is_echoed(self):
        for request_id in ("007", "m42", "OK", "\u00e9{x}", "x" * 64):
            line = self.send_and_read_line(f"REQ {request_id} session.help")
            self.assertTrue(line.startswith(f"RES {request_id} OK "), line)

    def test_first_word_with_dot_is_command(self):
        self.client.login("ann")
        self.client.expect_ok("lobby.create", game="connect4", name="a.b c.d")
        self.assertIn("'a.b'", self.client.expect_error("UNKNOWN_COMMAND", "m1 a.b"))
        self.client.expect_ok("m1 lobby.ready")

    def test_data_is_optional_and_allows_any_order_and_whitespace(self):
        line = self.send_and_read_line(
            'REQ 1 session.login   {  "views" : false ,\t"player":"ann" }  '
        )
        self.assertTrue(line.startswith("RES 1 OK "))
        self.client.expect_ok("lobby.join", game="connect4")
        self.client.take_events()
        self.assertEqual(self.send_and_read_line("REQ 2 lobby.ready"), "RES 2 OK {}")

    def test_quotes_and_newlines_in_text_stay_escaped(self):
        match = self.start_match("wall", self.client.login("ann"), self.create_guest("bob"))
        text = 'say "hi"\r\n\u20ac\x1b\x9b'
        self.assertEqual(
            self.client.expect_ok(f"{match} game.action", type="post", text=text)["shown"], text
        )

    def test_command_names_are_case_sensitive(self):
        self.assertIn("game.action", self.client.expect_error("UNKNOWN_COMMAND", "m1 Game.Action"))

    def test_data_other_than_one_object_is_bad_line(self):
        for data in ("4", '"ann"', "[]", "{} {}", '{"player":', "player=ann"):
            self.client.send(f"REQ 5 session.login {data}")
            error = self.client.expect_event("session.error")
            self.assertEqual((error["code"], error["id"]), ("BAD_LINE", "5"))
        self.client.login("ann")

    def test_line_that_is_not_a_request_is_bad_line(self):
        for line in ("RES 1 OK", "EVT session.welcome {}", "hello"):
            self.client.send(line)
            error = self.client.expect_event("session.error")
            self.assertEqual((error["code"], "id" in error), ("BAD_LINE", False))

    def test_ping_gets_pong_before_login_and_pong_gets_nothing(self):
        self.client.send("PONG")
        self.assertEqual(self.send_and_read_line("PING"), "PONG")

    def test_replies_keep_order_and_precede_their_events(self):
        requests = [
            'REQ a session.login {"player":"ann"}',
            'REQ b lobby.create {"game":"connect4","password":"takes a while"}',
            "REQ c nonsense",
            "REQ d lobby.ready",
            "PING",
        ]
        self.client.transport.send(
            b"".join(self.client.framing.encode_line(r.encode()) for r in requests)
        )
        messages = [self.client.read_message() for _ in range(7)]
        self.assertEqual(
            [m.id if type(m) is Reply else m.command if type(m) is Event else m for m in messages],
            ["a", "b", "lobby.update", "session.error", "d", "lobby.update", "PONG"],
        )

    def test_lines_are_parsed_in_any_fragmentation(self):
        lines = ['REQ 1 session.help {"command":"\u20ac."}'.encode(), b"PING"]
        size = len(b"".join(map(self.client.framing.encode_line, lines)))
        for offset in range(1, size):
            data = b"".join(map(self.client.framing.encode_line, lines))
            self.client.transport.send(data[:offset])
            self.client.transport.send(data[offset:])
            self.assertIn("'\u20ac.'", self.client.read_reply().data["reason"])
            self.assertEqual(self.client.read_line(), "PONG")

    def test_line_at_length_limit_is_accepted(self):
        self.assertTrue(self.send_and_read_line(pad_request(LIMIT)).startswith("RES 1 OK"))

    def test_line_over_length_limit_closes_with_error(self):
        for size in (LIMIT + 1, LIMIT + 2, 4_000_000):
            client = self.connect()
            lines = [b"PING", pad_request(size), b"PING"]
            client.transport.send(b"".join(map(client.framing.encode_line, lines)))
            self.assertEqual(client.read_line(), "PONG")
            self.assertEqual(client.read_message().data["code"], "LINE_TOO_LONG")
            line_count = len(client.transcript)
            self.assertTrue(client.is_closed())
            self.assertEqual(client.transcript[line_count:], [])

    def test_session_survives_line_too_long(self):
        self.client.login("ann").send(pad_request(LIMIT + 1))
        self.assertTrue(self.client.is_closed())
        self.assertEqual(self.resume_session(self.client).resumed["player"], "ann")

    def test_resume_closes_previous_connection(self):
        again = self.resume_session(self.client.login("ann"))
        self.assertEqual(self.client.expect_event("session.error")["code"], "REPLACED")
        self.assertTrue(self.client.is_closed())
        self.client.close()
        self.wait_until(lambda: len(self.factory.connections) == 1)
        self.assertTrue(again.expect_ok("session.who", player="ann")["online"])

    def test_stop_closes_with_unavailable(self):
        self.service.stopService()
        self.service = None
        self.assertEqual(self.client.expect_event("session.error")["code"], "UNAVAILABLE")
        self.assertTrue(self.client.is_closed())


class TelnetLineTests(LineChecks, SocketTestCase):
    transport = "telnet"

    def test_each_line_ending_gives_one_reply_in_any_fragmentation(self):
        for end in (b"\n", b"\r\n", b"\r\0", b"\n\r"):
            data = b"REQ 1 session.help" + end + end + b" \t" + end + b"PING" + end
            for offset in range(len(data)):
                self.client.transport.send(data[:offset])
                self.client.transport.send(data[offset:])
                self.assertEqual(
                    (self.client.read_message().code, self.client.read_line()), ("OK", "PONG")
                )

    def test_bare_cr_is_json_whitespace(self):
        self.client.send('REQ 1 session.login {"player":\r"ann"}')
        self.assertEqual(self.client.read_reply().code, "OK")

    def test_line_ending_does_not_count_towards_limit(self):
        self.client.transport.send(pad_request(LIMIT) + b"\r")
        self.client.transport.send(b"\n")
        self.assertEqual(self.client.read_reply().code, "OK")

    def test_unterminated_line_is_rejected_at_limit(self):
        self.client.transport.send(b"x" * 2 * LIMIT)
        self.assertEqual(self.client.expect_event("session.error")["code"], "LINE_TOO_LONG")

    def test_output_is_crlf_lines_without_control_characters(self):
        transport = self.open_transport("telnet")
        transport.send('REQ 1 a.\u009b\nREQ 2 session.login {"player":"a"}\nPING\n'.encode())
        self.start_match("wall", self.client.login("ann"), self.create_guest("bob"))
        transport.send(b"REQ 3 m1 game.watch\n")
        self.client.expect_ok("m1 game.action", type="post", text="\x1b[2J\x9b2J\xff")
        output = b""
        while b"shown" not in output:
            output += transport.receive()
        self.assertRegex(output.decode(), r"\A([^\x00-\x1f\x80-\x9f]+\r\n)+\Z")


class WebSocketLineTests(LineChecks, SocketTestCase):
    transport = "ws"

    def send_frames(self):
        self.client.transport.send(self.client.framing.take_output())

    def test_binary_or_multiline_message_is_bad_line(self):
        for line in ("PING\n", "REQ 1 session.help\nPING", ""):
            self.client.send(line)
            self.assertEqual(self.client.expect_event("session.error")["code"], "BAD_LINE")
        self.client.framing.protocol.send_binary(b"REQ 9 session.help")
        self.send_frames()
        error = self.client.expect_event("session.error")
        self.assertEqual((error["id"], "binary" in error["reason"]), ("9", True))
        self.assertEqual(self.send_and_read_line("PING"), "PONG")

    def test_fragments_form_one_line_around_a_ping(self):
        protocol = self.client.framing.protocol
        protocol.send_text(b"REQ \xc3", fin=False)
        protocol.send_ping(b"hi")
        protocol.send_continuation(b"", fin=False)
        protocol.send_continuation(b"\xa9 session.help", fin=True)
        self.send_frames()
        self.assertEqual(self.client.read_reply()[:2], ("\u00e9", "OK"))
        self.assertEqual([opcode.name for opcode in self.client.framing.control_frames], ["PONG"])

    def test_fragments_count_towards_the_limit_together(self):
        protocol = self.client.framing.protocol
        protocol.send_text(pad_request(LIMIT), fin=False)
        protocol.send_continuation(b" ", fin=True)
        self.send_frames()
        self.assertEqual(self.client.expect_event("session.error")["code"], "LINE_TOO_LONG")
        self.assertTrue(self.client.is_closed())
        self.assertEqual(protocol.close_rcvd.code, CloseCode.MESSAGE_TOO_BIG)

    def test_invalid_frame_closes_with_1002(self):
        self.client.transport.send(b"\x81\x04PING")
        self.assertTrue(self.client.is_closed())
        self.assertEqual(self.client.framing.protocol.close_rcvd.code, CloseCode.PROTOCOL_ERROR)

    def test_new_message_inside_fragmented_one_closes_with_1002(self):
        self.client.transport.send(b"\x01\x81\0\0\0\0P")
        self.client.transport.send(b"\x81\x84\0\0\0\0PING")
        self.assertTrue(self.client.is_closed())
        self.assertEqual(self.client.framing.protocol.close_rcvd.code, CloseCode.PROTOCOL_ERROR)

    def test_remainder_of_frame_is_not_parsed_as_frame(self):
        # The remainder is first the mask and the payload, and then the payload alone.
        for start in (b"\x81\x86", b"\x81\x8a\0\0\0\0"):
            client = self.connect()
            client.transport.send(start)
            client.transport.send(b"\x81\x84\0\0\0\0PING")
            self.assertEqual(client.read_message().data["code"], "BAD_LINE")

    def test_invalid_utf8_closes_with_1007(self):
        surrogate, overlong, truncated = b"\xed\xa0\x80", b"\xc0\xaf", b"\xe2\x82"
        for payload in (b"\xff", surrogate, overlong, truncated, b"x" * 200 + b"\xff"):
            client = self.connect()
            client.send(payload)
            self.assertEqual(client.expect_event("session.error")["code"], "BAD_LINE")
            self.assertTrue(client.is_closed())
            self.assertEqual(client.framing.protocol.close_rcvd.code, CloseCode.INVALID_DATA)

    def test_requests_before_invalid_utf8_are_answered_and_later_ones_are_not_run(self):
        lines = [b"REQ 1 session.help", b"\xff", b'REQ 2 session.login {"player":"ann"}']
        self.client.transport.send(b"".join(map(self.client.framing.encode_line, lines)))
        self.assertEqual(self.client.read_reply()[:2], ("1", "OK"))
        self.assertTrue(self.client.is_closed())
        self.assertIsNone(self.session_registry.find_by_name("ann"))

    def test_invalid_utf8_closes_a_webtiles_socket_too(self):
        client = Client(self.open_transport("ws"), "ws", path="/socket")
        client.send(b"\xff")
        self.assertTrue(client.is_closed())
        self.assertEqual(client.framing.protocol.close_rcvd.code, CloseCode.INVALID_DATA)

    def test_close_frame_is_answered(self):
        self.client.framing.protocol.send_close(1000)
        self.send_frames()
        self.assertTrue(self.client.is_closed())
        self.assertEqual(self.client.framing.protocol.close_rcvd.code, 1000)

    def test_each_frame_length_encoding_is_decodable(self):
        match = self.start_match("wall", self.client.login("ann"), self.create_guest("bob"))
        for size in (*range(70, 90), 60_000):
            noise = self.client.expect_ok(f"{match} game.action", type="shout", size=size)["noise"]
            self.assertEqual(len(noise), size)


class MixedTests(SocketTestCase):
    def test_telnet_and_websocket_clients_finish_each_game(self):
        clients = [
            self.create_guest("ann", "telnet", views=True),
            self.create_guest("bob", "ws", views=True),
        ]
        for game in ("tic-tac-toe", "connect4", "battleship"):
            match = self.start_match(game, *clients)
            for client in clients if game == "battleship" else ():
                client.expect_ok(f"{match} game.action", type="place", ships="random")
            turn = ["ann"]
            while turn:
                mover = clients[turn == ["bob"]]
                turn = mover.move(match, mover.expect_ok(f"{match} game.state")["legal"][0])["turn"]
            first, second = (
                client.expect_event("game.over", after=("game.action",)) for client in clients
            )
            self.assertEqual((first, first["reason"]), (second, "win"))
        for line in clients[0].transcript + clients[1].transcript:
            data = re.sub(r"^[^{]*", "", line)
            self.assertEqual(data, json.dumps(json.loads(data), separators=(",", ":")))
