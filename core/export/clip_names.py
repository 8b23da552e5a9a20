"""Clip names from action names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

_OWNER_WORDS = ("arms", "arm", "hands", "gun", "weapon", "wpn", "fps", "fp")
_SEPARATOR = r"[\s_.|:@-]+"


def without_prefixes(names: Sequence[str]) -> list[str]:
    """The names without an importer's `Armature|` prefixes, where that makes no two alike."""
    short = [name.rsplit("|", 1)[-1] or name for name in names]
    uses = Counter(short)
    return unique([brief if uses[brief] == 1 else name for brief, name in zip(short, names, strict=True)])


def stem(action: str, owners: Iterable[str]) -> str:
    """An action's name without owner or number, so `reload_arms`, `Gun|Reload` and `reload.001` pair up."""
    name = re.sub(r"\.\d{3}$", "", action.rsplit("|", 1)[-1])
    owner = "|".join(re.escape(word) for word in sorted({*owners, *_OWNER_WORDS}, key=lambda w: (-len(w), w)))
    pattern = rf"^(?:(?:{owner}){_SEPARATOR})+|(?:{_SEPARATOR}(?:{owner}))+$"
    return re.sub(pattern, "", name, flags=re.IGNORECASE) or name


def unique(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeat."""
    taken: dict[str, None] = {}
    for name in names:
        free, number = name, 1
        while free in taken:
            number += 1
            free = f"{name}_{number}"
        taken[free] = None
    return list(taken)
