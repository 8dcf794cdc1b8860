"""All competitions. A running one has a runner, and the others are read from the store."""

from msgspec.structs import replace

from gamesrv.core.competitions.runner import CompetitionEnvironment, CompetitionRunner
from gamesrv.core.competitions.schedule import count_games
from gamesrv.core.competitions.standings import format_standings
from gamesrv.core.identity.accounts import AccountService
from gamesrv.core.identity.session import Session
from gamesrv.core.lobby.results import ResultRecorder
from gamesrv.core.rooms.room import Room
from gamesrv.core.rooms.room_settings import check_rated_players
from gamesrv.model.records import CompetitionRecord, FinishedRecord, Player, RoomSettings
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal
from gamesrv.protocol.wire import JsonObject
from gamesrv.store.interface import LoadedState
from gamesrv.util.clocks import ServerClock

# The standings of this many fit in a line, whatever their names.
MAX_ENTRANTS = 256
MAX_GAMES = 100_000


class CompetitionService:
    def __init__(
        self,
        environment: CompetitionEnvironment,
        state: LoadedState,
        clock: ServerClock,
        accounts: AccountService,
        results: ResultRecorder,
    ) -> None:
        """The competitions' rooms must have been restored."""
        self._environment = environment
        self._clock = clock
        self._accounts = accounts
        self.running: dict[int, CompetitionRunner] = {}
        self._damaged: dict[int, CompetitionRunner] = {}
        """Those with an unknown result. They stay paused until they are cancelled."""
        for competition_id, record in state.competitions.items():
            games = state.pairings.get(competition_id, {})
            runners = (
                self._damaged if competition_id in state.damaged_competitions else self.running
            )
            runners[competition_id] = CompetitionRunner(
                environment, competition_id, record, games, runners.pop
            )
        if self.running:
            environment.scheduler.call_later(0, self._reconcile_results)
        for runner in self.running.values():
            runner.start()
        environment.sessions.presence_changed.connect(self._update_presence)
        environment.suspended.match_aborted.connect(self._reconcile_results)
        results.match_finished.connect(self._record_result)

    async def arrange_match(self, settings: RoomSettings, names: list[str]) -> Room:
        """Start a match between connected players, seated in the order of `names`."""
        environment, players = self._environment, await self._get_players(settings, names)
        game_type = environment.games.get_game_type(settings.game)
        min_count, max_count = game_type.rules.min_players, game_type.rules.max_players
        if not min_count <= len(players) <= max_count:
            seats = f"{min_count} to {max_count}" if min_count < max_count else max_count
            raise Refusal(ErrorCode.BAD_DATA, f"{game_type.name} is for {seats} players.")
        sessions = environment.sessions.get_sessions(player.id for player in players)
        connected_ids = [session.player.id for session in sessions if session.connection]
        if absent_names := [player.name for player in players if player.id not in connected_ids]:
            raise Refusal(ErrorCode.WRONG_STATE, f"Not connected: {', '.join(absent_names)}.")
        room = environment.room_service.arrange_room(game_type, settings, sessions)
        environment.room_service.start_match(room)
        return room

    async def start_competition(
        self, settings: RoomSettings, names: list[str], cycles: int, wait_seconds: float
    ) -> int:
        if not 2 <= len(names) <= MAX_ENTRANTS:
            raise Refusal(ErrorCode.BAD_DATA, f"A competition is for 2 to {MAX_ENTRANTS} players.")
        if (game_count := count_games(len(names), cycles)) > MAX_GAMES:
            message = f"That makes {game_count:,} games, and the limit is {MAX_GAMES:,}."
            raise LimitExceededError("competition-games", message)
        environment, players = self._environment, await self._get_players(settings, names)
        game_type = environment.games.get_game_type(settings.game)
        if (
            game_type.is_persistent
            or not game_type.rules.min_players <= 2 <= game_type.rules.max_players
        ):
            raise Refusal(ErrorCode.NOT_ALLOWED, f"{game_type.name} is not a contest between two.")
        if guests := [player.name for player in players if not player.is_account]:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, f"A competition is for accounts, unlike {guests[0]}."
            )
        name, now = (
            settings.name or f"{game_type.name.capitalize()} round robin",
            self._clock.get_unix_time(),
        )
        record = CompetitionRecord(
            name, replace(settings, name=name), players, cycles, wait_seconds, now
        )
        competition_id = environment.store.allocate_id("competition")
        environment.store.save_competition(competition_id, record)
        self.running[competition_id] = CompetitionRunner(
            environment, competition_id, record, {}, self.running.pop
        )
        self.running[competition_id].start()
        return competition_id

    async def cancel_competition(self, competition_id: int) -> None:
        if runner := self.running.get(competition_id) or self._damaged.get(competition_id):
            return runner.cancel()
        await self.get_record(competition_id)
        raise Refusal(ErrorCode.WRONG_STATE, f"Competition {competition_id} has ended already.")

    async def get_record(self, competition_id: int) -> CompetitionRecord:
        if competition_id in self.running:
            return self.running[competition_id].record
        if record := (await self._environment.store.list_competitions(competition_id, 1)).get(
            competition_id
        ):
            return record
        raise Refusal(ErrorCode.NO_SUCH_MATCH, f"There is no competition {competition_id}.")

    def get_summary(self, competition_id: int, record: CompetitionRecord) -> JsonObject:
        runner = self.running.get(competition_id)
        stall = runner.describe_stall() if runner else None
        if competition_id in self._damaged:
            stall = "The record of one of its games is damaged. The operator can cancel it."
        return ({"stalled": stall} if stall else {}) | {
            "competition": competition_id,
            "name": record.name,
            "game": record.settings.game,
            "status": record.status,
            "started": int(record.started),
            "clock": record.settings.clock,
            "played": runner.played_count if runner else record.played,
            "games": count_games(len(record.players), record.cycles),
        }

    def get_standings(self, competition_id: int, record: CompetitionRecord) -> list[JsonObject]:
        runner = self.running.get(competition_id)
        return runner.get_standings() if runner else format_standings(record.standings)

    async def _get_players(self, settings: RoomSettings, names: list[str]) -> list[Player]:
        players: list[Player] = []
        for name in names:
            if (player := await self._accounts.find_player(name)) is None:
                raise Refusal(ErrorCode.NO_SUCH_PLAYER, f"No account or guest is called {name}.")
            if player in players:
                raise Refusal(ErrorCode.BAD_DATA, f"{player.name} is named twice.")
            players.append(player)
        check_rated_players(settings, players)
        return players

    def _reconcile_results(self) -> None:
        for runner in list(self.running.values()):
            self._environment.scheduler.start_task(runner.reconcile_results())

    def _update_presence(self, session: Session) -> None:
        for runner in self.running.values():
            runner.update_presence(session.player.id)

    def _record_result(self, record: FinishedRecord, result: JsonObject) -> None:
        if record.settings.pairing and (runner := self.running.get(record.settings.pairing[0])):
            runner.record_result(record.settings.pairing[1], result)
