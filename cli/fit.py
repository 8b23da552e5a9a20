"""`gunfeel fit`: makes a profile from measured sprays, without Blender."""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np

from ..core.data.file_kinds import HTML
from ..core.errors import InputError
from ..core.feel.presets import preset_names
from ..core.feel.profile import differences, load_profile, profile_files
from ..core.maths.transforms import Array
from ..core.tuning.parameters import PARAMETERS
from ..core.tuning.profile_file import check_profile_output, write_profile
from ..core.tuning.spray_file import load_spray
from ..core.tuning.spray_fit import Fit, fit_spray
from ..exporters.report.page import Subject, report_html
from .inputs import number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sprays",
        type=Path,
        metavar="SPRAYS.csv",
        help="a row for each shot: yaw and pitch in degrees from the first, and perhaps burst and shot",
    )
    parser.add_argument(
        "--rpm", required=True, type=number(PARAMETERS["fire.rpm"]), metavar="N", help="rounds a minute"
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="OUT.yaml", help="the profile to write"
    )
    parser.add_argument(
        "--extends",
        default="rifle",
        metavar="P",
        help=f"a YAML file, or a preset: {', '.join(preset_names())} (default: rifle)",
    )
    parser.add_argument("--report", type=Path, metavar="OUT.html", help="also draw both sprays on this page")
    parser.add_argument("--json", action="store_true", help="print what is left over as one JSON document")


def run(args: argparse.Namespace) -> int:
    base, chain = load_profile(args.extends), profile_files(args.extends)
    check_profile_output(args.output)
    if args.output.resolve() in chain:
        raise InputError(f"{args.output}: the new profile extends this file. Use a new name.")
    if args.report:
        HTML.check(args.report)
        if args.report.resolve() == args.output.resolve():
            raise InputError(f"{args.report}: the profile goes there. Give the report another name.")
    measured = load_spray(args.sprays)
    fit = fit_spray(measured, args.rpm, base)
    write_profile(args.output, chain[0], differences(base, fit.profile))
    if args.report:
        subjects = Subject(args.output.name, fit.profile), Subject(args.sprays.name, spray=measured)
        HTML.write(args.report, report_html(*subjects, shots=measured.shots).encode())
    print(json.dumps(_data(fit, args.output), allow_nan=False) if args.json else _text(fit, args))
    return int(not fit.is_close)


def _text(fit: Fit, args: argparse.Namespace) -> str:
    spray = fit.comparison.measured
    bursts = f"{spray.bursts} bursts" if spray.bursts > 1 else "1 burst"
    lines = [f"Fitted {spray.shots} shots from {bursts} at {args.rpm:g} rpm.", *fit.summary()]
    lines += [f"note: {note}" for note in fit.notes]
    return "\n".join([*lines, *(f"Wrote {path}" for path in (args.output, args.report) if path)])


def _data(fit: Fit, output: Path) -> dict[str, Any]:
    found, spray = fit.comparison, fit.comparison.measured
    late = found.late_scatter
    shots = [
        {
            "bursts": int(count),
            "measured": {"mean": _pair(mean), "scatter": _pair(variance**0.5) if count > 1 else None},
            "fitted": {"mean": _pair(own_mean), "scatter": _pair(own_variance**0.5)},
        }
        for count, mean, variance, own_mean, own_variance in zip(
            spray.counts, spray.mean, spray.variance, found.mean, found.variance, strict=True
        )
    ]
    return {
        "profile": str(output),
        "mean_error": {"rms": round(found.typical_gap, 4), "max": round(float(found.gaps.max()), 4)},
        "late_scatter": {"measured": _pair(late[0]), "fitted": _pair(late[1])} if late else None,
        "shots": shots,
        "notes": list(fit.notes),
    }


def _pair(angles: Array) -> dict[str, float]:
    yaw, pitch = (np.round(angles, 4) + 0.0).tolist()
    return {"yaw": yaw, "pitch": pitch}
