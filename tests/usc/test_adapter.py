"""The USC adapter: login, rooms, races and invalid input."""

from random import Random

from gamesrv.adapters.usc.registry import TOPICS
from gamesrv.extensions.usc import UscService
from tests.support.cases import FakeClockTestCase, SocketTestCase
from tests.usc.usc_client import STATISTICS, UscClient

PHASES = ("lobby", "countdown", "loading", "starting", "racing")


class UscTestCase(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def create_usc_client(self, name):
        return UscClient(self.open_transport("usc")).sign_in(name)

    def create_usc_room(self, *names, password=""):
        """Return a client for each of `names`, in a room with a song, with no unread packet."""
        host, *others = clients = [self.create_usc_client(name) for name in names]
        host.send("server.room.new", name="Room", password=password)
        self.room_entry = host.wait_for_packet("server.room.joined")["room"]
        for other in others:
            other.send("server.room.join", id=self.room_entry["id"], password=password)
        host.send("room.setsong", song="song", diff=1, level=9, chart_hash="c0ffee")
        for client in clients:
            client.take_packets()
        return clients

    def advance_to_phase(self, phase, host, *loaded_clients):
        steps = [
            lambda: host.send("room.game.start"),
            lambda: self.advance_clock(5),
            lambda: [client.send("room.sync.ready") for client in loaded_clients],
            lambda: self.advance_clock(1),
        ]
        for step in steps[: PHASES.index(phase)]:
            step()

    def start_race(self, *names):
        clients = self.create_usc_room(*names)
        self.advance_to_phase("racing", clients[0], *clients)
        for client in clients:
            client.wait_for_packet("game.sync.start")
        return clients

    def request_update(self, client):
        client.send("room.update.get")
        return client.take_packets("room.update")[-1]

    def take_scoreboards(self, client):
        return [
            [(u["name"], u["score"]) for u in p["users"]]
            for p in client.take_packets("game.scoreboard")
        ]


class LoginTests(UscTestCase):
    def test_login_accepts_any_display_name_and_full_room_rejects_join(self):
        self.create_account("ann")
        names = ["ann", "ann", "", "  ", "ボルテ\u3000勢", "<b>a b</b>", "\u0301", "x" * 100]
        clients = self.create_usc_room(*names)
        self.assertEqual([user["name"] for user in self.request_update(clients[0])["users"]], names)
        self.assertEqual(len({client.id for client in clients}), 8)
        ninth = self.create_usc_client("ninth")
        ninth.send("server.room.join", id=self.room_entry["id"])
        self.assertEqual(ninth.take_packets(), [])

    def test_login_rejects_wrong_password_and_old_version(self):
        self.start_server(server_password="sesame")
        client = UscClient(self.open_transport("usc"))
        for password, version in [("", "v0.19"), ("sesame", "v0.15"), ("sesame", "new")]:
            client.send("user.auth", name="ann", password=password, version=version)
            client.send("server.rooms")
            self.assertEqual(client.take_topics(), ["server.error"])
        client.sign_in("ann", "sesame")

    def test_idle_timeout_applies_only_before_login(self):
        self.start_server(ping_interval=60)
        slow, anonymous = (
            UscClient(self.open_transport("usc")),
            UscClient(self.open_transport("usc")),
        )
        self.advance_clock(1800)
        slow.sign_in("ann")
        self.advance_clock(4 * 3600)
        self.assertEqual(
            (slow.take_packets(), slow.transport.connected, anonymous.transport.connected),
            ([], True, False),
        )

    def test_join_validates_password_and_token(self):
        self.create_usc_room("ann", password="secret")
        bob, cy = self.create_usc_client("bob"), self.create_usc_client("cy")
        for credentials, expected_topics in [
            ({}, []),
            ({"password": ""}, ["server.room.badpassword"]),
            ({"password": "no"}, ["server.room.badpassword"]),
        ]:
            bob.send("server.room.join", id=self.room_entry["id"], **credentials)
            self.assertEqual(bob.take_topics(), expected_topics)
        bob.send("server.room.join", id=self.room_entry["id"], password="secret")
        cy.send("server.room.join", token=self.room_entry["join_token"][:16] + "0" * 16)
        self.assertNotIn("server.room.joined", cy.take_topics())
        cy.send("server.room.join", token=self.room_entry["join_token"], id="ignored")
        self.assertEqual(cy.wait_for_packet("server.room.joined")["room"]["current"], 3)

    def test_restart_removes_sessions_and_rooms(self):
        self.start_race("ann", "bob")
        self.start_server()
        self.advance_clock(0)
        self.assertEqual((self.room_registry.by_id, self.session_registry.by_player_id), ({}, {}))


class RoomTests(UscTestCase):
    def test_privileged_topics_require_host_or_owner(self):
        ann, bob, cy = self.create_usc_room("ann", "bob", "cy")
        cy.send("room.host.set", host=cy.id)
        cy.send("room.option.rotation.toggle")
        cy.send("room.game.start")
        cy.send("room.kick", id=bob.id)
        self.assertEqual([client.take_packets() for client in (ann, bob, cy)], [[], [], []])
        ann.send("room.host.set", host=bob.id)
        bob.send("room.kick", id=cy.id)
        ann.send("room.setsong", song="other", diff=0, level=1)
        ann.send("room.option.rotation.toggle")
        state = self.request_update(cy)
        self.assertEqual(
            [state[key] for key in ("host", "owner", "song", "do_rotate")],
            [bob.id, ann.id, "song", True],
        )

    def test_only_creator_regains_ownership_by_rejoining(self):
        ann, bob, cy = self.create_usc_room("ann", "bob", "cy")
        for client in (bob, ann):
            client.send("room.leave")
        bob.send("server.room.join", id=self.room_entry["id"])
        bob.send("room.kick", id=cy.id)
        self.assertEqual(self.request_update(cy)["owner"], cy.id)
        ann.send("server.room.join", id=self.room_entry["id"])
        ann.send("room.kick", id=cy.id)
        self.assertEqual(
            [user["name"] for user in self.request_update(bob)["users"]], ["bob", "ann"]
        )

    def test_disconnected_line_protocol_player_loses_seat_after_grace(self):
        (ann,), bob = self.create_usc_room("ann"), self.create_account("bob")
        bob.expect_ok("m1 lobby.join")
        bob.close()
        self.advance_clock(121)
        self.assertEqual(len(self.request_update(ann)["users"]), 1)

    def test_room_list_is_pushed_immediately_after_each_join(self):
        lobby_client = self.create_usc_client("outside")
        ann, *others = (
            self.create_usc_client("ann"),
            self.create_usc_client("bob"),
            self.create_usc_client("cy"),
        )
        ann.send("server.room.new", password=None)
        room = ann.wait_for_packet("server.room.joined")["room"]
        for client in others:
            client.send("server.room.join", id=room["id"])
        self.assertEqual(
            [each["rooms"][0]["current"] for each in lobby_client.take_packets()], [1, 2, 3]
        )

    def test_lobby_client_schedules_no_polling_and_gets_external_changes(self):
        self.advance_clock(1)
        client = self.create_usc_client("ann")
        self.advance_clock(1)
        self.assertEqual(
            [c for c in self.clock.calls if c.getTime() < self.clock.seconds() + 1], []
        )
        self.start_match("score-race", self.create_guest("bob"))
        self.advance_clock(0.5)
        self.assertEqual([len(packet["rooms"]) for packet in client.take_packets()], [1])

    def test_disconnect_removes_profile(self):
        client, profiles = (
            self.create_usc_client("ann"),
            self.engine.services.get(UscService).profiles,
        )
        self.assertEqual(list(profiles.values()), [{"name": "ann"}])
        client.transport.close()
        self.assertEqual(profiles, {})

    def test_kicked_player_can_rejoin_with_same_token(self):
        ann, bob = self.create_usc_room("ann", "bob")
        ann.send("room.kick", id=bob.id)
        self.assertEqual(bob.take_topics(), ["server.rooms"])
        bob.send("server.room.join", token=self.room_entry["join_token"])
        self.assertEqual(self.request_update(bob)["join_token"], self.room_entry["join_token"])

    def test_missing_song_sends_one_update_and_new_song_clears_it(self):
        ann, bob = self.create_usc_room("ann", "bob")
        for _ in range(3):
            bob.send("user.nomap")
        self.assertEqual(ann.take_topics(), ["room.update"])
        ann.send("room.setsong", song="other", diff=0, level=1, hash="old", audio_hash="older")
        state = self.request_update(bob)
        self.assertEqual(
            [state[key] for key in ("chart_hash", "hash", "audio_hash")], ["", "old", "old"]
        )
        self.assertFalse(state["users"][1]["missing_map"])

    def test_extra_data_persists_from_lobby_into_room(self):
        (ann,), bob = self.create_usc_room("ann"), self.create_usc_client("bob")
        bob.send("user.extra.set", data="one")
        bob.send("server.room.join", id=self.room_entry["id"])
        bob.send("user.extra.set", data="two")
        self.assertEqual(
            [request_update["users"][1]["extra_data"] for request_update in ann.take_packets()],
            ["one", "two"],
        )

    def test_chat_roll_and_help_reach_expected_recipients(self):
        ann, bob = self.create_usc_room("Ann A", "bob")
        cy, dee = self.create_usc_client("cy"), self.create_usc_client("dee")
        ann.send("room.chat.send", message="/roll 1")
        bob.send("room.chat.send", message="/help")
        cy.send("server.chat.send", message="hi\x1b")
        messages = [
            [p["message"] for p in client.take_packets("server.chat.received")]
            for client in (ann, bob, cy, dee)
        ]
        self.assertEqual(messages[0], ["> Ann A rolled a 1 <"])
        self.assertEqual(messages[1][:2], ["[Ann A] /roll 1", "> Ann A rolled a 1 <"])
        self.assertEqual((len(messages[1]), messages[2], messages[3]), (4, [], ["[cy] hi"]))


class RaceTests(UscTestCase):
    def test_scoreboard_compares_equal_times_and_results_are_ranked(self):
        ann, bob, cy = self.start_race("ann", "bob", "cy")
        for client, time, score in [
            (ann, 500, 1),
            (ann, 1000, 50),
            (bob, 1000, 20),
            (cy, 500, 3),
            (cy, 1000, 30),
        ]:
            client.send("room.score.update", time=time, score=score)
        self.assertEqual(
            self.take_scoreboards(bob),
            [[("cy", 3), ("ann", 1), ("bob", 0)], [("ann", 50), ("cy", 30), ("bob", 20)]],
        )
        ann.send_final_score(9_000_000, clear=1)
        bob.send_final_score(5_000_000)
        self.assertEqual([p["name"] for p in cy.take_packets("game.finalstats")], ["ann", "bob"])
        cy.send_final_score(6_000_000)
        self.assertEqual(cy.take_packets("game.finalstats"), [])
        self.assertEqual(
            [user["name"] for user in self.request_update(ann)["users"]], ["cy", "bob", "ann"]
        )

    def test_race_excludes_late_joiners_and_players_without_song(self):
        ann, bob = self.create_usc_room("ann", "bob")
        early, late = self.create_usc_client("early"), self.create_usc_client("late")
        bob.send("user.nomap")
        ann.send("room.game.start")
        early.send("server.room.join", id=self.room_entry["id"])
        self.advance_clock(5)
        late.send("server.room.join", id=self.room_entry["id"])
        self.assertEqual(
            ["game.started" in g.take_topics() for g in (ann, bob, early, late)],
            [True, False, True, False],
        )
        self.assertNotIn("host", self.request_update(bob))
        ann.send("user.sync.ready")
        self.advance_clock(15.9)
        self.assertEqual(ann.take_packets(), [])
        self.advance_clock(0.2)
        self.assertEqual(
            [user["name"] for user in early.wait_for_packet("game.sync.start")["users"]],
            ["ann", "early"],
        )
        ann.send_final_score(1)
        self.assertEqual(self.request_update(late)["host"], ann.id)

    def test_race_finishes_if_any_player_leaves_in_any_phase(self):
        for phase in PHASES:
            for leaver_index in range(3):
                self.data = self.directory / f"{phase}{leaver_index}"
                self.start_server()
                clients = self.create_usc_room("ann", "bob", "cy")
                self.advance_to_phase(phase, clients[0], *clients)
                leaver = clients.pop(leaver_index)
                leaver.transport.close() if leaver_index % 2 else leaver.send("room.leave")
                for client in clients if phase == "lobby" else ():
                    client.send("room.game.start")
                self.advance_clock(5 if phase in ("lobby", "countdown") else 0)
                for client in clients:
                    client.send("room.sync.ready")
                self.advance_clock(1)
                for client in clients:
                    client.wait_for_packet("game.sync.start")
                    client.send_final_score(100)
                state, ids = self.request_update(clients[0]), [client.id for client in clients]
                self.assertEqual(
                    [(user["id"], user["score"]) for user in state["users"]],
                    [(i, 100) for i in ids],
                )
                self.assertEqual((state["host"] in ids, state["owner"]), (True, ids[0]))

    def test_host_rotates_in_join_order(self):
        clients = self.create_usc_room("ann", "bob", "cy")
        clients[0].send("room.option.rotation.toggle")
        for host, next_host in zip(clients, clients[1:] + clients[:1], strict=True):
            self.advance_to_phase("racing", host, *clients)
            for client in clients:
                client.send_final_score(1)
            self.assertEqual(self.request_update(host)["host"], next_host.id)

    def test_line_protocol_player_races_and_malformed_details_are_dropped(self):
        (ann,), bob = self.create_usc_room("ann"), self.create_guest("bob")
        bob.expect_ok("m1 lobby.join")
        self.advance_to_phase("starting", ann, ann)
        bob.expect_ok("m1 game.action", type="loaded")
        self.advance_clock(1)
        ann.send("room.score.update", time=500, score=1)
        board = bob.expect_ok("m1 game.action", type="tick", time=500, score=2)["board"]
        self.assertEqual(board, [{"player": "bob", "score": 2}, {"player": "ann", "score": 1}])
        bob.expect_ok(
            "m1 game.action", type="finish", score=5, details=STATISTICS | {"graph": "none"}
        )
        self.assertEqual(ann.take_topics()[-2:], ["game.sync.start", "game.scoreboard"])


class ReferenceServerDefectTests(UscTestCase):
    """Each test covers a defect of usc-multiplayer-server."""

    def test_solo_race_with_rotation_keeps_host(self):
        (ann,) = self.create_usc_room("ann")
        ann.send("room.option.rotation.toggle")
        self.advance_to_phase("racing", ann, ann)
        ann.send_final_score(1)
        self.assertEqual(self.request_update(ann)["host"], ann.id)

    def test_last_remaining_player_becomes_host(self):
        ann, bob = self.create_usc_room("ann", "bob")
        ann.send("room.leave")
        self.assertEqual(
            [request_update["host"] for request_update in bob.take_packets()], [bob.id]
        )

    def test_race_ends_if_last_racer_disconnects_or_none_loads(self):
        ann, bob = self.start_race("ann", "bob")
        ann.send_final_score(1)
        bob.transport.close()
        self.assertEqual(ann.take_packets("room.update")[-1]["host"], ann.id)
        self.advance_to_phase("loading", ann)
        self.advance_clock(16)
        self.assertEqual(ann.take_packets("room.update")[-1]["start_soon"], False)
        self.assertEqual(self.request_update(ann)["host"], ann.id)

    def test_race_starts_if_loading_player_disconnects(self):
        ann, bob = self.create_usc_room("ann", "bob")
        self.advance_to_phase("starting", ann, ann)
        bob.transport.close()
        self.advance_clock(1)
        self.assertIn("game.sync.start", ann.take_topics())

    def test_invalid_frames_are_dropped_and_counted(self):
        client = UscClient(self.open_transport("usc"))
        client.send("room.leave")
        client.sign_in("ann")
        invalid_frames = [
            b'\1{"topic":"what"}\n',
            b'\1{"topic":"room.leave"}\n',
            b"\1{\n",
            b"\1[]\n",
            b"\1\xff\n",
        ]
        invalid_frames += [
            b"junk",
            b"\2\3\0\0\0\1\n\1",
            b'\1{"topic":"server.room.new","name":7}\n',
            b"\1" + b"[" * 5000 + b"\n",
        ]
        for frame in invalid_frames:
            client.transport.send(frame)
        for byte in b'\1{"topic":"server.rooms"}\n':
            client.transport.send(bytes([byte]))
        self.assertEqual(client.take_topics(), ["server.rooms"])
        self.assertEqual(self.factory.counters.dropped_frames, {"usc": 1 + len(invalid_frames)})

    def test_scoreboard_continues_without_idle_player(self):
        ann, bob = self.start_race("ann", "bob")
        bob.send("room.score.update", time=500, score=9)
        for time in range(500, 5000, 500):
            ann.send("room.score.update", time=time, score=time)
        self.assertEqual(
            [board[0] for board in self.take_scoreboards(ann)],
            [("ann", 500), ("ann", 4000), ("ann", 4500)],
        )
        bob.send("room.score.update", time=1000, score=9)
        self.assertEqual(self.take_scoreboards(ann), [])

    def test_large_time_step_does_not_mark_others_idle(self):
        clients = self.start_race("ann", "bob", "cy")
        for client in clients:
            client.send("room.score.update", time=10_000, score=1)
        self.assertEqual(len(self.take_scoreboards(clients[0])), 1)

    def test_invalid_final_score_is_replaced_with_zero(self):
        ann, bob = self.start_race("ann", "bob")
        ann.send_final_score(-1, clear=9), bob.send_final_score("many")
        self.assertEqual([user["score"] for user in self.request_update(ann)["users"]], [0, 0])

    def test_host_changes_once_if_leaving_host_ends_race(self):
        ann, bob, cy = self.create_usc_room("ann", "bob", "cy")
        ann.send("room.option.rotation.toggle")
        self.advance_to_phase("racing", ann, ann, bob, cy)
        bob.send_final_score(1), cy.send_final_score(1), ann.send("room.leave")
        self.assertEqual(self.request_update(bob)["host"], cy.id)

    def test_phase_timer_is_cancelled_when_phase_ends(self):
        ann, bob = self.create_usc_room("ann", "bob")
        ann.send("room.game.start")
        self.advance_clock(2)
        self.advance_to_phase("racing", ann, ann, bob)
        self.assertEqual(ann.take_topics().count("game.started"), 1)
        ann.send_final_score(1), bob.send_final_score(1)
        self.advance_to_phase("starting", ann, ann)
        self.advance_clock(15.9)
        self.assertNotIn("game.sync.start", ann.take_topics())

    def test_malformed_statistics_are_not_forwarded_and_race_ends(self):
        ann, bob = self.start_race("ann", "bob")
        ann.send_final_score(1, graph=[0.5] * 255)
        bob.send_final_score(2, gauge_type="hard")
        self.assertEqual(
            ann.take_packets("game.finalstats") + bob.take_packets("game.finalstats"), []
        )
        self.assertEqual(self.request_update(ann)["host"], ann.id)

    def test_room_list_is_rate_limited_and_last_change_is_sent(self):
        (ann,), lobby_client, retrying_client = (
            self.create_usc_room("ann", password="x"),
            self.create_usc_client("bob"),
            self.create_usc_client("cy"),
        )
        retrying_client.send("server.room.join", id=self.room_entry["id"], password="wrong")
        retrying_client.take_packets()
        busy = self.create_usc_client("dee")
        for _ in range(20):
            for topic in ("server.room.new", "room.leave"):
                busy.send(topic)
                self.advance_clock(0.2)
        self.assertEqual(len(lobby_client.take_packets()), 8)
        self.advance_to_phase("racing", ann, ann)
        self.advance_clock(15)
        self.assertEqual(
            [room["ingame"] for room in lobby_client.take_packets()[-1]["rooms"]], [True]
        )
        self.assertEqual(retrying_client.take_packets(), [])

    def test_oversized_frame_closes_only_its_connection(self):
        ann, bob, cy = self.create_usc_room("ann", "bob", "cy")
        bob.transport.send(b"\1" + b"x" * 70_000)
        cy.transport.send(b"\2\xff\xff\xff\x7f")
        self.assertEqual(
            (bob.take_topics(), cy.take_topics()[-1]), (["server.error"], "server.error")
        )
        self.assertEqual(len(self.request_update(ann)["users"]), 1)


class SlowReaderTests(SocketTestCase):
    settings = {"usc": ("0",), "max_output": 100_000}

    def test_slow_reader_is_disconnected_without_blocking_others(self):
        ann = UscClient(self.open_transport("usc")).sign_in("ann")
        slow_reader = UscClient(self.open_transport("usc", receive_buffer=2048)).sign_in("deaf")
        ann.send("server.room.new")
        slow_reader.send(
            "server.room.join", id=ann.wait_for_packet("server.room.joined")["room"]["id"]
        )
        while len(ann.wait_for_packet("room.update")["users"]) < 2:
            pass
        for _ in range(10_000):
            ann.send("user.extra.set", data="x" * 4000)
            if len(ann.wait_for_packet("room.update")["users"]) == 1:
                break
        self.assertEqual(self.factory.counters.limits, {"max-output": 1})


class FuzzTests(UscTestCase):
    def test_random_frames_produce_only_valid_packets(self):
        random, seen_topics = Random(1), set()
        unusual_values = [
            None,
            True,
            -1,
            0,
            1.5,
            2**31,
            10**8,
            10**30,
            1e308,
            "",
            "x" * 2000,
            "\0",
            [],
            {},
            [1] * 256,
            float("nan"),
            "\ud800",
        ]
        clients = self.create_usc_room("a", "b", "c", "d")
        for _ in range(6000):
            client, other = random.choice(clients), random.choice(clients)
            fields = STATISTICS | {
                "score": 5,
                "combo": 1,
                "clear": 2,
                "time": random.randrange(9) * 500,
            }
            fields |= {
                "song": "s",
                "diff": 0,
                "level": random.randrange(3),
                "message": "/roll",
                "data": "d",
                "name": "n",
            }
            fields |= {"host": other.id, "id": random.choice([other.id, self.room_entry["id"]])}
            if random.random() < 0.4:
                fields[random.choice([*fields, "password", "token", "chart_hash"])] = random.choice(
                    unusual_values
                )
            client.send(random.choice(sorted(TOPICS)), **fields)
            self.advance_clock(random.choice([0, 0, 0, 2]))
            for packet in (packet for each in clients for packet in each.take_packets()):
                self.assertNotEqual(packet["topic"], "server.error")
                self.room_entry = packet.get("room", self.room_entry)
                seen_topics.add(packet["topic"])
        self.assertLessEqual({"game.finalstats", "game.scoreboard", "game.sync.start"}, seen_topics)
