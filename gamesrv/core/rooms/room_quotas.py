"""Limits on rooms: in all, and for one address, account or session."""

import attrs

from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.quotas import StorageQuota, check_address_quota
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.model.records import Owner
from gamesrv.protocol.errors import LimitExceededError
from gamesrv.rules.game_types import GameType
from gamesrv.settings import Settings

# As multiples of --per-address.
ROOMS_PER_ADDRESS = 4
PERSISTENT_ROOMS_PER_ADDRESS = 2
# As a multiple of --rooms-per-player. A room counts until it closes, even if its creator has left.
ROOMS_PER_ACCOUNT = 2
# Persistent rooms may never close, so they get only --max-rooms divided by this.
PERSISTENT_ROOM_DIVISOR = 5


@attrs.define
class RoomQuotas:
    """Each method raises LimitExceededError if a limit has been reached."""

    _settings: Settings
    _sessions: SessionRegistry
    _rooms: RoomRegistry
    _storage: StorageQuota

    def check_new_membership(self, session: Session) -> None:
        if session.room_count >= (limit := self._settings.rooms_per_player):
            message = f"You are in {limit} matches (--rooms-per-player). Leave one first."
            raise LimitExceededError("rooms-per-player", message)
        self._sessions.check_membership_quota(session)

    def check_new_room(self, creator: Session) -> None:
        settings, counts, owner = self._settings, self._rooms.room_counts, creator.owner
        self.check_new_membership(creator)
        self._storage.check_capacity(owner)
        check_address_quota(
            owner.address_key,
            counts[owner.address_key],
            ROOMS_PER_ADDRESS * settings.per_address,
            "Your address has opened {limit} rooms (--per-address). Close one first.",
        )
        limit = ROOMS_PER_ACCOUNT * settings.rooms_per_player
        if settings.per_address and owner.account is not None and counts[owner.account] >= limit:
            message = f"{limit} rooms that you created are still open. Wait for one to close."
            raise LimitExceededError("rooms-per-player", message)
        if len(self._rooms.by_id) >= settings.max_rooms:
            message = f"The server has {settings.max_rooms} rooms (--max-rooms). Try again later."
            raise LimitExceededError("max-rooms", message)

    def check_game_type(
        self, game_type: GameType, owner: Owner | None, sessions: list[Session]
    ) -> None:
        """For a room of `owner` that gets `game_type`, with `sessions` in it."""
        if not game_type.keeps_seats:
            return
        count = len(self._rooms.persistent_rooms)
        if count * PERSISTENT_ROOM_DIVISOR >= self._settings.max_rooms:
            message = f"The server has {count} persistent games (a fifth of --max-rooms)."
            raise LimitExceededError("max-rooms", message)
        if owner is not None:
            check_address_quota(
                owner.address_key,
                self._rooms.room_counts[owner.address_key, True],
                PERSISTENT_ROOMS_PER_ADDRESS * self._settings.per_address,
                "Your address has {limit} persistent games (--per-address). Close one first.",
            )
        for session in sessions:
            self._sessions.check_dormant_quota(session)
