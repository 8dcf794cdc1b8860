"""Line endings and ECHO negotiation on the text port."""

from hypothesis import given
from hypothesis import strategies as st
from twisted.trial.unittest import SynchronousTestCase

from gamesrv.adapters.text.keyboard import KeyboardFilter
from gamesrv.net.echo import EchoOption
from tests.support.cases import FakeClockTestCase, SocketTestCase
from tests.support.text_client import run_in_terminal

LINE_ENDINGS = (b"\n", b"\r\n", b"\r\0", b"\n\r", b"\r", b"\r\0\n")
WILL_ECHO, WONT_ECHO = b"\xff\xfb\x01", b"\xff\xfc\x01"
DO_ECHO, DONT_ECHO = b"\xff\xfd\x01", b"\xff\xfe\x01"


class FilterTests(SynchronousTestCase):
    @given(
        st.lists(st.sampled_from([b"", b"a", b"b c"]), max_size=6),
        st.sampled_from(LINE_ENDINGS),
        st.sets(st.integers(0, 30)),
        st.sampled_from([b"", DO_ECHO]),
    )
    def test_each_ending_yields_one_line_in_any_fragmentation(
        self, lines, ending, split_offsets, command
    ):
        stream, input_filter, text = ending.join([*lines, b""]), KeyboardFilter(EchoOption()), b""
        offsets = sorted(split_offsets)
        for start, end in zip([0, *offsets], [*offsets, None], strict=True):
            text += input_filter.feed(stream[start:end] + command)[0]
        self.assertEqual(text, b"\n".join([*lines, b""]))


class LoginTests(FakeClockTestCase):
    def setUp(self):
        super().setUp()
        self.create_account("ann").close()

    def test_password_login_accepts_each_line_ending(self):
        for ending in LINE_ENDINGS:
            data = ending.join([b"ann", b"ann!", b""])
            for chunks in ([data], [bytes([byte]) for byte in data]):
                transport = self.create_text_client().transport
                for chunk in chunks:
                    transport.send(chunk)
                self.assertIsNotNone(self.session_registry.find_by_name("ann").connection, ending)
                transport.close()

    def test_long_subnegotiation_is_not_part_of_password(self):
        transport = self.create_text_client().transport
        transport.send(b"ann\r\nan\xff\xfa\x27" + b"x\xff\xff" * 1000 + b"\xff\xf0n!\r\n")
        self.assertIsNotNone(self.session_registry.find_by_name("ann").connection)


class EchoTests(FakeClockTestCase):
    def assert_negotiation(self, *steps):
        """Each step is the client's input, and the ECHO commands that it expects in response."""
        self.start_server(server_password="sesame")
        transport = self.create_text_client().transport
        for index, (data, expected) in enumerate(steps):
            transport.clear()
            transport.send(data)
            commands = [b"\xff" + command[:2] for command in transport.value().split(b"\xff")[1:]]
            self.assertEqual(b"".join(commands), expected, f"step {index}")

    def test_do_is_rejected_and_dont_is_not_answered(self):
        self.assert_negotiation((DO_ECHO, WONT_ECHO), (DONT_ECHO, b""), (DO_ECHO, WONT_ECHO))

    def test_acknowledgements_are_not_answered(self):
        self.assert_negotiation(
            (b"ann\n", WILL_ECHO),
            (DO_ECHO, b""),
            (DO_ECHO, b""),
            (b"sesame\n", WONT_ECHO),
            (DONT_ECHO, b""),
            (DO_ECHO, WONT_ECHO),
        )

    def test_delayed_acknowledgements_do_not_reveal_the_next_password(self):
        self.assert_negotiation(
            (b"register ann\nsesame\n", WILL_ECHO + WONT_ECHO + WILL_ECHO),
            (DO_ECHO + DONT_ECHO + DO_ECHO, b""),
            (b"password\n", WONT_ECHO + WILL_ECHO),
        )

    def test_client_may_reject_echo(self):
        self.assert_negotiation(
            (b"ann\n", WILL_ECHO), (DONT_ECHO, b""), (b"sesame\n", b""), (DO_ECHO, WONT_ECHO)
        )

    def test_client_may_reject_echo_after_password(self):
        self.assert_negotiation(
            (b"ann\nsesame\n", WILL_ECHO + WONT_ECHO), (DONT_ECHO, b""), (DO_ECHO, WONT_ECHO)
        )

    def test_client_may_toggle_echo_at_password_prompt(self):
        self.assert_negotiation(
            (b"ann\n", WILL_ECHO), (DO_ECHO, b""), (DONT_ECHO, WONT_ECHO), (DO_ECHO, WILL_ECHO)
        )


class RealClientTests(SocketTestCase):
    def test_telnet_keeps_local_editing_after_requesting_character_mode(self):
        ann = run_in_terminal(self, "telnet")
        ann.read_until("Your name: ")
        ann.transport.send(b"\x1d")
        ann.read_until("telnet> ")
        ann.send_line("mode character", "mode character")
        # The server's reply to this line follows its reply to the negotiation.
        ann.send_line("ann", "or help.\n")
        ann.transport.send(b"registex")
        ann.read_until("registex")
        ann.send_line("\x7fr", "A password for ann: ")
        ann.send_line("swordfisx\x7fh", "The same again: ")
        ann.send_line("swordfish", "ann is registered.")
        ann.transport.send(b"who")
        ann.read_until("who")
        self.assertNotIn(b"swordfis", ann.screen)
        self.create_guest("ann", password="swordfish")
