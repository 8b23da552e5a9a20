"""Shortening a name to fit a space, without losing what tells it from others."""

import re
from collections.abc import Callable, Collection

_FEWEST = 5  # letters that still say something


def shortened(name: str, fits: Callable[[str], bool], others: Collection[str] = ()) -> str:
    """The name with as much of its middle left out as is needed, or nothing if not even its ends fit.

    Clips share long beginnings, as in `1H_Melee_Attack_Chop`, so mostly the first word and the end stay.
    The cut moves if one of the `others` would read alike.
    """
    if fits(name):
        return name
    first_word = len(re.split(r"[\W_]", name)[0]) + 1
    for kept in range(min(len(name) - 1, 200), _FEWEST - 1, -1):
        usual = min(first_word, kept // 3)
        cuts = [(name[:head], name[len(name) - kept + head :]) for head in (usual, *range(kept + 1))]
        if fits("…".join(cuts[0])):
            rivals = [other for other in others if other != name]
            telling = (
                f"{head}…{tail}"
                for head, tail in cuts
                if not any(other.startswith(head) and other.endswith(tail) for other in rivals)
            )
            return next(filter(fits, telling), "…".join(cuts[0]))
    return ""
