"""Two accounts that play rated connect4 matches in a loop, and record acknowledged moves."""

import contextlib
import time
from random import Random

from tests.support.client import ConnectionClosedError

CLOCK_SECONDS = 10**6


class PlayerPair:
    def __init__(self, case, index):
        self.case = case
        self.random = Random(index)
        self.transports = {f"a{index}": "telnet", f"b{index}": "ws"}
        self.clients = {
            name: case.create_account(name, transport)
            for name, transport in self.transports.items()
        }
        self.match = None
        self.acknowledged_moves = {}
        """For each match, the moves that got OK, by seq."""
        self.pending_move = None
        self.last_clock_sample = None
        """The time of the last request for the clocks, and the seconds that they had used."""

    def resume(self):
        for name, transport in self.transports.items():
            self.clients[name] = self.case.resume_session(self.clients[name], transport)

    def reconcile_state(self):
        """Complete the move or the match creation that a disconnect interrupted."""
        if self.pending_move:
            name, move, after = self.pending_move
            command = f"{self.match} game.action"
            reply = self.clients[name].request(command, type="move", move=move, after=after)
            assert reply.code in ("OK", "STALE"), reply
            self.acknowledged_moves[self.match][after + 1], self.pending_move = move, None
        for client in self.clients.values():
            for match in set(client.resumed["matches"]) - {self.match}:
                if client.request(f"{match} lobby.leave").code == "WRONG_STATE":
                    client.request(f"{match} game.action", type="resign")
                    self.acknowledged_moves[match] = {}

    def play_until_disconnected(self):
        with contextlib.suppress(ConnectionClosedError, ConnectionError):
            while True:
                self.play_step()

    def play_step(self):
        """Make a move and return its latency in seconds, or start a match and return None."""
        first, second = self.clients.values()
        state = self.get_state()
        if not state or not state["turn"]:
            self.match = self.last_clock_sample = None
            self.match = self.case.start_match(
                "connect4", first, second, rated=True, clock={"seconds": CLOCK_SECONDS}
            )
            self.acknowledged_moves[self.match] = {}
            return None
        (name,), seq = state["turn"], state["seq"]
        move = self.random.choice(
            [column for column in range(7) if state["view"]["board"][0][column] == "."]
        )
        self.pending_move = name, move, seq
        start_time = time.perf_counter()
        reply = self.clients[name].move(self.match, move, after=seq)
        self.acknowledged_moves[self.match][reply["seq"]], self.pending_move = move, None
        return time.perf_counter() - start_time

    def get_state(self):
        if self.match is None:
            return None
        request_time = time.monotonic()
        state = next(iter(self.clients.values())).expect_ok(f"{self.match} game.state")
        self.last_clock_sample = (
            (request_time, 2 * CLOCK_SECONDS - sum(state["clocks"].values()))
            if state["turn"]
            else None
        )
        return state

    def check_stored_history(self):
        """Every acknowledged move is stored once, and each result is stored and rated once."""
        client, stored, results = next(iter(self.clients.values())), {}, 0
        for match in self.acknowledged_moves:
            events = client.expect_ok(f"{match} game.history")["events"]
            assert [event["seq"] for event in events] == list(range(1, len(events) + 1)), events
            stored[match] = {e["seq"]: e["data"]["move"] for e in events if "move" in e["data"]}
            # A match that `reconcile_state` resigned before any move is not rated.
            if stored[match]:
                results += sum(event["command"] == "game.over" for event in events)
        assert stored == self.acknowledged_moves, (stored, self.acknowledged_moves)
        for name in self.transports:
            ratings = client.expect_ok("session.who", player=name)["ratings"]
            assert sum(rating["games"] for rating in ratings) == results, (ratings, results)
        return sum(map(len, stored.values())), results
