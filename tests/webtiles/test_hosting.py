"""Crawl's processes: their input, their sandbox, their limits and their termination."""

import os
import subprocess
import time
from pathlib import Path

from tests.support.cases import ANY_PORTS
from tests.support.transports import TIMEOUT_SECONDS
from tests.webtiles.cases import WebtilesTestCase
from tests.webtiles.client import WebtilesClient
from tests.webtiles.dcss_api_scenarios import CRAWL_ID


class FakeCrawlTestCase(WebtilesTestCase):
    options = ()

    def setUp(self):
        super().setUp()
        self.start_fake_crawl_server(*self.options)
        self.ann = self.create_client().register("ann")
        self.save_path = self.data / "crawl" / CRAWL_ID / "1/save"

    def tearDown(self):
        self.assertNotIn("Traceback", self.read_log())

    def play_three_turns(self):
        self.ann.play(CRAWL_ID)
        self.ann.send("input", data=[115], text="ss")
        self.ann.wait_for_message("player", turn=3)


class TerminationTests(FakeCrawlTestCase):
    def assert_game_saved(self):
        self.wait_for_processes_to_exit()
        self.assertEqual(self.save_path.read_text(), "3")

    def test_disconnect_saves_before_next_game_starts(self):
        second_client = self.create_client().login("ann")
        self.play_three_turns()
        self.ann.transport.close()
        second_client.send("play", game_id=CRAWL_ID)
        self.assertEqual(second_client.wait_for_message("player")["turn"], 3)

    def test_go_lobby_blocks_input_until_game_has_saved(self):
        self.play_three_turns()
        self.ann.send("go_lobby")
        self.ann.send("play", game_id=CRAWL_ID)
        names = [message["msg"] for message in self.ann.read_until("go_lobby")]
        self.assertEqual(names[-3:], ["goodbye", "game_ended", "go_lobby"])
        self.assertEqual(self.save_path.read_text(), "3")
        self.ann.wait_for_message("player", turn=3)

    def test_server_exits_after_game_has_saved(self):
        self.play_three_turns()
        self.process.terminate()
        self.assertIn("stopping", self.ann.wait_for_message("close")["reason"])
        self.ann.transport.close()
        self.process.wait(TIMEOUT_SECONDS)
        self.assertEqual((self.list_processes(), self.save_path.read_text()), ([], "3"))

    def test_server_sigkill_saves_game_and_deletes_temp_directory(self):
        self.play_three_turns()
        temp_directory = (
            self.list_processes()[0].split("-webtiles-socket ")[1].split("/game.sock")[0]
        )
        self.process.kill()
        self.assert_game_saved()
        self.assertFalse(Path(temp_directory).exists())

    def test_game_that_ignores_sighup_is_killed_after_server_sigkill(self):
        self.ann.send("set_rc", game_id=CRAWL_ID, contents="ignore_sighup")
        self.play_three_turns()
        self.process.kill()
        self.wait_for_processes_to_exit()

    def test_admin_kick_saves_game(self):
        self.play_three_turns()
        self.run_cli("admin", "kick", "ann")
        self.assert_game_saved()

    def test_go_lobby_during_startup_stops_process(self):
        self.ann.send("play", game_id=CRAWL_ID)
        self.ann.send("go_lobby")
        self.ann.wait_for_message("game_ended")
        self.assertEqual(self.list_processes(), [])

    def test_oversized_player_directory_prevents_start(self):
        self.save_path.parent.mkdir()
        with self.save_path.with_name("large").open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, 257 << 20)
        self.ann.send("play", game_id=CRAWL_ID)
        self.assertEqual(self.ann.wait_for_message("game_ended")["reason"], "crash")
        self.wait_for_log("more than 256 MiB")

    def test_failed_login_leaves_game_running(self):
        self.play_three_turns()
        self.ann.send("login", username="ann", password="wrong")
        self.ann.wait_for_message("login_fail")
        self.ann.send("input", text="s")
        self.ann.wait_for_message("player", turn=4)

    def test_crash_and_wizard_mode_end_game_with_their_reasons(self):
        for key, reason in (("!", "crash"), ("&", "error")):
            self.ann.play(CRAWL_ID)
            self.ann.send("input", text=key)
            self.assertEqual(self.ann.wait_for_message("game_ended")["reason"], reason)
        self.wait_for_log("ERROR in the fake game")
        self.wait_for_processes_to_exit()

    def test_account_deletion_deletes_player_directory(self):
        self.play_three_turns()
        self.connect().expect_ok("session.unregister", player="ann", password="ann!")
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self.save_path.parent.exists():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)


