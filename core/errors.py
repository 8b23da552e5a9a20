"""The errors that users are meant to read. Each message gives the cause and the mend."""

import difflib
from collections.abc import Iterable


class GunfeelError(Exception):
    """Anything that is shown as a message, never as a traceback."""

    exit_status = 2


class InputError(GunfeelError):
    """Wrong usage, or a file that cannot be read or written."""


class AssetError(GunfeelError):
    """The file opened, but what it holds cannot be used as it is."""

    exit_status = 1


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or lists them when none is near."""
    by_lower = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word.lower()[:100], by_lower, n=1)
    if nearest:
        return f"Did you mean '{by_lower[nearest[0]]}'?"
    if not by_lower:
        return "There are none to choose from."
    names = list(by_lower.values())
    return f"Use one of: {', '.join(names[:24])}{', …' if len(names) > 24 else ''}."
