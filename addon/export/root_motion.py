"""Root motion as engines take it: one bone above all the rest, which holds that motion and nothing else.

An engine takes the whole of that bone's track out of the pose. So whatever else the animator did with the
root, such as a lean or an offset, goes to the bones under it, and the meshes stay where Blender has them.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from ...core.control.motion import Motion
from ...core.maths.transforms import Array
from ...core.rig.findings import Finding
from ...core.rig.travel import Travel
from ..markup import timeline_of
from ..rig.clips import Clip
from ..rig.motion import Tracer
from ..rig.moveset import stored_moveset
from ..rig.root import travel_of
from ..rig.stage import Stage


@dataclass
class RootMotion:
    """What an export's clips do with the character. Each mapping is by a clip's name."""

    bone: str | None  # the rig's own root bone
    origin: Array  # where the fighter stands in the base pose
    kept: dict[str, Travel]
    left_out: dict[str, Travel]  # of the clips that play in place
    motions: dict[str, Motion]

    def apply(
        self,
        clip: str,
        worlds: Array,
        carrier: tuple[int, Array] | None,
        followed: Callable[[str | None], Array],
    ) -> Array:
        """The nodes' world matrices as they are exported.

        `carrier` is the top bone's node and its base pose, without scale. `followed` gives a bone's
        matrices in Blender.
        """
        if travel := self.left_out.get(clip):
            worlds = np.linalg.inv(travel.moves(followed(travel.bone), on_ground=True))[:, None] @ worlds
        if carrier:
            travel, (node, base) = self.kept.get(clip), carrier
            worlds[:, node] = travel.moves(followed(travel.bone)) @ base if travel else base
        return worlds


def read_root_motion(stage: Stage, clips: Iterable[Clip]) -> tuple[RootMotion, list[Finding]]:
    """Traces the clips, and reports a guess. The stage must be in the base pose, and ends in it."""
    rig, tracer, moveset = stage.rig, Tracer(stage), stored_moveset(stage.rig.armature)
    found = RootMotion(tracer.roots.root, stage.world(rig.main)[:3, 3], {}, {}, {})
    with stage.without_modifiers():
        for clip in clips:
            timeline, travel = timeline_of(clip, rig.fps, moveset), travel_of(stage, tracer.roots, clip)
            found.motions[clip.name] = tracer.motion(clip, timeline, travel)
            if travel:
                (found.left_out if timeline.in_place else found.kept)[clip.name] = travel
    hips = tracer.roots.hips
    guessed = [name for name, travel in found.kept.items() if hips and travel.bone == hips]
    if not guessed:
        return found, []
    listed = ", ".join(guessed[:6]) + (f" and {len(guessed) - 6} more" if len(guessed) > 6 else "")
    message = f"The rig has no root bone on the ground, so root motion is guessed from this bone in {listed}."
    fix = "If that is wrong, set the clip to In Place, or give the rig a root bone."
    return found, [Finding("guessed-root-motion", "warning", rig.main.name, hips, message, fix)]
