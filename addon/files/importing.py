"""Importing a model, by the importer of Blender's that reads its kind."""

import codecs
from collections.abc import Callable
from pathlib import Path

import bpy

from ...core.errors import InputError
from ...core.files import digest_of
from ..blender.arrivals import Arrivals
from ..blender.state import refresh_context
from ..properties.access import settings_of
from ..rig import base_pose
from ..rig.clips import find_clips
from . import gltf_skinning, mixamo, obj_text


def import_model(path: Path, head: bytes, beside: Arrivals | None = None) -> None:
    """Imports a model in place of what is open, or with `beside` into it. `head` is how the file begins.

    An importer's own failure is left as Blender's `RuntimeError`.
    """
    if beside is None:
        _empty_scene()
    arrivals = beside or Arrivals()
    match path.suffix.lower():
        case ".fbx":
            _import_fbx(path, head)
        case ".obj":
            _import_obj(path, head)
        case ".dae":
            _import_collada(path)
        case _:
            _import_gltf(path, arrivals)
    if beside:
        return
    mixamo.name_clip(path.stem)
    digest = digest_of(path)
    for obj in bpy.data.objects:
        settings_of(obj).imported_from = digest


def _import_fbx(path: Path, head: bytes) -> None:
    """Imports a binary FBX by the importer that every Blender has, and a text one by the newer importer."""
    if head.startswith(b"Kaydara FBX Binary"):
        _call(bpy.ops.import_scene.fbx, path)
    elif b"FBX" not in head:
        raise InputError(f"{path}: it is not an FBX file, or its start is damaged. Copy or export it again.")
    elif bpy.app.version < (4, 5):
        raise InputError(
            f"{path}: it is an ASCII FBX, which Blender {bpy.app.version_string} cannot read. "
            "Run gunfeel with Blender 4.5 or newer, or export the model as binary FBX or glTF."
        )
    elif head.startswith(codecs.BOM_UTF8):
        raise _byte_order_mark(path)
    elif b"}" not in path.read_bytes().partition(b"Connections:")[2]:  # the importer would take what is there
        raise InputError(f"{path}: it is cut short. Copy or export it again.")
    else:
        _call(bpy.ops.wm.fbx_import, path)  # type: ignore[attr-defined]  # the stubs are of an older Blender


def _import_obj(path: Path, head: bytes) -> None:
    if obj_text.loses_first_line(head):
        raise _byte_order_mark(path)
    _call(bpy.ops.wm.obj_import, path)
    # The importer skips every line that it does not understand, and so accepts any file.
    if not any(mesh.polygons for mesh in bpy.data.meshes):
        raise InputError(
            f"{path}: it holds no faces, so it is cut short or is not a Wavefront OBJ model. "
            "Copy or export it again."
        )


def _import_collada(path: Path) -> None:
    if bpy.app.version >= (5, 0) or not bpy.app.build_options.collada:
        raise InputError(
            f"{path}: this Blender ({bpy.app.version_string}) has no Collada importer. Run gunfeel with "
            "blender.org's Blender 4.2 or 4.5, or export the model as glTF or FBX."
        )
    if "%" in str(path.resolve()):
        raise InputError(f"{path}: Blender's Collada importer misreads the % in its full path. Rename it.")
    _call(bpy.ops.wm.collada_import, path)
    if not bpy.data.objects:
        raise InputError(
            f"{path}: it holds no objects, so it is damaged or is not a Collada file. "
            "Copy or export it again."
        )


def _import_gltf(path: Path, arrivals: Arrivals) -> None:
    """Imports a glTF so that its skinned meshes lie where the file puts them.

    The importer guesses the pose that the meshes were bound in, which gives the better rest pose. A wrong
    guess tears them apart, and then the file's default pose serves as the rest pose.
    """
    for guess in (True, False):
        pose = _run_gltf(path, guess, arrivals)
        if not (misfit := gltf_skinning.misfit(path, pose, arrivals.objects)):
            return
        arrivals.remove()
    raise InputError(
        f"{path}: Blender's importer distorts it, with and without Guess Original Bind Pose: {misfit}. "
        "Export it again in its bind pose, with no scale on its bones, or use its FBX or .blend."
    )


def _run_gltf(path: Path, guess: bool, arrivals: Arrivals) -> base_pose.Pose:
    """Imports a glTF and stores its default pose, which the importer covers with the first animation.

    It returns that pose, which is empty if there is no animation.
    """
    pose: base_pose.Pose = {}

    def capture(*_: object) -> None:
        objects = arrivals.objects
        if not pose and any(obj.animation_data and obj.animation_data.action for obj in objects):
            pose.update(base_pose.present(objects, find_clips(objects, None)))

    bpy.app.handlers.depsgraph_update_pre.append(capture)
    try:
        _call(bpy.ops.import_scene.gltf, path, guess_original_bind_pose=guess)
    finally:
        bpy.app.handlers.depsgraph_update_pre.remove(capture)
    if pose:
        base_pose.store(arrivals.objects, pose, is_provisional=True)
    return pose


def _empty_scene() -> None:
    # A file opened without its workspaces is saved without them. A window keeps the layout that is in use.
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True, load_ui=bpy.app.background)
    refresh_context()


def _call(importer: Callable[..., object], path: Path, **options: bool) -> None:
    if importer(filepath=str(path.resolve()), **options) != {"FINISHED"}:
        raise RuntimeError("the importer gave up")


def _byte_order_mark(path: Path) -> InputError:
    return InputError(
        f"{path}: it starts with a byte order mark, which Blender misreads. "
        "Save it from a text editor as UTF-8 without BOM."
    )
