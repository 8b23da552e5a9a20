import math

import numpy as np
import pytest
from gunfeel.core.errors import InputError
from gunfeel.core.tuning.spray_file import read_spray

# Two bursts, of which the second is a shot short.
TWO = {
    "plain": "burst,shot,yaw,pitch|1,1,0,0|1,2,1.125,2|1,3,2,5|2,1,0,0|2,2,3.125,2",
    "shuffled": "pitch,yaw,shot,burst|2,3.125,2,b|5,2,3,A|0,0,1,a|0,0,1,b|2,1.125,2,a",
    "from elsewhere": "burst,shot,yaw,pitch|1,0,1,1|1,1,2.125,3|1,2,3,6|2,0,-4,0|2,1,-0.875,2",
    "no burst": "shot,yaw,pitch|1,0,0|2,1.125,2|3,2,5|1,0,0|2,3.125,2",
    "no shot": "burst,yaw,pitch|1,0,0|2,0,0|1,1.125,2|2,3.125,2|1,2,5",
    "counted on": "burst,shot,yaw,pitch|1,1,0,0|1,2,1.125,2|1,3,2,5|2,4,0,0|2,5,3.125,2",
    "a first shot left out": "burst,shot,yaw,pitch|1,1,0,0|1,2,1.125,2|1,3,2,5|2,2,3.125,2",
    "typed": "My gun||Burst #;Yaw (°);Pitch_deg;Note|1;0;0|1;1,125°;2;hm|1;2;5||2;0;0|2;3.125;2",
}


def read(text):
    return read_spray(text.replace("|", "\r\n").encode("utf-16"), "s.csv")


@pytest.mark.parametrize("text", TWO.values(), ids=TWO)
def test_every_layout_gives_the_same_spray(text):
    spray = read(text)
    assert spray.mean.tolist() == [[0, 0], [2.125, 2], [2, 5]]
    assert spray.variance.tolist() == [[0, 0], [2, 0], [0, 0]]
    assert spray.counts.tolist() == [2, 2, 1]


def test_a_heading_may_give_radians():
    assert read("yaw [rad],pitch|0,0|0.1,2").mean[1] == pytest.approx([math.degrees(0.1), 2])


def test_bursts_that_may_have_been_run_together_are_noted():
    assert "add a burst column" in read("yaw,pitch|0,0|1,1|0,0|1,1").notes[0]
    assert not read("yaw,pitch|0,0|1,1|0,1").notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y|0,0|1,1", "no header with yaw and pitch"),
        ("shot,yaw|1,0|2,1", "row 1: there is no pitch column"),
        ("yaw,yaw,pitch|0,0,0", "two columns are called yaw"),
        ("yaw (px),pitch (px)|0,0|1,1", "not in degrees"),
        ("yaw,pitch|0,0", "at least 2 shots"),
        ("yaw,pitch|0,0|1,", "row 3, column pitch: it is empty"),
        ("yaw,pitch|0,0|0,5,1,5", "row 3: it has more cells"),
        ("yaw,pitch|0,0|12,140", "row 3, column pitch: 140° is too far"),
        ("shot,yaw,pitch|1,0,0|1.5,1,1", "1.5 is no shot's number"),
        ("shot,yaw,pitch|1,0,0|3,1,1", "no burst has shot 2"),
        ("shot,yaw,pitch|1,0,0|1e15,1,1", "from 2 to 200 shots"),
        ("shot,yaw,pitch|1,0,0|1,0,0|2,1,1|2,1,1", "row 5: there is no telling"),
        ("burst,shot,yaw,pitch|1,1,0,0|1,2,1,1|1,2,1,1", "row 4: its burst has a shot 2 already"),
        ("burst,shot,yaw,pitch|1,1,3,3|1,2,4,4|2,2,1,1", "row 4: this burst has no first shot"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=rf"s\.csv.*{message}"):
        read(text)


def test_a_shot_that_one_burst_lacks_is_not_taken_for_zero():
    spray = read("burst,shot,yaw,pitch|1,1,0,0|1,3,0,4|2,1,0,0|2,2,0,2|2,3,0,6")
    assert np.array_equal(spray.mean[:, 1], [0, 2, 5])
