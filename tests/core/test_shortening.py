import pytest
from gunfeel.core.data.shortening import shortened

KNIGHT = [
    f"{hands}H_Melee_Attack_{name}"
    for hands, names in ((1, "Chop Slice_Diagonal Slice_Horizontal Stab"), (2, "Chop Slice Spin Stab"))
    for name in names.split()
]
NUMBERED = [f"Sword_Combo_{number}_Root_Motion" for number in "ABC"]


@pytest.mark.parametrize(("names", "room"), [(KNIGHT, 6), (KNIGHT, 12), (KNIGHT, 18), (NUMBERED, 16)])
def test_shortened_names_fit_and_differ(names, room):
    shown = {shortened(name, lambda text: len(text) <= room, names) for name in names}
    assert len(shown) == len(names) and max(map(len, shown)) == room


def test_the_first_word_and_the_end_stay():
    assert shortened(KNIGHT[1], lambda text: len(text) <= 18) == "1H_…Slice_Diagonal"
    assert shortened("roll", lambda text: len(text) <= 4) == "roll"
    assert shortened("roll", lambda text: len(text) <= 2) == ""
