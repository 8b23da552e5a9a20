"""What the Magazine panel shows: the part that its buttons act on, and when that changes hands."""

from typing import NamedTuple

import bpy

from ...core.errors import GunfeelError
from ..blender.cache import cached, scene_stamp
from ..rig.clips import playing_clip
from ..rig.hand_overs import GUN, Switch, choose, handed_over, holder_at, switches
from ..rig.hands import hands_of
from ..rig.parts import guess_magazine, loose_parts
from ..rig.rig import rig_as_drawn
from .clip_list import playing_row


class Handling(NamedTuple):
    part: str = ""
    holder: str = GUN  # at the playhead
    sides: tuple[str, ...] = ()  # on which the rig has a hand
    handed: tuple[tuple[str, Switch], ...] = ()  # every hand-over of the playing clip, with its part


def handling() -> Handling:
    row, frame = playing_row(), bpy.context.scene.frame_current_final
    loose, handed, magazine, sides = _survey(row.lead if row else "")
    part = choose(loose, handed, magazine, frame)
    listed = sorted(((name, s) for name, found in handed.items() for s in found), key=lambda pair: pair[1])
    return Handling(part, holder_at(handed.get(part, []), frame), sides, tuple(listed))


@cached(scene_stamp)
def _survey(_lead: str) -> tuple[list[str], dict[str, list[Switch]], str, tuple[str, ...]]:
    try:
        rig = rig_as_drawn()
        loose = loose_parts(rig)
    except GunfeelError:
        return [], {}, "", ()
    clip, magazine = playing_clip(rig.clips), guess_magazine(loose)
    handed = {part.name: switches(clip, part) for part in handed_over(rig, clip)} if clip else {}
    return [part.name for part in loose], handed, magazine.name if magazine else "", tuple(hands_of(rig))
