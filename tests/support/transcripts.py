"""Replay the example conversations in the docs against a server."""

import re
from contextlib import suppress

from twisted.python.reflect import namedObject

from tests.support.cases import SAMPLE_GAMES, FakeClockTestCase
from tests.support.client import ConnectionClosedError
from tests.support.transports import ReadTimeoutError

RANDOM_VALUE = re.compile(r'"(?:session_token|account_token|invite)":"([^"]+)"')
PLUGINS = {namedObject(spec.replace(":", ".")).name: spec for spec in SAMPLE_GAMES}
ERROR_LINE = re.compile(r"RES \S+ ERR |EVT session\.error ")
EXCHANGE = re.compile(r"(\w+)([<>]) +(.*)")


def read_example_lines(page):
    blocks = re.findall(r"(?ms)^```text\n(.*?)^```", page.read_text())
    return [line for block in blocks for line in block.splitlines()]


class TranscriptTestCase(FakeClockTestCase):
    """`ann> line` is sent by the connection ann, which must receive each `ann< line` in order.

    An example may omit events and OK replies. An error that it omits fails the test.
    """

    settings = {"game": (), "ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.clients = {}
        self.real_values = {}
        """For each token or invite in the docs, the value that this run generated."""

    def tearDown(self):
        self.check_unread_lines(*self.clients.values())

    def check_unread_lines(self, *clients):
        for client in clients:
            with suppress(ReadTimeoutError, ConnectionClosedError):
                while True:
                    self.check_omitted_line(client.read_line())

    def check_omitted_line(self, line):
        self.assertIsNone(ERROR_LINE.match(line), f"the example omits the error {line}")

    def replay(self, line):
        if line.startswith("("):
            self.run_directive(line.strip("()"))
            return
        name, direction, text = EXCHANGE.fullmatch(line).groups()
        if name not in self.clients:
            self.clients[name] = self.open_client("admin" if name == "operator" else None)
        for documented, real in self.real_values.items():
            text = text.replace(documented, real)
        if direction == ">":
            self.clients[name].send(text)
        else:
            self.expect_line(self.clients[name], text)

    def run_directive(self, directive):
        if regex_match := re.fullmatch(r"(\d+) seconds pass", directive):
            self.advance_clock(int(regex_match[1]))
        elif regex_match := re.fullmatch(r"(\w+) disconnects", directive):
            self.check_unread_lines(client := self.clients.pop(regex_match[1]))
            client.close()
        else:
            regex_match = re.fullmatch(
                r"the server restarts(?: with the plugins? (.*))?", directive
            )
            self.check_unread_lines(*self.clients.values())
            names = regex_match[1].split(" and ") if regex_match[1] else []
            self.start_server(game=tuple(PLUGINS[name] for name in names))
            self.clients.clear()

    def expect_line(self, client, text):
        skipped = []
        while True:
            try:
                line = client.read_line()
            except ReadTimeoutError:
                self.fail(f"{text}\nis not among\n" + "\n".join(skipped))
            if RANDOM_VALUE.sub("", line) == RANDOM_VALUE.sub("", text):
                pairs = zip(RANDOM_VALUE.findall(text), RANDOM_VALUE.findall(line), strict=True)
                self.real_values.update(pairs)
                return
            self.check_omitted_line(line)
            skipped.append(line)
