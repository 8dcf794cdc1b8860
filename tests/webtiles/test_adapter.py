"""Webtiles without crawl: accounts, the lobby, built-in games, invalid input and limits."""

from unittest.mock import Mock

from gamesrv.extensions.crawl.process_manager import CrawlProcessManager
from gamesrv.settings import CrawlGame
from tests.support.cases import FakeClockTestCase
from tests.webtiles.client import WebtilesClient


class AdapterTestCase(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def create_client(self, **options):
        return WebtilesClient(self.open_transport("webtiles"), **options)

    def start_quick_match(self, game="tic-tac-toe"):
        clients = [self.create_client().register(name) for name in ("ann", "bob")]
        for client in clients:
            client.play(game)
        for client in clients:
            client.take_messages()
        return clients


class AccountTests(AdapterTestCase):
    def request_cookie(self, client):
        client.send("set_login_cookie")
        return client.wait_for_message("login_cookie")["cookie"]

    def is_cookie_valid(self, cookie):
        client = self.create_client()
        client.send("token_login", cookie=cookie)
        return bool(client.take_messages("login_success"))

    def test_cookie_is_invalid_after_use_deletion_expiry_or_password_change(self):
        ann = self.create_client().register("ann")
        used, deleted, expired = (self.request_cookie(ann) for _ in range(3))
        self.assertRegex(used, r"^ann%20\d+$")
        ann.send("forget_login_cookie", cookie=deleted)
        self.start_server()
        self.assertEqual(
            list(map(self.is_cookie_valid, (used, used, deleted))), [True, False, False]
        )
        self.advance_clock(7 * 86_400)
        self.assertFalse(self.is_cookie_valid(expired))
        revoked = self.request_cookie(ann := self.create_client().login("ann"))
        ann.send("change_password", cur_password="ann!", new_password="new")
        ann.wait_for_message("change_password_done")
        self.assertEqual(
            [self.is_cookie_valid(revoked), self.is_cookie_valid(self.request_cookie(ann))],
            [False, True],
        )

    def test_rc_file_is_per_account_and_survives_restart(self):
        ann, bob = self.create_client().register("ann"), self.create_client().register("bob")
        ann.send("set_rc", game_id="connect4", contents="a\0\r\n")
        bob.send("get_rc", game_id="connect4")
        self.assertEqual(bob.wait_for_message("rcfile_contents")["contents"], "")
        self.start_server()
        ann = self.create_client().login("ann")
        ann.send("get_rc", game_id="unknown")
        ann.send("get_rc", game_id="connect4")
        self.assertEqual(
            [message["contents"] for message in ann.take_messages("rcfile_contents")], ["a\0\r\n"]
        )

    def test_second_login_takes_over_session_only_on_play(self):
        ann, _ = self.start_quick_match()
        second = self.create_client().login("ann")
        second.send("watch", username="ann")
        ann.send_line("5")
        self.assertEqual(second.wait_for_message("map", seq=2)["view"]["board"][1], ".X.")
        self.assertEqual(second.play("tic-tac-toe")["seq"], 2)
        self.assertIn("taken over", ann.wait_for_message("close")["reason"])

    def test_password_reset_revokes_second_login(self):
        _first, second = self.create_client().register("ann"), self.create_client().login("ann")
        self.connect("admin").expect_ok("admin.reset", player="ann")
        second.send("set_login_cookie")
        second.send("play", game_id="connect4")
        self.assertFalse(
            {"login_cookie", "map"} & {message["msg"] for message in second.take_messages()}
        )

    def test_lobby_login_and_watch_require_server_password(self):
        self.start_server(server_password="open sesame")
        self.create_client(query="?server_password=open+sesame").register("ann").play("connect4")
        anonymous = self.create_client()
        self.assertNotIn("ann", str(anonymous.lobby))
        anonymous.send("login", username="ann", password="ann!")
        self.assertRegex(anonymous.wait_for_message("login_fail")["reason"], "server.password")
        anonymous.send("watch", username="ann")
        self.assertEqual(anonymous.read_until("go_lobby")[-2]["msg"], "auth_error")


class LobbyTests(AdapterTestCase):
    def test_lobby_adds_and_removes_only_public_games(self):
        client = self.create_client(subprotocols=["no-compression"])
        self.assertEqual(client.batches[:2], [["ping"], ["lobby_clear", "lobby_complete", "html"]])
        ann, bob = self.create_guests("ann", "bob")
        self.start_match("chess", ann, bob, private=True)
        match = self.start_match("connect4", ann, bob)
        self.advance_clock(1)
        entries = client.take_messages("lobby_entry")
        self.assertEqual(
            [(entry["username"], entry["game_id"]) for entry in entries],
            [("ann", "connect4"), ("bob", "connect4")],
        )
        ann.expect_ok(f"{match} game.action", type="resign")
        self.advance_clock(1)
        removed_ids = [message["id"] for message in client.take_messages("lobby_remove")]
        self.assertEqual(removed_ids, [entry["id"] for entry in entries])
        client.send("watch", username="ann")
        self.assertEqual(client.take_messages()[0], {"msg": "go_lobby"})

    def test_lobby_is_updated_at_most_once_a_second(self):
        client, (ann, bob) = self.create_client(), self.create_guests("ann", "bob")
        self.create_room("connect4", ann)
        self.advance_clock(0.5)
        self.assertEqual(
            [entry["username"] for entry in client.take_messages("lobby_entry")], ["ann"]
        )
        self.create_room("chess", bob)
        self.advance_clock(0.5)
        self.assertEqual(client.take_messages(), [])
        self.advance_clock(0.5)
        self.assertEqual(
            [entry["username"] for entry in client.take_messages("lobby_entry")], ["bob"]
        )

    def test_lobby_entry_counts_spectators(self):
        ann, bob = self.create_guests("ann", "bob")
        match, client = self.create_room("connect4", ann), self.create_client()
        bob.expect_ok(f"{match} game.watch")
        self.advance_clock(1)
        self.assertEqual(
            [entry["spectator_count"] for entry in client.take_messages("lobby_entry")], [1]
        )

    def test_play_requires_login_and_known_game(self):
        client = self.create_client()
        client.send("play", game_id="connect4")
        client.wait_for_message("login_required", game="connect4")
        client.register("ann").send("play", game_id="unknown")
        client.wait_for_message("go_lobby")


class MatchTests(AdapterTestCase):
    def test_match_against_line_protocol_client_ends_with_won(self):
        ann, bob = self.create_client().register("ann"), self.create_guest("bob")
        self.assertEqual(ann.play("tic-tac-toe")["status"], "waiting")
        match = bob.expect_ok("lobby.join", game="tic-tac-toe")["match"]
        bob.expect_ok("lobby.ready")
        self.assertEqual(ann.wait_for_message("map")["legal"], list(range(9)))
        ann.send_line("x<")
        self.assertIn("'x<<'", ann.wait_for_message("msgs")["messages"][0]["text"])
        for keys, bob_move in (("9\b1", 3), ("7\x1b2", 4)):
            ann.send_line(keys)
            bob.move(match, bob_move)
        ann.send_line("3")
        *_, last_map, _, game_ended, _ = ann.read_until("go_lobby")
        self.assertEqual((last_map["view"]["board"][0], game_ended["reason"]), ("XXX", "won"))

    def test_multiline_action_is_visible_only_to_its_player(self):
        ann, bob = self.start_quick_match("battleship")
        (spectator := self.create_client()).send("watch", username="ann")
        ann.send_line("a1 right")
        self.assertTrue(ann.take_messages("msgs"))
        ann.send_line("a2 right\ra3 right\ra4 right\ra5 right")
        seas = [
            client.take_messages("map")[-1]["view"]["seas"]["ann"][0]
            for client in (ann, bob, spectator)
        ]
        self.assertEqual(seas, ["SSSSS.....", "." * 10, "." * 10])

    def test_play_returns_to_match_after_restart(self):
        self.start_quick_match()[0].send_line("5")
        self.start_server()
        self.assertEqual(self.create_client().login("bob").play("tic-tac-toe")["turn"], ["bob"])

    def test_quit_requires_confirmation_and_go_lobby_closes_waiting_room(self):
        ann, bob = self.start_quick_match()
        ann.send("key", keycode=17)
        ann.send_line("no")
        self.assertEqual(bob.take_messages(), [])
        ann.send("key", keycode=17)
        ann.send_line("quit")
        self.assertEqual(bob.wait_for_message("game_ended")["reason"], "won")
        bob.play("connect4")
        bob.send("go_lobby")
        self.assertEqual(
            (bob.wait_for_message("game_ended")["reason"], self.room_registry.by_id), ("cancel", {})
        )

    def test_spectators_are_counted_and_chat_is_escaped(self):
        ann, bob = self.start_quick_match()
        anon, cy = self.create_client(), self.create_client().register("cy")
        for client in (anon, cy):
            client.send("watch", username="BOB")
        self.assertRegex(
            ann.take_messages("update_spectators")[-1]["names"], "ann.*bob.*cy</span>, 1 Anon"
        )
        anon.send("chat_msg", text="hi")
        self.assertTrue(anon.take_messages("chat")[0]["meta"])
        ann.send("chat_msg", text="<b>\n&")
        (line,) = bob.take_messages("chat")
        self.assertIn("ann</span>: <span class='chat_msg'>&lt;b&gt; &amp;<", line["content"])
        for client in (anon, cy):
            client.transport.close()
        self.assertEqual(ann.take_messages("update_spectators")[-1]["count"], 0)

    def test_map_lists_player_who_joins_running_match(self):
        ann, bob = self.create_guests("ann", "bob")
        match, spectator = self.start_match("table", ann), self.create_client()
        spectator.send("watch", username="ann")
        self.assertEqual(spectator.wait_for_message("map")["players"], ["ann"])
        bob.expect_ok(f"{match} lobby.join")
        self.assertEqual(spectator.wait_for_message("map")["players"], ["ann", "bob"])

    def test_account_named_anon_is_not_counted_as_anonymous(self):
        ann, _ = self.start_quick_match()
        for client in (
            self.create_client().register("anon"),
            self.create_client().login("anon"),
            self.create_client(),
        ):
            client.send("watch", username="ann")
        names = ann.take_messages("update_spectators")[-1]["names"]
        self.assertRegex(names, r">anon</span>.*>anon:\d+</span>, 1 Anon$")


class CrawlRoomTests(AdapterTestCase):
    settings = AdapterTestCase.settings | {"crawl": (CrawlGame("crawl", "/opt/crawl/crawl"),)}

    def test_lobby_entry_follows_idle_time_and_progress(self):
        start_process = Mock()
        self.patch(CrawlProcessManager, "start_process", start_process)
        ann, client = self.create_client().register("ann"), self.create_client()
        ann.send("play", game_id="crawl")
        self.advance_clock(62)
        ann.send("key", keycode=115)
        self.advance_clock(2)
        start_process.call_args.args[-1].on_progress({"xl": "2"})
        self.advance_clock(2)
        self.assertEqual(
            [
                (entry["idle_time"], entry.get("xl"))
                for entry in client.take_messages("lobby_entry")
            ],
            [(0, None), (30, None), (60, None), (0, None), (0, "2")],
        )

    def test_line_protocol_client_cannot_play_crawl(self):
        reason = self.create_guest("ann").expect_error("NO_SUCH_GAME", "lobby.join", game="crawl")
        self.assertIn("Webtiles", reason)


class LimitTests(AdapterTestCase):
    def test_invalid_messages_are_dropped_and_counted(self):
        ann, bob = self.start_quick_match()
        invalid_texts = ["", "{", "[]", "[" * 5000, '{"msg":1}', '{"msg":"key"}', '{"msg":"other"}']
        for text in [
            *invalid_texts,
            '{"msg":"go_lobby","extra":1}',
            '{"msg":"input","text":"\\ud800"}',
        ]:
            ann.send_text(text)
        self.assertEqual(
            (ann.take_messages(), self.factory.counters.dropped_frames), ([], {"webtiles": 9})
        )
        ann.send_line("5")
        bob.wait_for_message("map", seq=2)

    def test_oversized_message_closes_only_its_connection(self):
        ann, bob = self.start_quick_match()
        for client, size, limit in (
            (self.create_client(), 70_000, 64 << 10),
            (ann, 800_000, 769 << 10),
        ):
            client.send("set_rc", game_id="connect4", contents="x" * size)
            self.assertIn(str(limit), client.wait_for_message("close")["reason"])
        bob.send("chat_msg", text="still here")
        bob.wait_for_message("chat")

    def test_ten_messages_a_second_are_not_throttled(self):
        self.start_server(rate=100)
        ann, _ = self.start_quick_match()
        for index in range(300):
            self.advance_clock(0.1)
            ann.send("chat_msg", text=f"{index}")
            self.assertEqual(len(ann.take_messages("chat")), 1)
        for _ in range(300):
            ann.send("chat_msg", text="faster")
        self.assertLess(len(ann.take_messages("chat")), 30)

    def test_client_that_never_sent_pong_has_longer_timeout(self):
        self.start_server(ping_interval=60)
        never_ponged, has_ponged = self.create_client(), self.create_client()
        has_ponged.send("pong")
        self.advance_clock(181)
        self.assertEqual(
            [never_ponged.transport.connected, has_ponged.transport.connected], [True, False]
        )
        self.assertEqual(len(never_ponged.take_messages("ping")), 3)
        self.advance_clock(1800)
        self.assertFalse(never_ponged.transport.connected)
