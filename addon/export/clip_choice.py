"""Which clips an export holds, and whether each feel clip comes from the solver or from its action."""

from ...core.errors import AssetError, suggest
from ...core.export.options import ExportOptions
from ...core.feel.clips import FeelClip
from .. import markers
from ..bake import owned
from ..bake.feel import is_layer_clip
from ..properties.access import settings_of
from ..rig.clips import Clip
from ..rig.rig import Rig


def choose_clips(
    rig: Rig, feel: list[FeelClip], options: ExportOptions, notes: list[str]
) -> list[Clip | FeelClip]:
    """The clips to export. An untouched bake gives way to the solver's result, and an edited one stays."""
    fresh = {clip.name: clip for clip in feel}
    offered: dict[str, tuple[Clip | FeelClip, bool]] = {name: (clip, True) for name, clip in fresh.items()}
    for clip in rig.clips:
        if clip.is_polished or not (is_layer_clip(clip.lead) and owned.standing(clip.lead.name) == "ours"):
            offered[clip.name] = (clip, rig.is_ticked(clip))
        elif clip.name in fresh:
            offered[clip.name] = (fresh[clip.name], settings_of(clip.lead).export != "NO")
            notes += _late_events(rig, clip, fresh[clip.name])
        elif feel and markers.entries(clip.lead):
            notes.append(f"Left out {clip.name} with its events: its layer does not move in this profile.")
    chosen = [clip for name, (clip, is_ticked) in offered.items() if options.takes_clip(name, is_ticked)]
    if options.globs and not chosen:
        raise AssetError(f"No clip matches '{options.clips}'. {suggest(options.globs[0], offered)}")
    keyed = [clip for clip in chosen if isinstance(clip, Clip)]
    if polished := [clip.name for clip in keyed if clip.is_polished]:
        notes.append(f"Exported with your polish: {', '.join(polished)}.")
    names = {clip.name for clip in chosen}
    if muted := [c.name for c in rig.clips if c.name in names and c.polish and not c.active_polish]:
        notes.append(f"Exported without their polish, which is muted: {', '.join(muted)}.")
    if edited := [clip.name for clip in keyed if clip.name in fresh and not clip.is_polished]:
        notes.append(f"Exported from your own keys, not from the profile: {', '.join(edited)}.")
    if unticked := [name for name, (_, is_ticked) in offered.items() if not (is_ticked or options.globs)]:
        notes.append(
            f"Left out {len(unticked)} unticked clip{'s' * (len(unticked) > 1)}: {', '.join(unticked[:12])}."
        )
    return sorted(chosen, key=lambda clip: (clip.name in fresh, clip.name.lower(), clip.name))


def _late_events(rig: Rig, baked: Clip, fresh: FeelClip) -> list[str]:
    last = baked.range[0] + float(fresh.times[-1]) * rig.fps
    return [
        f"The marker '{entry.name}' of {baked.name} is at frame {entry.item.frame:g} and never fires: "
        f"with this profile the clip ends at frame {last:.4g}."
        for entry in markers.entries(baked.lead)
        if entry.item.frame > last + 1e-4
    ]
