import itertools

import pytest
from gunfeel.core.rig.limbs import arm_bones


def chain(parent, *names):
    return dict(zip(names, (parent, *names), strict=False))


def joined(parents):
    return [(bone, parent) for bone, parent in parents.items() if parent in parents]


GUN = {"b0": None} | chain("b0", "b1", "b2") | chain("b0", "b3", "b4") | chain("b0", "b5", "b6")
MITTEN = chain(None, "a0", "a1", "a2") | chain("a2", "a3", "a4") | chain("a2", "a5", "a6")
ROBOT = chain(None, "c0", "c1") | dict(
    itertools.chain(*(chain("c1", f"d{n}", f"e{n}", f"f{n}").items() for n in range(3)))
)


def test_skin_with_fingers_is_an_arm_and_a_rigid_gun_of_the_same_build_is_not():
    parents = MITTEN | GUN | {"b0": "a2"}
    assert arm_bones(parents, parents, joined(MITTEN)) == set(MITTEN)


def test_a_hand_of_rigid_pieces_is_an_arm():
    assert arm_bones(ROBOT | GUN, ROBOT | GUN, []) == set(ROBOT)


@pytest.mark.parametrize(
    ("names", "is_arm"),
    [
        (("Bone_L.004", "BoneTwist_03.L"), True),
        (("lforearm", "lhand"), True),
        (("Sling_L.001", "Sling_L.002"), False),
        (("Link.001", "Link.002"), False),
    ],
)
def test_a_bending_chain_without_fingers_is_an_arm_if_it_has_a_side(names, is_arm):
    bending = chain("b0", *names)
    assert arm_bones(GUN | bending, GUN | bending, joined(bending)) == (set(names) if is_arm else set())


@pytest.mark.parametrize("name", ["Bone", "Sling"])
def test_two_bending_chains_on_a_guns_body_are_no_fingers(name):
    parents = {"b0": None} | chain("b0", f"{name}.1", f"{name}.2") | chain("b0", f"{name}.3", f"{name}.4")
    assert arm_bones(parents, parents, joined(parents)) == set()
