"""Every event of WSEvent, from a scripted client."""

import base64
import json
from datetime import UTC, datetime
from io import BytesIO
from random import Random

from PIL import Image

from gamesrv.adapters.wsevent import client as client_module
from gamesrv.adapters.wsevent.handlers import HANDLERS
from gamesrv.adapters.wsevent.models import convert_torches_to_lights
from tests.support.cases import FakeClockTestCase
from tests.tabletop.cases import TabletopFixture, WsEventClient

LINE = [10, 10, 90, 90]
ITEM_FIELDS = {
    "token": {"x": 9, "y": 9},
    "marker": {"x": 9, "y": 9},
    "tile": {},
    "light": {"x": 9, "y": 9},
    "areaEffect": {"x": 9, "y": 9},
    "measurement": {"data": LINE},
}
FOCUS = {
    "x": 1,
    "y": 2,
    "color": "#ff0000",
    "effect": True,
    "pan": True,
    "zoom": False,
    "reset": False,
}
# The name and data that the game master sends, the event that a player receives, and text in it.
SCRIPT = [
    *(
        (
            f"{k}sUpdated",
            [{"id": k, **v}, *[{"id": "ann", "owner": 1}] * (k == "token")],
            f"{k}sUpdated",
            k,
        )
        for k, v in ITEM_FIELDS.items()
    ),
    *(
        (
            f"{k}Updated",
            {"id": k, **({"data": [1, 2, 3, 44]} if "data" in v else {"x": 44})},
            f"{k}Updated",
            "44",
        )
        for k, v in ITEM_FIELDS.items()
    ),
    *(
        (
            f"{k}Moved",
            {"id": k, "x": 55, "y": 5, "state": "end"},
            f"{k}Moved",
            "'x': 55, 'y': 5, 'state': 2",
        )
        for k in ("token", "marker", "tile", "areaEffect")
    ),
    ("updateToken", {"id": "token", "name": "Elf"}, "tokenUpdated", "Elf"),
    (
        "updateDoor",
        {"mapId": "cave", "id": "door", "state": "open"},
        "lineOfSightUpdated",
        "vision-ann",
    ),
    ("drawingsUpdated", [{"id": "d", "data": LINE}], "drawingsUpdated", "90"),
    ("mapUpdated", {"weatherType": "rain"}, "mapUpdated", "rain"),
    ("mapFrameUpdated", {"id": "cave", "x": 3, "zoom": 2}, "mapFrameUpdated", "'zoom': 2"),
    ("mapMoved", {"id": "cave", "x": 7, "y": 8, "state": 1}, "mapFrameUpdated", "'y': 8"),
    (
        "mapViewportUpdated",
        {"id": "cave", "x": -4, "y": 1, "zoom": 1.5},
        "mapViewportUpdated",
        "-4",
    ),
    ("mapFitScreen", None, "mapFitScreen", ""),
    ("mapFocus", FOCUS, "mapFocus", "#ff0000"),
    ("mapVideoControlUpdated", {"state": "play", "time": 2.5}, "mapVideoControlUpdated", "2.5"),
    ("reload", None, "reload", ""),
    (
        "pointerUpdated",
        {"id": "p", "x": 1, "y": 2, "color": "#5d34", "source": "forged", "state": 0},
        "pointerUpdated",
        "'source': 'gm'",
    ),
    ("pointerMoved", {"id": "p", "x": 3, "y": 2, "state": "end"}, "pointerUpdated", "'state': 2"),
    (
        "clientUpdated",
        {"name": "forged", "color": "#123456", "device": None},
        "clientUpdated",
        "'gm', 'color': '#123456'",
    ),
    (
        "createMessage",
        {"type": "chat", "content": "<img src=x>"},
        "messageCreated",
        "'&lt;img src=x&gt;'",
    ),
    ("command", {"content": "/r 2d1 [<b>]"}, "messageCreated", "'result': 2"),
    (
        "roll",
        {"formula": "d1+6", "name": "Axe", "type": "damage"},
        "messageCreated",
        "'name': 'Axe', 'type': 'damage'",
    ),
    ("messagesUpdated", [], "messageDeleted", "id"),
    ("createMessage", {"content": "again"}, "messageCreated", "again"),
    ("messagesUpdated", [], "messagesUpdated", "[]"),
    ("trackedObjectCreated", {"id": 7, "x": 0.5}, "trackedObjectCreated", "'id': 7,"),
    ("trackedObjectUpdated", {"id": 7, "x": 0.25}, "trackedObjectUpdated", "0.25"),
    (
        "trackedObjectsUpdated",
        [{"id": 8}, {"id": 9}],
        "trackedObjectsUpdated",
        "[{'id': 8}, {'id': 9}]",
    ),
    ("trackedObjectDeleted", {"id": 8}, "trackedObjectDeleted", "{'id': 8}"),
    ("createEntity", {"id": "e", "name": "Imp", "shared": True}, "entityCreated", "Imp"),
    ("updateEntity", {"id": "e", "name": "Elf"}, "entityUpdated", "Elf"),
    ("setAttribute", {"entityId": "e", "attributes": {"luck": 3}}, "entityUpdated", "'luck': 3"),
    ("deleteEntity", {"id": "e"}, "entityDeleted", "'e'"),
    (
        "createCombatant",
        {"id": "c", "tokenId": "ann", "initiative": [{"value": 4}]},
        "combatantCreated",
        "'value': 4, 'order': 1",
    ),
    (
        "updateCombatant",
        {"id": "c", "data": {"hp": {"current": 6}}},
        "combatantUpdated",
        "'current': 6",
    ),
    (
        "gameUpdated",
        {"started": True, "round": 3, "turn": 1},
        "gameUpdated",
        "'round': 3, 'turn': 1, 'combatantId': 'c'",
    ),
    ("combatantsUpdated", [{"id": "c"}, {"id": "d", "name": "Dog"}], "combatantsUpdated", "Dog"),
    ("deleteCombatant", {"id": "c"}, "combatantDeleted", "'c'"),
    ("gameUpdated", {"combatants": [{"id": "e", "name": "Eel"}]}, "gameUpdated", "Eel"),
    ("mapUpdated", {"markers": [{"id": "new", "x": 9, "y": 9}]}, "markersUpdated", "new"),
    ("mapLoaded", None, "mapLoaded", ""),
    ("screenUpdated", {"title": "Night"}, "screenUpdated", "Night"),
    ("interactionUpdated", "none", "interactionUpdated", "none"),
    ("systemPaused", True, "systemPaused", "True"),
    ("mapLoaded", {"id": "other"}, "mapLoaded", "other"),
]
PLAYER_EVENTS = {
    "mapViewportUpdated",
    "pointerUpdated",
    "pointerMoved",
    "clientUpdated",
    "createMessage",
    "command",
    "roll",
    "updateDoor",
}


