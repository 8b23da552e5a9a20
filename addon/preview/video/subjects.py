"""Sets up the preview's game for what a video shows: a gun's clip, a character's clip, or a take."""

from ....core.errors import InputError, suggest
from ....core.feel.take import Take
from ....core.preview.combo import Combo
from ....core.preview.film import Film
from ....core.preview.one_clip import BakedTake, CharacterClip, GunClip, alone, events_of
from ....core.preview.scenery import training_ground
from ....core.preview.settings import Options
from ....core.preview.takes import AnyTake
from ....core.preview.video_options import VideoOptions
from ....core.rig import names
from ...bake.finishing import trim_of
from ...bake.own_feel import holds_stance
from ...bake.sampling import finely_if_curved
from ...markup import feel_weight_spans, timeline_of
from ...properties.access import settings_of
from ...rig.clips import Clip
from ...rig.moveset import stored_moveset
from ...rig.rig import Rig
from ...rig.roles import roles_of
from ..capture import capture_character, with_paths
from ..setups import ComboSetup, ShooterSetup
from ..takes import baked_take


def film_of_clip(rig: Rig, clip: Clip, seconds: float, options: VideoOptions, preview: Options) -> Film:
    timeline = timeline_of(clip, rig.fps, stored_moveset(rig.armature))
    game: GunClip | BakedTake | CharacterClip
    start = 0.0
    if is_guns_take(rig, clip):
        start = (clip.range[0] - settings_of(clip.lead).whole[0]) / rig.fps if trim_of(clip.lead) else 0.0
        game = _baked_take(rig, clip, start, preview)
    elif rig.is_weapon:
        sight = options.sight.strip().lower()
        if sight not in ("", *(sights := names.sights(rig.main.data.bones.keys()))):
            raise InputError(f"The gun has no sight '{sight[:60]}'. {suggest(sight, sights)}")
        idle = [found for role, found in roles_of(rig).items() if role == "idle" and found is not clip]
        setup = ShooterSetup(rig, preview, [*idle, finely_if_curved(rig, clip)])
        gun, spans = setup.gun, feel_weight_spans(rig, clip)
        weapon = gun.figure, gun.clips, gun.geometry, setup.profile, setup.seed, setup.scenery
        game = GunClip(*weapon, clip.name, sight, spans, holds_stance(clip))
        start, seconds = game.start, seconds + game.follow_through
    else:
        moveset = alone(clip.name, timeline)
        figure = capture_character(rig, preview.faces, moveset=moveset)
        game = CharacterClip(figure, with_paths(rig, moveset, figure, preview.faces), training_ground())
        game.turn_camera((options.orbit, 0.0))
    return Film(game, seconds, options, rig.fps, _first_frames(rig), start, events_of(timeline))


def film_of_take(rig: Rig, take: AnyTake, seconds: float, options: VideoOptions, preview: Options) -> Film:
    setup = ShooterSetup(rig, preview) if rig.is_weapon else ComboSetup(rig, preview)
    game = setup.game(preview, take)
    for line in sorted(take.input, key=lambda line: line.at):
        game.feed(line)  # type: ignore[arg-type]  # `check_kind` has matched them
    if isinstance(game, Combo):
        game.turn_camera((options.orbit, 0.0))
    return Film(game, seconds, options, rig.fps, _first_frames(rig))


def is_guns_take(rig: Rig, clip: Clip) -> bool:
    return bool(rig.is_weapon and clip.is_baked and settings_of(clip.lead).take)


def _baked_take(rig: Rig, clip: Clip, start: float, preview: Options) -> BakedTake:
    take, setup = baked_take(rig, clip.lead.name), ShooterSetup(rig, preview, [finely_if_curved(rig, clip)])
    assert isinstance(take, Take)
    gun, seed = setup.gun, take.seed_or(setup.seed)
    game = BakedTake(
        gun.figure, gun.clips, gun.geometry, setup.profile, seed, setup.scenery, clip.name, start
    )
    for line in sorted(take.input, key=lambda line: line.at):
        game.feed(line)
    return game


def _first_frames(rig: Rig) -> dict[str, float]:
    return {clip.name: clip.range[0] for clip in rig.clips}
