"""Passes collaborators to the functions and classes whose parameters are annotated with them."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, cast


class Container:
    """Holds one object for each type."""

    def __init__(self, objects: Mapping[Any, object]) -> None:
        self._objects = dict(objects)
        self._cached_arguments: dict[Callable[..., object], tuple[object, ...]] = {}

    def get[T](self, key: type[T]) -> T:
        return cast("T", self._objects[key])

    def remove(self, key: type) -> None:
        del self._objects[key]

    def create[T](self, factory: Callable[..., T]) -> T:
        """Call `factory` with its collaborators, and hold the result under its type."""
        value = factory(**self._get_arguments(factory))
        self._objects[type(value)] = value
        return value

    def get_trailing_arguments(self, function: Callable[..., object]) -> tuple[object, ...]:
        """Return the collaborators of `function`, which must be its last parameters."""
        if (arguments := self._cached_arguments.get(function)) is None:
            arguments = tuple(self._get_arguments(function).values())
            self._cached_arguments[function] = arguments
        return arguments

    def _get_arguments(self, function: Callable[..., object]) -> dict[str, object]:
        return {
            name: self._objects[parameter.annotation]
            for name, parameter in inspect.signature(function).parameters.items()
            if isinstance(parameter.annotation, type) and parameter.annotation in self._objects
        }
