"""Times visibility, drags, doors and uploads: python -m tests.bench.tabletop

With arguments, it times only the scenarios whose names contain all of them.
"""

import gc
import statistics
import sys
import time
from functools import partial
from io import BytesIO
from itertools import batched
from math import cos, dist, sin, tau
from random import Random

import attrs
from PIL import Image

from gamesrv.core.lobby import restorer
from gamesrv.core.matches import match as match_module
from gamesrv.core.scheduler import Scheduler
from gamesrv.games.tabletop.walls import Walls
from gamesrv.service.garbage_collection import THRESHOLDS
from tests.bench.latency import report
from tests.support.cases import FakeClockTestCase, SubprocessTestCase
from tests.tabletop.cases import TabletopFixture, WsEventClient
from tests.tabletop.dungeon import create_uvtt_file
from tests.tabletop.layouts import (
    create_wall_items,
    generate_maze,
    generate_rooms,
    generate_scattered_walls,
)
from tests.tabletop.test_visibility import compute_polygon

MAP_SIZE = 6000
TOKEN_EVENTS = ("tokenMoved", "tokenUpdated", "tokensUpdated")
LAYOUTS = {
    "rooms": generate_rooms,
    "a maze": generate_maze,
    "short walls in the open": partial(generate_scattered_walls, max_extent=15),
    "long walls that cross": partial(generate_scattered_walls, max_extent=700),
}


def time_visibility():
    random = Random(1)
    for count in (1000, 10_000):
        map_size = 2000 if count == 1000 else 6000
        for name, layout in LAYOUTS.items():
            walls = Walls(create_wall_items(layout(random, count, map_size=map_size)))
            positions = [
                (random.uniform(0, map_size), random.uniform(0, map_size)) for _ in range(200)
            ]
            operations = [
                lambda position=position, walls=walls, map_size=map_size: (
                    compute_polygon(walls, *position, map_size).outline
                )
                for position in positions
            ]
            report(f"Sight among {count:,}: {name}", operations)


class SubprocessBenchmark(TabletopFixture, SubprocessTestCase):
    def time_upload(self, label, body):
        start_time = time.perf_counter()
        status, reply = self.send_http_request(f"/upload/{self.match}", body, self.gm.token)
        self.assertEqual(status, 200, reply)
        seconds = time.perf_counter() - start_time
        print(f"Uploading {label} ({len(body) / 1e6:.1f} MB): {seconds:.1f} s")
        return reply["map"]

    def time_play(self, count):
        random = Random(2)
        lines = [
            [{"x": w[i] / 100, "y": w[i + 1] / 170} for i in (0, 2)]
            for w in generate_maze(random, count - 1)
        ]
        self.run_action(
            self.gm,
            "show_map",
            id=self.time_upload(f"{count:,} walls", create_uvtt_file(line_of_sight=lines)),
        )
        positions = [{"x": random.uniform(1, 999), "y": random.uniform(1, 599)} for _ in range(66)]
        self.put_items(
            "tokens",
            *(
                {"id": f"t{n}"} | position | ({"owner": 1 + n % 2} if n < 6 else {})
                for n, position in enumerate(positions)
            ),
        )
        (door,) = [
            id_ for id_, wall in self.get_view(self.gm)["walls"].items() if wall["type"] == "door"
        ]
        client = WsEventClient(self.open_transport("ws"), self.create_key(self.ann))
        client.expect_event("clientConnected", after=("app",))

        def move_token(state, expected_event):
            position = {axis: at + random.uniform(-1, 1) for axis, at in positions[0].items()}
            client.send("tokenMoved", {"id": "t0", **position, "state": state})
            client.expect_event(expected_event, after=TOKEN_EVENTS)

        def toggle_door(index):
            self.run_action(self.gm, "door", id=door, state=("open", "closed")[index % 2])

        report(
            f"A drag's position, among {count:,} walls",
            [partial(move_token, 1, "tokenMoved")] * 300,
        )
        report("Its end", [partial(move_token, 2, "lineOfSightUpdated")] * 100)
        report("A door", [partial(toggle_door, index) for index in range(100)])
        self.put_items(
            "lights",
            *({"x": random.uniform(1, 999), "y": random.uniform(1, 599)} for _ in range(199)),
        )
        self.put_items("tokens", *({"owner": 1} | position for position in positions[:26]))
        maps = list(self.get_view(self.gm)["maps"])[-1:] + self.put_items("maps", {})["ids"]
        show_map_calls = [partial(self.run_action, self.gm, "show_map", id=id_) for id_ in maps]
        report(
            "Showing it with 200 lights and 32 vision sources",
            (show_map_calls[1]() and show_map_calls[0] for _ in range(5)),
        )

    def run_all(self):
        self.start_server("--rate=0")
        self.open_table(with_map=False)
        for count in (1000, 10_000):
            self.time_play(count)
        Image.effect_noise((1400, 1000), 60).resize((7000, 5000)).convert("RGB").save(
            file := BytesIO(), "JPEG"
        )
        self.time_upload("35 megapixels", file.getvalue())


