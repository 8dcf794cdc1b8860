"""Views that span many reactor iterations block no other request, and keep events in order."""

from twisted.internet.defer import Deferred
from twisted.web.test.requesthelper import DummyRequest

from gamesrv.adapters.maps import uploads
from gamesrv.adapters.maps.image_store import ImageStore
from gamesrv.adapters.wsevent.resources import TabletopResource
from gamesrv.core.lobby.membership import MembershipService
from gamesrv.core.rooms import patch_publisher
from gamesrv.core.rooms.patch_publisher import PatchPublisher
from gamesrv.games.tabletop import Tabletop
from gamesrv.util import cooperation
from gamesrv.util.time_slice import give_way
from tests.support.cases import FakeClockTestCase
from tests.tabletop.cases import TabletopFixture, WsEventClient

OPEN_DOOR_ACTION = {"type": "door", "id": "door", "state": "open"}


class SlowViewTests(TabletopFixture, FakeClockTestCase):
    def setUp(self):
        super().setUp()
        self.open_table()
        self.patch(cooperation, "SLICE_SECONDS", -1)
        self.patch(cooperation, "SLICE_SECONDS", -1)
        for client in (self.gm, self.ann, self.bob):
            client.take_events()

    def start_opening_door(self):
        self.gm.send_request(f"{self.match} game.action", **OPEN_DOOR_ACTION)
        self.run_one_iteration()
        self.assertEqual((self.gm.transport.value(), self.ann.transport.value()), (b"", b""))

    def test_slow_view_does_not_block_other_requests(self):
        cy = self.create_guest("cy")
        self.start_opening_door()
        cy.send_request("session.who")
        self.run_one_iteration()
        self.assertEqual((cy.transport.value()[:4], self.ann.transport.value()), (b"RES ", b""))
        self.assertEqual(self.gm.read_reply().data["patch"]["walls"]["door"]["door"], "open")
        self.assertIn("orc", self.ann.expect_event("game.action")["patch"]["tokens"])

    def test_request_for_busy_match_is_queued_behind_pending_event(self):
        self.start_opening_door()
        self.ann.send_request(f"{self.match} game.action", type="drop", id="ann", x=600, y=260)
        self.run_one_iteration()
        self.assertEqual(self.ann.transport.value(), b"")
        move_reply, door_reply = self.ann.read_reply(), self.gm.read_reply()
        self.assertEqual((move_reply.code, self.gm.events), ("OK", []))
        self.assertEqual([event.data["seq"] for event in self.ann.events], [door_reply.data["seq"]])
        self.assertEqual(self.gm.expect_event("game.action")["seq"], move_reply.data["seq"])

    def test_synchronous_input_is_ordered_after_pending_event(self):
        self.start_opening_door()
        member = self.room_registry.by_id[self.match].members[2]
        self.get_service(MembershipService).remove_members([member], "left")
        reply = self.gm.read_reply().data
        self.assertTrue(reply["paged"])
        game_events = [event.data for event in self.ann.take_events() if "seq" in event.data]
        self.assertEqual([data["seq"] for data in game_events], [reply["seq"], reply["seq"] + 1])
        self.assertIn("orc", game_events[0]["patch"]["tokens"])

    def test_queued_wsevent_request_gets_response_from_own_action(self):
        client = WsEventClient(self.open_transport("wsevent"), self.create_key(self.ann))
        client.take_events()
        self.start_opening_door()
        client.send("createMessage", {"content": "Hello"}, requestId="r")
        response_names = [event["name"] for event in client.take_events() if "responseId" in event]
        self.assertEqual(response_names, ["messageCreated"])

    def test_view_that_always_yields_finishes_after_iteration_limit(self):
        self.patch(patch_publisher, "MAX_TIME_SLICES", 5)
        self.patch(Tabletop, "view", lambda table, seat: give_way() or {"paused": True})
        self.assertTrue(self.run_action(self.gm, "say", text="Hello")["patch"]["paused"])

    def test_pipelined_actions_do_not_starve_other_player(self):
        for state in ("open", "closed") * 5:
            self.gm.send_request(f"{self.match} game.action", **OPEN_DOOR_ACTION | {"state": state})
        self.run_one_iteration()
        chat_seq = self.run_action(self.ann, "say", text="Hello")["seq"]
        self.assertLess(chat_seq, [self.gm.read_reply().data["seq"] for _ in range(10)][3])

    def test_disconnect_and_resume_do_not_force_pending_views(self):
        new_client = self.connect()
        self.start_opening_door()
        self.bob.transport.abortConnection()
        new_client.send_request("session.resume", session_token=self.ann.token)
        self.run_one_iteration()
        self.assertFalse(self.bob.transport.connected)
        self.assertEqual(
            [b"RES" in client.transport.value() for client in (new_client, self.gm)], [True, False]
        )
        self.assertIn("patch", self.gm.read_reply().data)
        self.assertEqual(new_client.read_reply().code, "OK")
        state = new_client.expect_event("game.state", after=("game.action",))
        self.assertIn("orc", state["view"]["tokens"])

    def test_first_view_after_restart_spans_several_iterations(self):
        self.run_action(self.gm, "door", id="door", state="open")
        self.start_server()
        new_client = self.connect()
        new_client.send_request("session.resume", session_token=self.ann.token)
        self.run_one_iteration()
        self.assertEqual(new_client.transport.value().count(b"RES"), 1)
        self.assertEqual(new_client.transport.value().count(b"game.state"), 0)
        self.assertEqual(new_client.read_reply().code, "OK")
        self.assertIn("orc", new_client.expect_event("game.state")["view"]["tokens"])

    def test_wsevent_request_is_handled_after_first_view(self):
        key = self.create_key(self.ann)
        self.start_server()
        client = WsEventClient(self.open_transport("wsevent"), key)
        client.send("createMessage", {"content": "Hello"}, requestId="r")
        names = [event["name"] for event in client.take_events()]
        self.assertEqual((names[0], names[-1]), ("app", "messageCreated"))

    def test_table_is_readable_while_store_is_read_only(self):
        self.store._db.execute("PRAGMA query_only = ON")
        self.gm.send_request(f"{self.match} game.action", **OPEN_DOOR_ACTION)
        self.advance_clock(0)
        self.assertNotIn(
            "orc", self.resume_session(self.ann).expect_event("game.state")["view"]["tokens"]
        )

    def test_reply_precedes_later_events_of_its_action(self):
        reply = self.run_action(self.gm, "close")
        self.assertEqual((self.gm.events, "patch" in reply), ([], True))
        self.assertEqual(self.gm.expect_event("game.over")["seq"], reply["seq"] + 1)

    def test_client_disconnected_event_is_not_a_response(self):
        client, other = (
            WsEventClient(self.open_transport("wsevent"), self.create_key(self.gm))
            for _ in range(2)
        )
        client.take_events()
        self.send_without_settling(client, "createMessage", {"content": "Hello"})
        other.transport.abortConnection()
        response_names = [event["name"] for event in client.take_events() if "responseId" in event]
        self.assertEqual(response_names, ["messageCreated"])

    def test_pending_fog_image_is_not_a_response(self):
        client = WsEventClient(self.open_transport("wsevent"), self.create_key(self.ann))
        fog_jobs = self.defer_thread_work()
        self.put_items("maps", {"id": "cave", "fogOfWar": True})
        self.put_items("fog", {"data": [0, 0, 400, 0, 400, 400, 0, 400]})
        client.take_events()
        self.send_without_settling(client, "createMessage", {"content": "Hello"})
        fog_jobs.pop()()
        response_names = [event["name"] for event in client.take_events() if "responseId" in event]
        self.assertEqual(response_names, ["messageCreated"])

    def send_without_settling(self, client, name, data):
        client.send(name, data, settle=False, requestId="r")
        self.run_one_iteration()

    def test_queued_http_request_gets_503_after_failed_commit(self):
        request = DummyRequest([self.create_key(self.ann).encode(), b"api", b"tokens"])
        self.start_opening_door()
        TabletopResource(self.factory, None).render_GET(request)
        self.store.save_finished(99, object())
        self.factory.outputs.flush()
        self.advance_clock(0)
        self.assertEqual((request.finished, request.responseCode), (1, 503))

    def test_upload_does_not_starve_player_actions(self):
        self.patch(uploads, "BYTES_PER_ACTION", 0)
        request, room = DummyRequest([]), self.room_registry.by_id[self.match]
        request.requestHeaders.addRawHeader("Authorization", f"Bearer {self.gm.token}")
        walls = [{"data": [x, 0, x, 50]} for x in range(20)]
        imported = {"map": {"width": 100, "height": 100}, "walls": walls, "lights": []}
        initial_seq = room.match.journal.seq
        images = ImageStore(self.factory.settings, self.clock)
        coroutine = uploads.UploadResource(self.factory, images)._add_map(
            request, self.match, imported
        )
        result = Deferred.fromCoroutine(coroutine)
        self.assertLess(self.run_action(self.ann, "say", text="Hello")["seq"], initial_seq + 5)
        self.assertEqual(self.successResultOf(result)["walls"], 20)

    def test_event_is_delivered_once_per_client_across_iterations(self):
        self.start_opening_door()
        while not self.ann.transport.value():
            self.run_one_iteration()
        self.assertEqual(self.bob.transport.value(), b"")
        self.assertEqual([len(client.take_events()) for client in (self.ann, self.bob)], [1, 1])

    def test_join_by_invite_is_queued_behind_pending_event(self):
        cy, invite = (
            self.create_guest("cy"),
            self.gm.expect_ok(f"{self.match} game.state", room=True)["invite"],
        )
        self.start_opening_door()
        cy.send_request("lobby.join", invite=invite)
        self.run_one_iteration()
        self.assertEqual(cy.transport.value(), b"")
        self.assertEqual(cy.read_reply().code, "OK")

    def test_queued_logout_is_committed_before_its_reply(self):
        self.start_opening_door()
        self.bob.send_request("session.logout")
        self.run_one_iteration()
        self.assertEqual((self.bob.transport.value(), self.gm.transport.value()), (b"", b""))
        while b"RES" not in self.bob.transport.value():
            self.run_one_iteration()
        self.start_server()
        self.assertEqual(
            [m.player.name for m in self.room_registry.by_id[self.match].get_present_members()],
            ["gm", "ann"],
        )
        self.create_guest("bob")

    def test_queued_logout_is_rejected_if_player_becomes_game_master(self):
        self.ann.send_request(f"{self.match} game.action", type="say", text="Hello")
        self.run_one_iteration()
        self.gm.send_request(f"{self.match} lobby.host", player="bob")
        self.bob.send_request("session.logout")
        self.assertEqual(
            (self.gm.read_reply().code, self.bob.read_reply().code), ("OK", "WRONG_STATE")
        )

    def test_failure_of_first_view_is_logged(self):
        self.patch(PatchPublisher, "prepare_view", lambda *_: 1 / 0)
        self.resume_session(self.ann)
        self.assertEqual(len(self.flushLoggedErrors(ZeroDivisionError)), 1)
