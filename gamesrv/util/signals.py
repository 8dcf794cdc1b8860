"""Lets a lower layer notify higher ones without importing them."""

from collections.abc import Callable


class Signal[**Arguments]:
    __slots__ = ("_observers",)

    def __init__(self) -> None:
        self._observers: list[Callable[Arguments, object]] = []

    def connect(self, observer: Callable[Arguments, object]) -> None:
        self._observers.append(observer)

    def emit(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        """Call the observers synchronously, in the order in which they were connected."""
        for observer in self._observers:
            observer(*args, **kwargs)
