"""One viewport in Player View: its lens, its place, and the player's screen within it."""

import itertools
from typing import Any

from mathutils import Matrix

from ...core.framing.screen import ASPECTS
from ...core.preview.feel_track import FeelTrack
from ...core.preview.player_eye import Box, focal_length, screen_height
from ..bake.view_camera import FACING
from ..preview.live import Viewport
from ..properties.preview import player_view_settings
from . import borrowed
from .gun import Gun, Look

_SENSOR, _LENSES = 72.0, (1.0, 250.0)  # a viewport's, in millimetres; the sensor spans its longer side
_FAR = 1000.0  # metres

_numbers = itertools.count()


class View:
    def __init__(self, space: Any, track: FeelTrack) -> None:
        self.track, self.own = track, borrowed.read(space)
        self.look: Look | None = None
        self.screen: Box = (0, 0, 0, 0)  # the player's, in the region's pixels
        self.shown: object = None  # the viewport's state as `show` left it
        self.while_saving: borrowed.Settings | None = None
        # The distance to the orbit's centre does not show. A copy of this viewport is known by it.
        self.distance = 0.5 + (next(_numbers) % 1000 + 0.5) / 4096

    def is_off_its_mark(self, viewport: Viewport) -> bool:
        """Whether the viewport was navigated or resized since `show`."""
        return self.shown != _state(viewport, viewport.room)

    def show(self, viewport: Viewport, gun: Gun) -> None:
        """Puts the viewport at the player's eye, unless it is being saved or has gone to the camera."""
        space: Any = viewport.area.spaces.active
        view, room = space.region_3d, viewport.room
        if self.while_saving or view.view_perspective == "CAMERA":
            return
        self.look = gun.look(viewport.window.scene, self.track) or self.look
        if self.look is None:
            return
        for owner, name, value in (
            (space, "lens", self._fit_screen(viewport.region, room, self.look.fov)),
            (space, "clip_start", player_view_settings().near / 1000 / gun.metres),
            (space, "clip_end", _FAR / gun.metres),
            (view, "view_distance", self.distance),
        ):
            if abs(getattr(owner, name) - value) > 1e-6 * value:  # some of them redraw the whole window
                setattr(owner, name, value)
        if view.view_perspective != "PERSP":
            view.view_perspective = "PERSP"
        view.view_matrix = Matrix((gun.to_units @ self.look.eye @ FACING).tolist()).inverted_safe()
        self.shown = _state(viewport, room)

    def _fit_screen(self, region: Any, room: Box, fov: float) -> float:
        """Sets `screen`, and gives the lens with which it spans the field of view."""
        settings, size = player_view_settings(), (max(region.width, 1), max(region.height, 1))
        aspect, (left, bottom, width, height) = ASPECTS[settings.aspect], room
        height = screen_height(size, (left - region.x, bottom - region.y, width, height), aspect)
        height *= settings.size / 100
        wanted = focal_length(height, fov) * _SENSOR / max(size)
        # Past the longest lens the screen gets smaller, so that what is in it stays true.
        lens = min(max(wanted, _LENSES[0]), _LENSES[1])
        height *= lens / wanted
        self.screen = (size[0] - height * aspect) / 2, (size[1] - height) / 2, height * aspect, height
        return lens


def _state(viewport: Viewport, room: Box) -> object:
    space: Any = viewport.area.spaces.active
    view = space.region_3d
    pose = view.view_location[:], view.view_rotation[:], view.view_distance, view.view_perspective
    return pose, space.lens, viewport.region.width, viewport.region.height, room
