"""Who has access to a match: its participants, and clients with its invite or its password."""

from hmac import compare_digest

import attrs

from gamesrv.core.client import Client
from gamesrv.core.identity.login_policy import LoginPolicy
from gamesrv.core.identity.passwords import PasswordHasher
from gamesrv.core.identity.session import Session
from gamesrv.core.lobby.finder import MatchFinder, create_no_such_match_error
from gamesrv.core.lobby.membership import MembershipService
from gamesrv.core.match_queues import MatchQueues
from gamesrv.core.matches.finished_match import FinishedMatch
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Member, Room
from gamesrv.core.rooms.room_settings import normalize_invite
from gamesrv.protocol.errors import ErrorCode, Refusal


@attrs.define
class MatchAccess:
    """Each method raises Refusal if the session has no such access."""

    _queues: MatchQueues
    _login_policy: LoginPolicy
    _hasher: PasswordHasher
    _rooms: RoomRegistry
    _membership: MembershipService
    _finder: MatchFinder

    async def enter_match(
        self,
        client: Client,
        session: Session,
        match_id: str,
        invite: str | None,
        password: str | None,
    ) -> Room | FinishedMatch:
        verified_hash = None
        while True:
            # The dispatcher cannot queue a request that names its match by an invite.
            await self._queues.wait_until_idle(match_id)
            match = await self._finder.get_match(match_id)
            settings = match.settings
            has_invite = invite and compare_digest(
                normalize_invite(invite).encode(), settings.invite.encode()
            )
            if has_invite or match.has_participant(session.player.id):
                return match
            if settings.private:
                raise create_no_such_match_error(match_id)
            if settings.password_hash is None or settings.password_hash == verified_hash:
                return match
            await self._verify_password(client, session, password, settings.password_hash)
            verified_hash = settings.password_hash

    async def view_match(
        self,
        client: Client,
        session: Session,
        match_id: str,
        invite: str | None,
        password: str | None,
    ) -> Room | FinishedMatch:
        """As `enter_match`, for a player or spectator. The session's view is then cached."""
        match = await self.enter_match(client, session, match_id, invite, password)
        if (seat := match.get_seat(session.player.id)) is None and not match.settings.spectators:
            raise Refusal(ErrorCode.NOT_ALLOWED, "This match has no spectators.", "See lobby.list.")
        if isinstance(match, FinishedMatch):
            return match
        if seconds := await self._membership.wait_for_view(match, seat):
            client.charge_for_seconds(seconds)
        return await self._finder.get_match(match_id)  # It may have ended meanwhile.

    async def get_known_match(self, session: Session, match_id: str) -> Room | FinishedMatch:
        """Return a match whose existence the session may know."""
        match = await self._finder.get_match(match_id)
        if match.settings.private and not match.has_participant(session.player.id):
            raise create_no_such_match_error(match_id)
        return match

    async def get_finished_seat(self, session: Session, match_id: str) -> tuple[FinishedMatch, int]:
        """For a session without a seat in a room: return the seat that it had at the end."""
        match = await self.get_known_match(session, match_id)
        if isinstance(match, Room) or (seat := match.get_seat(session.player.id)) is None:
            raise Refusal(
                ErrorCode.NOT_IN_MATCH,
                f"You have no seat in {match_id}.",
                "Take one with lobby.join.",
            )
        return match, seat

    async def get_member(self, session: Session, match_id: str) -> Member:
        if member := self._rooms.find_member(session, match_id):
            return member
        await self.get_finished_seat(session, match_id)
        raise create_match_over_error()

    async def get_waiting_member(self, session: Session, match_id: str | None) -> Member:
        """For a room that has not started. Without `match_id`, the session must have only one."""
        if match_id is not None:
            member = await self.get_member(session, match_id)
            if member.room.status == "playing":
                raise Refusal(
                    ErrorCode.WRONG_STATE, "This match has started.", "See it with game.state."
                )
            return member
        members = [
            member for member in self._rooms.get_members(session) if member.room.match is None
        ]
        if not members:
            raise Refusal(
                ErrorCode.NOT_IN_MATCH, "You are not waiting in any room.", "Send lobby.join first."
            )
        if len(members) > 1:
            match_ids = ", ".join(member.room.id for member in members)
            raise Refusal(
                ErrorCode.BAD_DATA, f"Put a match id before the command. You wait in {match_ids}."
            )
        return members[0]

    async def get_offered_room(self, session: Session, match_id: str) -> Room:
        match = await self.get_known_match(session, match_id)
        if isinstance(match, FinishedMatch) or match.match is not None:
            raise Refusal(
                ErrorCode.WRONG_STATE, "That match has started or is over.", "See game.state."
            )
        if session not in match.invitees:
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                f"{match_id} is not on offer to you.",
                "Use lobby.join or lobby.leave.",
            )
        return match

    async def _verify_password(
        self, client: Client, session: Session, password: str | None, password_hash: str
    ) -> None:
        if password is None:
            raise Refusal(ErrorCode.BAD_PASSWORD, "This room needs its password, or its invite.")
        attempt = client.address, session.player.id, password_hash
        self._login_policy.check_room_attempt(*attempt)
        is_correct = await self._hasher.verify_password(client, password, password_hash)
        self._login_policy.check_room_attempt(*attempt)
        if not is_correct:
            self._login_policy.count_room_failure(*attempt)
            raise Refusal(ErrorCode.BAD_PASSWORD, "That is not this room's password. Ask its host.")


def create_match_over_error() -> Refusal:
    return Refusal(ErrorCode.WRONG_STATE, "This match is over. Join or create another.")
