"""The rigs that every engine is tried on, exported once, with where Blender puts their bones."""

import atexit
import functools
import json
import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

import bpy
import gunfeel
import numpy as np
import pytest
from gunfeel.addon.blender import actions
from gunfeel.addon.conform.run import conform
from gunfeel.addon.export.run import export
from gunfeel.addon.moveset_files import apply_moveset
from gunfeel.addon.rig.rig import find_rig
from gunfeel.core.export.options import ExportOptions
from support import truth
from support.blender import open_rig, open_sample, real_rig
from support.gltf import Gltf
from support.movesets import moveset
from support.traveller import curve, traveller

ODD_CLIPS = ("../x", "=1+1", "<script>", "步枪", "a:b", "a_b", "RESET", "loop_cycle")
ODD_BONES = ("mixamo:Hips", "hand.R [2]", "骨/头")
ODD_TEXT = '</script>"\\ =1+1 步枪 ${x} %s'

CASE_EVENTS = """
clips:
  bolt_cycle:
    events:
    - {frame: 10, type: sound, name: one}
    - {frame: 10, type: sound, name: two}
    - {frame: 5, end: 15, type: hitbox, box: butt}
  fire_loop:
    loop: true
    events:
    - {frame: 0, type: sound, name: first}
    - {frame: 6, type: sound, name: last}
"""
KNIGHT_MOVES = """
fps: 30
commands:
  light: {input: X, priority: 1}
  dodge: {input: A, priority: 2}
weapons:
  sword:
  - {command: light, clip: CHOP}
  - {command: light, clip: STAB, after: CHOP}
  - {command: dodge, clip: DODGE}
hits: {cut: {damage: 1}}
clips:
  CHOP:
    marks: [{frame: 4, mark: buffer_guard}, {frame: 20, mark: earliest_exit}]
    events:
    - {frame: 0, type: sound, name: grunt}
    - {frame: 13, end: 18, type: hitbox, bone: handslot.r, hit: cut}
  STAB: {events: [{frame: 9, end: 14, type: hitbox, bone: handslot.r, hit: cut}]}
  DODGE: {events: [{frame: 1, end: 8, type: invincible}]}
"""


@dataclass
class Asset:
    name: str
    manifest: dict
    gltf: Gltf
    bones: list
    size: float
    poses: dict  # by clip: times, and matrices shaped (times, bones, 4, 4), in metres with Z up
    vertices: dict  # by clip, for a few: what `truth.record` gives

    @property
    def clips(self):
        return {clip["name"]: clip for clip in self.manifest["clips"]}

    def file(self, suffix):
        return folder() / f"{self.name}.{suffix}"


def key(owner, name, path, frames, values):
    action = bpy.data.actions.get(name) or bpy.data.actions.new(name)
    action.use_fake_user = True
    slot = actions.ensure_slot(action, owner)
    actions.write_curves(action, slot, path, "", np.array(frames, float), np.array(values, float))
    return action, slot


def cases_gun():
    """The sample rifle at 60 fps, with a clip for each fault that engines are known for."""
    rig = open_sample("rifle")
    bpy.context.scene.render.fps = 60
    gun, bolt, body = rig.main, 'pose.bones["Bolt"].location', 'pose.bones["Body"].location'
    back, rest = (0, -0.05, 0), (0, 0, 0)
    key(gun, "bolt_cycle", bolt, (5, 15, 25), (rest, back, rest))
    key(gun, "fire_loop", bolt, (0, 3, 6), (rest, back, rest))
    key(gun, "bolt_open", bolt, (0, 10), (rest, back))
    key(gun, "hold", 'pose.bones["Trigger"].location', (0, 10), (rest, rest))
    key(gun, "kick", body, (0, 6, 7, 8, 20), (rest, rest, (0, -0.02, 0), rest, rest))
    key(gun, "jitter", body, range(21), [(0.0003 * (frame % 2), 0, 0) for frame in range(21)])
    apply_moveset(find_rig(), moveset(CASE_EVENTS))
    return find_rig()


