"""A table over the line protocol: visibility, permissions, drags, dice and persistence."""

import json
from random import Random

from tests.support.cases import FakeClockTestCase
from tests.tabletop.cases import TabletopFixture


class TableTestCase(TabletopFixture, FakeClockTestCase):
    settings = {"ping_interval": 10**9}

    def setUp(self):
        super().setUp()
        self.open_table()

    def get_visible_items(self, client, kind="tokens"):
        return sorted(self.get_view(client)[kind])

    def take_moves(self, client):
        client.expect_ok("session.who")
        live_events = [event.data for event in client.take_events() if event.command == "game.live"]
        return [
            (m["state"], m["x"], m["y"]) for event_data in live_events for m in event_data["moves"]
        ]


class VisibilityTests(TableTestCase):
    def test_secrets_never_reach_player_or_spectator(self):
        (spectator := self.create_guest("cy")).expect_ok(f"{self.match} game.watch")
        self.put_items("maps", {"id": "SECRET-map"})
        self.put_items("tokens", {"name": "SECRET elsewhere"}, map="SECRET-map")
        self.put_items("tokens", {"id": "SECRET-far", "x": 900, "y": 500})
        self.put_items(
            "markers", {"id": "m", "x": 9, "y": 9, "descr": "SECRET"}, {"id": "SECRET-m", "x": 900}
        )
        self.put_items("tiles", {"id": "SECRET-tile", "layer": "dm"})
        self.put_items(
            "entities", {"id": "SECRET-entity"}, {"id": "e", "shared": True, "notes": "SECRET"}
        )
        self.put_items(
            "combatants",
            {"id": "SECRET-c", "tokenId": "SECRET-spy", "initiative": 20},
            {"id": "SECRET-d", "tokenId": "SECRET-far", "initiative": 15},
            {"id": "c", "initiative": 9, "data": {"hp": "SECRET"}, "notes": "SECRET"},
        )
        self.run_action(self.gm, "fight")
        for id_ in ("SECRET-spy", "SECRET-far"):
            self.run_action(self.gm, "drag", id=id_, x=800, y=500)
            self.run_action(self.gm, "drop", id=id_, x=800, y=550)
        self.run_action(self.gm, "door", id="SECRET-door", state="locked")
        self.assertEqual(
            self.get_view(self.ann)["combat"],
            {"started": True, "round": 1, "turn": 0, "order": ["c"]},
        )
        self.run_action(self.gm, "close")
        self.assertIn("SECRET", str(self.get_view(self.gm)))
        for client in (self.ann, spectator):
            self.assertEqual(self.get_visible_items(client), ["ann", "bob"])
            for views in (False, True):
                page = client.expect_ok(f"{self.match} game.history", views=views)
                while "next" in page:
                    page = client.expect_ok(
                        f"{self.match} game.history", views=views, cursor=page["next"]
                    )
            self.assertNotRegex("".join(client.transcript), "SECRET|Orc")

    def test_hidden_and_missing_items_get_same_error(self):
        for action, fields in [("drop", {"x": 1, "y": 1}), ("door", {"state": "open"})]:
            ids = ("SECRET-spy", "SECRET-door", "orc", "nothing")
            replies = [
                self.ann.request(f"{self.match} game.action", type=action, id=i, **fields)
                for i in ids
            ]
            self.assertEqual(len({str(reply[1:]) for reply in replies}), 1)

    def test_door_state_changes_visible_items(self):
        self.assertEqual(
            (self.get_visible_items(self.ann), self.get_visible_items(self.ann, "walls")),
            (["ann", "bob"], ["door"]),
        )
        patch = self.run_action(self.ann, "door", id="door", state="open")["patch"]
        self.assertEqual((list(patch["tokens"]), list(patch["sights"])), (["orc"], ["ann", "bob"]))
        self.run_action(self.gm, "door", id="door", state="locked")
        self.assertEqual(self.get_visible_items(self.ann), ["ann", "bob"])
        self.expect_action_error(self.ann, "NOT_ALLOWED", "door", id="door", state="open")

    def test_token_on_wall_cannot_see_both_sides(self):
        self.expect_action_error(self.ann, "ILLEGAL_MOVE", "drop", id="ann", x=499.999999999, y=100)
        self.run_action(self.ann, "door", id="door", state="open")
        self.run_action(self.ann, "drop", id="ann", x=500, y=250)
        self.expect_action_error(self.ann, "ILLEGAL_MOVE", "door", id="door", state="closed")
        self.put_items("walls", {"id": "door", "door": "closed"})
        self.assertEqual(self.get_visible_items(self.bob), ["ann", "bob"])

    def test_polygons_reveal_no_secret_door_or_sealed_room(self):
        polygon = self.get_view(self.ann)["sights"]["ann"]["polygon"]
        self.assertNotIn((500, 500), zip(polygon[::2], polygon[1::2], strict=True))
        self.put_items("lights", {"id": "lamp", "x": 550, "y": 250})
        self.assertEqual(
            (self.get_visible_items(self.ann, "lights"), self.get_visible_items(self.ann, "lit")),
            ([], []),
        )
        self.run_action(self.ann, "door", id="door", state="open")
        self.assertEqual(self.get_visible_items(self.ann, "lit"), ["lamp"])

    def test_visibility_follows_added_and_removed_walls(self):
        self.run_action(self.gm, "remove", kind="walls", ids=["door"])
        self.assertIn("orc", self.get_visible_items(self.ann))
        self.put_items("walls", {"data": [600, 0, 600, 600]})
        self.assertNotIn("orc", self.get_visible_items(self.ann))

    def test_shared_vision_setting_limits_visible_tokens(self):
        self.put_items("tokens", {"id": "bob", "x": 900})
        (spectator := self.create_guest("cy")).expect_ok(f"{self.match} game.watch")
        self.assertEqual(self.get_visible_items(self.ann), ["ann", "bob", "orc"])
        self.run_action(self.gm, "set_screen", screen={"sharedVision": "never"})
        self.assertEqual(
            [self.get_visible_items(c) for c in (self.ann, self.bob, spectator)],
            [["ann"], ["bob", "orc"], []],
        )

    def test_visibility_follows_darkness_lights_and_fog(self):
        self.put_items("tokens", {"id": "orc", "x": 425, "y": 275})
        for kind, change, is_visible in [
            ("maps", {"id": "cave", "losDaylight": 0}, False),
            ("lights", {"id": "lamp", "x": 510, "y": 275}, False),
            ("walls", {"id": "door", "door": "open"}, True),
            ("walls", {"id": "door", "door": "closed"}, False),
            ("lights", {"id": "lamp", "x": 490}, True),
            ("lights", {"id": "lamp", "enabled": False}, False),
            ("tokens", {"id": "ann", "vision": {"dark": True, "darkRadiusMax": 15}}, True),
            ("maps", {"id": "cave", "losVisionLimit": 10}, False),
            ("maps", {"id": "cave", "lineOfSight": False}, True),
            ("maps", {"id": "cave", "fogOfWar": True}, False),
            ("fog", {"data": [0, 0, 900, 0, 0, 900]}, True),
            ("fog", {"data": [400, 0, 450, 0, 425, 900], "covers": True}, False),
        ]:
            self.put_items(kind, change)
            self.assertEqual("orc" in self.get_visible_items(self.ann), is_visible, change)

    def test_applied_patches_equal_full_view(self):
        random, view = Random(1), self.get_view(self.ann)
        self.ann.take_events()
        for _ in range(150):
            id_, position = (
                random.choice(["ann", "bob", "orc"]),
                {"x": random.randrange(1000), "y": random.randrange(600)},
            )
            action, fields = random.choice(
                [
                    ("drop", {"id": id_, **position}),
                    (
                        "put",
                        {"kind": "tokens", "items": [{"id": id_, "hidden": random.random() < 0.3}]},
                    ),
                    ("put", {"kind": "lights", "items": [position]}),
                    ("door", {"id": "door", "state": random.choice(["open", "closed"])}),
                    ("say", {"text": "/r d6"}),
                ]
            )
            self.run_action(self.gm, action, **fields)
            for name, value in self.ann.expect_event("game.action")["patch"].items():
                value = view[name] | value if isinstance(value, dict) else value
                view[name] = {k: v for k, v in value.items() if v is not None}
        self.assertEqual(view, self.get_view(self.ann))

    def test_oversized_patch_is_paged_per_viewer(self):
        reply = self.put_items(
            "markers", *({"x": 9, "y": 9, "notes": "x" * 200} for _ in range(150))
        )
        self.assertTrue(reply["paged"])
        self.ann.expect_ok("session.who")
        self.assertEqual(len(self.ann.take_events()[-1].data["patch"]["markers"]), 150)


