"""A match that has ended. It is read from the store on demand, and needs no rules."""

import attrs

from gamesrv.core.matches.journal import Journal
from gamesrv.model.journal import JournalEntry
from gamesrv.model.records import FinishedRecord, RoomSettings, format_match_id
from gamesrv.protocol.wire import JsonObject
from gamesrv.store.interface import DamagedRowError, Store


@attrs.frozen
class FinishedMatch:
    number: int
    record: FinishedRecord
    journal: Journal
    _final_entry: JournalEntry | None
    """None if it is damaged."""

    @classmethod
    async def load(cls, store: Store, number: int) -> FinishedMatch | None:
        if (record := await store.get_finished(number)) is None:
            return None
        journal, final_entries = Journal(store, number, record.seq, []), []
        try:
            final_entries = [entry async for entry in journal.read_entries(record.seq - 1)]
        except DamagedRowError:
            if await store.get_finished(number) is None:  # It expired between the two reads.
                return None
        return cls(number, record, journal, final_entries[0] if final_entries else None)

    @property
    def id(self) -> str:
        return format_match_id(self.number)

    @property
    def settings(self) -> RoomSettings:
        return self.record.settings

    @property
    def seed(self) -> bytes:
        return self.record.seed

    @property
    def last_action_seqs(self) -> dict[int, int]:
        return self.record.last_action_seqs

    def get_seat(self, player_id: int) -> int | None:
        return next(
            (i for i, player in enumerate(self.record.players) if player.id == player_id), None
        )

    def get_participant_ids(self) -> list[int]:
        """Return the players and the spectators, except those whom the host kicked."""
        player_ids = [player.id for player in self.record.players] + self.record.watchers
        return [each for each in dict.fromkeys(player_ids) if each not in self.record.kicked]

    def has_participant(self, player_id: int) -> bool:
        return player_id in self.get_participant_ids()

    def get_result(self, seat: int | None) -> JsonObject:
        """Return the data of game.over, or raise DamagedRowError."""
        if self._final_entry is None:
            raise DamagedRowError(f"history, entry {self.record.seq} of match {self.number}")
        return self._final_entry.get_visible_data(seat)

    def get_state(self, seat: int | None) -> JsonObject:
        result = self.get_result(seat)
        return {
            "game": self.settings.game,
            "status": "over",
            "players": [player.name for player in self.record.players],
            "turn": [],
            "seq": self.record.seq,
            **({"options": self.settings.options} if self.settings.options else {}),
            **{key: result[key] for key in ("view", "legal") if key in result},
            "result": result,
        }
