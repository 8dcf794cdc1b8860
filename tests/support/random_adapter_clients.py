"""Clients of every adapter, which act at random in the rooms of the line protocol's clients."""

from contextlib import suppress

from tests.support.client import ConnectionClosedError
from tests.support.request_generator import GAMES, NAMES
from tests.support.text_client import TextClient
from tests.support.transports import ReadTimeoutError
from tests.tabletop.cases import WsEventClient
from tests.usc.usc_client import UscClient
from tests.webtiles.client import WebtilesClient


def is_open(client):
    return client.transport.connected and client.transport.protocol.connection.is_open


class RandomAdapterClients:
    """One client for each adapter. One that is disconnected reconnects at its next input."""

    def __init__(self, case, random):
        self._case = case
        self._random = random
        self._clients = {}
        self.seat_keys = []

    def send_random_input(self):
        adapter = self._random.choice(["text", "usc", "webtiles", "wsevent"])
        with suppress(ConnectionClosedError, ReadTimeoutError):
            client = self._clients.get(adapter)
            if client is None or not is_open(client):
                client = self._clients[adapter] = self._connect(adapter)
            if is_open(client):
                getattr(self, f"_send_{adapter}_input")(client)

    def drain_output(self):
        for client in self._clients.values():
            if isinstance(client, WsEventClient):
                client.take_events()
            elif isinstance(client, WebtilesClient):
                client.take_messages()
            elif isinstance(client, UscClient):
                client.take_packets()
            else:
                client.read_until()

    def discard_clients(self):
        """Discard the clients without closing them, after their server has been killed."""
        self._clients.clear()

    def close_clients(self):
        for client in self._clients.values():
            client.transport.close()

    def _connect(self, adapter):
        transport, name = (
            self._case.open_transport(adapter),
            f"{adapter}{self._random.randrange(1000)}",
        )
        if adapter == "text":
            (client := TextClient(transport)).send_line(name)
        elif adapter == "usc":
            (client := UscClient(transport)).send("user.auth", name=name, version="v0.19")
        elif adapter == "webtiles":
            client = WebtilesClient(transport)
        else:
            client = WsEventClient(transport, self._random.choice(self.seat_keys[-2:] or ["guess"]))
        return client

    def _send_text_input(self, client):
        random = self._random
        match = random.choice([*self._case.room_registry.by_id, "m1"])
        lines = [f"watch {match}", f"join {match}"] * 3 + [f"play {random.choice(GAMES)}"]
        lines += ["5", "roll", "say hello", "resign", "draw", "leave", "accept", "board", "quit"]
        client.send_line(random.choice(lines))

    def _send_usc_input(self, client):
        client.send("server.rooms")
        rooms = [room for packet in client.take_packets("server.rooms") for room in packet["rooms"]]
        if rooms:
            client.send("server.room.join", id=self._random.choice(rooms)["id"])
        topic, fields = self._random.choice(
            [
                ("server.room.new", {}),
                ("room.setsong", {"song": "song", "diff": 1, "level": 1}),
                ("room.game.start", {}),
                ("room.sync.ready", {}),
                ("room.score.final", {"score": 1}),
                ("room.chat.send", {"message": "hello"}),
                ("user.ready.toggle", {}),
                ("room.leave", {}),
            ]
        )
        client.send(topic, **fields)

    def _send_webtiles_input(self, client):
        random = self._random
        name, fields = random.choice(
            [
                ("login", {"username": random.choice(NAMES), "password": "pw"}),
                *[("watch", {"username": random.choice(NAMES)})] * 3,
                ("play", {"game_id": random.choice(GAMES)}),
                ("input", {"text": "5\r"}),
                ("chat_msg", {"text": "hello"}),
                ("go_lobby", {}),
            ]
        )
        client.send(name, **fields)

    def _send_wsevent_input(self, client):
        client.send(*self._random.choice([("createMessage", "/r d6"), ("systemPaused", False)]))
