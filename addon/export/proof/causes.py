"""What in a part can make its export differ from Blender: where to look, and what to blame."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bpy.types import ID, FCurve, Key, Object

from ...blender import actions, drivers, relations
from ...blender.owners import blocks_used, holder_of, is_look
from ...rig.clips import Clip
from ...rig.rig import Rig
from ...rig.shapes import morph_keys

# Given the same mesh, these give the same result on every frame, unless they name an object.
_STEADY = {
    *("ARRAY", "BEVEL", "DECIMATE", "DISPLACE", "EDGE_SPLIT", "MASK", "MIRROR", "MULTIRES", "NORMAL_EDIT"),
    *("REMESH", "SCREW", "SIMPLE_DEFORM", "SKIN", "SMOOTH", "SOLIDIFY", "SUBSURF", "TRIANGULATE", "WELD"),
    *("WEIGHTED_NORMAL", "WIREFRAME"),
}
_USE_BONES = "Make that motion with bones or relative shape keys, which engines can play."


@dataclass(frozen=True)
class Cause:
    text: str
    fix: str
    clip: str | None = None  # the only one that it bears on
    frames: list[float] = field(default_factory=list)  # of its keys


UNKNOWN = Cause(
    "a driver, constraint or modifier that works otherwise when the rig is played alone",
    "Bake that motion to keys. If the part still differs, report it as a fault of gunfeel.",
)
BETWEEN_FRAMES = Cause(
    "motion between two frames that keys cannot follow",
    "Slow that motion, or add keys between the two frames.",
)
SHEAR = Cause(
    "uneven scale on a parent, which shears it", "Scale the parent evenly, or set Inherit Scale to Aligned."
)
NO_MESH = Cause("its kind of object, which an export cannot hold", "Convert it to a mesh, or hide it.")


def causes_of(rig: Rig, obj: Object, blocks: list[ID]) -> list[Cause]:
    """What could make a part differ, the likeliest first. `blocks` are the part's own; see `own_blocks`."""
    found = [*_keyed(rig, blocks), *_driven(rig, blocks), *_modifiers(obj)]
    if obj.instance_type != "NONE":
        found.append(Cause("motion among the objects that it instances", "Use Make Instances Real on it."))
    if obj.type not in (*relations.GEOMETRY_TYPES, "EMPTY"):
        found.append(NO_MESH)
    if morph_keys(obj) and obj.show_only_shape_key:
        found.append(Cause("its Shape Key Lock", "Switch the lock off."))
    return found


def own_blocks(objects: list[Object]) -> dict[Object, list[ID]]:
    """Each object with the blocks that shape it: itself, its data, shape keys, node groups and textures."""
    found: dict[Object, list[ID]] = {obj: [] for obj in objects}
    for block, obj in blocks_used(objects).items():
        if obj in found and not is_look(block):
            found[obj].append(block)
    return found


def _keyed(rig: Rig, blocks: list[ID]) -> Iterator[Cause]:
    for clip in rig.clips:
        for track in (track for track in clip.tracks if track.owner in blocks):
            for curve in (curve for curve in track.curves() if _reshapes(track.owner, curve)):
                frames = actions.keys(curve)[:, 0].tolist()
                yield Cause(f"the keys on {_label(track.owner, curve)}", _USE_BONES, clip.name, frames)


def _driven(rig: Rig, blocks: list[ID]) -> Iterator[Cause]:
    for block in blocks:
        for curve in drivers.drivers_of(block):
            if _reshapes(block, curve) and drivers.is_live(curve, rig.is_keyed):
                yield Cause(f"the driver on {_label(block, curve)}", _USE_BONES)


def _reshapes(owner: ID, curve: FCurve) -> bool:
    """Whether a channel changes a mesh in a way that no track can hold."""
    path = curve.data_path
    if isinstance(owner, Object):
        return path.startswith(("modifiers[", "particle_systems["))
    if isinstance(owner, Key):
        return not (owner.use_relative and path.endswith(".value"))
    return owner.id_type != "SCENE" and path != "eval_time" and not path.startswith("[")


def _label(owner: ID, curve: FCurve) -> str:
    if isinstance(owner, Key) and not owner.use_relative:
        return "its absolute shape keys"
    return curve.data_path + ("" if isinstance(owner, Object | Key) else f" of '{holder_of(owner).name}'")


def _modifiers(obj: Object) -> Iterator[Cause]:
    is_deformed, fix = False, f"Apply the modifier. {_USE_BONES}"
    for modifier in (modifier for modifier in obj.modifiers if modifier.show_viewport):
        name = f"its modifier '{modifier.name}'"
        if modifier.type == "ARMATURE":
            is_deformed = True
        elif modifier.type not in _STEADY or _names_an_object(modifier):
            yield Cause(f"{name}, which is exported as it is in the base pose", fix)
        elif morph_keys(obj):
            yield Cause(f"{name}, which makes another mesh as the shape keys change", "Apply the modifier.")
        elif is_deformed:
            yield Cause(f"{name}, which comes after its armature", "Move it above the Armature modifier.")


def _names_an_object(modifier: Any) -> bool:
    pointers = (found.identifier for found in modifier.bl_rna.properties if found.type == "POINTER")
    return any(isinstance(getattr(modifier, name), Object) for name in pointers)


def bears_on(causes: list[Cause], clip: Clip | None) -> list[Cause]:
    return [cause for cause in causes if cause.clip in (None, clip and clip.name)]
