"""Takes as the first release stored them, over an action `under_take_…` that joins the idle and the reloads.

That action keeps the take as it was recorded. The take's own keeps what the solver was given: no reloads.
"""

from dataclasses import replace

from bpy.types import Action

from ...core.data.document import parse_document
from ...core.data.formats import without_format
from ...core.data.params import read
from ...core.feel.take import Input, Take
from ..properties.access import settings_of
from . import owned


def joined_under(lead: Action | None) -> Action | None:
    """The action that was joined for this baked take. One borrowed from another take does not count."""
    under = lead and owned.local_action(settings_of(lead).over)
    if not (lead and under and settings_of(under).take and not settings_of(under).made_as):
        return None
    return under if _controls(under) == _controls(lead) else None


def stored_take(action: Action) -> Take:
    """The take that an action keeps. Unlike in a file, a late reload's spans may start after its end."""
    return read(Take, without_format(parse_document(settings_of(action).take, action.name)))


def _controls(action: Action) -> tuple[float, list[Input]]:
    """A stored take's length and input, less what its reloads add."""
    take = stored_take(action)
    return take.duration, [replace(line, reload=None) for line in take.input if not line.feel_weight]
