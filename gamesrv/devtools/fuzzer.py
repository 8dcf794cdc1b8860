"""Plays a CheckedMatch with random moves, invalid actions, timers, joins and dropouts."""

from contextlib import suppress
from random import Random

from gamesrv.api import IllegalMove, Unfinished
from gamesrv.devtools.checked_match import CheckedMatch
from gamesrv.devtools.findings import STEP_LIMIT_KEY, CheckError, CheckType
from gamesrv.devtools.recording import format_step, get_player_name
from gamesrv.devtools.value_generator import SchemaValueGenerator, get_code_constants
from gamesrv.devtools.watchdog import call_hook
from gamesrv.model.journal import ActionInput, DropOutInput, Input, JoinInput
from gamesrv.protocol.wire import JsonObject, normalize_json
from gamesrv.rules.text_renderer import format_move_labels

MAX_STEPS = 5000
PERSISTENT_GAME_STEPS = 100
MAX_ATTEMPTS = 2000
_ARBITRARY_ACTION_PROBABILITY = 0.3
_TIMER_PROBABILITY = 0.1
_BOT_PROBABILITY = 0.2
_TYPED_INPUT_PROBABILITY = 0.1
_INVALID_TEXTS = ("x", "0", "99 99", "É", "help me")
# Per step; each match uses one. Most use 0, or few matches would reach a normal ending.
_SEAT_CHANGE_PROBABILITIES = (0, 0, 0, 0, 0.02, 0.3)


class MatchFuzzer:
    def __init__(self, match: CheckedMatch, random: Random, uses_bot: bool) -> None:
        self._match = match
        self._game_type = match.game_type
        self._random = random
        self._seat_change_probability = random.choice(_SEAT_CHANGE_PROBABILITIES)
        # At most one optional call per match, since a bot may take seconds.
        self._is_bot_call_pending = uses_bot and self._game_type.has_own_bot
        self._recent_moves: list[object] = []

    def play_match(self) -> None:
        is_persistent = self._game_type.is_persistent
        self._match.start()
        game = self._match.simulator.game
        for _ in range(PERSISTENT_GAME_STEPS if is_persistent else MAX_STEPS):
            if self._random.random() < _ARBITRARY_ACTION_PROBABILITY and not game.outcome:
                self._try_arbitrary_action()
            if game.outcome:
                break
            self._apply_valid_step()
        if not is_persistent and not game.outcome:
            detail = f"It has no result after {MAX_STEPS:,} random actions."
            raise CheckError(*STEP_LIMIT_KEY, detail)
        self._match.check_final_state()

    def _apply_valid_step(self) -> None:
        match, timer = self._match, self._match.simulator.get_next_timer()
        attempt_count = MAX_ATTEMPTS // 20 if timer else MAX_ATTEMPTS
        if seat_change := self._generate_seat_change():
            match.try_step(seat_change)
        elif self._random.random() < _TIMER_PROBABILITY and timer:
            match.try_step(timer)
        elif (move := self._choose_legal_move()) is not None:
            if not match.try_step(move):
                detail = f"The game rejects its own bot's action: {format_step(move)}"
                raise CheckError(CheckType.LEGAL_MOVE_REJECTED, "bot", detail)
        elif not any(self._try_arbitrary_action() for _ in range(attempt_count)):
            if timer is None:
                raise CheckError(
                    CheckType.UNPLAYABLE,
                    "later positions are unchecked",
                    f"The game rejected {MAX_ATTEMPTS:,} generated actions. "
                    "Define legal_moves or a bot.",
                )
            match.try_step(timer)

    def _generate_seat_change(self) -> Input | None:
        game, random = self._match.simulator.game, self._random
        if random.random() >= self._seat_change_probability:
            return None
        if self._game_type.is_persistent and len(game.remaining) < game.max_players:
            seat = random.choice([*sorted(game.out), len(game.players)])
            return JoinInput(seat, get_player_name(seat))
        reasons = ["resign", "abandoned"] + ["timeout"] * (not self._game_type.is_persistent)
        return DropOutInput([random.choice(game.remaining)], random.choice(reasons))

    def _choose_legal_move(self) -> ActionInput | None:
        """Return a move from `legal_moves` or the game's `bot`, or None if neither has one."""
        turn, random = self._match.simulator.game.turn, self._random
        if not turn:
            return None
        seat = random.choice(turn)
        player_view = self._match.player_views[seat]
        if random.random() < _TYPED_INPUT_PROBABILITY:
            self._check_read_action(player_view)
        if self._is_bot_call_pending and random.random() < _BOT_PROBABILITY:
            self._is_bot_call_pending = False
        elif player_view.get("legal"):
            move = random.choice(player_view["legal"])
            self._recent_moves = [*self._recent_moves[-20:], move]
            return ActionInput(seat, "move", {"move": move})
        elif not self._game_type.has_own_bot:
            return None
        return call_hook("bot", self._compute_bot_action, seat, player_view, may_be_slow=True)

    def _check_read_action(self, player_view: JsonObject) -> None:
        labels = format_move_labels(self._game_type, player_view.get("legal", [])[:1])
        text = self._random.choice([*labels, *_INVALID_TEXTS])
        view = normalize_json(player_view["view"])
        with suppress(IllegalMove, Unfinished):
            call_hook("read_action", self._game_type.rules.read_action, text, view, may_reject=True)

    def _compute_bot_action(self, seat: int, player_view: JsonObject) -> ActionInput:
        view, legal_moves = normalize_json([player_view["view"], player_view.get("legal", [])])
        action = self._game_type.rules.bot(get_player_name(seat), view, legal_moves, self._random)
        if not isinstance(action, dict) or action.get("type") not in self._game_type.actions:
            example = '{"type": "move", "move": 3}'
            raise TypeError(f"bot must return an action such as {example}, not {action!r}")
        fields = normalize_json(action)
        return ActionInput(seat, fields.pop("type"), fields)

    def _try_arbitrary_action(self) -> bool:
        """Return whether the game accepted the action."""
        match, random = self._match, self._random
        game = match.simulator.game
        action_type, action = random.choice(list(self._game_type.actions.items()))
        seat = random.choice(
            game.remaining if action.options.any_time else game.turn or game.remaining
        )
        if action_type == "move" and self._recent_moves and random.random() < 0.5:
            # A move that was recently legal passes the most validation before it is rejected.
            fields = {"move": random.choice(self._recent_moves)}
        else:
            sample = random.choice([match.player_views[seat]["view"], get_code_constants(action)])
            fields = SchemaValueGenerator(random, sample).generate_fields(action.schema.fields)
        return match.try_step(ActionInput(seat, action_type, fields))
