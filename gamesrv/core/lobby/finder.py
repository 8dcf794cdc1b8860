"""Finds a match by id or invite, whether it is in memory, not yet restored, or finished."""

import attrs

from gamesrv.core.lobby.restorer import RoomRestorer
from gamesrv.core.lobby.suspended_matches import SuspendedMatches, describe_suspension
from gamesrv.core.matches.finished_match import FinishedMatch
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Room
from gamesrv.core.rooms.room_settings import normalize_invite
from gamesrv.model.records import parse_match_id
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.store.interface import Store
from gamesrv.util.quoting import quote_text


@attrs.define
class MatchFinder:
    _store: Store
    _rooms: RoomRegistry
    _restorer: RoomRestorer
    _suspended: SuspendedMatches

    def find_room(self, match_id: str) -> Room | None:
        self._restorer.restore_room(match_id)
        return self._rooms.by_id.get(match_id)

    def find_by_invite(self, invite: str) -> Room | None:
        self._restorer.restore_room(invite := normalize_invite(invite))
        return self._rooms.by_invite.get(invite)

    def get_by_invite(self, invite: str) -> Room:
        if room := self.find_by_invite(invite):
            return room
        raise Refusal(ErrorCode.NO_SUCH_MATCH, "No open room has that invite. Ask for a new one.")

    async def get_match(self, match_id: str) -> Room | FinishedMatch:
        """This waits only for a match that has no room."""
        if room := self.find_room(match_id):
            return room
        if match_id in self._suspended.by_id:
            raise Refusal(ErrorCode.UNAVAILABLE, describe_suspension(match_id))
        if (number := parse_match_id(match_id)) and (
            match := await FinishedMatch.load(self._store, number)
        ):
            return match
        raise create_no_such_match_error(match_id)


def create_no_such_match_error(match_id: str) -> Refusal:
    """The same for a match that does not exist and for one that is private."""
    message = f"There is no match {quote_text(match_id)}, or it needs an invite."
    return Refusal(ErrorCode.NO_SUCH_MATCH, message, "See lobby.list for others.")
