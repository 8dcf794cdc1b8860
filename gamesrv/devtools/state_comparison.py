"""Captures a game's attributes and outputs in forms that can be compared."""

import pickle
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from io import BytesIO

from gamesrv.api import Game
from gamesrv.devtools.simulator import MatchSimulator
from gamesrv.model.journal import JournalEntry
from gamesrv.protocol.wire import JsonObject, encode

type StepOutput = dict[str, bytes]
"""The observable results of a step. Each key is the phrase that a finding uses for its value."""


def capture_attributes(game: Game) -> dict[str, object]:
    context = game.execution_context
    attributes = vars(game) | {"execution_context": (context.announcements, context.timers)}
    return {
        name: _capture_value(value)
        for name, value in attributes.items()
        if name != "fleeting" and not isinstance(getattr(type(game), name, None), cached_property)
    }


def capture_output(
    simulator: MatchSimulator, entries: list[JournalEntry], player_views: list[JsonObject]
) -> StepOutput:
    return {
        "the event": encode(entries),
        "the view or the legal moves": encode(player_views),
        "the result": encode(simulator.result),
        "the timers": encode(sorted(simulator.executor.deadlines.items())),
    }


def get_differing_keys(first: Mapping[str, object], second: Mapping[str, object]) -> list[str]:
    return [key for key in {**first, **second} if first.get(key) != second.get(key)]


def _capture_value(value: object) -> object:
    if isinstance(value, set | frozenset):
        return frozenset(value)
    if isinstance(value, defaultdict) and value.default_factory:
        # Default values are ignored, since reading a missing key inserts one.
        default = _capture_value(value.default_factory())
        items = ((key, _capture_value(item)) for key, item in value.items())
        return {key: item for key, item in items if item != default}
    # Without pickle's memo, equal values give equal bytes regardless of object identity.
    # Reference cycles need the memo.
    for uses_memo in (False, True):
        pickler = pickle.Pickler(buffer := BytesIO())
        pickler.fast = not uses_memo
        with suppress(pickle.PicklingError, AttributeError, RecursionError, TypeError, ValueError):
            pickler.dump(value)
            return buffer.getvalue()
    return repr(value)
