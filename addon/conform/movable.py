"""Giving a part of the gun a bone of its own, so that it can be keyed and handed over."""

from collections import Counter
from typing import cast

import bpy
import numpy as np
from bpy.types import Mesh, Object

from ...core.errors import AssetError, InputError
from ...core.maths.transforms import Array, rigid
from ...core.rig import names
from ...core.rig.clusters import box_of, connected
from ..blender import relations
from ..blender.state import object_mode, select, set_mode
from ..edits.clip_edits import welcome_newcomers
from ..properties.access import settings_of
from ..rig.rig import Rig
from ..rig.stage import positions, read_rows, staged
from . import weights
from .edit import Edit, check_local
from .guard import guarded
from .skeleton import add_bone, body_bone


def make_movable(rig: Rig, name: str = "Magazine") -> list[str]:
    """Puts the selected objects, or in Edit Mode the selected pieces of a mesh, on a new bone.

    No clip changes. A piece of a rigid mesh becomes an object, and one of a skinned mesh gets new weights.
    """
    name, main = name.strip(), rig.main
    check_local(main)
    if not name or names.is_spec_bone(name) or len(name.encode()) > 63:
        raise InputError("Give the part a short name of its own, such as Magazine.")
    if name in main.data.bones:
        raise InputError(f"The gun has a bone '{name}' already. Choose another name.")
    layer = bpy.context.view_layer
    editing = [obj for obj in layer.objects if obj.mode == "EDIT"]
    chosen = editing or [obj for obj in layer.objects if obj.select_get()]
    chosen = [obj for obj in chosen if obj in rig.parts and obj.type == "MESH" and rig.role(obj) != "ARMS"]
    for obj in chosen:
        if not (relations.is_local(obj) and relations.is_local(obj.data)):
            raise AssetError(f"'{obj.name}' is linked from another file. Make it local first.")
        if relations.skin_of(obj) not in (None, main):
            raise AssetError(f"'{obj.name}' is skinned to another armature. Add the bone there.")
    with object_mode():
        pieces = {obj: _piece(obj) if editing else np.arange(len(obj.data.vertices)) for obj in chosen}
    if not (pieces := {obj: piece for obj, piece in pieces.items() if len(piece)}):
        raise InputError("Select the part's objects, or in Edit Mode a vertex of each of its pieces.")
    cut = [o for o, piece in pieces.items() if len(piece) < len(o.data.vertices) and not relations.skin_of(o)]
    if shared := [obj for obj in pieces if obj.data.users > 1 and (obj in cut or relations.skin_of(obj))]:
        raise AssetError(f"'{shared[0].name}' shares its mesh. Use Object > Relations > Make Single User.")
    set_mode("OBJECT")
    for obj in cut:
        new = _separate(rig, obj, pieces.pop(obj), name)
        pieces[new] = np.arange(len(new.data.vertices))
    welcome_newcomers(rig)
    try:
        with guarded(rig) as edit:
            _put_on_bone(edit, name, pieces)
    except AssetError as error:
        if cut:  # a clip moves the object that it was cut from, which it must go on following
            select(list(pieces), list(pieces)[-1])
            return [f"Made '{list(pieces)[-1].name}' an object of its own, which you can key."]
        raise AssetError(f"{error} Clips move this part already, so key it as it is.") from error
    return edit.done


def _piece(obj: Object) -> Array:
    """The selected vertices, with all that is joined to them, unless that is the mesh's largest piece."""
    mesh = cast(Mesh, obj.data)
    is_selected = read_rows(mesh.vertices, "select", 1, "?").ravel()
    # Importers split vertices along sharp edges, so those in one place count as joined.
    points = positions(mesh)
    cell = 1e-6 * max(float(np.ptp(points, axis=0).max()), 1e-9) if len(points) else 1.0
    welded = np.unique((points / cell).round(), axis=0, return_inverse=True)[1].ravel()
    edges = welded[read_rows(mesh.edges, "vertices", 2, "i4")]
    islands = connected(np.unique(welded).tolist(), map(tuple, edges.tolist()))
    masks = [np.isin(welded, island) for island in islands]
    masks.sort(key=lambda mask: -np.linalg.norm(np.ptp(points[mask], axis=0)))
    return np.flatnonzero(np.any([is_selected, *(m for m in masks[1:] if is_selected[m].any())], axis=0))


