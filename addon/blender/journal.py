"""Changes to Blender data that can be taken back."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from . import channels


class Journal(ExitStack[Any]):
    """Undoes its changes, last first, when its block ends, unless `keep` was called."""

    def __init__(self) -> None:
        super().__init__()
        self._when_kept: list[Callable[[], object]] = []

    def set(self, owner: Any, name: str, value: Any) -> None:
        before = getattr(owner, name)
        if before != value:
            # Vectors and matrices are views of Blender's memory.
            self.callback(setattr, owner, name, before.copy() if hasattr(before, "freeze") else before)
            setattr(owner, name, value)

    def remember(self, owner: Any, path: str) -> None:
        """Puts a channel's present value back, whoever changes it."""
        if (values := channels.read(owner, path)) is not None:
            self.callback(channels.write, owner, path, values)

    def when_kept(self, step: Callable[[], object]) -> None:
        """Puts off a step until `keep`. It is for what cannot be taken back, such as deleting."""
        self._when_kept.append(step)

    def keep(self) -> None:
        self.pop_all()
        while self._when_kept:
            self._when_kept.pop(0)()