class WsEventTestCase(TabletopFixture, FakeClockTestCase):
    settings = {"ping_interval": 10**9}

    def setUp(self):
        super().setUp()
        self.open_table()
        self.put_items("maps", {"id": "other"})
        self.gm_client, self.player_client = (
            self.connect_client(self.gm),
            self.connect_client(self.ann),
        )
        self.gm_client.take_events()

    def connect_client(self, owner, query="", **key_options):
        client = WsEventClient(
            self.open_transport("wsevent"), self.create_key(owner, **key_options), query
        )
        self.assertEqual(client.take_event_names(), ["app", "clientConnected"])
        return client


class EventTests(WsEventTestCase):
    def test_game_master_events_get_one_response_and_are_broadcast(self):
        for index, (name, data, broadcast_name, expected_text) in enumerate(SCRIPT):
            self.gm_client.send(name, data, requestId=f"r{index}")
            (response,) = [event for event in self.gm_client.take_events() if "responseId" in event]
            self.assertEqual(
                (response["responseId"], response["name"] == "error"),
                (f"r{index}", False),
                response,
            )
            events = self.player_client.take_events()
            self.assertIn(
                expected_text,
                str(next(e.get("data") for e in events if e["name"] == broadcast_name)),
                name,
            )
            self.assertNotRegex(str(events), "responseId|SECRET")

    def test_player_and_display_cannot_send_game_master_events(self):
        display = self.connect_client(self.gm, display=True)
        for name, data, _, _ in SCRIPT:
            initial_view = self.get_view(self.gm)
            is_display_allowed = name.startswith(("tracked", "pointer", "client", "mapViewport"))
            is_player_allowed = name in PLAYER_EVENTS or name in ("updateCombatant", "setAttribute")
            for client in [self.player_client] * (not is_player_allowed) + [display] * (
                not is_display_allowed
            ):
                client.take_events()
                client.send(name, data)
                self.assertIn("error", client.take_event_names(), name)
            self.assertEqual(self.get_view(self.gm), initial_view, name)
            self.gm_client.send(name, data)
        self.assertNotIn("SECRET", str(display.transcript))

    def test_attributes_are_merged_and_readable_by_owner(self):
        self.put_items(
            "entities", {"id": "own", "owner": 1, "attributes": {"a": 1}}, {"id": "other"}
        )
        self.player_client.send("setAttribute", {"entityId": "own", "attributes": {"b": 2}})
        self.player_client.take_events()
        self.player_client.send("getAttribute", {"entityId": "own"}, requestId="q")
        data = {"entityId": "own", "attributes": {"a": 1, "b": 2}}
        self.assertEqual(
            self.player_client.take_events(),
            [{"name": "getAttribute", "data": data, "responseId": "q"}],
        )
        self.player_client.send("getAttribute", {"entityId": "other"})
        self.assertEqual(self.player_client.take_event_names(), ["error"])

    def test_fog_is_sent_as_half_size_image(self):
        self.put_items("maps", {"id": "cave", "fogOfWar": True})
        self.put_items("fog", {"data": [0, 0, 400, 0, 400, 400, 0, 400]})
        fog = self.player_client.expect_event(
            "fogUpdated", after=("mapUpdated", "mapLoaded", "tokensUpdated")
        )
        image = Image.open(BytesIO(base64.b64decode(fog["image"].split(",")[1])))
        self.assertEqual(
            (image.size, image.getpixel((190, 9)), image.getpixel((210, 9))), ((500, 300), 255, 0)
        )

    def test_adapter_view_equals_server_view_including_item_order(self):
        state = self.player_client.transport.protocol.connection.handler.client
        for name, data, _, _ in SCRIPT:
            self.gm_client.send(name, data)
            expected_view = convert_torches_to_lights(self.get_view(self.ann))
            self.assertEqual(json.dumps(state.view), json.dumps(expected_view), name)

    def test_malformed_data_causes_no_internal_error(self):
        random, invalid_values = (
            Random(1),
            [None, True, -1, 1.5, 10**30, "", "a b", "ann", [], [1], [{}], {}, {"id": []}],
        )
        for _ in range(3000):
            name, data = random.choice(SCRIPT)[:2]
            if isinstance(data, dict) and random.random() < 0.8:
                data = data | {
                    random.choice([*data, "id", "vision", "initiative", "data"]): random.choice(
                        invalid_values
                    )
                }
            else:
                name, data = random.choice(sorted(HANDLERS)), random.choice(invalid_values)
            client = random.choice([self.gm_client, self.player_client])
            client.send(name, data, requestId=random.choice(["r", None, [1]]))
            self.assertNotIn("INTERNAL", str(client.take_events()), (name, data))


