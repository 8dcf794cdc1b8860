"""Stores a finished match, with its ratings and its players' unseen results, in one commit."""

from collections import Counter

from gamesrv.core.identity.rating_model import Evidence
from gamesrv.core.identity.ratings import RatingService
from gamesrv.core.matches.match import Match
from gamesrv.core.rooms.room import Room
from gamesrv.core.scheduler import Scheduler
from gamesrv.model.journal import decode_entry
from gamesrv.model.records import FinishedRecord
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.game_types import SERVER_ACTIONS
from gamesrv.settings import Settings
from gamesrv.store.interface import Store
from gamesrv.util.clocks import ServerClock
from gamesrv.util.signals import Signal

# A match that is cut short before any player has made this many moves shows no player's skill.
MIN_MOVE_COUNT = 3


class ResultRecorder:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        clock: ServerClock,
        scheduler: Scheduler,
        ratings: RatingService,
    ) -> None:
        self._store = store
        self._settings = settings
        self._clock = clock
        self._scheduler = scheduler
        self._ratings = ratings
        self.match_finished = Signal[[FinishedRecord, JsonObject]]()
        """Emitted with the data of game.over. Observers write into the same commit."""

    def prepare_match(self, room: Room) -> None:
        if room.settings.rated:
            self._ratings.start_match(
                room.settings.game, [member.player for member in room.members]
            )

    def record_result(self, room: Room, match: Match, result: JsonObject) -> None:
        host, sessions = room.host, room.get_sessions()
        record = FinishedRecord(
            settings=room.settings,
            players=[member.player for member in room.members],
            seed=match.seed,
            seq=match.journal.seq,
            last_action_seqs=match.last_action_seqs,
            ended=self._clock.get_unix_time(),
            started=room.start_time,
            watchers=list(room.spectators),
            host=host.player.id if host else None,
            kicked=room.kicked_ids,
        )
        self._store.save_finished(room.number, record)
        for player in record.players if room.settings.is_open else ():
            if player.is_account:
                self._store.add_played(player.id, room.number)

        def send_ratings(changes: list[JsonObject]) -> None:
            event = Event(room.id, "lobby.rated", {"ratings": changes})
            for session in sessions:
                session.send(event)

        if room.settings.rated:
            game, evidence = room.settings.game, _classify_result(match, result)
            self._scheduler.start_task(
                self._ratings.finish_match(game, record.players, result, evidence, send_ratings)
            )
        self.match_finished.emit(record, result)
        for session in sessions:
            if session.player.bot is None:
                session.add_unseen_result(room.number, self._settings.rooms_per_player)


def _classify_result(match: Match, result: JsonObject) -> Evidence | None:
    """Return None if the result does not count."""
    if result["reason"] in ("aborted", "abandoned") and not result["winners"]:
        return None
    executor = match.executor
    is_agreed_draw = 0 < len(executor.draw_offers) == len(executor.game.remaining)
    if executor.end_reason is None and not is_agreed_draw:
        return Evidence.PLAYED_OUT
    move_counts = Counter(
        entry.data["player"]
        for entry in map(decode_entry, match.journal.recent)
        if entry.command == "game.action" and entry.data["type"] not in SERVER_ACTIONS
    )
    if len(move_counts) < len(executor.game.players):
        return None
    if max(move_counts.values()) < MIN_MOVE_COUNT:
        return Evidence.CUT_SHORT
    return Evidence.AGREED_DRAW if is_agreed_draw else Evidence.PLAYED_OUT
