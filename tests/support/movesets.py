"""A small swordsman, and short ways to play against a moveset. Frames count at 60 fps."""

from gunfeel.core.control.moveset_yaml import read_moveset
from gunfeel.core.control.run import play
from gunfeel.core.control.take import read_take
from gunfeel.core.data.document import parse_document
from gunfeel.core.data.node import from_data

SWORD = """
resources:
  stamina: 100
commands:
  light: {priority: 1, input: X}
  heavy: {priority: 1, input: hold Y}
  wave: {priority: 1, input: 236X}
  dodge: {priority: 2, input: A}
weapons:
  sword:
  - {clip: slash_1, command: light}
  - {after: slash_1, clip: slash_2, command: light}
  - {after: slash_1, clip: thrust, command: light, delayed: yes}
  - {clip: thrust, command: heavy}
  - {clip: wave, command: wave}
  - {clip: roll, command: dodge}
hits:
  slash: {poise: 10, hit_stop: {time: 50 ms}}
clips:
  slash_1:
    length: 60
    marks:
    - {frame: 6, mark: buffer_guard}
    - {frame: 10, mark: early_cancel, commands: [dodge]}
    - {frame: 30, mark: earliest_exit}
    - {frame: 42, mark: latest_exit}
    - {frame: 54, mark: command_reset}
    events:
    - {frame: 12, type: cost, resource: stamina, amount: 20}
    - {frame: 13, type: sound, name: swish}
    - {frame: 14, end: 22, type: hitbox, hit: slash}
  slash_2: {length: 50, marks: [{frame: 36, mark: earliest_exit}]}
  thrust: {length: 70}
  wave: {length: 45}
  roll: {length: 40, events: [{frame: 2, end: 20, type: invincible}]}
"""
# Laid over SWORD: a hit-confirm, and an air attack that falls and lands.
CONDITIONAL = """
flags: [airborne]
weapons:
  sword:
  - {command: light, clip: slash_1}
  - {command: light, clip: wave, when: airborne}
  - {command: light, clip: slash_2, after: slash_1, when: hit}
  - {command: light, clip: slash_2, after: slash_1, when: blocked}
  - {command: light, clip: thrust, after: slash_1, when: [hit, stamina >= 50]}
clips:
  wave: {next: [fall]}
  fall: {length: 20, loop: true, next: [{clip: roll, when: not airborne}]}
"""


def moveset(*texts):
    """Each text is laid over those before it: mappings merge, and anything else replaces."""
    merged = {}
    for text in texts:
        merged = _merged(merged, _plain(parse_document(text, "moveset.yaml")))
    return read_moveset(from_data(merged, "moveset.yaml"))


def sword(*changes):
    return moveset(SWORD, *changes)


def take(*lines, frames=240, **more):
    """A line is (frame, a command's name) or (frame, the keys of a take's line)."""
    lines = [{"at": f / 60} | ({"command": line} if isinstance(line, str) else line) for f, line in lines]
    return read_take(from_data({"duration": frames / 60, "input": lines} | more, "take.yaml"))


def run(moves, *lines, fps=60, **more):
    return play(moves, take(*lines, **more), fps)


def tap(frame, button):
    return (frame, {"press": button}), (frame + 1, {"release": button})


def frame(seconds):
    return None if seconds is None else round(seconds * 60, 5)


def clips(result):
    return [(clip["clip"], frame(clip["time"])) for clip in result["clips"]]


def drops(result):
    return [(drop["command"], drop["reason"]) for drop in result["dropped"]]


def events(result, kind):
    return [(frame(e["time"]), frame(e["end"])) for e in result["events"] if e["type"] == kind]


def _plain(node):
    if isinstance(node.value, dict):
        return {key: _plain(child) for key, child in node.value.items()}
    return [_plain(child) for child in node.value] if isinstance(node.value, list) else node.value


def _merged(base, change):
    if not (isinstance(base, dict) and isinstance(change, dict)):
        return change
    return base | {key: _merged(base.get(key), value) for key, value in change.items()}
