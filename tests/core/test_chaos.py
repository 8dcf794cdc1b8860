"""A seeded, stateful test. Requests in every protocol, races, disconnects, timeouts, restarts and
failures, in any order, leave one consistent state: on disk, in memory and in clients' events."""

import os
import secrets
from collections import Counter, defaultdict
from random import Random

from msgspec.json import decode

from gamesrv.commands import COMMANDS
from gamesrv.core.bots import bot_player
from gamesrv.core.competitions.service import CompetitionService
from gamesrv.core.identity.accounts import PASSWORD_CREDENTIAL, AccountService
from gamesrv.core.identity.login_policy import LoginPolicy
from gamesrv.core.identity.ratings import RatingService
from gamesrv.core.identity.reports import ReportService
from gamesrv.core.identity.sanctions import SanctionRegistry
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.matches.finished_match import FinishedMatch
from gamesrv.core.players.absence import AbsenceService
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room_index import PublicRoomIndex
from gamesrv.core.scheduler import TIMER_PRECISION_SECONDS, Scheduler
from gamesrv.core.services import build_services
from gamesrv.model.records import AccountRecord
from gamesrv.protocol.names import get_name_key
from gamesrv.protocol.wire import normalize_json
from gamesrv.store.interface import Store
from gamesrv.util.clocks import ServerClock
from tests.support.cases import SAMPLE_GAMES, FakeClockTestCase
from tests.support.client import ConnectionClosedError, Event, Reply
from tests.support.random_adapter_clients import RandomAdapterClients, is_open
from tests.support.request_generator import GAMES, RandomRequestGenerator
from tests.support.transports import ReadTimeoutError

STEPS = 3000
SEEDS = range(int(os.environ.get("GAMESRV_CHAOS_SEEDS", "4")))


def capture_persistent_state(services):
    """Return all state that must survive a restart, as JSON values."""

    def get_player_ids(sessions):
        return sorted(session.player.id for session in sessions)

    def capture_match(room):
        seats = [None, *range(len(room.members))]
        return [
            room.get_state(seat) | {"clocks": None} for seat in seats
        ], room.match.last_action_seqs

    rooms = {
        room.id: [
            *(room.status, room.settings, room.kicked_ids, room.host and room.host.player),
            [(m.player, m.is_ready, m.extra, m.session is None) for m in room.members],
            get_player_ids(room.spectators.values()),
            get_player_ids(room.invitees),
            room.match and capture_match(room),
        ]
        for room in services.get(RoomRegistry).by_id.values()
    }
    sessions = {
        # The credential of a watch-only session is not stored, as a restart ends that session.
        player: [s.player, s.token_hash, s.is_transient or s.credential, s.ignored, s.relay_classes]
        for player, s in services.get(SessionRegistry).by_player_id.items()
    }
    db = services.get(Store)._db
    tables = [db.execute(f"SELECT * FROM {table}").fetchall() for table in ("accounts", "ratings")]
    runners = services.get(CompetitionService).running
    standings = {key: [runner.played_count, runner._standings] for key, runner in runners.items()}
    moderation = (
        sorted(services.get(AccountService).moderator_ids),
        services.get(ReportService).reporters,
    )
    return normalize_json([rooms, sessions, tables, standings, moderation])


def get_durations(services):
    """Return all that a stall or a step of the system clock must leave unchanged."""
    rooms = services.get(RoomRegistry).by_id
    clocks = {key: room.get_state(None).get("clocks") for key, room in rooms.items()}
    return clocks, capture_persistent_state(services)


class AdapterError(Exception):
    pass


def is_ratable(entries, result):
    actions = [entry.data for entry in entries if entry.command == "game.action"]
    movers = {action["player"] for action in actions if action["type"] not in ("draw", "resign")}
    is_agreed_draw = result["reason"] == "draw" and actions and actions[-1]["type"] == "draw"
    if result["reason"] in ("win", "draw") and not is_agreed_draw:
        return True
    is_void = result["reason"] in ("abandoned", "aborted") and not result["winners"]
    return not is_void and movers == result["ranks"].keys()


