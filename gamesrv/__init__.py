"""A multiplayer game server for telnet and WebSocket."""

__version__ = "0.1.0"
