"""The API for game authors.

A game is a deterministic function of its options and of a sequence of inputs: actions, timers,
joins and dropouts. The server stores the inputs and replays them after a restart, so a game must
not use the current time, files or the `random` module.

Players are identified by seat number: 0, 1, ... in the order in which they joined.
"""

import math
import secrets
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from random import Random
from typing import Any, ClassVar, overload

import attrs

from gamesrv.util.seeded_random import ShakeRandom
from gamesrv.util.text_format import draw_grid, format_fields, format_value
from gamesrv.util.time_slice import give_way

__all__ = [
    "SPECTATORS",
    "Game",
    "IllegalMove",
    "LastingGame",
    "NotAllowed",
    "Secret",
    "Transcript",
    "Unfinished",
    "action",
    "draw_grid",
    "give_way",
    "option",
]

SPECTATORS = -1
"""The key of a Secret that stands for all spectators."""


class IllegalMove(Exception):
    """Raise this to reject an action. Its message is shown to the player."""


class NotAllowed(IllegalMove):
    """Raise this to reject an action that the player has no permission to perform."""


class Unfinished(Exception):
    """Raise this in `read_action` to prompt for another line. Its message is the prompt."""


class Secret:
    """An event field that is sent only to the given seats: `Secret({seat: value, ...})`."""

    # Not an attrs class, so that one nested in a view or a list fails to encode and cannot leak.
    __slots__ = ("values",)

    def __init__(self, values: Mapping[int, Any]) -> None:
        if not all(isinstance(seat, int) for seat in values):
            raise TypeError(f"a Secret's keys must be seat numbers, not {list(values)!r}")
        self.values = values


@attrs.frozen
class ActionOptions:
    secret: bool
    any_time: bool
    live: bool
    chat: bool
    new_defaults: Mapping[str, Any]


@overload
def action[Method: Callable[..., Any]](method: Method, /) -> Method: ...
@overload
def action[Method: Callable[..., Any]](
    *,
    secret: bool = False,
    any_time: bool = False,
    live: bool = False,
    chat: bool = False,
    new_defaults: Mapping[str, Any] | None = None,
) -> Callable[[Method], Method]: ...
def action(
    method: Any = None,
    /,
    *,
    secret: bool = False,
    any_time: bool = False,
    live: bool = False,
    chat: bool = False,
    new_defaults: Mapping[str, Any] | None = None,
) -> Any:
    """Declare a method as an action that players can perform.

    The method's name is the action's `type`. Its parameters are the acting seat, followed by the
    action's fields, which the server validates against their annotations. It may return a dict of
    fields to add to the reply and to the event.

    secret: other players see that the player acted, but not the action's fields.
    any_time: the seat does not have to be in `turn`.
    live: the action is forwarded and never stored, so it may modify only `self.fleeting`.
    chat: the server applies its chat rules to the field `text`, and sets the field `time`.
    new_defaults: values for the fields that a new action omits. They are stored with the action,
        so actions that were stored earlier still replay with the parameters' own defaults.
    """

    def decorate(method: Any) -> Any:
        method.action_options = ActionOptions(secret, any_time, live, chat, new_defaults or {})
        return method

    return decorate if method is None else decorate(method)


def option[Value](
    default: Value,
    description: str = "",
    *,
    minimum: float | None = None,
    maximum: float | None = None,
) -> Value:
    """Define a field of `Options`. Its description and inclusive bounds are shown to players."""
    bounds = [(attrs.validators.ge, minimum), (attrs.validators.le, maximum)]
    validators = [create(bound) for create, bound in bounds if bound is not None]
    keywords = {"description": description or None, "minimum": minimum, "maximum": maximum}
    schema = {key: value for key, value in keywords.items() if value is not None}
    validator: Any = attrs.validators.optional(validators)
    return attrs.field(default=default, validator=validator, metadata={"schema": schema})


@attrs.define
class Outcome:
    winners: Sequence[int]
    scores: Sequence[float] | None = None


@attrs.frozen
class Transcript:
    """A running or finished match, as a spectator sees it."""

    title: str
    players: list[str]
    date: date
    """The day on which the match started, in UTC."""
    actions: list[dict[str, Any]]
    """The data of each game.action event."""
    result: dict[str, Any] | None
    """The data of game.over, or None while the match is running."""


@attrs.define
class ExecutionContext:
    """The state that a game and the server exchange during one input. Not for game authors."""

    seed: bytes
    step: int = 0
    random: Random | None = None
    has_used_random: bool = False
    announcements: tuple[tuple[str, dict[str, Any]], ...] = ()
    timers: tuple[tuple[str, float | None], ...] = ()
    """Pairs of a timer's name and its seconds. None cancels the timer."""


