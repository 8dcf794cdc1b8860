from typing import Literal

import attrs

from gamesrv.api import Game, IllegalMove, Secret, action, option


class LiarsDice(Game):
    """Bid on the dice under everybody's cups, or call the last bid a lie."""

    name = "liars-dice"
    min_players, max_players = 2, 6
    how_to_move = 'A move is a higher bid, as [count, face], or "liar".'

    @attrs.frozen
    class Options:
        dice: int = option(5, "Dice for each player", minimum=1, maximum=5)
        wild_ones: bool = option(False, "Ones count as any face")

    def setup(self):
        self.counts = [self.options.dice] * len(self.players)
        self.new_round()

    def new_round(self):
        self.bid = self.bidder = None
        self.cups = [sorted(self.random.choices(range(1, 7), k=count)) for count in self.counts]
        self.announce("roll", cup=Secret({seat: self.cups[seat] for seat in self.remaining}))

    @action
    def move(self, seat, move: tuple[int, int] | Literal["liar"]):
        if move not in self.legal_moves(seat):
            raise IllegalMove("Bid more dice or a higher face, or call a bid that has been made.")
        if move == "liar":
            return self.show_down(seat)
        self.bid, self.bidder = move, seat
        self.end_turn()
        return None

    def show_down(self, caller):
        count, face = self.bid
        counted = {face, 1} if self.options.wild_ones else {face}
        found = sum(die in counted for cup in self.cups for die in cup)
        loser = caller if found >= count else self.bidder
        shown = {"cups": self.by_name(self.cups), "found": found, "loser": self.players[loser]}
        self.counts[loser] -= 1
        self.turn = [loser]
        if self.counts[loser] == 0:
            self.knock_out(loser)
        if not self.outcome:
            self.new_round()
        return shown

    def dropped_out(self, seat):
        self.counts[seat] = 0
        self.new_round()

    def legal_moves(self, seat):
        bids = [(count, face) for count in range(1, sum(self.counts) + 1) for face in range(1, 7)]
        return ["liar", *(bid for bid in bids if bid > self.bid)] if self.bid else bids

    def view(self, seat):
        cup = None if seat is None else self.cups[seat]
        return {"cup": cup, "dice": self.by_name(self.counts), "bid": self.bid}

    def by_name(self, values):
        return {self.players[seat]: values[seat] for seat in self.remaining}

    how_to_type = "Type a higher bid, such as 3x5 for three fives, or liar."

    @classmethod
    def write_action(cls, action):
        if "loser" in action:
            return f"liar! There are {action['found']}, so {action['loser']} loses a die"
        return "liar" if action["move"] == "liar" else "{}x{}".format(*action["move"])

    @classmethod
    def draw_view(cls, view, seat):
        lines = [f"{name:<24} {'# ' * count}" for name, count in view["dice"].items()]
        if view["cup"]:
            lines.append(f"Your cup: {' '.join(map(str, view['cup']))}")
        if view["bid"]:
            lines.append("The bid is {}x{}".format(*view["bid"]))
        return "\n".join(lines)

    @classmethod
    def bot(cls, name, view, legal, random):
        unseen = sum(view["dice"].values()) - len(view["cup"])

        def margin(bid):
            return view["cup"].count(bid[1]) + unseen / 6 - bid[0]

        bids = [move for move in legal if move != "liar"]
        if view["bid"] and (not bids or -margin(view["bid"]) > max(map(margin, bids))):
            return {"type": "move", "move": "liar"}
        return {"type": "move", "move": max(bids, key=lambda bid: margin(bid) + random.random())}
