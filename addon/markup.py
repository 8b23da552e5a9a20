"""A rig's events, marks and moveset as a whole: for exporting, checking, baking and playing."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from bpy.types import Action

from ..core.control import manifest
from ..core.control.checks import check_moveset
from ..core.control.event_library import all_event_types, built_in_types
from ..core.control.event_types import EventType
from ..core.control.key_scaling import mapping
from ..core.control.markers import Entry, Item, end_of, kind_of, moved
from ..core.control.moveset import Moveset
from ..core.control.problems import Problem
from ..core.control.timeline import Event, Mark, Timeline, length_in_frames
from ..core.data.take_limits import MAX_DURATION
from ..core.errors import GunfeelError
from ..core.feel.take import Input, WeightSpan
from ..core.rig.findings import Finding
from ..core.weapon.clips import ROLES, GunClips
from ..core.weapon.weight_spans import weight_spans
from . import markers
from .blender.relations import bones_of
from .properties import marker_layout
from .rig import sounds
from .rig.clip_settings import settings_of_clip
from .rig.clips import Clip
from .rig.moveset import stored_moveset
from .rig.rig import Rig
from .rig.roles import playable_clips, roles_of
from .rig.shape_checks import lost_shapes, unknown_boxes


def moveset_of(rig: Rig) -> Moveset:
    """The stored moveset with every clip's length, events and marks, counted at the moveset's rate."""
    moveset = stored_moveset(rig.armature)
    return replace(moveset, clips={clip.name: timeline_of(clip, rig.fps, moveset) for clip in rig.clips})


def gun_clips(rig: Rig) -> GunClips:
    """The timelines and roles of the clips that a weapon may play, without the tables of its feel clips."""
    moveset = stored_moveset(rig.armature)
    timelines = {clip.name: timeline_of(clip, rig.fps, moveset) for clip in playable_clips(rig)}
    return GunClips(timelines, {role: clip.name for role, clip in roles_of(rig).items() if role in ROLES})


def timeline_of(clip: Clip, scene_fps: float, moveset: Moveset) -> Timeline:
    start, end = clip.range
    length, types = length_in_frames((end - start) / scene_fps, moveset.fps), all_event_types(moveset)

    def in_moveset(frame: float) -> float:
        # Blender keeps the clip's ends in single precision, so they can lie just off a marker's frame.
        for edge, there in ((start, 0.0), (end, length)):
            if abs(frame - edge) < 1e-4:
                return there
        exact = (frame - start) * moveset.fps / scene_fps
        return round(exact, 4) if abs(exact - round(exact, 4)) < 1e-9 else exact

    items = [moved(item, in_moveset) for item in sounds.items_of(clip.lead)]
    settings = settings_of_clip(clip.lead)
    return replace(
        settings,
        length=length,
        fps=moveset.fps,
        loop=clip.loop,
        additive=clip.additive or settings.additive,
        marks=tuple(item for item in items if isinstance(item, Mark)),
        events=tuple(item.conformed(types)[0] for item in items if isinstance(item, Event)),
    )


def manifest_part(rig: Rig, clips: Iterable[Clip]) -> tuple[dict[str, dict[str, Any]], dict[str, Any] | None]:
    """Each clip's `events` and `marks` by its name, and the manifest's `moveset` if the rig has one."""
    clips, moveset = list(clips), stored_moveset(rig.armature)
    timelines = {c.name: sounds.with_file_names(rig, timeline_of(c, rig.fps, moveset)) for c in clips}
    parts = {}
    for clip in clips:
        timeline, duration = timelines[clip.name], (clip.range[1] - clip.range[0]) / rig.fps
        events = manifest.event_entries(timeline, rig.fps, all_event_types(moveset))
        for event in events:  # an engine would miss one that lay a rounding error past the end
            event |= {key: duration for key in ("time", "end") if event[key] == timeline.duration}
        parts[clip.name] = {"events": events, "marks": manifest.mark_entries(timeline, rig.fps)}
    has_moveset = moveset.commands or moveset.weapons or moveset.hits
    return parts, manifest.moveset_entry(replace(moveset, clips=timelines)) if has_moveset else None


def export_notes(rig: Rig, clips: Iterable[Clip]) -> list[str]:
    """A note for the export's report, if the moveset plays clips that it leaves out."""
    played = {clip for clip, _ in stored_moveset(rig.armature).clip_uses()}
    missing = ", ".join(sorted(played - {clip.name for clip in clips}))
    return [f"The moveset cannot be played from this export, which lacks {missing}."] if missing else []


def findings(rig: Rig) -> list[Finding]:
    """What is wrong with the markers and the moveset, errors first."""
    return as_findings(rig, problems(rig))


