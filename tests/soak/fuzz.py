"""Seeded mutations of valid input for every parser. A parser may reject, but must not crash."""

import json
import re
from contextlib import suppress
from random import Random

from twisted.logger import LogLevel, globalLogPublisher
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory

from gamesrv.adapters.text.registry import TEXT_COMMANDS
from gamesrv.cli.admin.csv_files import read_players
from gamesrv.cli.errors import InputError
from gamesrv.client import ConnectionFailed, lines
from gamesrv.client.transports import ServerEndpoint
from gamesrv.commands import COMMANDS
from gamesrv.core.policy import ServerPolicy
from gamesrv.extensions.usc import ROOM_ID_OFFSET, format_id
from gamesrv.net.proxies import TrustedProxies
from gamesrv.protocol.errors import StartupError
from gamesrv.service.config import read_settings
from gamesrv.service.endpoints import parse_endpoint
from gamesrv.service.logs import sanitize_event
from gamesrv.settings import Settings
from gamesrv.util.text_format import parse_duration
from gamesrv.web.origins import OriginPolicy
from tests.soak.abusive_clients import HANDSHAKE
from tests.soak.scenario import Scenario
from tests.support.cases import ROOT, FakeClockTestCase
from tests.support.client import Client
from tests.support.transports import MemoryTransport, ReadTimeoutError
from tests.usc.usc_client import UscClient
from tests.webtiles.client import WebtilesClient

RECORDING = map(json.loads, (ROOT / "tests/usc/recording.jsonl").read_text().splitlines())
RECORDED = [line["msg"] for line in RECORDING if line["dir"] == "send"]
FRAGMENTS = [
    *(bytes([byte]) for byte in b'\0\t\n\r\x1b "%,-./:=[\\]{}\x7f\x80\xc2\xf0\xfa\xfd\xff'),
    *(text.encode() for text in ("\ufeff", "\u2028", "²", "٣", "İ", "ß", "𠀀", "\u0301" * 40)),
    *(
        b"null",
        b"true",
        b"-1",
        b"0",
        b"1e999",
        b"nan",
        b"9" * 30,
        b"9" * 5000,
        b"\\ud800",
        b"[]",
        b"[" * 40,
    ),
]


