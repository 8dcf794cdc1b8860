"""Start each compared server, and run one trial against it."""

import json
import os
import resource
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

SOURCE_DIRECTORY = Path(__file__).parent
INSTALL_DIRECTORY = Path(sys.prefix) / "race"
TWISTD = [Path(sys.executable).with_name("twistd")]
SLOW_TWISTD = [sys.executable, SOURCE_DIRECTORY / "slow_disk.py"]


def build_gamesrv_command(program, listener):
    others = [f"--{option}=off" for option in ("web", "telnet", "text") if option != listener]
    limits = ["--rate=0", "--per-address=0"]
    return [
        *program,
        "-n",
        "--pidfile=",
        "gamesrv",
        "--data={data}",
        *others,
        *limits,
        f"--{listener}={{port}}",
    ]


# For each server: the driver's name for its protocol, and its command.
SERVERS = {
    "gamesrv": ("websocket", build_gamesrv_command(TWISTD, "web")),
    "gamesrv, telnet": ("telnet", build_gamesrv_command(TWISTD, "telnet")),
    "gamesrv, JIT": ("websocket", build_gamesrv_command(["env", "PYTHON_JIT=1", *TWISTD], "web")),
    "gamesrv, 10 ms syncs": ("websocket", build_gamesrv_command(SLOW_TWISTD, "web")),
    "Colyseus, messages": ("colyseus", ["node", "colyseus.mjs", "{port}", "messages"]),
    "Colyseus, state": ("colyseus", ["node", "colyseus.mjs", "{port}", "state"]),
    "boardgame.io": ("boardgameio", ["node", "boardgameio.mjs", "{port}"]),
}


def install_peers():
    INSTALL_DIRECTORY.mkdir(exist_ok=True)
    for path in (*SOURCE_DIRECTORY.glob("*.mjs"), SOURCE_DIRECTORY / "package.json"):
        shutil.copy(path, INSTALL_DIRECTORY)
    subprocess.run(["npm", "install", "--silent", "--no-audit"], cwd=INSTALL_DIRECTORY, check=True)
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))


@contextmanager
def run_server(command):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # Beside the virtualenv, since the temporary directory may be in memory.
    with tempfile.TemporaryDirectory(dir=INSTALL_DIRECTORY) as data:
        server = subprocess.Popen(
            [str(argument).format(port=port, data=data) for argument in command],
            cwd=INSTALL_DIRECTORY,
            env=os.environ | {"NODE_ENV": "production"},
            stdout=subprocess.DEVNULL,
        )
        try:
            while server.poll() is None and not is_listening(port):
                time.sleep(0.1)
            time.sleep(1)
            yield port, server.pid
        finally:
            server.kill()
            server.wait()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def measure_trial(server, trial, size, seed):
    protocol, command = SERVERS[server]
    with run_server(command) as (port, pid):
        driver = ["node", "driver.mjs", *map(str, (protocol, port, pid, trial, size, seed))]
        result = subprocess.run(
            driver, cwd=INSTALL_DIRECTORY, stdout=subprocess.PIPE, check=True, timeout=300
        )
    return json.loads(result.stdout)
