"""Compatibility with third-party clients: dcss-api, and a plain WebSocket library."""

import os
import re
from pathlib import Path

from twisted.trial.unittest import SkipTest
from websockets.sync.client import connect

from tests.support.tls import issue_certificate
from tests.webtiles.cases import WebtilesTestCase
from tests.webtiles.dcss_api_scenarios import CRAWL_ID


class DcssApiTests(WebtilesTestCase):
    def test_first_frame_equals_that_of_crawls_own_server(self):
        self.start_server()
        with connect(f"ws://127.0.0.1:{self.ports['web']}/socket", proxy=None) as socket:
            first_frame = socket.recv(10)
        self.assertEqual(
            first_frame, b"\xaaV\xca-N/V\xb2\x8a\xae\x061\x94\xac\x14\x94\n2\xf3\xd2\x95jck\x01\x00"
        )

    def test_registers_and_uses_cookies_and_rc_files(self):
        self.start_server()
        self.run_scenario("check_accounts")

    def test_plays_saves_and_resigns_a_match_over_tls(self):
        root_certificate = issue_certificate(self.directory)
        self.start_server("--web=tls:0", "--certificate=chain.pem", "--private-key=key.pem")
        self.wait_for_log("wss://")
        port = re.search(r"wss://127.0.0.1:(\d+)", self.read_log())[1]
        self.run_scenario(
            "check_match", f"wss://localhost:{port}/socket", SSL_CERT_FILE=str(root_certificate)
        )

    def test_plays_saves_watches_and_quits_fake_crawl(self):
        self.start_fake_crawl_server()
        self.run_scenario("check_crawl")


class RealCrawlTests(WebtilesTestCase):
    def test_real_crawl_saves_when_server_is_killed_and_rejects_wizard_mode(self):
        if "GAMESRV_CRAWL" not in os.environ:
            raise SkipTest("set GAMESRV_CRAWL to a crawl that is built with webtiles")
        self.start_crawl_server(os.environ["GAMESRV_CRAWL"], directories=[])
        self.run_scenario("check_crawl")
        ann = self.create_client()
        ann.send("login", username="ann", password="secret")
        character = "combo = MiBe.hand axe\n"

        ann.send("set_rc", game_id=CRAWL_ID, contents=f"{character}wiz_mode = yes\n")
        ann.play(CRAWL_ID)
        ann.send("input", text="&ss")
        self.assertNotIn("WIZARD", str(ann.read_until("player", turn=2)))
        self.restart_server(f"--config={self.config_path}")
        self.wait_for_processes_to_exit()

        ann = self.create_client()
        ann.send("login", username="ann", password="secret")
        wizard_mode_script = '{\nfunction ready() crawl.setopt("wiz_mode = no") end\n}\n'
        ann.send("set_rc", game_id=CRAWL_ID, contents=wizard_mode_script)
        ann.send("play", game_id=CRAWL_ID)
        ann.wait_for_message("player", turn=2)
        ann.wait_for_message("input_mode", mode=1)
        if b"ENTER WIZARD MODE" in Path(os.environ["GAMESRV_CRAWL"]).read_bytes():
            ann.send("input", text="&")
            ann.wait_for_message("input_mode", mode=7)
            ann.send("input", text="yes\r")
            self.assertIn("Wizard mode", ann.wait_for_message("game_ended")["message"])