class PermissionTests(TableTestCase):
    def test_player_can_change_only_permitted_fields_of_own_items(self):
        self.put_items("combatants", {"id": "a", "tokenId": "ann"}, {"id": "b", "tokenId": "bob"})
        self.put_items("entities", {"id": "own", "owner": 1}, {"id": "shared", "shared": True})
        for kind, item in [
            ("tokens", {"id": "ann", "rotation": 90, "x": 275}),
            ("combatants", {"id": "a", "initiative": 12, "data": {"hp": {"current": 3}}}),
            ("entities", {"id": "own", "attributes": {"luck": 1}}),
        ]:
            self.run_action(self.ann, "put", kind=kind, items=[item])
        initial_view = self.get_view(self.gm)
        for kind, item in [
            *(("tokens", {"id": "ann", name: 700}) for name in ("x", "owner", "notes", "vision")),
            ("tokens", {"id": "bob", "rotation": 1}),
            ("tokens", {"name": "new"}),
            ("walls", {"id": "door", "door": "open"}),
            ("combatants", {"id": "b", "initiative": 1}),
            ("entities", {"id": "shared", "attributes": {"a": 1}}),
            ("maps", {"id": "cave", "lineOfSight": False}),
        ]:
            self.expect_action_error(
                self.ann,
                "NOT_ALLOWED",
                "put",
                kind=kind,
                items=[{"id": "ann", "rotation": 5}, item][kind != "tokens" :],
            )
        self.run_action(self.ann, "put", kind="tokens", items=[{"id": "ann", "notes": None}])
        for action, fields in {
            "put": {"kind": "tokens", "items": [], "replace": True},
            "remove": {"kind": "tokens", "ids": ["ann"]},
            "show_map": {"id": "cave"},
            "set_screen": {"screen": {}},
            "direct": {"do": "fit"},
            "drop": {"id": "bob", "x": 1, "y": 1},
            **{name: {} for name in ("pause", "fight", "close")},
        }.items():
            self.expect_action_error(self.ann, "NOT_ALLOWED", action, **fields)
        self.assertEqual(self.get_view(self.gm), initial_view)

    def test_pause_and_interaction_mode_restrict_players(self):
        self.run_action(self.gm, "set_screen", screen={"interaction": "all"})
        self.run_action(self.ann, "drop", id="bob", x=50, y=50)
        for action, fields in [("pause", {}), ("set_screen", {"screen": {"interaction": "none"}})]:
            self.run_action(self.gm, action, **fields)
            self.expect_action_error(self.ann, "NOT_ALLOWED", "drop", id="ann", x=50, y=50)
            self.expect_action_error(self.ann, "NOT_ALLOWED", "door", id="door", state="open")
            self.expect_action_error(self.ann, "NOT_ALLOWED", "point", id="p", x=1, y=1)
            self.run_action(self.gm, "pause", on=False)

    def test_invalid_item_error_names_cause_and_changes_nothing(self):
        initial_view = self.get_view(self.gm)
        for kind, item, expected_cause in [
            ("tokens", {"hiden": True}, "hiden"),
            ("tokens", {"image": "//elsewhere.example/a.png"}, "image"),
            ("tokens", {"owner": 9}, "seat"),
            ("tokens", {"notes": "x" * 35_000}, "32,768"),
            ("walls", {"data": [1, 2, 3, 4, 5]}, "data"),
            ("token", {}, "maps, tokens"),
        ]:
            valid_items = [{"data": [0, 0, 1, 1]} if kind == "walls" else {}]
            self.assertIn(
                expected_cause,
                self.expect_action_error(
                    self.gm, "ILLEGAL_MOVE", "put", kind=kind, items=[*valid_items, item]
                ),
            )
        self.assertIn(
            "300",
            self.expect_action_error(
                self.gm, "ILLEGAL_MOVE", "put", kind="tokens", items=[{}] * 300
            ),
        )
        self.assertEqual(self.get_view(self.gm), initial_view)

    def test_doors_and_torches_are_limited_but_editable_at_limit(self):
        door, torch = {"data": [1, 1, 2, 2], "type": "door"}, {"vision": {"light": True}}
        self.put_items("walls", *[door] * 500)
        self.put_items("walls", *[door] * 499)
        self.put_items("tokens", *[torch] * 99, {"id": "orc"} | torch)
        for kind, item, limit in [("walls", door, "1,000 doors"), ("tokens", torch, "100 tokens")]:
            self.assertIn(
                limit,
                self.expect_action_error(self.gm, "ILLEGAL_MOVE", "put", kind=kind, items=[item]),
            )
        self.run_action(self.gm, "door", id="door", state="open")
        self.run_action(self.gm, "drop", id="orc", x=700, y=200)


