"""Quotas per address and per account. A classroom of 100 at one address stays within them."""

from gamesrv.core.identity import reports, sessions
from gamesrv.core.rooms import room_index
from tests.support.cases import FakeClockTestCase
from tests.tabletop.cases import WsEventClient

SHARED_ADDRESS, OTHER_ADDRESS = "192.0.2.1", "192.0.2.2"
DAY_SECONDS = 86_400


class QuotaTestCase(FakeClockTestCase):
    settings = {"ping_interval": 10**9}

    def log_in(self, name, host=SHARED_ADDRESS, **data):
        return self.connect(host=host).login(name, **data)

    def resume_at(self, client, host=SHARED_ADDRESS):
        resumed = self.connect(host=host)
        resumed.token = client.token
        resumed.expect_ok("session.resume", session_token=client.token)
        return resumed


class RoomQuotaTests(QuotaTestCase):
    settings = {**QuotaTestCase.settings, "per_address": 4}

    def test_rooms_count_against_their_address_across_restarts(self):
        ann = self.log_in("ann")
        matches = [self.start_match("chess", ann, self.log_in("bob", OTHER_ADDRESS))]
        matches += [self.create_room("connect4", ann) for _ in range(15)]
        self.start_server(missing_games=["chess"])
        cy = self.log_in("cy")
        cy.expect_error("LIMIT", "lobby.create", game="connect4")
        self.log_in("dee", OTHER_ADDRESS).expect_ok("lobby.join", game="connect4")
        self.connect("admin").expect_ok(f"{matches[0]} admin.abort")
        cy.expect_ok("lobby.create", game="connect4")

    def test_rooms_count_against_their_account_from_any_address(self):
        self.start_server(rooms_per_player=2)
        self.create_account("ann")
        for index in range(5):
            host = f"192.0.2.{index}"
            ann = self.log_in("ann", host, password="ann!")
            reply = ann.request("lobby.create", game="connect4")
            self.assertEqual(reply.code, "OK" if index < 4 else "LIMIT")
            if index < 4:
                self.log_in(f"p{index}", host).expect_ok("lobby.join", invite=reply.data["invite"])
                ann.expect_ok("lobby.leave")

    def test_abandoned_persistent_rooms_are_limited_and_block_no_login(self):
        for index in range(8):
            guests = [self.log_in(f"p{index}-{seat}") for seat in range(1 + index % 2)]
            self.start_match("tabletop", *guests)
            for guest in guests:
                guest.close()
            self.advance_clock(121)
        self.start_server()
        ann = self.log_in("ann")
        ann.expect_error("LIMIT", "lobby.create", game="tabletop")
        match = self.create_room("connect4", ann)
        ann.expect_error("LIMIT", f"{match} lobby.configure", game="tabletop")
        self.start_match("tabletop", self.log_in("bob", OTHER_ADDRESS))

    def test_absent_players_with_seats_are_limited(self):
        match = self.start_match("tabletop", self.log_in("gm", OTHER_ADDRESS))
        for index in range(17):
            guest = self.log_in(f"p{index}")
            self.assertEqual(
                guest.request(f"{match} lobby.join").code, "OK" if index < 16 else "LIMIT"
            )
            guest.close()
            self.advance_clock(121)

    def test_sessions_count_against_their_address_across_restarts(self):
        for index in range(8):
            self.log_in(f"p{index}").close()
        self.start_server()
        self.connect(host=SHARED_ADDRESS).expect_error("LIMIT", "session.login", player="ann")

    def test_spectating_counts_against_address(self):
        self.patch(sessions, "MEMBERSHIPS_PER_ADDRESS", 1)
        ann, bob, host = self.log_in("ann"), self.log_in("bob"), self.log_in("cy", OTHER_ADDRESS)
        matches = [self.create_room("connect4", host) for _ in range(3)]
        for client in (ann, bob):
            for match in matches[:2]:
                client.expect_ok(f"{match} game.watch")
        ann.expect_error("LIMIT", f"{matches[2]} game.watch")

    def test_address_ban_ends_sessions_after_a_restart(self):
        match = self.start_match("tabletop", self.log_in("ann"))
        self.start_server()
        self.assertEqual(
            self.connect("admin").expect_ok("admin.ban", target=SHARED_ADDRESS), {"ended": 1}
        )
        state = self.log_in("bob", OTHER_ADDRESS).expect_ok(f"{match} game.state")
        self.assertEqual(state["status"], "over")

    def test_watch_only_sessions_count_against_their_account(self):
        self.patch(sessions, "MAX_WATCH_ONLY_SESSIONS", 1)
        login = {"account_token": self.create_account("ann").account_token, "watch_only": True}
        first, second = self.connect(host=SHARED_ADDRESS), self.connect(host=OTHER_ADDRESS)
        first.expect_ok("session.login", **login)
        second.expect_error("LIMIT", "session.login", **login)
        first.close()
        second.expect_ok("session.login", **login)


