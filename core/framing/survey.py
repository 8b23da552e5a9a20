"""Looking at every picture of every scene, and saying what is wrong in few findings."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from ..preview.feel_track import HIP, SPRINT, WALL
from ..rig.findings import Finding, Moment
from .ends import End
from .model import Model, Posed
from .scenes import FIRING, Scene
from .sighting import ARM_END, NEAR_PLANE, Fault, Lens, faults

_MOST_NAMED = 4  # objects, or ranges of frames

_FEELS = {FIRING: "While firing", SPRINT: "While sprinting", WALL: "Near a wall"}
_MENDS = {
    NEAR_PLANE: "Keep it farther from the eye, or out of the picture.",
    ARM_END: "Move the shoulder back or down, or make the arm longer.",
}
# For what is wrong with the gun at rest.
_HIP_MEND = "Change the hip position, under Gun Position."
_SIGHT_MENDS = _MENDS | {NEAR_PLANE: "Move the sight's camera back, or use a nearer near plane."}
_FEEL_MENDS = {
    FIRING: "Make the kick shorter in the Feel panel, or hold the gun farther from the eye.",
    SPRINT: "Change the sprint position, under Gun Position.",
    WALL: "Change the wall position, under Gun Position.",
}

Seen = list[tuple[float, dict[Fault, float]]]  # each picture's frame, and its faults


def survey(
    model: Model, ends: Sequence[End], scenes: Iterable[Scene], aspect: float, near: float
) -> Iterator[Finding]:
    """A finding for each rule that a scene breaks. What is always wrong in a view is said once."""
    lasting: dict[str, set[Fault]] = {}
    said: dict[object, str] = {}  # the view in which each thing was said, which its twin need not repeat
    for scene in scenes:
        seen = [
            (frame, faults(Posed(model, skin), ends, Lens(fov, aspect, near)))
            for frame, skin, fov in scene.stills
        ]
        findings: list[Finding] = []
        if scene.view not in lasting:  # the gun at rest
            lasting[scene.view] = set.intersection(*(set(found) for _, found in seen))
            findings += _findings(scene, _only(seen, lasting[scene.view]), is_lasting=True)
        others = {fault for _, found in seen for fault in found} - lasting[scene.view]
        for finding in (*findings, *_findings(scene, _only(seen, others), is_lasting=False)):
            if said.setdefault((scene.line, scene.clip, scene.feel, finding.rule), scene.view) == scene.view:
                yield finding


def _only(seen: Seen, kept: set[Fault]) -> Seen:
    return [(frame, {fault: found[fault] for fault in found if fault in kept}) for frame, found in seen]


def _findings(scene: Scene, all_seen: Seen, is_lasting: bool) -> Iterator[Finding]:
    for rule, mend in _MENDS.items():
        seen = _only(all_seen, {fault for _, found in all_seen for fault in found if fault.rule == rule})
        if not (bad := [(frame, found) for frame, found in seen if found]):
            continue
        # The worst picture, on a whole frame if there is one, since that is where an animator keys.
        frame, worst = max(bad, key=lambda pair: (pair[0] % 1 == 0, round(sum(pair[1].values()), 2)))
        first = max(worst, key=worst.__getitem__).object
        objects = dict.fromkeys([first, *(fault.object for _, found in bad for fault in found)])
        names = _listed([f"'{name}'" for name in objects])
        what = (
            f"{names} cut{'s' * (len(objects) == 1)} the camera's near plane"
            if rule == NEAR_PLANE
            else f"the end of an arm in {names} is in view"
        )
        runs = () if scene.feel or not scene.clip else _runs(seen)
        view = "from the hip" if scene.view == HIP else f"in the {scene.view} sight"
        message = f"{_when(scene, runs)}, {view}, {what}."
        if is_lasting:
            message += " The gun rests like this, so it is not listed again for other clips."
            mend = _HIP_MEND if scene.view == HIP else _SIGHT_MENDS[rule]
        elif scene.view != HIP and not scene.feel:
            message += " A player sees this when aiming during the clip."
        moment = Moment(scene.clip, scene.view, frame, runs, scene.feel)
        yield Finding(rule, "warning", first, None, message, _FEEL_MENDS.get(scene.feel, mend), (), moment)


def _runs(seen: Seen) -> tuple[tuple[float, float], ...]:
    """The first and last frame of each stretch with a fault: whole frames, unless it lies between two."""
    runs = []
    for is_bad, run in itertools.groupby(seen, key=lambda pair: bool(pair[1])):
        frames = [frame for frame, _ in run]
        frames = [frame for frame in frames if frame % 1 == 0] or frames
        runs += [(frames[0], frames[-1])] * is_bad
    return tuple(runs)


def _when(scene: Scene, runs: Sequence[tuple[float, float]]) -> str:
    if not runs:
        return _FEELS.get(scene.feel, "In the base pose")
    texts = [" to ".join(f"{round(frame, 2):.10g}" for frame in dict.fromkeys(run)) for run in runs]
    is_one = len(runs) == 1 and runs[0][0] == runs[0][1]
    return f"Clip '{scene.clip}', frame{'s' * (not is_one)} {_listed(texts)}"


def _listed(texts: list[str]) -> str:
    if len(texts) > _MOST_NAMED:
        texts = [*texts[: _MOST_NAMED - 1], f"{len(texts) - _MOST_NAMED + 1} more"]
    return " and ".join(filter(None, [", ".join(texts[:-1]), texts[-1]]))
