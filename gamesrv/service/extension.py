"""The one interface through which an adapter, a game or a listener joins the service."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from twisted.internet.defer import Deferred, succeed

from gamesrv.core.engine import Engine
from gamesrv.net.factory import GameFactory
from gamesrv.rules.game_types import GameRegistry
from gamesrv.service.listeners import Listener, ListenerType
from gamesrv.settings import Settings
from gamesrv.util.clocks import ServerClock

type Resources = Mapping[str, object]
"""Resources of the web listener, by their first path segment."""


class Extension:
    """A subclass overrides what it needs, and is listed in builtin_extensions.py."""

    protocol_names: Sequence[str] = ()
    """The connection counts that are reported even when they are 0."""
    engine_services: Sequence[Callable[..., object]] = ()
    """Built at each load of the engine. Command handlers receive them by annotation."""
    collaborators: Sequence[object] = ()
    """As `engine_services`, for objects that outlive a reload of the engine."""
    game_names: Sequence[str] = ()
    """Of the games that it hosts outside the game registry."""
    descriptor_count = 0
    """File descriptors that clients must leave free for it."""

    def __init__(self, reactor: Any, settings: Settings, games: GameRegistry) -> None:
        self.games = games

    def create_resources(self, factory: GameFactory) -> Resources:
        return {}

    def list_listener_types(self, factory: GameFactory, resources: Resources) -> list[ListenerType]:
        """`resources` has those of all extensions."""
        return []

    def check_directories(self) -> None:
        """Runs as the --uid user, before and after twistd forks. Raises StartupError."""

    def check_system(self) -> None:
        """Runs before and after twistd forks. Raises StartupError."""

    def start(self, factory: GameFactory, listeners: Sequence[Listener]) -> None:
        """Called once the engine is active."""

    def stop(self) -> Deferred[Any]:
        """Called even if `start` was not."""
        return succeed(None)


def create_engine(
    clock: ServerClock, collaborators: Mapping[Any, object], extensions: Sequence[Extension]
) -> Engine:
    added = {type(item): item for extension in extensions for item in extension.collaborators}
    services = [service for extension in extensions for service in extension.engine_services]
    return Engine(clock, {**collaborators, **added}, services)


def register_extensions(
    factory: GameFactory, extensions: Sequence[Extension]
) -> tuple[Resources, list[ListenerType]]:
    resources: dict[str, object] = {}
    for extension in extensions:
        factory.protocol_names += extension.protocol_names
        resources |= extension.create_resources(factory)
    return resources, [
        listener_type
        for extension in extensions
        for listener_type in extension.list_listener_types(factory, resources)
    ]
