"""Reads a running or finished match's journal: as replayed views, or in the game's notation."""

from collections import deque
from collections.abc import AsyncIterator
from datetime import UTC, datetime

from gamesrv.api import Transcript
from gamesrv.core.matches.finished_match import FinishedMatch
from gamesrv.core.rooms.room import Room
from gamesrv.model.journal import JournalEntry
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject, normalize_json
from gamesrv.rules.game_types import GAME_ERRORS, GameType
from gamesrv.rules.replay import replay_positions


async def replay_views(
    source: Room | FinishedMatch, game_type: GameType, seat: int | None
) -> AsyncIterator[tuple[str, JsonObject]]:
    """Yield each event's command and data, with the view that `seat` had after it."""
    match = source.match if isinstance(source, Room) else source
    if match is None:
        return
    next_entry = deque[JournalEntry]()
    positions = replay_positions(
        game_type, match.settings, match.seed, iter(next_entry.popleft, None)
    )
    async for entry in match.journal.read_entries():
        next_entry.append(entry)
        data = {key: value for key, value in entry.get_visible_data(seat).items() if key != "legal"}
        try:
            if (game := next(positions)[1]) is not None:
                was_seated = seat is not None and seat < len(game.players)
                data["view"] = normalize_json(game.view(seat if was_seated else None))
        except GAME_ERRORS:
            message = "The game's rules have changed since. Ask again without views."
            raise Refusal(ErrorCode.UNAVAILABLE, message) from None
        yield entry.command, data


async def export_match(source: Room | FinishedMatch, game_type: GameType, unix_time: float) -> str:
    """The game's `export` hook gets only what a spectator could see."""
    if not game_type.can_export:
        raise Refusal(
            ErrorCode.NOT_ALLOWED, f"{game_type.name} has no notation.", "Use game.history."
        )
    entries = [entry async for entry in source.journal.read_entries()] if source.journal else []
    if not entries or entries[0].command != "game.start":
        raise Refusal(ErrorCode.WRONG_STATE, "Nothing has been played in this match.")
    if isinstance(source, FinishedMatch):
        start_time, last_event_time = source.record.started, source.record.ended
    else:
        start_time, last_event_time = source.start_time, unix_time
    transcript = Transcript(
        title=source.settings.name or "",
        players=entries[0].data["players"],
        date=datetime.fromtimestamp(start_time or last_event_time - entries[-1].at, UTC).date(),
        actions=[entry.data for entry in entries if entry.command == "game.action"],
        result=entries[-1].data if entries[-1].command == "game.over" else None,
    )
    return game_type.rules.export(transcript)
