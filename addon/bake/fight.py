"""Baking a character's take: its clips, blends, hit-stop, root motion and events as one clip."""

import numpy as np

from ...core.control.clock import STEP
from ...core.control.log import EventFired
from ...core.maths.transforms import Array
from ...core.preview.fight import Fight
from ...core.preview.takes import take_text
from ...core.weapon.strip_keys import runs_of_plays
from ..blender import relations
from ..blender.state import object_mode
from ..properties.access import settings_of
from ..rig import base_pose
from ..rig.clips import Clip
from ..rig.rig import Rig
from ..rig.stage import staged
from . import owned
from .feel import BakeReport
from .finishing import finish, trim_of
from .mixdown import Mixdown, events_of
from .playback import play_clip
from .under import Under

# The keys hold what these did, so a game that obeyed them would do it twice.
_IN_THE_KEYS = ("animation_speed", "game_speed", "distance_magnet", "turn_magnet")


def bake_fight(rig: Rig, fight: Fight, name: str, force: bool, tolerance: float) -> BakeReport:
    """Plays a new fight's take to its end, and leaves the result as `feel_<name>`, ready to play."""
    name, take = owned.take_name(name, rig.main), fight.take
    for line in sorted(take.input, key=lambda line: line.at):
        fight.feed(line)
    plays, places = [], []
    while True:
        plays.append(fight.plays())
        places.append(fight.place(fight.arena.player, plays[-1]))
        if not fight.is_due(max(take.end, STEP)):
            break
        fight.step()
    fight.controller.finish()

    samples = {clip: reel.times for clip, reel in fight.figure.reels.items()}
    with object_mode():
        mix = Mixdown(Under(rig, None), np.arange(len(plays)) * STEP, runs_of_plays(plays), samples)
        owned.check_replaceable(mix.action_names(name), force)
        if not base_pose.is_stored(rig.main):
            rig.store_base()
        # A game's fighter may start anywhere in its level, but a clip starts where the rig stands.
        start = np.linalg.inv(places[0]) if take.game else np.eye(4)
        moves = _root_moves(rig, fight.figure.space, start @ np.array(places))
        fired = (r for r in fight.controller.log if isinstance(r, EventFired) and r.type not in _IN_THE_KEYS)
        lead = mix.write(name, events_of(fired, rig.fps, take.end), moves)[0]
        settings_of(lead).take = take_text(take)
        made = Clip(name, lead, rig.clip(name).tracks)
        fits, notes = finish(rig, made, tolerance, trim_of(lead))
        rig.forget_clips()
        play_clip(rig, rig.clip(name))
    return BakeReport([name], [], notes, fits)


def _root_moves(rig: Rig, space: Array, places: Array) -> dict[str, Array]:
    """Turns the places that the fighter went through into motion of each root bone."""
    with staged(rig, geometry=False) as stage:
        to_fight = space @ stage.world(rig.main)
    carried = {
        holder for holder, constraint in relations.constraints(rig.main) if constraint.type == "CHILD_OF"
    }
    roots = [bone for bone in rig.main.pose.bones if bone.parent is None and bone not in carried]
    rests = {bone.name: to_fight @ relations.array(bone.bone.matrix_local) for bone in roots}
    return {name: np.linalg.inv(rest) @ places @ rest for name, rest in rests.items()}
