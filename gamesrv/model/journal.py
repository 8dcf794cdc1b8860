"""The inputs of a match, and the journal entries that they produce."""

from typing import Any

from msgspec import Raw, Struct
from msgspec.json import Decoder

from gamesrv.api import SPECTATORS


class ActionInput(Struct, array_like=True, tag="act", gc=False):
    seat: int
    action_type: str
    fields: dict[str, Any]


class DrawOfferInput(Struct, array_like=True, tag="draw"):
    seat: int


class DropOutInput(Struct, array_like=True, tag="out"):
    seats: list[int]
    reason: str
    skip_game: bool = False
    """The game's hook raised, so the input is applied without calling it."""


class JoinInput(Struct, array_like=True, tag="join"):
    seat: int
    name: str
    renamed: dict[int, str] = {}
    """New names for the seats of earlier players who had this name."""


class HostTransferInput(Struct, array_like=True, tag="host"):
    seat: int


class TimerInput(Struct, array_like=True, tag="timer"):
    name: str
    skip_game: bool = False


Input = ActionInput | DrawOfferInput | DropOutInput | JoinInput | HostTransferInput | TimerInput


class JournalEntry(Struct, array_like=True, gc=False):
    """One event of a match, stored as it was sent, so that it can be read without the game."""

    command: str
    data: dict[str, Any]
    """The public fields."""
    private: dict[int, dict[str, Any]] | None = None
    """By seat, the fields that are added to `data` or replace its own."""
    at: float = 0.0
    """Seconds since the start, leaving out time while the server was down."""
    cause: Raw = Raw(b"null")
    """The Input, on the first of the entries that it produced."""

    def get_visible_data(self, seat: int | None) -> dict[str, Any]:
        viewer = SPECTATORS if seat is None else seat
        if self.private and viewer in self.private:
            return self.data | self.private[viewer]
        return self.data


decode_entry = Decoder(JournalEntry).decode
