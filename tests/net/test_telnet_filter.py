"""What real telnet clients send besides lines."""

from hypothesis import given
from hypothesis import strategies as st
from twisted.trial.unittest import SynchronousTestCase

from gamesrv.net.telnet_filter import TelnetFilter
from tests.support.cases import FakeClockTestCase, SocketTestCase
from tests.support.text_client import run_in_terminal
from tests.support.transports import ReadTimeoutError

PUTTY = bytes.fromhex("fffb1f fffb20 fffb18 fffb27 fffd01 fffb03 fffd03")
WINDOW_SIZE = bytes.fromhex("fffa1f 00ffff 000a fff0")


class FilterTests(SynchronousTestCase):
    @given(st.lists(st.sampled_from(b"\xff\xff\xfa\xf0\xfb\xfd\xf4\r\0\na")).map(bytes), st.data())
    def test_result_is_independent_of_fragmentation(self, stream, data):
        offset, split_filter = data.draw(st.integers(0, len(stream))), TelnetFilter()
        first, second = split_filter.feed(stream[:offset]), split_filter.feed(stream[offset:])
        joined = first[0] + second[0], first[1] + second[1]
        self.assertEqual(joined, TelnetFilter().feed(stream)[:2])


class TypingTests(FakeClockTestCase):
    def send_keys(self, keys):
        """Send `keys` one byte at a time, and return all output."""
        transport, output = self.open_transport("telnet"), b""
        transport.receive()
        for key in keys:
            transport.send(bytes([key]))
        try:
            while data := transport.receive():
                output += data
        except ReadTimeoutError:
            transport.close()
            return output
        raise AssertionError("the connection was closed")

    def test_options_are_refused_and_line_is_intact(self):
        output = self.send_keys(
            PUTTY + b"REQ 1 session.log" + WINDOW_SIZE + b'in {"player":"ann"}\r\n'
        )
        refusals = bytes.fromhex("fffe1f fffe20 fffe18 fffe27 fffc01 fffe03 fffc03")
        self.assertTrue(output.startswith(refusals + b"RES 1 OK "), output)

    def test_wont_and_dont_get_no_reply(self):
        self.assertEqual(self.send_keys(b"\xff\xfc\x01\xff\xfe\x01PING\n"), b"PONG\r\n")

    def test_editing_keys_are_applied(self):
        for keys in ("\bPIM\bNG", "\x7fPI\u20ac\x7fNG", "oops\x15PING", "oops\x03PI\x04NG"):
            self.assertEqual(self.send_keys(keys.encode() + b"\r\0"), b"PONG\r\n")

    def test_each_ctrl_c_gets_its_timing_mark(self):
        output = self.send_keys(b"oops\xff\xf4\xff\xfd\x06" * 2 + b"PING\r\n")
        self.assertEqual(output, b"\xff\xfc\x06" * 2 + b"PONG\r\n")

    def test_any_byte_after_iac_leaves_a_working_session(self):
        for command in [*(bytes([byte]) for byte in range(256)), b"\xfa\xff\xf0"]:
            output = self.send_keys(b"\xff" + command + b"\xff\xf0\n\nPING\n")
            self.assertTrue(output.endswith(b"PONG\r\n"), command)

    def test_long_subnegotiation_is_discarded(self):
        subnegotiation = b"\xff\xfa\x27" + b"x\xff\xff" * 200 + b"\xff\xf0"
        self.assertEqual(self.send_keys(b"PI" + subnegotiation + b"NG\n"), b"PONG\r\n")

    def test_unterminated_subnegotiation_ends_at_line_ending(self):
        self.assertTrue(
            self.send_keys(b"\xff\xfa" + b"x" * 200 + b"\nPING\n").endswith(b"PONG\r\n")
        )


class RealTelnetTests(SocketTestCase):
    def test_login_after_backspace_and_ctrl_c(self):
        ann = run_in_terminal(self, "telnet", "telnet")
        ann.read_until("session.welcome")
        ann.transport.send(b"oops\x03")
        ann.read_until("^C")
        ann.send_line('REQ 1 session.login {"player":"amm\x7f\x7fnn"}', '"player":"ann"}')
