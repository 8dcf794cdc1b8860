"""A simulated match that checks the game's invariants after every step."""

import json
import pickle
from collections.abc import Callable
from datetime import date
from typing import Any

from gamesrv.api import Transcript
from gamesrv.devtools.findings import CheckError, CheckType
from gamesrv.devtools.recording import MatchConfig, MatchRecording, get_player_name
from gamesrv.devtools.simulator import MatchSimulator
from gamesrv.devtools.state_comparison import (
    StepOutput,
    capture_attributes,
    capture_output,
    get_differing_keys,
)
from gamesrv.devtools.watchdog import REJECTION_ERRORS, call_hook
from gamesrv.model.journal import (
    ActionInput,
    DropOutInput,
    Input,
    JoinInput,
    JournalEntry,
    TimerInput,
)
from gamesrv.protocol.wire import MAX_DATA_BYTES, JsonObject, encode, normalize_json
from gamesrv.rules.executor import get_player_view
from gamesrv.rules.game_types import GameType
from gamesrv.rules.replay import replay_match, take_snapshot
from gamesrv.rules.text_renderer import remove_server_fields

# Reserves space in the line for the message's other fields.
MAX_VIEW_BYTES = MAX_DATA_BYTES - 4096


class CheckedMatch:
    """If a method raises CheckError, `recording` reproduces the error."""

    simulator: MatchSimulator

    def __init__(self, game_type: GameType, config: MatchConfig) -> None:
        self.game_type = game_type
        self._config = config
        self._steps: list[Input] = []
        self._attributes: dict[str, object] | None = None
        """The game's attributes since the last accepted step, captured on demand."""
        self.player_views: dict[int | None, JsonObject] = {}
        self.outputs: list[StepOutput] = []
        """The output of the setup and of each step, for comparison with a replay."""

    @property
    def recording(self) -> MatchRecording:
        return MatchRecording(self._config, tuple(self._steps))

    def start(self) -> None:
        self.simulator = call_hook("setup", MatchSimulator, self.game_type, self._config)
        self._check_step_output(self.simulator.entries)

    def try_step(self, step: Input) -> bool:
        """Apply `step`, and return whether the game accepted it."""
        simulator, hook = self.simulator, _get_hook_name(step)
        is_live = isinstance(step, ActionInput) and self.game_type.is_live(step.action_type)
        is_listed = self._is_listed_move(step)
        if self._attributes is None and not is_listed:
            self._attributes = capture_attributes(simulator.game)
        self._steps.append(step)
        try:
            may_reject = isinstance(step, ActionInput)
            entries = call_hook(hook, simulator.apply_step, step, may_reject=may_reject)
        except REJECTION_ERRORS as error:
            if is_listed:
                detail = f"legal_moves lists the move, but it is rejected: {error}"
                raise CheckError(CheckType.LEGAL_MOVE_REJECTED, hook, detail) from None
            advice = "Raise IllegalMove before any change."
            self._check_unchanged(CheckType.MUTATION_ON_REJECTION, hook, advice)
            self._steps.pop()
            return False
        if is_live and not is_listed:
            self._check_unchanged(CheckType.REPLAY, hook, "A live action is not stored.")
        self._attributes = None
        self._check_step_output(entries)
        return True

    def check_final_state(self) -> None:
        """Run the checks that are too expensive for every step."""
        simulator, rules = self.simulator, self.game_type.rules
        if self.game_type.can_export:
            actions = [
                normalize_json(entry.data)
                for entry in simulator.entries
                if entry.command == "game.action"
            ]
            names = list(simulator.game.players)
            transcript = Transcript("Check", names, date(2000, 1, 1), actions, simulator.result)
            call_hook("export", lambda: rules.export(transcript).encode(), may_be_slow=True)
        if "strong" in self.game_type.bot_levels and not self.game_type.has_own_bot:
            call_hook("pickling for the strong bot", pickle.dumps, simulator.game)
        if self.game_type.is_persistent and not simulator.game.outcome:
            self._check_snapshot()

    def _is_listed_move(self, step: Input) -> bool:
        if (
            not isinstance(step, ActionInput)
            or step.action_type != "move"
            or "move" not in step.fields
        ):
            return False
        move, legal_moves = step.fields["move"], self.player_views[step.seat].get("legal", ())
        # Also compare the JSON, since in Python True == 1.0 == 1.
        return move in legal_moves and encode(legal_moves[legal_moves.index(move)]) == encode(move)

    def _check_unchanged(self, check: CheckType, hook: str, advice: str) -> None:
        assert self._attributes is not None
        if names := get_differing_keys(self._attributes, capture_attributes(self.simulator.game)):
            labels = [
                "a timer or an event" if name == "execution_context" else f"self.{name}"
                for name in names
            ]
            raise CheckError(check, hook, f"It changed {', '.join(labels)}. {advice}")

    def _check_snapshot(self) -> None:
        simulator, game_type = self.simulator, self.game_type
        _check_json("save", call_hook("save", simulator.game.save))  # type: ignore[attr-defined]
        snapshot = call_hook("save", take_snapshot, simulator.executor, simulator.now)
        restored = call_hook(
            "load", replay_match, game_type, simulator.settings, simulator.seed, snapshot, []
        )
        for seat, expected_view in self.player_views.items():
            restored_view = call_hook("view", get_player_view, game_type, restored.game, seat)
            if normalize_json(restored_view) != expected_view:
                raise CheckError(CheckType.REPLAY, "load", "The view differs after save and load.")

    def _check_step_output(self, entries: list[JournalEntry]) -> None:
        for seat in [None, *range(len(self.simulator.game.players))]:
            self._check_view(seat)
        for entry in entries:
            for seat in [None, *(entry.private or ())]:
                self._check_event(entry.get_visible_data(seat))
        call_hook("the result", lambda: self.simulator.result)
        player_views = list(self.player_views.values())
        self.outputs.append(capture_output(self.simulator, entries, player_views))
        self._check_no_deadlock()

    def _check_view(self, seat: int | None) -> None:
        game, game_type = self.simulator.game, self.game_type
        viewer = "a spectator" if seat is None else get_player_name(seat)
        player_view = call_hook("view or legal_moves", get_player_view, game_type, game, seat)
        view = player_view["view"]
        if not isinstance(view, dict):
            detail = f"view must return a dict, not {type(view).__name__}."
            raise CheckError(CheckType.NOT_JSON, "view", detail)
        _check_json("view", view, f"In {viewer}'s view: ")
        _check_json("legal_moves", player_view.get("legal"))
        _check_size("view", player_view, f"With its legal moves, {viewer}'s view")
        self.player_views[seat] = normalize_json(player_view)
        draw_view = game_type.rules.draw_view
        call_hook("draw_view", _check_returns_str, draw_view, normalize_json(view), seat)

    def _check_event(self, data: JsonObject) -> None:
        _check_json(data["type"], data, "In its event: ")
        _check_size(data["type"], data, "Its event")
        if data["type"] in self.game_type.actions:
            action = normalize_json(remove_server_fields(data))
            call_hook("write_action", _check_returns_str, self.game_type.rules.write_action, action)

    def _check_no_deadlock(self) -> None:
        game, actions = self.simulator.game, self.game_type.actions
        if game.outcome or self.game_type.is_persistent or self.simulator.executor.deadlines:
            return
        if not game.turn:
            if any(action.options.any_time for action in actions.values()):
                return
            cause = "No seat has the turn"
        elif actions.keys() == {"move"} and all(
            self.player_views[seat].get("legal") == [] for seat in game.turn
        ):
            cause = f"{get_player_name(game.turn[0])} has the turn but no legal move"
        else:
            return
        detail = f"{cause}, and no result is declared."
        raise CheckError(CheckType.NO_TERMINATION, "deadlock", detail)


def _get_hook_name(step: Input) -> str:
    if isinstance(step, ActionInput):
        return step.action_type
    return {DropOutInput: "dropped_out", TimerInput: "timer_fired", JoinInput: "joined"}[type(step)]


def _check_returns_str(hook: Callable[..., Any], *args: Any) -> None:
    if not isinstance(text := hook(*args), str):
        raise TypeError(f"{hook.__name__} must return a str, not {type(text).__name__}")


def _check_json(location: str, value: object, prefix: str = "") -> None:
    try:
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise CheckError(CheckType.NOT_JSON, location, f"{prefix}{error}.") from None


def _check_size(location: str, value: object, description: str) -> None:
    if (size := len(encode(value))) > MAX_VIEW_BYTES:
        detail = f"{description} is {size:,} bytes, and the limit is {MAX_VIEW_BYTES:,}."
        raise CheckError(CheckType.TOO_LARGE, location, detail)