class DragTests(TableTestCase):
    def drag_token(self, x, y, **fields):
        return self.run_action(self.ann, "drag", id="ann", x=x, y=y, **fields)

    def test_wall_blocks_drag_and_only_drop_is_stored(self):
        seq = self.drag_token(275, 275, state="start")["seq"]
        self.assertIn("polygon", self.drag_token(400, 275)["moves"][0])
        reached = self.drag_token(600, 275)["reached"]
        self.assertEqual(
            self.take_moves(self.bob),
            [("start", 275, 275), ("control", 400, 275), ("block", 400, 275)],
        )
        self.expect_action_error(self.ann, "ILLEGAL_MOVE", "drop", id="ann", x=600, y=275)
        self.expect_action_error(
            self.ann, "ILLEGAL_MOVE", "drop", id="ann", x=600, y=275, via=[400, -50, 600, -50]
        )
        self.assertEqual(self.run_action(self.ann, "drop", id="ann", **reached)["seq"], seq + 1)
        self.start_server()
        self.assertEqual(self.get_view(self.resume_session(self.bob))["tokens"]["ann"]["x"], 400)

    def test_drag_follows_route_through_open_door(self):
        self.run_action(self.ann, "door", id="door", state="open")
        for x, y in [(400, 50), (450, 250), (550, 250), (550, 50)]:
            reached = self.drag_token(x, y)["reached"]
        self.assertEqual(reached, {"x": 550, "y": 50, "via": [550, 250]})
        self.put_items("maps", {"id": "cave", "gridSnap": True})
        moved = self.run_action(self.ann, "drop", id="ann", **reached | {"x": 560, "y": 60})[
            "patch"
        ]["tokens"]["ann"]
        self.assertEqual((moved["x"], moved["y"]), (575, 75))

    def test_drag_locks_token_until_cancel_or_disconnect(self):
        self.run_action(self.gm, "set_screen", screen={"interaction": "all"})
        for release in (lambda: self.drag_token(0, 0, state="cancel"), self.ann.close):
            self.drag_token(300, 300)
            self.expect_action_error(self.bob, "NOT_ALLOWED", "drag", id="ann", x=1, y=1)
            release()
            self.assertEqual(self.take_moves(self.bob)[-1], ("cancel", 275, 275))
        self.run_action(self.bob, "drag", id="ann", x=1, y=1)

    def test_drag_positions_out_of_sight_are_not_relayed(self):
        self.put_items("tokens", {"id": "orc", "x": 400})
        for x in (450, 700, 460):
            self.run_action(self.gm, "drag", id="orc", x=x, y=100)
        self.assertEqual(self.take_moves(self.ann), [("control", 450, 100), ("control", 460, 100)])