class Game:
    """The state and rules of one match. A subclass defines `name`, `setup`, actions and `view`."""

    name: ClassVar[str]
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 2
    how_to_move: ClassVar[str] = ""
    """The format of an action, for clients. Listed by lobby.games."""
    how_to_type: ClassVar[str] = ""
    """Replaces `how_to_move` for typed input, if `write_action` or `read_action` changes it."""
    sides: ClassVar[Sequence[str]] = ()
    """The label of each seat on the board, such as X and O."""
    board_module: ClassVar[str] = ""
    """The JavaScript module that renders the board, as a path relative to this class's file."""
    refuses_cleanly: ClassVar[bool] = False
    """Set this if actions never modify state before they raise IllegalMove. Otherwise the server
    replays the match after each rejected action, which is safe, but slow in a long game."""
    shows_all: ClassVar[bool] = False
    """Set this if every outcome of `random` is public, so that the tree search may play."""
    needs_own_client: ClassVar[bool] = False
    """Set this if the website can only display the game, and should not offer seats."""
    has_quick_match: ClassVar[bool] = True
    fleeting: Any = None
    """The only attribute that live actions may modify. Only live events may depend on it."""
    export_format: ClassVar[str] = ""
    """The name of the notation that `export` returns, such as pgn."""

    @attrs.frozen
    class Options:
        """The settings that a room's creator may choose. Override it with your own attrs class."""

    def __init__(
        self, players: Sequence[str], options: Any = None, seed: bytes | None = None
    ) -> None:
        self.players = list(players)
        """The player name for each seat."""
        self.options: Any = self.Options() if options is None else options
        self.turn = [0]
        """The seats that may act now."""
        self.out: frozenset[int] = frozenset()
        """The seats that have resigned, left or been knocked out. Read-only."""
        self.outcome: Outcome | None = None
        """None until a result is declared."""
        self.execution_context = ExecutionContext(seed or secrets.token_bytes(32))
        self.setup()

    # Hooks to override.

    def setup(self) -> None:
        """Create the initial state."""

    def view(self, seat: int | None) -> dict[str, Any]:
        """Return the state that is visible to `seat`, as JSON values. A spectator is None."""
        raise NotImplementedError

    def legal_moves(self, seat: int) -> list[Any] | None:
        """Return every legal `move` for `seat`, which is in `turn`, or None to list no moves."""
        return None

    def timer_fired(self, name: str) -> dict[str, Any] | None:
        """Handle the expiry of timer `name`. A returned dict is merged into the timer's event."""
        return None

    def dropped_out(self, seat: int) -> None:
        """Handle a dropout, after the turn has passed on. Without a result, the game continues.

        Not called if one player remains in a game for two or more: that player wins.
        """

    def could_win(self, seat: int) -> bool:
        """Return False to make it a draw when the only opponent of `seat` drops out in any way."""
        return True

    @classmethod
    def bot(cls, name: str, view: Any, legal: list[Any], random: Random) -> dict[str, Any]:
        """Return the strong bot's action as a client would send it. `name` is the bot's name.

        This runs in another process, and may take a second or two.
        """
        raise NotImplementedError

    @classmethod
    def export(cls, transcript: Transcript) -> str:
        """Return `transcript` in the game's own notation."""
        raise NotImplementedError

    @classmethod
    def draw_view(cls, view: Any, seat: int | None) -> str:
        """Return `view` as text, for terminals, and for browsers if there is no `board_module`."""
        return format_fields(view)

    @classmethod
    def write_action(cls, action: dict[str, Any]) -> str:
        """Return a short description of `action`. A player can type that of a legal move.

        `action` has the fields that the recipient may see, including those that it returned.
        """
        fields = dict(action)
        action_type = fields.pop("type")
        is_move = action_type == "move" and "move" in fields
        label = format_value(fields.pop("move")) if is_move else str(action_type)
        return f"{label} ({format_value(fields)})" if fields else label

    @classmethod
    def read_action(cls, text: str, view: Any) -> dict[str, Any] | None:
        """Parse `text` into an action as a client would send it. None uses the server's parser.

        After Unfinished, `text` contains all the lines so far, except any that raised IllegalMove.
        """
        return None

    # Methods to call.

    @property
    def remaining(self) -> list[int]:
        """The seats that are not in `out`."""
        return [seat for seat in range(len(self.players)) if seat not in self.out]

    @property
    def random(self) -> Random:
        """The only source of randomness that a replay reproduces. Do not store it between calls."""
        context = self.execution_context
        if context.random is None:
            context.random = ShakeRandom(context.seed, context.step)
            context.has_used_random = True
        return context.random

    def end_turn(self) -> None:
        """Pass the turn to the next seat that is not in `out`."""
        seat = (self.turn[0] + 1) % len(self.players)
        if seat in self.out:
            seat = min(self.remaining, key=lambda other: (other < seat, other), default=seat)
        self.turn = [seat]

    def knock_out(self, *seats: int) -> None:
        """Eliminate `seats`, which rank below all that stay in longer. The last player wins.

        If one of them has the turn after the action, it passes to the next seat.
        """
        self.out = self.out.union(self.__validate_seats(seats))
        if len(self.remaining) < min(2, self.min_players):
            self.declare_winner(*self.remaining)
        elif seats:
            names = [self.players[seat] for seat in seats]
            self.announce("dropped_out", players=names, reason="knocked_out")

    def announce(self, kind: str, /, **fields: Any) -> None:
        """Send a game.event of type `kind`, for something that is not an action, such as a deal."""
        self.execution_context.announcements += ((kind, fields),)

    def start_timer(self, name: str, seconds: float) -> None:
        """Schedule `timer_fired(name)` after `seconds`, replacing any timer with this name."""
        if not isinstance(name, str):
            raise TypeError(f"a timer's name must be a str, not {name!r}")
        if not 0 <= seconds < math.inf:
            raise ValueError(f"a timer's seconds must be finite and at least 0, not {seconds}")
        self.execution_context.timers += ((name, seconds),)

    def cancel_timer(self, name: str) -> None:
        self.execution_context.timers += ((name, None),)

    def declare_winner(self, *seats: int) -> None:
        self.outcome = Outcome(self.__validate_seats(seats))

    def declare_draw(self) -> None:
        self.outcome = Outcome(())

    def declare_scores(self, scores: Sequence[float]) -> None:
        """End the match with one score per seat. The highest wins; all equal is a draw."""
        if len(scores) != len(self.players):
            raise ValueError(f"expected {len(self.players)} scores, one per seat: {scores!r}")
        remaining = self.remaining
        best_score = max(scores[seat] for seat in remaining)
        winners = [seat for seat in remaining if scores[seat] == best_score]
        is_draw = len(winners) == len(remaining) > 1
        self.outcome = Outcome(() if is_draw else winners, scores)

    def __validate_seats(self, seats: Sequence[int]) -> Sequence[int]:
        for seat in seats:
            if seat not in range(len(self.players)):
                raise ValueError(
                    f"{seat!r} is not a seat. Pass numbers from 0 to {len(self.players) - 1}, "
                    "as separate arguments"
                )
        return seats


