"""Replays a recording of two scripted clients and itszn's usc-multiplayer-server (MIT)."""

import json
from pathlib import Path

from tests.support.cases import SocketTestCase
from tests.usc.usc_client import UscClient

RANDOM_FIELDS = ("userid", "id", "uid", "host", "owner", "join_token")


class RecordingTests(SocketTestCase):
    settings = {"usc": ("0",)}

    def test_packets_and_their_order_match_recording(self):
        self.actual_ids = {}
        """The value that this server uses for each recorded value of RANDOM_FIELDS."""
        clients = {name: UscClient(self.open_transport("usc")) for name in "ab"}
        last_topic = None
        for line in (Path(__file__).parent / "recording.jsonl").read_text().splitlines():
            record = json.loads(line)
            client, packet = clients[record["who"]], record["msg"]
            if record["dir"] == "send":
                last_topic = packet["topic"]
                if "id" in packet:
                    packet["id"] = self.actual_ids.get(packet["id"], packet["id"])
                client.send(**packet)
            # Two defects of that server are not reproduced: a scoreboard that omits the last
            # player to finish, and null for an empty room list.
            elif (last_topic, packet["topic"]) != ("room.score.final", "game.scoreboard"):
                if packet.get("rooms", []) is None:
                    packet["rooms"] = []
                self.assert_equivalent(client.read_packet(), packet)
        for client in clients.values():
            client.send("server.chat.send", message="/help")
            self.assertEqual(client.read_packet()["topic"], "server.chat.received")
        self.assertEqual(len(set(self.actual_ids.values())), len(self.actual_ids))

    def assert_equivalent(self, actual, expected, key=None):
        if isinstance(expected, dict):
            self.assertEqual(actual.keys(), expected.keys())
            for name in expected:
                self.assert_equivalent(actual[name], expected[name], name)
        elif isinstance(expected, list):
            for pair in zip(actual, expected, strict=True):
                self.assert_equivalent(*pair)
        elif key in RANDOM_FIELDS:
            self.assertEqual(len(actual), len(expected))
            self.assertEqual(actual, self.actual_ids.setdefault(expected, actual))
        else:
            self.assertEqual(actual, expected, key)
            self.assertEqual(type(actual) is bool, type(expected) is bool, key)
