"""The settings of a gun, its clips and its export."""

from collections.abc import Callable

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    IntVectorProperty,
    PointerProperty,
    StringProperty,
)

from ...core.maths.key_reduction import MAX_ERROR_MM, MIN_TOLERANCE_MM
from ...core.preview.settings import Options
from ..blender import cache
from .preview import chosen

_OVERRIDABLE = {"LIBRARY_OVERRIDABLE"}
_RELATIVE = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()

# What the On Top Of field offers. Finding clips needs these properties, so registration.py supplies it.
clip_names: Callable[[], list[str]] = list

_FACINGS = ("-Y", "+Y", "-X", "+X")


def _faces(settings: "GunfeelObject") -> int:
    return _FACINGS.index(settings.facing if settings.facing in _FACINGS else chosen(Options).faces)


def _set_faces(settings: "GunfeelObject", index: int) -> None:
    settings.facing = _FACINGS[index]


class GunfeelObject(bpy.types.PropertyGroup):
    format: IntProperty(default=1, override=_OVERRIDABLE)
    role: EnumProperty(
        name="Role",
        description="What this object, and whatever hangs from it, is to the weapon",
        items=(
            ("AUTO", "Automatic", "Decided from its name, its bones and what it is attached to", 0),
            ("GUN", "Gun", "Part of the gun itself", 1),
            ("ARMS", "Arms", "First-person arms, which an export can leave out or write alone", 2),
            ("ATTACHMENT", "Attachment", "A scope, grip or the like, which an export can leave out", 3),
            ("IGNORE", "Ignore", "No part of the weapon: never checked, moved or exported", 4),
        ),
        options=set(),
        override=_OVERRIDABLE,
        update=cache.note_change,
    )
    view: StringProperty()  # CAMERA or PLAYER, on the objects that view_camera.py makes
    imported_from: StringProperty()  # the glTF's or FBX's SHA-256, which finds it wherever it is moved
    doubts: StringProperty(override=_OVERRIDABLE)  # see doubts.py
    known: StringProperty(override=_OVERRIDABLE)  # JSON; see identity.py
    base_pose: StringProperty(override=_OVERRIDABLE)  # JSON; see base_pose.py
    profile: StringProperty(
        name="Profile",
        description="The preset's name, or the shared YAML file, that this gun's feel extends",
        default="rifle",
        override=_OVERRIDABLE,
    )
    first_preset: StringProperty(override=_OVERRIDABLE)  # what Conform chose, until the animator chooses
    overrides: StringProperty(override=_OVERRIDABLE)  # JSON; what differs from the profile
    multipliers: StringProperty(override=_OVERRIDABLE)  # JSON; an attachment's factors by parameter
    seed: IntProperty(
        name="Seed",
        description="Decides everything random in the feel. The same seed gives the same motion",
        min=0,
        options=set(),
        override=_OVERRIDABLE,
    )
    key_error: FloatProperty(
        name="Reduce Keys (mm)",
        description="Bake fewer keys, letting the muzzle and the sights stray by this many millimetres. "
        "0 keeps every key",
        min=0,
        max=MAX_ERROR_MM,
        soft_max=5,
        step=10,
        options=set(),
        override=_OVERRIDABLE,
    )
    editable_keys: BoolProperty(
        name="Editable Keys",
        description="Bake few Bézier keys on whole frames, and say how far they are from the exact motion",
        options=set(),
        override=_OVERRIDABLE,
    )
    key_tolerance: FloatProperty(
        name="Tolerance (mm)",
        description="How many millimetres editable keys may stray, where whole frames can follow the motion. "
        "More gives fewer keys",
        default=1,
        min=MIN_TOLERANCE_MM,
        max=MAX_ERROR_MM,
        soft_max=10,
        step=10,
        options=set(),
        override=_OVERRIDABLE,
    )
    layered: StringProperty(override=_OVERRIDABLE)  # JSON, while polish is shown; see layering.py
    facing: StringProperty(override=_OVERRIDABLE)  # what `faces` stores; empty follows the user's preference
    faces: EnumProperty(
        name="Faces",
        description="The way that the character faces in this file",
        items=[(axis, axis, "The way that the character faces in this file") for axis in _FACINGS],
        options=set(),
        get=_faces,
        set=_set_faces,
    )


class GunfeelPairing(bpy.types.PropertyGroup):
    """The action that one object plays in a clip. `name` is the object's: a pointer would drag the
    object along whenever the action is appended to another file."""

    shape_keys: BoolProperty()
    own: BoolProperty()  # the action that holds this entry, which its copies must not point back to
    action: PointerProperty(type=bpy.types.Action)
    slot: StringProperty()


