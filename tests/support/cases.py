"""Test cases that run a server: on a fake clock, on real sockets, or under twistd."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import ExitStack
from pathlib import Path
from random import Random

import argon2
import attrs
import txaio
from prometheus_client.parser import text_string_to_metric_families
from twisted.internet.defer import Deferred, execute
from twisted.internet.task import Clock
from twisted.trial.unittest import SynchronousTestCase

from gamesrv.adapters.wsevent.protocol import WsEventProtocol
from gamesrv.core.bots.bot_player import MoveProvider
from gamesrv.core.identity import passwords
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.policy import ServerPolicy
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.thread_queue import ThreadWorkQueue
from gamesrv.net.factory import GameFactory, ProtocolFactory
from gamesrv.net.reactor import BoundedEPollReactor
from gamesrv.protocol.wire import normalize_json
from gamesrv.rules.move_request import compute_move
from gamesrv.rules.plugins import load_game_registry
from gamesrv.service.admin import AdminProtocol
from gamesrv.service.builtin_extensions import EXTENSION_CLASSES
from gamesrv.service.extension import create_engine, register_extensions
from gamesrv.service.logs import log_hook_error
from gamesrv.service.service import GameService
from gamesrv.settings import Settings
from gamesrv.store.sqlite.data_directory import open_store
from gamesrv.util.clocks import ServerClock
from tests.support.client import Client
from tests.support.delayed_store import open_delayed_store
from tests.support.text_client import TextClient
from tests.support.transports import TIMEOUT_SECONDS, MemoryTransport, SocketTransport

ROOT = Path(__file__).parents[2]
SCRIPTS = Path(sys.executable).parent
SAMPLE_GAMES = tuple(
    f"tests.support.fixture_games:{name}"
    for name in ("Dice", "FailingGame", "Pig", "Race", "PersistentGameV1", "LargePayloadGame")
)
LISTENERS = {"telnet": "telnet", "ws": "web", "text": "text"}
"""For each client protocol, the option that configures its listener."""
ANY_PORTS = tuple(f"--{option}=0" for option in LISTENERS.values())
LISTENING = re.compile(r"Listening on \S+:(\d+) \(--(\w+)\)")


class StubService:
    """The service of a server on a fake clock, which has no process status to report."""

    def get_status(self):
        return {}

    def reload_config(self):
        return {}


class ServerTestCase(SynchronousTestCase):
    """Fixtures that work with every type of server."""

    transport = "telnet"

    def setUp(self):
        self.directory = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.directory)
        self.data = self.directory / "data"

    def get_service(self, cls):
        """Only for a server in this process."""
        return self.factory.engine.services.get(cls)

    @property
    def room_registry(self):
        return self.get_service(RoomRegistry)

    @property
    def session_registry(self):
        return self.get_service(SessionRegistry)

    def open_transport(self, kind, **options):
        raise NotImplementedError

    def open_client(self, kind=None, **options):
        """Return a client that has not read session.welcome yet."""
        kind = kind or self.transport
        return Client(self.open_transport(kind, **options), kind)

    def connect(self, kind=None, **options):
        client = self.open_client(kind, **options)
        client.expect_event("session.welcome")
        return client

    def create_guest(self, name, kind=None, **login):
        return self.connect(kind).login(name, **login)

    def create_guests(self, *names):
        return [self.create_guest(name) for name in names]

    def create_text_client(self, name=None):
        """Return a text client, logged in as `name` or, if that is None, at the name prompt."""
        text_client = TextClient(self.open_transport("text"))
        text_client.read_until("Your name: ")
        if name:
            text_client.greeting = text_client.send_line(name, "or help.\n")
        return text_client

    def create_account(self, name, kind=None):
        """Register `name` with the password `name` + "!". Return a client logged in by token."""
        client = self.connect(kind)
        client.account_token = client.expect_ok(
            "session.register", player=name, password=f"{name}!"
        )["account_token"]
        client.name = name
        client.token = client.expect_ok("session.login", account_token=client.account_token)[
            "session_token"
        ]
        return client

    def resume_session(self, old, kind=None, **data):
        client = self.connect(kind)
        client.name, client.token = old.name, old.token
        client.resumed = client.expect_ok("session.resume", session_token=old.token, **data)
        return client

    def create_room(self, game, host, *guests, **settings):
        created = host.expect_ok("lobby.create", game=game, **settings)
        for guest in guests:
            guest.expect_ok("lobby.join", invite=created["invite"])
        return created["match"]

    def start_match(self, game, host, *guests, **settings):
        """Start a match and return its id.

        Consumes each player's lobby.update and game.start events of that match, and no others.
        """
        match = self.create_room(game, host, *guests, **settings)
        for client in (host, *guests):
            client.expect_ok(f"{match} lobby.ready")
        if host.expect_ok(f"{match} game.state")["status"] == "waiting":
            host.expect_ok(f"{match} lobby.start")
        for client in (host, *guests):
            client.expect_match_event(match, "game.start", after=("lobby.update",))
        return match

    def play_moves(self, match, clients, moves):
        for ply, move in enumerate(moves):
            clients[ply % len(clients)].move(match, move)

    def play_to_win(self, winner, loser, **settings):
        """Play a match of connect4 to its end by the rules, and return its id."""
        match = self.start_match("connect4", winner, loser, **settings)
        self.play_moves(match, (winner, loser), [0, 1, 0, 1, 0, 1, 0])
        return match


class FakeClockTestCase(ServerTestCase):
    """The whole server except its sockets, on a fake clock and a real database."""

    settings = {}
    has_delayed_store = bool(os.environ.get("GAMESRV_DELAYED_STORE"))
    """Whether reads and commits complete in a later iteration, as with a remote database."""

    def setUp(self):
        super().setUp()
        self._resources = ExitStack()
        self.addCleanup(self._resources.close)
        self.slow_work = None
        self.random = Random(1)
        self.patch(
            passwords, "_argon2", argon2.PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
        )
        self.start_server()

    def start_server(self, missing_games=(), **changes):
        """Start a server. A running one is discarded without shutdown, as by SIGKILL."""
        self._resources.close()
        settings = Settings(**{"rate": 0, "game": SAMPLE_GAMES, **self.settings, **changes})
        self.clock = Clock()
        self.clock.advance(1_800_000_000)
        self.system_clock_offset = 0
        self.server_clock = ServerClock(
            self.clock, lambda: self.clock.seconds() + self.system_clock_offset
        )
        self.patch(txaio.config, "loop", self.clock)
        catalog = load_game_registry(settings.game, log_hook_error)
        for game in missing_games:
            del catalog.by_name[game]
        extensions = [cls(self.clock, settings, catalog) for cls in EXTENSION_CLASSES]
        self.policy = ServerPolicy(settings, catalog)
        self.collaborators = {
            ServerPolicy: self.policy,
            MoveProvider: self.request_move,
            passwords.PasswordHasher: passwords.PasswordHasher(self.run_slow),
        }
        self.engine = create_engine(self.server_clock, self.collaborators, extensions)
        self.factory = GameFactory(
            self.server_clock, settings, self.engine, ThreadWorkQueue(self.run_slow)
        )
        self.web_resources, listener_types = register_extensions(self.factory, extensions)
        self.listener_types = {item.option: item for item in listener_types}
        self.factory.service = StubService()
        self.store = self._resources.enter_context(
            open_delayed_store(self.data, self.clock)
            if self.has_delayed_store
            else open_store(self.data)
        )
        self.run_store_call(self.engine.start(self.store))

    def run_store_call(self, coroutine):
        """Return the result of `coroutine`, which waits only for the store."""
        result = Deferred.fromCoroutine(coroutine)
        while not result.called and self.clock.calls:
            self.run_one_iteration()
        return self.successResultOf(result)

    def open_transport(self, kind, host="127.0.0.1"):
        if kind in self.listener_types:
            factory = self.listener_types[kind].create_factory()
        elif path := {"ws": "ws", "webtiles": "socket"}.get(kind):
            factory = self.web_resources[path].protocol_factory
        else:
            protocol_class = {"admin": AdminProtocol, "wsevent": WsEventProtocol}[kind]
            factory = ProtocolFactory(self.factory, protocol_class)
        return MemoryTransport(self.clock, factory.buildProtocol(None), host)

    def advance_clock(self, seconds):
        """Advance the clock, firing each timer at its due time. Clients answer no pings."""
        end = self.clock.seconds() + seconds
        while (due := min((c.getTime() for c in self.clock.calls), default=end)) < end:
            self.clock.advance(due - self.clock.seconds())
        self.clock.advance(end - self.clock.seconds())

    def run_one_iteration(self):
        """Run the due calls. Calls that they schedule are left for the next iteration."""
        for call in [call for call in self.clock.calls if call.getTime() <= self.clock.seconds()]:
            if call.active():
                self.clock.calls.remove(call)
                call.called = 1
                call.func(*call.args)

    def defer_thread_work(self):
        """Queue all later thread work in the returned list. Calling an item runs that work."""
        self.slow_work = []
        return self.slow_work

    def request_move(self, request, opponent):
        immediate_request = attrs.evolve(request, seconds=0)
        return self.run_slow(
            lambda: normalize_json(compute_move(self.policy.games, immediate_request, self.random))
        )

    def run_slow(self, work):
        result = Deferred()

        def finish():
            execute(work).chainDeferred(result)

        if self.slow_work is None:
            self.clock.callLater(0, finish)
        else:
            self.slow_work.append(finish)
        return result


class SocketTestCase(ServerTestCase):
    """The service on loopback, in this process, on a reactor that the clients iterate."""

    settings = {}

    def setUp(self):
        super().setUp()
        self.reactor = BoundedEPollReactor()
        self.addCleanup(self.reactor.waker.connectionLost, None)
        self.patch(txaio.config, "loop", self.reactor)
        self.service = None
        self.addCleanup(self.stop_server)
        self.start_server()

    def start_server(self, **changes):
        self.stop_server()
        defaults = dict.fromkeys(LISTENERS.values(), ("0",)) | {"rate": 0, "game": SAMPLE_GAMES}
        settings = Settings(**{**defaults, "data": str(self.data), **self.settings, **changes})
        self.service = GameService(self.reactor, lambda: settings)
        self.service.startService()
        self.factory = self.service.factory

    def stop_server(self):
        if self.service is not None:
            stopped = []
            self.service.stopService().addBoth(stopped.append)
            self.service = None
            self.wait_until(lambda: stopped)

    def get_address(self, kind):
        option = LISTENERS.get(kind, kind)
        host = next(each for each in self.service.listeners if each.option == option).port.getHost()
        return (host.host, host.port) if hasattr(host, "port") else host.name.decode()

    def open_transport(self, kind, **options):
        transport = SocketTransport(self.get_address(kind), self.iterate_reactor, **options)
        self.addCleanup(transport.close)
        return transport

    def iterate_reactor(self):
        self.reactor.iterate(0.001)

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            self.iterate_reactor()


class SubprocessTestCase(ServerTestCase):
    """The real process under twistd. Each test calls `start_server` itself."""

    def build_command(self, *options):
        return [SCRIPTS / "twistd", "--nodaemon", "--pidfile=", "gamesrv", *options]

    def start_server(self, *options, **popen):
        self.launch_server(self.build_command(*ANY_PORTS, f"--data={self.data}", *options), **popen)

    def restart_server(self, *options, **popen):
        """Kill the server, and start it again on the same ports."""
        self.process.kill()
        self.process.wait()
        ports = [f"--{option}={port}" for option, port in self.ports.items()]
        self.launch_server(self.build_command(*ports, f"--data={self.data}", *options), **popen)

    def launch_server(self, command, **popen):
        self.log_file = self.directory / "log"
        with self.log_file.open("wb") as log:
            self.process = process = subprocess.Popen(
                command, stdout=log, stderr=log, cwd=self.directory, **popen
            )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.wait_for_ports(lambda: process.poll() is None)

    def wait_for_ports(self, is_alive=lambda: True):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        self.ports = {}
        while not self.ports.keys() >= set(LISTENERS.values()):
            self.assertTrue(is_alive() and time.monotonic() < deadline, self.read_log())
            time.sleep(0.02)
            self.ports = {option: int(port) for port, option in LISTENING.findall(self.read_log())}

    def run_cli(self, *arguments, status=0, typed=""):
        """Run the gamesrv command, which must exit with `status`, and return its output."""
        result = subprocess.run(
            [SCRIPTS / "gamesrv", *map(str, arguments)],
            input=typed,
            cwd=self.directory,
            env=os.environ | {"GAMESRV_DATA": str(self.data)},
            capture_output=True,
            text=True,
            timeout=120,
        )
        self.assertEqual(result.returncode, status, result)
        self.assertNotIn("Traceback", result.stderr)
        return result.stdout + result.stderr * bool(status)

    def spawn_process(self, *command):
        """Start a subprocess, which is killed when the test ends."""
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=self.directory,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def run_admin(self, *arguments):
        return json.loads(self.run_cli("admin", "--json", *arguments))

    def scrape_metrics(self):
        """Return the metrics, keyed by a tuple of name and label values."""
        self.wait_for_log("(--metrics)")
        self.wait_for_ports()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        text = opener.open(f"http://127.0.0.1:{self.ports['metrics']}/metrics").read().decode()
        return {
            (sample.name.removeprefix("gamesrv_"), *sample.labels.values()): sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
        }

    def wait_for_log(self, text):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while text not in self.read_log():
            self.assertLess(time.monotonic(), deadline, self.read_log())
            time.sleep(0.01)

    def read_log(self):
        return self.log_file.read_text() if self.log_file.exists() else ""

    def get_address(self, kind):
        return "127.0.0.1", self.ports[LISTENERS.get(kind, kind)]

    def open_transport(self, kind, **options):
        transport = SocketTransport(self.get_address(kind), **options)
        self.addCleanup(transport.close)
        return transport
