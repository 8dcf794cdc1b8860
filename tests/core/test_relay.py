import socket

from gamesrv.core.lobby import broadcaster
from gamesrv.net import requests
from gamesrv.util import cooperation
from tests.support.cases import FakeClockTestCase, SocketTestCase

OFFER = "PASS:x7 IP:127.0.0.1 PORT:{port} SIZE:12 FILE:notes.txt"

# The sender and message of each step, for games and a file offer that the clients implement.
EXCHANGES = {
    "CHESS": """ann wannaplay2; bob willingtoplay2; ann challenge; bob denied; ann challenge;
        bob gameon; ann select 4 1; ann move_selection 4 3; bob yield""",
    "REVERSI": """ann wannplay; bob willplay; ann challenge; bob deny; ann challenge; bob gameon;
        ann move 23""",
    "BATTLESHIP": """ann wannaplay; bob willplay; ann challenge; bob deny; ann challenge;
        bob gameon; ann ready; bob ready; ann shot 1 1; bob miss; bob shot 0 0; ann hit;
        ann shot 1 1; bob idiot; bob shot 1 0; ann sink; ann yield; bob bbox 0 0 4 0""",
    "FILE": f"ann wannasend; bob willconsider; ann send {OFFER}; bob decline x7",
}


def take_relayed_messages(client):
    return [event.data for event in client.take_events() if event.command == "lobby.relay"]


class ExchangeTests(SocketTestCase):
    def test_relay_exchanges_pass_unchanged_between_telnet_and_websocket(self):
        offered_socket = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(offered_socket.close)
        clients = {"ann": self.create_guest("ann", "telnet"), "bob": self.create_guest("bob", "ws")}
        other_listener = self.create_guest("cy")
        other_listener.expect_ok("lobby.listen", classes=["OTHER"])
        for client in clients.values():
            client.expect_ok("lobby.listen", classes=list(EXCHANGES))
        for relay_class, script in EXCHANGES.items():
            for step in script.format(port=offered_socket.getsockname()[1]).split(";"):
                sender, function, *args = step.split()
                (other,) = clients.keys() - {sender}
                message = {"kind": f"{relay_class}.{function}", "args": args}
                to = "all" if function.startswith("wann") else [other]
                reply = clients[sender].expect_ok("lobby.relay", to=to, **message)
                self.assertEqual(reply, {"delivered": 1})
                self.assertEqual(
                    take_relayed_messages(clients[other]), [{"player": sender, **message}]
                )
        self.assertEqual(
            [take_relayed_messages(client) for client in (*clients.values(), other_listener)],
            [[]] * 3,
        )
        offered_socket.setblocking(False)
        self.assertRaises(BlockingIOError, offered_socket.accept)


