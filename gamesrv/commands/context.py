"""The state of one connection that its commands share."""

from collections.abc import AsyncIterator, Callable
from typing import Protocol

import attrs

from gamesrv.core.client import Client
from gamesrv.core.identity.session import Session
from gamesrv.protocol.wire import JsonObject


class AdminService(Protocol):
    """What the operator's commands need of the process."""

    def get_status(self) -> JsonObject: ...

    def reload_config(self) -> JsonObject:
        """Raises StartupError, and changes nothing, if the configuration is invalid."""


@attrs.define
class RequestContext:
    client: Client
    admin_service: AdminService | None = None
    """Only the operator's connections have it."""
    optional_session: Session | None = None
    pages: tuple[str, AsyncIterator[JsonObject]] | None = None
    """The cursor of the next page of a large view or of a replay, and the remaining pages."""
    draft: tuple[str, list[str]] | None = None
    """A match id, and the lines typed so far of an action that takes several."""
    close_callbacks: dict[str, Callable[[], object]] = attrs.Factory(dict)
    """By purpose. Called when the connection closes, before its session is disconnected."""

    @property
    def is_operator(self) -> bool:
        return self.admin_service is not None

    @property
    def session(self) -> Session:
        assert self.optional_session is not None, "the command's permission must require a session"
        return self.optional_session

    def clear_session(self) -> None:
        self.optional_session = self.pages = self.draft = None
