"""The spec's bone names, and what other people's names tell us."""

import functools
import re
from collections.abc import Container, Iterable

ROOT = "Root"
HP_ROOT = "HP_Root"
CAMERA_IRON = "HP_Camera_Iron"
CAMERA_OPTICAL = "HP_Camera_Optical"
CAMERA_MOTION = "HP_Camera_Motion"
SIGHT = "HP_Sight"
SIGHT_OPTICAL = "HP_Sight_Optical"
MUZZLE = "Function_Muzzle"
HP_BONES = (HP_ROOT, CAMERA_IRON, CAMERA_OPTICAL, CAMERA_MOTION, SIGHT, SIGHT_OPTICAL)
SIDES = ("left", "right")  # of a pair of hands

_CAMERA_PREFIX = "HP_Camera_"

_ARM_WORDS = {"arm", "forearm", "upperarm", "lowerarm", "hand", "wrist", "elbow", "shoulder", "clavicle"}
_ARM_WORDS |= {"finger", "thumb", "index", "pinky", "palm", "glove", "sleeve"}
_LEG_WORDS = {"leg", "thigh", "shin", "calf", "foot", "upperleg", "lowerleg", "pelvis", "hip"}
_GUN_WORDS = {"trigger", "magazine", "mag", "muzzle", "barrel", "bolt", "slide", "stock", "scope", "receiver"}
_GUN_WORDS |= {"gun", "rifle", "pistol", "shotgun", "sniper", "smg", "revolver", "guard", "grip"}
_SCOPE_WORDS = {"scope", "optic", "optical", "lens", "reticle", "acog"}
_MOUNT_WORDS = {"riser", "mount", "rail", "base", "adapter", "plate", "ring", "clamp"}
_FORE_END_WORDS = {"pump", "forend", "foreend", "forestock", "handguard"}
_STRAP_WORDS = {"sling", "strap", "belt", "string", "bipod", "cable", "hose"}


def words(name: str) -> set[str]:
    """The words of a name in lower case, each also without a plural s."""
    found = {word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)}
    return found | {word.removesuffix("s") for word in found}


def is_arm(name: str) -> bool:
    found = words(name)
    found |= {re.sub("^(left|right|l|r)(?=hand|arm|forearm|finger|thumb)", "", word) for word in found}
    return bool(found & _ARM_WORDS) and not found & _GUN_WORDS


def has_a_side(name: str) -> bool:
    """Whether a name says left or right, as a limb's does. A sling's or a bipod's may too."""
    return bool(words(name) & {"l", "r", "left", "right"}) and not is_strap(name)


def side_of(name: str) -> str | None:
    """The side that a name says, "left" or "right", if it says one."""
    said = [side for side in SIDES if words(name) & {side, side[0], f"{side}hand", f"{side[0]}hand"}]
    return said[0] if len(said) == 1 else None


def is_strap(name: str) -> bool:
    """Whether a name is that of a part which hangs from a gun as a limb might."""
    return bool(words(name) & _STRAP_WORDS)


def is_fore_end(name: str) -> bool:
    return bool(words(name) & _FORE_END_WORDS)


def is_scope(name: str) -> bool:
    return bool(words(name) & _SCOPE_WORDS) and not words(name) & _MOUNT_WORDS


def names_a_gun(names: Iterable[str]) -> bool:
    """Whether bones and objects with these names make a gun, with or without arms, and not a character."""
    return bool({word for name in names for word in words(name)} & _GUN_WORDS) and not has_legs(names)


def has_legs(names: Iterable[str]) -> bool:
    return any(words(name) & _LEG_WORDS and not is_strap(name) for name in names)


def is_spec_bone(name: str) -> bool:
    return name == ROOT or name.startswith(("HP_", "Function_"))


def is_camera(name: str) -> bool:
    return name.startswith(_CAMERA_PREFIX)


def near_miss(wanted: str, names: Iterable[str]) -> str | None:
    """A name that differs from `wanted` only in case, separators, a namespace or a `.001`."""
    return next((name for name in names if name != wanted and _essence(name) == _essence(wanted)), None)


@functools.lru_cache(maxsize=4096)
def _essence(name: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"^.*[:|]|\.\d+$", "", name)).lower()


def is_weapon(bones: Iterable[str]) -> bool:
    names = list(bones)
    return any(name.startswith("HP_") for name in names) or any(near_miss(hp, names) for hp in HP_BONES)


def muzzle(bones: Container[str]) -> str:
    """The bone that marks the muzzle. On a gun that has none, the sight's aim point stands in."""
    return MUZZLE if MUZZLE in bones else SIGHT


def sights(bones: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Each sight's camera bone and aim bone, the iron sight first. One without its own aim uses HP_Sight."""
    names = set(bones)
    cameras = sorted(name for name in names if is_camera(name) and name != CAMERA_MOTION)
    found = {}
    for camera in sorted(cameras, key=lambda name: (name != CAMERA_IRON, name != CAMERA_OPTICAL)):
        suffix = camera.removeprefix(_CAMERA_PREFIX)
        aim = f"{SIGHT}_{suffix}" if f"{SIGHT}_{suffix}" in names else SIGHT
        if aim in names:
            found[suffix.lower()] = (camera, aim)
    return found