class GunfeelAction(bpy.types.PropertyGroup):
    format: IntProperty(default=1)
    export: EnumProperty(items=(("AUTO", "", "", 0), ("YES", "", "", 1), ("NO", "", "", 2)))
    pairings: CollectionProperty(type=GunfeelPairing)
    known: StringProperty()  # JSON; see identity.py
    role: StringProperty()  # see roles.py; empty is guessed
    polish_of: PointerProperty(type=bpy.types.Action)  # on a polish layer, its clip's main action
    is_muted: BoolProperty()  # that layer is switched off
    takes_all: BoolProperty()  # New made the clip, so each of the rig's objects has a place in it
    # Set by the bake alone.
    made_as: StringProperty()
    made_for: StringProperty()
    additive: BoolProperty()
    reference: FloatProperty(default=-1)  # seconds at which an additive clip is at rest
    strength: FloatProperty()  # the weight of its layer, or 0 where that was not recorded
    fingerprint: StringProperty()  # of the keys, to notice polish
    take: StringProperty()  # YAML, so that a take can be baked again
    over: StringProperty()  # the clip under the take
    on_idle: BoolProperty()  # the take has the gun's idle under it
    had_reload: BoolProperty()  # and a reload clip, which baking it again must not lose
    with_fire: BoolProperty()  # and its fire clips, which the first release left out
    inputs: StringProperty()  # a digest of what the take was baked from
    tolerance: FloatProperty()  # of its editable keys, in millimetres, or 0 if it has none
    whole: FloatVectorProperty(size=2)  # its frames before any trim
    trim: IntVectorProperty(size=2)  # the first and last frame of a trimmed take, or two zeros
    options: StringProperty()  # JSON; the preview's options with which a character's take was played


class GunfeelScene(bpy.types.PropertyGroup):
    format: IntProperty(default=1)
    known: StringProperty()  # JSON; see identity.py
    weapon: StringProperty(
        name="Work On",
        description="Any object of the gun or character to work on. Needed only where a scene holds several",
        update=cache.note_change,
    )
    spec_file: StringProperty(
        name="Rig Spec",
        description="A YAML file of your studio's rules for a gun's bones. Empty uses the built-in rules",
        subtype="FILE_PATH",
        options=_RELATIVE,
    )
    take_file: StringProperty(
        name="Take File",
        description="A YAML file of timed input to bake",
        subtype="FILE_PATH",
        options=_RELATIVE,
    )
    take_over: StringProperty(
        name="On Top Of",
        description="A hand-keyed clip to bake the take over. Empty bakes it alone",
        search=lambda _settings, _context, _typed: clip_names(),
    )
    sound_folder: StringProperty(
        name="Sounds Folder",
        description="Where events find sounds by name, such as fire.wav for shots. "
        "// starts at this file's folder. Empty uses //sounds",
        subtype="DIR_PATH",
        options=_RELATIVE,
    )
    video_folder: StringProperty(
        name="Folder",
        description="Where review videos go. // starts at this file's folder. Empty uses //videos",
        subtype="DIR_PATH",
        options=_RELATIVE,
    )
    export_folder: StringProperty(
        name="Folder",
        description="Where the export goes. // starts at this file's folder. Empty uses //export",
        subtype="DIR_PATH",
        options=_RELATIVE,
    )
    export_engine: EnumProperty(
        name="Engine",
        description="Writes the engine's own format, with its importer and settings",
        items=(
            ("NONE", "Any", "A glTF model and its manifest", 0),
            ("GODOT", "Godot", "Export into a Godot 4 project's folder", 1),
            ("THREE", "three.js", "With an ES module and a page that shows the export", 2),
            ("UNITY", "Unity", "Export into a Unity project's Assets", 3),
            ("UNREAL", "Unreal", "With a script to run in Unreal's editor", 4),
        ),
        options=set(),
    )
    export_formats: EnumProperty(
        name="Formats",
        description="Model files to write. With none chosen, the engine's own",
        items=(("GLB", "glTF", "Binary glTF 2.0", 1), ("FBX", "FBX", "Binary FBX", 2)),
        options={"ENUM_FLAG"},
    )
    export_name: StringProperty(name="Name", description="The exported files' name. Empty uses this file's")
    export_clips: StringProperty(
        name="Clip Filter",
        description="Export only the clips that match, such as `reload*, fire`. Empty uses the ticks",
    )
    export_parts: EnumProperty(
        name="Parts",
        description="What goes into the model",
        items=(
            ("GUN", "Gun", "The gun itself", 1),
            ("ARMS", "Arms", "The first-person arms", 2),
            ("ATTACHMENT", "Attachments", "What sits on Function bones", 4),
        ),
        default={"GUN", "ARMS", "ATTACHMENT"},
        options={"ENUM_FLAG"},
    )
    export_extras: EnumProperty(
        name="Also Export",
        description="Things that an export leaves out unless you choose them here",
        items=(
            ("HIDDEN", "Hidden Objects", "Objects that are hidden in the viewport or in renders", 1),
            ("LIGHTS", "Lights", "Point, spot and sun lights", 2),
            ("SHAPES", "Bone Shapes", "The meshes that bones are drawn with", 4),
        ),
        options={"ENUM_FLAG"},
    )
    export_thorough: BoolProperty(
        name="Thorough Check",
        description="Compare the export with Blender on every frame and between frames, which takes longer",
        options=set(),
    )
    export_on_save: BoolProperty(
        name="Export on Save", description="Export again each time this file is saved", options=set()
    )
    show_all_panels: BoolProperty(
        name="Show All Panels",
        description="Show the panels and events for guns and for characters, whichever this rig is",
        options=set(),
    )
    show_sight_line: BoolProperty(
        name="Sight Line",
        description="Draw each camera's line of view, its aim point, the muzzle and the grip in the viewport",
        default=True,
        options=set(),
    )


POINTERS = {
    (bpy.types.Object, "gunfeel"): GunfeelObject,
    (bpy.types.Action, "gunfeel"): GunfeelAction,
    (bpy.types.Scene, "gunfeel"): GunfeelScene,
}
