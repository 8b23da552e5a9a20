"""How far long work has come. The work tells this module, and whoever started it shows that."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import bpy

T = TypeVar("T")

_listeners: list[Callable[[float], object]] = []


def tell(share: float) -> None:
    for listener in _listeners:
        listener(share)


def through(items: Sequence[T]) -> Iterator[T]:
    for number, item in enumerate(items):
        tell(number / len(items))
        yield item


@contextmanager
def listening(listener: Callable[[float], object]) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


@contextmanager
def on_cursor() -> Iterator[None]:
    """Shows progress on the mouse cursor, which is all that Blender redraws while an operator runs."""
    manager = bpy.context.window_manager
    manager.progress_begin(0, 1)
    try:
        with listening(manager.progress_update):
            yield
    finally:
        bpy.context.window_manager.progress_end()
