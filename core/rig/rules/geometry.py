"""Rules on the gun's geometry: its size, its skinning, and whether feel reaches it."""

from collections.abc import Iterator

import numpy as np

from ...maths.transforms import angle_of, decompose
from ..findings import Finding, Severity, distance_text
from ..names import HP_ROOT
from ..snapshot import RigSnapshot
from ..spec import RigSpec


def outside_hp_root(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    def finding(part: str, bone: str | None, message: str, fix: str, *remedy: str) -> Finding:
        return Finding("outside-hp-root", "error", part, bone, message, fix, remedy)

    for part in rig.parts:
        if part.loose:
            fix = f"Parent it to {HP_ROOT} or a bone under it. If it is no part of the gun, hide it."
            yield finding(part.name, None, f"It is not attached to {HP_ROOT}.", fix, "attach", part.name)
        if part.unweighted:
            message = f"{part.unweighted} of its {part.vertices} vertices have no weight on a deforming bone."
            yield finding(
                part.name, None, message, f"Weight them to a bone under {HP_ROOT}.", "weigh", part.name
            )
        for bone, count in part.weighted_outside.items():
            message = f"{count} of its {part.vertices} vertices are weighted to {bone}, outside {HP_ROOT}."
            yield finding(part.name, bone, message, f"Move the weights under {HP_ROOT}, or run Conform.")


def cannot_follow(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    for obstacle in rig.obstacles:
        message = f"It misses a test move of {HP_ROOT} by {distance_text(obstacle.miss)}: {obstacle.cause}."
        if obstacle.in_export:
            fix = "Remove the cause, so that feel reaches the whole gun."
        else:
            fix = f"Exports are right. For Blender, Conform or Bake ties hands and gun to {HP_ROOT}."
        severity: Severity = "error" if obstacle.in_export else "warning"
        yield Finding(
            "cannot-follow", severity, obstacle.object, obstacle.bone, message, fix, obstacle.remedy
        )


def object_transform(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    scale = decompose(rig.matrix)[2]
    mirrored = scale[0] < 0
    faults = []
    if mirrored or not np.allclose(scale, 1, atol=1e-4):
        shown = ", ".join(f"{factor:.4g}" for factor in scale)
        faults.append(f"{'a mirrored' if mirrored else 'an unapplied'} scale of ({shown})")
    if not mirrored and angle_of(rig.matrix) > 0.01:
        faults.append(f"an unapplied rotation of {angle_of(rig.matrix):.1f}°")
    if faults:
        message = f"The armature has {' and '.join(faults)}."
        fix = "Apply it with this fix or with Conform. Blender's own Apply leaves the keys unscaled."
        severity: Severity = "error" if mirrored else "warning"
        yield Finding("object-transform", severity, rig.name, None, message, fix, ("apply_transform",))


def implausible_size(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    if rig.length and not spec.limits.shortest <= rig.length <= spec.limits.longest:
        message = f"The weapon is {distance_text(rig.length)} long, and feel is tuned for real sizes."
        fix = "Conform it with a Length (--length), such as 0.9 for a rifle, or check the unit scale."
        yield Finding("implausible-size", "warning", rig.name, None, message, fix)


def engine_skinning(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    for mesh in rig.skinning:
        causes = list(mesh.causes)
        if mesh.most_weights > spec.limits.weights:
            causes.append(f"{mesh.most_weights} weights on a vertex")
        if causes:
            message = (
                f"It uses {' and '.join(causes)}, which engines do not reproduce. In the present clips "
                f"its vertices will be up to {distance_text(mesh.distance)} from where Blender shows them."
            )
            fix = f"Use plain vertex groups, {spec.limits.weights} to a vertex at most, to see what ships."
            yield Finding("engine-skinning", "warning", mesh.object, None, message, fix)
