"""Compares results that use the geometry caches with those of a newly loaded game."""

import contextlib
from itertools import product
from math import cos, sin
from random import Random

from twisted.trial.unittest import SynchronousTestCase

from gamesrv.api import IllegalMove
from gamesrv.games.tabletop import Tabletop, lighting, occluder_selection
from gamesrv.games.tabletop.walls import Walls
from tests.tabletop.layouts import create_wall_items, generate_maze

MAP_SIZE = 800
PLAYER_NAMES = ["gm", "ann", "bob", "cy"]
VIEWERS = [0, 1, 2, 3, None]
WALL_TYPES = ["normal", "normal", "door", "door", "secretDoor", "invisible", "ethereal"]
ITEM_COUNTS = {"tokens": 12, "lights": 8, "markers": 25, "fog": 12, "combatants": 8, "entities": 4}


def create_game():
    return Tabletop(list(PLAYER_NAMES), None, b"seed")


class ActionGenerator:
    """Generates random actions of the game master."""

    def __init__(self, seed, wall_count=150):
        self.random = Random(seed)
        self.wall_count = wall_count

    def generate_position(self):
        return {axis: self.random.uniform(0, MAP_SIZE) for axis in "xy"}

    def draw_bool(self, probability):
        return self.random.random() < probability

    def generate_item(self, kind, index):
        choose, draw_bool = self.random.choice, self.draw_bool
        secret_fields = {"hidden": draw_bool(0.1), "notes": choose([None, "A secret"])}
        owner, token = choose([None, None, 1, 2, 3]), choose([None, f"tokens{index}"])
        match kind:
            case "maps":
                return {
                    "id": "map",
                    "width": MAP_SIZE,
                    "height": MAP_SIZE,
                    "gridSize": choose([20, 30]),
                    "lineOfSight": draw_bool(0.85),
                    "losDaylight": choose([0, 0, 1]),
                    "losVisionLimit": choose([-1, -1, 50]),
                    "fogOfWar": draw_bool(0.4),
                    "fogExploration": draw_bool(0.5),
                }
            case "tokens":
                vision = {"light": draw_bool(0.3), "dark": draw_bool(0.3), "darkRadiusMax": 20}
                fields = self.generate_position() | {
                    "owner": owner,
                    "vision": choose([None, vision]),
                    "entityId": "e",
                }
                fields["role"] = choose(["friendly", "hostile", "hostile"])
            case "lights":
                fields = self.generate_position() | {
                    "enabled": draw_bool(0.8),
                    "alwaysVisible": draw_bool(0.1),
                }
                fields["radiusMax"] = choose([10, 40, 200])
            case "walls":
                (line,) = generate_maze(self.random, 1, MAP_SIZE)
                fields = {"data": line, "type": choose(WALL_TYPES)}
                fields["door"] = choose(["open", "closed"])
            case "fog":
                corners = [n for _ in range(3) for n in self.generate_position().values()]
                secret_fields, fields = {}, {"data": corners, "covers": draw_bool(0.3)}
            case "combatants":
                fields = {"tokenId": token, "initiative": index, "data": {"hp": index}}
            case "entities":
                fields = {"owner": owner, "shared": draw_bool(0.3)}
            case _:
                fields = self.generate_position()
        return {"id": f"{kind}{index}"} | secret_fields | fields

    def generate_actions(self, count):
        choose = self.random.choice
        item_counts = {"walls": self.wall_count} | ITEM_COUNTS
        yield "put", {"kind": "maps", "items": [self.generate_item("maps", 0)]}
        yield "show_map", {"id": "map"}
        for kind, item_count in item_counts.items():
            items = [self.generate_item(kind, index) for index in range(item_count)]
            yield "put", {"kind": kind, "items": items}
        for _ in range(count):
            kind = choose([*item_counts, "walls", "walls", "tokens", "lights"])
            index = self.random.randrange(item_counts[kind])
            change = "put", {"kind": kind, "items": [self.generate_item(kind, index)]}
            door = {"id": f"walls{self.random.randrange(self.wall_count)}"}
            screen = {"sharedVision": choose(["never", "partial", "always"])}
            yield choose(
                [
                    *[change] * 6,
                    ("remove", {"kind": kind, "ids": [f"{kind}{index}"]}),
                    ("put", {"kind": "maps", "items": [self.generate_item("maps", 0)]}),
                    ("door", door | {"state": choose(["open", "closed"])}),
                    ("drag", {"id": f"tokens{index}", **self.generate_position()}),
                    ("set_screen", {"screen": screen | {"interaction": choose(["token", "all"])}}),
                    ("fight", {"step": 1}),
                ]
            )