def odd_character():
    """Odd names, two root bones, a turn through gimbal lock, a shape key, a texture and a loose part."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.context.scene.render.fps = 30
    bpy.ops.object.armature_add()
    armature = bpy.context.object
    bpy.ops.object.mode_set(mode="EDIT")
    bones = armature.data.edit_bones
    bones[0].name = ODD_BONES[0]
    for number, name in enumerate(ODD_BONES[1:], 1):
        bone = bones.new(name)
        bone.head, bone.tail = (number / 2, 0, 1), (number / 2, 1, 1)
    bones[ODD_BONES[1]].parent = bones[ODD_BONES[0]]
    bpy.ops.object.mode_set(mode="OBJECT")

    bpy.ops.mesh.primitive_cube_add(size=1)
    body = bpy.context.object
    body.name, body.parent = "Body_col", armature
    body.modifiers.new("Armature", "ARMATURE").object = armature
    for number, name in enumerate(ODD_BONES):
        body.vertex_groups.new(name=name).add(range(number, 8, 3), 1, "REPLACE")
    body.shape_key_add(name="Basis")
    body.shape_key_add(name="smile").data[0].co.x -= 0.25
    body.data.shape_keys.key_blocks["smile"].value = 0
    body.data.materials.append(_textured())
    bpy.ops.mesh.primitive_cone_add(vertices=5, radius1=0.2, depth=0.4)
    hat = bpy.context.object
    hat.name, hat.parent, hat.parent_type, hat.parent_bone = "Hat.001", armature, "BONE", ODD_BONES[1]

    for number, name in enumerate(ODD_CLIPS, 1):
        key(
            armature,
            name,
            f'pose.bones["{ODD_BONES[number % 3]}"].location',
            (0, 9),
            ((0, 0, 0), (number / 10, 0, 0)),
        )
    angles = np.radians(np.arange(0, 361, 15)) / 2
    for name, axis in (("tumble", (0, 1, 0)), ("wobble", (0.03, 1, 0.02))):
        turns = np.column_stack([np.cos(angles), np.outer(np.sin(angles), axis / np.linalg.norm(axis))])
        key(armature, name, f'pose.bones["{ODD_BONES[2]}"].rotation_quaternion', range(25), turns)
    key(armature, "pose", f'pose.bones["{ODD_BONES[0]}"].scale', (0,), ((2, 2, 2),))
    for owner, path, values in (
        (hat, "location", ((0, 0, 0), (0, 0, 0.3))),
        (body.data.shape_keys, 'key_blocks["smile"].value', ((0,), (1,))),
    ):
        actions.assign(owner, *key(owner, "tip" if owner == hat else "grin", path, (0, 10), values))
    bpy.context.scene.frame_set(0)
    bpy.context.view_layer.objects.active = armature
    event = {"frame": 3, "type": "sound", "name": ODD_TEXT}
    moves = {
        "fps": 30,
        "commands": {"=1+1": {"input": "X"}},
        "weapons": {
            "<script>": [
                {"command": "=1+1", "clip": "../x"},
                {"command": "=1+1", "clip": "步枪", "after": "../x"},
            ]
        },
        "clips": {name: {"events": [event]} for name in ODD_CLIPS},
    }
    apply_moveset(find_rig(), moveset(json.dumps(moves, ensure_ascii=False)))
    return find_rig()


def travelling_character():
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    traveller()
    curve("curve")
    key(bpy.data.objects["Body"], "idle", 'pose.bones["arm"].location', (0, 9), ((0, 0, 0), (0, 0, 0.1)))
    return find_rig()


def conformed(name):
    conform(open_rig(real_rig(name)))
    return find_rig()


def marked_knight():
    rig, text = open_rig(real_rig("kaykit_knight.glb")), KNIGHT_MOVES
    for word, start in (
        ("CHOP", "1H_Melee_Attack_Chop"),
        ("STAB", "1H_Melee_Attack_Stab"),
        ("DODGE", "Dodge_Forward"),
    ):
        text = text.replace(word, next(clip.name for clip in rig.clips if clip.name.startswith(start)))
    apply_moveset(rig, moveset(text))
    return find_rig()


SAMPLES = ("pistol", "rifle", "rifle_arms", "sniper", "swordsman", "arms")
BUILDERS = {name: functools.partial(open_sample, name) for name in SAMPLES} | {
    "cases": cases_gun,
    "odd": odd_character,
    "traveller": travelling_character,
}
REAL = {
    "akm": functools.partial(conformed, "jtoastie_akm_arms.glb"),
    "loose_sniper": functools.partial(conformed, "dojo_sniper_objects.gltf"),
    "knight": marked_knight,
}
HAS_REAL = bool(os.environ.get("GUNFEEL_REAL_RIGS"))
_REAL_MARKS = [pytest.mark.real_rigs, pytest.mark.skipif(not HAS_REAL, reason="GUNFEEL_REAL_RIGS is not set")]
NAMES = [*BUILDERS, *(pytest.param(name, marks=_REAL_MARKS) for name in REAL)]


@functools.cache
def folder():
    """Inside a Godot project, a folder down."""
    project = Path(tempfile.mkdtemp(prefix="gunfeel-engines-"))
    atexit.register(shutil.rmtree, project, ignore_errors=True)
    (project / "project.godot").write_text("config_version=5\n")
    return project / "art"


def exported(name, into, engine="", formats=()):
    gunfeel.register()
    try:
        return export((BUILDERS | REAL)[name](), into, name, ExportOptions(engine=engine, formats=formats))
    finally:
        gunfeel.unregister()


@functools.cache
def assets():
    gunfeel.register()
    try:
        return {
            name: _measured(name, build()) for name, build in (BUILDERS | (REAL if HAS_REAL else {})).items()
        }
    finally:
        gunfeel.unregister()


def largest_gap(asset, clip, matrices):
    """In millimetres a metre, over each bone's head and two points a tenth of the model away on its axes."""
    found, expected = np.array(matrices), asset.poses[clip][1]
    assert found.shape == expected.shape
    arms = asset.size / 10 * (_axes(found) - _axes(expected))
    heads = found[..., :3, 3:] - expected[..., :3, 3:]
    return float(
        np.linalg.norm(np.concatenate([heads, heads + arms], axis=-1), axis=-2).max() / asset.size * 1000
    )


