"""Events and marks, stored on their action, and the moveset, stored on its armature.

Values are JSON, because Blender's own numbers are single precision and windows are compared to 1e-9 s.
Nothing is stored on a marker itself: Blender 4.2 crashes on opening a file that does so.
"""

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, FloatVectorProperty, StringProperty


class GunfeelEntry(bpy.types.PropertyGroup):
    """An event or a mark. `name` is its marker's."""

    end_name: StringProperty()
    data: StringProperty()


class GunfeelPlainMarker(bpy.types.PropertyGroup):
    """A marker, by `name`, that stands for no event or mark."""

    lost: BoolProperty()  # it probably did once


class GunfeelMarkup(bpy.types.PropertyGroup):
    entries: CollectionProperty(type=GunfeelEntry)
    plain: CollectionProperty(type=GunfeelPlainMarker)
    laid_out_for: FloatVectorProperty(size=2)  # the action's frame range when a marker last changed
    laid_out_keys: StringProperty()  # the frames of its keys then
    baked: StringProperty()  # the markers that a bake made, which the next one renews
    layer: BoolProperty()  # the moveset's `additive`
    in_place: BoolProperty(
        name="In Place",
        description="Play the clip on the spot: leave its root bone's travel and turn out of the game",
        options=set(),
    )
    flow: StringProperty()  # the clip's `buffer` and `next`, as JSON
    late_input: EnumProperty(
        name="Late Input",
        description="What becomes of a follow-up that comes after Latest Exit and has no delayed branch",
        items=(
            ("drop", "Drop", "It does nothing", 0),
            ("opener", "Opener", "It waits for Command Reset, then starts its opener", 1),
        ),
        options=set(),
    )


class GunfeelMoveset(bpy.types.PropertyGroup):
    data: StringProperty(override={"LIBRARY_OVERRIDABLE"})  # as its YAML, without `clips`
    source: StringProperty(override={"LIBRARY_OVERRIDABLE"})  # the path of the YAML that it was loaded from
    loaded: StringProperty(override={"LIBRARY_OVERRIDABLE"})  # fingerprints of what that left, to tell edits


class GunfeelEvents(bpy.types.PropertyGroup):
    show_bands: BoolProperty(
        name="Show Bands",
        description="Draw the clip's events and marks as coloured bands in the animation editors",
        default=True,
        options=set(),
    )


POINTERS = {
    (bpy.types.Action, "gunfeel_markup"): GunfeelMarkup,
    (bpy.types.Object, "gunfeel_moveset"): GunfeelMoveset,
    (bpy.types.Scene, "gunfeel_events"): GunfeelEvents,
}
