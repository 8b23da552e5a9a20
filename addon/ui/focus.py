"""What the active object puts in focus: the rig, armature and clip that the editors work on.

The panels that bake and export work on the scene's rig, as scripts and the command line do. The editors
for events, movesets and hurtboxes work on the active object's rig, and on the scene's where it has none.
"""

from dataclasses import dataclass, replace
from typing import Any, cast

import bpy
from bpy.types import ID, Action, Object, Scene

from ...core.control.event_library import all_event_types
from ...core.control.markers import moved
from ...core.control.moveset import Moveset
from ...core.control.problems import Problem
from ...core.control.timeline import Event, Mark
from ...core.control.timeline_checks import check_events, check_marks
from ...core.errors import AssetError, GunfeelError
from .. import markers, markup
from ..blender import relations
from ..blender.actions import slot_of
from ..blender.cache import cached, scene_stamp
from ..properties.access import settings_of
from ..rig import sounds
from ..rig.clip_settings import settings_of_clip
from ..rig.clips import Clip, Track
from ..rig.moveset import stored_moveset
from ..rig.rig import Rig, rig_as_drawn
from ..rig.shape_checks import unknown_boxes

_Key = tuple[str, Any]  # a name, and its library's path or None


@dataclass(frozen=True)
class Focus:
    """An armature and the clip that it plays. It holds names, so that it can be kept between redraws."""

    armature_key: _Key
    action_keys: tuple[_Key, ...]  # the clip's, its lead first
    clip: str
    clips: tuple[str, ...]
    bones: tuple[str, ...]

    @property
    def armature(self) -> Object:
        return bpy.data.objects[self.armature_key]

    @property
    def action(self) -> Action:
        """The action that holds the clip's markers. There is one only where `clip` is set."""
        return bpy.data.actions[self.action_keys[0]]

    @property
    def range(self) -> tuple[float, float]:
        actions = [bpy.data.actions[key] for key in self.action_keys]
        ranges = [a.frame_range[:] for a in [a for a in actions if a.use_frame_range][:1] or actions]
        return min(start for start, _ in ranges), max(end for _, end in ranges)

    def moveset(self) -> Moveset:
        """The armature's moveset with this clip alone, counted in the scene's frames."""
        moveset, (start, end), action = stored_moveset(self.armature), self.range, self.action
        items = [moved(item, lambda frame: frame - start) for item in markers.items(action)]
        timeline = replace(
            settings_of_clip(action),
            length=end - start,
            fps=Rig(cast(Scene, bpy.context.scene), None, []).fps,
            loop=action.use_cyclic,
            marks=tuple(item for item in items if isinstance(item, Mark)),
            events=tuple(i.conformed(all_event_types(moveset))[0] for i in items if isinstance(i, Event)),
        )
        return replace(moveset, clips={self.clip: timeline})

    def problems(self) -> list[Problem]:
        """What is wrong with this clip's own markers."""
        moveset, start = self.moveset(), self.range[0]
        timeline = moveset.clips[self.clip]
        names = {"bone": self.bones, "clip": self.clips, "hit": moveset.hits, "resource": moveset.resources}
        events = ((self.clip, item) for item in sounds.items_of(self.action) if isinstance(item, Event))
        return [
            *check_marks(self.clip, timeline, moveset, start),
            *check_events(self.clip, timeline, moveset, names, start),
            *markup.marker_problems(self.clip, self.action, all_event_types(moveset)),
            *unknown_boxes(self.clip, self.action, [self.armature]),
            *sounds.problems_in(cast(Scene, bpy.context.scene), events),
        ]


@cached(scene_stamp)
def _armatures() -> list[_Key]:
    return [_key(obj) for obj in bpy.context.scene.objects if obj.type == "ARMATURE"]


