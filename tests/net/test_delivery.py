"""An adapter that raises loses its own connection. The journal and other clients are unaffected."""

import secrets
from itertools import count
from random import Random

from gamesrv.core.lobby.suspended_matches import SuspendedMatches
from gamesrv.core.matches.match import Match
from gamesrv.core.players.absence import AbsenceService
from gamesrv.util import cooperation
from tests.support.announcing_game import RESERVED_TYPES
from tests.support.cases import SAMPLE_GAMES, FakeClockTestCase
from tests.tabletop.cases import TabletopFixture, WsEventClient
from tests.usc.usc_client import UscClient
from tests.webtiles.client import WebtilesClient


class AdapterError(Exception):
    pass


def get_connection(client):
    return client.transport.protocol.connection


class DeliveryFailureTests(TabletopFixture, FakeClockTestCase):
    """Each scenario runs once without a failure, and then once for each event that can fail."""

    def run_scenario(self, scenario, failing_index):
        """Return what was stored and what the other clients received, and the events' count."""
        self.run_count = getattr(self, "run_count", 0) + 1
        self.data = self.directory / f"run{self.run_count}"
        random = Random(1)
        self.patch(secrets, "token_bytes", random.randbytes)
        self.patch(secrets, "token_hex", lambda size: random.randbytes(size).hex())
        self.start_server()
        event_indexes = count()
        client, other_clients, play = scenario()
        connection = get_connection(client)
        deliver = connection.handler.deliver_event

        def deliver_or_raise(event):
            if next(event_indexes) == failing_index:
                raise AdapterError
            deliver(event)

        connection.handler.deliver_event = deliver_or_raise
        play()
        self.advance_clock(0)
        self.assertEqual(connection.is_open, failing_index is None)
        self.assertEqual(len(self.flushLoggedErrors(AdapterError)), failing_index is not None)
        received = [
            [event for event in other.take_events() if event.command.startswith("game.")]
            for other in other_clients
        ]
        self.start_server()
        self.assertEqual(self.get_service(SuspendedMatches).by_id, {})
        history = self.resume_session(other_clients[0]).expect_ok("m1 game.history")["events"]
        return (received, history), next(event_indexes)

    def check_scenario(self, scenario):
        expected, event_count = self.run_scenario(scenario, None)
        self.assertGreater(event_count, 2)
        for failing_index in range(event_count):
            self.assertEqual(self.run_scenario(scenario, failing_index)[0], expected)

    def check_spectator(self, create_spectator):
        def scenario():
            players = self.create_guests("ann", "bob")
            match = self.start_match("tic-tac-toe", *players)

            def play():
                players[0].expect_ok(f"{match} lobby.chat", text="hello")
                self.play_moves(match, players, [0, 3, 1, 4, 2])

            return create_spectator(match), players, play

        self.check_scenario(scenario)

    def watch_by_line_protocol(self, match, transport, **login):
        client = self.create_guest("cy", transport, **login)
        client.expect_ok(f"{match} game.watch")
        return client

    def test_telnet_failure_is_isolated(self):
        self.check_spectator(lambda match: self.watch_by_line_protocol(match, "telnet"))

    def test_websocket_with_words_failure_is_isolated(self):
        self.check_spectator(lambda match: self.watch_by_line_protocol(match, "ws", words=True))

    def test_text_failure_is_isolated(self):
        def create_spectator(match):
            client = self.create_text_client("cy")
            client.send_line(f"watch {match}")
            return client

        self.check_spectator(create_spectator)

    def test_webtiles_failure_is_isolated(self):
        def create_spectator(match):
            client = WebtilesClient(self.open_transport("webtiles"))
            client.send("watch", username="ann")
            return client

        self.check_spectator(create_spectator)

    def test_usc_failure_is_isolated(self):
        def scenario():
            players = self.create_guests("ann", "bob")
            match = self.start_match("score-race", *players)
            client = UscClient(self.open_transport("usc")).sign_in("cy")
            client.send("server.rooms")
            client.send(
                "server.room.join", id=client.wait_for_packet("server.rooms")["rooms"][0]["id"]
            )
            # Otherwise its disconnect would be an input of the match.
            self.session_registry.find_by_name("cy").is_transient = False

            def play():
                players[0].expect_ok(f"{match} game.action", type="pick", name="song")
                players[1].expect_ok(f"{match} game.action", type="set", ready=True)
                players[0].expect_ok(f"{match} game.action", type="start")
                self.advance_clock(6)

            return client, players, play

        self.check_scenario(scenario)

    def test_wsevent_failure_is_isolated(self):
        def scenario():
            self.open_table()
            client = WsEventClient(self.open_transport("wsevent"), self.create_key(self.ann))

            def play():
                self.run_action(self.gm, "door", id="door", state="open")
                self.run_action(self.bob, "say", text="/r d20")
                self.run_action(self.gm, "pause")

            return client, [self.gm, self.bob], play

        self.check_scenario(scenario)


