"""Rules on which bones exist and where they hang."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from .. import names
from ..findings import Finding, Severity
from ..snapshot import RigSnapshot
from ..spec import RigSpec

_DOUBTS = {
    "barrel": ("which way the barrel points", "press Turn Round (--forward)"),
    "up": ("which side is up", "press Roll 90° (--up)"),
    "muzzle": ("where the muzzle is", f"move {names.MUZZLE}"),
    "grip": ("where the grip is", f"move {names.HP_ROOT}"),
}


def missing_bone(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    for name, bone in spec.bones.items():
        if bone.required and not any(fnmatchcase(have, name) for have in rig.bones):
            yield _absent(rig, "missing-bone", "error", name, f"The required bone {name} is missing.")


def no_muzzle(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    if names.MUZZLE not in rig.bones:
        message = f"There is no {names.MUZZLE}, so tracers have nowhere to start."
        yield _absent(rig, "no-muzzle", "warning", names.MUZZLE, message)


def wrong_parent(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    for name in rig.bones:
        ancestors = set(rig.ancestors(name))
        for pattern, wanted in spec.bones.items():
            if not fnmatchcase(name, pattern):
                continue
            if wanted.outside in ancestors:
                message = f"{name} is under {wanted.outside}, so it moves with it."
            elif wanted.under in rig.bones and wanted.under not in {name, *ancestors}:
                message = f"{name} is not under {wanted.under}, so it does not move with it."
            else:
                continue
            parent = wanted.under or names.ROOT
            can_mend = parent in rig.bones and name not in rig.ancestors(parent)
            remedy = ("reparent", name, parent) if can_mend else ()
            yield Finding("wrong-parent", "error", rig.name, name, message, f"Parent it to {parent}.", remedy)
            break


def _absent(rig: RigSnapshot, rule: str, severity: Severity, name: str, message: str) -> Finding:
    if near := names.near_miss(name, rig.bones):
        message += f" '{near}' is nearly that name."
        return Finding(rule, severity, rig.name, name, message, f"Rename it {name}.", ("rename", near, name))
    conform_adds_it = name in (names.ROOT, names.MUZZLE, *names.HP_BONES)
    fix = "Run Conform (`gunfeel conform`), which adds it." if conform_adds_it else "Add it in Edit Mode."
    return Finding(rule, severity, rig.name, name, message, fix)


def unsure_guess(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    if doubts := [doubt for doubt in rig.doubts if doubt in _DOUBTS]:
        questions, mends = zip(*(_DOUBTS[doubt] for doubt in doubts), strict=True)
        message = f"Conform could not tell {' or '.join(questions)}."
        fix = (
            f"Look at the gun (--picture). If the guess is wrong, {', or '.join(mends)}. "
            "If it is right, press Confirm, or conform again with Barrel and Up set (--forward, --up)."
        )
        yield Finding("unsure-guess", "warning", rig.name, None, message, fix)
