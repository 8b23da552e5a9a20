"""The product as users install it. These fetch packages, so they run only when GUNFEEL_PACKAGING is set."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path
from urllib.parse import unquote

import pytest
from support.gltf import Gltf
from support.window import ROOT, built_zip, installed

bpy = pytest.importorskip("bpy")

from gunfeel import api
from support import guns

pytestmark = [
    pytest.mark.packaging,
    pytest.mark.skipif(not os.environ.get("GUNFEEL_PACKAGING"), reason="GUNFEEL_PACKAGING is not set"),
]
CLEAN = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
IMPORTERS = {"godot": "addons/gunfeel", "three": "gunfeel", "unity": "Gunfeel", "unreal": "gunfeel_unreal"}

THROUGH_THE_ZIP = """
import os, sys, traceback
try:
    import bpy
    archive, source, folder = sys.argv[1:]
    bpy.ops.extensions.package_install_files(filepath=archive, repo="user_default", enable_on_install=True)
    import yaml
    assert yaml.__file__.startswith(os.environ["BLENDER_USER_RESOURCES"]), yaml.__file__
    assert yaml.__with_libyaml__, "this wheel is for another Python"
    bpy.ops.wm.open_mainfile(filepath=source)
    bpy.context.scene.gunfeel.export_folder = folder
    for name in ("conform", "validate", "bake", "export"):
        assert getattr(bpy.ops.gunfeel, name)() == {"FINISHED"}
    for engine in ("godot", "three", "unity", "unreal"):
        bpy.context.scene.gunfeel.export_folder = f"{folder}/{engine}"
        bpy.context.scene.gunfeel.export_engine = engine.upper()
        assert bpy.ops.gunfeel.export() == {"FINISHED"}
    bpy.ops.preferences.addon_disable(module="bl_ext.user_default.gunfeel")
    assert not hasattr(bpy.types.Object, "gunfeel")
except BaseException:
    traceback.print_exc()
    os._exit(1)
os._exit(0)
"""


def run(*line, **options):
    done = subprocess.run(list(map(str, line)), capture_output=True, text=True, **({"env": CLEAN} | options))
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def environment(folder, borrowed):
    """A new virtual environment that has this one's copy of each `borrowed` package, and nothing else."""
    venv.create(folder)
    packages = next(folder.glob("lib/*/site-packages"))
    for name in borrowed:
        for path in Path(sysconfig.get_paths()["purelib"]).glob(f"{name}*"):
            (packages / path.name).symlink_to(path)
    return folder / "bin/python"


def assert_has_every_importer(folder):
    """`folder` has an export for each engine, in a folder of that name."""
    for engine, home in IMPORTERS.items():
        for path in (ROOT / "engines" / engine).rglob("*.*"):
            if path.suffix not in (".in", ".pyc"):
                copy = folder / engine / home / path.relative_to(ROOT / "engines" / engine)
                assert copy.read_bytes() == path.read_bytes()


@pytest.fixture
def plain_gun(tmp_path):
    guns.empty_scene()
    guns.key_reload(guns.skinned_gun())
    api.save_file(tmp_path / "gun.blend")
    return tmp_path / "gun.blend"


def test_blenders_own_validator_accepts_the_zip():
    run(
        sys.executable,
        next(Path(bpy.utils.resource_path("LOCAL")).rglob("blender_ext.py")),
        "validate",
        built_zip(),
    )


def test_the_zip_holds_pyyaml_as_pypi_has_it(tmp_path):
    pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "-d", tmp_path)
    with zipfile.ZipFile(built_zip()) as archive:
        for python in ("3.11", "3.13", "3.14"):
            run(*pip, "--platform=manylinux2014_x86_64", "--python-version", python, "PyYAML<7")
        shipped = {name: archive.read(name) for name in archive.namelist() if "wheels/pyyaml" in name.lower()}
    assert shipped == {f"wheels/{path.name}": path.read_bytes() for path in tmp_path.iterdir()}


def test_the_zip_gives_the_samples_under_cc0():
    with zipfile.ZipFile(built_zip()) as archive:
        assert "SPDX:CC0-1.0" in tomllib.loads(archive.read("blender_manifest.toml").decode())["license"]
        assert b"CC0 1.0 Universal" in archive.read("sample_rigs/LICENSE")
        assert archive.read("sample_rigs/sounds/fire.wav").startswith(b"RIFF")