class Fuzz(Scenario, FakeClockTestCase):
    settings = {"compress": True, "per_address": 0, "trusted_proxy": ("127.0.0.1",), "game": ()}

    def run_full_length(self):
        self.fuzz_all(50_000)

    def fuzz_all(self, count):
        self.random, self.failures = Random(1), []
        globalLogPublisher.addObserver(self.record_error)
        self.addCleanup(globalLogPublisher.removeObserver, self.record_error)
        for name in (
            "requests",
            "frames",
            "text_commands",
            "usc_frames",
            "webtiles_messages",
            "http",
            "config",
            "csv_files",
            "option_values",
        ):
            for number in range(count):
                if number % 500 == 0:
                    self.data = self.directory / f"{name}{number}"
                    self.start_server()
                    self.clients = {}
                getattr(self, f"fuzz_{name}")()
                self.assertEqual(list(map(sanitize_event, self.failures)), [], self.last_input)
            self.report(f"{name}: {count:,} inputs, no traceback")

    def record_error(self, event):
        if event["log_level"] >= LogLevel.error:
            self.failures.append(event)

    def mutate_input(self, valid_input):
        data, random = (
            bytearray(valid_input.encode() if isinstance(valid_input, str) else valid_input),
            self.random,
        )
        for _ in range(random.choice([0, 1, 1, 1, 2, 5])):
            start = random.randint(0, len(data))
            tokens = list(re.finditer(rb'"[^"]*"|\w+', data))
            span = (
                random.choice(tokens).span()
                if tokens and random.random() < 0.4
                else (start, start + random.choice([0, 0, 1, 4]))
            )
            data[slice(*span)] = random.choice(
                [b"", random.randbytes(1), *random.choices(FRAGMENTS, k=4)]
            )
        self.last_input = bytes(data)
        return self.last_input

    def mutate_text(self, *valid_input):
        return self.mutate_input(self.random.choice(valid_input)).decode(errors="replace")

    def choose_request(self):
        example = self.random.choice(list(COMMANDS.values())).example
        return example.replace("m42", f"m{self.random.randint(1, 5)}")

    def send_in_parts(self, transport, data):
        offset = self.random.randint(0, len(data))
        for part in filter(None, (data[:offset], data[offset:])):
            transport.send(part)
        with suppress(ReadTimeoutError):
            transport.receive()

    def get_client(self, key, create_client):
        if key not in self.clients or not self.clients[key].transport.connected:
            self.clients[key] = create_client()
        return self.clients[key]

    def fuzz_requests(self):
        kind = self.random.choice(["telnet", "admin"])
        client = self.get_client((kind, self.random.randrange(2)), lambda: self.open_client(kind))
        self.send_in_parts(client.transport, self.mutate_input(self.choose_request()) + b"\n")

    def fuzz_frames(self):
        extensions = [ClientPerMessageDeflateFactory()] * self.random.randrange(2)
        client = self.get_client(
            "ws", lambda: Client(self.open_transport("ws"), "ws", extensions=extensions)
        )
        self.send_in_parts(
            client.transport,
            self.mutate_input(client.framing.encode_line(self.choose_request().encode())),
        )
        if self.random.random() < 0.3:
            client.close()

    def fuzz_text_commands(self):
        text_client = self.get_client(self.random.randrange(2), self.create_text_client)
        verb = self.random.choice(
            [name for name, verb in TEXT_COMMANDS.items() if verb.name != "quit"]
        )
        arguments = self.random.choice(["chess 5+2 x=1", "m1", "ann", "resolve 1", "mute ann 2h"])
        valid_input = self.random.choice(
            [
                f"{verb} {arguments}",
                f"play {self.random.choice(['chess', 'battleship', 'reversi'])} bot random",
                *(
                    "ann",
                    "resume 2222-2222",
                    "place a1 right, b3 down",
                    "b7",
                    "Nf3",
                    "e7e8q",
                    "bxc6",
                    "resign",
                ),
            ]
        )
        self.send_in_parts(text_client.transport, self.mutate_input(valid_input) + b"\r\n")

    def fuzz_usc_frames(self):
        game = self.get_client(
            self.random.randrange(3), lambda: UscClient(self.open_transport("usc")).sign_in("ann")
        )
        rooms = [
            format_id(ROOM_ID_OFFSET + room.number)
            for room in self.room_registry.by_id.values()
            if room.match
        ]
        join = {"topic": "server.room.join", "id": self.random.choice(rooms or [""])}
        valid_input = json.dumps(self.random.choice([join, *[self.random.choice(RECORDED)] * 9]))
        self.send_in_parts(game.transport, self.mutate_input(b"\1%b\n" % valid_input.encode()))
        self.advance_clock(0.2)

    def fuzz_webtiles_messages(self):
        name = self.random.choice(["ann", "bob", "cy"])
        viewer = self.get_client(name, lambda: WebtilesClient(self.open_transport("webtiles")))
        valid_input = self.random.choice(
            [
                {"msg": "register", "username": name, "password": "p", "email": ""},
                {"msg": "login", "username": name, "password": "p"},
                {"msg": "token_login", "cookie": "ann%201"},
                *(
                    {"msg": message_type}
                    for message_type in ("go_lobby", "set_login_cookie", "pong")
                ),
                *({"msg": "play", "game_id": game} for game in self.policy.games.by_name),
                *[{"msg": "play", "game_id": "connect4"}] * 4,
                {"msg": "watch", "username": "ann"},
                {"msg": "set_rc", "game_id": "chess", "contents": "a"},
                *({"msg": "chat_msg", "text": text} for text in ("hi", "/kick bob")),
                *({"msg": "input", "text": f"{line}\r"} for line in ("1", "2", "yes", "resign")),
                *({"msg": "key", "keycode": code} for code in (17, 19, 27)),
            ]
        )
        viewer.protocol.send_text(self.mutate_input(json.dumps(valid_input)))
        self.send_in_parts(viewer.transport, b"".join(viewer.protocol.data_to_send()))
        self.advance_clock(0.1)

    def fuzz_http(self):
        if "site" not in self.clients:
            self.clients["site"] = self.listener_types["web"].create_factory()
        extra_headers = (
            b"Origin: http://x:80\r\nX-Forwarded-For: 192.0.2.1, ::1\r\nIf-None-Match: a\r\n"
            b"Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits=15\r\n\r\n"
        )
        request = HANDSHAKE[:-2].replace(
            b"/ws", self.random.choice([b"/ws", b"/ws?a=1", b"/js/main.js"])
        )
        transport = MemoryTransport(
            self.clock, self.clients["site"].buildProtocol(None), "127.0.0.1"
        )
        self.send_in_parts(transport, self.mutate_input(request + extra_headers))
        transport.close()

    def fuzz_config(self):
        settings = re.findall(r"(?m)^#([a-z-]+ = .*)", (ROOT / "etc/gamesrv.toml").read_text())
        settings += [
            'quick-clock = ["chess=300+2", "30/move"]',
            'ban = ["ann", "192.0.2.0/24"]',
        ] * 5
        (path := self.directory / "fuzz.toml").write_bytes(
            self.mutate_input(self.random.choice(settings))
        )
        with suppress(StartupError):
            ServerPolicy(read_settings({}, str(path), self.directory), self.policy.games)

    def fuzz_csv_files(self):
        (path := self.directory / "fuzz.csv").write_bytes(
            self.mutate_input('name,password\r\nann,"a,b"\r\nbob,\r\n')
        )
        with suppress(InputError):
            read_players(path)

    def fuzz_option_values(self):
        with suppress(StartupError, ValueError):
            parse_endpoint(
                self.mutate_text("haproxy:tls:443", "ssl:1:privateKey=a\\:b", "tcp:1:backlog=5"),
                Settings(),
            )
        with suppress(StartupError):
            OriginPolicy([self.mutate_text("https://example.org:443")])
        with suppress(StartupError):
            TrustedProxies([self.mutate_text("10.0.0.0/8", "::1")])
        with suppress(ConnectionFailed):
            str(
                ServerEndpoint.from_address(
                    self.mutate_text("wss://[::1]:443/ws", "localhost:4000")
                )
            )
        with suppress(ValueError):
            lines.parse_line(self.mutate_input('RES 1 ERR LIMIT {"reason":"x"}'))
        parse_duration(self.mutate_text("1.5h"))
