"""Builds and validates the settings of a room."""

import secrets
from collections.abc import Iterable
from typing import Any

import attrs
from msgspec.structs import replace

from gamesrv.core.client import Client
from gamesrv.core.identity.passwords import PasswordHasher
from gamesrv.core.identity.sanctions import SanctionRegistry
from gamesrv.core.identity.session import Session
from gamesrv.model.records import Player, RoomSettings
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.text_validation import validate_single_line
from gamesrv.protocol.wire import encode
from gamesrv.rules.game_types import GameType

MAX_OPTIONS_BYTES = 4096
CLOCK_EXAMPLES = '{"seconds":300,"increment":2} or {"move_seconds":5}'

# New values for fields of RoomSettings.
type SettingsChanges = dict[str, Any]


@attrs.define
class SettingsBuilder:
    _sanctions: SanctionRegistry
    _hasher: PasswordHasher

    async def build_settings(
        self, client: Client, session: Session, game_type: GameType, changes: SettingsChanges
    ) -> RoomSettings:
        """For a new room."""
        defaults = create_default_settings(game_type)
        changes = await self.prepare_changes(client, session, defaults, game_type, changes)
        return apply_changes(defaults, game_type, changes)

    async def prepare_changes(
        self,
        client: Client,
        session: Session,
        settings: RoomSettings,
        game_type: GameType,
        changes: SettingsChanges,
    ) -> SettingsChanges:
        """Return `changes` with `password_hash` in place of any `password`."""
        if changes.get("name"):  # Like chat, other players read it.
            self._sanctions.check_not_muted(session)
        if "password" not in changes:
            return changes
        changes = changes.copy()
        password = changes.pop("password")
        apply_changes(settings, game_type, changes)  # Invalid changes are not worth a hash.
        return changes | {
            "password_hash": password and await self._hasher.hash_password(client, password)
        }


def generate_invite() -> str:
    return secrets.token_hex(8)


def normalize_invite(invite: str) -> str:
    return invite.strip().lower()


def create_default_settings(game_type: GameType) -> RoomSettings:
    return RoomSettings(game_type.name, game_type.default_options, generate_invite())


def apply_changes(
    settings: RoomSettings, game_type: GameType, changes: SettingsChanges
) -> RoomSettings:
    """Return the new settings, or raise Refusal."""
    changes = changes | {"game": game_type.name}
    if changes.get("name"):
        changes["name"] = validate_single_line("name", changes["name"])
    if "options" in changes or game_type.name != settings.game:
        if len(encode(options := changes.get("options") or {})) > MAX_OPTIONS_BYTES:
            raise Refusal(
                ErrorCode.BAD_DATA, f"The options may take at most {MAX_OPTIONS_BYTES} bytes."
            )
        changes["options"] = game_type.validate_options(options)
    settings = replace(settings, **changes)
    if clock := settings.clock:
        is_per_game, is_per_move = clock.seconds is not None, clock.move_seconds is not None
        if is_per_game == is_per_move or (is_per_move and clock.increment):
            raise Refusal(
                ErrorCode.BAD_DATA, "The field 'clock' is wrong.", f"Send {CLOCK_EXAMPLES}."
            )
        if game_type.is_persistent:
            raise Refusal(ErrorCode.BAD_DATA, f"{game_type.name} has no clocks. Leave 'clock' out.")
    if settings.rated and not game_type.can_be_rated:
        raise Refusal(ErrorCode.BAD_DATA, f"{game_type.name} has no ratings. Leave 'rated' out.")
    return settings


def check_rated_players(settings: RoomSettings, players: Iterable[Player]) -> None:
    for player in players if settings.rated and not settings.quick else ():
        if not player.is_account:
            message = f"A rated match is for accounts, and {player.name} is not one."
            raise Refusal(ErrorCode.NOT_ALLOWED, message, "Play unrated, or see session.register.")
