"""What a game runs: the weapon, its feel solver and the move controller, without Blender or YAML.

docs/scripting.md shows their use.
docs/porting.md lists the files behind it, which are those that a port translates.
"""

from .core.control.combat import Blow
from .core.control.fighters import Fighter, Stats
from .core.control.inputs import Input as MoveInput
from .core.control.log import ClipStarted, Dropped, EventFired, HitResolved
from .core.control.move_controller import MoveController
from .core.control.world import Arena
from .core.feel.inputs import Input as FeelInput
from .core.feel.inputs import WeightSpan
from .core.feel.params import Profile
from .core.feel.solver import Solver
from .core.weapon.clips import GunClips
from .core.weapon.strips import Play
from .core.weapon.weapon import Weapon

__all__ = [
    "Arena", "Blow", "ClipStarted", "Dropped", "EventFired", "FeelInput", "Fighter", "GunClips",
    "HitResolved", "MoveController", "MoveInput", "Play", "Profile", "Solver", "Stats", "Weapon",
    "WeightSpan",
]  # fmt: skip
