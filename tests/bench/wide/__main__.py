import resource
import time
from statistics import median

from gamesrv.commands.registry import COMMANDS
from tests.bench.wide import adapters, commands
from tests.bench.wide.server import InstrumentedServer, Size

SMALL = Size(sessions=150, rooms=70, subscribers=10, accounts=1000, finished=10_000)
LARGE = Size(sessions=15_000, rooms=7000, subscribers=1000, accounts=100_000, finished=1_000_000)
ROUNDS = 7


def disconnect_and_restart(server):
    with server.measure_operation("All clients disconnect simultaneously"):
        server.pool.close_all()
        while server.scrape_metrics()["connections", "telnet"] > 50:
            time.sleep(0.05)
    server.take_max_iteration_seconds()
    server.process.kill()
    server.process.wait()
    start_time = time.perf_counter()
    server.start_instrumented()
    server.durations["Start-up after kill -9"].append(time.perf_counter() - start_time)
    time.sleep(5)
    server.max_iteration_seconds["Start-up after kill -9"] = server.take_max_iteration_seconds()


def measure_server(size):
    server = InstrumentedServer(size)
    with server.cleanups:
        server.setUp()
        server.populate()
        for _ in range(ROUNDS):
            for scenario in (*commands.SCENARIOS, *adapters.SCENARIOS):
                scenario(server)
        disconnect_and_restart(server)
    assert server.commands == set(COMMANDS), f"not timed: {set(COMMANDS) - server.commands}"
    return server


def main():
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    small, large = measure_server(SMALL), measure_server(LARGE)
    print(f"{'Milliseconds':48}{'small':>10}{'large':>10}{'longest iteration, large':>28}")
    for label in sorted(
        large.durations, key=lambda label: large.max_iteration_seconds[label], reverse=True
    ):
        medians = (1000 * median(server.durations[label]) for server in (small, large))
        cells = "".join(f"{milliseconds:10.2f}" for milliseconds in medians)
        print(f"{label:48}{cells}{1000 * large.max_iteration_seconds[label]:28.1f}")


if __name__ == "__main__":
    main()
