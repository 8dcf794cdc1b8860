"""Applies inputs to a game, and returns the resulting journal entries.

It uses no sessions, clock or storage, so live play, replay and the simulator run the same code.
"""

from math import inf
from typing import Any

from msgspec import Raw
from msgspec.structs import astuple

from gamesrv.api import Game, Outcome, Secret
from gamesrv.model.journal import (
    ActionInput,
    DrawOfferInput,
    DropOutInput,
    HostTransferInput,
    Input,
    JoinInput,
    JournalEntry,
    TimerInput,
)
from gamesrv.model.records import RoomSettings
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject, encode
from gamesrv.rules.clocks import Clocks
from gamesrv.rules.game_types import SERVER_ACTIONS, SERVER_FIELDS, GameType
from gamesrv.util.quoting import quote_text


class GameExecutor:
    __slots__ = (
        "clocks",
        "deadlines",
        "draw_offers",
        "dropout_seqs",
        "end_reason",
        "game",
        "game_type",
        "last_action_seqs",
        "returned_fields",
        "seq",
    )

    def __init__(
        self, game_type: GameType, names: list[str], settings: RoomSettings, seed: bytes
    ) -> None:
        self.game_type = game_type
        self.game = game = game_type.rules(
            names, game_type.options.validate_data(settings.options), seed
        )
        self.clocks = Clocks(settings.clock, len(names), game.turn) if settings.clock else None
        self.seq = 1  # game.start
        self.last_action_seqs: dict[int, int] = {}
        """The seq of each seat's latest action."""
        self.dropout_seqs: dict[int, int] = {}
        """The seq after which each seat in `game.out` dropped out."""
        self.draw_offers: tuple[int, ...] = ()
        self.deadlines: dict[str, float] = {}
        """The expiry time of each of the game's timers, by name."""
        self.end_reason: str | None = None
        self.returned_fields: JsonObject | None = None
        """The fields that the latest action returned, for its reply."""

    def take_setup_entries(self) -> list[JournalEntry]:
        """Return the entries that `setup` announced. Call this once, before any input."""
        return self._finalize_entries([], 0.0, None)

    def apply_input(self, cause: Input, at: float) -> list[JournalEntry]:
        """A Refusal leaves the state unchanged. After any other exception, it is undefined."""
        # Encode first, because a game may retain and mutate the values that it receives.
        encoded_cause = Raw(encode(cause))
        context = self.game.execution_context
        context.step, context.random = self.seq, None
        if isinstance(cause, ActionInput):
            entries = self._apply_action(cause, at)
        else:
            self.returned_fields = None
            entries = self._finalize_entries(self._apply_server_input(cause), at, None)
        if entries:
            entries[0].cause = encoded_cause
        return entries

    def get_turn_names(self) -> list[str]:
        game = self.game
        try:
            return [] if game.outcome else [game.players[seat] for seat in game.turn]
        except IndexError, TypeError:
            raise TypeError(f"self.turn must be a list of seats, not {game.turn!r}") from None

    def check_turn(self, seat: int) -> None:
        if seat not in self.game.turn:
            names = " and ".join(f"{name}'s" for name in self.get_turn_names()) or "nobody's"
            raise Refusal(ErrorCode.NOT_YOUR_TURN, f"It is {names} turn.")

    def get_next_timer(self) -> tuple[float, str] | None:
        """Return the deadline and the name of the game's earliest timer."""
        return min(((deadline, name) for name, deadline in self.deadlines.items()), default=None)

    def get_clock_fields(self, at: float) -> JsonObject:
        if self.clocks is None:
            return {}
        return {
            "clocks": dict(
                zip(self.game.players, self.clocks.get_remaining_seconds(at), strict=True)
            )
        }

    def get_result(self) -> JsonObject:
        game = self.game
        assert game.outcome is not None
        winners = [seat for seat in game.remaining if seat in game.outcome.winners]
        scores = game.outcome.scores or [0] * len(game.players)
        rank_keys = [
            (self.dropout_seqs.get(seat, inf), seat in winners, scores[seat])
            for seat in range(len(game.players))
        ]
        return {
            "winners": [game.players[seat] for seat in winners],
            "ranks": {
                name: 1 + sum([other_key > key for other_key in rank_keys])
                for name, key in zip(game.players, rank_keys, strict=True)
            },
            "reason": self.end_reason or ("win" if winners else "draw"),
        }

    def _apply_action(self, cause: ActionInput, at: float) -> list[JournalEntry]:
        game, seat = self.game, cause.seat
        action = self.game_type.get_action(cause.action_type)
        options = action.options
        try:
            arguments = astuple(action.schema.validate_data(cause.fields))
        except Refusal as error:
            # If the game sets `how_to_type`, its `how_to_move` applies only to programs.
            if game.how_to_type:
                raise error.add_hint(game.how_to_move) from None
            message = f"{error.message} {game.how_to_move}".strip()
            raise Refusal(error.code, message, error.hint) from None
        if not options.any_time:
            self.check_turn(seat)
        previous_turn = list(game.turn) if options.live else None
        self.returned_fields = action.method(game, seat, *arguments)
        entry = self._create_action_entry(cause, self.returned_fields, options.secret)
        if previous_turn is not None:
            self._check_live_action(cause.action_type, previous_turn)
            entry.command = "game.live"
            return [entry]
        self.last_action_seqs[seat] = self.seq + 1
        if self.draw_offers:
            # An action declines the other seats' offers, and keeps the acting seat's.
            self.draw_offers = (seat,) if seat in self.draw_offers else ()
        return self._finalize_entries([entry], at, None if options.any_time else seat)

    def _create_action_entry(
        self, cause: ActionInput, returned_fields: JsonObject | None, is_secret: bool
    ) -> JournalEntry:
        data, fields = (
            {"type": cause.action_type, "player": self.game.players[cause.seat]},
            cause.fields,
        )
        if is_secret:
            fields = {name: Secret({cause.seat: value}) for name, value in fields.items()}
        elif not returned_fields:
            return JournalEntry("game.action", data | fields)
        if returned_fields and not isinstance(returned_fields, dict):
            type_name = type(returned_fields).__name__
            raise TypeError(f"{cause.action_type} must return a dict or None, not {type_name}")
        return _create_entry("game.action", data, fields | (returned_fields or {}))

    def _check_live_action(self, action_type: str, previous_turn: list[int]) -> None:
        """A live action is not stored, so it must have no effect that a replay would need."""
        game, context = self.game, self.game.execution_context
        has_effects = context.random or context.announcements or context.timers
        if has_effects or game.outcome or list(game.turn) != previous_turn:
            raise RuntimeError(
                f"the live action {action_type} must not use random, announce or timers, "
                "change the turn, or declare a result"
            )

    def _apply_server_input(
        self, cause: DrawOfferInput | DropOutInput | JoinInput | HostTransferInput | TimerInput
    ) -> list[JournalEntry]:
        match cause:
            case DrawOfferInput(seat):
                return [self._apply_draw_offer(seat)]
            case DropOutInput():
                return self._apply_dropout(cause)
            case JoinInput():
                return [self._apply_join(cause)]
            case HostTransferInput(seat):
                return [self._apply_host_transfer(seat)]
            case TimerInput():
                return [self._apply_timer(cause)]

    def _apply_draw_offer(self, seat: int) -> JournalEntry:
        if self.game_type.is_persistent:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, "This game has no draws.", "To go, send lobby.leave."
            )
        if seat in self.draw_offers:
            raise Refusal(ErrorCode.WRONG_STATE, "You have offered a draw. Wait for the answer.")
        self.draw_offers += (seat,)
        self.last_action_seqs[seat] = self.seq + 1
        if len(self.draw_offers) == len(self.game.remaining):
            self.game.outcome = Outcome(())
        return JournalEntry("game.action", {"type": "draw", "player": self.game.players[seat]})

    def _apply_dropout(self, cause: DropOutInput) -> list[JournalEntry]:
        game, is_persistent = self.game, self.game_type.is_persistent
        game.out = game.out.union(cause.seats)
        self.dropout_seqs.update(dict.fromkeys(cause.seats, self.seq))
        self.draw_offers = ()
        remaining = game.remaining
        min_player_count = 1 if is_persistent else min(2, game.min_players)
        if len(remaining) < min_player_count or (cause.skip_game and not is_persistent):
            game.outcome = Outcome(remaining)
            if len(remaining) == 1 and not cause.skip_game and not game.could_win(remaining[0]):
                game.outcome = Outcome(())
                # With no winner, "abandoned" would mean that every player was absent.
                self.end_reason = "draw" if cause.reason == "abandoned" else None
                self.dropout_seqs.update(dict.fromkeys(remaining, self.seq))  # For equal ranks.
        else:
            skip_eliminated_seats(game)
            for seat in cause.seats:
                if not cause.skip_game and not game.outcome:
                    game.dropped_out(seat)
        if game.outcome:
            self.end_reason = self.end_reason or cause.reason
        names = [game.players[seat] for seat in cause.seats]
        if cause.reason == "resign":
            self.last_action_seqs[cause.seats[0]] = self.seq + 1
            return [JournalEntry("game.action", {"type": "resign", "player": names[0]})]
        if game.outcome:
            return []  # game.over reports the dropout.
        data = {"type": "dropped_out", "players": names, "reason": cause.reason}
        return [JournalEntry("game.event", data)]

    def _apply_join(self, cause: JoinInput) -> JournalEntry:
        game: Any = self.game
        for seat, name in cause.renamed.items():
            game.players[seat] = name
        if cause.seat == len(game.players):
            game.players.append(cause.name)
        game.out -= {cause.seat}
        self.dropout_seqs.pop(cause.seat, None)
        game.joined(cause.seat)
        data: JsonObject = {"type": "joined", "players": [cause.name]}
        if cause.renamed:
            data["seats"] = list(game.players)
        return JournalEntry("game.event", data)

    def _apply_host_transfer(self, seat: int) -> JournalEntry:
        game: Any = self.game
        game.handed_over(seat)
        return JournalEntry("game.event", {"type": "handed_over", "players": [game.players[seat]]})

    def _apply_timer(self, cause: TimerInput) -> JournalEntry:
        self.deadlines.pop(cause.name, None)
        fields = None if cause.skip_game else self.game.timer_fired(cause.name)
        return _create_entry("game.event", {"type": "timer", "name": cause.name}, fields or {})

    def _finalize_entries(
        self, entries: list[JournalEntry], at: float, moved_seat: int | None
    ) -> list[JournalEntry]:
        """Apply the game's side effects, then set each entry's seq, time, turn and clocks."""
        game, context = self.game, self.game.execution_context
        for event_type, fields in context.announcements:
            entries.append(_create_entry("game.event", {"type": event_type}, fields))
        for name, seconds in context.timers:
            if seconds is None:
                self.deadlines.pop(name, None)
            else:
                self.deadlines[name] = at + seconds
        context.announcements = context.timers = ()
        if game.out:
            if knocked_out := sorted(game.out - self.dropout_seqs.keys()):
                self.dropout_seqs.update(dict.fromkeys(knocked_out, self.seq))
                self.draw_offers = ()
            skip_eliminated_seats(game)
        turn = self.get_turn_names()
        if self.clocks:
            self.clocks.apply_input(at, () if game.outcome else game.turn, moved_seat)
        for entry in entries:
            entry.at, data = at, entry.data
            data["seq"] = self.seq = self.seq + 1
            data["turn"] = turn
            if self.clocks:
                data |= self.get_clock_fields(at)
        return entries


