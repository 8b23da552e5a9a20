"""Changes to a rig that keep its clips, base pose and dependants in step, and can be taken back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import ID, Action, Armature, ChildOfConstraint, FCurve, Object
from mathutils import Matrix
from numpy.typing import ArrayLike

from ...core.errors import AssetError
from ...core.maths.transforms import Array, scaling, translation
from ..blender import actions, channels, relations
from ..blender.fingerprints import fingerprint
from ..blender.journal import Journal
from ..blender.relations import array
from ..blender.state import edit_mode
from ..edits.sharing import Sharing
from ..properties.access import settings_of
from ..rig.clips import Track
from ..rig.layering import scale_ratios
from ..rig.rig import Rig
from ..rig.stage import staged
from . import renaming

_SHORTEST_BONE = 0.005  # of the armature's extent


class Edit:
    """One change to a rig, with `done` listing its steps for the user. Matrices are in Blender units."""

    def __init__(self, rig: Rig, journal: Journal) -> None:
        self.rig, self.journal = rig, journal
        self.done: list[str] = []
        self.may_change_keys = True
        self.sharing = Sharing(rig.objects, rig.clips, journal)
        self._owns_data = False
        self._scaled_for: dict[FCurve, ID] = {}
        journal.callback(setattr, rig, "base", dict(rig.base))
        journal.callback(setattr, rig, "objects", list(rig.objects))
        journal.callback(setattr, rig, "armature", rig.armature)

    def worlds(self) -> dict[Object, Array]:
        """Each object's matrix in the base pose."""
        with staged(self.rig) as stage:
            return {obj: scaling(1 / self.rig.metres) @ stage.world(obj) for obj in self.rig.objects}

    def posed(self, obj: Object, bone: str | None) -> Array:
        with staged(self.rig) as stage:
            return scaling(1 / self.rig.metres) @ stage.matrix_of(obj, bone)

    def add_object(self, name: str, data: Any, beside: Object) -> Object:
        obj = bpy.data.objects.new(name, data)
        self.journal.callback(bpy.data.objects.remove, obj)
        editable = [c for c in beside.users_collection if relations.is_local(c)]
        (editable[0] if editable else self.rig.scene.collection).objects.link(obj)
        self.rig.objects.append(obj)
        return obj

    def add_constraint(self, holder: Any, kind: str, name: str, target: Object, bone: str = "") -> Any:
        constraint = holder.constraints.new(kind)
        constraint.name, constraint.target, constraint.subtarget = name, target, bone
        self.journal.callback(holder.constraints.remove, constraint)
        return constraint

    def tracks(self, owner: ID) -> list[Track]:
        every = (track for clip in self.rig.clips for track in (*clip.tracks, *clip.polish))
        return list(dict.fromkeys(track for track in every if track.owner == owner))

    def curves_to_change(
        self, tracks: list[Track], is_wanted: Callable[[str], bool]
    ) -> list[tuple[Action, FCurve]]:
        """The curves with the wanted paths. Where another gun shares them, they are those of a copy."""

        def wanted(track: Track) -> list[tuple[Action, FCurve]]:
            curves = actions.curves(track.action, track.slot)
            return [(track.action, curve) for curve in curves if is_wanted(curve.data_path)]

        found = []
        for track in tracks:
            if not (curves := wanted(track)):
                continue
            if not (self.may_change_keys and relations.is_local(track.action)):
                name = track.action.name
                raise AssetError(f"It would change the action '{name}', which is not to be edited here.")
            is_new, own = track.action not in self.sharing.copies, self.sharing.own(track)
            if own != track and is_new:
                self.done.append(
                    f"Copied the action '{track.action.name}' to '{own.action.name}', because another object "
                    "plays it too."
                )
            found += curves if own == track else wanted(own)
        return found

    def move_curves(self, curves: list[tuple[Action, FCurve]], old: str, new: str) -> None:
        """Points curves at another bone, and renames their group to match."""
        for action, curve in curves:
            self.journal.callback(action.update_tag)
            self.journal.set(curve, "data_path", channels.with_bone(curve.data_path, old, new))
            if curve.group and curve.group.name == old:
                self.journal.set(curve.group, "name", new)
            action.update_tag()

    def scale_channels(self, owner: ID, factors: dict[str, ArrayLike]) -> None:
        """Multiplies channels, by path, wherever they hold a value: now, in the base pose and in keys."""
        for path, factor in factors.items():
            self.journal.remember(owner, path)
            channels.write(owner, path, tuple(np.multiply(channels.read(owner, path) or (), factor).tolist()))
            if (owner, path) in self.rig.base:
                self.rig.base[owner, path] = tuple(np.multiply(self.rig.base[owner, path], factor).tolist())
        curves = self.curves_to_change(self.tracks(owner), factors.__contains__)
        for action in {action for action, _ in curves}:
            self.journal.callback(action.update_tag)
            action.update_tag()
        changed = (action for action in {action for action, _ in curves} if settings_of(action).made_as)
        bakes = [action for action in changed if settings_of(action).fingerprint == fingerprint(action)]
        ratios = {curve for clip in self.rig.clips for curve in scale_ratios(clip)}
        for curve in (curve for _, curve in curves if curve not in ratios):
            if self._scaled_for.setdefault(curve, owner) != owner:
                continue  # two parts play this curve, and it has been scaled for the other
            factor, points = np.atleast_1d(factors[curve.data_path]), curve.keyframe_points
            by = np.array((1, factor[curve.array_index % len(factor)]))
            for vector in actions.KEY_VECTORS:
                keys = actions.keys(curve, vector)
                self.journal.callback(points.foreach_set, vector, keys.ravel())
                points.foreach_set(vector, (keys * by).astype("f4").ravel())
        for action in bakes:  # they are out of date now, but the animator has not edited them
            self.journal.set(settings_of(action), "fingerprint", fingerprint(action))
            self.journal.set(settings_of(action), "inputs", "")

    def drop_channels(self, owner: ID, paths: set[str]) -> None:
        for action, curve in self.curves_to_change(self.tracks(owner), paths.__contains__):
            self.journal.set(curve, "mute", True)
            self.journal.when_kept(lambda a=action, c=curve: actions.remove_curve(a, c))  # type: ignore[misc]
        for path in paths:
            self.rig.base.pop((owner, path), None)

    def place(self, obj: Object, matrix: Array, under: Object | None = None) -> None:
        """Gives an object without keys a world matrix of its own. `under` is a parent that stays still."""
        inverse = np.linalg.inv(self.posed(under, None)) if under else np.eye(4)
        for name in channels.REST:
            self.journal.remember(obj, name)
        for name, rest in (("location", 0), ("rotation_euler", 0), ("scale", 1)):
            self.journal.remember(obj, f"delta_{name}")
            channels.write(obj, f"delta_{name}", (rest,) * 3)
        self.set_parent(obj, under, "", inverse)
        obj.matrix_basis = Matrix(matrix.tolist())

    def set_parent(self, obj: Object, parent: Object | None, bone: str, inverse: Array) -> None:
        def apply(parent: Object | None, kind: Any, bone: str, inverse: Matrix) -> None:
            obj.parent = parent
            obj.parent_type, obj.parent_bone, obj.matrix_parent_inverse = kind, bone, inverse

        if override := obj.override_library:
            self.journal.set(override, "is_system_override", False)
        before = (obj.parent, obj.parent_type, obj.parent_bone, obj.matrix_parent_inverse.copy())
        self.journal.callback(apply, *before)
        keeps_deforming = obj.parent_type == "ARMATURE" and parent == obj.parent
        kind = "BONE" if bone else "ARMATURE" if keeps_deforming else "OBJECT"
        apply(parent, kind, bone, Matrix(inverse.tolist()))

    def reparent(self, objects: list[Object], parent: Object, bone: str = "") -> None:
        """Parents the objects, keeping each where it is in the base pose and its keys as they are."""
        to_units = scaling(1 / self.rig.metres)

        def anchor(holder: Object | None, name: str | None) -> Array:
            if holder is None or not name:
                return to_units @ stage.world(holder) if holder else np.eye(4)
            return _anchor(holder, name, to_units @ stage.bone(holder, name))

        with staged(self.rig) as stage:
            into = np.linalg.inv(anchor(parent, bone))
            spaces = [
                anchor(obj.parent, relations.parent_bone(obj)) @ array(obj.matrix_parent_inverse)
                if obj.parent
                else np.eye(4)
                for obj in objects
            ]
        for obj, space in zip(objects, spaces, strict=True):
            self.set_parent(obj, parent, bone, into @ space)

    def rename_bone(self, old: str, new: str) -> str:
        """Renames a bone with its keys, weights and references, and returns the name that it got."""
        main, prefix = self.rig.main, channels.bone_path(old)
        keyed = self.curves_to_change(self.tracks(main), lambda path: path.startswith(prefix))
        self._own_data()
        new = renaming.rename_bone(main, old, new, self.journal)
        self.move_curves(keyed, old, new)
        self.rig.base = {
            (owner, channels.with_bone(path, old, new) if owner == main else path): values
            for (owner, path), values in self.rig.base.items()
        }
        return new

    @contextmanager
    def bones(self, world: Array | None = None) -> Iterator[Any]:
        """The main armature's edit bones. `world` is a new matrix for the object.

        Objects that are parented to it or Child Of it stay where they are.
        """
        main = self.rig.main
        self._own_data()
        old_world = self.worlds()[main]
        new_world = old_world if world is None else world
        anchors, rests = _anchors(main, old_world), _rests(main, old_world)
        drawn = _shape_sizes(main, old_world)
        with edit_mode(main) as bones:
            _lengthen_tiny(bones, {bone.name: bone.matrix_local.copy() for bone in main.data.bones})
            yield bones
        if world is not None:
            self.place(main, world, main.parent)
        for name, (size, reach) in _shape_sizes(main, new_world).items():
            bone, (old_size, old_reach) = main.pose.bones[name], drawn.get(name, (size, reach))
            if not np.allclose((size, reach), (old_size, old_reach), rtol=1e-4, atol=0):
                self.journal.set(
                    bone, "custom_shape_scale_xyz", bone.custom_shape_scale_xyz * old_size / size
                )
                self.journal.set(
                    bone, "custom_shape_translation", bone.custom_shape_translation * old_reach / reach
                )
        new_anchors, new_rests = _anchors(main, new_world), _rests(main, new_world)
        for child in main.children:
            bone = relations.parent_bone(child) or ""
            shift = np.linalg.inv(new_anchors[bone]) @ anchors[bone]
            self.multiply(child, "matrix_parent_inverse", shift)
        for obj in self.rig.objects:
            for holder, constraint in relations.constraints(obj):
                if isinstance(constraint, ChildOfConstraint):
                    bone = constraint.subtarget if constraint.subtarget in rests else ""
                    is_target = constraint.target == main
                    shift = np.linalg.inv(new_rests[bone]) @ rests[bone] if is_target else np.eye(4)
                    # On a bone, Child Of works in the armature's space.
                    space = np.linalg.inv(old_world) @ new_world if obj == main != holder else np.eye(4)
                    self.multiply(constraint, "inverse_matrix", shift, space)

    def multiply(self, owner: Any, name: str, left: Array, right: Array | None = None) -> None:
        """Multiplies a matrix property from the left, and from the right."""
        before = array(getattr(owner, name))
        after = left @ before @ (np.eye(4) if right is None else right)
        if not np.allclose(after, before, rtol=0, atol=1e-7):
            self.journal.set(owner, name, Matrix(after.tolist()))

    def _own_data(self) -> None:
        """Gives the armature a copy of its data to edit, so that the original can simply be put back."""
        main = self.rig.main
        if self._owns_data:
            return
        check_local(main)
        original, copy = main.data, cast(Armature, main.data.copy())
        self.journal.callback(bpy.data.armatures.remove, copy)
        self.journal.callback(bpy.context.view_layer.update)
        self.journal.set(main, "data", copy)
        self.journal.when_kept(lambda: _replace(original, copy))
        bpy.context.view_layer.update()
        self._owns_data = True


