"""Cascades from tokens to combatants, the visibility of torches, and players' annotations."""

from gamesrv.games.tabletop import state
from tests.support.cases import FakeClockTestCase
from tests.tabletop.cases import TabletopFixture

TORCH = {"light": True, "lightRadiusMin": 5, "lightRadiusMax": 15}
LINE = [10, 10, 90, 90]


class TabletopRulesTestCase(TabletopFixture, FakeClockTestCase):
    def setUp(self):
        super().setUp()
        self.open_table()


class CascadeTests(TabletopRulesTestCase):
    def setUp(self):
        super().setUp()
        disguise = {"name": "Assassin", "label": "Assassin", "image": "/img/Assassin.png"}
        self.put_items("tokens", {"id": "spy", "x": 300, "y": 300, "hidden": True} | disguise)
        self.put_items(
            "combatants",
            {"id": "first", "tokenId": "spy", "initiative": 20},
            {"id": "second", "tokenId": "ann", "initiative": 10, "name": "Lady Ann"},
            {"id": "lair", "initiative": 1},
        )
        self.run_action(self.gm, "fight")

    def get_turn(self):
        combat = self.get_view(self.gm)["combat"]
        return combat["combatantId"], combat["order"]

    def test_new_combatant_inherits_token_name(self):
        names = [combatant["name"] for combatant in self.get_view(self.gm)["combatants"].values()]
        self.assertEqual(names, ["Assassin", "Lady Ann", "Combatant"])

    def test_players_never_receive_former_identity_of_hidden_token(self):
        changes = {"name": "Beggar", "label": None, "image": "/img/b.png", "hidden": False}
        self.put_items("tokens", {"id": "spy"} | changes, {"id": "ann", "rotation": 5})
        combatants = self.get_view(self.ann)["combatants"]
        self.assertEqual([c["name"] for c in combatants.values()][:2], ["Beggar", "Lady Ann"])
        self.assertNotIn("Assassin", "".join(self.ann.transcript))

    def test_replay_honours_cascade_flag_of_each_removal(self):
        self.run_action(self.gm, "remove", kind="tokens", ids=["spy"], cascade=False)
        self.run_action(self.gm, "remove", kind="tokens", ids=["ann"])
        self.start_server()
        self.gm = self.resume_session(self.gm)
        self.assertEqual(self.get_turn(), ("first", ["first", "lair"]))

    def test_removing_active_token_advances_turn(self):
        self.run_action(self.gm, "remove", kind="tokens", ids=["spy"])
        self.assertEqual(self.get_turn(), ("second", ["second", "lair"]))

    def test_replace_removes_combatants_of_omitted_tokens(self):
        self.put_items("tokens", {"id": "ann"}, replace=True)
        self.assertEqual(self.get_turn(), ("second", ["second", "lair"]))

    def test_removing_map_removes_only_orphaned_combatants(self):
        self.put_items("maps", {"id": "other"})
        self.put_items("tokens", {"id": "ann"}, map="other")
        self.run_action(self.gm, "remove", kind="maps", ids=["cave"])
        self.assertEqual(self.get_turn(), ("second", ["second", "lair"]))

    def test_rename_is_rolled_back_if_cascade_exceeds_size_limit(self):
        expected_view = self.get_view(self.gm)
        used_bytes = self.room_registry.by_id[self.match].match.executor.game.save()["bytes"]
        self.patch(state, "MAX_TABLE_BYTES", used_bytes + 150)
        items = [{"id": "spy", "name": "Assassin" + "x" * 100}]
        self.expect_action_error(self.gm, "ILLEGAL_MOVE", "put", kind="tokens", items=items)
        self.assertEqual(self.get_view(self.gm), expected_view)


