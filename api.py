"""What a pipeline script may call inside Blender, or with the bpy package. See docs/scripting.md."""

from .addon.bake.feel import BakeReport, bake_feel
from .addon.bake.finishing import set_editable_keys
from .addon.bake.playback import play_clip, set_base_pose
from .addon.bake.polish import mute_polish, polish_clip, remove_polish
from .addon.bake.run import bake, bake_and_play, bake_take
from .addon.bake.view_camera import look_through
from .addon.conform.corrections import (
    add_camera_motion,
    add_function,
    add_sight,
    confirm_guess,
    move_point,
    set_sight,
)
from .addon.conform.hand_over import hand_over
from .addon.conform.hands.run import add_arms, attach_hand
from .addon.conform.movable import make_movable
from .addon.conform.new_rig import new_rig
from .addon.conform.picture import save_picture
from .addon.conform.run import ConformReport, conform, roll, turn_round
from .addon.edits.move_table import MovesReport, apply_moves, save_moves
from .addon.edits.shape_edits import add_attack_shape, fit_attack_shape
from .addon.export.rehearsal import fix_all, validate
from .addon.export.run import ExportReport, export
from .addon.files.moveset_source import apply_moveset_file, reload_moveset
from .addon.files.opening import open_file, save_file
from .addon.player_view.framing import check_framing
from .addon.player_view.stances import gun_position, reset_gun_position, set_gun_position
from .addon.preview.baking import trim_take
from .addon.preview.video.run import VideoReport, make_video
from .addon.rig.profile import gun_profile
from .addon.rig.profile import set_base as set_profile
from .addon.rig.rig import Rig, find_rig
from .addon.rig.roles import role_names, set_clip_role
from .addon.tuning import fit_spray
from .addon.ui.clip_commands import delete_clip, duplicate_clip, new_clip, rename_clip
from .core.errors import AssetError, GunfeelError, InputError
from .core.export.options import ExportOptions
from .core.preview.video_options import VideoOptions
from .core.rig.findings import Finding, FindingsError
from .core.rig.spec import load_spec

__all__ = [
    "AssetError",
    "BakeReport",
    "ConformReport",
    "ExportOptions",
    "ExportReport",
    "Finding",
    "FindingsError",
    "GunfeelError",
    "InputError",
    "MovesReport",
    "Rig",
    "VideoOptions",
    "VideoReport",
    "add_arms",
    "add_attack_shape",
    "add_camera_motion",
    "add_function",
    "add_sight",
    "apply_moves",
    "apply_moveset_file",
    "attach_hand",
    "bake",
    "bake_and_play",
    "bake_feel",
    "bake_take",
    "check_framing",
    "confirm_guess",
    "conform",
    "delete_clip",
    "duplicate_clip",
    "export",
    "find_rig",
    "fit_attack_shape",
    "fit_spray",
    "fix_all",
    "gun_position",
    "gun_profile",
    "hand_over",
    "load_spec",
    "look_through",
    "make_movable",
    "make_video",
    "move_point",
    "mute_polish",
    "new_clip",
    "new_rig",
    "open_file",
    "play_clip",
    "polish_clip",
    "reload_moveset",
    "remove_polish",
    "rename_clip",
    "reset_gun_position",
    "role_names",
    "roll",
    "save_file",
    "save_moves",
    "save_picture",
    "set_base_pose",
    "set_clip_role",
    "set_editable_keys",
    "set_gun_position",
    "set_profile",
    "set_sight",
    "trim_take",
    "turn_round",
    "validate",
]  # fmt: skip
