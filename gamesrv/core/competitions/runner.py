"""Runs one round robin: starts each game that is due, and forfeits absent players."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import attrs
from msgspec.structs import replace

from gamesrv.core.competitions.schedule import Pairing, Schedule, count_games
from gamesrv.core.competitions.standings import (
    FORFEIT,
    add_result,
    compute_scores,
    format_standings,
)
from gamesrv.core.expiry import ExpiryQueue
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.room_service import RoomService
from gamesrv.core.lobby.suspended_matches import SuspendedMatches
from gamesrv.core.matches.finished_match import FinishedMatch
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.scheduler import Scheduler
from gamesrv.model.records import CompetitionRecord, PairingRecord, Standing, format_match_id
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.game_types import GameRegistry
from gamesrv.store.interface import DamagedRowError, Store


@attrs.frozen
class CompetitionEnvironment:
    """What all competitions share."""

    store: Store
    games: GameRegistry
    scheduler: Scheduler
    sessions: SessionRegistry
    rooms: RoomRegistry
    room_service: RoomService
    suspended: SuspendedMatches


class CompetitionRunner:
    """A player is an index into the record's list."""

    def __init__(
        self,
        environment: CompetitionEnvironment,
        competition_id: int,
        record: CompetitionRecord,
        games: dict[int, PairingRecord],
        on_finished: Callable[[int], object],
    ) -> None:
        """It writes nothing until `start`. `games` are those that have started, by number."""
        self._environment = environment
        self._id = competition_id
        self._on_finished = on_finished
        self.record = record
        self._indexes = {player.id: index for index, player in enumerate(record.players)}
        finished = {number: game for number, game in games.items() if game.reason}
        self._running = {number: game for number, game in games.items() if not game.reason}
        self._schedule = Schedule(len(record.players), record.cycles, finished)
        self.played_count = len(finished)
        self._standings = {player.name: Standing(player.name) for player in record.players}
        for game in finished.values():
            add_result(self._standings, game)
        self._awaited = ExpiryQueue[int](
            environment.scheduler, record.wait_seconds, self._mark_absent
        )
        self._absent: set[int] = set()
        self._review_queue: dict[int, None] = {}
        self._is_reviewing = False
        # After a restart, a clock of a few seconds would run out before any player had reconnected.
        self._paused = {
            room.settings.pairing[1]: room.match
            for room in environment.rooms.by_id.values()
            if room.match and room.settings.pairing and room.settings.pairing[0] == competition_id
        }
        for match in self._paused.values():
            match.timer.pause()

    def start(self) -> None:
        for player in self.record.players:
            self.update_presence(player.id)

    def get_standings(self) -> list[JsonObject]:
        """With each player's current match, and whether the player is connected."""
        details: dict[str, JsonObject] = {name: {} for name in self._standings}
        for game in self._running.values():
            for name in game.players:
                details[name]["match"] = _get_match_id(game)
        for index, player in enumerate(self.record.players):
            details[player.name]["online"] = self._is_player_connected(index)
        return [row | details[row["player"]] for row in format_standings(self._standings.values())]

    def describe_stall(self) -> str | None:
        """Return what prevents the competition from continuing without the operator."""
        if (game := self.record.settings.game) not in self._environment.games.by_name:
            return f"The server has been started without the game {game}."
        match_ids = map(_get_match_id, self._running.values())
        if names := ", ".join(
            [each for each in match_ids if each in self._environment.suspended.by_id][:5]
        ):
            return f"The rules of {names} have changed. The operator can restore them, or abort."
        return None

    def update_presence(self, player_id: int) -> None:
        if (index := self._indexes.get(player_id)) is None:
            return
        if self._is_player_connected(index):
            self._awaited.discard(index)
            self._absent.discard(index)
        elif index not in self._absent and index not in self._awaited:
            self._awaited.restart_timeout(index)
        self._schedule_review(index)

    def record_result(self, number: int, result: JsonObject) -> None:
        game = self._running.pop(number)
        self._paused.pop(number, None)
        game.reason, game.scores = result["reason"], compute_scores(game.players, result)
        pairing = self._schedule.find_due_pairing(list(self._standings).index(game.players[0]))
        assert pairing is not None
        self._finish_game(pairing, game)

    async def reconcile_results(self) -> None:
        """Record the games whose matches have ended without this runner being notified."""
        environment = self._environment
        for number, game in list(self._running.items()):
            match_id = _get_match_id(game)
            if match_id in environment.rooms.by_id or match_id in environment.suspended.by_id:
                continue
            result: JsonObject = {"winners": [], "reason": "aborted"}
            with suppress(DamagedRowError):
                if match := await FinishedMatch.load(environment.store, game.match or 0):
                    result = match.get_result(None)
            await environment.scheduler.wait_until_running()
            if number in self._running and self.record.status == "running":
                self.record_result(number, result)

    def cancel(self) -> None:
        """Running matches continue, and do not count."""
        for match in self._paused.values():
            if not match.is_over:
                match.resume_timer()
        for number, game in self._running.items():
            self._environment.store.save_pairing(
                self._id, number, replace(game, reason="cancelled")
            )
        self._finish_competition("cancelled")

    def _mark_absent(self, index: int) -> None:
        self._absent.add(index)
        self._schedule_review(index)

    def _schedule_review(self, index: int) -> None:
        """Not synchronously, since this is called during other state changes."""
        self._review_queue[index] = None
        if not self._is_reviewing:
            self._is_reviewing = True
            self._environment.scheduler.start_loop(self._review_players())

    def _review_players(self) -> Iterator[None]:
        """In steps, since one absence can cause thousands of forfeits."""
        try:
            while self._review_queue and self.record.status == "running":
                del self._review_queue[index := next(iter(self._review_queue))]
                if pairing := self._schedule.find_due_pairing(index):
                    self._advance_game(pairing)
                yield
        finally:
            self._is_reviewing = False

    def _advance_game(self, pairing: Pairing) -> None:
        # No player forfeits a game that cannot be played.
        is_playable = self.record.settings.game in self._environment.games.by_name
        if not is_playable or any(index in self._awaited for index in pairing.seats):
            return
        first, second = (self.record.players[index] for index in pairing.seats)
        game = PairingRecord((first.name, second.name), pairing.round)
        if pairing.number in self._running:
            if match := self._paused.pop(pairing.number, None):
                match.resume_timer()
        elif self._absent.isdisjoint(pairing.seats):
            self._start_game(pairing, game, [first.id, second.id])
        else:
            first_score, second_score = (
                float(index not in self._absent) for index in pairing.seats
            )
            self._finish_game(
                pairing, replace(game, reason=FORFEIT, scores=(first_score, second_score))
            )

    def _start_game(self, pairing: Pairing, game: PairingRecord, player_ids: list[int]) -> None:
        environment = self._environment
        settings = replace(self.record.settings, pairing=(self._id, pairing.number))
        game_type, sessions = (
            environment.games.by_name[settings.game],
            environment.sessions.get_sessions(player_ids),
        )
        room = environment.room_service.arrange_room(game_type, settings, sessions)
        game = self._running[pairing.number] = replace(game, match=room.number)
        environment.store.save_pairing(self._id, pairing.number, game)
        environment.room_service.start_match(room)

    def _finish_game(self, pairing: Pairing, game: PairingRecord) -> None:
        self._environment.store.save_pairing(self._id, pairing.number, game)
        self._schedule.mark_finished(pairing)
        add_result(self._standings, game)
        self.played_count += 1
        if self.played_count == count_games(len(self.record.players), self.record.cycles):
            return self._finish_competition("over")
        for index in pairing.seats:
            self._schedule_review(index)
        return None

    def _finish_competition(self, status: str) -> None:
        record = self.record
        record.status, record.played, record.standings = (
            status,
            self.played_count,
            list(self._standings.values()),
        )
        self._environment.store.save_competition(self._id, record)
        for index in self._indexes.values():
            self._awaited.discard(index)
        self._on_finished(self._id)

    def _is_player_connected(self, index: int) -> bool:
        session = self._environment.sessions.by_player_id.get(self.record.players[index].id)
        return session is not None and session.connection is not None


def _get_match_id(game: PairingRecord) -> str:
    return format_match_id(game.match or 0)
