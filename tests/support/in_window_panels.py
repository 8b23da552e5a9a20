"""For scripts that run in windowed Blender: Python cannot open a panel, but can register it again."""

import itertools

import bpy
from in_window import area, hover, inside, region, tap, wait, window

_copies = []
_numbers = itertools.count()


def panel_classes():
    """gunfeel's own panels by name, without their base classes and the copies that `show_only` makes."""
    found = (cls for cls in _panels(bpy.types.Panel) if "gunfeel" in cls.__module__)
    return {cls.__name__: cls for cls in found if cls.__name__.startswith("GUNFEEL_PT_")}


def show_only(*names, closed=()):
    """Leaves these of gunfeel's panels in the sidebar, open, and the `closed` ones as headers."""
    originals = panel_classes()
    for cls in [
        *reversed(_copies),
        *sorted(originals.values(), key=lambda cls: not hasattr(cls, "bl_parent_id")),
    ]:
        if cls.is_registered:
            bpy.utils.unregister_class(cls)
    _copies.clear()
    suffix = next(_numbers)
    for name in (*names, *closed):
        original = originals[f"GUNFEEL_PT_{name}"]
        members = {
            "bl_idname": f"{original.__name__}_{suffix}",
            "bl_options": {"DEFAULT_CLOSED"} if name in closed else set(),
        }
        if hasattr(original, "bl_parent_id"):
            members["bl_parent_id"] = f"{original.bl_parent_id}_{suffix}"
        _copies.append(type(members["bl_idname"], (original,), members))
        bpy.utils.register_class(_copies[-1])
    area().tag_redraw()
    yield from wait()


def click(x, y):
    yield from hover(x, y)
    yield from tap("LEFTMOUSE", x, y)
    yield from wait()


def find_field(name, below=30):
    """The middle of the sidebar's field for a property, looking from `below` pixels under its top."""
    bar = region("UI")
    x = bar.x + bar.width // 2

    def is_there(y):
        yield from hover(x, y)
        with inside("UI"):
            found = bpy.context.property
        return bool(found) and found[1].endswith(name)

    for y in range(bar.y + bar.height - below, bar.y, -18):
        if (yield from is_there(y)):
            for step in (9, 5, 2):
                y += step * (yield from is_there(y + step))
            return x, y - 10
    raise AssertionError(f"The sidebar shows no field for {name}")


def drag(start, end, release=True, **modifiers):
    yield from hover(*start)
    window().event_simulate("LEFTMOUSE", "PRESS", x=int(start[0]), y=int(start[1]), **modifiers)
    for share in (0.25, 0.5, 0.75, 1):
        yield
        x, y = (int(a + (b - a) * share) for a, b in zip(start, end, strict=True))
        window().event_simulate("MOUSEMOVE", "NOTHING", x=x, y=y, **modifiers)
    yield
    if release:
        window().event_simulate("LEFTMOUSE", "RELEASE", x=x, y=y)
    yield from wait()


def _panels(cls):
    for child in cls.__subclasses__():
        yield child
        yield from _panels(child)
