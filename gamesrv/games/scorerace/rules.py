"""Consecutive races in one room. The phases are lobby, countdown, loading, starting, racing."""

from operator import itemgetter
from typing import Annotated, Any

import attrs
from msgspec import Meta, convert

from gamesrv.api import IllegalMove, LastingGame, NotAllowed, action, option
from gamesrv.games.scorerace import text_format
from gamesrv.games.scorerace.models import Clear, Label, Number, Racer, Result, Score, Time, Track
from gamesrv.games.scorerace.scoreboard import Scoreboard

START_DELAY_SECONDS = 1
CREATOR_SEAT = 0
# Each of these ends when the timer of the same name fires.
TIMED_PHASES = ("countdown", "loading", "starting", "racing")


class ScoreRace(LastingGame):
    """Play the same piece at once, each on your own machine, with a live scoreboard."""

    name = "score-race"
    min_players, max_players = 1, 8
    how_to_move = "The host sends pick and start. Each player then sends loaded, ticks and finish."
    board_module = "../boards/scorerace.js"
    refuses_cleanly = needs_own_client = True
    # A race waits for every seat, so a disconnected player would delay it.
    keeps_seats = False
    owner: int

    @attrs.frozen
    class Options:
        countdown: float = option(5, "Seconds of countdown", minimum=0, maximum=60)
        loading: float = option(15, "Most seconds for loading", minimum=1, maximum=600)
        racing: float = option(3600, "Most seconds for a race", minimum=1, maximum=86_400)

    def setup(self) -> None:
        self.turn = []
        self.phase = "lobby"
        self.track: Track | None = None
        self.host = self.owner = 0
        self.rotates_host = False
        self.racers = {seat: Racer(seat, level=0) for seat in range(len(self.players))}
        """By seat, in join order."""
        self.fleeting = Scoreboard()

    # Actions between races.

    @action(any_time=True)
    def pick(
        self,
        seat: int,
        name: Label,
        difficulty: Number = 0,
        level: Number = 0,
        ids: Annotated[dict[Label, Label], Meta(max_length=4)] | None = None,
    ) -> None:
        self._check_role(seat, self.host)
        if self.track and self.track.name != name:
            for racer in self.racers.values():
                racer.ready = racer.lacks_piece = False
        self.track = Track(name, difficulty, level, ids or {})
        self.racers[seat].level = level

    @action(any_time=True)
    def set(
        self,
        seat: int,
        ready: bool | None = None,
        level: Number | None = None,
        hard: bool | None = None,
        mirror: bool | None = None,
        lacks_piece: bool | None = None,
    ) -> None:
        if self.racers[seat].racing:
            raise IllegalMove("You are in a race. Finish it first.")
        fields = {
            "ready": ready,
            "level": level,
            "hard": hard,
            "mirror": mirror,
            "lacks_piece": lacks_piece,
        }
        changes: dict[str, Any] = {
            name: value for name, value in fields.items() if value is not None
        }
        self.racers[seat] = attrs.evolve(self.racers[seat], **changes)

    @action(any_time=True)
    def pass_host(self, seat: int, to: Label) -> None:
        self._check_role(seat, self.host, self.owner)
        seats = {self.players[racer.seat]: racer.seat for racer in self.racers.values()}
        if to not in seats:
            raise IllegalMove(f"No player in this room is named {to!r}.")
        self.host = seats[to]

    @action(any_time=True)
    def rotate(self, seat: int, on: bool) -> None:
        self._check_role(seat, self.host, self.owner)
        self.rotates_host = on

    @action(any_time=True)
    def start(self, seat: int) -> None:
        self._check_role(seat, self.host)
        if self.phase != "lobby":
            raise IllegalMove("A race has been started already.")
        self._enter_phase("countdown", self.options.countdown)

    # Actions during a race.

    @action(any_time=True)
    def loaded(self, seat: int) -> None:
        if self._get_active_racer(seat).loaded:
            raise IllegalMove("You have already sent loaded for this race.")
        self.racers[seat].loaded = True
        self._advance_phase()

    @action(any_time=True, live=True)
    def tick(self, seat: int, time: Time, score: Score) -> dict[str, Any] | None:
        """Record `score`. The tick of the slowest racer returns the scoreboard for `time`."""
        self._get_active_racer(seat)
        scoreboard: Scoreboard = self.fleeting
        scoreboard.add_tick(seat, time, score)
        racers = self.racers.values()
        if not scoreboard.is_due(seat, (racer.seat for racer in racers if racer.racing)):
            return None
        rows = [
            {"player": self.players[racer.seat], "score": scoreboard.get_score_at(time, racer.seat)}
            for racer in racers
            if racer.racing or racer.result
        ]
        return {"board": sorted(rows, key=itemgetter("score"), reverse=True)}

    @action(any_time=True)
    def finish(
        self,
        seat: int,
        score: Score,
        combo: Number = 0,
        clear: Clear = 2,
        details: dict[str, Any] | None = None,
    ) -> None:
        """`details` is opaque to the server, and is only relayed to the other clients."""
        racer = self._get_active_racer(seat)
        racer.racing, racer.result = False, Result(score, combo, clear)
        self._advance_phase()

    def timer_fired(self, name: str) -> dict[str, Any] | None:
        racers = self.racers.values()
        if name == "countdown":
            self.fleeting = Scoreboard()
            for racer in racers:
                racer.result, racer.loaded, racer.racing = None, False, not racer.lacks_piece
                racer.ready = racer.ready and not racer.racing
            self._enter_phase("loading", self.options.loading)
        elif name == "loading":
            self._enter_phase("starting", START_DELAY_SECONDS)
        elif name == "starting":
            starters = [self.players[racer.seat] for racer in racers if racer.racing]
            for racer in racers:
                racer.racing = racer.racing and racer.loaded
            self._enter_phase("racing", self.options.racing)
            self._advance_phase()
            return {"starters": starters}
        else:
            for racer in racers:
                racer.racing = False
        self._advance_phase()
        return None

    # Server hooks.

    def joined(self, seat: int) -> None:
        self.racers[seat] = Racer(seat, self.track.level if self.track else 0)
        self.fleeting.remove_seat(seat)
        if seat == CREATOR_SEAT:
            self.owner = seat

    def dropped_out(self, seat: int) -> None:
        del self.racers[seat]
        first_seat, *other_seats = self.racers
        if seat == self.owner:
            self.owner = first_seat
        if was_host := seat == self.host:
            # Prefer the second seat, because the first is usually the owner.
            self.host = other_seats[0] if other_seats else first_seat
            if other_seats:
                self.announce("new_host", host=self.players[self.host])
        self._advance_phase(may_rotate=not was_host)

    def view(self, seat: int | None) -> dict[str, Any]:
        """Racers with a result are listed first, in rank order."""
        racers = self.racers.values()
        ranked = sorted(
            racers, key=lambda r: r.result.sort_key if r.result else (False, -1), reverse=True
        )
        return {
            "phase": self.phase,
            "piece": self.track and attrs.asdict(self.track),
            "host": self.players[self.host],
            "owner": self.players[self.owner],
            "rotates": self.rotates_host,
            "racers": [
                {"player": self.players[racer.seat]} | attrs.asdict(racer) for racer in ranked
            ],
        }

    def save(self) -> Any:
        racers = [attrs.asdict(racer) for racer in self.racers.values()]
        return [
            self.phase,
            self.track and attrs.asdict(self.track),
            self.host,
            self.owner,
            self.rotates_host,
            racers,
        ]

    def load(self, saved: Any) -> None:
        snapshot_type = tuple[str, Track | None, int, int, bool, list[Racer]]
        snapshot = convert(saved, snapshot_type)
        self.phase, self.track, self.host, self.owner, self.rotates_host, racers = snapshot
        self.racers = {racer.seat: racer for racer in racers}

    @classmethod
    def draw_view(cls, view: Any, seat: int | None) -> str:
        return text_format.render_view(view)

    @classmethod
    def write_action(cls, action: dict[str, Any]) -> str:
        return text_format.format_action(action)

    def _check_role(self, seat: int, *allowed_seats: int) -> None:
        if seat not in allowed_seats:
            raise NotAllowed(f"Only the host, {self.players[self.host]}, can do that.")

    def _get_active_racer(self, seat: int) -> Racer:
        if not self.racers[seat].racing:
            raise IllegalMove("You are not in a race.")
        return self.racers[seat]

    def _enter_phase(self, phase: str, seconds: float | None = None) -> None:
        """Cancel the current phase's timer, so that no stale timer fires, and start `phase`."""
        if self.phase in TIMED_PHASES:
            self.cancel_timer(self.phase)
        self.phase = phase
        if seconds is not None:
            self.start_timer(phase, seconds)

    def _advance_phase(self, may_rotate: bool = True) -> None:
        """End the phase if the last pending racer has loaded, finished or left."""
        racing = [racer for racer in self.racers.values() if racer.racing]
        if self.phase in ("lobby", "countdown"):
            return
        if not racing:
            self._end_race(may_rotate)
        elif self.phase == "loading" and all(racer.loaded for racer in racing):
            self._enter_phase("starting", START_DELAY_SECONDS)

    def _end_race(self, may_rotate: bool) -> None:
        self._enter_phase("lobby")
        seats = list(self.racers)
        if rotated := may_rotate and self.rotates_host and len(seats) > 1:
            self.host = seats[(seats.index(self.host) + 1) % len(seats)]
        self.announce("results", rotated=rotated)