class LastingGame(Game):
    """A persistent game: players join and leave, absence is no forfeit, and it may never end.

    The server stores a recent snapshot, and replays only the inputs that follow it.
    """

    version: ClassVar[int] = 1
    """Increment this when the format that `save` returns changes."""
    keeps_seats: ClassVar[bool] = True
    """If False, a player who is disconnected for longer than --grace loses the seat."""
    sends_patches: ClassVar[bool] = False
    """For large views: each event carries only the changes to its recipient's view. Never mutate
    a value after you have put it into a view. A live action that is also secret is sent only to
    the recipients of a Secret."""
    on_disconnect: ClassVar[str] = ""
    """The name of a live action with no fields, which is performed for a player who disconnects."""
    display_actions: ClassVar[Sequence[str] | None] = None
    """The actions that a display key may perform. With `sends_patches`, setting it enables keys."""
    owner: int | None = None
    """The host's seat, if the host has a role in the game. It then determines the room's host."""

    def handed_over(self, seat: int) -> None:
        """Handle a host transfer: the player in `owner` has made `seat` the room's host."""
        self.owner = seat

    def joined(self, seat: int) -> None:
        """Handle a join after the start. `seat` is a new seat, or that of a returning player."""

    def save(self) -> Any:
        """Return the complete state as JSON values."""
        raise NotImplementedError

    def load(self, saved: Any) -> None:
        """Restore the state that `save` returned. Called after `setup`."""
        raise NotImplementedError

    @classmethod
    def migrate(cls, saved: Any, version: int) -> Any:
        """Convert `saved` from the format of an older `version` to the current format."""
        raise NotImplementedError(f"{cls.name} has no migration from version {version}")
