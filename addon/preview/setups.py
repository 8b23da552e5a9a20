"""What each kind of preview reads from the file: once at the start, and again as the animator changes it."""

import math
from dataclasses import replace
from typing import Any

import bpy
from bpy.types import Object

from ...core.control.checks import require_playable
from ...core.control.moveset import Moveset
from ...core.control.take import Take
from ...core.errors import AssetError, InputError
from ...core.preview.combo import Combo, buttons_of
from ...core.preview.scenery import training_ground
from ...core.preview.settings import Options
from ...core.preview.shooter import Shooter
from ...core.preview.takes import AnyTake, combo_demo, shooter_demo
from ...core.rig import names
from ...devices.mapping import Bindings, InputMap
from ..markup import moveset_of
from ..properties.access import markup_of, moveset_record_of, settings_of
from ..rig.attack_shapes import attack_shapes
from ..rig.clips import Clip
from ..rig.profile import gun_profile, live_profile
from ..rig.rig import Rig, rig_as_drawn
from ..rig.view_space import magnification
from ..ui.clip_list import rows
from .capture import capture_character, capture_gun, with_paths
from .places import the_range, the_scene

_LOOK_EVERY = 0.2  # seconds, for what is too slow to read on every tick


class ShooterSetup:
    def __init__(self, rig: Rig, options: Options, only: list[Clip] | None = None) -> None:
        self.profile, self.seed, self.fps = gun_profile(rig), settings_of(rig.main).seed, rig.fps
        self.gun = capture_gun(rig, self.profile, only)
        height = self.profile.ads.eye_stand[2]
        self.scenery = the_scene(rig, self.gun.iron, height) if options.place == "scene" else the_range()
        self._looked = -math.inf

    def bindings(self, mapping: InputMap) -> Bindings:
        return mapping.for_shooter()

    def game(self, options: Options, take: AnyTake | None) -> Shooter:
        gun = self.gun
        seed = self.seed if take is None or take.seed is None else take.seed
        game = Shooter(gun.figure, gun.clips, gun.geometry, self.profile, seed, self.scenery)
        game.selected = _selected_clip()
        return game

    def follow(self, armature: Object, game: Any, options: Options, time: float) -> bool:
        """Retunes the game, and says whether it has to start again."""
        profile = live_profile(armature)
        if profile is not self.profile:
            self.profile = profile
            game.retune(profile)
        if time < self._looked + _LOOK_EVERY:
            return False
        self._looked, before = time, (self.seed, self.gun.geometry)
        game.selected = _selected_clip()
        bones, geometry = armature.data.bones, self.gun.geometry
        powers = {name: magnification(bones[found[0]]) for name, found in names.sights(bones.keys()).items()}
        sights = tuple(replace(s, magnification=powers.get(s.name, s.magnification)) for s in geometry.sights)
        self.seed, self.gun.geometry = settings_of(armature).seed, replace(geometry, sights=sights)
        return before != (self.seed, self.gun.geometry)


def _selected_clip() -> str:
    return next((row.name for row in rows() if row.is_playing), "")


class ComboSetup:
    def __init__(self, rig: Rig, options: Options) -> None:
        moveset, self._faces = _playable_moveset(rig), options.faces
        self.figure = capture_character(rig, options.faces)
        self.moveset, self._shapes = (
            with_paths(rig, moveset, self.figure, self._faces),
            attack_shapes(rig.main),
        )
        self.scenery = training_ground()
        self._actions = [clip.lead.name for clip in rig.clips if clip.name in self.figure.reels]
        self._stamp, self._looked, self._dummy = self._stamp_of(rig.main), 0.0, options.dummy
        self._problem: AssetError | None = None

    @property
    def fps(self) -> float:
        return self.moveset.fps

    def bindings(self, mapping: InputMap) -> Bindings:
        return mapping.for_combo(buttons_of(self.moveset))

    def game(self, options: Options, take: AnyTake | None) -> Combo:
        return Combo(
            self.figure, self.moveset, take if isinstance(take, Take) else Take(), options, self.scenery
        )

    def follow(self, armature: Object, game: Any, options: Options, time: float) -> bool:
        """Says whether the game has to start again: a controller keeps the moveset that it began with."""
        game.fight.options, before = options, (self.moveset, self._dummy)
        if time >= self._looked + _LOOK_EVERY:
            self._looked, self._dummy, stamp = time, options.dummy, self._stamp_of(armature)
            if stamp != self._stamp:
                self._stamp, self._problem = stamp, self._read_moveset(armature)
        if self._problem:
            raise self._problem.with_traceback(None)
        return before[0] is not self.moveset or before[1] != self._dummy

    def _read_moveset(self, armature: Object) -> AssetError | None:
        try:
            moveset = _playable_moveset(rig := rig_as_drawn(armature.name))
            if new := {clip for clip, _ in moveset.clip_uses()} - set(self.figure.reels):
                raise AssetError(f"The moveset now uses '{min(new)}'. Stop and play again to load that clip.")
            known = self.moveset if attack_shapes(armature) == self._shapes else None
            self.moveset = with_paths(rig, moveset, self.figure, self._faces, known)
        except (AssetError, InputError) as error:
            return AssetError(str(error))
        self._shapes = attack_shapes(armature)
        return None

    def _stamp_of(self, armature: Object) -> list[object]:
        """The moveset and markers as a value to compare, since dragging a marker sends no notice."""
        stamp: list[object] = [moveset_record_of(armature).data, attack_shapes(armature)]
        for action in (bpy.data.actions[name] for name in self._actions if name in bpy.data.actions):
            markup = markup_of(action)
            stamp += [
                action.use_cyclic,
                markup.late_input,
                markup.flow,
                markup.in_place,
                *(entry.data for entry in markup.entries),
            ]
            stamp += [marker.frame for marker in action.pose_markers]
        return stamp


def _playable_moveset(rig: Rig) -> Moveset:
    require_playable(moveset := moveset_of(rig))
    return moveset


def demo_take(rig: Rig) -> AnyTake:
    """A demonstration take, to loop before anything has been recorded."""
    if not rig.is_weapon:
        return combo_demo(_playable_moveset(rig))
    fire = gun_profile(rig).fire
    return shooter_demo(
        fire.mode == "auto", fire.interval, list(names.sights(rig.main.data.bones.keys())) or ["iron"]
    )
