"""Fields that several commands take."""

from typing import Annotated, Any

import attrs
from msgspec import UNSET, Meta, UnsetType

from gamesrv.core.rooms.room_settings import CLOCK_EXAMPLES, SettingsChanges
from gamesrv.model.records import TimeControl

MAX_PASSWORD_LENGTH = 256

Password = Annotated[str, Meta(min_length=1, max_length=MAX_PASSWORD_LENGTH)]
ServerPassword = Annotated[str | None, Meta(description="Where the operator has set one.")]
RoomPassword = Annotated[Password | None, Meta(description="The room's password.")]
Invite = Annotated[str | None, Meta(description="The room's invite, which needs no password.")]
GameName = Annotated[str, Meta(description="One of the games in lobby.games.")]
Cursor = Annotated[str | None, Meta(description="The `next` of the previous page.")]
Seq = Annotated[int, Meta(ge=0)]
Reason = Annotated[str, Meta(max_length=200, description="The reason.")]


@attrs.frozen
class CursorParams:
    cursor: Cursor = None


@attrs.frozen(kw_only=True)
class RoomSettingsParams:
    """A field that is left out stays as it was, or gets its default. Null removes a setting."""

    name: Annotated[
        Annotated[str, Meta(max_length=64)] | UnsetType | None, Meta(description="A title.")
    ] = UNSET
    private: Annotated[bool | UnsetType, Meta(description="Unlisted, and by invite only.")] = UNSET
    password: Annotated[Password | UnsetType | None, Meta(description="Needed to enter.")] = UNSET
    options: Annotated[
        dict[str, Any] | UnsetType | None, Meta(description="The game's own options.")
    ] = UNSET
    clock: Annotated[TimeControl | UnsetType | None, Meta(description=CLOCK_EXAMPLES)] = UNSET
    rated: Annotated[bool | UnsetType, Meta(description="For accounts only.")] = UNSET
    spectators: Annotated[bool | UnsetType, Meta(description="False bars them.")] = UNSET
    rotate_host: Annotated[bool | UnsetType, Meta(description="At each rematch.")] = UNSET
    countdown: Annotated[
        Annotated[float, Meta(ge=0, le=60)] | UnsetType,
        Meta(description="Seconds from when all are ready until the start."),
    ] = UNSET

    def get_changes(self) -> SettingsChanges:
        names = attrs.fields_dict(RoomSettingsParams)
        return {name: value for name in names if (value := getattr(self, name)) is not UNSET}
