"""What the solver and the weapon give for one instant, and for a whole take."""

from typing import NamedTuple

from ..control.log import Record
from ..weapon.strips import Play
from .fire import FireState
from .pose import Pose
from .shots import Shot


class Frame(NamedTuple):
    time: float
    gun: Pose  # HP_Root's offset about its head, in the iron camera's space, relative to the moved camera
    camera: Pose  # what feel adds to the view camera; the whole rig goes with it
    eye: Pose  # where the view camera sits on the rig: the active sight's camera bone
    heading: tuple[float, float]  # the yaw and pitch that the player has turned by
    fov: float  # vertical, in degrees
    crosshair: float  # a radius in pixels, on a screen 1080 high
    aiming: float  # 0 at the hip, 1 in the sights
    first_person: bool  # show the first-person gun, and hide the owner's world model
    fire_state: FireState
    bolt_progress: float  # through the animator's bolt clip, from 0 to 1
    bolt_weight: float
    shots: tuple[Shot, ...] = ()  # those since the last step
    gun_fov: float = 0.0  # what the first-person gun is drawn with
    fire_mode: str = ""
    # Only a `Weapon` fills in the rest.
    ammo: int | None = None  # none for a gun that never runs out
    reserve: int | None = None
    clip: str | None = None  # the topmost of the animator's clips that plays
    clip_time: float = 0.0
    plays: tuple[Play, ...] = ()  # every one that has a part in the pose, the lowest first
    action: str = ""  # what the hands are doing, as a role, even one without a clip
    action_progress: float = 0.0
    records: tuple[Record, ...] = ()  # the clips, events and dropped input since the last step


class Simulation(NamedTuple):
    frames: list[Frame]
    shots: list[Shot]
