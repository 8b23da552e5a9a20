"""What the Moveset panel says of each move, in as much room as the sidebar has."""

from typing import Any

from bpy.types import UILayout

from ..addon import markup
from ..addon.blender.cache import cached, scene_stamp
from ..addon.ui.focus import active_rig, focus
from ..addon.ui.translation import iface
from ..core.control.charts import DEFENCES
from ..core.control.move_table import Column, clip_value, text_of
from ..core.control.timeline import Timeline
from ..core.data.params import label
from ..core.data.shortening import shortened
from .base import paragraph, text_fits

_BESIDE_A_LIST = 26  # pixels that its buttons take, at a resolution scale of 1


def with_clip(before: str, clip: str) -> str:
    """A line of a list that ends in a clip's name. Blender would cut out the part that tells clips apart."""
    name = shortened(clip, lambda shown: text_fits(before + shown, _BESIDE_A_LIST), focus().clips)
    return before + (name or clip)


def draw_details(layout: UILayout, move: dict[str, Any]) -> None:
    """Draws what a move follows, its conditions and its clip's `next`, under its row."""
    lines = []
    if move["after"]:
        lines.append(
            with_clip((iface("delayed, after") if move["delayed"] else iface("after")) + " ", move["after"])
        )
    if move["charge"]:
        lines.append(iface("from charge stage {stage}", stage=move["charge"]))
    lines += _conditions(move["when"])
    for each in _timelines(focus().armature_key).get(move["clip"], Timeline()).next:
        lines += [with_clip(iface("next") + " ", each.clip)]
        lines += [f"  {line}" for line in _conditions(each.when.to_data())]
    column = layout.column(align=True)
    column.active, column.scale_y = False, 0.7
    for line in lines:
        column.label(text=line, translate=False)
    layout.separator(factor=0.4)


def draw_frame_data(layout: UILayout, clip: str) -> None:
    """Draws a clip's frame data, counted at the moveset's rate."""
    if (timeline := _timelines(focus().armature_key).get(clip)) is None:
        return
    kinds = ("length", "startup", "active", "recovery")
    frames = {kind: _frames(*clip_value(timeline, Column(kind)), kind=kind) for kind in kinds}
    lines = [iface("{length} frames at {fps:g} fps", length=frames["length"], fps=timeline.fps)]
    if frames["startup"]:
        lines.append(iface("Start-up {startup}, active {active}, recovery {recovery}", **frames))
    for event in timeline.events:
        if event.type in DEFENCES:
            lines.append(f"{iface(label(event.type))} {_frames(event.frame)}–{_frames(event.end or 0.0)}")
    if isinstance(timeline.buffer, str):
        lines.append(iface("Buffers from its guard"))
    elif timeline.buffer is not None:
        lines.append(iface("Buffers {frames} frames", frames=_frames(timeline.buffer * timeline.fps)))
    box = layout.box().column(align=True)
    for line in lines:
        paragraph(box, line)


def _conditions(when: list[str]) -> list[str]:
    whole = iface("when {conditions}", conditions=", ".join(when))
    if not when or text_fits(whole, _BESIDE_A_LIST):
        return [whole] if when else []
    return [iface("when {conditions}", conditions=condition) for condition in when]


def _frames(*frames: float, kind: str = "") -> str:
    return text_of(Column(kind), tuple(round(frame, 2) for frame in frames))


@cached(scene_stamp)
def _timelines(_armature: object) -> dict[str, Timeline]:
    return markup.moveset_of(active_rig()).clips
