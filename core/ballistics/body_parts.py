"""What a bone's name says about the part of the body that it moves."""

import re

HEAD, NECK, TORSO, LIMB = 2.0, 1.5, 1.0, 0.75

_SIDE = r"\b(?:left|right|upper|lower|fore|up|l|r)*"
_LIMBS = "arm|elbow|wrist|hand|palm|finger|thumb|leg|thigh|knee|calf|shin|ankle|foot|feet|toe|tail|wing"
_TRUNK = "spine|chest|torso|body|hip|pelvis|waist|abdomen|belly|shoulder|clavicle|collar|breast"

# In order, since the word for a wrist holds the one for a neck in Japanese. Rigify numbers its head and
# neck as part of the spine.
_MULTIPLIERS = (
    (rf"{_SIDE}(?:{_LIMBS})s?\b|[臂腕手指腿膝足脚腳]|ひじ|ひざ", LIMB),
    (rf"{_SIDE}(?:head|skull|face|jaw)\b|^def spine 006$|[头頭]", HEAD),
    (r"\bneck\b|^def spine 00[45]$|[颈頸脖首]", NECK),
    (rf"{_SIDE}(?:{_TRUNK})s?\b|[胸腰脊肩身]", TORSO),
)
_DETAIL = rf"{_SIDE}(?:finger|thumb|index|pinky|palm|toe|twist|jaw|eye|tongue)s?\b|[指趾捩]"


def multiplier_of(bone: str) -> float | None:
    words = _words(bone)
    return next((multiplier for pattern, multiplier in _MULTIPLIERS if re.search(pattern, words)), None)


def is_detail(bone: str) -> bool:
    """Whether a bone is a finger or the like, which needs no hurtbox however large it is drawn."""
    words = _words(bone)
    if re.search(r"\b(?:middle|ring)\b", words) and ("hand" in words or multiplier_of(bone) is None):
        return True
    return re.search(_DETAIL, words) is not None


def _words(bone: str) -> str:
    """Splits a bone's name into words: `mixamorig:LeftHandIndex1` gives `left hand index 1`."""
    name = re.split(r"[:|]", bone)[-1]
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)", " ", name)
    return " ".join(re.findall(r"[^\W_]+", name)).lower()
