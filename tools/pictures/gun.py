"""The panels of a gun, on the samples."""

from in_window import press
from in_window_panels import show_only
from in_window_pictures import look_at, open_sample, picture


def steps():
    yield from open_sample("broken")
    yield from show_only("rig")
    yield from press("gunfeel.validate", 0.7)
    look_at((0, 0.1, 0), (1, 0.3, 0.3), 1.2)
    yield from picture("findings")
