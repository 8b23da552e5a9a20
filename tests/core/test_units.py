import contextlib
import math

import pytest
from gunfeel.core.data.units import parse_number
from hypothesis import given
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("text", "unit", "number"),
    [
        ("40 ms", "s", 0.04),
        ("7CM", "m", 0.07),
        ("−5º", "°", -5),
        ("25%", "", 0.25),
        ("4x", "×", 4),
        ("６００ RPM", "rpm", 600),
        ("9.81 m/s²", "m/s²", 9.81),
        ("36 km/h", "m/s", 10),
        ("+.5e1", "", 5),
    ],
)
def test_numbers_as_people_type_them(text, unit, number):
    assert parse_number(text, unit) == number


@pytest.mark.parametrize(
    ("text", "message"),
    [("0,5", "ambiguous"), ("1 000", "ambiguous"), (".nan", "finite"), ("1e999", "large"), ("5 cm", "unit")],
)
def test_what_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        parse_number(text, "s")


@pytest.mark.parametrize("text", ["10²", "1½"])
def test_a_power_or_a_fraction_is_not_read_as_more_digits(text):
    with pytest.raises(ValueError, match="Write"):
        parse_number(text)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_float_reads_back_exactly(number):
    assert parse_number(repr(number), "m") == number


@given(st.text("0123456789.,e-+ kms%٣", max_size=10))
def test_any_text_is_finite_or_refused(text):
    with contextlib.suppress(ValueError):
        assert math.isfinite(parse_number(text, "m"))
