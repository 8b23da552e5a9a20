"""Writes the extension's zips, one for each platform and with its wheels, to dist/. Needs only pip."""

import argparse
import base64
import hashlib
import io
import json
import re
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# Blender's name for each platform, and the tags of its SDL wheels. There is no SDL for Windows on Arm.
PLATFORMS = {
    "linux-x64": ["manylinux2014_x86_64"],
    "macos-arm64": ["macosx_11_0_arm64"],
    "macos-x64": ["macosx_11_0_x86_64"],
    "windows-x64": ["win_amd64"],
    "windows-arm64": [],
}

_FOLDERS = ("addon", "cli", "core", "devices", "engines", "exporters", "operators", "panels", "presets")
_FILES = ("*.py", "LICENSE", "README.md", "sample_rigs/*.blend", "sample_rigs/*.yaml", "translations/*.json")
_DATE = (2020, 1, 1, 0, 0, 0)  # fixed, so that a build can be repeated byte for byte


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "dist", metavar="DIR")
    parser.add_argument("--platform", action="append", choices=PLATFORMS, help="default: all of them")
    args = parser.parse_args()
    manifest = (ROOT / "blender_manifest.toml").read_text("utf-8")
    yaml = pure_python(download("PyYAML>=6,<7", ["manylinux2014_x86_64"]))
    args.output.mkdir(parents=True, exist_ok=True)
    for platform in args.platform or PLATFORMS:
        wheels, tags = dict(yaml), PLATFORMS[platform]
        for requirement in ("pysdl2>=0.9.17,<0.10", "pysdl2-dll>=2.30,<3") if tags else ():
            wheels |= download(requirement, tags)
        listed = json.dumps([f"./wheels/{name}" for name in wheels])
        own_manifest = f'platforms = ["{platform}"]\nwheels = {listed}\n{manifest}'.encode()
        files = sources() | {f"wheels/{name}": content for name, content in wheels.items()}
        path = args.output / f"gunfeel-{tomllib.loads(manifest)['version']}-{platform}.zip"
        path.with_suffix(".part").write_bytes(zipped(files | {"blender_manifest.toml": own_manifest}))
        path.with_suffix(".part").replace(path)
        print(path)


def sources() -> dict[str, bytes]:
    paths = [
        path for pattern in (*_FILES, *(f"{name}/**/*" for name in _FOLDERS)) for path in ROOT.glob(pattern)
    ]
    names = {path.relative_to(ROOT).as_posix(): path for path in paths if path.is_file()}
    return {
        name: path.read_bytes() for name, path in names.items() if not re.search(r"__pycache__|/\.", name)
    }


def download(requirement: str, tags: list[str]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
        command += [
            "--python-version=3.11",
            *(f"--platform={tag}" for tag in tags),
            "-d",
            folder,
            requirement,
        ]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"pip could not fetch {requirement}:\n{done.stderr.strip()}")
        return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def pure_python(wheel: dict[str, bytes]) -> dict[str, bytes]:
    """The wheel without its optional C library, so that it fits the Python of any Blender."""
    ((name, content),) = wheel.items()
    with zipfile.ZipFile(io.BytesIO(content)) as source:
        kept = [
            entry for entry in source.namelist() if re.match(r"yaml/.*\.py$|[^/]*\.dist-info/.*[^/]$", entry)
        ]
        files = {entry: source.read(entry) for entry in kept}
    info = next(entry for entry in files if entry.endswith("/RECORD")).removesuffix("RECORD")
    files[f"{info}WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: gunfeel\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    del files[f"{info}RECORD"]
    record = [f"{entry},sha256={_digest(data)},{len(data)}\n" for entry, data in files.items()]
    files[f"{info}RECORD"] = "".join([*record, f"{info}RECORD,,\n"]).encode()
    return {"-".join([*name.split("-")[:2], "py3-none-any.whl"]): zipped(files)}


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name, _DATE)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()


if __name__ == "__main__":
    main()
