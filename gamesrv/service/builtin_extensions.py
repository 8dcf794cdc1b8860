"""The list of extensions. No other module of the service names an adapter or a game."""

from collections.abc import Sequence
from typing import Any

from twisted.internet.defer import Deferred

from gamesrv.adapters.text.protocol import TextProtocol
from gamesrv.adapters.usc.protocol import UscProtocol
from gamesrv.adapters.webtiles.protocol import WebtilesFactory
from gamesrv.extensions.crawl.process_manager import CrawlProcessManager
from gamesrv.extensions.tabletop import GAME_NAME, TabletopService
from gamesrv.extensions.usc import UscService
from gamesrv.extensions.webtiles import WEBTILES_SERVICES
from gamesrv.net.factory import GameFactory, ProtocolFactory
from gamesrv.net.telnet import TelnetProtocol
from gamesrv.net.websocket import WebSocketProtocol
from gamesrv.rules.game_types import GameRegistry
from gamesrv.service.extension import Extension, Resources
from gamesrv.service.listeners import Listener, ListenerType
from gamesrv.settings import Settings
from gamesrv.web.metrics import MetricsResource
from gamesrv.web.site import WebSocketUpgradeResource, create_game_site, create_metrics_site


class LineProtocolExtension(Extension):
    protocol_names = ("telnet", "websocket")

    def create_resources(self, factory: GameFactory) -> Resources:
        return {
            "ws": WebSocketUpgradeResource(factory, ProtocolFactory(factory, WebSocketProtocol))
        }

    def list_listener_types(self, factory: GameFactory, resources: Resources) -> list[ListenerType]:
        usage = "for the line protocol, run: {terminal_command}"
        return [ListenerType("telnet", lambda: ProtocolFactory(factory, TelnetProtocol), usage)]


class TextExtension(Extension):
    protocol_names = ("text",)

    def list_listener_types(self, factory: GameFactory, resources: Resources) -> list[ListenerType]:
        factory.plain_text_hint = "People play on the text port (--text)."
        usage = "to play in a terminal, run: {terminal_command}"
        return [ListenerType("text", lambda: ProtocolFactory(factory, TextProtocol), usage)]

    def start(self, factory: GameFactory, listeners: Sequence[Listener]) -> None:
        for listener in listeners:
            if listener.option == "text" and (port := listener.get_public_port()):
                factory.plain_text_hint = f"To play by typing, connect to port {port}."


class WebsiteExtension(Extension):
    def list_listener_types(self, factory: GameFactory, resources: Resources) -> list[ListenerType]:
        usage = "programs use ws{s}://{authority}/ws; to play, open http{s}://{authority}/"
        return [
            ListenerType(
                "web", lambda: create_game_site(factory, self.games, resources), usage, is_http=True
            )
        ]


class UscExtension(Extension):
    protocol_names = ("usc",)
    engine_services = (UscService,)

    def list_listener_types(self, factory: GameFactory, resources: Resources) -> list[ListenerType]:
        usage = "in the game, set the multiplayer server to {authority}"
        return [ListenerType("usc", lambda: ProtocolFactory(factory, UscProtocol), usage)]


class WebtilesExtension(Extension):
    """Includes the hosting of crawl, which only a Webtiles client can play."""

    protocol_names = ("webtiles",)
    engine_services = WEBTILES_SERVICES

    def __init__(self, reactor: Any, settings: Settings, games: GameRegistry) -> None:
        super().__init__(reactor, settings, games)
        self._processes = CrawlProcessManager(reactor, settings, games)
        self.collaborators = [self._processes]
        self.game_names = list(self._processes.titles)
        self.descriptor_count = self._processes.max_descriptors

    def create_resources(self, factory: GameFactory) -> Resources:
        return {"socket": WebSocketUpgradeResource(factory, WebtilesFactory(factory))}

    def check_directories(self) -> None:
        self._processes.check_directories()

    def check_system(self) -> None:
        self._processes.check_isolation()

    def stop(self) -> Deferred[Any]:
        return self._processes.stop()


class TabletopExtension(Extension):
    protocol_names = ("wsevent",)
    engine_services = (TabletopService,)

    def create_resources(self, factory: GameFactory) -> Resources:
        if GAME_NAME not in self.games.by_name:
            return {}
        # These modules need the game's extra.
        from gamesrv.adapters.maps.image_store import ImageStore
        from gamesrv.adapters.maps.uploads import UploadResource
        from gamesrv.adapters.wsevent.resources import TabletopResource

        images = ImageStore(factory.settings, factory.clock)
        return {
            "img": images,
            "upload": UploadResource(factory, images),
            "t": TabletopResource(factory, images),
        }


class MetricsExtension(Extension):
    _resource: MetricsResource | None = None

    def list_listener_types(self, factory: GameFactory, resources: Resources) -> list[ListenerType]:
        def create_site() -> Any:
            self._resource = MetricsResource(factory)
            return create_metrics_site(factory, self._resource)

        usage = "Prometheus reads http{s}://{authority}/metrics"
        return [ListenerType("metrics", create_site, usage, is_http=True, serves_players=False)]

    def start(self, factory: GameFactory, listeners: Sequence[Listener]) -> None:
        if self._resource is not None:
            self._resource.start()

    def stop(self) -> Deferred[Any]:
        if self._resource is not None:
            self._resource.stop()
        return super().stop()


EXTENSION_CLASSES: Sequence[type[Extension]] = (
    LineProtocolExtension,
    TextExtension,
    WebsiteExtension,
    UscExtension,
    WebtilesExtension,
    TabletopExtension,
    MetricsExtension,
)
