"""Numbers as people type them: `40 ms`, `2cm`, `5°`, `25%`."""

import math
import re
import unicodedata

_SECONDS = {"s": 1.0, "sec": 1.0, "second": 1.0, "seconds": 1.0, "ms": 0.001, "min": 60.0}
_METRES = {"m": 1.0, "metre": 1.0, "metres": 1.0, "meter": 1.0, "meters": 1.0, "cm": 0.01, "mm": 0.001}
_DEGREES = {"°": 1.0, "deg": 1.0, "degree": 1.0, "degrees": 1.0, "rad": math.degrees(1)}

# For each declared unit, what may follow a number and the factor that it stands for.
_SUFFIXES: dict[str, dict[str, float]] = {
    "": {"%": 0.01},
    "s": _SECONDS,
    "m": _METRES | {"km": 1000.0, "in": 0.0254, "ft": 0.3048},
    "°": _DEGREES,
    "°/s": {"°/s": 1.0, "deg/s": 1.0},
    "m/s": {"m/s": 1.0, "cm/s": 0.01, "km/h": 1 / 3.6, "ft/s": 0.3048},
    "m/s²": {"m/s2": 1.0, "m/s^2": 1.0},
    "×": {"×": 1.0, "x": 1.0, "%": 0.01},
    "frames": {"f": 1.0, "frame": 1.0, "frames": 1.0},
}

_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(.*)", re.DOTALL)


def parse_number(text: str, unit: str = "") -> float:
    """Parses a typed number, converted to `unit`. Raises ValueError with the cause and the mend."""
    shown = repr(text[:40])
    cleaned = unicodedata.normalize("NFKC", text.replace("º", "°")).replace("−", "-").strip().lower()
    match = _NUMBER.fullmatch(cleaned)
    # Normalising would turn 10² into 102.
    if not match or any(
        letter.isdigit() and not letter.isdecimal() for letter in text.strip()[: match.end(1)]
    ):
        raise ValueError(f"{shown} is not a finite number. Write one such as 0.5.")
    number, suffix = float(match[1]), match[2]
    if re.match(r"[,.'_]?\d", suffix):
        raise ValueError(f"{shown} is ambiguous. Use a point for decimals, and no thousands separator.")
    factors = _SUFFIXES.get(unit, {unit.lower(): 1.0})
    if suffix and suffix not in factors:
        mend = f"Write a plain number, or use {', '.join(factors)}." if unit else "Write a plain number."
        raise ValueError(f"{shown} has a unit that does not fit here. {mend}")
    if suffix and factors[suffix] != 1:
        # Rounding makes `7 cm` the very same number as `0.07`.
        number = float(f"{number * factors[suffix]:.15g}")
    if not math.isfinite(number):
        raise ValueError(f"{shown} is too large. Write a finite number.")
    return number
