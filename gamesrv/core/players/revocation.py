"""Ends whatever a credential has opened, in every protocol."""

from collections.abc import Collection

import attrs

from gamesrv.core.identity.accounts import PASSWORD_CREDENTIAL
from gamesrv.core.identity.login_policy import LoginPolicy
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.restorer import RoomRestorer
from gamesrv.core.lobby.suspended_matches import SuspendedMatches
from gamesrv.core.players.absence import AbsenceService
from gamesrv.core.players.presence import PresenceService
from gamesrv.core.rooms import seat_keys
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import Member
from gamesrv.model.records import AccountRecord
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.store.interface import Store
from gamesrv.util.addresses import Address, Network


@attrs.define
class Revoker:
    _store: Store
    _sessions: SessionRegistry
    _login_policy: LoginPolicy
    _rooms: RoomRegistry
    _suspended: SuspendedMatches
    _restorer: RoomRestorer
    _absence: AbsenceService
    _presence: PresenceService

    def revoke_access(
        self,
        player_id: int,
        error: Refusal,
        retained: Collection[int] = (),
        exempt: Session | None = None,
    ) -> None:
        """End the player's connections, session tokens and seat keys.

        Those that came from a credential in `retained` stay, and the session `exempt` stays logged
        in. The connections get `error`. The player keeps its seats.
        """
        self._restorer.restore_player_rooms(player_id)
        for session in self._sessions.get_all_sessions(player_id):
            for member in self._rooms.get_members(session):
                _revoke_keys(member, retained)
            self._suspended.revoke_keys(session, retained)
            if session is not exempt and session.credential not in retained:
                self._sessions.renew_token(session)
                if session.connection is not None:
                    session.connection.queue_close(error)
                    self._presence.disconnect_session(session)

    def revoke_credentials(
        self,
        account: AccountRecord,
        credentials: Collection[int],
        message: str,
        exempt: Session | None = None,
    ) -> None:
        """Delete the tokens among `credentials`, save the account, and end what they opened."""
        account.tokens = [token for token in account.tokens if token.id not in credentials]
        self._store.save_account(account)
        # By what stays, since a session that revoked its own token has one that no longer exists.
        retained = {PASSWORD_CREDENTIAL, *(token.id for token in account.tokens)} - set(credentials)
        self.revoke_access(
            account.player.id, Refusal(ErrorCode.BAD_CREDENTIALS, message), retained, exempt
        )

    def replace_password(
        self,
        account: AccountRecord,
        password_hash: str,
        message: str,
        exempt: Session | None = None,
        exempt_tokens: Collection[int | None] = (),
    ) -> None:
        """Cookies and browsers' tokens stand for the password, and end with it."""
        account.password_hash, account.cookies = password_hash, {}
        token_ids = [t.id for t in account.tokens if t.is_browser and t.id not in exempt_tokens]
        self.revoke_credentials(account, [PASSWORD_CREDENTIAL, *token_ids], message, exempt)

    def expel_player(self, player_id: int, error: Refusal) -> None:
        """Revoke all access and log the player out, which resigns its matches."""
        self.revoke_access(player_id, error)
        for session in self._sessions.get_sessions([player_id]):
            self._absence.log_out(session)

    def enforce_bans(self, name_keys: Collection[str], networks: Collection[Network]) -> int:
        """Apply new bans to everything that is open, and return the number of sessions ended."""

        def is_in_networks(address: Address | None) -> bool:
            return address is not None and any(address in network for network in networks)

        sessions = self._sessions.find_by_name_keys(name_keys)
        if networks:
            sessions |= {
                s for s in self._sessions.by_player_id.values() if is_in_networks(s.address)
            }
            for room in self._rooms.persistent_rooms:
                for client in [
                    client for client in room.key_connections if is_in_networks(client.address)
                ]:
                    seat_keys.close_connection(room, client, self._get_ban_error(client.address))
        for session in sorted(sessions, key=lambda session: session.player.id):
            error = self._get_ban_error(session.address, session.player.name, *session.other_names)
            self._absence.schedule_logout(session, error)
            self.revoke_access(session.player.id, error)
        return len(sessions)

    def _get_ban_error(self, address: Address | None, *names: str) -> Refusal:
        try:
            self._login_policy.check_not_banned(address, *names)
        except Refusal as error:
            return error
        return Refusal(ErrorCode.BANNED, "You are banned.")  # A very short ban has expired already.


def _revoke_keys(member: Member, retained: Collection[int]) -> None:
    seat_keys.revoke_keys(
        member.room, lambda key: key.seat == member.seat and key.credential not in retained
    )