class DeliveryOrderTests(FakeClockTestCase):
    settings = {"game": (*SAMPLE_GAMES, "tests.support.announcing_game:Announcing")}

    def test_adapter_does_not_run_during_a_state_change(self):
        ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("connect4", ann, bob)
        calls, act = [], Match.apply_action

        def record_act(*arguments, **options):
            reply = act(*arguments, **options)
            calls.append("state changed")
            return reply

        self.patch(Match, "apply_action", record_act)
        get_connection(bob).handler.deliver_event = lambda event: calls.append(event.command)
        ann.expect_ok(f"{match} game.action", type="resign")
        self.assertEqual(calls, ["state changed", "game.action", "game.over"])

    def test_failing_close_hooks_still_release_the_session(self):
        def raise_error(*arguments):
            raise AdapterError

        ann = self.create_guest("ann")
        connection = get_connection(ann)
        connection.handler.deliver_event = connection.handler.stop = raise_error
        connection.handler.format_close_message = raise_error
        self.connect("admin").expect_ok("admin.announce", text="hello")
        self.assertFalse(ann.transport.connected)
        self.assertEqual(len(self.flushLoggedErrors(AdapterError)), 3)
        self.assertEqual(self.resume_session(ann, take_over=False).resumed["player"], "ann")

    def test_postponed_event_precedes_the_reply_to_a_later_request(self):
        self.patch(cooperation, "SLICE_SECONDS", -1)
        ann, bob, cy = self.create_guests("ann", "bob", "cy")
        match = self.start_match("connect4", ann, bob)
        cy.expect_ok(f"{match} game.watch")
        ann.send_request(f"{match} game.action", type="move", move=3)
        cy.send_request(f"{match} game.state")
        self.assertEqual(cy.read_reply().data["seq"], 2)
        self.assertEqual([event.data["seq"] for event in cy.events], [2])

    def test_webtiles_last_position_has_the_players(self):
        ann, bob = self.create_guests("ann", "bob")
        match, viewer = (
            self.start_match("connect4", ann, bob),
            WebtilesClient(self.open_transport("webtiles")),
        )
        viewer.send("watch", username="ann")
        ann.expect_ok(f"{match} game.action", type="resign")
        self.assertEqual(
            [each["players"] for each in viewer.take_messages("map")], [["ann", "bob"]] * 3
        )

    def test_usc_race_starts_though_a_racer_leaves_before_the_delivery(self):
        client, bob = UscClient(self.open_transport("usc")).sign_in("ann"), self.create_guest("bob")
        client.send("server.room.new")
        bob.expect_ok("m1 lobby.join")
        client.send("room.game.start")
        self.advance_clock(5)
        client.send("room.sync.ready")
        bob.expect_ok("m1 game.action", type="loaded")
        self.clock.callLater(
            1, self.get_service(AbsenceService).log_out, self.session_registry.find_by_name("bob")
        )
        self.advance_clock(1)
        self.assertEqual(
            [user["name"] for user in client.wait_for_packet("game.sync.start")["users"]], ["ann"]
        )

    def test_text_port_shows_game_events_of_any_type(self):
        ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("announcing", ann, bob)
        spectator = self.create_text_client("cy")
        spectator.send_line(f"watch {match}")
        self.play_moves(match, (ann, bob), [0, 0])
        self.assertEqual(spectator.read_until().count("(cards 1)"), 2 * len(RESERVED_TYPES))
        self.start_server()
        state = self.resume_session(ann).expect_event("game.state")
        self.assertEqual(state["view"], {"move_count": 2})
