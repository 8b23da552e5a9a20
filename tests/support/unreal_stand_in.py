"""The few names of the module `unreal` that engines/unreal uses, as Unreal's Python reference gives them.

They let its script run here. They are not Unreal, and prove nothing about its importer.
"""

import json
from pathlib import Path
from types import SimpleNamespace


def enum(members):
    return SimpleNamespace(**{member: member for member in members.split()})


class Object:
    properties = ""

    def __init__(self, name="", **values):
        self.name, self.values = name, values

    def get_name(self):
        return self.name

    def get_editor_property(self, name):
        return self.values[name]

    def set_editor_property(self, name, value):
        assert name in self.properties.split(), f"{type(self).__name__} has no property {name}"
        self.values[name] = value


class MeshData(Object):
    properties = """convert_scene force_front_x_axis import_uniform_scale import_morph_targets
        normal_import_method use_t0_as_ref_pose"""


class ClipData(Object):
    properties = """convert_scene force_front_x_axis import_uniform_scale animation_length
        custom_sample_rate snap_to_closest_frame_boundary use_default_sample_rate"""


class AnimationLibrary:
    def get_sequence_length(self, sequence):
        return sequence.length

    def get_animation_notify_track_names(self, sequence):
        return list(sequence.tracks)

    def is_valid_anim_notify_track_name(self, sequence, track):
        return track in sequence.tracks

    def add_animation_notify_track(self, sequence, track):
        sequence.tracks[track] = []

    def remove_animation_notify_events_by_track(self, sequence, track):
        sequence.tracks[track].clear()

    def add_animation_notify_event(self, sequence, track, start_time, kind):
        assert kind.parent == "AnimNotify"
        return self._add(sequence, track, start_time, None, kind)

    def add_animation_notify_state_event(self, sequence, track, start_time, duration, kind):
        assert kind.parent == "AnimNotifyState"
        return self._add(sequence, track, start_time, duration, kind)

    def _add(self, sequence, track, start_time, duration, kind):
        assert 0 <= start_time <= sequence.length
        notify = Object()
        notify.properties = " ".join(kind.compiled)
        sequence.tracks[track].append((start_time, duration, notify))
        return notify


class Unreal:
    class AssetImportTask(Object):
        properties = """automated destination_name destination_path factory filename options
            replace_existing replace_existing_settings"""

    class FbxImportUI(Object):
        properties = """automated_import_should_detect_type import_animations import_as_skeletal
            import_materials import_mesh import_textures mesh_type_to_import override_full_name skeleton"""

        def __init__(self):
            super().__init__(skeletal_mesh_import_data=MeshData(), anim_sequence_import_data=ClipData())

    class AnimSequence(Object):
        properties = """additive_anim_type allow_frame_stripping bone_compression_settings loop
            ref_frame_index ref_pose_seq ref_pose_type enable_root_motion root_motion_root_lock"""

    class SkeletalMesh(Object):
        pass

    FbxFactory = Object
    AnimNotify, AnimNotifyState = "AnimNotify", "AnimNotifyState"
    AnimationLibrary = AnimationLibrary()
    AdditiveAnimationType = enum("AAT_NONE AAT_LOCAL_SPACE_BASE")
    AdditiveBasePoseType = enum("ABPT_ANIM_FRAME ABPT_LOCAL_ANIM_FRAME")
    RootMotionRootLock = enum("ANIM_FIRST_FRAME")
    FBXAnimationLengthImportType = enum("FBXALIT_EXPORTED_TIME")
    FBXImportType = enum("FBXIT_ANIMATION FBXIT_SKELETAL_MESH")
    FBXNormalImportMethod = enum("FBXNIM_IMPORT_NORMALS")

    def __init__(self):
        self.lossless, self.errors, self.uses_interchange = Object(), [], True
        self.assets = {"/Engine/Animation/DefaultRecorderBoneCompression": self.lossless}
        self.load_asset, self.log, self.log_error = self.assets.get, print, self.errors.append
        self.get_default_object = lambda kind: Object(**kind.compiled)
        tools = SimpleNamespace(import_asset_tasks=lambda tasks: self._import(**tasks[0].values))
        self.AssetToolsHelpers = SimpleNamespace(get_asset_tools=lambda: tools)
        self.SystemLibrary = SimpleNamespace(
            get_console_variable_bool_value=lambda name: self.uses_interchange,
            execute_console_command=lambda world, line: setattr(self, "uses_interchange", line[-1] == "1"),
        )
        self.EditorAssetLibrary = SimpleNamespace(
            does_asset_exist=self.assets.__contains__,
            list_assets=lambda folder, recursive: [p for p in self.assets if p.rpartition("/")[0] == folder],
            save_directory=lambda folder: True,
        )
        self.BlueprintEditorLibrary = SimpleNamespace(
            create_blueprint_asset_with_parent=self._create_blueprint,
            generated_class=lambda blueprint: blueprint,
            get_basic_type_by_name={"bool": False, "real": 0.0, "string": ""}.__getitem__,
            add_member_variable=lambda blueprint, name, kind: blueprint.variables.update({name: kind}),
            set_blueprint_variable_instance_editable=lambda blueprint, name, is_editable: None,
            compile_blueprint=lambda blueprint: blueprint.compiled.update(blueprint.variables),
        )

    def _create_blueprint(self, path, parent):
        assert path not in self.assets
        self.assets[path] = SimpleNamespace(parent=parent, variables={}, compiled={})
        return self.assets[path]

    def _import(self, filename, destination_path, destination_name, options, **_):
        assert not self.uses_interchange
        path = f"{destination_path}/{destination_name}"
        if options.values["import_mesh"]:
            self.assets.setdefault(path, self.SkeletalMesh(destination_name, skeleton=Object()))
            return
        assert options.values["skeleton"]
        for clip in json.loads(Path(filename).with_suffix(".unreal.json").read_bytes())["clips"]:
            made = self.AnimSequence(f"{destination_name}_{clip['take']}")
            made.tracks = {}
            self.assets.setdefault(f"{path}_{clip['take']}", made).length = clip["duration"] or 1 / 30
