"""Making a table from a sampled clip."""

import numpy as np

from ..control.motion import Path
from ..maths.key_reduction import needed_keys
from ..maths.transforms import Array
from .geometry import Sight
from .pose import UNTURNED, inverse, multiply, pose_of, rotate
from .sights import normalised

_ERROR = 1e-5  # metres, at the pivot and a metre from it


def table_from(
    times: Array, locations: Array, rotations: Array, strength: float, sight: Sight | None
) -> Path:
    """The table of a clip that moves the gun about its pivot, in the iron camera's space.

    The layers work in the active sight's space, so one sight's own table is turned into that.
    """
    turn, rows = normalised(sight).rotation if sight else UNTURNED, []
    for location, rotation in zip(locations.tolist(), rotations.tolist(), strict=True):
        pose = pose_of(rotate(inverse(turn), location), multiply(inverse(turn), multiply(rotation, turn)))
        rows.append((*pose.location, *pose[1:]))
    values, shares = np.array(rows), (times - times[0]) / (times[-1] - times[0] or 1.0)
    values[:, 3:] = np.unwrap(values[:, 3:], axis=0, period=360)
    metres = np.r_[1, 1, 1, np.radians([1, 1, 1])]
    kept = needed_keys(shares, values, lambda found: (found * metres)[:, None], _ERROR)
    keys = np.column_stack([shares, values / strength])[kept].round(7) + 0.0
    return Path(tuple(map(tuple, keys[np.r_[True, np.diff(keys[:, 0]) > 0]].tolist())))
