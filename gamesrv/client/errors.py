"""The client's exceptions, with one subclass of Refused for each error code."""

from typing import ClassVar


class ClientError(Exception):
    pass


class ConnectionFailed(ClientError):
    """The address is invalid or unreachable, or the server's certificate is not trusted."""


class ConnectionLost(ClientError):
    """The connection closed before the reply arrived. The request may have been executed."""


class Refused(ClientError):
    """The server rejected the request, and changed nothing. Unknown codes use this base class."""

    _classes_by_code: ClassVar[dict[str, type[Refused]]] = {}

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason

    def __init_subclass__(cls, code: str) -> None:
        cls._classes_by_code[code] = cls

    @classmethod
    def from_code(cls, code: str, reason: str) -> Refused:
        return cls._classes_by_code.get(code, cls)(code, reason)


class BadLine(Refused, code="BAD_LINE"): ...


class LineTooLong(Refused, code="LINE_TOO_LONG"): ...


class Replaced(Refused, code="REPLACED"): ...


class UnknownCommand(Refused, code="UNKNOWN_COMMAND"): ...


class NotLoggedIn(Refused, code="NOT_LOGGED_IN"): ...


class AlreadyLoggedIn(Refused, code="ALREADY_LOGGED_IN"): ...


class BadData(Refused, code="BAD_DATA"): ...


class NameTaken(Refused, code="NAME_TAKEN"): ...


class BadCredentials(Refused, code="BAD_CREDENTIALS"): ...


class Banned(Refused, code="BANNED"): ...


class Kicked(Refused, code="KICKED"): ...


class NoSuchGame(Refused, code="NO_SUCH_GAME"): ...


class NoSuchMatch(Refused, code="NO_SUCH_MATCH"): ...


class NoSuchPlayer(Refused, code="NO_SUCH_PLAYER"): ...


class BadPassword(Refused, code="BAD_PASSWORD"): ...


class MatchFull(Refused, code="MATCH_FULL"): ...


class NotInMatch(Refused, code="NOT_IN_MATCH"): ...


class NotAllowed(Refused, code="NOT_ALLOWED"): ...


class Stale(Refused, code="STALE"): ...


class WrongState(Refused, code="WRONG_STATE"): ...


class NotYourTurn(Refused, code="NOT_YOUR_TURN"): ...


class IllegalMove(Refused, code="ILLEGAL_MOVE"): ...


class Limit(Refused, code="LIMIT"): ...


class Unavailable(Refused, code="UNAVAILABLE"): ...


class Internal(Refused, code="INTERNAL"): ...
