"""The base class of tests in which Webtiles clients connect to a server process."""

import os
import subprocess
import sys
import time
from pathlib import Path

from tests.support.cases import SubprocessTestCase
from tests.support.text_client import find_program
from tests.support.transports import TIMEOUT_SECONDS
from tests.webtiles.client import WebtilesClient
from tests.webtiles.dcss_api_scenarios import CRAWL_ID

TEST_DIRECTORY = Path(__file__).parent


class WebtilesTestCase(SubprocessTestCase):
    def create_client(self):
        return WebtilesClient(self.open_transport("ws"))

    def run_scenario(self, name, url=None, **environment):
        url = url or f"ws://127.0.0.1:{self.ports['web']}/socket"
        result = subprocess.run(
            [sys.executable, "-P", TEST_DIRECTORY / "dcss_api_scenarios.py", name, url],
            env=os.environ | environment,
            capture_output=True,
            text=True,
            timeout=90,
        )
        self.assertEqual(result.returncode, 0, result.stderr + self.read_log())
        self.assertNotIn("Traceback", self.read_log())

    def start_crawl_server(self, binary, *options, directories=()):
        find_program("bwrap")
        self.config_path = self.directory / "gamesrv.toml"
        table = (
            f'id = "{CRAWL_ID}"\nname = "Crawl #1\'s"\nbinary = "{binary}"\nfolders = {directories}'
        )
        self.config_path.write_text(f"[[crawl]]\n{table}")
        self.start_server(
            f"--config={self.config_path}", *options, env=os.environ | {"SECRET": "1"}
        )

    def start_fake_crawl_server(self, *options):
        """The binary's directory has the data and the config file, which must stay hidden."""
        python, binary = Path(sys.executable).resolve(), self.directory / "crawl"
        binary.write_text(f"#!{python} -S\n{(TEST_DIRECTORY / 'fake_crawl.py').read_text()}")
        binary.chmod(0o755)
        self.start_crawl_server(binary, *options, directories=[".", str(python.parents[1])])

    def list_processes(self):
        """Return the command lines of the processes that run this test's games."""
        result = subprocess.run(["ps", "-eww", "-o", "args="], capture_output=True, text=True)
        lines = result.stdout.splitlines()
        return [
            line for line in lines if "-webtiles-socket" in line and str(self.directory) in line
        ]

    def wait_for_processes_to_exit(self):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while processes := self.list_processes():
            self.assertLess(time.monotonic(), deadline, processes)
            time.sleep(0.05)
