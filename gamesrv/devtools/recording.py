"""The configuration and inputs that reproduce a simulated match, and their text format."""

import shlex

import attrs

from gamesrv.model.journal import ActionInput, DropOutInput, Input, JoinInput, TimerInput
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject, encode
from gamesrv.rules.game_types import GameType

_DROPOUT_PHRASES = {"resign": "resigns", "timeout": "runs out of time", "abandoned": "leaves"}


@attrs.frozen
class MatchConfig:
    player_count: int
    options: JsonObject
    """Includes the defaults."""
    seed: int

    def __str__(self) -> str:
        """Return the equivalent arguments of `gamesrv try-game`."""
        options = "".join(
            f" --option {name}={_quote_argument(value)}" for name, value in self.options.items()
        )
        return f"--players {self.player_count} --seed {self.seed}{options}"


@attrs.frozen
class MatchRecording:
    config: MatchConfig
    steps: tuple[Input, ...] = ()


def create_match_config(
    game_type: GameType, player_count: int | None, options: JsonObject, seed: int
) -> MatchConfig:
    """`player_count` defaults to the minimum, but at least 2 if the game allows that.

    Raises Refusal if `player_count` or `options` is invalid.
    """
    minimum, maximum = game_type.rules.min_players, game_type.rules.max_players
    if player_count is None:
        player_count = game_type.get_min_player_count(maximum)
    elif not minimum <= player_count <= maximum:
        allowed = f"{minimum} to {maximum}" if minimum < maximum else maximum
        message = f"{game_type.name} is for {allowed} players, not {player_count}."
        raise Refusal(ErrorCode.BAD_DATA, message)
    return MatchConfig(player_count, game_type.validate_options(options), seed)


def get_player_name(seat: int) -> str:
    return f"p{seat}"


def format_step(step: Input) -> str:
    if isinstance(step, ActionInput):
        action = {"type": step.action_type} | step.fields
        return f"{get_player_name(step.seat)} {encode(action).decode()}"
    if isinstance(step, DropOutInput):
        return f"{get_player_name(step.seats[0])} {_DROPOUT_PHRASES[step.reason]}"
    if isinstance(step, TimerInput):
        return f"the timer {step.name!r} fires"
    phrase = "joins" if isinstance(step, JoinInput) else "offers a draw"
    return f"{get_player_name(step.seat)} {phrase}"


def parse_seat_change(seat: int, phrase: str) -> DropOutInput | JoinInput | None:
    """Parse the text that `format_step` writes after the player's name."""
    for reason, dropout_phrase in _DROPOUT_PHRASES.items():
        if phrase == dropout_phrase:
            return DropOutInput([seat], reason)
    return JoinInput(seat, get_player_name(seat)) if phrase == "joins" else None


def _quote_argument(value: object) -> str:
    return shlex.quote(value if isinstance(value, str) else encode(value).decode())
