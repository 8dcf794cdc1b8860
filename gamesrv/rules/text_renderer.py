"""Renders views and actions as text, using the game's optional hooks."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from gamesrv.api import Game
from gamesrv.protocol.events import Event, remove_view
from gamesrv.protocol.wire import MAX_DATA_BYTES, JsonObject, encode, normalize_json
from gamesrv.rules.game_types import GAME_ERRORS, SERVER_FIELDS, GameType
from gamesrv.util.quoting import escape_text
from gamesrv.util.text_format import format_value

MAX_DRAWING_LENGTH = 8000
MAX_ACTION_TEXT_LENGTH = 200
MAX_LABELS = 500

_PLAYER_EVENT_TEXTS = {"joined": "came in", "dropped_out": "went out", "handed_over": "is the host"}


def add_words(
    game_type: GameType, seat: int | None, data: JsonObject, action: JsonObject | None
) -> JsonObject:
    """Return `data` with the field `words`, unless the result would exceed MAX_DATA_BYTES."""
    words: JsonObject = {}
    if action is not None:
        words["action"] = format_action(game_type, action)
    if data.get("view") is not None:
        drawing = _call_hook(game_type, "draw_view", data["view"], seat)
        lines = drawing[:MAX_DRAWING_LENGTH].expandtabs().splitlines()
        words["drawing"] = "\n".join(escape_text(line, MAX_DRAWING_LENGTH) for line in lines)
    if 0 < len(data.get("legal", ())) <= MAX_LABELS:
        words["labels"] = format_move_labels(game_type, data["legal"])
    result = data | {"words": words}
    return result if len(encode(remove_view(result))) <= MAX_DATA_BYTES else data


# One cache entry suffices, since all spectators of a match receive an event consecutively.
@lru_cache(maxsize=1)
def add_words_to_event(game_type: GameType, seat: int | None, event: Event) -> Event:
    action = event.data if "type" in event.data else None
    return Event(event.match, event.command, add_words(game_type, seat, event.data, action))


def format_move_labels(game_type: GameType, moves: list[Any]) -> list[str]:
    return [format_action(game_type, {"type": "move", "move": move}) for move in moves]


def format_action(game_type: GameType, data: JsonObject) -> str:
    """The hook formats only the game's own actions, and not resignations or timers."""
    if data["type"] in game_type.actions:
        text = _call_hook(game_type, "write_action", remove_server_fields(data))
    elif data["type"] in _PLAYER_EVENT_TEXTS and "players" in data:
        text = f"{format_value(data['players'])} {_PLAYER_EVENT_TEXTS[data['type']]}"
    else:
        text = Game.write_action(normalize_json(remove_server_fields(data)))
    return escape_text(text, MAX_ACTION_TEXT_LENGTH)


def remove_server_fields(data: JsonObject) -> JsonObject:
    """Return the argument for `write_action`: the event's type and the game's fields."""
    return {key: value for key, value in data.items() if key == "type" or key not in SERVER_FIELDS}


def _call_hook(game_type: GameType, hook: str, *args: Any) -> str:
    """Call `hook` with a copy of `args`. If it fails, use the default implementation."""
    try:
        text = getattr(game_type.rules, hook)(*normalize_json(args))
        text.encode()  # Raises for a lone surrogate, or if `text` is not a str.
    except GAME_ERRORS:
        game_type.report_hook_error(hook)
        default_hook: Callable[..., str] = getattr(Game, hook)
        with suppress(AttributeError):
            return default_hook(*normalize_json(args))
        return format_value(args[0])
    return str(text)
