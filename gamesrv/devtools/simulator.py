"""Runs a match with the server's executor but without a server. A game's exceptions propagate."""

from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from gamesrv.api import Game
from gamesrv.devtools.recording import MatchConfig, get_player_name
from gamesrv.model.journal import (
    ActionInput,
    DropOutInput,
    Input,
    JoinInput,
    JournalEntry,
    TimerInput,
)
from gamesrv.model.records import RoomSettings
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject, normalize_json
from gamesrv.rules.executor import GameExecutor, create_input, get_player_view
from gamesrv.rules.game_types import GameType


class MatchSimulator:
    """Time advances only when a timer fires."""

    executor: GameExecutor
    entries: list[JournalEntry]

    def __init__(self, game_type: GameType, config: MatchConfig) -> None:
        self.game_type = game_type
        self._config = config
        self.settings = RoomSettings(game_type.name, normalize_json(config.options), invite="")
        self.seed = sha256(str(config.seed).encode()).digest()
        self._reset_match()

    @property
    def game(self) -> Game:
        return self.executor.game

    @property
    def result(self) -> JsonObject | None:
        """The `winners`, `ranks` and `reason` of game.over, or None while the match is running."""
        return self.executor.get_result() if self.game.outcome else None

    def view(self, seat: int | None) -> Any:
        return normalize_json(self.game.view(seat))

    def act(self, seat: int, action_type: str, /, **fields: Any) -> JsonObject:
        """Perform an action, and return its event for `seat`. If it raises, nothing changes."""
        if self.game.outcome:
            raise Refusal(ErrorCode.WRONG_STATE, "This match is over.")
        if seat in self.game.out:
            raise Refusal(ErrorCode.WRONG_STATE, f"{get_player_name(seat)} is out.")
        entries = self._apply_atomically(create_input(self.game_type, seat, action_type, fields))
        data: JsonObject = normalize_json(entries[0].get_visible_data(seat))
        return data

    def move(self, move: Any) -> JsonObject:
        """Perform a `move` action for the first seat in `turn`."""
        return self.act(next(iter(self.game.turn), 0), "move", move=move)

    def wait(self) -> None:
        """Advance the time to the next timer, and fire it."""
        if (timer := self.get_next_timer()) is None:
            raise Refusal(ErrorCode.WRONG_STATE, "No timer is running.")
        self._apply_atomically(timer)

    def get_player_view(self, seat: int | None) -> JsonObject:
        """Return the `view` and `legal` that the client of `seat` would receive."""
        player_view: JsonObject = normalize_json(get_player_view(self.game_type, self.game, seat))
        return player_view

    def get_next_timer(self) -> TimerInput | None:
        timer = self.executor.get_next_timer()
        return TimerInput(timer[1]) if timer else None

    def is_valid_seat_change(self, step: DropOutInput | JoinInput) -> bool:
        game = self.game
        if isinstance(step, DropOutInput):
            return not game.outcome and step.seats[0] in game.remaining
        return self.game_type.is_persistent and step.seat in (*game.out, len(game.players))

    def apply_seat_change(self, step: DropOutInput | JoinInput) -> None:
        if not self.is_valid_seat_change(step):
            raise Refusal(ErrorCode.WRONG_STATE, "That player cannot do that now.")
        self._apply_atomically(step)

    def apply_step(self, step: Input) -> list[JournalEntry]:
        """After an exception, the game's state is undefined."""
        cause = step
        if isinstance(step, TimerInput):
            self.now = self.executor.deadlines[step.name]
        elif isinstance(step, ActionInput):
            # Copy the fields, because a game may retain and mutate the values that it receives.
            cause = replace(step, fields=normalize_json(step.fields))
        entries = self.executor.apply_input(cause, self.now)
        self.steps.append(step)
        self.entries += entries
        return entries

    def rewind_match(self, step_count: int) -> None:
        steps = self.steps[:step_count]
        self._reset_match()
        for step in steps:
            self.apply_step(step)

    def _apply_atomically(self, step: Input) -> list[JournalEntry]:
        try:
            return self.apply_step(step)
        except BaseException:
            self.rewind_match(len(self.steps))
            raise

    def _reset_match(self) -> None:
        names = [get_player_name(seat) for seat in range(self._config.player_count)]
        self.now = 0.0
        self.steps: list[Input] = []
        """The accepted inputs."""
        self.executor = GameExecutor(self.game_type, names, self.settings, self.seed)
        self.entries = self.executor.take_setup_entries()
