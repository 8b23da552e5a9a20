"""A profile holds all of a weapon's parameters, in a group for each layer."""

from dataclasses import dataclass

from ..ballistics.params import BulletParams, HitEffectParams
from ..data.params import param
from ..weapon.params import AmmoParams, HandlingParams
from .ads import AdsParams
from .bob import BobParams
from .breathing import BreathingParams
from .crosshair import CrosshairParams
from .equip import EquipParams
from .fire import FireParams
from .jitter import JitterParams
from .kickback import KickbackParams
from .landing import LandingParams
from .peek import PeekParams
from .recoil import RecoilParams
from .shake import ShakeParams
from .sprint import SprintParams
from .sway import SwayParams
from .wall import WallParams


@dataclass(frozen=True)
class Profile:
    ads: AdsParams = param(AdsParams(), "Aiming down sights: hip, stances and the field of view")
    sway: SwayParams = param(SwayParams(), "The gun trails behind a turn")
    peek: PeekParams = param(PeekParams(), "Leaning left and right")
    breathing: BreathingParams = param(BreathingParams(), "The aim drifts in a figure of eight")
    bob: BobParams = param(BobParams(), "Walking rocks the gun")
    landing: LandingParams = param(LandingParams(), "Landing dips the gun")
    crosshair: CrosshairParams = param(
        CrosshairParams(), "The crosshair's size, and the spread of shots", label="Spread"
    )
    fire: FireParams = param(FireParams(), "When shots leave")
    kickback: KickbackParams = param(KickbackParams(), "The gun jolts back, without changing the aim")
    recoil: RecoilParams = param(RecoilParams(), "The camera kicks")
    shake: ShakeParams = param(ShakeParams(), "The camera rings after a shot")
    jitter: JitterParams = param(JitterParams(), "The gun wanders while firing")
    bullet: BulletParams = param(BulletParams(), "How bullets fly and hit")
    hit_effects: HitEffectParams = param(HitEffectParams(), "How hits look")
    ammo: AmmoParams = param(AmmoParams(), "The magazine and the rounds that are carried")
    handling: HandlingParams = param(HandlingParams(), "The gun's weight, and how its clips blend")
    sprint: SprintParams = param(SprintParams(), "Sprinting, with a pose for a gun that has no sprint clip")
    equip: EquipParams = param(EquipParams(), "Drawing and holstering a gun that has no clips for them")
    wall: WallParams = param(WallParams(), "The gun draws back from a wall")
