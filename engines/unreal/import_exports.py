"""Imports every gunfeel export in the folder above this one. Run it in Unreal's editor, as often as you like.

It needs Unreal 5.5 or newer. Each export overwrites this folder.
"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import unreal  # type: ignore[import-not-found]

HERE = Path(__file__).resolve().parent
CONTENT = "/Game/Gunfeel"
_INTERCHANGE = "Interchange.FeatureFlags.Import.FBX"
_LOSSLESS = "/Engine/Animation/DefaultRecorderBoneCompression"
# Unreal would otherwise take these from the last import that was made by hand.
_AXES = {"convert_scene": True, "force_front_x_axis": False, "import_uniform_scale": 1.0}

if str(HERE) not in sys.path:
    sys.path.append(str(HERE))

import gunfeel_plan as plan  # type: ignore[import-not-found]  # noqa: E402


def import_folder(folder: Path, content: str = CONTENT) -> None:
    paths = sorted(folder.glob(f"*{plan.SUFFIX}"))
    if not paths:
        unreal.log_error(f"{folder} holds no export. Make one with `gunfeel export --engine unreal`.")
    for path in paths:
        try:
            import_export(path, content)
        except plan.ExportError as error:
            unreal.log_error(str(error))


def import_export(path: Path, content: str = CONTENT) -> None:
    """`path` is NAME.unreal.json."""
    export = plan.read_export(path)
    name, fbx = export["asset"], plan.beside(path, ".fbx")
    folder = f"{content}/{name}"
    _import(fbx, folder, f"SK_{name}", _mesh_options())
    mesh = _assets(folder, unreal.SkeletalMesh).get(f"SK_{name}")
    if mesh is None:
        raise plan.ExportError(f"{fbx}: Unreal made no skeletal mesh of it. The Output Log says why.")
    # A second import of a mesh leaves its animations alone, so they are a task of their own.
    if export["clips"]:
        options = _clip_options(mesh.get_editor_property("skeleton"), export["sample_rate"])
        _import(fbx, folder, f"A_{name}", options)
    assets = _assets(folder, unreal.AnimSequence)
    names = {
        clip["take"]: plan.sequence_for(clip["take"], export, f"A_{name}", assets) for clip in export["clips"]
    }
    if missing := [take for take, asset in names.items() if asset is None]:
        raise plan.ExportError(
            f"{fbx}: Unreal made no sequence of {', '.join(missing)}. The Output Log says why."
        )
    sequences = {take: assets[asset] for take, asset in names.items() if asset}
    for clip in export["clips"]:
        sequence = sequences[clip["take"]]
        _set(sequence, loop=clip["loop"])
        # The default compression's error is as large as a jitter.
        _set(sequence, bone_compression_settings=unreal.load_asset(_LOSSLESS), allow_frame_stripping=False)
        if export.get("root"):
            lock = unreal.RootMotionRootLock.ANIM_FIRST_FRAME
            _set(sequence, enable_root_motion=clip["root_motion"], root_motion_root_lock=lock)
        _set_additive(sequence, clip["rest"], sequences, export["sample_rate"])
        _set_notifies(sequence, clip, f"{content}/Notifies")
    unreal.EditorAssetLibrary.save_directory(content)
    unreal.log(f"gunfeel: imported {fbx.name}, with {len(sequences)} clips, into {folder}.")


def _set(target: Any, **values: Any) -> Any:
    for name, value in values.items():
        target.set_editor_property(name, value)
    return target


def _import(fbx: Path, folder: str, name: str, options: Any) -> None:
    task = _set(unreal.AssetImportTask(), filename=str(fbx), destination_path=folder, destination_name=name)
    _set(task, automated=True, replace_existing=True, replace_existing_settings=True)
    _set(task, factory=unreal.FbxFactory(), options=options)
    # From 5.5 on Interchange reads FBX, and it ignores these options.
    was_on = unreal.SystemLibrary.get_console_variable_bool_value(_INTERCHANGE)
    unreal.SystemLibrary.execute_console_command(None, f"{_INTERCHANGE} 0")
    try:
        unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])
    finally:
        unreal.SystemLibrary.execute_console_command(None, f"{_INTERCHANGE} {int(was_on)}")


def _options(kind: Any, **values: Any) -> Any:
    return _set(
        unreal.FbxImportUI(), automated_import_should_detect_type=False, mesh_type_to_import=kind, **values
    )


def _mesh_options() -> Any:
    options = _options(unreal.FBXImportType.FBXIT_SKELETAL_MESH, import_mesh=True, import_as_skeletal=True)
    _set(
        options.get_editor_property("skeletal_mesh_import_data"),
        import_morph_targets=True,
        normal_import_method=unreal.FBXNormalImportMethod.FBXNIM_IMPORT_NORMALS,
        use_t0_as_ref_pose=False,
        **_AXES,
    )
    return _set(options, import_animations=False, import_materials=True, override_full_name=True)


def _clip_options(skeleton: Any, sample_rate: int) -> Any:
    options = _options(unreal.FBXImportType.FBXIT_ANIMATION, import_mesh=False, import_animations=True)
    _set(
        options.get_editor_property("anim_sequence_import_data"),
        animation_length=unreal.FBXAnimationLengthImportType.FBXALIT_EXPORTED_TIME,
        use_default_sample_rate=False,
        custom_sample_rate=sample_rate,
        snap_to_closest_frame_boundary=True,
        **_AXES,
    )
    return _set(options, skeleton=skeleton, import_materials=False, import_textures=False)


def _assets(folder: str, kind: Any) -> dict[str, Any]:
    assets = map(unreal.load_asset, unreal.EditorAssetLibrary.list_assets(folder, recursive=False))
    return {asset.get_name(): asset for asset in assets if isinstance(asset, kind)}


def _set_additive(sequence: Any, rest: dict[str, Any] | None, sequences: dict[str, Any], rate: int) -> None:
    if rest is None:
        _set(sequence, additive_anim_type=unreal.AdditiveAnimationType.AAT_NONE)
        return
    source, kinds = sequences[rest["take"]], unreal.AdditiveBasePoseType
    _set(sequence, additive_anim_type=unreal.AdditiveAnimationType.AAT_LOCAL_SPACE_BASE)
    if source == sequence:
        _set(sequence, ref_pose_type=kinds.ABPT_LOCAL_ANIM_FRAME)
    else:
        _set(sequence, ref_pose_type=kinds.ABPT_ANIM_FRAME, ref_pose_seq=source)
    _set(sequence, ref_frame_index=round(rest["time"] * rate))


def _set_notifies(sequence: Any, clip: dict[str, Any], folder: str) -> None:
    library = unreal.AnimationLibrary
    for track in library.get_animation_notify_track_names(sequence):
        if str(track).startswith(plan.TRACK_PREFIX):
            library.remove_animation_notify_events_by_track(sequence, track)
    for notify in plan.notifies(clip, library.get_sequence_length(sequence)):
        if not library.is_valid_anim_notify_track_name(sequence, notify.track):
            library.add_animation_notify_track(sequence, notify.track)
        kind = _notify_class(notify, folder)
        if notify.duration is None:
            added = library.add_animation_notify_event(sequence, notify.track, notify.time, kind)
        else:
            added = library.add_animation_notify_state_event(
                sequence, notify.track, notify.time, notify.duration, kind
            )
        _set(added, **notify.values)


def _notify_class(notify: plan.Notify, folder: str) -> Any:
    """A Blueprint for each event type, with a variable for each parameter. Its graph is the user's."""
    library, path = unreal.BlueprintEditorLibrary, f"{folder}/{notify.blueprint}"
    if unreal.EditorAssetLibrary.does_asset_exist(path):
        blueprint = unreal.load_asset(path)
    else:
        parent = unreal.AnimNotify if notify.duration is None else unreal.AnimNotifyState
        blueprint = library.create_blueprint_asset_with_parent(path, parent)
    for name, value in notify.values.items():
        if not _has_variable(library.generated_class(blueprint), name):
            library.add_member_variable(blueprint, name, library.get_basic_type_by_name(plan.pin_type(value)))
            library.set_blueprint_variable_instance_editable(blueprint, name, True)
            library.compile_blueprint(blueprint)
    return library.generated_class(blueprint)


def _has_variable(kind: Any, name: str) -> bool:
    try:
        unreal.get_default_object(kind).get_editor_property(name)
    except Exception:  # Unreal raises nothing narrower
        return False
    return True


if __name__ == "__main__":
    import_folder(HERE.parent)
