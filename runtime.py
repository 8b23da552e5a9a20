"""What a game runs: the feel solver and the move controller, without Blender or YAML. See docs/scripting.md.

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

__all__ = [
    "Arena", "Blow", "ClipStarted", "Dropped", "EventFired", "FeelInput", "Fighter", "HitResolved",
    "MoveController", "MoveInput", "Profile", "Solver", "Stats", "WeightSpan",
]  # fmt: skip