class InputOutputTests(FakeCrawlTestCase):
    options = ("--max-crawl-processes=1",)

    def test_sandbox_exposes_only_own_player_directory(self):
        self.save_path.parent.with_name("2").mkdir()
        (other_save_path := self.save_path.parent.with_name("2") / "save").write_text("7")
        paths = [
            other_save_path,
            self.config_path,
            self.data / "gamesrv.sqlite3",
            "/etc/passwd",
            __file__,
        ]
        binary = str(self.directory / "crawl")
        self.ann.send("set_rc", game_id=CRAWL_ID, contents=" ".join([binary, *map(str, paths)]))
        self.ann.play(CRAWL_ID)
        self.ann.send("input", text="?")
        report = self.ann.wait_for_message("sandbox_report")
        self.assertEqual((report["readable"], report["writable"]), ([binary], ["/player"]))
        self.assertEqual((report["interfaces"], report["terminal"]), (["lo"], [80, 24]))
        self.assertEqual(report["memory"], 1 << 30)
        self.assertNotIn("SECRET", report["environment"])
        self.assertIn("wiz_mode=never", report["arguments"])

    def test_game_receives_only_allowed_player_messages_in_order(self):
        self.ann.play(CRAWL_ID)
        spectator = self.create_client()
        spectator.send("watch", username="ann")
        spectator.wait_for_message("map")
        for name in ("key", "menu_scroll"):
            spectator.send(name, keycode=1)
        for name in ("attach", "set_option", "note", "spectator_joined", "made_up"):
            self.ann.send(name)
        self.ann.send("menu_scroll", first="x" * 5000)
        self.ann.send("input", text="#" + "s" * 300)
        self.ann.send("menu_scroll", first=1)
        messages = self.ann.read_until("received")
        self.assertEqual(messages[-1]["message"], {"msg": "menu_scroll", "first": 1})
        self.assertEqual(
            [message["turn"] for message in messages if message["msg"] == "player"][-1], 300
        )
        self.assertFalse(any(message.get("spect_only") for message in messages))
        self.assertEqual(
            spectator.wait_for_message("map", cells="é" * 3000).keys(), {"msg", "cells"}
        )

    def test_line_protocol_client_lists_watches_and_receives_chat(self):
        self.play_three_turns()
        entry = self.create_client().lobby[-2]
        self.assertEqual(
            (entry["username"], entry["char"], entry["game_id"]), ("ann", "MiBe", CRAWL_ID)
        )
        bob = self.create_guest("bob")
        (room,) = bob.expect_ok("lobby.list", game=CRAWL_ID)["matches"]
        self.assertEqual((room["players"], room["status"]), (["ann"], "playing"))
        bob.expect_error("MATCH_FULL", f"{room['match']} lobby.join")
        self.assertEqual(bob.expect_ok(f"{room['match']} game.watch")["view"]["place"], "D:1")
        self.assertEqual(bob.expect_ok(f"{room['match']} game.history")["events"], [])
        self.ann.send("chat_msg", text="hi")
        self.assertEqual(bob.expect_event("lobby.chat")["text"], "hi")
        self.assertEqual(self.ann.wait_for_message("received")["message"]["content"], "ann: hi")
        self.ann.send("chat_msg", text="/kick bob")
        bob.expect_event("lobby.closed")
        bob.expect_error("NOT_ALLOWED", f"{room['match']} game.watch")

    def test_line_protocol_chat_is_sent_to_game_as_note(self):
        self.play_three_turns()
        bob = self.create_guest("bob")
        (room,) = bob.expect_ok("lobby.list", game=CRAWL_ID)["matches"]
        bob.expect_error("NOT_IN_MATCH", f"{room['match']} lobby.chat", text="from outside")
        bob.expect_ok(f"{room['match']} game.watch")
        for text in ("hi", "again"):
            bob.expect_ok(f"{room['match']} lobby.chat", text=text)
            note = self.ann.wait_for_message("received")["message"]
            self.assertEqual(note, {"msg": "note", "content": f"bob: {text}"})

    def test_play_is_rejected_at_max_crawl_processes(self):
        self.ann.play(CRAWL_ID)
        bob = self.create_client().register("bob")
        bob.send("play", game_id=CRAWL_ID)
        self.assertIn("--max-crawl-processes", bob.wait_for_message("game_ended")["message"])
        self.ann.send("go_lobby")
        self.ann.wait_for_message("go_lobby")
        bob.play(CRAWL_ID)


class ProcessQuotaTests(FakeCrawlTestCase):
    options = ("--max-crawl-processes=4",)

    def test_address_over_quota_cannot_use_reserved_processes(self):
        self.ann.play(CRAWL_ID)
        for name in ("bob", "cy"):
            self.create_client().register(name).play(CRAWL_ID)
        dee = self.create_client().register("dee")
        dee.send("play", game_id=CRAWL_ID)
        self.assertIn("--per-address", dee.wait_for_message("game_ended")["message"])
        WebtilesClient(self.open_transport("ws", source="127.0.0.2")).register("eve").play(CRAWL_ID)


class StartupTests(WebtilesTestCase):
    def get_startup_error(self, table, **environment):
        (self.directory / "gamesrv.toml").write_text(f"[[crawl]]\n{table}")
        result = subprocess.run(
            self.build_command(*ANY_PORTS, "--config=gamesrv.toml"),
            cwd=self.directory,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
        )
        self.assertEqual((result.returncode, result.stderr.count("\n")), (1, 1), result)
        return result.stderr

    def test_missing_bubblewrap_is_reported(self):
        self.assertIn(
            "bubblewrap", self.get_startup_error('id = "a"\nbinary = "/bin/sh"', PATH="/nowhere")
        )

    def test_invalid_crawl_table_is_reported(self):
        for table, expected_text in [
            ('id = "a"\nbinary = "missing"', "missing: No such file"),
            ('id = "a"\nbinary = "gamesrv.toml"', "is not an executable file"),
            ('id = "connect4"\nbinary = "/bin/sh"', "another game"),
            ('id = "a"\nbinry = "/bin/sh"', "Did you mean binary?"),
            ('id = "a"\nbinary = "/bin/sh"\nrate = 0', "above the first table"),
            ('id = "a#"\nbinary = "/bin/sh"', "id"),
        ]:
            self.assertIn(expected_text, self.get_startup_error(table))