def _separate(rig: Rig, obj: Object, piece: Array, name: str) -> Object:
    """Cuts a piece out of a rigid mesh, as a child of its object."""
    mesh, before = obj.data, set(bpy.data.objects)
    is_chosen = np.isin(np.arange(len(mesh.vertices)), piece)
    faces = [bool(is_chosen[list(face.vertices)].all()) for face in mesh.polygons]
    if not any(faces):
        raise InputError(f"That is joined to the body of '{obj.name}'. Select all the faces of the part.")
    mesh.vertices.foreach_set("select", is_chosen)
    mesh.edges.foreach_set("select", is_chosen[read_rows(mesh.edges, "vertices", 2, "i4")].all(axis=1))
    mesh.polygons.foreach_set("select", faces)
    select([obj], obj)
    set_mode("EDIT")
    bpy.ops.mesh.separate(type="SELECTED")
    set_mode("OBJECT")
    (new,) = set(bpy.data.objects) - before
    new.name = new.data.name = f"{name}_Mesh"
    new.animation_data_clear()
    new.constraints.clear()
    settings_of(new).base_pose = ""
    new.parent, new.parent_type = obj, "OBJECT"
    new.delta_location, new.delta_rotation_euler, new.delta_scale = (0, 0, 0), (0, 0, 0), (1, 1, 1)
    new.matrix_parent_inverse.identity()
    new.matrix_basis = new.matrix_parent_inverse
    rig.objects.append(new)
    return new


def _put_on_bone(edit: Edit, name: str, pieces: dict[Object, Array]) -> None:
    rig, main = edit.rig, edit.rig.main
    carriers = Counter(bone for obj, piece in pieces.items() for bone in _carriers(rig, obj, piece))
    parent = carriers.most_common(1)[0][0] if carriers else body_bone(main.data.bones)
    with staged(rig) as stage:
        posed = {obj: stage.vertices(obj) for obj in pieces}
        points = [p[pieces[o]] if len(p) == len(o.data.vertices) else p for o, p in posed.items()]
        box, place = box_of(np.concatenate(points)), rigid(stage.bone(main, names.HP_ROOT))
        place[:3, 3] = box.mean(axis=0)
        rest = relations.array(main.data.bones[parent].matrix_local)
        matrix = rest @ np.linalg.inv(stage.bone(main, parent)) @ place
    with edit.bones() as bones:
        length = np.linalg.norm(matrix[:3, 1]) * float((box[1] - box[0]).max()) / 2
        bone = add_bone(bones, name, parent, matrix, max(length, bones[names.HP_ROOT].length / 8))
        bone.use_deform = True
    for obj in filter(relations.skin_of, pieces):
        weights.give_to_bone(edit, obj, pieces[obj].tolist(), name)
    loose = [obj for obj in pieces if not relations.skin_of(obj)]
    edit.reparent([obj for obj in loose if not set(relations.ancestors(obj)) & set(loose)], main, name)
    edit.done.append(f"Added the bone '{name}', which moves the part. Pose and key it in Pose Mode.")


def _carriers(rig: Rig, obj: Object, piece: Array) -> list[str]:
    """The bones that move a piece now: one for each vertex, or the one that a rigid object hangs from."""
    if not relations.skin_of(obj):
        return [bone] if (bone := relations.hangs_from(obj, rig.main)) else []
    groups = relations.deforming_groups(obj)
    found = ([g for g in obj.data.vertices[index].groups if g.group in groups] for index in piece.tolist())
    return [groups[max(entries, key=lambda entry: entry.weight).group] for entries in found if entries]
