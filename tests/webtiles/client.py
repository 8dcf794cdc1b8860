"""A Webtiles client for tests. It fails on any frame that dcss-api could not parse."""

import json
import zlib
from contextlib import suppress

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from tests.support.client import ConnectionClosedError
from tests.support.transports import ReadTimeoutError


class WebtilesClient:
    def __init__(self, transport, query="", subprotocols=None):
        self.transport = transport
        uri = parse_uri(f"ws://localhost/socket{query}")
        self.protocol = ClientProtocol(uri, subprotocols=subprotocols, max_size=None)
        self.protocol.send_request(self.protocol.connect())
        self._inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        self.batches, self._unread = [], []
        transport.send(b"".join(self.protocol.data_to_send()))
        while self.protocol.state is State.CONNECTING:
            self._read_frames()
        self.lobby = self.read_until("lobby_complete")

    def send(self, msg, **fields):
        self.send_text(json.dumps({"msg": msg, **fields}, indent=1))

    def send_text(self, text):
        self.protocol.send_text(text.encode())
        self.transport.send(b"".join(self.protocol.data_to_send()))

    def read_until(self, msg, **fields):
        """Return all messages up to and including the first that matches."""
        messages = []
        while not messages or not ({"msg": msg} | fields).items() <= messages[-1].items():
            while not self._unread:
                self._read_frames()
            messages.append(self._unread.pop(0))
        return messages

    def wait_for_message(self, msg, **fields):
        return self.read_until(msg, **fields)[-1]

    def take_messages(self, msg=None):
        """For a fake clock: consume all received messages, and return those named `msg`, or all."""
        with suppress(ReadTimeoutError, ConnectionClosedError):
            while True:
                self._read_frames()
        messages, self._unread = self._unread, []
        return [message for message in messages if msg in (None, message["msg"])]

    def register(self, name):
        self.send("register", username=name, password=f"{name}!", email="")
        self.wait_for_message("set_game_links")
        return self

    def login(self, name):
        self.send("login", username=name, password=f"{name}!")
        self.wait_for_message("set_game_links")
        return self

    def play(self, game):
        self.send("play", game_id=game)
        return self.wait_for_message("map")

    def send_line(self, line):
        self.send("input", text=f"{line}\r")

    def _read_frames(self):
        if not (data := self.transport.receive()):
            raise ConnectionClosedError
        self.protocol.receive_data(data)
        for frame in self.protocol.events_received():
            if isinstance(frame, Frame) and frame.opcode is not Opcode.CLOSE:
                assert frame.opcode is (Opcode.TEXT if self.protocol.subprotocol else Opcode.BINARY)
                text = bytes(frame.data)
                if frame.opcode is Opcode.BINARY:
                    text = self._inflater.decompress(text + b"\0\0\xff\xff")
                assert len(text) <= 1_000_000
                self.batches.append([message["msg"] for message in json.loads(text)["msgs"]])
                self._unread += json.loads(text)["msgs"]