@attrs.frozen
class Scenario:
    layout: str
    player_count: int = 31
    source_count: int = 32
    light_count: int = 200
    light_radius: int = 40
    door_count: int = 1000
    limit_fraction: float = 1
    """The fraction of its limit that every other kind of item reaches."""
    shared_vision: str = "never"
    has_wsevent_clients: bool = False
    """If true, each player and the game master has one."""


SCENARIOS = {
    **{
        f"usual, {name}": Scenario(
            name, 8, 8, 40, door_count=200, limit_fraction=0.15, shared_vision="always"
        )
        for name in ("rooms", "a maze", "short walls in the open")
    },
    **{f"full, {name}": Scenario(name) for name in LAYOUTS},
    "full, rooms, shared sight": Scenario("rooms", shared_vision="always"),
    "full, rooms, over WSEvent": Scenario("rooms", has_wsevent_clients=True),
    "worst, short walls and lights that reach everywhere": Scenario(
        "short walls in the open", light_radius=1000
    ),
}


class FullTableBenchmark(TabletopFixture, FakeClockTestCase):
    """Measures CPU time in this process, on a dark map with fog and with all players online."""

    settings = {"per_address": 0, "ping_interval": 10**9}

    def generate_position(self):
        return {axis: self.random.randrange(1, MAP_SIZE) for axis in "xy"}

    def add_items(self, kind, count, create_item):
        for indexes in batched(range(count), 20 if kind == "fog" else 150, strict=False):
            self.put_items(
                kind, *({"id": f"{kind[0]}{n}"} | create_item(n) for n in indexes), map="full"
            )

    def create_token(self, index):
        has_torch = index < 100 * self.scenario.limit_fraction
        vision = {"light": has_torch, "lightRadiusMax": self.scenario.light_radius, "dark": True}
        if index < self.scenario.source_count:
            return self.source_positions[index] | {
                "owner": 1 + index % self.scenario.player_count,
                "vision": vision,
            }
        return self.generate_position() | {"vision": vision, "notes": "A secret"}

    def create_fog_shape(self, index):
        x, y = self.generate_position().values()
        angles = [tau * n / 100 for n in range(100)]
        ring = [round(n) for a in angles for n in (x + 600 * cos(a), y + 600 * sin(a))]
        return {"data": ring, "covers": index % 5 == 0}

    def populate_table(self):
        scenario, generate_position = self.scenario, self.generate_position
        dark = {"lineOfSight": True, "losDaylight": 0, "fogOfWar": True}
        self.put_items(
            "maps",
            {"id": "empty"} | dark,
            {"id": "full", "width": MAP_SIZE, "height": MAP_SIZE} | dark,
        )
        # This token evicts the full map's cached visibility while the empty map is shown.
        self.put_items("tokens", {"owner": 1}, map="empty")
        self.run_action(self.gm, "set_screen", screen={"sharedVision": scenario.shared_vision})
        lines = LAYOUTS[scenario.layout](self.random, 9999, map_size=MAP_SIZE)
        self.random.shuffle(lines)
        self.source_positions = [generate_position() for _ in range(scenario.source_count)]
        first_source = self.source_positions[0].values()
        distances = [dist(line[:2], first_source) for line in lines[: scenario.door_count]]
        self.door = f"w{distances.index(min(distances))}"
        types = ["door"] * scenario.door_count + ["normal"] * len(lines)
        self.add_items("walls", len(lines), lambda n: {"data": lines[n], "type": types[n]})
        self.add_items(
            "lights",
            scenario.light_count,
            lambda _: generate_position() | {"radiusMax": scenario.light_radius},
        )
        for kind, max_count, create_item in [
            ("tokens", 300, self.create_token),
            ("markers", 300, lambda _: generate_position()),
            ("tiles", 500, lambda _: generate_position()),
            ("areaEffects", 100, lambda _: generate_position()),
            ("measurements", 100, lambda _: {"data": [0, 0, 9, 9]}),
            ("drawings", 500, lambda _: {"data": [0, 0, 9, 9]}),
            ("fog", 500, self.create_fog_shape),
            ("combatants", 200, lambda n: {"tokenId": f"t{n}", "initiative": n}),
            ("entities", 1000, lambda n: {"shared": True, "owner": n % 8, "notes": "A secret"}),
        ]:
            self.add_items(kind, round(max_count * scenario.limit_fraction), create_item)

    def record_iterations(self):
        """Make the clock follow this thread's CPU time, and time each delayed call."""
        clock, call_later, start_time = self.clock, self.clock.callLater, time.thread_time()
        self.iteration_times = []

        def run_timed(function, *arguments):
            start_time = time.thread_time()
            function(*arguments)
            self.iteration_times.append(1000 * (time.thread_time() - start_time))

        clock.seconds = lambda: clock.rightNow + time.thread_time() - start_time
        clock.callLater = lambda delay, *call: call_later(delay, run_timed, *call)

    def time_operation(self, label, operation, set_up=lambda: None, repeat_count=5):
        total_times, max_times = [], []
        for index in range(repeat_count):
            set_up()
            gc.freeze()  # As the server does.
            self.iteration_times.clear()
            operation(index)
            total_times.append(sum(self.iteration_times))
            max_times.append(max(self.iteration_times))
        medians = statistics.median(total_times), statistics.median(max_times)
        print(
            f"  {label:32}{medians[0]:7.1f} ms, of which {medians[1]:5.1f} in its longest iteration"
        )

    def run_all(self):
        gc.set_threshold(*THRESHOLDS)
        self.random = Random(3)
        self.open_table(with_map=False)
        late_player, *others = [
            self.create_guest(f"p{n}") for n in range(self.scenario.player_count - 2)
        ]
        for player in (late_player, *others):
            player.expect_ok(f"{self.match} lobby.join")
        self.populate_table()
        self.defer_thread_work()  # Fog is rendered in a thread, so it is not timed.
        for player in (self.gm, self.ann, self.bob, *others) * self.scenario.has_wsevent_clients:
            WsEventClient(self.open_transport("wsevent"), self.create_key(player))
        self.record_iterations()
        act, (x, y) = partial(self.run_action, self.gm), self.source_positions[0].values()

        def show_empty_map():
            act("show_map", id="empty")
            for client in (self.gm, self.ann, self.bob, late_player, *others):
                client.expect_ok(f"{self.match} game.state")

        def join_table(_):
            late_player.expect_ok(f"{self.match} lobby.join")

        self.time_operation(
            "Showing the map", lambda _: act("show_map", id="full"), show_empty_map, 3
        )
        for label, operation in {
            "Dragging a token that sees": lambda n: act("drag", id="t0", x=x + n + 9, y=y),
            "Moving it": lambda n: act("drop", id="t0", x=x + n + 1, y=y),
            "Moving another token": lambda n: act("drop", id="t40", x=x + n, y=y + 9),
            "Moving a light": lambda n: act("drop", kind="lights", id="l0", x=x + n, y=y),
            "A door": lambda n: act("door", id=self.door, state=("open", "closed")[n % 2]),
            "Drawing a wall": lambda n: self.put_items(
                "walls", {"id": "w", "data": [x + 9, y + n, x + 99, y]}
            ),
            "Changing fog": lambda n: self.put_items(
                "fog", {"id": "f0"} | self.create_fog_shape(n)
            ),
            "The next turn": lambda _: act("fight", step=1),
            "A roll": lambda _: act("say", text="/r d20"),
            "A player's game.state": lambda _: self.ann.expect_ok(f"{self.match} game.state"),
            "The game master's": lambda _: self.gm.expect_ok(f"{self.match} game.state"),
        }.items():
            self.time_operation(label, operation)
        self.time_operation(
            "Joining", join_table, lambda: late_player.expect_ok(f"{self.match} lobby.leave")
        )

        self.patch(match_module, "ENTRIES_PER_SNAPSHOT", 1)
        self.time_operation("An action that saves it", lambda _: act("say", text="Hello"))

        def restart_server():
            self.patch(restorer, "STARTUP_SECONDS", 0)
            self.start_server()
            self.get_service(Scheduler).stop()
            self.record_iterations()
            self.get_service(Scheduler).start()

        self.time_operation(
            "Resuming after a restart",
            lambda _: self.resume_session(self.ann).expect_event(
                "game.state", after=("lobby.update",)
            ),
            restart_server,
            3,
        )


def time_full_tables(filters):
    for name, scenario in SCENARIOS.items():
        if all(text in name for text in filters):
            print(f"A table: {name}", flush=True)
            table = FullTableBenchmark("run_all")
            table.scenario = scenario
            table.debug()


if __name__ == "__main__":
    time_full_tables(sys.argv[1:])
    if not sys.argv[1:]:
        time_visibility()
        SubprocessBenchmark("run_all").debug()
