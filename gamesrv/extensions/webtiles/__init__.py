"""The internal commands and events of the Webtiles adapter. Importing this declares them."""

from gamesrv.extensions.crawl.rooms import CrawlRooms
from gamesrv.extensions.webtiles import rc_files
from gamesrv.extensions.webtiles.lobby import WebtilesLobby
from gamesrv.extensions.webtiles.login import WebtilesLogin

__all__ = ["WEBTILES_SERVICES", "rc_files"]

WEBTILES_SERVICES = (CrawlRooms, WebtilesLogin, WebtilesLobby)
