"""Engine-side commands and state that serve one game or one adapter."""

# It has no state, so nothing else imports it. The import registers its commands.
from gamesrv.extensions import text

__all__ = ["text"]
