"""A populated server, and the timing of operations on it."""

import os
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import NamedTuple

from gamesrv.store.sqlite.data_directory import ADMIN_SOCKET
from tests.bench.wide import database
from tests.bench.wide.connection_pool import ConnectionPool
from tests.bench.wide.instrumented_twistd import SECONDS, SharedMaximum
from tests.support import tls
from tests.support.cases import LISTENING, ROOT, SubprocessTestCase
from tests.tabletop.cases import TabletopFixture


class Size(NamedTuple):
    sessions: int
    rooms: int
    subscribers: int
    accounts: int
    finished: int


class InstrumentedServer(TabletopFixture, SubprocessTestCase):
    def __init__(self, size):
        super().__init__("setUp")
        self.size = size
        self.durations, self.max_iteration_seconds = defaultdict(list), defaultdict(float)
        self.commands = set()
        self._numbers = count()
        self.cleanups = ExitStack()

    def addCleanup(self, function, *arguments):
        self.cleanups.callback(function, *arguments)

    def get_address(self, kind):
        if kind == "admin":
            return str(self.data / ADMIN_SOCKET)
        return super().get_address(kind)

    def build_command(self, *options):
        return [
            sys.executable,
            "-m",
            "tests.bench.wide.instrumented_twistd",
            *super().build_command(*options)[1:],
        ]

    def wait_for_ports(self, *arguments):
        super().wait_for_ports(*arguments)
        plain, *secure = (
            int(p) for p, name in LISTENING.findall(self.read_log()) if name == "telnet"
        )
        self.ports |= {"telnet": plain, "tls": secure and secure[0]}

    def start_instrumented(self):
        self.start_server(
            *("--rate=0", "--per-address=0", "--ping-interval=3600", "--quick-clock=3600/move"),
            *("--usc=0", "--metrics=0", "--telnet=tls:0"),
            *("--certificate=chain.pem", "--private-key=key.pem"),
            env=os.environ
            | {
                "MAX_ITERATION_FILE": str(self.directory / "max_iteration"),
                "PYTHONPATH": str(ROOT),
            },
        )
        self.wait_for_log("(--metrics)")
        self.wait_for_ports()
        self.probe = self.connect("ws")

    def populate(self):
        size = self.size
        database.populate_database(self.data, size.accounts, size.finished)
        os.sync()
        (self.directory / "max_iteration").write_bytes(bytes(SECONDS.size))
        self._maximum = SharedMaximum(self.directory / "max_iteration")
        self.authority = tls.issue_certificate(self.directory)
        self.start_instrumented()
        self.pool = pool = ConnectionPool(self.get_address("telnet"), size.sessions)
        self.addCleanup(pool.close_all)
        seated = pool.members[: 2 * size.rooms]
        with self.measure_operation("All players log in and take seats"):
            pool.send_request(
                pool.members, "session.login", lambda index: {"player": f"pooled{index}"}
            )
            pool.send_request(pool.members, "lobby.listen", lambda index: {"classes": ["*"]})
            pool.send_request(seated, "lobby.join", lambda index: {"game": "connect4"})
            pool.send_request(seated, "lobby.ready")
        with self.measure_operation("All lobby watchers connect"):
            pool.send_request(
                pool.members[-size.subscribers :], "lobby.list", lambda index: {"watch": True}
            )
        pool.drain()

    def generate_name(self):
        return f"p{next(self._numbers)}"

    def take_max_iteration_seconds(self):
        """Return the maximum since the previous call, including the current reactor iteration."""
        self.probe.take_events()
        return self._maximum.take()

    @contextmanager
    def measure_operation(self, label, follow_up=lambda: None):
        """The server's work during `follow_up` counts only towards its longest iteration."""
        self.take_max_iteration_seconds()
        start_time = time.perf_counter()
        yield
        self.durations[label].append(time.perf_counter() - start_time)
        follow_up()
        self.max_iteration_seconds[label] = max(
            self.max_iteration_seconds[label], self.take_max_iteration_seconds()
        )

    def time_request(self, client, request, detail="", /, *, drain_pool=False, **data):
        command = request.split()[-1]
        self.commands.add(command)
        with self.measure_operation(
            f"{command} {detail}", self.pool.drain if drain_pool else lambda: None
        ):
            return client.expect_ok(request, **data)