class IdleTableTests(QuotaTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.create_guests("ann", "bob")
        self.match = self.start_match("tabletop", self.ann, self.bob)
        self.key = self.ann.expect_ok(f"{self.match} game.key")["token"]
        self.ann.expect_ok(f"{self.match} game.action", type="say", text="hello")
        self.start_server()

    def is_open_after(self, days):
        self.advance_clock(days * DAY_SECONDS)
        return self.match in self.room_registry.by_id

    def test_idle_guest_table_closes_across_restarts_and_keeps_history(self):
        self.assertTrue(self.is_open_after(20))
        self.start_server()
        self.assertTrue(self.is_open_after(9.9))
        self.assertFalse(self.is_open_after(0.2))
        self.assertEqual(self.session_registry.by_player_id, {})
        events = self.create_guest("cy").expect_ok(f"{self.match} game.history")["events"]
        self.assertIn("say", [event["data"].get("type") for event in events])
        self.assertEqual(events[-1]["data"]["reason"], "abandoned")

    def test_any_player_renews_the_table(self):
        self.assertTrue(self.is_open_after(20))
        self.resume_session(self.bob).close()
        self.assertTrue(self.is_open_after(29))
        self.resume_session(self.ann)

    def test_open_key_connection_renews_the_table(self):
        client = WsEventClient(self.open_transport("wsevent"), self.key)
        self.assertTrue(self.is_open_after(29))
        client.transport.close()
        self.assertTrue(self.is_open_after(29))
        self.assertFalse(self.is_open_after(2))

    def test_guest_connected_by_key_keeps_seat(self):
        bob = self.resume_session(self.bob)
        key = bob.expect_ok(f"{self.match} game.key")["token"]
        bob.close()
        for connected_days, absent_days in ((0, 25), (40, 25)):
            client = WsEventClient(self.open_transport("wsevent"), key)
            self.advance_clock(connected_days * DAY_SECONDS)
            client.transport.close()
            self.advance_clock(absent_days * DAY_SECONDS)
        self.assertEqual(self.resume_session(self.bob).resumed["matches"], [self.match])

    def test_absent_guest_loses_seat_across_restarts_while_table_stays_open(self):
        for _ in range(2):
            self.resume_session(self.ann).close()
            self.assertTrue(self.is_open_after(16))
            self.start_server()
        self.connect().expect_error(
            "BAD_CREDENTIALS", "session.resume", session_token=self.bob.token
        )


class StorageQuotaTests(QuotaTestCase):
    settings = {**QuotaTestCase.settings, "max_data_bytes": 16 << 20}

    def exhaust_quota(self, client, match):
        """Return the number of actions of 40 KB that were accepted."""
        action = {"type": "put", "token": "x" * 20_000, "at": 1}
        codes = [client.request(f"{match} game.action", **action).code for _ in range(30)]
        self.assertEqual(codes[-1], "LIMIT")
        return codes.count("OK")

    def test_address_quota_survives_restart_and_refills(self):
        ann, bob = self.log_in("ann"), self.log_in("bob", OTHER_ADDRESS)
        match = self.start_match("table", bob, ann)
        self.assertEqual(self.exhaust_quota(ann, match), 27)
        self.start_server()
        ann = self.resume_at(ann)
        ann.expect_error("LIMIT", "lobby.create", game="connect4")
        self.log_in("cy").expect_error("LIMIT", f"{match} lobby.join")
        self.resume_at(bob, OTHER_ADDRESS).expect_ok(
            f"{match} game.action", type="put", token="a", at=1
        )
        self.advance_clock(2 * DAY_SECONDS)
        ann.expect_ok("lobby.create", game="connect4")

    def test_account_quota_applies_at_every_address(self):
        ann = self.create_account("ann")
        self.assertEqual(self.exhaust_quota(ann, self.start_match("table", ann)), 14)
        self.log_in("ann", OTHER_ADDRESS, password="ann!").expect_error(
            "LIMIT", "lobby.create", game="chess"
        )

    def test_empty_matches_are_charged_approximately_their_stored_size(self):
        ann, size_before = self.log_in("ann"), self.run_store_call(self.store.measure_size())
        for game in ["score-race"] * 1000:
            reply = ann.request("lobby.create", game=game)
            if reply.code == "OK":
                ann.expect_ok(f"{reply.data['match']} lobby.start")
                ann.expect_ok(f"{reply.data['match']} lobby.leave")
        self.assertEqual(reply.code, "LIMIT")
        journal_size = self.store._db.execute(
            "SELECT sum(length(entries)) FROM journal"
        ).fetchall()[0][0]
        self.assertLess(
            self.run_store_call(self.store.measure_size()) - size_before - journal_size, 1 << 20
        )

    def test_finished_matches_count_against_quota(self):
        ann, bob = self.log_in("ann"), self.log_in("bob", OTHER_ADDRESS)
        match = self.start_match("wall", ann, bob)
        for _ in range(20):
            ann.expect_ok(f"{match} game.action", type="post", text="x" * 100, times=300)
        ann.expect_ok(f"{match} game.action", type="resign")
        ann.expect_error("LIMIT", "lobby.create", game="connect4")

    def test_persistent_game_rejects_joins_and_pauses_timers_while_storage_is_full(self):
        ann = self.log_in("ann")
        match = self.start_match("score-race", ann)
        seq = ann.expect_ok(f"{match} game.action", type="start")["seq"]
        self.start_server(max_data_bytes=1)
        ann = self.resume_at(ann)
        self.log_in("bob").expect_error("LIMIT", f"{match} lobby.join")
        self.advance_clock(1000)
        self.assertEqual(ann.expect_ok(f"{match} game.state")["seq"], seq)
        self.start_server()
        ann = self.resume_at(ann)
        self.advance_clock(5)
        self.assertEqual(ann.expect_ok(f"{match} game.state")["view"]["phase"], "loading")


class MessageQuotaTests(QuotaTestCase):
    def count_received_bytes(self, client):
        client.transcript.clear()
        client.take_events()
        return sum(map(len, client.transcript))

    def test_chat_from_one_address_cannot_saturate_subscriber(self):
        subscriber = self.log_in("ann", OTHER_ADDRESS)
        subscriber.expect_ok("lobby.list", watch=True)
        senders = [self.log_in(f"p{index}") for index in range(50)]
        for _ in range(10):
            self.advance_clock(1)
            codes = {sender.request("lobby.chat", text="x" * 500).code for sender in senders * 2}
        self.assertEqual(codes, {"OK", "LIMIT"})
        self.assertLess(self.count_received_bytes(subscriber), (64 + 10 * 8) << 10)
        subscriber.expect_ok("lobby.chat", text="hello")

    def test_challenges_joins_and_table_chat_cannot_saturate_a_player(self):
        ann, sender = self.log_in("ann", OTHER_ADDRESS), self.log_in("bob")
        room, table = self.create_room("connect4", ann), self.start_match("tabletop", ann, sender)
        for command, data, burst_bytes in (
            ("lobby.challenge", {"player": "ann", "game": "chess"}, 64 << 10),
            (f"{room} lobby.join", {}, 512 << 10),
            # Each line is in an event twice: as its message, and in its patch.
            (f"{table} game.action", {"type": "say", "text": "x" * 500}, 192 << 10),
        ):
            for _ in range(1000):
                if (reply := sender.request(command, **data)).code != "OK":
                    break
                sender.request("lobby.leave")
            self.assertEqual(reply.code, "LIMIT")
            self.assertLess(self.count_received_bytes(ann), burst_bytes)

    def test_relay_is_throttled_without_loss(self):
        sender, receiver = self.log_in("ann"), self.log_in("bob", OTHER_ADDRESS)
        receiver.expect_ok("lobby.listen", classes=["FILE"])
        for index in range(200):
            sender.send_request(
                "lobby.relay", kind="FILE.part", args=[index, "x" * 8000], to=["bob"]
            )
        self.advance_clock(4)
        events = receiver.take_events()
        self.assertApproximates(len(events) * 8, 512 + 4 * 64, 24)
        self.advance_clock(20)
        events += receiver.take_events()
        self.assertEqual([event.data["args"][0] for event in events], list(range(200)))

    def test_room_changes_of_one_address_delay_only_its_own(self):
        self.patch(room_index, "MAX_ROOMS_PER_ADDRESS_IN_BATCH", 2)
        ann, bob = self.log_in("ann"), self.log_in("bob", OTHER_ADDRESS)
        bob.expect_ok("lobby.list", watch=True)
        for client in (ann, ann, ann, bob):
            self.create_room("connect4", client)
        self.advance_clock(0.5)
        batches = [
            event.data["matches"] for event in bob.take_events() if event.command == "lobby.changed"
        ]
        self.assertEqual(
            [[m["match"] for m in batch] for batch in batches], [["m1", "m2", "m4"], ["m3"]]
        )

    def test_challenges_from_one_address_displace_only_each_other(self):
        ann, challenge = self.log_in("ann"), {"player": "ann", "game": "chess"}
        first = self.log_in("bob", OTHER_ADDRESS).expect_ok("lobby.challenge", **challenge)["match"]
        for index in range(100):
            last = self.log_in(f"p{index}").expect_ok("lobby.challenge", **challenge)["match"]
        self.assertEqual(len(self.session_registry.find_by_name("ann").offered_ids), 32)
        for match in (first, last):
            ann.expect_ok(f"{match} lobby.accept")

    def test_open_reports_count_against_their_address_across_restarts(self):
        self.patch(reports, "MAX_REPORTS_PER_ADDRESS", 1)
        report = {"player": "ann", "reason": "spam"}
        self.log_in("ann")
        self.log_in("bob").expect_ok("session.report", **report)
        self.start_server()
        self.log_in("cy").expect_error("LIMIT", "session.report", **report)
        self.log_in("dee", OTHER_ADDRESS).expect_ok("session.report", **report)


class RoomPasswordTests(QuotaTestCase):
    def setUp(self):
        super().setUp()
        self.match = self.create_room("connect4", self.create_guest("host"), password="secret")

    def attempt_password(self, client, password):
        return client.request(f"{self.match} game.state", password=password).code

    def test_password_failures_are_limited_per_player_and_per_address(self):
        ann = self.log_in("ann")
        self.assertEqual(
            [self.attempt_password(ann, "x") for _ in range(6)], ["BAD_PASSWORD"] * 5 + ["LIMIT"]
        )
        self.assertEqual(self.attempt_password(ann, "secret"), "LIMIT")
        codes = [self.attempt_password(self.log_in(f"p{index}"), "x") for index in range(16)]
        self.assertEqual(codes, ["BAD_PASSWORD"] * 15 + ["LIMIT"])
        self.assertEqual(self.attempt_password(self.log_in("bob", OTHER_ADDRESS), "secret"), "OK")
        self.advance_clock(30)
        self.assertEqual(self.attempt_password(ann, "secret"), "OK")

    def test_concurrent_password_attempts_are_not_verified_past_limit(self):
        clients = [self.log_in(f"p{index}") for index in range(30)]
        for client in clients:
            client.send_request(
                f"{self.match} game.state", password="secret" if client is clients[-1] else "x"
            )
        codes = [client.read_reply().code for client in clients]
        self.assertEqual(codes, ["BAD_PASSWORD"] * 20 + ["LIMIT"] * 10)


class ClassroomTests(QuotaTestCase):
    def test_classroom_of_100_stays_within_default_quotas(self):
        teacher = self.log_in("teacher")
        locked = self.create_room("connect4", teacher, password="secret")
        students = [self.log_in(f"student{index}") for index in range(100)]
        for student in students:
            student.send_request(f"{locked} game.watch", password="secret")
        self.assertEqual({student.read_reply().code for student in students}, {"OK"})
        for index, student in enumerate(students):
            student.expect_ok("session.register", player=student.name, password="x")
            student.expect_ok("lobby.chat", text="Good morning, everybody!")
            self.start_match("tabletop", student, students[index - 1], students[index - 2])
            self.play_to_win(student, students[index - 1], rated=False)
            for _ in range(2):
                self.start_match("tabletop", student)
            for _ in range(5):
                self.create_room("chess", student)
