"""Sounds the events of the clip in focus as the playhead passes them.

The handlers only ask for a look, which a timer takes once Blender is back at rest. So the frames that an
export, a bake or a script goes through are never heard.
"""

import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, cast

import bpy
from bpy.types import Scene

from ...core import playhead
from ...core.control.timeline import Event
from ...core.errors import GunfeelError
from ...core.playhead import Passage
from ...core.preview.fired import Fired
from ...core.weapon.clips import LIVE_FIRE_ROLES
from ..blender.audio import speaker
from ..blender.cache import cached
from ..blender.editors import is_operator_running
from ..properties.access import settings_of
from ..properties.preview import preview_settings
from ..rig import sounds
from ..rig.rig import fps_of
from ..rig.roles import roles_of
from .focus import Focus, clip_focus, in_scene, rig_of

# The shots that Player View adds to a clip, up to some frames after its first and counted from there.
# Player View is built on this folder, so registration.py supplies it.
feel_shots: Callable[[float], list[float]] = lambda _frames: []  # noqa: E731


class _Seen(NamedTuple):
    subject: tuple[int, int]  # the scene and the action
    frame: int
    time: float
    is_scrubbing: bool = False
    direction: int = 0


_last: _Seen | None = None


def play(scene: Scene, events: Iterable[Fired]) -> None:
    """Sounds events, each `time` seconds from now, unless sound is muted."""
    if not preview_settings().is_muted:
        for delay, path in sounds.sounds_of(scene, events):
            speaker.play(path, delay)


def watch(*_: object) -> None:
    # A render calls its handlers from another thread, which must not touch the timers.
    if not (bpy.app.background or _is_job_running() or bpy.app.timers.is_registered(tick)):
        bpy.app.timers.register(tick)


def forget(*_: object) -> None:
    global _last
    _last = None
    watch()


def playback_starts(*_: object) -> None:
    """Sounds the frame that playback starts on, for which Blender reports no change."""
    global _last
    scene = cast(Scene, bpy.context.scene)
    if not _is_rendering() and (found := clip_focus()):
        _last = _Seen(_subject(scene, found), scene.frame_current, time.perf_counter())
        play(scene, passed(scene, found, playhead.landed(scene.frame_current, 1)))


def silence(*_: object) -> None:
    speaker.stop()


def tick() -> float | None:
    global _last
    scene, found = cast(Scene, bpy.context.scene), clip_focus()
    if not found or _is_rendering():
        _last = None
        return None
    screens = [window.screen for window in bpy.context.window_manager.windows]
    is_scrubbing = any(screen.is_scrubbing for screen in screens)
    last, now = _last, _Seen(_subject(scene, found), scene.frame_current, time.perf_counter(), is_scrubbing)
    if last and (last.subject, last.frame) == (now.subject, now.frame):
        _last = last._replace(is_scrubbing=is_scrubbing)
    else:
        is_playing = any(screen.is_animation_playing for screen in screens)
        passage = _passage(scene, last if last and last.subject == now.subject else None, now, is_playing)
        _last = now._replace(direction=passage.direction)
        play(scene, passed(scene, found, passage))
    return 0.0 if is_scrubbing else None  # nothing else tells when the mouse is let go


def passed(scene: Scene, found: Focus, passage: Passage) -> list[Fired]:
    """The clip's events on the frames of a passage, each with the seconds until it is due."""
    if not passage.frames:
        return []
    events = [item for item in sounds.items_of(found.action) if isinstance(item, Event)]
    (start, end), fps = found.range, fps_of(scene)
    if not any(event.type == "fire" for event in events):
        latest = max(max(frames[0], frames[-1]) for frames in passage.frames if frames)
        shots = feel_shots(in_scene(found.armature, latest + 1, invert=True) - start)
        events += [Event("fire", start + shot) for shot in shots or [0.0] * _is_a_shot(found)]
    # A loop is played without its last frame, which is its first again.
    wraps = found.action.use_cyclic and in_scene(found.armature, end) > _ends(scene)[1]
    frames = (start if wraps and abs(event.frame - end) < 1e-4 else event.frame for event in events)
    delays = (passage.delay(in_scene(found.armature, frame)) for frame in frames)
    return [Fired(d / fps, e.type, e.params) for d, e in zip(delays, events, strict=True) if d is not None]


def _passage(scene: Scene, last: _Seen | None, now: _Seen, is_playing: bool) -> Passage:
    if last and now.is_scrubbing and last.is_scrubbing:
        return playhead.dragged(last.frame, now.frame)
    if last and is_playing and not now.is_scrubbing:
        expected = 1 if scene.sync_mode == "NONE" else (now.time - last.time) * fps_of(scene)
        return playhead.played(last.frame, now.frame, _ends(scene), last.direction, max(expected, 1))
    is_step = last and abs(now.frame - last.frame) == 1
    return playhead.landed(now.frame) if now.is_scrubbing or is_playing or is_step else Passage(())


def _subject(scene: Scene, found: Focus) -> tuple[int, int]:
    return scene.session_uid, found.action.session_uid


def _ends(scene: Scene) -> tuple[int, int]:
    if scene.use_preview_range:
        return scene.frame_preview_start, scene.frame_preview_end
    return scene.frame_start, scene.frame_end


@cached(lambda found: (found, settings_of(found.action).role))
def _is_a_shot(found: Focus) -> bool:
    """Whether this is the clip that a gun plays as it fires."""
    try:
        rig = rig_of(found.armature)
        roles = roles_of(rig) if rig.is_weapon else {}
    except GunfeelError:
        return False
    return any(clip.name == found.clip for role, clip in roles.items() if role in LIVE_FIRE_ROLES)


def _is_job_running() -> bool:
    jobs: Any = ("RENDER", "OBJECT_BAKE", "COMPOSITE")
    return any(map(bpy.app.is_job_running, jobs)) or bpy.context.window_manager.is_interface_locked


def _is_rendering() -> bool:
    """Whether a render moves the playhead. One of the viewport may be an operator, and not a job."""
    return _is_job_running() or is_operator_running("RENDER_OT")
