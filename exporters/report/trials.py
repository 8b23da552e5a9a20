"""The scripted play that the plots of a profile show. Each starts once the player's posture has settled."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...core.feel.frame import Frame
from ...core.feel.geometry import Geometry
from ...core.feel.profile import Profile
from ...core.feel.shots import Shot
from ...core.feel.solver import LAYERS, Solver
from ...core.feel.take import Input
from ...core.tuning.bursts import pulls

_SAMPLES = 600
_SHOTS = {"auto": 30, "burst": 30, "semi": 10, "bolt": 5}


@dataclass(frozen=True)
class Gun:
    profile: Profile
    geometry: Geometry
    distance: float  # to the wall
    magazine: int | None = None

    @property
    def shots(self) -> int:
        return self.magazine or _SHOTS[self.profile.fire.mode]

    @property
    def uses_sights(self) -> bool:
        return self.profile.recoil.mode != "hip_only"

    def alone(self, *layers: str) -> "Gun":
        """The gun with only these layers on, and without its hip offset."""
        off: dict[str, Any] = {
            name: replace(getattr(self.profile, name), enabled=False)
            for name in (*LAYERS, "ads")
            if name not in layers
        }
        return replace(self, profile=replace(self.profile, **off))

    def pulls(self, shots: int, start: float = 0.0) -> tuple[list[Input], float]:
        return pulls(self.profile.fire, shots, start)

    def play(self, inputs: Iterable[Input], duration: float, aim: bool) -> list[Frame]:
        """Runs the solver on inputs, and gives even frames from 0 to `duration`."""
        return self._run(inputs, [duration * i / _SAMPLES for i in range(_SAMPLES + 1)], aim, 0)

    def spray(self, aim: bool, seed: int) -> Sequence[Shot]:
        inputs, last = self.pulls(self.shots)
        return self._run(inputs, [last + 0.001], aim, seed)[0].shots[: self.shots]

    def _run(self, inputs: Iterable[Input], times: Iterable[float], aim: bool, seed: int) -> list[Frame]:
        solver, lead = Solver(self.profile, self.geometry, seed), self.profile.ads.in_time + 1e-6
        solver.feed(Input(0, aim=aim))
        for change in inputs:
            solver.feed(replace(change, at=lead + change.at))
        frames = (solver.advance_to(lead + time) for time in times)
        return [
            f._replace(time=f.time - lead, shots=tuple(s._replace(time=s.time - lead) for s in f.shots))
            for f in frames
        ]
