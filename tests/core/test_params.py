from dataclasses import dataclass
from typing import Literal

import jsonschema
import pytest
from gunfeel.core.data.document import parse_document
from gunfeel.core.data.node import from_data
from gunfeel.core.data.params import REQUIRED, json_schema, param, read, to_data
from gunfeel.core.errors import InputError


@dataclass(frozen=True)
class Part:
    size: float = param(1.0, "How large", "m", 0, 2)
    count: int = param(1, "How many")

    def __post_init__(self):
        if self.count == 13:
            raise ValueError("13 is unlucky. Choose another.")


@dataclass(frozen=True)
class Whole:
    name: str = param(REQUIRED, "what it is called")
    on: bool = param(False, "Whether")
    kind: Literal["full_auto", "semi"] = param("semi", "Which")
    place: tuple[float, float] | None = param(None, "Where", "°", -90, 90)
    part: Part = param(Part(count=4), "One part")
    spares: dict[str, Part] = param({}, "More parts")
    tags: tuple[str, ...] = param((), "Words")


def whole(text, base=None):
    return read(Whole, parse_document(text, "f.yaml"), base)


FULL = (
    "{name: no, ON: Yes, kind: Full-Auto, place: [5°, 1e-3], part: {size: 7 cm}, spares: {A: }, tags: [236]}"
)


def test_the_declared_type_decides_what_text_means():
    assert whole(FULL) == Whole("no", True, "full_auto", (5, 0.001), Part(0.07, 4), {"A": Part()}, ("236",))


def test_groups_merge_with_the_base_and_lists_replace_it():
    changed = whole("{part: {count: 2}, spares: {B: }, tags: [], place: }", whole(FULL))
    assert changed == Whole("no", True, "full_auto", None, Part(0.07, 2), {"A": Part(), "B": Part()}, ())


def test_plain_data_reads_back_and_meets_the_schema():
    data = to_data(whole(FULL))
    assert read(Whole, from_data(data, "data")) == whole(FULL)
    jsonschema.validate(data, json_schema(Whole))
    for wrong in ({"kind": "bolt"}, {"place": [1]}, {"place": [1, 91]}, {"part": {"size": 1, "count": 0.5}}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(data | wrong, json_schema(Whole))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("knid: semi", "knid: unknown key. Did you mean 'kind'?"),
        ("kind: sem", "kind: 'sem' is not a choice here. Did you mean 'semi'?"),
        ("on: maybe", "on: found 'maybe'. Write true or false."),
        ("place: [1,5, 2]", "place: found 3 values. Write 2, with a point for decimals."),
        ("part: {size: 3}", "part.size: 3 is too high. Write at most 2 m."),
        ("part: {size: -1}", "part.size: -1 is too low. Write at least 0 m."),
        ("part: {size: }", "part.size: found no value. Write a number."),
        ("part: {count: 1.5}", "part.count: 1.5 has a fraction. Write a whole number."),
        ("part: {count: 13}", "part: 13 is unlucky. Choose another."),
    ],
)
def test_a_wrong_value_gets_its_place_cause_and_mend(line, message):
    with pytest.raises(InputError) as caught:
        whole(f"name: a\n{line}")
    assert str(caught.value) == f"f.yaml, line 2: {message}"


def test_a_required_key_is_asked_for():
    with pytest.raises(InputError, match=r"'name' is missing\. Add it: what it is called"):
        whole("on: true")
