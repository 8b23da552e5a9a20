import numpy as np
import pytest
from gunfeel.core.maths import masks
from gunfeel.core.maths.raster import in_perspective, rasterize
from hypothesis import given
from hypothesis import strategies as st


@given(st.integers(0, 10**6))
def test_a_triangle_covers_the_centres_inside_it_at_its_own_depth(seed):
    triangle = np.random.default_rng(seed).uniform(-5, 25, (3, 3))
    centres = np.moveaxis(np.mgrid[:16, :20] + 0.5, 0, -1)
    shares = (centres - triangle[0, :2]) @ np.linalg.inv(triangle[1:, :2] - triangle[0, :2])
    is_inside = (shares > 0).all(axis=-1) & (shares.sum(axis=-1) < 1)
    depths = np.where(is_inside, triangle[0, 2] + shares @ (triangle[1:, 2] - triangle[0, 2]), np.inf)
    assert rasterize(triangle[None], (16, 20)).nearest() == pytest.approx(depths)


@pytest.mark.parametrize("far", [1000, -1000], ids=["one corner ahead", "two"])
def test_a_floor_that_runs_under_the_eye_fills_the_view_below_the_horizon(far):
    floor = np.array([[(0, far, -1), (-9000, -far, -1), (9000, -far, -1)]], float)
    seen, _ = in_perspective(floor, 0.01)
    is_covered = rasterize(seen * (5, 5, 1) + (5, 5, 0), (10, 10)).front_triangles() >= 0
    assert is_covered[:5].all() and not is_covered[5:].any()


def test_holes_and_blobs():
    rows = ["........", ".###.#.#", ".#.#.#.#", ".###.###", "........"]
    mask = np.array([[pixel == "#" for pixel in row] for row in rows])
    assert np.argwhere(masks.holes(mask)).tolist() == [[2, 2]]
    assert [len(blob.rows) for blob in masks.blobs(mask)] == [8, 7]