def test_the_zips_manual_has_every_page_and_no_broken_link(tmp_path):
    with zipfile.ZipFile(built_zip()) as archive:
        archive.extractall(tmp_path)
    pages = [tmp_path / "README.html", *(tmp_path / f"docs/{p.stem}.html" for p in ROOT.glob("docs/*.md"))]
    assert "<table>" in (tmp_path / "docs/parameters.html").read_text("utf-8")
    for page in pages:
        for name, anchor in re.findall(r'(?:href|src)="([^"#:]*)#?([^":]*)"', page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor and target.suffix == ".html":
                assert f'id="{unquote(anchor)}"' in target.read_text("utf-8"), (page.name, name, anchor)


def test_windows_on_arm_asks_for_a_blender_whose_python_has_a_pyyaml(tmp_path):
    run(sys.executable, ROOT / "tools/build_extension.py", "-o", tmp_path, "--platform", "windows-arm64")
    with zipfile.ZipFile(next(tmp_path.glob("*.zip"))) as archive:
        manifest = tomllib.loads(archive.read("blender_manifest.toml").decode())
    assert manifest["blender_version_min"] == "5.2.0"
    tags = [name.split("-", 2)[2] for name in manifest["wheels"]]
    assert tags == ["cp313-cp313-win_arm64.whl", "cp314-cp314-win_arm64.whl"]


@pytest.mark.window
def test_a_windowed_blender_takes_the_pyyaml_of_its_own_python():
    check = f"import yaml; assert yaml.__with_libyaml__ and {str(built_zip().parent)!r} in yaml.__file__"
    run("blender", "-b", "--python-exit-code", "1", "--python-expr", check, env=installed())


def test_the_main_job_runs_through_the_zip_in_a_clean_blender(plain_gun, tmp_path):
    python = environment(
        tmp_path / "clean",
        (
            "bpy",
            "numpy",
            "zstandard",
            "requests",
            "cattr",
            "attr",
            "typing_ext",
            "urllib3",
            "idna",
            "certifi",
            "charset",
        ),
    )
    (tmp_path / "blender").mkdir()
    resources = CLEAN | {"BLENDER_USER_RESOURCES": str(tmp_path / "blender")}
    run(python, "-c", THROUGH_THE_ZIP, built_zip(), plain_gun, tmp_path / "out", env=resources, cwd=tmp_path)
    assert {"reload", "feel_peek"} <= set(Gltf(tmp_path / "out/gun.glb").animations)
    assert_has_every_importer(tmp_path / "out")


@pytest.mark.window
def test_blender_dash_c_is_the_same_program(plain_gun, tmp_path):
    def blender(*line):
        return subprocess.run(
            ["blender", "-c", "gunfeel", *map(str, line)], env=installed(), capture_output=True, text=True
        )

    refused = blender("validate", plain_gun, "--json")
    # Blender may warn before it runs a command.
    assert (
        refused.returncode == 1
        and json.loads(refused.stdout[refused.stdout.index("{") :])["files"][0]["findings"]
    )
    assert blender("conform", plain_gun, "-o", plain_gun).returncode == 0
    assert blender("export", plain_gun, "-o", tmp_path / "out").returncode == 0
    assert "feel_peek" in Gltf(tmp_path / "out/gun.glb").animations


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_when_installed_outside_the_checkout(source, tmp_path):
    shutil.copytree(
        ROOT, tmp_path / "copy", ignore=shutil.ignore_patterns(".*", "build", "dist", "*.egg-info")
    )
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, tmp_path / "copy")
        requirement = f"{next(tmp_path.glob('*.whl'))}[bpy]"
    else:
        for line in (
            ("init",),
            ("add", "."),
            ("-c", "user.name=test", "-c", "user.email=", "commit", "-m", "Copy"),
        ):
            run("git", *line, cwd=tmp_path / "copy")
        requirement = f"gunfeel[bpy] @ git+file://localhost{tmp_path / 'copy'}"  # pip 23 wants a host
    python = environment(tmp_path / "installed", ("bpy", "numpy"))
    run(sys.executable, "-m", "pip", "--python", python, "install", requirement)
    shutil.rmtree(tmp_path / "copy")
    assert "burst.blend" in run(python.with_name("gunfeel"), "demo", cwd=tmp_path)
    assert "feel_peek" in Gltf(tmp_path / "gunfeel-demo/export/rifle.glb").animations
    for engine in IMPORTERS:
        line = ("export", ROOT / "sample_rigs/pistol.blend", "-o", engine, "--engine", engine)
        run(python.with_name("gunfeel"), *line, cwd=tmp_path)
    assert_has_every_importer(tmp_path)
