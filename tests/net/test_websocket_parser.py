"""What the WebSocket code assumes about Autobahn, and where it must agree with it."""

from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from autobahn.websocket.protocol import WebSocketProtocol
from hypothesis import given
from hypothesis import strategies as st

from gamesrv.net.frames import parse_short_frame
from gamesrv.net.websocket_parser import WebSocketParser
from tests.support.cases import FakeClockTestCase
from tests.support.client import WebSocketFraming
from tests.support.transports import MemoryTransport

PAYLOADS = st.binary(max_size=130) | st.text(max_size=130).map(str.encode)


def build_frame(first_byte, mask, payload):
    size = len(payload)
    length = bytes([0x80 + size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    masked = bytes(byte ^ mask[index % 4] for index, byte in enumerate(payload))
    return bytes([first_byte]) + length + mask + masked


class RecordingProtocol(WebSocketServerProtocol):
    def onOpen(self):
        self.messages = []

    def onMessage(self, payload, isBinary):
        self.messages.append((payload, isBinary))


class AutobahnTests(FakeClockTestCase):
    def parse_with_autobahn(self, data):
        factory = WebSocketServerFactory(reactor=self.clock)
        factory.protocol = RecordingProtocol
        transport = MemoryTransport(self.clock, factory.buildProtocol(None), "127.0.0.1")
        WebSocketFraming(transport)
        transport.send(data)
        return transport.protocol.messages

    def test_short_frame_reader_agrees_with_autobahn(self):
        @given(
            st.just(0x81) | st.integers(0, 255),
            st.binary(min_size=4, max_size=4),
            PAYLOADS,
            st.sampled_from(["intact", "intact", "truncated", "extended", "unmasked"]),
        )
        def check(first_byte, mask, payload, change):
            frame = build_frame(first_byte, mask, payload)
            data = {
                "intact": frame,
                "truncated": frame[:-1],
                "extended": frame + b"\x81",
                "unmasked": bytes([first_byte, frame[1] & 0x7F]) + frame[2:],
            }[change]
            is_one_short_frame = change == "intact" and len(payload) < 126
            is_text = self.parse_with_autobahn(data) == [(payload, False)]
            expected = payload if is_one_short_frame and is_text else None
            self.assertEqual(parse_short_frame(data), expected)

        check()

    def test_autobahn_has_the_methods_that_are_called_or_overridden(self):
        called = {"processData", "consumeData", "processControlFrame", "sendCloseFrame"}
        overridden = {name for name in vars(WebSocketParser) if name.startswith("onFrame")}
        expected = called | overridden | {"onCloseFrame", "sendData"}
        self.assertLessEqual(expected, set(vars(WebSocketProtocol)))

    def test_class_options_override_factory_options(self):
        protocol = self.connect("ws").transport.protocol
        for option in ("applyMask", "utf8validateIncoming", "failByDrop", "webStatus"):
            self.assertIs(getattr(protocol, option), False)
