"""A weapon or character as it stands in a scene: its objects, clips and base pose."""

import functools
from dataclasses import dataclass
from typing import cast

import bpy
from bpy.types import ID, Object, Scene

from ...core.errors import AssetError, InputError, suggest
from ...core.rig import names
from .. import properties
from ..blender import actions, relations, visibility
from ..blender.owners import owners_of
from ..properties.access import settings_of
from . import base_pose, members
from .arms import forget_skins
from .clips import Clip, find_clips
from .renames import follow_renames

_POSE_WORDS = {"pose", "idle", "hold", "aim", "rest"}


@dataclass
class Rig:
    """A weapon or character in a scene. It refers to Blender data, so find it again after undo or loading."""

    scene: Scene
    armature: Object | None  # the one with the spec's bones, or the gun's or character's own
    objects: list[Object]
    chosen: str = ""  # the object that was named, where the scene holds several guns

    @functools.cached_property
    def clips(self) -> list[Clip]:
        return find_clips(self.objects, self.armature)

    @functools.cached_property
    def base(self) -> base_pose.Pose:
        return base_pose.resolve(self.objects, self.clips)

    @functools.cached_property
    def blinking(self) -> set[Object]:
        """The objects whose visibility is keyed or driven."""
        return {obj for obj in self.objects if visibility.blinks(obj, self.is_keyed)}

    @functools.cached_property
    def has_mechanisms(self) -> bool:
        """Whether a constraint or a driver acts on the rig, so that keys alone do not say how it moves."""
        is_constrained = any(any(relations.constraints(obj)) for obj in self.objects)
        return is_constrained or self.has_drivers

    @property
    def has_drivers(self) -> bool:
        return any(map(relations.driven_paths, owners_of(self.objects)))

    @property
    def main(self) -> Object:
        if self.armature is None:
            raise AssetError("The gun has no armature. Run Conform (`gunfeel conform`), which gives it one.")
        return self.armature

    @property
    def first(self) -> Object:
        """The main armature or, on a gun that has none yet, its first object."""
        return self.armature or self.objects[0]

    @property
    def is_weapon(self) -> bool:
        return self.armature is not None and names.is_weapon(self.armature.data.bones.keys())

    @property
    def armatures(self) -> list[Object]:
        """The rig's armatures, the main one first."""
        return sorted(
            (obj for obj in self.objects if obj.type == "ARMATURE"), key=lambda o: o != self.armature
        )

    @property
    def parts(self) -> list[Object]:
        """The geometry that is visible, or that a clip can show."""
        return [obj for obj in self.objects if relations.has_surface(obj) and not self.is_hidden(obj)]

    @property
    def own_clips(self) -> list[Clip]:
        """The clips that the animator made."""
        return [clip for clip in self.clips if not clip.is_baked]

    @property
    def fps(self) -> float:
        return fps_of(self.scene)

    @property
    def metres(self) -> float:
        """The length of one Blender unit, in metres."""
        units = self.scene.unit_settings
        return 1.0 if units.system == "NONE" else float(f"{units.scale_length:.7g}")

    def forget_clips(self) -> None:
        """Drops the list of clips, so that it is found afresh. Call it after adding or removing actions."""
        self.__dict__.pop("clips", None)

    def catch_up(self) -> None:
        """Takes in the bones and actions that were renamed since the rig was found."""
        follow_renames()
        self.forget_clips()

    def store_base(self) -> None:
        """Stores the base pose. Channels that it lacks, such as a new bone's, are stored as they are now."""
        self.base = base_pose.present(self.objects, self.clips) | self.base
        base_pose.store(self.objects, self.base)

    def ensure_base(self) -> None:
        """Stores the base pose unless one is stored, before a clip's keys can move the rig out of it."""
        if not base_pose.is_stored(self.first):
            base_pose.store(self.objects, self.base, is_provisional=not self.is_weapon)

    def is_keyed(self, owner: ID, path: str) -> bool:
        tracks = (track for clip in self.clips for track in clip.layers if track.owner == owner)
        return any(actions.has_curve(track.action, track.slot, path) for track in tracks)

    def is_hidden(self, obj: Object) -> bool:
        """Whether an object stays hidden, whichever clip plays."""
        return relations.is_hidden(obj) and (obj not in self.blinking or visibility.is_put_away(obj))

    def role(self, obj: Object) -> str:
        return members.role(obj, self.armature)

    def clip(self, name: str) -> Clip:
        matches = [clip for clip in self.clips if clip.name == name] or [
            clip
            for clip in self.clips
            if name.lower() in {clip.name.lower(), *(a.name.lower() for a in clip.actions)}
        ]
        if not matches:
            raise InputError(f"There is no clip '{name}'. {suggest(name, [c.name for c in self.clips])}")
        return matches[0]

    def clip_named_with(self, words: set[str]) -> Clip | None:
        """The shortest-named of the animator's clips that have one of the words in their name."""
        found = [clip for clip in self.own_clips if names.words(clip.name) & words]
        return min(found, key=lambda clip: len(clip.name), default=None)

    def is_ticked(self, clip: Clip) -> bool:
        """Whether the clip is exported. Unless the animator says, pose assets and leftovers are not."""
        if settings_of(clip.lead).export != "AUTO":
            return settings_of(clip.lead).export == "YES"
        if clip.lead.asset_data:
            return False
        return bool(names.words(clip.name) & _POSE_WORDS) or self.leaves_base(clip)

    def leaves_base(self, clip: Clip, owner: Object | None = None, prefix: str = "") -> bool:
        """Whether the clip changes anything, or anything of one owner under a path."""
        for track in clip.layers:
            for curve in track.curves() if owner in (None, track.owner) else ():
                values = self.base.get((track.owner, curve.data_path), ())
                if not curve.data_path.startswith(prefix) or curve.array_index >= len(values):
                    continue
                value = values[curve.array_index]
                if any(modifier.type != "CYCLES" for modifier in curve.modifiers):
                    return True
                keyed = () if isinstance(value, str) else actions.keys(curve)[:, 1].tolist()
                if any(not abs(key - value) <= 1e-6 + 1e-5 * abs(value) for key in keyed):
                    return True
        return False


def find_rig(chosen: str = "") -> Rig:
    """The current scene's weapon. `chosen` names one of its objects, where the scene holds several."""
    properties.register()
    scene = bpy.context.scene
    for data in (scene, *scene.objects, *bpy.data.actions):
        properties.check_format(data)
    _check_libraries()
    bpy.context.view_layer.update()
    forget_skins()
    follow_renames()
    return rig_as_drawn(chosen)


def rig_as_drawn(chosen: str = "") -> Rig:
    """`find_rig` for drawing code, which may not evaluate the scene."""
    scene = cast(Scene, bpy.context.scene)
    remembered = settings_of(scene).weapon if settings_of(scene).weapon in scene.objects else ""
    return Rig(scene, *members.find_members(scene, chosen or remembered), chosen or remembered)


def _check_libraries() -> None:
    kinds = (bpy.data.objects, bpy.data.collections, bpy.data.armatures, bpy.data.meshes, bpy.data.actions)
    for data in (data for kind in kinds for data in kind):
        if data.is_missing and data.library:
            cause = "is missing" if data.library.is_missing else f"no longer holds '{data.name}'"
            raise InputError(
                f"The linked file {data.library.filepath} {cause}. "
                "Put it back, or relocate the library in the Outliner's Blender File view."
            )


def fps_of(scene: Scene) -> float:
    """The scene's frames a second."""
    # Blender keeps 1.001 in single precision.
    return scene.render.fps / round(scene.render.fps_base, 6)
