import math

import pytest
from gunfeel.core.tuning.wall_picture import WallPicture


def test_a_picture_is_in_perspective():
    wide, tall = WallPicture(2, 90, True, (0.5, 0.5)), WallPicture(2, 90, False, (0.5, 0.5))
    assert wide.point((1, 0.5)) == pytest.approx((45, 0))
    assert wide.point((0.75, 0.5)) == pytest.approx((26.565, 0), abs=1e-3)  # and not half of 45
    assert tall.point((0.5, 0)) == pytest.approx((0, -45))
    assert tall.point((0.75, 1)) == pytest.approx((45, math.degrees(math.asin(3**-0.5))))  # a cube's corner


def test_angles_count_from_the_first_shot_and_lead_back_to_their_spot():
    assert WallPicture(2, 90, True, (0, 0.5)).point((1, 0.5)) == pytest.approx((90, 0))
    picture = WallPicture(16 / 9, 70, False, (0.8, 0.3))
    assert picture.spot(picture.point((0.1, 0.9))) == pytest.approx((0.1, 0.9))
    assert [picture.spot(point) for point in ((30, 0), (0, 70), (150, 0))] == [None] * 3