def _names() -> object:
    """The focus's stamp. Finding a large character's clips is slow, so only a changed name counts."""
    scene, active = bpy.context.scene, bpy.context.view_layer.objects.active
    return (
        (scene.session_uid, settings_of(scene).weapon, len(scene.objects), active is None),
        [_playing(obj) for obj in (active, *map(bpy.data.objects.get, _armatures())) if obj],
        [(a.session_uid, a.name_full, len(settings_of(a).pairings)) for a in bpy.data.actions],
        [(data.edit_bones if data.is_editmode else data.bones).keys() for data in bpy.data.armatures],
    )


@cached(_names)
def focus() -> Focus | None:
    """The active rig's armature, with its clip if it plays one. None where there is no armature."""
    try:
        rig = active_rig()
    except GunfeelError:
        return None
    names = tuple(clip.name for clip in rig.clips), tuple(markup.bone_names(rig))
    try:
        clip = active_clip(rig)
    except GunfeelError:
        return Focus(_key(rig.main), (), "", *names)
    return Focus(_key(rig.main), tuple(map(_key, clip.actions)), clip.name, *names)


def clip_focus() -> Focus | None:
    """The focus, if it has a clip."""
    return found if (found := focus()) and found.action_keys else None


def character() -> Object | None:
    """The armature whose capsules are edited. Each has its own, so it need not be its rig's main one."""
    active = bpy.context.view_layer.objects.active
    related = (active, relations.skin_of(active), *relations.ancestors(active)) if active else ()
    held_by = (t for obj in related if obj for c in obj.constraints for t, _ in relations.targets(c))
    followed = next((obj for obj in (*related, *held_by) if obj and obj.type == "ARMATURE"), None)
    return followed or (found.armature if (found := focus()) else None)


def active_rig() -> Rig:
    """The rig that the active object belongs to, or else the scene's. An armature needs no mesh."""
    active = bpy.context.view_layer.objects.active
    found = [rig for chosen in ("", active.name if active else "") if (rig := _rig(chosen))]
    if own := next((rig for rig in found if active in rig.objects), None):
        return own
    if active and active.type == "ARMATURE":
        return Rig(cast(Scene, bpy.context.scene), active, [active])
    if not found:
        raise AssetError("Select an armature.")
    return found[0]


def rig_of(armature: Object) -> Rig:
    """The rig that an armature belongs to, whatever is active."""
    found = (rig for chosen in ("", armature.name) if (rig := _rig(chosen)) and armature in rig.objects)
    return next(found, None) or Rig(cast(Scene, bpy.context.scene), armature, [armature])


def active_clip(rig: Rig) -> Clip:
    """The clip of the action that the active object, or else the rig's armature, plays."""
    active = bpy.context.view_layer.objects.active
    for owner in (active, rig.main) if active in rig.objects else (rig.main,):
        if action := owner.animation_data and owner.animation_data.action:
            led = [clip for clip in rig.clips if clip.lead == action]
            shared = [clip for clip in rig.clips if action in clip.actions]
            unkeyed = Clip(action.name, action, [Track(owner, action, slot_of(owner.animation_data))])
            return [*led, *shared, unkeyed][0]
    raise AssetError(f"'{rig.main.name}' plays no action. Pick one in the Action Editor.")


def in_scene(armature: Object, frame: float, invert: bool = False) -> float:
    """An action's frame as the scene counts it, which differs while an NLA strip is being tweaked."""
    animation = armature.animation_data
    is_tweaked = animation and animation.use_tweak_mode
    return animation.nla_tweak_strip_time_to_scene(frame, invert=invert) if is_tweaked else frame


def _rig(chosen: str) -> Rig | None:
    try:
        rig = rig_as_drawn(chosen)
    except GunfeelError:
        return None
    return rig if rig.armature else None


def _playing(obj: Object) -> object:
    action = obj.animation_data and obj.animation_data.action
    return obj.name_full, action and action.name_full


def _key(data: ID) -> _Key:
    return data.name, data.library.filepath if data.library else None
