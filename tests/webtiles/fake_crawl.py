"""Implements crawl's socket protocol. Each key takes a turn, except a few that tests use."""

import json
import os
import resource
import signal
import socket
import sys
import time
from pathlib import Path

CTRL_Q, CTRL_S, ESCAPE, ENTER = 17, 19, 27, 13


def get_option(name):
    return sys.argv[sys.argv.index(name) + 1]


class FakeCrawl:
    def __init__(self):
        self.rc_file = Path(get_option("-rc")).read_text(encoding="utf-8")
        self.save_path = Path(get_option("-dir")) / "save"
        self.turn = int(self.save_path.read_text()) if self.save_path.exists() else 0
        self.socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.socket.bind(get_option("-webtiles-socket"))
        _, self.server_address = self.socket.recvfrom(4096)
        if "ignore_sighup" not in self.rc_file:
            signal.signal(signal.SIGHUP, lambda *_: self.exit_game("disconnect"))

    def send(self, msg, prefix="", **fields):
        self.send_bytes(
            f"{prefix}{json.dumps({**fields, 'msg': msg}, ensure_ascii=False)}".encode()
        )

    def send_bytes(self, data):
        for start in range(0, len(data) + 1, 2048):
            self.socket.sendto((data + b"\n")[start : start + 2048], self.server_address)

    def send_screen(self, **map_fields):
        print("." * 5000, flush=True)
        self.send("player", turn=self.turn)
        self.send("map", cells="é" * 3000, **map_fields)
        self.send("input_mode", mode=1)
        self.send("flush_messages", "*")

    def exit_game(self, reason):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        if reason == "quit":
            self.save_path.unlink(missing_ok=True)
        else:
            time.sleep(0.1)
            self.save_path.write_text(str(self.turn))
        self.send("exit_reason", "*", type=reason)
        self.send("goodbye")
        sys.exit()

    def read_key(self):
        while (message := json.loads(self.socket.recv(4096)))["msg"] != "key":
            if message["msg"] == "spectator_joined":
                self.send_screen(clear=True, spect_only=True)
            else:
                self.send("received", message=message)
                self.send("flush_messages", "*")
        return message["keycode"]

    def confirm_quit(self):
        self.send("input_mode", mode=7)
        self.send("flush_messages", "*")
        while self.read_key() != ENTER:
            pass
        self.send("close_input")
        for _ in range(3):
            self.send("input_mode", mode=5)
            self.send("flush_messages", "*")
            while self.read_key() != ESCAPE:
                pass
        self.exit_game("quit")

    def send_sandbox_report(self):
        """The rc file lists the paths to try."""
        self.send(
            "sandbox_report",
            readable=[path for path in self.rc_file.split() if Path(path).is_file()],
            writable=[path for path in ("/", "/player", sys.path[0]) if os.access(path, os.W_OK)],
            environment=sorted(os.environ),
            interfaces=[name for _, name in socket.if_nameindex()],
            memory=resource.getrlimit(resource.RLIMIT_AS)[1],
            terminal=list(os.get_terminal_size()),
            arguments=sys.argv,
        )

    def run(self):
        self.send("version", text="Dungeon Crawl Stone Soup 0.28.0")
        self.send("exit_reason", "*", type="unknown")
        self.send("milestone", "*", xl="1", char="MiBe", place="D:1", secret="x")
        special_keys = {
            CTRL_Q: self.confirm_quit,
            CTRL_S: lambda: self.exit_game("saved"),
            ord("?"): self.send_sandbox_report,
            ord("&"): lambda: self.send("player", wizard=1),
            ord("!"): lambda: sys.exit("ERROR in the fake game"),
            ord("#"): lambda: [
                self.send_bytes(invalid) for invalid in (b"{", b'{"msg":"\xff"}', b"[]")
            ],
        }
        while True:
            self.send_screen()
            if (key := self.read_key()) in special_keys:
                special_keys[key]()
            else:
                self.turn += 1


if __name__ == "__main__":
    FakeCrawl().run()