def _axes(matrices):
    axes = matrices[..., :3, :2]
    return axes / np.maximum(np.linalg.norm(axes, axis=-2, keepdims=True), 1e-30)


def _measured(name, rig):
    export(rig, folder(), name, ExportOptions(engine="godot", formats=("fbx",)))
    manifest, gltf = (
        json.loads((folder() / f"{name}.gunfeel.json").read_bytes()),
        Gltf(folder() / f"{name}.glb"),
    )
    armatures = sorted(rig.armatures, key=lambda obj: obj != rig.main)
    holders = {bone.name: obj.name for obj in reversed(armatures) for bone in obj.data.bones}
    bones = [bone["name"] for bone in manifest["rig"]["bones"] if bone["name"] in holders]
    if any("root_motion" in clip for clip in manifest["clips"]):  # that bone holds nothing else
        bones = [bone for bone in bones if bone != manifest["rig"]["root"]]
    truth.linear_skinning()
    bpy.context.view_layer.update()
    size, rest, poses, vertices = truth.size_of(truth.vertices()), truth.pose_now(), {}, {}
    keyed = [clip for clip in rig.clips if clip.name in gltf.animations]
    played = {
        clip.name: {
            t.owner.name: (t.action.name, t.slot)
            for t in clip.tracks
            if isinstance(t.owner, bpy.types.Object)
        }
        for clip in keyed
    }
    for clip in ("reload", "slash_1"):
        if clip in played:
            vertices[clip] = truth.record(played[clip], rest)
    for obj in bpy.data.objects:  # skinning is slow, and moves no bone
        for modifier in obj.modifiers:
            modifier.show_viewport = False
    for clip in keyed:
        truth.play(played[clip.name], rest)
        start, end = clip.range
        frames = sorted({start, *range(int(np.ceil(start)), int(end) + 1), end})
        matrices = [
            truth.go(frame) or [truth.bone(holders[bone], bone) for bone in bones] for frame in frames
        ]
        poses[clip.name] = ([(frame - start) / rig.fps for frame in frames], np.array(matrices))
    # Feel clips have no action: their truth is the glTF's keys, which the export's own tests check.
    for clip in gltf.animations.keys() - poses.keys():
        times = max((times for times, _ in gltf.tracks(clip).values()), key=len)[:40].tolist()
        worlds = [gltf.worlds(clip, time) for time in times]
        poses[clip] = (times, np.array([[world[bone] for bone in bones] for world in worlds]))
    return Asset(name, manifest, gltf, bones, size, poses, vertices)


def _textured():
    material = bpy.data.materials.new("Skin")
    if bpy.app.version < (5, 0):
        material.use_nodes = True
    image = bpy.data.images.new("../pattern", 4, 4)
    image.generated_type = "COLOR_GRID"
    image.pack()
    nodes = material.node_tree.nodes
    texture = nodes.new("ShaderNodeTexImage")
    texture.image = image
    shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
    material.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    return material
