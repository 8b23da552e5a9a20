import itertools

import jsonschema
import pytest
from gunfeel.core.data.document import parse_document
from gunfeel.core.data.node import from_data
from gunfeel.core.errors import InputError
from gunfeel.core.maths.curves import NAMED, Curve
from hypothesis import given
from hypothesis import strategies as st

keyed = st.dictionaries(st.integers(0, 20), st.floats(-2, 2), min_size=2).map(
    lambda ys: Curve(points=tuple((x / 20, ys[x]) for x in sorted(ys)))
)
curves = keyed | st.sampled_from([Curve(name) for name in NAMED if name != "instant"])
TABLED = Curve(points=((0, 0), (1, 1)), table=(0, 4, 1))


@pytest.mark.parametrize(
    ("name", "middle"),
    [("linear", 0.5), ("instant", 1), ("ease_in", 0.25), ("ease_out", 0.75), ("ease_in_out", 0.5)],
)
def test_easings_run_from_0_to_1_and_hold_their_ends(name, middle):
    assert [Curve(name)(x) for x in (-1, 0, 0.5, 1, 2)] == [0, 0, middle, 1, 1]


def test_half_life_halves_each_step_and_arrives():
    steps = [b - a for a, b in itertools.pairwise(Curve("half_life")(i / 5) for i in range(6))]
    assert steps == pytest.approx([16 / 31, 8 / 31, 4 / 31, 2 / 31, 1 / 31])


@given(keyed, st.floats(0, 1))
def test_a_curve_meets_its_points_and_never_overshoots_them(curve, share):
    for (x0, y0), (x1, y1) in itertools.pairwise(curve.points):
        assert (curve(x0), curve(x1)) == pytest.approx((y0, y1))
        assert min(y0, y1) - 1e-9 <= curve(x0 + (x1 - x0) * share) <= max(y0, y1) + 1e-9


def test_a_table_wins_over_the_points():
    assert [TABLED(x) for x in (0, 0.25, 0.75, 1)] == [0, 2, 2.5, 1]


@given(curves)
def test_any_curve_can_be_pinned_or_looped(curve):
    assert (curve.pinned(0, 3, 5), curve.pinned(1, 3, 5)) == pytest.approx((3, 5))
    before, seam, after = (curve.looped(1 + step) for step in (-1e-7, 0, 1e-7))
    assert (seam - before) / 1e-7 == pytest.approx((after - seam) / 1e-7, abs=0.01)


@given(curves | st.just(TABLED))
def test_plain_data_reads_back_and_meets_the_schema(curve):
    assert Curve.from_node(from_data(curve.to_data(), "data")) == curve
    jsonschema.Draft202012Validator(Curve.json_schema()).validate(curve.to_data())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("easeout", "Did you mean 'ease_out'"),
        ("[[0, 0]]", "has 1 points"),
        ("[[0, 0], [2, 1]]", "x between 0 and 1"),
        ("[[0.5, 0], [0.5, 1]]", "Make x rise"),
        ("[[0, 0], [1, .nan]]", "finite"),
        ("{points: [[0, 0], [1, 1]], table: [1]}", "has 1 samples"),
    ],
)
def test_what_is_refused(text, message):
    with pytest.raises(InputError, match=f"^f.yaml, line 1: .*{message}"):
        Curve.from_node(parse_document(text, "f.yaml"))