class WebClientTests(WsEventTestCase):
    """What versions 0.9.21 and 0.9.14 of the web client depend on."""

    def send_request(self, client, name, data):
        client.take_events()
        client.send(name, data, requestId="r")
        (response,) = [event for event in client.take_events() if event.get("responseId") == "r"]
        return response["name"], response.get("data")

    def test_roll_is_logged_once_with_or_without_request_id(self):
        for envelope, expected_ids in [({"requestId": "r"}, ["r", None]), ({}, [None])]:
            self.player_client.send(
                "createMessage", {"type": "command", "content": "/r d1"}, **envelope
            )
            self.assertEqual(
                [
                    (e["name"], e["data"]["content"]["result"], e.get("responseId"))
                    for e in self.player_client.take_events()
                ],
                [("messageCreated", 1, id_) for id_ in expected_ids],
            )
            self.assertEqual(self.gm_client.take_event_names(), ["messageCreated"])

    def test_rejected_roll_notice_has_system_time(self):
        self.player_client.send("createMessage", {"content": "/r nonsense"})
        created = datetime.fromisoformat(
            self.player_client.expect_event("messageCreated", after=("error",))["created"]
        )
        self.assertLess(abs((datetime.now(UTC) - created).total_seconds()), 60)

    def test_player_creates_updates_and_deletes_own_annotations(self):
        other_player = self.connect_client(self.bob)
        for noun, kind, fields in [
            ("Measurement", "measurement", {"type": "grid", "data": LINE}),
            ("AreaEffect", "areaEffect", {"shape": "cone", "x": 9, "y": 9, "length": 50}),
        ]:
            name, model = self.send_request(
                self.player_client, f"create{noun}", fields | {"id": "new"}
            )
            self.assertEqual((name, model["createdBy"]), (f"{kind}Updated", "1"))
            self.assertEqual(other_player.expect_event(f"{kind}sUpdated"), [model])
            changes = {"id": model["id"], "color": "#123456"}
            response = self.send_request(self.player_client, f"update{noun}", changes)
            self.assertEqual(response, (f"{kind}Updated", model | changes))
            for verb in ("update", "delete"):
                name, error = self.send_request(other_player, f"{verb}{noun}", changes)
                self.assertEqual((name, error["code"]), ("requestFailed", "NOT_ALLOWED"))
            response = self.send_request(self.player_client, f"delete{noun}", {"id": model["id"]})
            self.assertEqual(response, (f"delete{noun}", {"id": model["id"]}))
            self.assertEqual(other_player.expect_event(f"{kind}sUpdated"), [])

    def test_session_role_follows_key_and_host_transfer(self):
        clients = self.gm_client, self.player_client, self.connect_client(self.gm, display=True)
        responses = [self.send_request(c, "authenticate", {"accessToken": "x"}) for c in clients]
        self.assertEqual(
            [(name, session["role"], session.get("player")) for name, session in responses],
            [
                ("authenticated", "gm", None),
                ("authenticated", "player", {"id": "1", "name": "ann"}),
                ("authenticated", "guest", None),
            ],
        )
        self.gm.expect_ok(f"{self.match} lobby.host", player="ann")
        sessions = [c.expect_event("sessionUpdated", after=("mapLoaded",)) for c in clients[:2]]
        self.assertEqual([session["role"] for session in sessions], ["player", "gm"])

    def test_tokens_have_controller_and_own_tokens_come_first(self):
        self.put_items("tokens", {"id": "ann", "owner": None}, {"id": "bob", "owner": 1})
        tokens = self.player_client.expect_event("tokensUpdated")
        self.assertEqual(
            [(t["id"], t["controlledBy"]) for t in tokens], [("bob", "1"), ("ann", "all")]
        )
        self.assertNotEqual(
            self.send_request(self.gm_client, "tokenUpdated", tokens[0])[0], "error"
        )

    def test_torch_is_sent_as_light_and_never_stored(self):
        self.put_items("maps", {"id": "cave", "losDaylight": 0})
        self.put_items("tokens", {"id": "orc", "x": 400, "vision": {"light": True}})
        (light,) = self.player_client.expect_event(
            "lightsUpdated", after=("mapUpdated", "tokensUpdated")
        )
        self.assertEqual((light["x"], light["radiusMax"], light["sight"]["x"]), (400, 40, 400))
        self.assertNotEqual(self.send_request(self.gm_client, "lightsUpdated", [light])[0], "error")
        self.assertEqual(self.get_view(self.gm)["lights"], {})

    def test_token_changes_cascade_to_combatants(self):
        self.gm_client.send("createCombatant", {"id": "c", "tokenId": "bob"})
        self.assertEqual(self.player_client.expect_event("combatantCreated")["name"], "Bob")
        self.assertEqual(
            self.player_client.take_event_names(), ["gameUpdated", "combatantsUpdated"]
        )
        self.gm_client.send("updateToken", {"id": "bob", "name": "Rob"})
        combatant = self.player_client.expect_event("combatantUpdated", after=("tokenUpdated",))
        self.assertEqual(combatant["name"], "Rob")
        self.gm_client.send("tokensUpdated", [{"id": "ann"}])
        self.assertEqual(self.get_view(self.gm)["combatants"], {})

    def test_failed_fog_render_is_logged_and_does_not_block_next(self):
        self.put_items("maps", {"id": "cave", "fogOfWar": True})
        self.player_client.take_events()
        patch = self.patch(client_module, "render_fog", lambda view: 1 / 0)
        self.put_items("fog", {"data": [0, 0, 400, 0, 400, 400]})
        self.assertEqual(self.player_client.take_event_names(), ["mapLoaded"])
        self.assertEqual(len(self.flushLoggedErrors(ZeroDivisionError)), 2)
        patch.restore()
        self.put_items("fog", {"data": [0, 0, 100, 0, 100, 100]})
        self.assertEqual(self.player_client.take_event_names(), ["fogUpdated"])


