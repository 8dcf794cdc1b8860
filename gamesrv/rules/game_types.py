"""Validates a game class, and derives the metadata that the server needs from it."""

import inspect
import re
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_type_hints

import attrs
import msgspec

from gamesrv.api import ActionOptions, Game, LastingGame
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.validation import Schema
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.quoting import format_suggestion, quote_text

# No exception from game code, including sys.exit(), may affect anything but its own match.
GAME_ERRORS = (Exception, SystemExit)

SERVER_ACTIONS = ("resign", "draw")
SERVER_FIELDS = frozenset(
    {"type", "player", "seq", "turn", "after", "clocks", "view", "legal", "words"}
)
MAX_SEATS = 32
_GAME_ATTRIBUTES = frozenset({*dir(LastingGame), "players", "options", "turn", "out", "outcome"})

type HookErrorHandler = Callable[[str, str], None]
"""Called in the `except` block with the names of the game and of the text hook that raised."""


def print_hook_error(game_name: str, hook: str) -> None:
    print(f"The game {game_name} failed in {hook}:\n{traceback.format_exc()}", file=sys.stderr)


class InvalidGameError(Exception):
    """A class does not meet the requirements for a game."""


class ActionSpec:
    """An @action method, with its options and the schema of its fields."""

    def __init__(self, name: str, method: Callable[..., Any], options: ActionOptions) -> None:
        if name in SERVER_ACTIONS or name in _GAME_ATTRIBUTES:
            raise InvalidGameError(f"the action name '{name}' is reserved")
        self.method = method
        self.options = options
        fields = _get_action_fields(name, method)
        self.schema: Schema[Any] = Schema(msgspec.defstruct(name, fields, gc=False))
        if unknown_names := options.new_defaults.keys() - self.schema.fields.keys():
            raise InvalidGameError(
                f"'{min(unknown_names)}' in the new_defaults of '{name}' is not a field"
            )


class GameType:
    def __init__(
        self, rules: type[Game], on_hook_error: HookErrorHandler = print_hook_error
    ) -> None:
        _validate_game_class(rules)
        self._on_hook_error = on_hook_error
        self._failed_hooks: set[str] = set()
        self.rules = rules
        self.name = rules.name
        self.about = inspect.cleandoc(rules.__doc__ or "").partition("\n")[0]
        self.how_to_type = rules.how_to_type or rules.how_to_move
        self.is_persistent = issubclass(rules, LastingGame)
        persistent_rules = rules if issubclass(rules, LastingGame) else LastingGame
        self.keeps_seats = self.is_persistent and persistent_rules.keeps_seats
        self.sends_patches = persistent_rules.sends_patches
        self.on_disconnect = persistent_rules.on_disconnect
        self.display_actions = persistent_rules.display_actions
        self.options: Schema[Any] = Schema(rules.Options)
        self.actions = {
            name: ActionSpec(name, method, method.action_options)
            for name, method in inspect.getmembers(rules)
            if hasattr(method, "action_options")
        }
        self.new_defaults = {
            name: dict(action.options.new_defaults)
            for name, action in self.actions.items()
            if action.options.new_defaults
        }
        if not self.actions:
            raise InvalidGameError("it has no @action method")
        try:
            self.default_options: JsonObject = msgspec.to_builtins(rules.Options())
        except TypeError:
            raise InvalidGameError(
                "each field of Options needs a default, for quick matches"
            ) from None
        self.can_be_rated = rules.max_players > 1 and not self.is_persistent
        self.has_own_bot = _is_overridden(rules, "bot")
        self.can_export = _is_overridden(rules, "export")
        self.lists_moves = _is_overridden(rules, "legal_moves")
        self.has_move_labels = self.lists_moves and _is_overridden(rules, "write_action")
        """If so, typed text is not parsed as JSON: the label 1 may stand for the move 0."""
        self.board_files = _read_board_files(rules)
        self.bot_levels = self._get_bot_levels()
        """Weakest first."""

    def report_hook_error(self, hook: str) -> None:
        """Report the exception being handled, once for each `hook`: players can repeat it."""
        if hook not in self._failed_hooks:
            self._failed_hooks.add(hook)
            self._on_hook_error(self.name, hook)

    def is_move(self, action_type: str) -> bool:
        """Whether `action_type` requires the turn, and so counts for the clocks."""
        return action_type in self.actions and not self.actions[action_type].options.any_time

    def is_live(self, action_type: str) -> bool:
        return action_type in self.actions and self.actions[action_type].options.live

    def get_min_player_count(self, invited_count: int) -> int:
        """Return how many of `invited_count` players a challenge or a rematch needs to start."""
        return max(self.rules.min_players, min(2, invited_count))

    def get_action(self, action_type: str) -> ActionSpec:
        """Raises Refusal if the game has no action of `action_type`."""
        if action := self.actions.get(action_type):
            return action
        action_types = [*self.actions, *SERVER_ACTIONS]
        raise Refusal(
            ErrorCode.BAD_DATA,
            f"There is no action of type {quote_text(action_type)} in "
            f"{self.name}.{format_suggestion(action_type, action_types)} "
            f"The types are: {', '.join(action_types)}.",
        )

    def validate_bot_level(self, level: str | None) -> str:
        """Return `level`, or the strongest level for None. Raises Refusal if it is unavailable."""
        levels = self.bot_levels
        if not levels:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, f"There is no bot for {self.name}. Invite a person."
            )
        if level is not None and level not in levels:
            raise Refusal(
                ErrorCode.BAD_DATA,
                f"{self.name} has no bot of level {quote_text(level)}. "
                f"It has: {', '.join(levels)}.",
            )
        return level or levels[-1]

    def validate_options(self, options: JsonObject) -> JsonObject:
        """Return `options` with all defaults added, so that new defaults cannot change a replay."""
        try:
            complete_options: JsonObject = msgspec.to_builtins(self.options.validate_data(options))
        except Refusal as error:
            raise Refusal(error.code, f"In the options: {error.message}", error.hint) from None
        return complete_options

    def _get_bot_levels(self) -> list[str]:
        if self.is_persistent:
            return []
        if not (self.lists_moves and "move" in self.actions):
            return ["strong"] if self.has_own_bot else []
        has_strong_bot = self.has_own_bot or not self._has_hidden_information()
        return ["random", "strong"] if has_strong_bot else ["random"]

    def _has_hidden_information(self) -> bool:
        """Detect secret actions, and `random` in `setup`. Each move request checks later use."""
        if any(action.options.secret for action in self.actions.values()):
            return True
        try:
            game = self.rules([f"p{seat}" for seat in range(self.rules.min_players)])
        except GAME_ERRORS:
            return True
        return game.execution_context.has_used_random and not game.shows_all


