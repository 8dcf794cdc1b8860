"""A full disk, a disk on which every write fails, and a corrupt database."""

import resource
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from tests.soak.player_pair import PlayerPair
from tests.soak.scenario import Scenario
from tests.support.cases import ANY_PORTS, SubprocessTestCase
from tests.support.transports import TIMEOUT_SECONDS

MOUNT_NAMESPACE = ["unshare", "--map-root-user", "--mount"]


class Disk(Scenario, SubprocessTestCase):
    def run_full_length(self):
        self.check_full_disk()
        self.check_failing_writes()
        self.check_corruption()

    def check_full_disk(self):
        """Use a small private tmpfs or, where mounting is not permitted, a file size limit."""
        self.data.mkdir()
        if subprocess.run([*MOUNT_NAMESPACE, "true"], capture_output=True).returncode:
            self.start_server("--rate=0")
            self.check_recovery(
                "A file size limit", lambda: self.limit_file_size(1 << 20), self.limit_file_size
            )
            return
        mount = ["sh", "-c", 'mount -t tmpfs -o size=8m small "$0" && exec "$@"', self.data]
        self.launch_server(
            [
                *MOUNT_NAMESPACE,
                *mount,
                *self.build_command(*ANY_PORTS, f"--data={self.data}", "--rate=0"),
            ]
        )
        filler = Path(f"/proc/{self.process.pid}/root{self.data}/filler")

        def fill_disk():
            with suppress(OSError):
                filler.write_bytes(bytes(8 << 20))

        self.check_recovery("A full disk", fill_disk, filler.unlink)
        self.assertIn("disk is full", self.read_log())

    def check_failing_writes(self):
        """A file system cannot be made read-only under an open file, but this fails each write."""
        self.data = self.directory / "unwritable"
        self.start_server("--rate=0")
        self.check_recovery(
            "A disk on which every write fails",
            lambda: self.limit_file_size(0),
            self.limit_file_size,
        )

    def limit_file_size(self, size=resource.RLIM_INFINITY):
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def check_recovery(self, label, inject_fault, clear_fault):
        pair = PlayerPair(self, 0)
        for _ in range(3):
            for _ in range(30):
                pair.play_step()
            inject_fault()
            pair.play_until_disconnected()
            pair.resume()
            client = next(iter(pair.clients.values()))
            client.expect_error("UNAVAILABLE", "lobby.create", game="chess")
            self.assertIn(b" 503 ", self.get_health())
            clear_fault()
            cleared_at = time.monotonic()
            while b" 200 " not in self.get_health():
                self.assertLess(time.monotonic(), cleared_at + TIMEOUT_SECONDS)
                time.sleep(0.05)
            seconds = time.monotonic() - cleared_at
            pair.reconcile_state()
        moves, _ = pair.check_stored_history()
        self.report(
            f"{label}, 3 times: no false OK in {moves} moves, and recovered after {seconds:.1f} s"
        )

    def get_health(self):
        transport = self.open_transport("ws")
        transport.send(b"GET /healthz HTTP/1.0\r\n\r\n")
        return transport.receive()

    def check_corruption(self):
        self.data = self.directory / "damaged"
        self.start_server("--rate=0")
        pair = PlayerPair(self, 0)
        for _ in range(300):
            pair.play_step()
        self.process.terminate()
        self.process.wait()
        path = self.data / "gamesrv.sqlite3"
        with closing(sqlite3.connect(path)) as db:
            roots = dict(db.execute("SELECT name, 4096 * (rootpage - 1) FROM sqlite_master"))
        intact, noise = path.read_bytes(), Random(1).randbytes(4096)
        offsets = [0, *(roots[name] for name in ("sessions", "accounts", "history"))]
        versions = [intact[:offset] + noise + intact[offset + 4096 :] for offset in offsets]
        versions.append(intact[: len(intact) // 2])
        for damaged in versions:
            path.write_bytes(damaged)
            self.assert_startup_fails()
        path.write_bytes(b"")
        Path(f"{path}-wal").write_bytes(noise)
        self.assert_startup_fails()
        self.report(f"{len(versions) + 1} types of damage: start-up failed and changed no file")

    def assert_startup_fails(self):
        def read_files():
            return [
                path.read_bytes() for path in sorted(self.data.glob("*[3l]")) if path.stat().st_size
            ]

        before, command = read_files(), self.build_command(*ANY_PORTS, f"--data={self.data}")
        result = subprocess.run(command, capture_output=True, text=True, timeout=30)
        self.assertRegex(result.stderr, r"\Agamesrv: .*gamesrv\.sqlite3.*backup.*\n\Z")
        self.assertEqual((result.returncode, read_files()), (1, before))
