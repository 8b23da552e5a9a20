import pytest
from gunfeel.core.control.checks import check_moveset
from support.movesets import sword

OPENER = "{command: light, clip: slash_1}"


def marks(*texts):
    return f"clips: {{thrust: {{marks: [{', '.join(texts)}]}}}}"


def event(text):
    return f"clips: {{thrust: {{events: [{text}]}}}}"


def moves(*texts):
    return f"weapons: {{sword: [{', '.join((OPENER, *texts))}]}}"


def found(*changes, **rig):
    return [(p.rule, p.severity, p.clip) for p in check_moveset(sword(*changes), **rig)]


@pytest.mark.parametrize(
    "change",
    [
        "{}",
        marks("{mark: earliest_exit, frame: 200}"),
        marks("{mark: latest_exit, frame: 20}", "{mark: earliest_exit, frame: 30, commands: [dodge]}"),
        event("{type: hitbox, frame: 0, end: 70, bone: hand}"),
        "commands: {heavy: {input: X}}\n" + moves("{command: heavy, clip: thrust, after: slash_1}"),
    ],
)
def test_a_sound_moveset_has_no_problems(change):
    assert found(change, bones=["hand"]) == []


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        (marks("{mark: earliest_exit, frame: 30}", "{mark: latest_exit, frame: 20}"), "marks-out-of-order"),
        (marks("{mark: earliest_exit, frame: -1}"), "marks-out-of-order"),
        (marks(*["{mark: earliest_exit, frame: 3}"] * 2), "duplicate-mark"),
        (marks("{mark: early_cancel, frame: 3, commands: [dogde]}"), "unknown-command"),
        (event("{type: sound, frame: 71}"), "event-outside-clip"),
        (event("{type: sound, frame: -1}"), "event-outside-clip"),
        (event("{type: trail, frame: 9, end: 8}"), "span-reversed"),
        (event("{type: effect, frame: 9, socket: hnad}"), "unknown-bone"),
        (event("{type: hitbox, frame: 1, end: 2, hit: stab}"), "unknown-hit"),
        (event("{type: cost, frame: 1, resource: mana}"), "unknown-resource"),
        (moves("{command: smash, clip: thrust}"), "unknown-command"),
        (moves("{command: light, clip: thrust}"), "ambiguous-move"),
        ("commands: {wave: {input: x}}\n" + moves("{command: wave, clip: thrust}"), "ambiguous-move"),
        ("clips: {thrust: {length: null}}", "no-length"),
    ],
)
def test_errors(change, rule):
    assert found(change, bones=["hand"]) == [(rule, "error", "thrust")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (moves("{command: light, clip: thrust, after: wave}"), "nothing leads to 'wave'"),
        (moves("{command: light, clip: thrust, after: thrust}"), "nothing leads to 'thrust'"),
        (moves("{command: light, clip: thrust, after: slash_1, delayed: true, delay: 0.2}"), "no window"),
        (moves("{command: heavy, clip: thrust, charge: 1}"), "charge stage 1"),
        ("commands: {light: {priority: 9}}\n" + moves("{command: wave, clip: thrust}"), "higher priority"),
    ],
)
def test_a_move_that_can_never_start(change, cause):
    (problem,) = check_moveset(sword(change))
    assert (problem.rule, problem.clip) == ("unreachable-move", "thrust")
    assert cause in problem.message


def test_an_unknown_clip_suggests_the_nearest():
    (problem,) = check_moveset(sword(moves("{command: heavy, clip: trust}")))
    assert problem.rule == "unknown-clip"
    assert "Did you mean 'thrust'?" in problem.fix


def test_against_the_actions_of_a_file():
    durations = {"slash_1": 0.3, "slash_2": 50 / 60, "thrust": 2.0, "roll": 40 / 60}
    assert found("clips: {thrust: {length: null}}", durations=durations) == [
        ("length-differs", "warning", "slash_1"),
        ("unknown-clip", "error", "wave"),
        ("event-outside-clip", "warning", "slash_1"),
    ]