class GameRegistry:
    """The game types that a server offers."""

    def __init__(self, game_types: list[GameType]) -> None:
        self.by_name = {game.name: game for game in sorted(game_types, key=lambda game: game.name)}
        self.external_games: dict[str, str] = {}
        """For the id of each game that an extension hosts, the error for trying to play it."""

    def get_game_type(self, name: str) -> GameType:
        """Raises Refusal if there is no game type with this `name`."""
        if name in self.by_name:
            return self.by_name[name]
        if name in self.external_games:
            raise Refusal(ErrorCode.NO_SUCH_GAME, self.external_games[name])
        raise Refusal(
            ErrorCode.NO_SUCH_GAME,
            f"There is no game {quote_text(name)}.{format_suggestion(name, self.by_name)} "
            f"The games are: {', '.join(self.by_name)}.",
        )


def _validate_game_class(rules: type[Game]) -> None:
    if not (isinstance(rules, type) and issubclass(rules, Game)):
        raise InvalidGameError("it is not a subclass of gamesrv.api.Game")
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", getattr(rules, "name", "")):
        raise InvalidGameError("it needs a name of 1 to 32 lower-case letters, digits, _ or -")
    if not 1 <= rules.min_players <= rules.max_players <= MAX_SEATS:
        raise InvalidGameError(f"it needs 1 <= min_players <= max_players <= {MAX_SEATS}")
    if not attrs.has(rules.Options):
        raise InvalidGameError("Options must be an attrs class: decorate it with @attrs.frozen")
    if rules.sides and len(rules.sides) != rules.max_players:
        raise InvalidGameError(
            f"sides has {len(rules.sides)} labels, but max_players is {rules.max_players}"
        )
    for hook in ("view", "save", "load") if issubclass(rules, LastingGame) else ("view",):
        if not _is_overridden(rules, hook):
            raise InvalidGameError(f"it has no {hook} method")


def _read_board_files(rules: type[Game]) -> dict[str, bytes]:
    """Return `board_module`, and the style sheet and icon beside it, by their served names."""
    if not rules.board_module:
        return {}
    declaring_class = next(base for base in rules.__mro__ if "board_module" in vars(base))
    module = Path(inspect.getfile(declaring_class)).parent / rules.board_module
    assets = [path for path in map(module.with_suffix, (".css", ".svg")) if path.exists()]
    paths = {"board.js": module} | {f"board{path.suffix}": path for path in assets}
    try:
        return {name: path.read_bytes() for name, path in paths.items()}
    except OSError as error:
        raise InvalidGameError(
            f"cannot read its board_module, {error.filename}: {error.strerror}"
        ) from None


def _is_overridden(rules: type[Game], hook: str) -> bool:
    return inspect.getattr_static(rules, hook) is not inspect.getattr_static(LastingGame, hook)


def _get_action_fields(name: str, method: Callable[..., Any]) -> list[tuple[str, Any, Any]]:
    """Return the name, type and default of each parameter after self and the seat."""
    parameters = list(inspect.signature(method).parameters.values())
    parameter_kinds = {parameter.kind for parameter in parameters}
    if len(parameters) < 2 or parameter_kinds != {inspect.Parameter.POSITIONAL_OR_KEYWORD}:
        raise InvalidGameError(
            f"the action '{name}' must take self and the seat, and only "
            "positional-or-keyword parameters"
        )
    types = get_type_hints(method, include_extras=True)
    fields = []
    for parameter in parameters[2:]:
        if parameter.name in SERVER_FIELDS:
            raise InvalidGameError(f"the field name '{parameter.name}' in '{name}' is reserved")
        if parameter.name not in types:
            raise InvalidGameError(
                f"the field '{parameter.name}' in '{name}' needs a type annotation"
            )
        default = msgspec.NODEFAULT if parameter.default is parameter.empty else parameter.default
        fields.append((parameter.name, types[parameter.name], default))
    return fields
