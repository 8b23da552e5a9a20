"""Rules on what actions key and what drivers need."""

from collections.abc import Iterator

from .. import names
from ..findings import Finding
from ..snapshot import RigSnapshot
from ..spec import RigSpec


def camera_animated(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    moved = {
        (channel.action, channel.bone)
        for channel in rig.channels
        if channel.object == rig.name and channel.bone_exists and channel.leaves_rest
        if names.is_camera(channel.bone) and channel.bone != names.CAMERA_MOTION
    }
    for action, bone in sorted(moved):
        message = f"The action '{action}' moves {bone}, which must stay still."
        fix = f"Move the keys to {names.CAMERA_MOTION}."
        yield Finding("camera-animated", "error", rig.name, bone, message, fix, ("camera_keys", action, bone))


def stale_channel(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    keyed = {(channel.action, channel.object, channel.bone, channel.property) for channel in rig.channels}
    findings = []
    for channel in rig.channels:
        if not channel.bone_exists:
            message = f"The action '{channel.action}' keys {channel.bone}, and there is no such bone."
            fix = "Point the channels at the bone's new name, or delete them."
        elif channel.property.startswith("rotation_") and channel.property != channel.rotation_property:
            in_use = (channel.action, channel.object, channel.bone, channel.rotation_property)
            message = (
                f"The action '{channel.action}' keys {channel.property} on {channel.bone}, "
                f"which reads {channel.rotation_property}, so those keys do nothing."
            )
            fix = "Delete them." if in_use in keyed else "Change the bone's rotation mode, or key it again."
        else:
            continue
        findings.append(Finding("stale-channel", "warning", channel.object, channel.bone, message, fix))
    yield from dict.fromkeys(findings)


def scripted_driver(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    for name, path in rig.scripted_drivers:
        message = f"The driver on {path} needs Python, which is not run from this file, so it does nothing."
        fix = "Rewrite it as a simple expression, or bake it to keys."
        yield Finding("scripted-driver", "warning", name, None, message, fix)