def check_local(armature: Object) -> None:
    if not (relations.is_local(armature) and relations.is_local(armature.data)):
        raise linked_error(armature)


def linked_error(obj: Object) -> AssetError:
    data = next(d for d in (obj, obj.data, obj.instance_collection) if d and not relations.is_local(d))
    library = data.library or data.override_library.reference.library
    return AssetError(
        f"'{obj.name}' is linked from {library.filepath}, and linked data is never edited. "
        "Conform that file, or make the gun local."
    )


def _replace(original: Any, copy: Any) -> None:
    if original.users - original.use_fake_user <= 0 or not any(o.data == original for o in bpy.data.objects):
        name = original.name
        original.user_remap(copy)
        bpy.data.armatures.remove(original)
        copy.name = name


def _shape_sizes(armature: Object, world: Array) -> dict[str, tuple[float, float]]:
    """For each bone that is drawn with a shape, the factors on the shape's size and on its offset."""
    scale = float(np.linalg.norm(world[:3, 0]))
    return {
        bone.name: (scale * (bone.bone.length if bone.use_custom_shape_bone_size else 1), scale)
        for bone in armature.pose.bones
        if bone.custom_shape
    }


def _rests(armature: Object, world: Array) -> dict[str, Array]:
    return {"": world} | {bone.name: world @ array(bone.matrix_local) for bone in armature.data.bones}


def _anchors(armature: Object, world: Array) -> dict[str, Array]:
    rests = _rests(armature, world)
    return {name: _anchor(armature, name, rest) if name else rest for name, rest in rests.items()}


def _anchor(armature: Object, name: str, matrix: Array) -> Array:
    """What a bone's child object hangs from: the bone's tail, or its change from rest."""
    bone = armature.data.bones[name]
    if bone.use_relative_parent:
        return matrix @ np.linalg.inv(array(bone.matrix_local))
    return matrix @ translation((0, bone.length, 0))


def _lengthen_tiny(bones: Any, matrices: dict[str, Matrix]) -> None:
    """Lengthens tiny bones. Orientation is stored as head and tail, so editing would round theirs badly."""
    reach = max((bone.head.length for bone in bones), default=0)
    for bone in bones:
        if bone.length < _SHORTEST_BONE * reach and not any(child.use_connect for child in bone.children):
            bone.length = 10 * _SHORTEST_BONE * reach
            bone.matrix = matrices[bone.name]
