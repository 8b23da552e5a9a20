"""The errors that users are meant to read. Each message gives the cause and the mend.

One message serves the panels and the command line. It names the button or field in its sentence, and the flag
or command in brackets after that, as in "Set Length (--length)". The panels show `without_flags` of it.
"""

import difflib
import re
from collections.abc import Iterable

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[左右]")
_SIDE = re.compile(r"(left|l$|左)|(right|r$|右)")
_FLAGS = re.compile(r" \((?:--[a-z]|`gunfeel )[^()]*\)")


class GunfeelError(Exception):
    """Anything that is shown as a message, never as a traceback."""

    exit_status = 2


class InputError(GunfeelError):
    """Wrong usage, or a file that cannot be read or written."""


class AssetError(GunfeelError):
    """The file opened, but what it holds cannot be used as it is."""

    exit_status = 1


def without_flags(message: str) -> str:
    """The message without the brackets that name flags and commands."""
    return _FLAGS.sub("", message)


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or lists them when none is near.

    It offers nothing of the other side: `hand.l` is very like `hand.r`, and is never what was meant.
    """
    by_lower = {name.lower(): name for name in known}
    if (side := _side(word[:100])) and by_lower:
        by_lower = {key: name for key, name in by_lower.items() if _side(name) in (0, side)}
        if not by_lower:
            return "There is none for that side."
    nearest = difflib.get_close_matches(word.lower()[:100], by_lower, n=1)
    if nearest:
        return f"Did you mean '{by_lower[nearest[0]]}'?"
    if not by_lower:
        return "There are none to choose from."
    names = list(by_lower.values())
    return f"Use one of: {', '.join(names[:24])}{', …' if len(names) > 24 else ''}."


def _side(name: str) -> int:
    """1 for a name that says left, 2 for one that says right, and otherwise 0."""
    found = [match.lastindex for word in _WORD.findall(name) if (match := _SIDE.match(word.lower()))]
    return (found[-1] or 0) if found else 0