class ChatAndCombatTests(TableTestCase):
    def roll_dice(self, text):
        return self.run_action(self.ann, "say", text=text)["message"]["content"]

    def test_dice_formulas_are_evaluated_and_validated(self):
        self.assertEqual(
            self.roll_dice("/Roll 3D1dl + 4 - d1 [Sword: a:attack]"),
            {
                "formula": "3d1dl+4-d1",
                "result": 5,
                "detail": "[(1), 1, 1] + 4 - [1]",
                "name": "Sword: a",
                "type": "attack",
            },
        )
        for modifier, select_face in (("kh", max), ("kl1", min), ("dl", max), ("dh", min)):
            for _ in range(20):
                roll = self.roll_dice(f"/r 2d20{modifier}+3")
                faces = json.loads(roll["detail"].split(" +")[0].replace("(", "").replace(")", ""))
                self.assertEqual(roll["result"], select_face(faces) + 3)
        self.assertEqual(
            {self.roll_dice("/r d6")["result"] for _ in range(150)}, {1, 2, 3, 4, 5, 6}
        )
        self.assertEqual(len(self.get_view(self.bob)["messages"]), 100)
        for invalid_text in (
            "/r",
            "/r d0",
            "/r 101d6",
            "/r 60d6+60d6",
            "/r 2d",
            "/r d6 6",
            "/r d6+",
            "/what",
            "/r ²d6",
        ):
            self.expect_action_error(self.ann, "ILLEGAL_MOVE", "say", text=invalid_text)

    def test_say_is_normalized_and_subject_to_moderation(self):
        message = self.run_action(self.ann, "say", text=" rude ", time=1)["message"]
        self.assertEqual((message["content"], message["created"]), ("rude", "2027-01-15T08:00:00Z"))
        self.bob.expect_ok("session.report", player="ann", reason="Rude")
        self.assertIn(
            "rude", str(self.connect("admin").expect_ok("admin.reports")["reports"][0]["chat"])
        )
        self.connect("admin").expect_ok("admin.mute", player="ann")
        self.expect_action_error(self.ann, "NOT_ALLOWED", "say", text="hi")

    def test_round_advances_when_active_combatant_is_removed(self):
        self.put_items("combatants", *({"id": f"c{n}", "initiative": n} for n in (1, 3, 2)))
        turns = []
        for action, fields in [
            *[("fight", {"step": 1})] * 4,
            ("fight", {"step": -1}),
            ("remove", {"kind": "combatants", "ids": ["c1"]}),
        ]:
            self.run_action(self.gm, action, **fields)
            turns.append("{round} {combatantId}".format(**self.get_view(self.ann)["combat"]))
        self.assertEqual(turns, ["1 c3", "1 c2", "1 c1", "2 c3", "1 c1", "2 c3"])


