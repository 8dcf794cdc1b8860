"""A mock USC client. Like USC, it fails on a missing or mistyped field."""

import json
from contextlib import suppress

from tests.support.client import ConnectionClosedError
from tests.support.transports import ReadTimeoutError

NUMBER = (int, float)
STATISTICS = {
    **dict.fromkeys(("early", "late", "miss", "near", "crit", "flags", "median_delta"), 1),
    "gauge": 0.5,
    "mean_delta": -1.5,
    "graph": [0.5] * 256,
    "gauge_type": 0,
    "mirror": False,
}


def assert_field_types(packet, **expected_types):
    for name, expected in expected_types.items():
        assert type(packet[name]) in (expected if isinstance(expected, tuple) else (expected,)), (
            name,
            packet,
        )


def validate_packet(packet):
    topic = packet["topic"]
    for room in packet.get("rooms", ()):
        assert_field_types(room, id=str, name=str, current=int, max=int, ingame=bool, password=bool)
    for user in packet.get("users", ()):
        assert_field_types(
            user,
            id=str,
            name=str,
            **({"score": int} if topic == "game.scoreboard" else {"level": int}),
        )
        assert 0 <= user.get("score", 0) < 99_999_999
        if "score" in user and topic == "room.update":
            assert_field_types(user, score=int, combo=int, clear=int)
    if topic == "room.update":
        assert_field_types(packet, users=list, join_token=str, owner=str)
        if packet["song"] is not None:
            assert_field_types(
                packet, song=str, diff=int, level=int, chart_hash=str, audio_hash=str
            )
    if topic == "game.finalstats":
        counts = ("score", "clear", "combo", "early", "late", "miss", "near", "crit", "flags")
        assert_field_types(
            packet, **dict.fromkeys(counts, int), gauge=NUMBER, mean_delta=NUMBER, median_delta=int
        )
        assert_field_types(
            {"gauge_type": 0, "mirror": False} | packet,
            uid=str,
            name=str,
            gauge_type=int,
            mirror=bool,
        )
        assert [type(point) in NUMBER for point in packet["graph"]] == [True] * 256
    field_types = {
        "server.info": {"userid": str, "version": str, "refresh_rate": int},
        "server.chat.received": {"message": str},
        "server.error": {"error": str},
        "game.started": {"hard": bool, "mirror": bool},
    }
    assert_field_types(packet, **field_types.get(topic, {}))
    return packet


class UscClient:
    def __init__(self, transport):
        self.transport = transport
        self._buffer = b""

    def send(self, topic, **fields):
        self.transport.send(b"\1%b\n" % json.dumps({"topic": topic, **fields}).encode())

    def read_packet(self):
        while b"\n" not in self._buffer:
            if not (data := self.transport.receive()):
                raise ConnectionClosedError
            self._buffer += data
        frame, _, self._buffer = self._buffer.partition(b"\n")
        assert frame[0] == 1
        return validate_packet(json.loads(frame[1:].decode(), parse_constant=lambda word: 1 / 0))

    def wait_for_packet(self, topic):
        while (packet := self.read_packet())["topic"] != topic:
            pass
        return packet

    def take_packets(self, topic=None):
        """Consume all received packets, and return those of `topic`, or all. Fake clock only."""
        packets = []
        with suppress(ReadTimeoutError, ConnectionClosedError):
            while True:
                packets.append(self.read_packet())
        return [packet for packet in packets if topic in (None, packet["topic"])]

    def take_topics(self):
        return [packet["topic"] for packet in self.take_packets()]

    def sign_in(self, name, password=""):
        self.send("user.auth", name=name, password=password, version="v0.19")
        self.id = self.wait_for_packet("server.info")["userid"]
        self.wait_for_packet("server.rooms")
        return self

    def send_final_score(self, score, clear=2, **changes):
        self.send("room.score.final", score=score, combo=7, clear=clear, **STATISTICS | changes)
