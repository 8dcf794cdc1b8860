"""How a command is declared."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, Literal, get_type_hints

import attrs

from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.validation import Schema
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.quoting import format_suggestion, quote_text

# Who may run a command. "spectators" adds watch-only sessions to "players", and "readers" adds the
# operator to that. "anonymous" is for connections without a session.
type Permission = Literal[
    "anyone", "anonymous", "players", "spectators", "readers", "moderators", "admins"
]
type MatchIdUse = Literal["no", "optional", "required"]
type Reply = JsonObject | None

_MATCH_ID_USES: dict[Any, MatchIdUse] = {None: "no", str | None: "optional", str: "required"}


@attrs.frozen
class EmptyParams:
    pass


@attrs.frozen
class Command:
    name: str
    handler: Callable[..., Reply | Awaitable[Reply]]
    summary: str
    example: str
    permission: Permission
    writes: bool
    match: MatchIdUse
    schema: Schema[Any]
    takes_raw_data: bool

    def parse_params(self, match_id: str | None, data: JsonObject) -> Any:
        try:
            if match_id is None and self.match == "required":
                raise Refusal(ErrorCode.BAD_DATA, f"{self.name} needs a match id before it.")
            if match_id is not None and self.match == "no":
                raise Refusal(
                    ErrorCode.BAD_DATA,
                    f"{self.name} takes no match id, but got {quote_text(match_id)}.",
                )
            return self.schema.validate_data(data)
        except Refusal as error:
            raise self.add_example(error) from None

    def add_example(self, error: Refusal) -> Refusal:
        return error.add_hint(f"Example: {self.example}")


COMMANDS: dict[str, Command] = {}
INTERNAL_COMMANDS: dict[str, Command] = {}
"""Only the server's own listeners and adapters can run these."""


def command[Handler: Callable[..., Reply | Awaitable[Reply]]](
    example: str,
    *,
    permission: Permission = "players",
    writes: bool = False,
    internal: bool = False,
    known_fields: type | None = None,
) -> Callable[[Handler], Handler]:
    """Declare a command by an `example` of it, such as `m42 game.state`.

    The handler's docstring is the command's help. Its parameters are `context`; then `match_id`, if
    the command takes one, as `str` or `str | None`; then `params`, whose class the request's data
    must fit; then any services of core/services.py, by type. A handler with `known_fields` gets the
    data as an unchecked dict instead. A command that `writes` is rejected while the store is
    read-only.
    """

    def decorator(handler: Handler) -> Handler:
        name, types = next(word for word in example.split() if "." in word), get_type_hints(handler)
        (INTERNAL_COMMANDS if internal else COMMANDS)[name] = Command(
            name=name,
            handler=handler,
            summary=" ".join((inspect.getdoc(handler) or "").split()),
            example=f"REQ 1 {example}",
            permission=permission,
            writes=writes,
            match=_MATCH_ID_USES[types.get("match_id")],
            schema=Schema(known_fields or types["params"]),
            takes_raw_data=known_fields is not None,
        )
        return handler

    return decorator


def get_command(name: str, allow_internal: bool = False) -> Command:
    if found := COMMANDS.get(name) or (allow_internal and INTERNAL_COMMANDS.get(name)):
        return found
    message = f"There is no command {quote_text(name)}.{format_suggestion(name, COMMANDS)}"
    raise Refusal(
        ErrorCode.UNKNOWN_COMMAND, message, "Commands are lower case; session.help lists them."
    )
