"""The handlers of Webtiles messages. A handler's parameters after the first are the fields."""

from gamesrv.adapters.registry import HandlerRegistry

HANDLERS = HandlerRegistry[None](forbid_unknown_fields=True)
