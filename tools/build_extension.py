"""Writes the extension's zips, one for each platform and with its wheels, to dist/. Needs only pip."""

import argparse
import importlib
import io
import json
import re
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Sequence
from pathlib import Path

from manual_pages import web_pages

ROOT = Path(__file__).resolve().parents[1]

# Blender's name for each platform, and pip's.
PLATFORMS = {
    "linux-x64": "manylinux2014_x86_64",
    "macos-arm64": "macosx_11_0_arm64",
    "macos-x64": "macosx_11_0_x86_64",
    "windows-x64": "win_amd64",
    "windows-arm64": "win_arm64",
}
# Those of Blender 4.2 and 4.5, of 5.2, and of Debian's 5.2. Blender installs the wheels that fit its own.
PYTHONS = ("3.11", "3.13", "3.14")

_YAML = ("PyYAML>=6,<7",)
_SDL = ("pysdl2>=0.9.17,<0.10", "pysdl2-dll>=2.30,<3")  # these fit any Python
_MARKDOWN = ("markdown-it-py==4.0.0", "mdurl==0.1.2")  # for the build alone
_FOLDERS = ("addon", "cli", "core", "devices", "engines", "exporters", "operators", "panels", "presets")
_FILES = (
    *("*.py", "LICENSE", "README.md", "translations/*.json", "docs/**/*"),
    *(f"sample_rigs/{name}" for name in ("*.blend", "*.glb", "*.yaml", "sounds/*.wav", "LICENSE")),
)
_DATE = (2020, 1, 1, 0, 0, 0)  # fixed, so that a build can be repeated byte for byte


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "dist", metavar="DIR")
    parser.add_argument("--platform", action="append", choices=PLATFORMS, help="default: all of them")
    args = parser.parse_args()
    version = tomllib.loads((ROOT / "blender_manifest.toml").read_text("utf-8"))["version"]
    args.output.mkdir(parents=True, exist_ok=True)
    shared = with_manual(sources())
    for platform in args.platform or PLATFORMS:
        path = args.output / f"gunfeel-{version}-{platform}.zip"
        path.with_suffix(".part").write_bytes(zipped(shared | files_for(platform)))
        path.with_suffix(".part").replace(path)
        print(path)


def files_for(platform: str) -> dict[str, bytes]:
    """One platform's manifest and wheels. Blender's extension site wants wheels just as PyPI has them."""
    manifest, tag = (ROOT / "blender_manifest.toml").read_text("utf-8"), PLATFORMS[platform]
    if platform == "windows-arm64":  # PyPI has no SDL for it, and no PyYAML for Blender 4's Python
        manifest = re.sub(r'(?m)^(blender_version_min = )".*"', r'\1"5.2.0"', manifest)
        wheels = download(_YAML, tag, PYTHONS[1:])
    else:
        wheels = download(_YAML, tag, PYTHONS) | download(_SDL, tag, PYTHONS[:1])
    listed = json.dumps([f"./{name}" for name in wheels])
    return wheels | {
        "blender_manifest.toml": f'platforms = ["{platform}"]\nwheels = {listed}\n{manifest}'.encode()
    }


def sources() -> dict[str, bytes]:
    paths = [
        path for pattern in (*_FILES, *(f"{name}/**/*" for name in _FOLDERS)) for path in ROOT.glob(pattern)
    ]
    names = {path.relative_to(ROOT).as_posix(): path for path in paths if path.is_file()}
    return {
        name: path.read_bytes() for name, path in names.items() if not re.search(r"__pycache__|/\.", name)
    }


def with_manual(files: dict[str, bytes]) -> dict[str, bytes]:
    """The files, with the manual as web pages. The Markdown reader runs from its wheels, uninstalled."""
    with tempfile.TemporaryDirectory() as folder:
        for name, wheel in download(_MARKDOWN, PLATFORMS["linux-x64"], PYTHONS[:1]).items():
            path = Path(folder, Path(name).name)
            path.write_bytes(wheel)
            sys.path.insert(0, str(path))
        pages = web_pages(files, importlib.import_module("markdown_it"))
    return {name: data for name, data in files.items() if not re.fullmatch(r"docs/.*\.md", name)} | pages


def download(requirements: Sequence[str], tag: str, pythons: Sequence[str]) -> dict[str, bytes]:
    """Downloads the wheels, and returns each by its path in the zip."""
    with tempfile.TemporaryDirectory() as folder:
        for python in pythons:
            command = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
            command += [f"--python-version={python}", f"--platform={tag}", "-d", folder, *requirements]
            done = subprocess.run(command, capture_output=True, text=True)
            if done.returncode:
                wanted = f"{' and '.join(requirements)} for Python {python} on {tag}"
                sys.exit(f"pip could not fetch {wanted}:\n{done.stderr.strip()}")
        return {f"wheels/{path.name}": path.read_bytes() for path in sorted(Path(folder).iterdir())}


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name, _DATE)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


if __name__ == "__main__":
    main()