class TorchTests(TabletopRulesTestCase):
    def setUp(self):
        super().setUp()
        self.put_items("maps", {"id": "cave", "losDaylight": 0})

    def get_glows(self):
        return [
            (t["x"], t["y"], t["radiusMax"]) for t in self.get_view(self.ann)["torches"].values()
        ]

    def test_glow_is_sent_only_while_lit_and_visible(self):
        for changes, expected_glows in [
            ({"vision": TORCH}, []),
            ({"x": 400}, [(400, 225, 15)]),
            ({"hidden": True}, []),
            ({"hidden": False}, [(400, 225, 15)]),
            ({"vision": {"light": False}}, []),
        ]:
            self.put_items("tokens", {"id": "orc"} | changes)
            self.assertEqual(self.get_glows(), expected_glows, changes)

    def test_glow_through_doorway_does_not_reveal_token_id(self):
        self.put_items("tokens", {"id": "SECRET-guard", "x": 540, "y": 380, "vision": TORCH})
        self.assertEqual(self.get_glows(), [])
        self.run_action(self.gm, "door", id="door", state="open")
        self.assertEqual(self.get_glows(), [(540, 380, 15)])
        self.assertNotIn("SECRET", "".join(self.ann.transcript))

    def test_other_players_torch_is_sent_only_without_shared_vision(self):
        self.put_items("tokens", {"id": "bob", "vision": TORCH})
        self.assertEqual(self.get_glows(), [])
        self.run_action(self.gm, "set_screen", screen={"sharedVision": "never"})
        self.assertEqual(self.get_glows(), [(125, 75, 15)])


class AnnotationTests(TabletopRulesTestCase):
    def add_annotation(self, client, kind, **fields):
        return self.run_action(client, "put", kind=kind, items=[fields])["ids"][0]

    def test_owner_can_change_and_remove_annotation_but_other_player_cannot(self):
        for kind, fields in [("measurements", {"data": LINE}), ("areaEffects", {"x": 9, "y": 9})]:
            id_ = self.add_annotation(self.ann, kind, **fields)
            items = [{"id": id_, "color": "#123456"}]
            self.expect_action_error(self.bob, "NOT_ALLOWED", "put", kind=kind, items=items)
            self.expect_action_error(self.bob, "NOT_ALLOWED", "remove", kind=kind, ids=[id_])
            self.run_action(self.ann, "put", kind=kind, items=items)
            annotation = self.get_view(self.bob)[kind][id_]
            self.assertEqual((annotation["color"], annotation["owner"]), ("#123456", 1))
            self.run_action(self.ann, "remove", kind=kind, ids=[id_])
            self.assertEqual(self.get_view(self.gm)[kind], {})

    def test_occluded_area_effect_is_sent_only_to_owner(self):
        id_ = self.add_annotation(self.ann, "areaEffects", x=900, y=300)
        self.assertEqual(
            [list(self.get_view(c)["areaEffects"]) for c in (self.ann, self.bob)], [[id_], []]
        )

    def test_edit_is_rejected_if_restricted_hidden_locked_or_paused(self):
        id_ = self.add_annotation(self.ann, "areaEffects", x=9)
        self.put_items("areaEffects", {"id": id_, "locked": True}, {"id": "trap", "hidden": True})
        for item in ({"owner": 2}, {"notes": "x"}, {"id": "trap"}, {"id": id_, "x": 5}):
            self.expect_action_error(
                self.ann, "NOT_ALLOWED", "put", kind="areaEffects", items=[item]
            )
        self.expect_action_error(self.ann, "NOT_ALLOWED", "remove", kind="areaEffects", ids=[id_])
        self.run_action(self.gm, "pause")
        self.expect_action_error(
            self.ann, "NOT_ALLOWED", "put", kind="areaEffects", items=[{"x": 9}]
        )

    def test_measurement_count_and_length_are_limited_per_player(self):
        self.run_action(self.ann, "put", kind="measurements", items=[{"data": LINE}] * 10)
        for client, data in [(self.ann, LINE), (self.bob, [1, 1] * 65)]:
            self.expect_action_error(
                client, "ILLEGAL_MOVE", "put", kind="measurements", items=[{"data": data}]
            )
        self.add_annotation(self.bob, "measurements", data=[1, 1] * 64)
