"""A correct game, and variants of it that each have one defect."""

import random
import time
from collections import defaultdict
from datetime import datetime

from gamesrv.api import Game, IllegalMove, LastingGame, action

FAKE_TIME = [0.0]
"""The watchdog's time in the tests, so that a hook can appear slow without sleeping."""


class CorrectGame(Game):
    """Add 1 to 3, and reach 12."""

    name = "count"

    def setup(self):
        self.total = 0

    @action
    def move(self, seat, move: int):
        self.validate_move(move)
        self.total += move
        if self.total >= 12:
            self.declare_winner(seat)
        self.end_turn()
        return self.after_move()

    def validate_move(self, move):
        if not 1 <= move <= 3:
            raise IllegalMove("Add 1 to 3.")

    def after_move(self):
        return None

    def legal_moves(self, seat):
        return [1, 2, 3]

    def view(self, seat):
        return {"total": self.total}


class Crashes(CorrectGame):
    def after_move(self):
        return {"share": 1 // (self.total - 9)}


class CrashesOnInvalidMove(CorrectGame):
    def validate_move(self, move):
        if not (False, True, True, True)[abs(move)] or move < 0:
            raise IllegalMove("Add 1 to 3.")


class CrashesForSpectator(CorrectGame):
    def view(self, seat):
        return {"you": self.players[seat]}


class CrashesOnDropout(CorrectGame):
    max_players = 3

    def dropped_out(self, seat):
        del self.hands[seat]


class CrashesInTimer(CorrectGame):
    def after_move(self):
        self.start_timer("hurry", 5)

    def timer_fired(self, name):
        raise KeyError(name)


class DrawsNone(CorrectGame):
    @classmethod
    def draw_view(cls, view, seat):
        pass


class BotReturnsBareMove(CorrectGame):
    @classmethod
    def bot(cls, name, view, legal, random):
        return legal[0]


class ParsesOnlyNumbers(CorrectGame):
    @classmethod
    def read_action(cls, text, view):
        return {"type": "move", "move": int(text)}


class DeclaresWinnerByName(CorrectGame):
    def after_move(self):
        self.declare_winner(self.players[0])


class SetsTurnToInt(CorrectGame):
    def after_move(self):
        self.turn = 1


class Purse:
    def __init__(self, game):
        self.game, self.coins = game, 100


class MutatesCyclicObjectBeforeRejecting(CorrectGame):
    def setup(self):
        super().setup()
        self.purse = Purse(self)

    def validate_move(self, move):
        self.purse.coins -= 1
        super().validate_move(move)


class ReadsDefaultdict(CorrectGame):
    def setup(self):
        super().setup()
        self.counts = defaultdict(int)

    def validate_move(self, move):
        super().validate_move(move + self.counts[move])


class MutatesBeforeRejecting(CorrectGame):
    def validate_move(self, move):
        self.last = move
        super().validate_move(move)


class ListsIllegalMove(CorrectGame):
    def validate_move(self, move):
        super().validate_move(move + (self.total == 6))


class UsesGlobalRandom(CorrectGame):
    def after_move(self):
        return {"luck": random.random()} if self.total > 3 else None


class CallsDatetimeNow(CorrectGame):
    def after_move(self):
        return {"is_old": datetime.now().year < 2000}


class CallsTime(CorrectGame):
    def setup(self):
        super().setup()
        self.start_time = time.time()


class SharesState(CorrectGame):
    moves_made = []

    def after_move(self):
        self.moves_made.append(self.total)
        return {"made": len(self.moves_made)}


class DependsOnSetOrder(CorrectGame):
    def after_move(self):
        return {"deck": list(set("abcdefghij"))}


class MutatesInView(CorrectGame):
    view_count = 0

    def view(self, seat):
        self.view_count += 1
        return {"view_count": self.view_count}


class ViewContainsSet(CorrectGame):
    def view(self, seat):
        return {"seen": {self.total} if self.total > 3 else []}


class ViewIsTooLarge(CorrectGame):
    def view(self, seat):
        return {"wall": "#" * 12_000 * self.total}


class NeverEnds(CorrectGame):
    def after_move(self):
        self.total = 0


class Deadlocks(CorrectGame):
    def legal_moves(self, seat):
        return [] if self.total == 5 else [1, 2, 3]


class HasSlowMove(CorrectGame):
    def after_move(self):
        FAKE_TIME[0] += self.total == 4


class Hangs(CorrectGame):
    def after_move(self):
        while True:
            pass


class RejectsGeneratedMoves(CorrectGame):
    def legal_moves(self, seat):
        return None

    def validate_move(self, move):
        super().validate_move(move - 987_654)


class IgnoresSavedState(LastingGame):
    name = "wall"
    min_players = 1

    def setup(self):
        self.marks, self.turn = 0, []

    @action(any_time=True)
    def mark(self, seat):
        self.marks += 1

    def save(self):
        return self.marks

    def load(self, saved):
        pass

    def view(self, seat):
        return {"marks": self.marks}
