"""From a rig in Blender to the plain data of an export. The scene is left as it was."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...core.ballistics.capsule import Capsule
from ...core.data.params import to_data
from ...core.export import tracks
from ...core.export.clip_names import unique
from ...core.export.model import Animation, Model
from ...core.export.options import ExportOptions
from ...core.feel.clips import FeelClip, feel_clips
from ...core.feel.profile import Profile
from ...core.feel.tables import Tables
from ...core.rig import names
from ...core.rig.findings import Finding
from ...core.rig.spec import RigSpec
from ...core.weapon.clips import LOOPS
from .. import markup
from ..bake import view_camera
from ..bake.aims import read_aims
from ..bake.own_feel import own_feel_clips, read_tables, unused_feel_findings
from ..bake.sampling import gun_clips_to_sample
from ..bake.take import is_stale
from ..blender.state import object_mode
from ..checks.snapshot import take_snapshot
from ..checks.validate import check, looks_like_a_gun, require_sound
from ..hitboxes import hitboxes_of, manifest_hitboxes
from ..properties.access import settings_of
from ..rig.attack_shapes import attack_shapes
from ..rig.clips import Clip
from ..rig.profile import gun_profile
from ..rig.rig import Rig
from ..rig.roles import playable_clips, role_names
from ..rig.shapes import read_shapes
from ..rig.stage import Stage, staged
from ..rig.view_space import ViewSpace, read_view_space
from .animation import feel_animation, is_offset, sample_clips
from .appearance import appearance_findings
from .clip_choice import choose_clips
from .contents import chosen_objects, extra_objects, shown_objects
from .curvature import refiner_for
from .extras import add_node_extras, custom_properties
from .materials import coloured_materials, materials_by_part, prepare_materials
from .own_joints import needing_own_joints
from .proof.claim import Claim, claimed_parts, claimed_points
from .root_motion import read_root_motion
from .sampler import Sampler
from .surfaces import add_surfaces, write_surfaces
from .tree import Tree, build_tree


@dataclass
class Gathered:
    model: Model
    surfaces: bytes  # a .glb of the nodes' meshes, materials and lights
    rig: dict[str, Any]  # the manifest's
    profile: Profile | None
    moveset: dict[str, Any] | None
    claim: Claim
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tables: Tables = field(default_factory=dict)


def gather(rig: Rig, options: ExportOptions, spec: RigSpec) -> Gathered:
    """Checks the rig's rules, and samples it. Raises `FindingsError` if the rules find an error."""
    notes: list[str] = []
    if not rig.is_weapon:
        notes.append(f"'{rig.main.name}' is exported as a character, since it is not a conformed gun.")
    if rig.scene.render.frame_map_old != rig.scene.render.frame_map_new:
        notes.append(
            "The scene's Time Stretching is left out: clips are exported at the speed of their keys."
        )
    profile = gun_profile(rig, attachments="attachments" in options.parts) if rig.is_weapon else None
    extras, rig_parts = extra_objects(rig, options), rig.parts
    objects = [*chosen_objects(rig, options), *extras]
    seen = [obj for obj in (*shown_objects(rig, options), *extras) if obj.type != "ARMATURE"]
    with object_mode(), staged(rig, also=extras) as stage:
        parts = read_shapes(stage, list(dict.fromkeys([*rig_parts, *objects])))
        snapshot = take_snapshot(stage, [shape for shape in parts if shape.obj in rig_parts], rig.is_weapon)
        findings = check(rig, snapshot, spec)
        require_sound(findings, "exported")
        if not rig.is_weapon and looks_like_a_gun(rig):
            findings.append(_unconformed(rig))
        view = read_view_space(stage) if rig.is_weapon else None
        feel, tables = _feel(stage, view, profile, findings) if profile and view else ([], {})
        clips = choose_clips(rig, feel, options, notes)
        chosen = {clip.name for clip in clips}
        marked = [clip for clip in rig.clips if clip.name in chosen]
        played = [clip for clip in playable_clips(rig) if clip.name in chosen] if view else []
        aims = read_aims(stage, played) if view else {}
        markers, moveset = markup.manifest_part(rig, marked)
        notes += markup.export_notes(rig, marked)

        sampled = [c if isinstance(c, Clip) and not (view and is_offset(c)) else None for c in clips]
        shapes, keyed = [shape for shape in parts if shape.obj in objects], [c for c in sampled if c]
        takes = [clip for clip in keyed if view and clip.is_baked and settings_of(clip.lead).take]
        boxes = [*hitboxes_of(rig.main), *attack_shapes(rig.main)]
        named_bones = _texts_in(markers) | {box.bone for box in boxes}
        root, guesses = read_root_motion(stage, keyed)
        own_joints = needing_own_joints(stage, shapes, keyed)
        tree = build_tree(rig, objects, shapes, named_bones, own_joints, root.bone, bool(root.kept))
        sampler, model = Sampler(stage, tree, shapes, root), Model(rig.main.name, tree.nodes, [])
        add_node_extras(stage, tree, model)
        copies = add_surfaces(stage, tree, sampler, shapes)
        materials = materials_by_part(tree, copies)
        model.materials = prepare_materials(copies, stage.journal)
        # First, since Blender then lets go of its copies of the actions, which are large for a long take.
        surfaces = write_surfaces(copies)
        cameras = {clip.name: view_camera.read_take(rig, view, clip.lead.name) for clip in takes if view}
        refiner = refiner_for(stage, tree, shapes, sampler.binds[:, :3, 3])
        animations, sheared = sample_clips(stage, tree, sampler, _as_played(rig, keyed), refiner)
        by_name = {animation.name: animation for animation in animations}
        feel_only = [clip for clip in clips if clip.name not in by_name]
        by_name |= {clip.name: feel_animation(stage, tree, sampler, view, clip) for clip in feel_only if view}
        model.animations = [by_name[clip.name] for clip in clips]
        tracks.prune(tree.nodes, model.animations)
    findings += guesses
    findings += appearance_findings(rig, objects, materials, coloured_materials(model, surfaces))
    roles = role_names(rig)
    for clip, animation in zip(clips, model.animations, strict=True):
        animation.role = roles.get(clip.name, "") if view else None
        animation.loop, animation.aims = animation.loop or animation.role in LOOPS, aims.get(clip.name, {})
        _add_markers(animation, markers.get(clip.name, {}))
        animation.extras = custom_properties(clip.lead) if isinstance(clip, Clip) else {}
        animation.camera = cameras.get(clip.name)
        animation.motion = root.motions.get(clip.name, animation.motion)
    for clip in takes:
        if profile and view and is_stale(rig, clip, profile, view.geometry):
            notes.append(f"The take {clip.name} was baked before the last change to its profile or clip.")
    _name_once(model)
    model.root = None if tree.carrier is None else tree.nodes[tree.carrier].name
    if tree.carrier is not None and tree.sources[tree.carrier][1] is None:
        notes.append(f"The root motion is on a new bone, {model.root}, above the rig's own.")
    if sheared:
        notes.append(
            f"Uneven scale on a parent shears {', '.join(tree.nodes[index].name for index in sheared[:6])}, "
            "which no engine can show. Scale the parent evenly, or set Inherit Scale to Aligned."
        )
    claimed = claimed_parts(seen, tree, shapes, sheared, snapshot.skinning)
    claim = Claim(claimed, claimed_points(tree, sampler), sampled, root.left_out)
    entry = _rig_entry(rig, model, view, options) | {"attack_shapes": _shape_entries(rig, tree, sampler)}
    if not view:
        origin = (root.origin.round(6) + 0.0).tolist()
        entry |= {"root": model.root or root.bone, "faces": settings_of(rig.main).faces, "origin": origin}
    return Gathered(model, surfaces, entry, profile, moveset, claim, findings, notes, tables)


