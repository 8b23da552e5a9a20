import pytest
from gunfeel.core.control.moveset_yaml import read_moveset
from gunfeel.core.control.run import play
from gunfeel.core.data.document import parse_document
from gunfeel.core.preview.takes import combo_demo

GUARD_THEN_SLASH = """
commands: {guard: {input: hold LB}, light: {input: X}}
weapons: {sword: [{command: guard, clip: block}, {command: light, clip: slash}]}
clips: {block: {length: 60, loop: true}, slash: {length: 30}}
"""


def test_the_demonstration_goes_on_after_one_pass_of_a_loop():
    moveset = read_moveset(parse_document(GUARD_THEN_SLASH, "moves"))
    take = combo_demo(moveset)
    block, slash = play(moveset, take)["clips"]
    assert (block["clip"], slash["clip"]) == ("block", "slash")
    assert slash["time"] - block["time"] == pytest.approx(1, abs=0.5)
    assert take.end < 5
