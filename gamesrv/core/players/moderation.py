"""Kicks, mutes, bans and reports, and what a moderator may do compared with the operator."""

from ipaddress import ip_network

import attrs
from msgspec.structs import replace

from gamesrv.core.identity.accounts import AccountService
from gamesrv.core.identity.reports import ReportService
from gamesrv.core.identity.sanctions import (
    SanctionRegistry,
    describe_sanction,
    parse_target_network,
)
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry, create_no_such_player_error
from gamesrv.core.players.revocation import Revoker
from gamesrv.core.policy import ServerPolicy
from gamesrv.model.records import Player, Sanction
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import create_notice
from gamesrv.protocol.names import get_name_key, validate_name
from gamesrv.store.interface import Store
from gamesrv.util.addresses import Network
from gamesrv.util.clocks import ServerClock

# It is stored as the author of sanctions. No player's name has a space.
OPERATOR = "the operator"


@attrs.define
class ModerationService:
    """`author` is a moderator's name, or OPERATOR. A duration of None is permanent."""

    _store: Store
    _policy: ServerPolicy
    _clock: ServerClock
    _sessions: SessionRegistry
    _accounts: AccountService
    _sanctions: SanctionRegistry
    _reports: ReportService
    _revoker: Revoker

    async def kick_player(self, author: str, name: str, reason: str) -> Player:
        player = await self._accounts.find_player(await self._validate_subject(author, name))
        if player is None or not self._sessions.get_all_sessions(player.id):
            raise create_no_such_player_error(name)
        message = f"You have been kicked from the server{': ' if reason else '.'}{reason}"
        self._revoker.expel_player(player.id, Refusal(ErrorCode.KICKED, message))
        return player

    async def mute_player(
        self, author: str, name: str, seconds: float | None, reason: str
    ) -> Sanction:
        name = await self._validate_subject(author, name)
        self._sanctions.add(mute := self._create_sanction(author, "mute", name, seconds, reason))
        if session := self._sessions.find_by_name(name):
            session.send(create_notice(describe_sanction(mute, name)))
        return mute

    async def ban_target(
        self, author: str, target: str, seconds: float | None, reason: str, include_address: bool
    ) -> tuple[list[Sanction], int]:
        """Return the new bans, and the number of sessions that they have ended."""
        target = await self._validate_target(author, target)
        bans = [ban := self._create_sanction(author, "ban", target, seconds, reason)]
        if include_address:
            address = str(self._find_network(author, target))
            bans.append(
                replace(
                    self._create_sanction(author, "ban", address, seconds, reason),
                    follows=target,
                )
            )
        # An address that was banned along with this name stays banned for as long as the name.
        linked = [
            replace(b, until=ban.until, reason=reason)
            for b in self._sanctions.list_linked_bans(target)
        ]
        self._sanctions.add(*linked, *bans)
        networks = [network for ban in bans if (network := parse_target_network(ban.target))]
        return bans, self._revoker.enforce_bans({get_name_key(target)}, networks)

    async def lift_sanction(self, author: str, kind: str, target: str) -> Sanction:
        """Lifting a ban on a name also lifts those on the addresses that were banned with it."""
        is_ban = kind == "ban"
        target = await (self._validate_target if is_ban else self._validate_subject)(author, target)
        if is_ban and self._policy.is_banned(target):
            raise Refusal(
                ErrorCode.NOT_ALLOWED, f"{target} is banned in the server's settings (--ban)."
            )
        self._check_may_replace(author, kind, target)
        sanction = self._sanctions.remove(kind, target)
        for ban in self._sanctions.list_linked_bans(target) if is_ban else ():
            self._sanctions.remove("ban", ban.target)
        return sanction

    def list_sanctions(self, author: str) -> list[Sanction]:
        """Only the operator sees addresses."""
        return [
            s
            for s in self._sanctions.list_active()
            if author == OPERATOR or not parse_target_network(s.target)
        ]

    async def report_player(self, reporter: Session, name: str, reason: str) -> int:
        # A guest who has left is still known from recent messages.
        player = self._reports.find_recent_sender(
            name, reporter
        ) or await self._accounts.get_player(name)
        if player.id == reporter.player.id:
            raise Refusal(ErrorCode.NOT_ALLOWED, "You cannot report yourself.")
        report_id = self._reports.create_report(reporter, player, reason)
        notice = create_notice(
            f"{reporter.player.name} has reported {player.name}: report {report_id}."
        )
        for session in self._sessions.get_sessions(self._accounts.moderator_ids):
            session.send(notice)
        return report_id

    async def resolve_report(self, author: str, report_id: int) -> None:
        if (report := (await self._store.list_reports(report_id - 1, 1)).get(report_id)) is None:
            raise Refusal(ErrorCode.WRONG_STATE, f"Report {report_id} is not open.")
        await self._validate_subject(author, report.player)
        self._reports.delete_report(report_id)

    async def _validate_subject(self, author: str, name: str) -> str:
        """Return the normalized `name`, if `author` may act on it."""
        player = await self._accounts.find_player(name := validate_name(name.strip()))
        if player and player.id in self._accounts.moderator_ids and author != OPERATOR:
            raise Refusal(ErrorCode.NOT_ALLOWED, f"{name} is a moderator. Ask the operator.")
        return name

    async def _validate_target(self, author: str, target: str) -> str:
        if (network := parse_target_network(target.strip())) is None:
            return await self._validate_subject(author, target)
        if author != OPERATOR:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, "Only the operator can name an address or a network."
            )
        return str(network)

    def _find_network(self, author: str, name: str) -> Network:
        session = None if parse_target_network(name) else self._sessions.find_by_name(name)
        address = session.address if session else self._reports.find_recent_address(name)
        if address is None:
            raise Refusal(
                ErrorCode.WRONG_STATE, f"No address is known for {name}. Ban only the name."
            )
        network = ip_network((address.packed, min(64, address.max_prefixlen)), strict=False)
        for player_id in self._accounts.moderator_ids if author != OPERATOR else ():
            if any(
                s.address and s.address in network
                for s in self._sessions.get_all_sessions(player_id)
            ):
                raise Refusal(
                    ErrorCode.NOT_ALLOWED, "A moderator is at that address too. Ban only the name."
                )
        return network

    def _check_may_replace(self, author: str, kind: str, target: str) -> None:
        existing = self._sanctions.find_by_target(kind, target)
        if existing and existing.by == OPERATOR != author:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, f"The operator gave that {kind}, and alone can change it."
            )

    def _create_sanction(
        self, author: str, kind: str, target: str, seconds: float | None, reason: str
    ) -> Sanction:
        self._check_may_replace(author, kind, target)
        return Sanction(
            kind, target, self._clock.get_unix_time() + seconds if seconds else None, reason, author
        )