class PersistenceTests(TableTestCase):
    def test_table_survives_logout_crash_snapshot_and_one_year(self):
        for index in range(210):
            self.run_action(self.gm, "say", text=f"/r d20 [{index}]")
        self.run_action(self.ann, "drop", id="ann", x=50, y=50)
        initial_view = self.get_view(self.gm)
        self.gm.expect_ok("session.logout")
        self.start_server()
        self.advance_clock(365 * 86_400)
        self.start_server()
        self.connect().expect_error(
            "BAD_CREDENTIALS", "session.resume", session_token=self.gm.token
        )
        self.assertEqual(
            self.get_view(self.create_guest("gm", password="gm!")),
            initial_view | {"players": {"0": "gm"}},
        )

    def test_guest_game_master_cannot_leave_and_table_survives_session_grace(self):
        self.gm.expect_ok(f"{self.match} lobby.host", player="ann")
        self.assertNotIn("orc", self.get_visible_items(self.gm))
        self.gm.expect_ok(f"{self.match} lobby.leave")
        for command in (f"{self.match} lobby.leave", "session.logout"):
            self.ann.expect_error("WRONG_STATE", command)
        self.expect_action_error(self.ann, "WRONG_STATE", "resign")
        self.start_server()
        self.advance_clock(29 * 86_400)
        self.assertIn("orc", self.get_visible_items(self.resume_session(self.ann)))

    def test_table_count_is_limited_to_fraction_of_max_rooms(self):
        self.start_server(max_rooms=5)
        cy = self.create_guest("cy")
        cy.expect_error("LIMIT", "lobby.create", game="tabletop")
        cy.expect_error(
            "LIMIT", f"{self.create_room('chess', cy)} lobby.configure", game="tabletop"
        )

    def test_closed_or_reconfigured_room_frees_table_slot(self):
        self.start_server(max_rooms=10)
        cy = self.create_guest("cy")
        cy.expect_ok(f"{self.create_room('tabletop', cy)} lobby.leave")
        cy.expect_ok(f"{self.create_room('tabletop', cy)} lobby.configure", game="chess")
        cy.expect_ok(f"{self.create_room('chess', cy)} lobby.configure", game="tabletop")
        cy.expect_error("LIMIT", "lobby.create", game="tabletop")

    def test_secrets_stay_hidden_after_game_master_unregisters(self):
        self.gm.expect_ok("session.unregister", password="gm!")
        self.assertEqual(self.get_visible_items(self.ann), ["ann", "bob"])
        self.ann.expect_error("NOT_ALLOWED", f"{self.match} lobby.host", player="ann")

    def test_host_chosen_before_start_is_game_master(self):
        self.match = self.create_room("tabletop", self.ann, self.bob)
        self.ann.expect_ok(f"{self.match} lobby.host", player="bob")
        self.bob.expect_ok(f"{self.match} lobby.start")
        self.assertEqual(self.get_view(self.ann)["gameMaster"], 1)
