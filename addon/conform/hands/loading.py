"""Bringing the arms of another file into the scene, and nothing else from it."""

import re
from pathlib import Path
from typing import Any, cast

import bmesh
import bpy
from bpy.types import Collection, Mesh, Object

from ....core.errors import InputError
from ....core.rig import names
from ...blender import actions, channels, paths, relations
from ...blender.arrivals import Arrivals
from ...blender.journal import Journal
from ...blender.owners import owners_of
from ...blender.shaders import output_of, upstream
from ...files.importing import import_model
from ...files.opening import reading
from ...properties.access import settings_of
from ...rig.arms import forget_skins, hand_bones, skinned_by
from ...rig.hands import control_of
from ..skeleton import listed

SAMPLE_ARMS = Path(__file__).resolve().parents[3] / "sample_rigs" / "arms.blend"


def load_arms(path: Path, arrivals: Arrivals, metres: float) -> tuple[Object, list[str]]:
    """Links or copies a file's arms. Returns their armature, and what to tell the animator."""
    is_blend = path.suffix.lower() == ".blend"
    if is_blend and bpy.data.filepath and path.resolve() == Path(bpy.data.filepath).resolve():
        raise InputError(f"{path}: it is the open file. Choose the file that the arms are kept in.")
    with reading(path) as head:
        if is_blend:
            _load_blend(path, link=False)
        else:
            _import(path, head, arrivals)
    home = _gather(arrivals.objects)
    armature = _armature_with_hands(path, arrivals.objects)
    meshes = _meshes_of(armature, arrivals.objects)
    # Blender numbers an action whose name the gun has too.
    clips = sorted(
        {re.sub(r"\.\d{3}$", "", block.name) for block in arrivals.blocks if block.id_type == "ACTION"}
    )
    left_out = (
        [f"The file's own animation was left out, and is still in it: {listed(clips)}."] if clips else []
    )
    # A link into the add-on's folder would break on another computer, or after an update.
    may_link = is_blend and SAMPLE_ARMS.parent not in path.resolve().parents
    obstacle = _why_not_linked(armature, meshes) if may_link else ""
    if may_link and not obstacle:
        arrivals.remove()
        with reading(path):
            linked = _link(path, arrivals)
        if linked:
            return linked, [f"Linked the arms '{linked.name}' from {path.name}.", *left_out]
        arrivals.remove()
        _load_blend(path, link=False)
        home, obstacle = _gather(arrivals.objects), "no collection there holds them alone"
        armature = _armature_with_hands(path, arrivals.objects)
        meshes = _meshes_of(armature, arrivals.objects)
    cut = _keep_only(armature, meshes, home, arrivals)
    if not is_blend:
        armature.scale = armature.scale / metres
    done = f"{'Copied' if is_blend else 'Imported'} the arms '{armature.name}' from {path.name}."
    return armature, [done + f" They are not linked, because {obstacle}." * bool(obstacle), *cut, *left_out]


def colour_notes(objects: list[Object]) -> list[str]:
    """A word about vertex colours, since arms that are grey in the viewport may be garish in a game."""
    meshes = (obj for obj in objects if obj.type == "MESH" and obj.data.color_attributes)
    materials = {slot.material for obj in meshes for slot in obj.material_slots if slot.material}
    if not any(node.type == "VERTEX_COLOR" for found in materials for node in upstream(output_of(found))):
        return []
    return [
        "The arms have vertex colours, which Solid shading hides but the preview and a game show. "
        "If you do not want them, give the arms another material."
    ]


def _load_blend(path: Path, link: bool) -> Any:
    with bpy.data.libraries.load(str(path.resolve()), link=link) as (held, wanted):
        if link:
            wanted.collections = held.collections
        else:
            wanted.objects, wanted.actions = held.objects, held.actions
    return wanted


def _import(path: Path, head: bytes, arrivals: Arrivals) -> None:
    if path.suffix.lower() == ".obj":
        raise InputError(
            f"{path}: an OBJ file has no bones. Choose a .blend, glTF or FBX file of rigged arms."
        )
    scene = bpy.context.scene
    with Journal() as journal:
        # Importers set these to suit the file.
        for name in ("render.fps", "render.fps_base", "frame_start", "frame_end"):
            journal.remember(scene, name)
        journal.set(scene.unit_settings, "scale_length", 1.0)  # the check of a glTF counts in metres
        import_model(path, head, arrivals)


def _gather(objects: list[Object]) -> Collection:
    """Moves objects into a new collection of the scene."""
    home = bpy.data.collections.new("Arms")
    bpy.context.scene.collection.children.link(home)
    shapes = relations.bone_shapes(objects)
    for obj in objects:
        for collection in (c for c in obj.users_collection if not c.library):
            collection.objects.unlink(obj)
        if obj not in shapes:
            home.objects.link(obj)
    bpy.context.view_layer.update()
    forget_skins()
    return home


def _armature_with_hands(path: Path, objects: list[Object]) -> Object:
    armatures = [obj for obj in objects if obj.type == "ARMATURE" and not obj.library and hand_bones(obj)]
    if not armatures:
        raise InputError(
            f"{path}: it holds no arms. Choose a file in which an armature deforms a hand, "
            "with bones for the thumb and the fingers."
        )
    return max(armatures, key=lambda obj: (len(hand_bones(obj)), len(obj.data.bones)))


