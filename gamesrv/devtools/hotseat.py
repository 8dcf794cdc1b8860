"""The interpreter of `gamesrv try-game`, in which one user plays every seat."""

import re
import textwrap
from collections.abc import Callable
from random import Random

from msgspec import DecodeError
from msgspec.json import decode

from gamesrv.api import Unfinished
from gamesrv.devtools.recording import MatchConfig, get_player_name, parse_seat_change
from gamesrv.devtools.simulator import MatchSimulator
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject, encode, normalize_json
from gamesrv.rules.action_parser import format_usage, parse_action
from gamesrv.rules.game_types import GameRegistry, GameType
from gamesrv.rules.move_request import compute_move, create_move_request
from gamesrv.rules.text_renderer import format_action, format_move_labels
from gamesrv.util.text_format import format_value

# The steps in a check-game report are valid input, including their numbers.
_STEP_NUMBER = re.compile(r"^\d+\. (?=p\d|the timer)")
_JSON_ACTION = re.compile(r"(?:(p\d+) )?(\{.*)")
_SEAT_CHANGE = re.compile(r"p(\d{1,3}) (.*)")
_HELP = """\
  A MOVE     As a player would type it, or an action in JSON
  moves      List the legal moves
  as SEAT    View and act as another seat, such as p1, or as spectator
  view       Show the view as JSON
  bot        Let the bot make this move
  wait       Fire the next timer
  p1 leaves  Or: p1 resigns, p1 runs out of time, p1 joins
  undo       Undo the last action
  resign, draw, quit"""


