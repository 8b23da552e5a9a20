"""From a rig in Blender to the plain data of an export. The scene is left as it was."""

from dataclasses import dataclass, field, replace
from typing import Any

from ...core import tracks
from ...core.clip_names import unique
from ...core.export_options import ExportOptions
from ...core.feel.clips import FeelClip, feel_clips
from ...core.feel.profile import Profile
from ...core.model import Animation, Model
from ...core.params import to_data
from ...core.rig import names
from ...core.rig.findings import Finding
from ...core.rig.spec import RigSpec
from .. import markup, view_camera
from ..bake.take import is_stale
from ..clips import Clip
from ..hitboxes import hitboxes_of, manifest_hitboxes
from ..profile import gun_profile
from ..rig import Rig
from ..shapes import read_shapes
from ..stage import Stage, staged
from ..state import object_mode
from ..validate import check, looks_like_a_gun, require_sound
from ..view_space import ViewSpace, read_view_space
from .animation import feel_animation, is_offset, sample_clips
from .clip_choice import choose_clips
from .contents import chosen_objects, extra_objects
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
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def gather(rig: Rig, options: ExportOptions, spec: RigSpec | None = None) -> Gathered:
    notes: list[str] = []
    if not rig.is_weapon:
        notes.append(f"'{rig.main.name}' has no HP_ bone, so it is a character: no weapon rules, no feel.")
    profile = gun_profile(rig, attachments="attachments" in options.parts) if rig.is_weapon else None
    extras = extra_objects(rig, options)
    objects = [*chosen_objects(rig, options), *extras]
    with object_mode(), staged(rig, also=extras) as stage:
        parts = read_shapes(stage, list(dict.fromkeys([*rig.parts, *objects])))
        findings = check(stage, [shape for shape in parts if shape.obj in rig.parts], spec, rig.is_weapon)
        require_sound(findings, "exported")
        if not rig.is_weapon and looks_like_a_gun(rig):
            findings.append(_unconformed(rig))
        view = read_view_space(stage) if rig.is_weapon else None
        feel = feel_clips(profile, view.geometry, rig.main.gunfeel.seed) if profile and view else []
        clips = choose_clips(rig, feel, options, notes)
        chosen = {clip.name for clip in clips}
        marked = [clip for clip in rig.clips if clip.name in chosen]
        markers, moveset = markup.manifest_part(rig, marked)
        notes += markup.export_notes(rig, marked)

        shapes = [shape for shape in parts if shape.obj in objects]
        tree = build_tree(
            rig, objects, shapes, _texts_in(markers) | {box.bone for box in hitboxes_of(rig.main)}
        )
        sampler = Sampler(stage, tree, shapes)
        copies = add_surfaces(stage, tree, sampler, shapes)
        animations = _animate(stage, tree, sampler, view, clips, notes)
        surfaces = write_surfaces(copies)
    for clip, animation in zip(clips, animations, strict=True):
        _add_markers(animation, markers.get(clip.name, {}))
        if profile and view and isinstance(clip, Clip) and clip.is_baked and clip.lead.gunfeel.take:
            animation.camera = view_camera.read_take(rig, view, clip.lead.name)
            if is_stale(rig, clip, profile, view.geometry):
                notes.append(f"The take {clip.name} was baked before the last change to its profile or clip.")
    model = _named_once(Model(rig.main.name, tree.nodes, animations))
    return Gathered(model, surfaces, _rig_entry(rig, model, view, options), profile, moveset, findings, notes)


def _unconformed(rig: Rig) -> Finding:
    message = f"'{rig.main.name}' looks like a gun, but has no HP_ bone, so it is exported without feel."
    return Finding(
        "not-conformed", "warning", rig.main.name, None, message, "Run Conform (`gunfeel conform`)."
    )


def _animate(
    stage: Stage,
    tree: Tree,
    sampler: Sampler,
    view: ViewSpace | None,
    clips: list[Clip | FeelClip],
    notes: list[str],
) -> list[Animation]:
    keyed = [clip for clip in clips if isinstance(clip, Clip) and not (view and is_offset(clip))]
    sampled, sheared = sample_clips(stage, tree, sampler, keyed)
    by_name = {animation.name: animation for animation in sampled}
    animations = [
        by_name.get(clip.name) or feel_animation(stage, tree, sampler, view, clip) for clip in clips
    ]
    tracks.prune(tree.nodes, animations)
    if sheared:
        notes.append(
            f"Uneven scale on a parent shears {', '.join(sheared[:6])}, which no engine can show. "
            "Scale the parent evenly, or set Inherit Scale to Aligned."
        )
    return animations


def _add_markers(animation: Animation, markers: dict[str, Any]) -> None:
    animation.events, animation.marks = markers.get("events", []), markers.get("marks", [])


def _texts_in(markers: dict[str, dict[str, Any]]) -> set[str]:
    """Every text parameter of an event, any of which may name a bone."""
    values = (
        value for clip in markers.values() for event in clip["events"] for value in event["params"].values()
    )
    return {value for value in values if isinstance(value, str)}


def _named_once(model: Model) -> Model:
    *node_names, name = unique([*(node.name for node in model.nodes), model.name])
    for node, node_name in zip(model.nodes, node_names, strict=True):
        node.name = node_name
    return replace(model, name=name)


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
        "seed": rig.main.gunfeel.seed,
        "geometry": to_data(view.geometry),
        "sights": [{"name": name, "camera": camera, "aim": aim} for name, (camera, aim) in sights.items()],
    }
