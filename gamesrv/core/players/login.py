"""The rules for opening, resuming and ending a session. Callers then connect it."""

import re

import attrs

from gamesrv.core.client import Client
from gamesrv.core.identity.accounts import AccountService
from gamesrv.core.identity.login_policy import LoginPolicy
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.finder import MatchFinder
from gamesrv.core.lobby.idle_rooms import IdleRoomExpiry
from gamesrv.core.lobby.membership import check_may_leave
from gamesrv.core.lobby.suspended_matches import SuspendedMatches
from gamesrv.core.match_queues import MatchQueues
from gamesrv.core.players.absence import AbsenceService
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Room
from gamesrv.core.rooms.seat_keys import create_revoked_key_error
from gamesrv.model.records import AccountRecord, KeyRecord, format_match_id
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.names import validate_name
from gamesrv.util.tokens import hash_token


@attrs.define
class LoginService:
    _queues: MatchQueues
    _sessions: SessionRegistry
    _accounts: AccountService
    _policy: LoginPolicy
    _rooms: RoomRegistry
    _suspended: SuspendedMatches
    _finder: MatchFinder
    _idle_rooms: IdleRoomExpiry
    _absence: AbsenceService

    async def open_guest_session(
        self, client: Client, name: str, other_names: tuple[str, ...]
    ) -> Session:
        self._policy.check_guests_allowed()
        await self._accounts.check_name_available(name)
        other_names = tuple(map(validate_name, other_names))
        self._policy.check_not_banned(client.address, name, *other_names)
        session = self._sessions.open_guest_session(name, client.address)
        session.other_names = other_names
        return session

    def open_account_session(
        self,
        client: Client,
        account: AccountRecord,
        credential: int,
        *,
        watch_only: bool,
        take_over: bool,
    ) -> Session:
        """`client` has just proved with `credential` that it owns `account`."""
        self._policy.check_not_banned(client.address, account.player.name)
        if watch_only:
            return self._sessions.open_watch_only_session(
                account.player, credential, client.address
            )
        session = self._sessions.by_player_id.get(account.player.id)
        if (
            not take_over
            and session
            and (session.connection or self._absence.is_in_grace_period(session))
        ):
            raise _create_in_use_error(session)
        return self._sessions.open_account_session(account, credential, client.address)

    def resume_session(self, client: Client, token: str, *, take_over: bool) -> Session:
        session = self._sessions.get_by_token(token)
        self._policy.check_not_banned(client.address, session.player.name, *session.other_names)
        if not take_over and session.connection is not None:
            raise _create_in_use_error(session)
        return session

    def authenticate_key(self, client: Client, token: str) -> tuple[Room, KeyRecord]:
        """For a seat key. Its use counts as activity of the room and of the seat."""
        self._policy.check_not_banned(client.address)
        prefix, token_hash = re.match(r"[0-9]{1,18}(?=-)", token), hash_token(token)
        room = self._finder.find_room(format_match_id(int(prefix[0]))) if prefix else None
        if room is None or not (
            key := next((key for key in room.keys if key.hash == token_hash), None)
        ):
            raise create_revoked_key_error()
        player = room.members[key.seat].player
        self._policy.check_not_banned(None, player.name)
        self._idle_rooms.renew_room(room)
        self._absence.renew_guest_seats(player.id)
        return room, key

    async def log_out(self, session: Session) -> None:
        """At the player's request."""
        # Leaving a busy match would finish its views synchronously.
        if busy_ids := self._queues.busy_ids.intersection(session.joined_ids):
            await self._queues.wait_until_idle(busy_ids.pop())
        if not session.player.is_account:
            for member in self._rooms.get_members(session):
                check_may_leave(member)
            if match_id := self._suspended.find_hosted_match(session):
                message = f"You are the host of {match_id}, which is suspended."
                raise Refusal(ErrorCode.WRONG_STATE, f"{message} Ask the operator to end it.")
        self._absence.log_out(session)


def _create_in_use_error(session: Session) -> Refusal:
    return Refusal(
        ErrorCode.NAME_TAKEN,
        f"{session.player.name} is here already.",
        "To replace them, omit take_over.",
    )
