"""Computes a match's views. An error in the game costs a view, and never a move."""

from twisted.logger import Logger
from twisted.python.failure import Failure

from gamesrv.api import Game
from gamesrv.model.journal import JournalEntry
from gamesrv.protocol.wire import JsonObject, encode
from gamesrv.rules.executor import get_player_view
from gamesrv.rules.game_types import GAME_ERRORS, GameType

log = Logger()

# A player can trigger the same error repeatedly.
MAX_LOGGED_ERRORS_PER_MATCH = 3


class MatchViews:
    __slots__ = ("_error_count", "_game_type", "_match_id", "latest")

    def __init__(self, match_id: str, game_type: GameType) -> None:
        self._match_id = match_id
        self._game_type = game_type
        self._error_count = 0
        self.latest: dict[int | None, JsonObject | None] = {}
        """For a game that sends patches: the last view of each seat, or None for spectators."""

    def compute_view(self, game: Game, seat: int | None) -> JsonObject:
        """Return the fields `view` and `legal`."""
        sends_patches = self._game_type.sends_patches
        try:
            fields = get_player_view(self._game_type, game, seat)
            # Encoding a whole view of a game that sends patches would take too long.
            if not sends_patches:
                encode(fields)
        except GAME_ERRORS:
            self.log_game_error()
            fields = {"view": None}
        if sends_patches:
            self.latest[seat] = fields["view"]
        return fields

    def create_entry(self, game: Game, command: str, data: JsonObject, at: float) -> JournalEntry:
        """For game.start and game.over, which store every seat's view for the history."""
        public, private = self.compute_view(game, None), {}
        for seat in range(len(game.players)):
            if (fields := self.compute_view(game, seat)) != public:
                private[seat] = {k: v for k, v in fields.items() if v != public.get(k, ...)}
        return JournalEntry(command, data | public, private or None, at)

    def log_game_error(self, failure: Failure | None = None) -> None:
        """By default logs the exception that is being handled. Players never see it."""
        self._error_count += 1
        if self._error_count <= MAX_LOGGED_ERRORS_PER_MATCH:
            game, match_id = self._game_type.name, self._match_id
            log.failure("The game {game} failed in {match}", failure, game=game, match=match_id)