def as_findings(rig: Rig, found: Iterable[Problem]) -> list[Finding]:
    owner = rig.armature.name if rig.armature else None
    return [
        Finding(
            p.rule, p.severity, owner, None, f"Clip '{p.clip}': {p.message}" if p.clip else p.message, p.fix
        )
        for p in found
    ]


def problems(rig: Rig) -> list[Problem]:
    try:
        moveset = moveset_of(rig)
    except GunfeelError as error:
        return [Problem("damaged-moveset", "error", None, str(error), "")]
    # The messages count frames as the animator's timeline does.
    shown = replace(moveset, clips={name: t.at_fps(rig.fps) for name, t in moveset.clips.items()})
    found = check_moveset(shown, bone_names(rig), origins={clip.name: clip.range[0] for clip in rig.clips})
    # A bake can shorten a clip under the animator's event, which must not stop the next bake or export.
    baked = {clip.name for clip in rig.clips if clip.is_baked}
    found = [
        p._replace(severity="warning") if p.rule == "event-outside-clip" and p.clip in baked else p
        for p in found
    ]
    leads = {clip.lead for clip in rig.clips}
    for clip in rig.clips:
        found += [*marker_problems(clip.name, clip.lead, all_event_types(moveset)), *_ignored(clip, leads)]
        found += [*_left_behind(clip), *unknown_boxes(clip.name, clip.lead, rig.armatures)]
    found += [*lost_shapes(rig.armatures), *sounds.problems(rig)]
    return sorted(found, key=lambda problem: problem.severity != "error")


def bone_names(rig: Rig) -> list[str]:
    return list(dict.fromkeys(bone.name for armature in rig.armatures for bone in bones_of(armature)))


def set_shots(action: Action, frames: Iterable[float], events: Iterable[Item] = ()) -> None:
    """Adds events, and replaces all fire events with ones at these frames, fractions included."""
    others = [e for e in (*markers.entries(action), *map(Entry, events)) if kind_of(e.item) != "fire"]
    params = built_in_types()["fire"].defaults()
    markers.write(action, [*others, *(Entry(Event("fire", float(frame), None, params)) for frame in frames)])


def feel_weight_spans(rig: Rig, clip: Clip) -> list[Input]:
    """The clip's `feel_weight` spans as lines of a feel take, timed from the clip's start."""
    timeline = timeline_of(clip, rig.fps, stored_moveset(rig.armature))
    return [
        Input(start, feel_weight=WeightSpan.of_event(params, end - start))
        for start, end, params in weight_spans(timeline)
        if start < min(end, MAX_DURATION)
    ]


def marker_problems(clip: str, action: Action, types: Mapping[str, EventType]) -> Iterator[Problem]:
    for marker in markers.lost_markers(action, types):
        message = f"The marker '{marker.name}' at frame {marker.frame} has no data, so it is not exported."
        fix = "Select it and press Make It an Event in the Events panel, or rename or delete it."
        yield Problem("marker-lost-data", "warning", clip, message, fix)
    for entry in markers.entries(action):
        for complaint in entry.item.conformed(types)[1] if isinstance(entry.item, Event) else ():
            message = f"The marker '{entry.name}' no longer fits its event type: {complaint}"
            fix = "That value is not exported. Set it again in the event's form."
            yield Problem("stale-parameter", "warning", clip, message, fix)


def _left_behind(clip: Clip) -> Iterator[Problem]:
    if not (moves := marker_layout.moved_keys(clip.lead)):
        return
    (then, now), to = moves, mapping(*moves)
    frames = [f for item in markers.items(clip.lead) for f in (item.frame, end_of(item)) if f is not None]
    off = max((abs(to(frame) - frame) for frame in frames), default=0)
    if off >= 0.5 and not markers.were_moved(clip.lead):
        message = (
            f"Its keys ran from frame {then[0]:g} to {then[1]:g} when its markers were placed, and now run "
            f"from {now[0]:g} to {now[1]:g}, which leaves a marker {off:.1f} frames from its pose."
        )
        fix = "Press Fit Markers in the Events panel, or Leave Them if they are right."
        yield Problem("markers-left-behind", "warning", clip.name, message, fix)


def _ignored(clip: Clip, leads: set[Action]) -> Iterator[Problem]:
    for action in clip.actions:
        if action not in leads and any(
            item not in markers.items(clip.lead) for item in markers.items(action)
        ):
            message = f"The markers of '{action.name}' do not count: the clip's are on '{clip.lead.name}'."
            yield Problem(
                "ignored-markers", "warning", clip.name, message, "Copy them there, and delete these."
            )
