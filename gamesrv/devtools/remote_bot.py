"""Runs a built-in bot as a client of any server, with only the information that a client has."""

import sys
from collections.abc import Callable
from contextlib import suppress
from math import inf
from random import Random

from twisted.internet.defer import CancelledError, Deferred, DeferredList, FirstError, TimeoutError
from twisted.internet.threads import deferToThread

from gamesrv.client import Client, ClientError, ConnectionLost, Event, Refused, Turn
from gamesrv.devtools.findings import CheckError
from gamesrv.model.journal import ActionInput
from gamesrv.model.records import RoomSettings
from gamesrv.protocol.wire import JsonObject, normalize_json
from gamesrv.rules.executor import GameExecutor
from gamesrv.rules.game_types import GAME_ERRORS, GameRegistry, GameType
from gamesrv.rules.move_request import MoveRequest, compute_move, create_move_request
from gamesrv.util.quoting import escape_text
from gamesrv.util.text_format import WIN_REASON_SUFFIXES

LOGOUT_TIMEOUT_SECONDS = 2


class MoveSelector:
    def __init__(self, game_type: GameType, level: str) -> None:
        self.game_type = game_type
        self._level = level
        self._random = Random()

    def select_random_action(self, turn: Turn) -> JsonObject:
        if not turn.legal:
            return {"type": "resign"}
        return {"type": "move", "move": self._random.choice(turn.legal)}

    async def select_action(self, turn: Turn) -> JsonObject:
        if turn.game != self.game_type.name or (self._level == "random" and turn.legal):
            return self.select_random_action(turn)
        request = await self._create_request(turn)
        if request is None:
            return self.select_random_action(turn)
        result = deferToThread(compute_move, GameRegistry([self.game_type]), request, self._random)
        if turn.seconds is not None and turn.legal:
            result.addTimeout(turn.seconds / 2, turn.client.reactor)
        try:
            return dict(normalize_json(await result))
        except TimeoutError:
            return self.select_random_action(turn)
        except CancelledError:
            raise
        except GAME_ERRORS as error:
            detail = CheckError.from_exception(error, "bot")
            print(f"The bot failed, so it plays a random move:\n{detail}", file=sys.stderr)
            return self.select_random_action(turn)

    async def _create_request(self, turn: Turn) -> MoveRequest | None:
        name, time_left = turn.client.player, inf if turn.seconds is None else turn.seconds
        if self.game_type.has_own_bot:
            return MoveRequest(turn.game, turn.seat, name, turn.view, turn.legal, None, 0, 0)
        executor = self._replay_history(turn, await turn.client.history(turn.match))
        if executor is None:
            return None
        player_view = {"view": turn.view, "legal": turn.legal}
        return create_move_request(executor, turn.seat, self._level, player_view, time_left)

    def _replay_history(self, turn: Turn, history: list[Event]) -> GameExecutor | None:
        """Rebuild the state for the search. Returns None if the actions do not reproduce `turn`."""
        with suppress(*GAME_ERRORS):
            settings = RoomSettings(turn.game, turn.options, invite="")
            executor = GameExecutor(self.game_type, turn.players, settings, seed=bytes(32))
            for data in (event.data for event in history if event.command == "game.action"):
                if action := self.game_type.actions.get(data["type"]):
                    seat = turn.players.index(data["player"])
                    fields = {name: data[name] for name in action.schema.fields if name in data}
                    executor.apply_input(ActionInput(seat, data["type"], fields), 0)
            game = executor.game
            if normalize_json(game.view(turn.seat)) == turn.view and turn.seat in game.turn:
                return executor
        return None


class RemoteBot:
    def __init__(
        self, client: Client, selector: MoveSelector, write_line: Callable[[str], object]
    ) -> None:
        self._client = client
        self._selector = selector
        self._write_line = write_line

    async def run(self, match_count: int | None, joins_quick_matches: bool) -> None:
        """Play until `match_count` matches are over, an error or cancellation. Then log out."""
        coroutines = self._play_turns(), self._handle_events(match_count, joins_quick_matches)
        try:
            await DeferredList(
                map(Deferred.fromCoroutine, coroutines),
                fireOnOneCallback=True,
                fireOnOneErrback=True,
                consumeErrors=True,
            )
        except FirstError as error:
            error.subFailure.raiseException()
        finally:
            with suppress(ClientError, TimeoutError):
                logout = Deferred.fromCoroutine(self._client.log_out())
                await logout.addTimeout(LOGOUT_TIMEOUT_SECONDS, self._client.reactor)

    async def _play_turns(self) -> None:
        async for turn in self._client.turns():
            try:
                await _send_action(turn, await self._selector.select_action(turn))
            except Refused as error:
                self._write_line(f"{turn.match}: {error}")
                await _send_action(turn, self._selector.select_random_action(turn))

    async def _handle_events(self, match_count: int | None, joins_quick_matches: bool) -> None:
        client, game = self._client, self._selector.game_type.name
        remaining_count = match_count or inf
        quick_match = await client.quick_match(game) if joins_quick_matches else None
        async for event in client.events():
            if event.command == "game.over":
                self._write_line(f"{event.match}: {format_result(event.data, client.player)}")
                if (remaining_count := remaining_count - 1) <= 0:
                    return
            elif event.command in ("client.disconnected", "client.reconnected"):
                self._write_line(event.command.removeprefix("client.").capitalize())
            else:
                await self._reply_to_offer(event)
            if joins_quick_matches and _is_match_ended(quick_match, event):
                quick_match = await client.quick_match(game)

    async def _reply_to_offer(self, event: Event) -> None:
        # An offer can be withdrawn at any time, and an open one is resent after a reconnect.
        with suppress(Refused, ConnectionLost):
            if event.command == "lobby.rematch":
                await self._client.ask("lobby.accept", event.data["match"])
            elif event.command == "lobby.challenged":
                can_play = event.data["game"] == self._selector.game_type.name
                await self._client.ask("lobby.accept" if can_play else "lobby.decline", event.match)


def format_result(result: JsonObject, player: str) -> str:
    """Describe the data of game.over from the perspective of `player`."""
    opponents = escape_text(", ".join(name for name in result["ranks"] if name != player), 200)
    winners, reason = result["winners"], result["reason"]
    against = f" against {opponents}" if opponents else ""
    if winners:
        verb = "won" if player in winners else "lost"
        return f"{verb}{against}{WIN_REASON_SUFFIXES.get(reason, '')}"
    if reason in ("aborted", "abandoned"):
        return f"the match{against} was {reason}"
    return f"drew{against}" if opponents else "finished"


async def _send_action(turn: Turn, action: JsonObject) -> None:
    await turn.act(action.pop("type"), **action)


def _is_match_ended(match: str | None, event: Event) -> bool:
    if event.command == "client.reconnected":
        return match not in event.data["matches"]
    return event.match == match and event.command in ("game.over", "lobby.closed")
