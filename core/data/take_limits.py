"""How long a take may be, for the solver and the controller alike."""

import re
from itertools import islice
from pathlib import Path

from .document import QUICK_TO_PARSE, Node, as_text, parse_document, read_content
from .units import parse_number

MAX_DURATION = 600.0
MAX_INPUTS = 20_000
TOO_MANY = f"the take has over {MAX_INPUTS:,} inputs. Split it up."

_TIME = r"""(?:^[ -]*+|[{,] *+)["']?(at|^duration)["']? *: +([^\n,}]*)"""


def read_take_document(path: Path | str) -> Node:
    """A recording that ran on too long is refused before the seconds that parsing it would take."""
    content = read_content(path)
    if len(content) > QUICK_TO_PARSE:
        _check_length(re.sub(r"(?:^|(?<=\s))#.*", "", as_text(content)), str(path))
    return parse_document(content, str(path))


def _check_length(text: str, source: str) -> None:
    inputs = 0
    for match in islice(re.finditer(_TIME, text, re.MULTILINE | re.IGNORECASE), 2 * MAX_INPUTS):
        inputs += match[1].lower() == "at"
        if inputs > MAX_INPUTS or _seconds(match[2]) > MAX_DURATION:
            node = Node(match[2].strip(), source, text.count("\n", 0, match.start()) + 1, match[1])
            if inputs > MAX_INPUTS:
                raise node.error(TOO_MANY)
            raise node.error(f"{node.value} is too long for a take. Write at most {MAX_DURATION:g} s.")


def _seconds(text: str) -> float:
    try:
        return parse_number(text, "s")
    except ValueError:  # the parser will say what is wrong, if anything is
        return 0.0
