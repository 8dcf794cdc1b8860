"""Maps the names of an adapter's messages to their handlers. Each adapter has one instance."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, get_type_hints

import attrs
import msgspec
from msgspec.structs import astuple


@attrs.frozen
class Handler[Options]:
    name: str
    function: Callable[..., Awaitable[Any]]
    options: Options
    """What the adapter declares about the message, such as the state in which it is valid."""
    fields: type[msgspec.Struct]
    """The parameters of `function` after the first."""

    def call(self, client: object, fields: Mapping[str, Any]) -> Awaitable[Any]:
        """Raises msgspec.ValidationError if `fields` do not fit the function's parameters."""
        return self.function(client, *astuple(msgspec.convert(fields, self.fields)))


class HandlerRegistry[Options](dict[str, Handler[Options]]):
    def __init__(self, *, forbid_unknown_fields: bool = False) -> None:
        self._forbid_unknown_fields = forbid_unknown_fields

    def register[Function: Callable[..., Awaitable[Any]]](
        self, name: str, *synonyms: str, options: Any = None
    ) -> Callable[[Function], Function]:
        def decorator(function: Function) -> Function:
            handler = Handler(name, function, options, self._define_fields(function))
            self.update(dict.fromkeys((name, *synonyms), handler))
            return function

        return decorator

    def _define_fields(self, function: Callable[..., Any]) -> type[msgspec.Struct]:
        # A partial has no annotations of its own.
        types = get_type_hints(getattr(function, "func", function), include_extras=True)
        fields = [
            (name, types[name], msgspec.NODEFAULT if each.default is each.empty else each.default)
            for name, each in list(inspect.signature(function).parameters.items())[1:]
        ]
        return msgspec.defstruct(
            "Fields", fields, forbid_unknown_fields=self._forbid_unknown_fields
        )
