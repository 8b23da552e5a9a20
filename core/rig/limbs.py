"""Telling arms from a gun's own bones, whatever they are called.

A gun's parts are rigid, so no face stretches from one of its bones to another. Skin does, and a hand
has fingers.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from . import names
from .clusters import connected


def arm_bones(
    parents: Mapping[str, str | None], weighted: Collection[str], joins: Iterable[tuple[str, str]]
) -> set[str]:
    """Those of the `weighted` bones that belong to arms. `joins` are pairs between which a face stretches."""
    above = {bone: _weighted_parent(bone, parents, weighted) for bone in weighted}
    below: dict[str | None, list[str]] = defaultdict(list)
    for bone, parent in above.items():
        below[parent].append(bone)
    arms = {bone for bone in weighted if _is_named_an_arm(bone, [above[bone], *below.get(bone, ())])}
    for skin in connected(weighted, joins):
        if _is_limb(set(skin), below):
            arms.update(skin)
    for bone in weighted:
        arms |= _jointed_arm(bone, above, below)
    return arms


def _is_named_an_arm(bone: str, neighbours: list[str | None]) -> bool:
    """Whether the names are an arm's.

    A gun may have a cocking arm or a thumb safety, so one such word alone is not enough.
    """
    is_plain = bool(names.words(bone) & {"hand", "forearm"}) or names.has_a_side(bone)
    return names.is_arm(bone) and (is_plain or any(names.is_arm(other or "") for other in neighbours))


def _weighted_parent(bone: str, parents: Mapping[str, str | None], weighted: Collection[str]) -> str | None:
    parent = parents[bone]
    while parent is not None and parent not in weighted:
        parent = parents[parent]
    return parent


def _is_limb(skin: set[str], below: Mapping[str | None, list[str]]) -> bool:
    """Whether bones that share one surface are an arm, and not a sling, a belt or a loosely weighted gun."""
    if len(skin) < 2 or names.has_legs(skin) or any(names.names_a_gun([bone]) for bone in skin):
        return False
    for hand in skin:
        fingers = [child for child in below.get(hand, ()) if child in skin and not names.is_strap(child)]
        count = sum(len(_chain(finger, below)) >= 2 for finger in fingers)
        has_forearm = any(hand in below.get(bone, ()) for bone in skin)
        if count + has_forearm >= 3:
            return True
    return 2 * sum(names.has_a_side(bone) or names.is_arm(bone) for bone in skin) > len(skin)


def _jointed_arm(
    hand: str, above: Mapping[str, str | None], below: Mapping[str | None, list[str]]
) -> set[str]:
    """A hand that is made of rigid pieces, with its fingers and arm. It is empty if the bone is no hand."""
    fingers = [finger for child in below.get(hand, ()) if len(finger := _chain(child, below)) >= 2]
    arm = [hand, *(bone for finger in fingers for bone in finger)]
    is_hand = len(fingers) >= 5 or sum(len(finger) >= 3 for finger in fingers) >= 3
    if not is_hand or names.names_a_gun(arm):
        return set()
    for _ in ("forearm", "upper arm"):
        if (parent := above[arm[0]]) is not None and len(below[parent]) == 1:
            arm.insert(0, parent)
    return set(arm)


def _chain(bone: str, below: Mapping[str | None, list[str]]) -> list[str]:
    """The bone and its line of only children."""
    chain = [bone]
    while len(below.get(chain[-1], ())) == 1:
        chain.append(below[chain[-1]][0])
    return chain