def _as_played(rig: Rig, clips: list[Clip]) -> list[Clip]:
    """Has a gun's clips sampled as its preview and its bake sample them, so that a game shows the same."""
    played = {clip.name: clip for clip in gun_clips_to_sample(rig)} if rig.is_weapon else {}
    return [played.get(clip.name, clip) for clip in clips]


def _feel(
    stage: Stage, view: ViewSpace, profile: Profile, findings: list[Finding]
) -> tuple[list[FeelClip], Tables]:
    """The layers' clips, and the tables of those that are the animator's own."""
    own = own_feel_clips(stage.rig, view.geometry)
    tables = read_tables(stage, view, profile, own)
    feel = feel_clips(profile, view.geometry, settings_of(stage.rig.main).seed, tables)
    findings += unused_feel_findings(stage.rig, own, tables, feel)
    return feel, tables


def _unconformed(rig: Rig) -> Finding:
    message = f"'{rig.main.name}' looks like a gun, but is not conformed, so it is exported without feel."
    return Finding(
        "not-conformed", "warning", rig.main.name, None, message, "Run Conform (`gunfeel conform`)."
    )


def _add_markers(animation: Animation, markers: dict[str, Any]) -> None:
    animation.events, animation.marks = markers.get("events", []), markers.get("marks", [])


def _texts_in(markers: dict[str, dict[str, Any]]) -> set[str]:
    """Every text parameter of an event, any of which may name a bone."""
    values = (
        value for clip in markers.values() for event in clip["events"] for value in event["params"].values()
    )
    return {value for value in values if isinstance(value, str)}


def _name_once(model: Model) -> None:
    *node_names, model.name = unique([*(node.name for node in model.nodes), model.name])
    for node, node_name in zip(model.nodes, node_names, strict=True):
        node.name = node_name


def _rig_entry(rig: Rig, model: Model, view: ViewSpace | None, options: ExportOptions) -> dict[str, Any]:
    bones = [
        {"name": node.name, "parent": None if node.parent is None else model.nodes[node.parent].name}
        for node in model.nodes
        if node.is_bone
    ]
    entry = {"name": model.name, "kind": "weapon" if view else "character", "bones": bones}
    entry["hitboxes"] = manifest_hitboxes(rig.main)
    if view is None:
        return entry
    sights = names.sights(rig.main.data.bones.keys())
    return entry | {
        "parts": list(options.parts),
        "seed": settings_of(rig.main).seed,
        "geometry": to_data(view.geometry),
        "sights": [{"name": name, "camera": camera, "aim": aim} for name, (camera, aim) in sights.items()],
    }


def _shape_entries(rig: Rig, tree: Tree, sampler: Sampler) -> list[dict[str, Any]]:
    """The attack shapes in metres, each in the space of its bone's node."""
    entries = []
    for shape in attack_shapes(rig.main):
        if (source := (rig.main, shape.bone)) in tree.sources:
            capsule = Capsule(shape.start, shape.end, shape.radius).carried(
                sampler.shed[tree.sources.index(source)]
            )
            sizes = {key: (np.round(value, 6) + 0.0).tolist() for key, value in capsule._asdict().items()}
            entries.append({"name": shape.name, "bone": shape.bone} | sizes)
    return entries