class CacheInvalidationTests(SynchronousTestCase):
    def assert_views_match_uncached(self, generator, action_count):
        game = create_game()
        for step, (action, fields) in enumerate(generator.generate_actions(action_count)):
            with contextlib.suppress(IllegalMove):
                getattr(game, action)(0, **fields)
            (uncached := create_game()).load(game.save())
            # Some views are skipped, so that the caches must handle several changes together.
            for viewer in VIEWERS if generator.draw_bool(0.8) else ():
                self.assertEqual(game.view(viewer), uncached.view(viewer), (step, action, viewer))

    def test_views_match_uncached_after_random_actions(self):
        self.assert_views_match_uncached(ActionGenerator(1), 45)

    def test_views_match_uncached_when_visibility_is_truncated(self):
        self.patch(lighting, "MAX_SEGMENTS_PER_LIGHT", 12)
        self.patch(occluder_selection, "MAX_UNCULLED_SEGMENTS", 30)
        self.assert_views_match_uncached(ActionGenerator(2, wall_count=50), 30)

    def test_tokens_on_shadow_edges_match_uncached(self):
        random, game, centres = Random(37), create_game(), range(25, MAP_SIZE, 50)
        game.put(
            0, "maps", [{"id": "map", "width": MAP_SIZE, "height": MAP_SIZE, "lineOfSight": True}]
        )
        game.show_map(0, "map")
        lines = enumerate(generate_maze(random, 40, MAP_SIZE))
        game.put(0, "walls", [{"id": f"d{n}", "data": line, "type": "door"} for n, line in lines])
        vision_source = {"owner": 1, "x": random.choice(centres), "y": random.choice(centres)}
        game.put(
            0, "tokens", [vision_source, *({"x": x, "y": y} for x, y in product(centres, centres))]
        )
        for index in range(5):
            game.view(1)
            game.door(0, f"d{index}", "open")
        (uncached := create_game()).load(game.save())
        self.assertEqual(game.view(1)["tokens"].keys(), uncached.view(1)["tokens"].keys())

    def test_polygons_match_uncached_when_sweep_exceeds_max_pairs(self):
        random = Random(3)
        chords = [(random.uniform(0, 3), random.uniform(100, 900)) for _ in range(701)]
        items = create_wall_items(
            [
                [1000 + radius * f(a) for a in (start, start + 1.2) for f in (cos, sin)]
                for start, radius in chords
            ]
        )
        positions = [(random.uniform(800, 1200), random.uniform(800, 1200)) for _ in range(6)]
        viewpoints = [occluder_selection.Viewpoint(x, y, 1500, 400) for x, y in positions[::2]]
        walls = Walls(items)
        for _ in range(8):
            walls.get_polygons(viewpoints)
            removed_id = random.choice(list(items))
            walls.set_items(
                items := {id_: wall for id_, wall in items.items() if id_ != removed_id}
            )
            cached, uncached = (source.get_polygons(viewpoints) for source in (walls, Walls(items)))
            self.assertEqual(
                [polygon.outline for polygon in cached], [polygon.outline for polygon in uncached]
            )


class LightTests(SynchronousTestCase):
    def test_light_with_maximum_radius_reveals_distant_token(self):
        game, map_ = create_game(), {"lineOfSight": True, "losDaylight": 0, "gridScale": 0.01}
        game.put(0, "maps", [{"id": "map"} | map_])
        game.show_map(0, "map")
        game.put(0, "walls", [{"data": [50, 0, 50, 100]}])
        game.put(0, "lights", [{"x": 100, "y": 50, "radiusMax": 10**6}])
        game.put(0, "tokens", [{"owner": 1, "x": 200, "y": 200}, {"id": "orc", "x": 900, "y": 90}])
        self.assertIn("orc", game.view(1)["tokens"])
