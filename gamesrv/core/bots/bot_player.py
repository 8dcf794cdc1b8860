"""A bot's seat in a room. It has a session like any player's, and gets the same events."""

import random
from itertools import count
from math import inf
from typing import Protocol

import attrs
from twisted.internet.defer import CancelledError, Deferred

from gamesrv.core.identity.session import Session
from gamesrv.core.matches.match import Match
from gamesrv.core.rooms.room import Member, Room
from gamesrv.core.scheduler import Scheduler
from gamesrv.model.records import Player, SessionRecord
from gamesrv.protocol.errors import Refusal
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject, normalize_json
from gamesrv.rules.game_types import GAME_ERRORS
from gamesrv.rules.move_request import MoveRequest, create_move_request
from gamesrv.store.interface import Store


class MoveProvider(Protocol):
    def __call__(self, request: MoveRequest, opponent: tuple[str, int], /) -> Deferred[JsonObject]:
        """Compute an action outside the reactor. Cancelling the Deferred discards the request.

        Requests are served round-robin by `opponent`: an address key, and within that a player id.
        """


@attrs.define
class BotFactory:
    _store: Store
    _scheduler: Scheduler
    _move_provider: MoveProvider

    def create_player(self, room: Room, level: str) -> Player:
        # No human's name has a colon, so none can impersonate a bot.
        names = (f"bot:{level}" + (f":{number}" if number > 1 else "") for number in count(1))
        taken_names = {member.player.name for member in room.members}
        name = next(name for name in names if name not in taken_names)
        return Player(self._store.allocate_id("player"), name, bot=level)

    def add_bot(self, room: Room, player: Player) -> None:
        member = room.add_member(player)
        member.is_ready = True
        self.attach_bot(member)

    def attach_bot(self, member: Member) -> None:
        member.attach_session(session := Session(self._store, SessionRecord(member.player)))
        session.connection = bot = BotPlayer(member, self._scheduler, self._move_provider)
        bot.schedule_move()


class BotPlayer:
    def __init__(self, member: Member, scheduler: Scheduler, move_provider: MoveProvider) -> None:
        self._member = member
        self._scheduler = scheduler
        self._move_provider = move_provider
        self._is_move_scheduled = False
        self._pending_action: Deferred[JsonObject] | None = None

    def queue_event(self, event: Event) -> None:
        if "seq" in event.data:
            self.schedule_move()

    def queue_close(self, error: Refusal) -> None:
        """Never called, since no client can log in as a bot."""

    def schedule_move(self) -> None:
        """The position may have changed. It is examined once the state change is complete."""
        if self._pending_action is not None:
            self._pending_action.cancel()
        if not self._is_move_scheduled:
            self._is_move_scheduled = True
            self._scheduler.call_later(0, lambda: self._scheduler.start_task(self._choose_action()))

    def _find_match_in_turn(self) -> Match | None:
        member, match = self._member, self._member.room.match
        return (
            match if match and member.session and member.seat in match.executor.game.turn else None
        )

    async def _choose_action(self) -> None:
        self._is_move_scheduled = False
        if (match := self._find_match_in_turn()) is None:
            return
        try:
            action = await self._compute_action(match)
        except CancelledError:
            return
        except GAME_ERRORS:
            match.views.log_game_error()
            action = None
        await self._scheduler.wait_until_running()
        self._play_action(action)

    async def _compute_action(self, match: Match) -> JsonObject | None:
        """Return None if any legal move will do."""
        room, seat, clocks = self._member.room, self._member.seat, match.executor.clocks
        seconds_left = clocks.get_remaining_seconds(match.timer.get_time())[seat] if clocks else inf
        level = self._member.player.bot
        request = create_move_request(
            match.executor, seat, level, match.get_view(seat), seconds_left
        )
        if request is None:
            return None
        opponent_id = next(member.player.id for member in room.members if not member.player.bot)
        # If the processes are busy, any move is better than a loss on time.
        fallback = (
            self._scheduler.call_later(seconds_left / 2, self._play_action, None)
            if clocks and request.legal
            else None
        )
        try:
            self._pending_action = self._move_provider(
                request, (room.owner.address_key if room.owner else "", opponent_id)
            )
            return await self._pending_action
        finally:
            self._pending_action = None
            if fallback is not None:
                fallback.cancel()

    def _play_action(self, action: JsonObject | None) -> None:
        """If `action` fails, make any legal move. If that fails too, resign."""
        if (match := self._find_match_in_turn()) is None:
            return
        if action is None or not self._try_action(match, action):
            legal = [] if match.is_over else match.get_view(self._member.seat).get("legal")
            if not legal or not self._try_action(
                match, {"type": "move", "move": random.choice(legal)}
            ):
                self._try_action(match, {"type": "resign"})
        self.schedule_move()

    def _try_action(self, match: Match, action: JsonObject) -> bool:
        if match.is_over:
            return False
        fields, seq = normalize_json(action), match.executor.seq
        try:
            action_type = str(fields.pop("type", ""))
            match.apply_action(self._member.seat, action_type, fields, None, publish_to_actor=False)
        except Refusal:
            return False
        return match.executor.seq > seq
