"""What the gizmo that places the gun needs to know of a viewport. None of it is saved."""

from typing import NamedTuple

from bpy.types import Area

from ...core.errors import GunfeelError
from ...core.feel.geometry import Geometry
from ...core.preview.feel_track import STANCES
from ...core.preview.player_eye import focal_length
from ...core.tuning.stance_gizmo import Pixel, Screen, anchor_of
from ...core.tuning.stances import Stance
from ..blender.cache import cached, scene_stamp
from ..preview import live
from ..rig.profile import live_profile
from ..rig.rig import rig_as_drawn
from ..ui.drawing import ui_scale
from ..ui.overview import scene_armature
from . import views
from .stances import movable_stance

_RADIUS = 56  # pixels, at a resolution scale of 1

is_wanted = False


class Placed(NamedTuple):
    stance: Stance
    geometry: Geometry
    screen: Screen
    radius: float

    @property
    def centre(self) -> Pixel:
        return self.screen.pixel(anchor_of(self.geometry, self.stance.pose, self.screen))


def stance_in(area: Area | None) -> Stance | str:
    """The stance that a viewport shows, or why it cannot be moved. It is empty if none is shown."""
    if (place := views.place_in(area)) not in STANCES:
        return ""
    try:
        known = _known(live_profile(scene_armature()))
    except GunfeelError:
        return ""  # Player View says what is wrong with the profile
    if place not in known:
        try:
            known[place] = movable_stance(rig_as_drawn(), place)
        except GunfeelError as error:
            known[place] = str(error)
    return known[place]


def placed_in(area: Area | None) -> Placed | None:
    """The gizmo in a viewport, if it shows there."""
    view, stance = views.view_in(area), stance_in(area) if is_wanted else ""
    if view is None or view.look is None or isinstance(stance, str):
        return None
    if live.current and (covered := live.current.viewport()) and covered.area == area:
        return None  # under the preview it would be unseen, and still take clicks
    left, bottom, width, height = view.screen
    middle, focus = (left + width / 2, bottom + height / 2), focal_length(height, view.look.fov)
    screen = Screen(middle, (width / 2, height / 2), focus)
    return Placed(stance, view.track.performance.geometry, screen, _RADIUS * ui_scale())


@cached(lambda profile: (scene_stamp(), profile))
def _known(_: object) -> dict[str, Stance | str]:
    return {}