class HotSeat:
    def __init__(
        self, game_type: GameType, config: MatchConfig, write_line: Callable[[str], object]
    ) -> None:
        self._game_type = game_type
        self._write_line = write_line
        self._simulator = simulator = MatchSimulator(game_type, config)
        self._random = Random(config.seed)
        self._seat: int | None = 0
        self._pending_lines: list[str] = []
        """The lines of an action for which the game has raised Unfinished."""
        usages = ", ".join(format_usage(game_type, name) for name in game_type.actions)
        instructions = game_type.how_to_type or f"Actions: {usages}"
        self._commands: dict[str, Callable[[], object]] = {
            "help": lambda: write_line(f"{instructions}\n{_HELP}"),
            "moves": lambda: write_line(", ".join(self._get_move_labels()) or instructions),
            "view": lambda: write_line(encode(simulator.view(self._seat)).decode()),
            "bot": self._play_bot_move,
            "wait": lambda: self._run_step(simulator.wait),
            "undo": self._undo_step,
        }
        write_line(instructions)
        self._show_entries(0)

    @property
    def prompt(self) -> str:
        return f"{'spectator' if self._seat is None else get_player_name(self._seat)}> "

    def handle_line(self, line: str) -> None:
        """Rejections and the game's exceptions propagate, and leave the match unchanged."""
        line = _STEP_NUMBER.sub("", " ".join(line.split()))
        command = line.lower()
        game_words = (*self._game_type.actions, *self._get_move_labels())
        is_game_input = self._pending_lines or command in game_words
        if command in self._commands and (command == "help" or not is_game_input):
            self._commands[command]()
        elif command.startswith("as "):
            self._seat, self._pending_lines = self._parse_seat(command.removeprefix("as ")), []
            self._show_view()
        elif match := _JSON_ACTION.fullmatch(line):
            self._seat = self._parse_seat(match[1]) if match[1] else self._seat
            self._apply_action(_decode_action(match[2]))
        elif command.startswith("the timer "):
            self._commands["wait"]()
        elif (match := _SEAT_CHANGE.fullmatch(command)) and (
            step := parse_seat_change(int(match[1]), match[2])
        ):
            self._run_step(lambda: self._simulator.apply_seat_change(step))
        elif line:
            self._handle_typed_action(line)

    def _handle_typed_action(self, line: str) -> None:
        seat = self._get_acting_seat()
        player_view = self._simulator.get_player_view(seat)
        try:
            action = parse_action(self._game_type, self._pending_lines, line, player_view)
        except Unfinished as prompt:
            self._pending_lines.append(line)
            self._write_line(str(prompt))
            return
        if action is None:
            self._simulator.executor.check_turn(seat)
            raise Refusal(ErrorCode.ILLEGAL_MOVE, "There is no move to make now.")
        self._apply_action(action)

    def _apply_action(self, action: JsonObject) -> None:
        fields, seat = dict(action), self._get_acting_seat()
        action_type = str(fields.pop("type", "move"))
        self._run_step(lambda: self._simulator.act(seat, action_type, **fields))

    def _play_bot_move(self) -> None:
        seat, level = self._get_acting_seat(), self._game_type.validate_bot_level(None)
        executor = self._simulator.executor
        executor.check_turn(seat)
        player_view = self._simulator.get_player_view(seat)
        if request := create_move_request(executor, seat, level, player_view, time_left=60):
            action = compute_move(GameRegistry([self._game_type]), request, self._random)
            self._apply_action(normalize_json(action))
        elif player_view.get("legal"):
            self._apply_action({"type": "move", "move": self._random.choice(player_view["legal"])})

    def _undo_step(self) -> None:
        if not self._simulator.steps:
            raise Refusal(ErrorCode.WRONG_STATE, "There is nothing to undo.")
        self._simulator.rewind_match(len(self._simulator.steps) - 1)
        self._show_entries(len(self._simulator.entries))

    def _run_step(self, apply_step: Callable[[], object]) -> None:
        entry_count = len(self._simulator.entries)
        apply_step()
        self._show_entries(entry_count)

    def _show_entries(self, start_index: int) -> None:
        """Switch to the seat that has the turn, and show it the new entries and its view."""
        simulator, self._pending_lines = self._simulator, []
        if simulator.game.turn and self._seat not in simulator.game.turn and not simulator.result:
            self._seat = simulator.game.turn[0]
        for entry in simulator.entries[start_index:]:
            data = normalize_json(entry.get_visible_data(self._seat))
            prefix = f"{data['player']}: " if "player" in data else ""
            self._write_line(f"{prefix}{format_action(self._game_type, data)}")
        self._show_view()
        if result := simulator.result:
            winners, ranks = result["winners"], format_value(result["ranks"])
            outcome = f"Won by {format_value(winners)}" if winners else "No winner"
            self._write_line(f"{outcome} ({result['reason']}). Ranks: {ranks}.")

    def _show_view(self) -> None:
        drawing = self._game_type.rules.draw_view(self._simulator.view(self._seat), self._seat)
        self._write_line(f"\n{textwrap.indent(drawing, '  ')}\n")

    def _parse_seat(self, text: str) -> int | None:
        players = self._simulator.game.players
        seats: dict[str, int | None] = {"spectator": None}
        for seat in range(len(players)):
            seats |= {get_player_name(seat): seat, str(seat): seat}
        if text not in seats:
            message = f"The seats are {format_value(players)} and spectator."
            raise Refusal(ErrorCode.BAD_DATA, message)
        return seats[text]

    def _get_acting_seat(self) -> int:
        if self._simulator.result:
            raise Refusal(ErrorCode.WRONG_STATE, "The match is over. Type undo or quit.")
        if self._seat is None:
            raise Refusal(ErrorCode.NOT_IN_MATCH, "A spectator cannot act. Type: as p0")
        return self._seat

    def _get_move_labels(self) -> list[str]:
        legal_moves = self._simulator.get_player_view(self._seat).get("legal", [])
        return format_move_labels(self._game_type, legal_moves)


def _decode_action(text: str) -> JsonObject:
    try:
        return decode(text, type=JsonObject)
    except DecodeError as error:
        raise Refusal(ErrorCode.BAD_DATA, f"That is not one JSON object: {error}") from None