class DragTests(WsEventTestCase):
    def drag_token(self, *steps, client=None):
        for x, state in steps:
            (client or self.player_client).send(
                "tokenMoved", {"id": "ann", "x": x, "y": 275, "state": state}
            )

    def take_token_events(self, client):
        return [
            (e["name"], e["data"]["x"], e["data"].get("state"))
            for e in client.take_events()
            if e["name"].startswith("token")
        ]

    def test_wall_blocks_drag_with_numeric_and_named_states(self):
        named_state_client = self.connect_client(self.bob, "?states=strings")
        self.drag_token((275, 0), (400, "control"), (700, 1), (700, 2))
        moved = [("tokenMoved", 275), *[("tokenMoved", 400)] * 4, ("tokenUpdated", 400)]
        for client, states in [
            (self.player_client, (0, 1, 3, 3, 2)),
            (named_state_client, ("start", "control", "block", "block", "end")),
        ]:
            self.assertEqual(
                self.take_token_events(client),
                [(*event, state) for event, state in zip(moved, (*states, None), strict=True)],
            )

    def test_cancel_disconnect_and_error_unlock_token(self):
        for release in (lambda: self.drag_token((0, 4)), self.player_client.transport.close):
            self.drag_token((275, 0), (400, 1))
            release()
            self.assertEqual(
                self.take_token_events(self.gm_client)[2:],
                [("tokenMoved", 275, 4), ("tokenUpdated", 275, None)],
            )
        bob = self.connect_client(self.bob)
        self.drag_token((300, 0), client=bob)
        self.assertEqual(self.take_token_events(bob), [("tokenUpdated", 275, None)])

    def test_disconnect_cancels_drag_after_key_is_revoked(self):
        self.drag_token((275, 0), (400, 1))
        room = self.room_registry.by_id[self.match]
        room.keys = room.keys[:1]
        self.player_client.transport.close()
        self.assertIn(("tokenMoved", 275, 4), self.take_token_events(self.gm_client))

    def test_120_positions_per_second_are_not_throttled(self):
        token = self.create_key(self.ann)
        self.start_server(rate=100)
        client = WsEventClient(self.open_transport("wsevent"), token)
        for step in range(1200):
            self.advance_clock(1 / 120)
            self.drag_token((100 + step % 300, 1), client=client)
        self.assertEqual(len(self.take_token_events(client)), 1200)