class ChaosTests(FakeClockTestCase):
    settings = {
        "grace": 40,
        "move_timeout": 200,
        "room_timeout": 150,
        "offer_timeout": 30,
        "rooms_per_player": 5,
        "quick_clock": ("30/move",),
        "ping_interval": 10**6,
        "lasting_grace": 2000,
        "game": (*SAMPLE_GAMES, "tests.support.announcing_game:Announcing"),
    }

    def test_random_operations_preserve_invariants(self):
        self.succeeded_commands, self.end_reasons, self.seen_adapters = set(), set(), set()
        for seed in SEEDS:
            self.data = self.directory / f"seed{seed}"
            self.has_delayed_store = bool(seed % 2)
            self.start_server()
            self.run_seed(seed)
        self.assertEqual(self.succeeded_commands, set(COMMANDS))
        reasons = {"win", "draw", "resign", "timeout", "abandoned", "aborted"}
        self.assertEqual(self.end_reasons - {"kicked"}, reasons)
        adapters = {"telnet", "websocket", "text", "usc", "webtiles", "wsevent", "watch_only"}
        self.assertEqual(self.seen_adapters, adapters)

    def run_seed(self, seed):
        self.random = random = Random(seed)
        # Seed the bots and the matches too, so that a failure is reproducible.
        self.patch(bot_player, "random", random)
        self.patch(secrets, "token_bytes", random.randbytes)
        self.generator, self.session_tokens, self.received_events = (
            RandomRequestGenerator(random, COMMANDS.keys() - self.succeeded_commands),
            {},
            defaultdict(dict),
        )
        self.account_tokens, self.self_revoked_credentials = ["guess"], set()
        self.clients = [self.connect_client() for _ in range(6)]
        self.adapter_clients = RandomAdapterClients(self, random)
        self.forbidden_codes = ("INTERNAL", "UNAVAILABLE")
        weights = {
            self.run_single_request: 60,
            self.run_concurrent_requests: 20,
            self.send_adapter_input: 20,
            self.advance_random_time: 10,
            self.disconnect_client: 2,
            self.agree_to_draw: 0.5,
            self.fail_delivery: 0.5,
            self.step_system_clock: 0.5,
            self.stall_reactor: 0.5,
            self.restart_server: 0.5,
            self.fail_commit: 0.2,
            self.restart_without_game: 0.15,
        }
        for _ in range(STEPS):
            random.choices(list(weights), list(weights.values()))[0]()
            self.check_consistency()
            self.check_access()
        self.check_final_state()

    def connect_client(self):
        return self.connect(self.random.choice(["telnet", "ws"]))

    def send_adapter_input(self):
        self.adapter_clients.send_random_input()
        self.drain_clients()

    def agree_to_draw(self):
        """Random requests rarely end a match in a draw."""
        rooms = self.get_service(RoomRegistry).by_id.values()
        if match_ids := [room.id for room in rooms if room.match]:
            match_id = self.random.choice(match_ids)
            for client in list(self.clients):
                client.send_request(f"{match_id} game.action", type="draw")
                self.clock.advance(0)
                self.drain_client(client)
            self.drain_clients()

    def fail_delivery(self):
        """Make the adapter of one connection raise at its next event."""

        def raise_error(event):
            raise AdapterError

        sessions = self.session_registry.by_player_id.values()
        if connections := [
            s.connection for s in sessions if s.connection in self.factory.connections
        ]:
            self.random.choice(connections).handler.deliver_event = raise_error

    def step_system_clock(self):
        sanctions = self.get_service(SanctionRegistry)
        before = get_durations(self.engine.services), sanctions.list_active()
        self.system_clock_offset += self.random.choice([-86_400, -600, 600, 86_400])
        self.advance_clock(0)
        self.assertEqual((get_durations(self.engine.services), sanctions.list_active()), before)

    def stall_reactor(self):
        # The fake clock jumps, so stall detection is otherwise off. Enable it with no delay.
        self.server_clock._set_stall_timeout(0)
        # A timer that was due before the stall still fires.
        self.clock.advance(TIMER_PRECISION_SECONDS)
        before = get_durations(self.engine.services)
        self.clock.advance(100)
        self.assertEqual(get_durations(self.engine.services), before)
        self.server_clock.stop_stall_detection()

    def fail_commit(self):
        """Nothing is acknowledged, and nothing changes or expires, until writes work again."""
        before, failure_count = (
            capture_persistent_state(self.engine.services),
            self.factory.counters.failed_commits,
        )
        self.forbidden_codes = ("INTERNAL",)
        self.store._db.execute("PRAGMA query_only = ON")
        client = self.connect()
        client.send_request("session.login", player="unstored")
        self.assertEqual(client.read_message().data["code"], "UNAVAILABLE")
        self.reconnect_clients()
        for _ in range(10):
            self.run_requests([self.random.choice(self.clients)])
            self.send_adapter_input()
            self.advance_clock(20)
        self.assertEqual(capture_persistent_state(self.engine.services), before)
        self.assertEqual(self.factory.counters.failed_commits, failure_count + 1)
        self.store._db.execute("PRAGMA query_only = OFF")
        self.advance_clock(1)
        self.drain_clients()
        self.forbidden_codes = ("INTERNAL", "UNAVAILABLE")

    def restart_without_game(self):
        """Suspended matches are restored unchanged, however long their game was missing."""
        rooms = [room for room in self.room_registry.by_id.values() if room.match]
        game = self.random.choice([room.settings.game for room in rooms] or GAMES)
        # A session that cannot be resumed ends with any restart, and so do its seats.
        match_ids = [
            room.id
            for room in rooms
            if room.settings.game == game and not any(s.is_transient for s in room.get_sessions())
        ]

        def get_matches():
            stored_rooms = capture_persistent_state(self.engine.services)[0]
            return [(stored_rooms[key][4], stored_rooms[key][-1]) for key in match_ids]

        before = get_matches()
        self.start_server(missing_games=[game])
        self.advance_clock(self.random.choice([100, 5000]))
        self.start_server()
        self.assertEqual(get_matches(), before)
        self.reconnect_clients()

    def check_access(self):
        """Each open connection has a credential that is valid, and is under no ban."""
        login_policy = self.get_service(LoginPolicy)
        for session in self.session_registry.by_player_id.values():
            if session.connection is None or session.player.bot:
                continue
            names = [session.player.name, *session.other_names]
            if session.room_count:
                self.seen_adapters.add(session.connection.protocol_name)
                self.seen_adapters.update(["watch_only"] * bool(session.watch_only_account_id))
            if account_id := session.watch_only_account_id or session.owner.account:
                query = "SELECT record FROM accounts WHERE player = ?"
                (row,) = self.store._db.execute(query, (account_id,)).fetchone()
                account = decode(row, type=AccountRecord)
                names.append(account.player.name)
                # A session that has revoked its own token stays logged in.
                credentials = [PASSWORD_CREDENTIAL, *(token.id for token in account.tokens)]
                if (session.player.id, session.credential) not in self.self_revoked_credentials:
                    self.assertIn(session.credential, credentials, session.player)
            login_policy.check_not_banned(session.address, *names)
        for room in self.room_registry.by_id.values():
            for connection, key in room.key_connections.items():
                self.seen_adapters.add(connection.protocol_name)
                self.assertIn(key, room.keys)
                login_policy.check_not_banned(None, room.members[key.seat].player.name)

    def get_session(self, client):
        channel = client.transport.protocol.connection.requests.channel
        return channel and channel.context.optional_session

    def run_single_request(self):
        before = capture_persistent_state(self.engine.services)
        if self.run_requests([self.random.choice(self.clients)]) != ["OK"]:
            self.assertEqual(capture_persistent_state(self.engine.services), before)

    def run_concurrent_requests(self):
        """Run several requests, a disconnect and a timer in one reactor iteration."""
        *senders, other = self.random.sample(self.clients, 5)
        due = min(call.getTime() for call in self.clock.calls)
        self.run_requests(
            senders, client_to_abort=other if self.random.random() < 0.05 else None, not_before=due
        )

    def run_requests(self, clients, client_to_abort=None, not_before=0):
        commands = []
        for client in clients:
            command, data = self.generator.generate_request(self, self.get_session(client))
            if command == "session.resume":
                data["session_token"] = self.random.choice([*self.session_tokens.values(), "guess"])
            elif command == "session.discard":
                data["account_token"] = self.random.choice(self.account_tokens[-5:])
            elif command == "session.login" and self.random.random() < 0.3:
                data.pop("password", None)
                data = data | {
                    "player": None,
                    "account_token": self.random.choice(self.account_tokens[-5:]),
                }
            if command in ("session.discard", "session.revoke") and (
                session := self.get_session(client)
            ):
                self.self_revoked_credentials.add((session.player.id, session.credential))
            channel = client.transport.protocol.connection.requests.channel
            channel.context.admin_service = self.factory.service if "admin." in command else None
            client.send_request(command, **data)
            commands.append(command.split()[-1])
        if client_to_abort is not None:
            client_to_abort.transport.abortConnection()
        delay = not_before - self.clock.seconds()
        self.clock.advance(delay if 0 < delay < 3 else 0)
        codes = [self.drain_client(client) for client in clients]
        self.succeeded_commands.update(
            c for c, code in zip(commands, codes, strict=True) if code == "OK"
        )
        self.drain_clients()
        return codes

    def advance_random_time(self):
        self.advance_clock(self.random.choice([0.3, 0.3, 1, 1, 3, 15]))
        self.drain_clients()

    def disconnect_client(self):
        self.random.choice(self.clients).close()
        self.drain_clients()

    def restart_server(self):
        before = capture_persistent_state(self.engine.services)
        self.start_server()
        self.assertEqual(capture_persistent_state(self.engine.services), before)
        self.reconnect_clients()

    def reconnect_clients(self):
        self.adapter_clients.discard_clients()
        self.clients = [self.connect_client() for _ in self.clients]
        for client, token in zip(self.clients, self.session_tokens.values(), strict=False):
            if self.random.random() < 0.8:
                client.send_request("session.resume", session_token=token)
        self.drain_clients()

    def drain_clients(self):
        for index, client in enumerate(self.clients):
            self.drain_client(client)
            if not is_open(client):
                client.close()
                self.clients[index] = self.connect_client()
        self.adapter_clients.drain_output()
        self.flushLoggedErrors(AdapterError)

    def drain_client(self, client):
        """Read all pending messages, and return the code of the only reply, or None."""
        code = None
        try:
            while True:
                message = client.read_message()
                if isinstance(message, Reply):
                    self.assertIsNone(code)
                    self.assertNotIn(code := message.code, self.forbidden_codes, message)
                    if "token" in message.data:
                        self.adapter_clients.seat_keys.append(message.data["token"])
                    if "session_token" in message.data:
                        self.session_tokens[message.data["player"]] = message.data["session_token"]
                    if "account_token" in message.data:
                        self.account_tokens.append(message.data["account_token"])
                elif isinstance(message, Event) and message.command != "game.state":
                    self.record_event(message)
        except ReadTimeoutError, ConnectionClosedError:
            return code

    def record_event(self, event):
        """Check that every delivery of a match's `seq` describes the same event."""
        if "seq" in event.data:
            summary = event.command, event.data.get("player"), event.data.get("winners")
            self.assertEqual(
                self.received_events[event.match].setdefault(event.data["seq"], summary), summary
            )

    def check_consistency(self):
        rooms = self.room_registry.by_id
        for room in rooms.values():
            rules, present = room.game_type.rules, room.get_present_members()
            self.assertTrue(room.get_human_members())
            self.assertLessEqual(len(present) + len(room.invitees), rules.max_players)
            self.assertEqual([m.seat for m in room.members], list(range(len(room.members))))
            if not room.match or room.match.host_seat is None:
                is_hosted = not (room.settings.quick or room.settings.arranged)
                self.assertEqual(room.host in room.get_human_members(), is_hosted)
            self.assertEqual(len(set(room.get_sessions())), len(present) + len(room.spectators))
            self.assertFalse({s.player.id for s in room.get_sessions()} & set(room.kicked_ids))
            self.assertFalse(room.status == "waiting" and room.should_start)
            self.assertFalse(room.status == "countdown" and not room.can_start)
            self.assertIs(self.room_registry.by_invite[room.settings.invite], room)
            if room.match:
                self.assertEqual(
                    room.match.executor.game.players, [m.player.name for m in room.members]
                )
            self.assertEqual(
                len({get_name_key(m.player.name) for m in room.members}), len(room.members)
            )
            if room.settings.rated and (room.match or not room.settings.quick):
                self.assertTrue(all(member.player.is_account for member in room.members))
        for session in self.session_registry.by_player_id.values():
            seated = [r.id for r in rooms.values() if any(m.session is session for m in r.members)]
            watched = [r.id for r in rooms.values() if session in r.spectators.values()]
            offered = [r.id for r in rooms.values() if session in r.invitees]
            self.assertCountEqual(session.joined_ids, seated)
            self.assertCountEqual(session.watched_ids, watched)
            self.assertCountEqual(session.offered_ids, offered)
            joined_rooms = [
                room for room in self.room_registry.get_rooms(session) if not room.settings.arranged
            ]
            self.assertLessEqual(len(joined_rooms), self.settings["rooms_per_player"])
        owned_rooms = {room.number for room in rooms.values() if room.owner}
        self.assertEqual(set(self.room_registry._counted_keys), owned_rooms)
        listed = sorted((r for r in rooms.values() if r.is_listed), key=lambda r: r.number)
        self.assertEqual(list(self.get_service(PublicRoomIndex).get_rooms(None)), listed)
        if self.random.random() < 0.05:
            self.advance_clock(0)
            state = self.run_store_call(self.store.load())
            reloaded = build_services(
                self.store, state, {ServerClock: self.server_clock, **self.collaborators}, ()
            )
            self.assertEqual(
                capture_persistent_state(reloaded), capture_persistent_state(self.engine.services)
            )

    def check_final_state(self):
        """After all clients leave, no state remains, and no match ends or is rated twice."""
        for client in self.clients:
            client.close()
        self.adapter_clients.close_clients()
        self.advance_clock(8000)
        for session in list(self.session_registry.by_player_id.values()):
            members = self.room_registry.get_members(session)
            self.assertTrue(all(member.room.game_type.is_persistent for member in members))
            self.get_service(AbsenceService).log_out(session, is_permanent=True)
        self.advance_clock(self.policy.settings.lasting_grace)
        self.assertEqual(
            (self.room_registry.by_id, self.get_service(Scheduler).timers), ({}, set())
        )
        self.assertEqual(self.get_service(CompetitionService).running, {})
        self.assertEqual(self.get_service(RatingService)._ratings, {})
        self.flushLoggedErrors(AdapterError)
        self.run_store_call(self.store.verify_all_rows())
        self.assertEqual(self.store.damage.rows, {})
        read, rated = self.store._db.execute, Counter()

        async def load_match(number):
            match = await FinishedMatch.load(self.store, number)
            return match, [entry async for entry in match.journal.read_entries()]

        for (number,) in read("SELECT match FROM finished").fetchall():
            finished, entries = self.run_store_call(load_match(number))
            result = finished.get_result(None)
            self.assertEqual([e.data["seq"] for e in entries], list(range(1, len(entries) + 1)))
            self.assertEqual([e for e in entries if e.command == "game.over"], entries[-1:])
            for entry in entries:
                self.record_event(Event(finished.id, entry.command, entry.data))
            self.assertEqual(len(self.received_events[finished.id]), len(entries))
            self.end_reasons.add(result["reason"])
            if finished.settings.rated and is_ratable(entries, result):
                rated.update(
                    (player.id, finished.settings.game) for player in finished.record.players
                )
        accounts = {player for (player,) in read("SELECT player FROM accounts")}
        self.assertEqual(
            {
                (player, game): games
                for player, game, games in read("SELECT player, game, games FROM ratings")
            },
            {key: games for key, games in rated.items() if key[0] in accounts},
        )