def _meshes_of(armature: Object, objects: list[Object]) -> list[Object]:
    """What shows of the arms: their skin, which may be a whole body's, and rigid pieces on their bones."""
    skinned = skinned_by(armature)

    def is_of_arms(obj: Object) -> bool:
        if relations.skin_of(obj) == armature:
            return obj.name in skinned.arm_meshes or len(skinned.other_meshes.get(obj.name, ())) > 1
        is_small = obj.dimensions.length < 0.15 * armature.dimensions.length
        return is_small and relations.hangs_from(obj, armature) in skinned.arm_bones

    meshes = [obj for obj in objects if obj.type == "MESH" and not obj.hide_render and is_of_arms(obj)]
    return [obj for obj in meshes if relations.skin_of(obj) or not names.names_a_gun([obj.name])]


def _why_not_linked(armature: Object, meshes: list[Object]) -> str:
    if not all(control_of(armature, hand.name) for hand in hand_bones(armature)):
        return "they need IK controls, and linked bones cannot be edited"
    if any(obj.name in skinned_by(armature).other_meshes for obj in meshes):
        return "they are one mesh with a gun or a body"
    if armature.animation_data and armature.animation_data.nla_tracks:
        return "their NLA strips would become clips of this gun"
    return "they hang from another object" if armature.parent else ""


def _link(path: Path, arrivals: Arrivals) -> Object | None:
    """Overrides the smallest collection that holds the arms and no other mesh, if there is one."""
    scene, layer = bpy.context.scene, bpy.context.view_layer
    for collection in sorted(_load_blend(path, link=True).collections, key=lambda c: len(c.all_objects)):
        objects = list(collection.all_objects)
        shown = [o for o in objects if relations.has_surface(o) and o not in relations.bone_shapes(objects)]
        skins = {relations.skin_of(obj) or obj.parent for obj in shown}
        if len(skins) != 1 or not skins <= set(objects) or next(iter(skins)).type != "ARMATURE":
            continue
        override = collection.override_hierarchy_create(scene, layer, do_fully_editable=True)
        layer.update()
        forget_skins()
        armature = next(obj for obj in override.all_objects if relations.original_of(obj) in skins)
        if hand_bones(armature) and not skinned_by(armature).other_meshes:
            if armature.animation_data:
                actions.assign(armature, None)
            arrivals.remove(but=[override])
            if collection.library in arrivals.blocks:
                collection.library.filepath = paths.for_storing(path.resolve())
            return armature
        bpy.data.batch_remove([override, *override.children_recursive, *override.all_objects])
    return None


def _keep_only(armature: Object, meshes: list[Object], home: Collection, arrivals: Arrivals) -> list[str]:
    """Deletes all that came with the arms, and leaves them at rest. Returns what to say of a mesh it cut."""
    skinned = skinned_by(armature)
    mixed = [obj for obj in meshes if obj.name in skinned.other_meshes]
    for obj in mixed:
        _cut_down(obj, skinned.arm_bones)
    kept = [armature, *meshes]
    armature.data.pose_position = "REST"
    bpy.context.view_layer.update()
    for obj, world in [(obj, obj.matrix_world.copy()) for obj in kept]:
        holder = (
            relations.hangs_from(obj, armature) if obj != armature and not relations.skin_of(obj) else None
        )
        obj.constraints.clear()
        obj.parent = None if obj == armature else armature
        obj.parent_type, obj.parent_bone = "BONE" if holder else "OBJECT", holder or ""
        obj.matrix_parent_inverse.identity()
        bpy.context.view_layer.update()
        obj.matrix_world, obj.hide_viewport = world, False
        settings_of(obj).base_pose = ""
    armature.data.pose_position = "POSE"
    for bone in armature.pose.bones:
        for name, rest in channels.REST.items():
            channels.write(bone, name, rest)
        for constraint in list(bone.constraints):  # such as those that held the file's own gun
            if any(target not in kept for target, _ in relations.targets(constraint)):
                constraint.mute = True
    shapes = relations.bone_shapes(kept)
    bpy.data.batch_remove([obj for obj in arrivals.objects if obj not in kept and obj not in shapes])
    for owner in owners_of(kept):
        if animation := actions.animation_of(owner):
            actions.assign(owner, None)
            for track in list(animation.nla_tracks):
                animation.nla_tracks.remove(track)
    arrivals.remove(but=[home])
    # The file may itself have linked them. Users come first, or Blender would copy what they use.
    for block in sorted(
        arrivals.blocks, key=lambda block: (block.id_type != "OBJECT", block.id_type != "MESH")
    ):
        if not relations.is_local(block):
            block.make_local(clear_liboverride=True)
    arrivals.remove(but=[home])
    forget_skins()
    return [f"Kept only the arms of {listed([repr(obj.name) for obj in mixed])}."] if mixed else []


def _cut_down(obj: Object, bones: set[str]) -> None:
    """Deletes the vertices that other bones lead."""
    groups, mesh = relations.deforming_groups(obj), bmesh.new()
    mesh.from_mesh(cast(Mesh, obj.data))
    layer = mesh.verts.layers.deform.verify()

    def leader(vertex: Any) -> str:
        return max(((w, groups[g]) for g, w in vertex[layer].items() if g in groups), default=(0, ""))[1]

    bmesh.ops.delete(mesh, geom=[vertex for vertex in mesh.verts if leader(vertex) not in bones])
    mesh.to_mesh(cast(Mesh, obj.data))
    mesh.free()
