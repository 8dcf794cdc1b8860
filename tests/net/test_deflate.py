"""permessage-deflate, against an independent client."""

import re
import tracemalloc
import zlib

from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory

from gamesrv.net.deflate import MAX_FINAL_BLOCKS
from tests.support.cases import FakeClockTestCase
from tests.support.client import Client
from tests.web.test_http import HANDSHAKE


def build_frame(payload):
    """A compressed text frame, with a mask of zeros."""
    length = len(payload)
    size = bytes([0x80 + length]) if length < 126 else b"\xfe" + length.to_bytes(2)
    return b"\xc1" + size + bytes(4) + payload


def compress_final_block(data, history=b""):
    compressor = zlib.compressobj(wbits=-15, zdict=history)
    return compressor.compress(data) + compressor.flush(zlib.Z_FINISH)


class DeflateTests(FakeClockTestCase):
    settings = {"compress": True}

    def connect_with_deflate(self, **offer_options):
        client = Client(
            self.open_transport("ws"),
            "ws",
            extensions=[ClientPerMessageDeflateFactory(**offer_options)],
        )
        client.expect_event("session.welcome")
        return client

    def test_compression_needs_option_and_acceptable_offer(self):
        self.assertEqual(len(self.connect_with_deflate().framing.protocol.extensions), 1)
        self.assertEqual(
            self.connect_with_deflate(server_max_window_bits=9).framing.protocol.extensions, []
        )
        self.start_server(compress=False)
        self.assertEqual(self.connect_with_deflate().login("ann").framing.protocol.extensions, [])

    def test_messages_are_compressed_losslessly_in_both_directions(self):
        ann, bob = (
            self.connect_with_deflate(server_max_window_bits=15).login("ann"),
            self.create_guest("bob", "ws"),
        )
        match = self.start_match("wall", ann, bob)
        for text in ("é" * 5000, "short", "é" * 5000):
            ann.expect_ok(f"{match} game.action", type="post", text=text)
            bob.expect_ok(f"{match} game.action", type="post", text=text)
            self.assertLess(len(ann.transport.value()), 300)
            self.assertEqual(ann.expect_event("game.action")["text"], text)

    def test_inflation_stops_at_length_limit(self):
        ann = self.connect_with_deflate()
        ann.send("PING".ljust(65_536))
        self.assertEqual(ann.read_message(), "PONG")
        bomb = ann.framing.encode_line(b" " * 30_000_000)
        self.assertLess(len(bomb), 65_536)
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        ann.transport.send(bomb)
        self.assertLess(tracemalloc.get_traced_memory()[1], 2_000_000)
        self.assertEqual(ann.expect_event("session.error")["code"], "LINE_TOO_LONG")

    def negotiate_extensions(self, offers):
        transport = self.open_transport("ws")
        headers = f"Host: localhost\r\n{HANDSHAKE}Sec-WebSocket-Extensions: {offers}\r\n"
        transport.send(f"GET /ws HTTP/1.1\r\n{headers}\r\n".encode())
        response = transport.receive()
        self.assertEqual(response.split()[1], b"101", offers)
        return re.findall(rb"Sec-WebSocket-Extensions: ([\w-]+)", response)

    def test_unacceptable_offer_is_declined_and_the_next_is_considered(self):
        for offer in (
            "permessage-deflate; unknown",
            "permessage-deflate; server_max_window_bits=8",
            "permessage-deflate; server_max_window_bits",
            "permessage-deflate; client_max_window_bits=16",
            "permessage-deflate; client_max_window_bits=010",
            "permessage-deflate; server_no_context_takeover=1",
            "permessage-deflate; client_no_context_takeover; client_no_context_takeover",
            "permessage-bzip2; unknown",
        ):
            self.assertEqual(self.negotiate_extensions(offer), [], offer)
            accepted = self.negotiate_extensions(f"{offer}, permessage-deflate")
            self.assertEqual(accepted, [b"permessage-deflate"], offer)

    def test_every_valid_client_window_is_accepted(self):
        for value in ("", "=8", '="15"'):
            offer = f"permessage-deflate; client_max_window_bits{value}"
            self.assertEqual(self.negotiate_extensions(offer), [b"permessage-deflate"], offer)

    def test_invalid_offer_is_declined_when_compression_is_off(self):
        self.start_server(compress=False)
        self.assertEqual(self.negotiate_extensions("permessage-deflate; unknown"), [])

    def test_blocks_after_a_final_block_are_read_with_the_same_window(self):
        first, second = b'REQ abcdefgh session.login {"player":', b'"abcdefgh"}'
        payload = compress_final_block(first) + compress_final_block(second, history=first)
        for padding in (b"\0", b""):
            client = self.connect_with_deflate()
            client.transport.send(build_frame(payload + padding))
            self.assertEqual(client.read_reply().data["player"], "abcdefgh")
            client.expect_ok("session.logout")

    def test_size_limit_covers_all_blocks(self):
        client = self.connect_with_deflate()
        client.transport.send(build_frame(compress_final_block(b" " * 40_000) * 3 + b"\0"))
        self.assertEqual(client.expect_event("session.error")["code"], "LINE_TOO_LONG")

    def test_number_of_final_blocks_is_limited(self):
        client, block = self.connect_with_deflate(), compress_final_block(b" ")
        payload = compress_final_block(b"REQ 1 session.help") + block * (MAX_FINAL_BLOCKS - 1)
        client.transport.send(build_frame(payload + b"\0"))
        self.assertEqual(client.read_reply().code, "OK")
        client.transport.send(build_frame(payload + block + b"\0"))
        self.assertTrue(client.is_closed())
        self.assertEqual(client.framing.protocol.close_rcvd.code, 1007)

    def test_invalid_utf8_after_inflation_closes_with_1007(self):
        client = self.connect_with_deflate()
        client.send(b"\xff")
        self.assertTrue(client.is_closed())
        self.assertEqual(client.framing.protocol.close_rcvd.code, 1007)

    def test_invalid_compressed_data_closes_with_1007(self):
        ann = self.connect_with_deflate()
        ann.transport.send(b"\xc1\x83\0\0\0\0\xff\xff\xff")
        self.advance_clock(10)
        self.assertTrue(ann.is_closed())
        self.assertEqual(ann.framing.protocol.close_rcvd.code, 1007)