class RelayTests(FakeClockTestCase):
    def setUp(self):
        super().setUp()
        self.clients = self.ann, self.bob, self.cy = self.create_guests("ann", "bob", "cy")

    def send_relay(self, sender=None, command="lobby.relay", **data):
        data = {"kind": "CHESS.select", "to": "all"} | data
        return (sender or self.ann).expect_ok(command, **data)["delivered"]

    def listen_to_all_classes(self, *clients):
        for client in clients:
            client.expect_ok("lobby.listen", classes=["*"])

    def test_listen_defaults_to_no_classes_and_replaces_previous_list(self):
        self.assertEqual(self.send_relay(), 0)
        self.bob.expect_ok("lobby.listen", classes=["chess", "*"])
        self.assertEqual([self.send_relay(), self.send_relay(kind="NEW.thing")], [1, 1])
        self.bob.expect_ok("lobby.listen", classes=["FILE"])
        self.assertEqual([self.send_relay(), self.send_relay(kind="FILE.send")], [0, 1])

    def test_delivered_counts_each_online_listener_once(self):
        self.listen_to_all_classes(*self.clients)
        self.assertEqual(self.send_relay(to=["bob", "BOB", "ann", "nobody", "bot:strong"]), 1)
        self.bob.close()
        self.cy.expect_ok("session.ignore", player="ann")
        self.assertEqual([self.send_relay(), self.send_relay(to=["bob", "cy"])], [0, 0])

    def test_listen_classes_survive_restart_and_end_at_logout(self):
        self.listen_to_all_classes(self.bob)
        self.start_server()
        ann, bob = self.resume_session(self.ann), self.resume_session(self.bob)
        self.assertEqual(self.send_relay(ann), 1)
        bob.expect_ok("session.logout")
        bob.login("bob")
        self.assertEqual(self.send_relay(ann), 0)

    def test_room_relay_stays_in_room_and_spectators_cannot_reach_players(self):
        dee = self.create_guest("dee")
        self.listen_to_all_classes(*self.clients, dee)
        match = self.start_match("connect4", self.ann, self.bob)
        command = f"{match} lobby.relay"
        self.cy.expect_ok(f"{match} game.watch")
        self.assertEqual(self.send_relay(command=command, to=None), 2)
        self.assertEqual(self.bob.take_events()[-1].match, match)
        self.assertEqual(self.send_relay(command=command, to=["bob", "dee"]), 1)
        self.assertEqual(self.send_relay(self.cy, command), 0)
        dee.expect_error("NOT_IN_MATCH", command, kind="A.b")

    def yield_after_each_delivery(self):
        self.patch(cooperation, "SLICE_SECONDS", -1)
        self.patch(broadcaster, "RECIPIENTS_PER_STEP", 1)

    def test_broadcasts_are_round_robin_and_totally_ordered(self):
        self.yield_after_each_delivery()
        dee = self.create_guest("dee")
        self.listen_to_all_classes(self.bob, self.cy)
        for sender, args in [(self.ann, 1), (self.ann, 3), (dee, 2)]:
            sender.send_request("lobby.relay", kind="A.b", args=args, to="all")
        self.run_one_iteration()
        self.assertEqual(
            [b"relay" in client.transport.value() for client in (self.bob, self.cy)], [True, False]
        )
        self.assertEqual(
            [client.read_reply().data for client in (self.ann, self.ann, dee)],
            [{"delivered": 2}] * 3,
        )
        received_args = [
            [data["args"] for data in take_relayed_messages(client)]
            for client in (self.bob, self.cy)
        ]
        self.assertEqual(received_args, [[1, 2, 3]] * 2)

    def test_client_that_unsubscribes_during_broadcast_receives_nothing(self):
        self.yield_after_each_delivery()
        self.listen_to_all_classes(self.bob, self.cy)
        self.ann.send_request("lobby.relay", kind="A.b", to="all")
        self.cy.send_request("lobby.listen", classes=[])
        self.assertEqual(
            (self.cy.read_reply().code, self.ann.read_reply().data), ("OK", {"delivered": 1})
        )
        self.assertEqual(take_relayed_messages(self.cy), [])

    def test_deferred_deliveries_count_against_senders_rate_limit(self):
        self.yield_after_each_delivery()
        self.patch(requests, "BYTES_CAUSED_PER_LINE", 1000)
        self.start_server(rate=10)
        ann, *others = map(self.resume_session, self.clients)
        self.listen_to_all_classes(*others, self.create_guest("dee"))
        self.assertEqual(self.send_relay(ann, args="x" * 8000), 3)
        self.assertEqual(self.factory.counters.limits["rate"], 1)

    def test_bar_relay_option_rejects_class(self):
        self.start_server(bar_relay=("file",))
        ann = self.resume_session(self.ann)
        for kind in ("FILE.send", "File.send"):
            ann.expect_error("NOT_ALLOWED", "lobby.relay", kind=kind, to="all")
        self.assertEqual(self.send_relay(ann), 0)

    def test_relay_and_listen_reject_invalid_fields(self):
        for data in [
            {"kind": "CHESS"},
            {"kind": "CHESS."},
            {"kind": "*.x"},
            {"kind": "A.b c"},
            {"kind": "A.b\n"},
            {"args": "x" * 8191},
            {"to": "bob"},
            {"to": None},
            {"to": ["bob"] * 65},
        ]:
            self.ann.expect_error("BAD_DATA", "lobby.relay", **{"kind": "A.b", "to": "all"} | data)
        for classes in (["A.b"], [""], "CHESS", ["A"] * 33):
            self.ann.expect_error("BAD_DATA", "lobby.listen", classes=classes)


class QueuedBroadcastTests(FakeClockTestCase):
    settings = {"per_address": 0}

    def test_every_broadcast_that_waits_behind_slow_one_gets_reply(self):
        self.create_guest("listener").expect_ok("lobby.listen", classes=["SLOW"])
        senders = self.create_guests(*(f"p{index}" for index in range(200)))
        self.patch(cooperation, "MAX_STEPS_PER_SLICE", 1)
        for index, sender in enumerate(senders):
            sender.send_request("lobby.relay", kind="FAST.x" if index else "SLOW.x", to="all")
        self.advance_clock(1)
        self.assertEqual([sender.read_reply().code for sender in senders], ["OK"] * 200)
