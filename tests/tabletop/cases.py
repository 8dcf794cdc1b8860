"""A table with a game master and two players, on the line protocol and over WSEvent."""

import json
import urllib.error
import urllib.request
from contextlib import suppress

from tests.support.client import ConnectionClosedError, WebSocketFraming
from tests.support.transports import ReadTimeoutError
from tests.tabletop.dungeon import MAP, TOKENS, WALLS


class TabletopFixture:
    """A mixin for any ServerTestCase."""

    def open_table(self, with_map=True):
        self.gm, self.ann, self.bob = (
            self.create_account("gm"),
            self.create_guest("ann"),
            self.create_guest("bob"),
        )
        self.match = self.create_room("tabletop", self.gm)
        self.gm.expect_ok(f"{self.match} lobby.start")
        for player in (self.ann, self.bob):
            player.expect_ok(f"{self.match} lobby.join")
        if with_map:
            self.put_items("maps", MAP)
            self.run_action(self.gm, "show_map", id="cave")
            self.put_items("walls", *WALLS)
            self.put_items("tokens", *TOKENS)

    def run_action(self, client, action, /, **fields):
        return client.expect_ok(f"{self.match} game.action", type=action, **fields)

    def expect_action_error(self, client, code, action, /, **fields):
        return client.expect_error(code, f"{self.match} game.action", type=action, **fields)

    def put_items(self, kind, *items, **fields):
        return self.run_action(self.gm, "put", kind=kind, items=list(items), **fields)

    def get_view(self, client):
        page = client.expect_ok(f"{self.match} game.state")
        if not page.get("paged"):
            return page["view"]
        parts = []
        while "next" in page:
            page = client.expect_ok(f"{self.match} game.state", cursor=page["next"])
            parts.append(page["part"])
        return json.loads("".join(parts))["view"]

    def create_key(self, client, **data):
        return client.expect_ok(f"{self.match} game.key", **data)["token"]

    def send_http_request(self, path, body=None, token=None):
        """Return the status and the body, which is decoded if it is JSON."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.ports['web']}{path}", body, headers
        )
        try:
            response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                request, timeout=60
            )
        except urllib.error.HTTPError as error:
            response = error
        with response:
            is_json = response.headers["Content-Type"] == "application/json"
            return response.status, json.load(response) if is_json else response.read()


class WsEventClient:
    def __init__(self, transport, token, query=""):
        self.transport = transport
        self._framing = WebSocketFraming(transport, path=f"/t/{token}/ws{query}")
        self.transcript, self._unread = [], []

    def send(self, name, data=None, settle=True, **envelope):
        message = json.dumps({"name": name, "data": data, **envelope})
        self.transport.send(self._framing.encode_line(message.encode()), settle)

    def expect_event(self, name, *, after=()):
        """Return the data of the next event `name`. Only the events in `after` may precede it."""
        while True:
            while not self._unread:
                self._read_events()
            if (event := self._unread.pop(0))["name"] == name:
                return event.get("data")
            assert event["name"] in after, f"expected {name}, but got {event}"

    def take_events(self):
        """Return all unread events. It requires a fake clock."""
        with suppress(ReadTimeoutError, ConnectionClosedError):
            while True:
                self._read_events()
        events, self._unread = self._unread, []
        return events

    def take_event_names(self):
        return [event["name"] for event in self.take_events()]

    def _read_events(self):
        events = list(map(json.loads, self._framing.read()))
        self.transcript += events
        self._unread += events
