"""The errors that a client gets for a request, and that the operator gets at start-up."""

from enum import StrEnum

from gamesrv.util.quoting import escape_text

MAX_MESSAGE_LENGTH = 600


class ErrorCode(StrEnum):
    BAD_LINE = "BAD_LINE"
    LINE_TOO_LONG = "LINE_TOO_LONG"
    REPLACED = "REPLACED"
    UNKNOWN_COMMAND = "UNKNOWN_COMMAND"
    NOT_LOGGED_IN = "NOT_LOGGED_IN"
    ALREADY_LOGGED_IN = "ALREADY_LOGGED_IN"
    BAD_DATA = "BAD_DATA"
    NAME_TAKEN = "NAME_TAKEN"
    BAD_CREDENTIALS = "BAD_CREDENTIALS"
    BANNED = "BANNED"
    KICKED = "KICKED"
    NO_SUCH_GAME = "NO_SUCH_GAME"
    NO_SUCH_MATCH = "NO_SUCH_MATCH"
    NO_SUCH_PLAYER = "NO_SUCH_PLAYER"
    BAD_PASSWORD = "BAD_PASSWORD"
    MATCH_FULL = "MATCH_FULL"
    NOT_IN_MATCH = "NOT_IN_MATCH"
    NOT_ALLOWED = "NOT_ALLOWED"
    STALE = "STALE"
    WRONG_STATE = "WRONG_STATE"
    NOT_YOUR_TURN = "NOT_YOUR_TURN"
    ILLEGAL_MOVE = "ILLEGAL_MOVE"
    LIMIT = "LIMIT"
    UNAVAILABLE = "UNAVAILABLE"
    INTERNAL = "INTERNAL"


class Refusal(Exception):
    """A request was rejected, and has changed nothing."""

    def __init__(self, code: ErrorCode, message: str, hint: str = "") -> None:
        """`message` suits any client. `hint` names commands or fields of the line protocol."""
        self.code = code
        # Both can repeat text from clients and games.
        self.message = escape_text(message, MAX_MESSAGE_LENGTH)
        self.hint = escape_text(hint, MAX_MESSAGE_LENGTH)
        self.reason = f"{self.message} {self.hint}" if hint else self.message
        super().__init__(self.reason)

    def add_hint(self, hint: str) -> Refusal:
        return Refusal(self.code, self.message, f"{self.hint} {hint}".strip())


class LimitExceededError(Refusal):
    def __init__(self, limit: str, message: str, hint: str = "") -> None:
        super().__init__(ErrorCode.LIMIT, message, hint)
        self.limit = limit
        """Its name in the metrics and the log: the option that sets it, if there is one."""


class StartupError(Exception):
    """The service cannot start. The message is one line for the operator."""


def format_reason(message: str, hint: str = "") -> dict[str, str]:
    """Return the wire fields of an error or of lobby.closed."""
    return {"reason": f"{message} {hint}", "message": message} if hint else {"reason": message}


def create_read_only_error() -> Refusal:
    return Refusal(ErrorCode.UNAVAILABLE, "The server cannot store anything now. Try again soon.")
