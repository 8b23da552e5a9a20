"""`feel_weight` spans, which fade chosen layers for a while."""

from .blend import Blend
from .inputs import WeightSpan


class Spans:
    def __init__(self) -> None:
        self._open: list[tuple[WeightSpan, Blend]] = []

    def start(self, span: WeightSpan, time: float) -> Blend:
        """Opens a span, and returns how deep it is."""
        depth = Blend()
        depth.to(1.0, time, span.fade)
        depth.then(0.0, time + span.duration, span.fade)
        self._open = [entry for entry in self._open if entry[1].arrival >= time] + [(span, depth)]
        return depth

    def end(self, time: float) -> None:
        for span, depth in self._open:
            depth.to(0.0, time, span.fade)

    def weights(self, time: float) -> dict[str, float]:
        """The weight of each faded layer. Where spans overlap, the lowest counts."""
        weights: dict[str, float] = {}
        for span, depth in self._open:
            if depth.stays_at_zero(time):
                continue
            weight = 1 + (span.weight - 1) * depth(time)
            for layer in span.layers:
                weights[layer] = min(weight, weights.get(layer, 1.0))
        return weights
