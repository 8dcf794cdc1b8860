"""Games that use the parts of the API that the board games do not."""

import sys
from typing import Literal

import attrs

from gamesrv.api import Game, IllegalMove, LastingGame, NotAllowed, Secret, action


class Dice(Game):
    """Randomness, hidden hands and more than two seats."""

    name = "dice"
    max_players = 4

    @attrs.frozen
    class Options:
        sides: int = 6
        seconds: float = 0

    def setup(self):
        self.hands = [self.roll_die() for _ in self.players]
        self.announce("deal", hand=Secret(dict(enumerate(self.hands))))
        self.restart_timer()

    def roll_die(self):
        return self.random.randint(1, self.options.sides)

    def restart_timer(self):
        if self.options.seconds:
            self.start_timer("turn", self.options.seconds)

    @action
    def move(self, seat, move: str):
        # The state changes before IllegalMove is raised, so the server must roll it back.
        self.hands[seat] = self.roll_die()
        if move == "show":
            self.declare_scores(self.hands)
        elif move != "roll":
            raise IllegalMove("Roll or show.")
        self.end_turn()
        self.restart_timer()
        return {"hand": Secret({seat: self.hands[seat]})}

    def timer_fired(self, name):
        skipped = self.players[self.turn[0]]
        self.end_turn()
        return {"skipped": skipped}

    def view(self, seat):
        return {"hand": None if seat is None else self.hands[seat]}


class FailingGame(Game):
    """Raises in the hook that its options name, after it has changed its state."""

    name = "faulty"
    max_players = 3
    always_raises = False

    @attrs.frozen
    class Options:
        hook: str = "none"

    def raise_if_selected(self, name):
        if name == self.options.hook or self.always_raises:
            raise ZeroDivisionError("the secret is 42")

    def setup(self):
        self.count = 0
        self.start_timer("tick", 10)
        self.raise_if_selected("setup")

    @action
    def move(self, seat, move: str):
        self.count += 1
        self.end_turn()
        if move == "odd timer":
            self.start_timer(seat, 1)
        if move == "exit":
            sys.exit(3)
        if move == "raise":
            raise ZeroDivisionError("the secret is 42")
        return {"not json": {"x": object()}, "server field": {"seq": 0}}.get(move)

    def timer_fired(self, name):
        self.count += 100
        self.raise_if_selected("timer_fired")

    def dropped_out(self, seat):
        self.raise_if_selected("dropped_out")

    def legal_moves(self, seat):
        self.raise_if_selected("legal_moves")
        return ["fine"]

    def view(self, seat):
        self.raise_if_selected("view")
        return {"count": self.count}


class Pig(Game):
    """Public randomness, listed moves, turns of several moves, and more than two seats."""

    name = "pig"
    max_players = 3
    shows_all = True

    def setup(self):
        self.scores = [0] * len(self.players)
        self.risked = 0

    @action
    def move(self, seat, move: Literal["roll", "hold"]):
        die = self.random.randint(1, 6) if move == "roll" else 0
        self.risked = 0 if die == 1 else self.risked + die
        if self.scores[seat] + self.risked >= 20:
            self.declare_winner(seat)
        elif die <= 1:
            self.scores[seat] += self.risked
            self.risked = 0
            self.end_turn()
        return {"die": die}

    @action(any_time=True)
    def wave(self, seat):
        pass

    def legal_moves(self, seat):
        return ["roll", "hold"]

    def view(self, seat):
        return {"scores": self.scores, "risked": self.risked}


class Race(Game):
    """All players act simultaneously against a timer, and report live scores."""

    name = "race"
    min_players, max_players = 2, 8

    def setup(self):
        self.scores = [0] * len(self.players)
        self.turn = self.remaining
        self.start_timer("end", 90)

    @action(live=True)
    def progress(self, seat, score: int):
        pass

    @action
    def finish(self, seat, score: int):
        self.scores[seat] = score
        self.turn.remove(seat)
        if not self.turn:
            self.declare_scores(self.scores)

    def timer_fired(self, name):
        self.declare_scores(self.scores)

    def view(self, seat):
        return {"scores": dict(zip(self.players, self.scores, strict=True))}


class PersistentGameV1(LastingGame):
    """A shared map: the first seat has hidden tokens, and other players join and leave."""

    name = "table"
    min_players, max_players = 1, 4

    def setup(self):
        self.tokens = {}
        self.hidden = {}
        self.turn = []

    @action(any_time=True)
    def put(self, seat, token: str, at: int):
        self.tokens[token] = at

    @action(any_time=True, secret=True)
    def hide(self, seat, token: str, at: int):
        if seat != 0:
            raise NotAllowed("Only the first seat hides things.")
        self.hidden[token] = at

    @action(any_time=True, live=True)
    def drag(self, seat, token: str, at: int):
        pass

    def save(self):
        return [self.tokens, self.hidden]

    def load(self, saved):
        self.tokens, self.hidden = saved

    def view(self, seat):
        return {"tokens": self.tokens | (self.hidden if seat == 0 else {})}


class PersistentGameV2(PersistentGameV1):
    """Version 2, whose migration multiplies each position by 10."""

    version = 2

    @classmethod
    def migrate(cls, saved, version):
        return [{token: 10 * at for token, at in part.items()} for part in saved]


class LargePayloadGame(Game):
    """Large events and views."""

    name = "wall"

    def setup(self):
        self.posts = []

    @action(any_time=True)
    def post(self, seat, text: str, times: int = 1):
        self.posts.append(text * times)
        return {"shown": text * times}

    @action(any_time=True, live=True)
    def shout(self, seat, size: int):
        return {"noise": "!" * size}

    def view(self, seat):
        return {"posts": self.posts}


class NoTurnGame(Game):
    """No player is ever in turn."""

    name = "standoff"

    def setup(self):
        self.turn = []

    @action(any_time=True)
    def stare(self, seat):
        pass

    def view(self, seat):
        return {}