def create_input(
    game_type: GameType, seat: int, action_type: str, fields: JsonObject
) -> ActionInput | DrawOfferInput | DropOutInput:
    """Return the input for a new game.action request, with the action's `new_defaults` added."""
    if action_type not in SERVER_ACTIONS:
        defaults = game_type.new_defaults.get(action_type)
        return ActionInput(seat, action_type, defaults | fields if defaults else fields)
    if fields:
        field_name = quote_text(next(iter(fields)))
        raise Refusal(ErrorCode.BAD_DATA, f"A {action_type} has no field {field_name}.")
    return DropOutInput([seat], "resign") if action_type == "resign" else DrawOfferInput(seat)


def get_player_view(game_type: GameType, game: Game, seat: int | None) -> JsonObject:
    """Return the field `view` for `seat`, and `legal` if the game lists its moves."""
    player_view: JsonObject = {"view": game.view(seat)}
    if not game_type.lists_moves:
        return player_view
    if seat is None or game.outcome or seat not in game.turn:
        player_view["legal"] = []
    elif (legal_moves := game.legal_moves(seat)) is not None:
        player_view["legal"] = legal_moves
    return player_view


def skip_eliminated_seats(game: Game) -> None:
    if game.turn and game.out.issuperset(game.turn):
        game.end_turn()
    game.turn = [seat for seat in game.turn if seat not in game.out]


def _create_entry(command: str, data: JsonObject, fields: JsonObject) -> JournalEntry:
    """Add the public `fields` to `data`, and group the Secret ones by seat."""
    private: dict[int, JsonObject] = {}
    for name, value in fields.items():
        if name in SERVER_FIELDS:
            raise ValueError(f"the field name '{name}' is reserved")
        if isinstance(value, Secret):
            for seat, secret in value.values.items():
                # The key must be a plain int, or the stored entry could not be decoded.
                private.setdefault(seat.__index__(), {})[name] = secret
        else:
            data[name] = value
    return JournalEntry(command, data, private or None)
