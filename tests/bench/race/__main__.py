"""gamesrv beside Colyseus and boardgame.io: bin/bench [--runs N] [--only SERVER] [TRIAL ...]"""

import argparse
from statistics import median

from .servers import SERVERS, install_peers, measure_trial

GAMESRV, TELNET, JIT, SLOW, MESSAGES, STATE, BOARDGAME = SERVERS
PEERS = MESSAGES, STATE, BOARDGAME
# For each trial: its title, the driver's trial name and size, and the servers to compare.
TRIALS = {
    "games": ("500 matches at once", "games", 500, SERVERS),
    "light": ("2 matches at once", "games", 2, (GAMESRV, TELNET, *PEERS)),
    "memory": ("1,000 players", "memory", 1000, (GAMESRV, TELNET, *PEERS)),
    "crowd": ("15,000 players", "memory", 15_000, (GAMESRV, TELNET, *PEERS)),
    "spectators": ("5,000 spectators", "spectators", 5000, (GAMESRV, TELNET, MESSAGES)),
    "latency": ("2,000 moves a second among 15,000", "latency", 15_000, (GAMESRV, SLOW, MESSAGES)),
}
UNITS = {
    "move": "µs a move",
    "game": "µs a game",
    "rate": "moves a second",
    "memory": "KB a player",
    "idle": "MB idle",
    "delivery": "µs a delivery",
    "median": "ms median",
    "p99": "ms p99",
}


def compare_servers(name, runs, only):
    title, trial, size, servers = TRIALS[name]
    servers = [server for server in servers if not only or server in only]
    # Each run measures every server once, so that a slow period of the machine affects all.
    # Finer interleaving would favour gamesrv: Node.js gets slower after it has been idle.
    results = [
        {s: measure_trial(s, trial, size, seed) for s in servers} for seed in range(1, runs + 1)
    ]
    print(f"\n{title}. In brackets: the median of gamesrv's value divided by this one.")
    for server in servers:
        cells = []
        for metric in results[0][server]:
            cell = f"{median(run[server][metric] for run in results):9,.1f} {UNITS[metric]}"
            if server in PEERS and GAMESRV in servers:
                ratio = median(run[GAMESRV][metric] / run[server][metric] for run in results)
                cell += f" ({ratio:.2f})"
            cells.append(f"{cell:32}")
        print(f"{server:21}", *cells, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("bin/bench", description=__doc__.partition(":")[0])
    parser.add_argument("trials", nargs="*", choices=TRIALS, help="by default, all")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", action="append", choices=SERVERS, help="may be repeated")
    arguments = parser.parse_args()
    install_peers()
    for name in arguments.trials or TRIALS:
        compare_servers(name, arguments.runs, arguments.only)