class KeyTests(WsEventTestCase):
    def is_key_accepted(self, token):
        return "app" in WsEventClient(self.open_transport("wsevent"), token).take_event_names()

    def test_key_is_valid_until_revocation_kick_or_ban(self):
        revoked, kicked, banned = (
            self.create_key(self.ann),
            self.create_key(self.bob),
            self.create_key(self.ann),
        )
        self.start_server()
        gm, connected = (
            self.resume_session(self.gm),
            WsEventClient(self.open_transport("wsevent"), revoked),
        )
        self.resume_session(self.bob).expect_error("BAD_DATA", f"{self.match} game.revoke", id=3)
        gm.expect_ok(f"{self.match} game.revoke", id=3)
        gm.expect_ok(f"{self.match} lobby.kick", player="bob")
        error = connected.expect_event("error", after=("app", "clientConnected"))
        self.assertEqual(error["code"], "BAD_CREDENTIALS")
        self.assertEqual(
            list(map(self.is_key_accepted, (revoked, kicked, banned, "1-x"))),
            [False, False, True, False],
        )
        self.connect("admin").expect_ok("admin.ban", target="ann")
        self.assertFalse(self.is_key_accepted(banned))

    def test_key_permissions_follow_host_transfer(self):
        display = self.connect_client(self.gm, display=True)
        self.ann.expect_error("NOT_ALLOWED", f"{self.match} game.key", display=True)
        self.gm.expect_ok(f"{self.match} lobby.host", player="ann")
        self.assertIn(
            "SECRET", str(self.player_client.expect_event("mapLoaded", after=("clientConnected",)))
        )
        error = display.expect_event("error", after=("mapLoaded",))
        self.assertEqual(error["code"], "BAD_CREDENTIALS")
        self.gm_client.take_events()
        self.gm_client.send("systemPaused", True)
        self.assertEqual(self.gm_client.expect_event("error")["code"], "NOT_ALLOWED")
        self.run_action(self.ann, "close")
        self.assertEqual(self.gm_client.expect_event("error")["code"], "WRONG_STATE")
