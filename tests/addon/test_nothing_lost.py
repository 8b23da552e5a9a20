"""What saving and exporting leave of the files that were there before."""

import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.blender.state import refresh_context
from gunfeel.addon.export.remembered import export_remembered
from gunfeel.addon.feel_report import write_report
from gunfeel.addon.moveset_files import save_moveset
from gunfeel.addon.preview.takes import save_take
from gunfeel.addon.tuning import save_profile
from gunfeel.core.feel.take import Take
from support import guns
from support.blender import SAMPLES, open_rig

FORMAT_1 = Path(__file__).parents[1] / "fixtures/format_1"
PLAIN = {"gun.glb", "gun.gunfeel.json", "gun.events.csv"}
WRITERS = {
    "gun.blend": lambda path: api.save_file(path),
    "gun.glb": lambda path: export(path.parent),
    "gun.gunfeel.json": lambda path: export(path.parent),
    "profile.yaml": lambda path: save_profile(api.find_rig().main, path, use=False),
    "moveset.yaml": lambda path: save_moveset(api.find_rig(), path),
    "take.yaml": lambda path: save_take(Take(1.0), path),
}

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX links, modes or limits")


@pytest.fixture(autouse=True)
def gun(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    guns.empty_scene()
    guns.spec_gun()


def export(folder=".", **options):
    return api.export(api.find_rig(), folder, "gun", api.ExportOptions("feel_peek", **options))


def held(folder="."):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


def blenders_own(path):
    refresh_context()
    (bpy.ops.export_scene.fbx if path.endswith(".fbx") else bpy.ops.export_scene.gltf)(
        filepath=str(Path(path).absolute())
    )


@posix
@pytest.mark.parametrize("name", WRITERS)
def test_a_short_write_replaces_nothing(name):
    import resource

    WRITERS[name](Path(name))
    before, limits = held(), resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before[name]) * 3 // 4, limits[1]))
    try:
        with pytest.raises(api.GunfeelError, match="cannot write it"):
            WRITERS[name](Path(name))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert held() == before


@posix
@pytest.mark.parametrize("name", WRITERS)
def test_a_link_is_written_through_and_the_mode_stays(name):
    real, link = Path("shared", name), Path(name)
    real.parent.mkdir()
    real.touch()
    real.chmod(0o660)
    link.symlink_to(real)
    WRITERS[name](link)
    assert link.is_symlink() and real.read_bytes() and real.stat().st_mode & 0o777 == 0o660
    assert list(real.parent.iterdir()) == [real]


@pytest.mark.parametrize("name", WRITERS)
def test_a_read_only_file_is_refused(name):
    Path(name).touch()
    Path(name).chmod(0o444)
    with pytest.raises(api.InputError, match=f"{name}: .*read-only"):
        WRITERS[name](Path(name))
    assert held() == {name: b""}


@pytest.mark.parametrize("writer", ["profile.yaml", "moveset.yaml", "take.yaml"])
def test_no_saver_replaces_a_file_of_another_kind(writer):
    shutil.copytree(FORMAT_1, ".", dirs_exist_ok=True)
    before = held()
    for name in before.keys() - {writer, "combo_" + writer}:
        with pytest.raises(api.InputError, match=name):
            WRITERS[writer](Path(name))
    assert held() == before
    Path(writer).rename("no_suffix")
    for name in (writer, writer, "no_suffix"):
        WRITERS[writer](Path(name))


def test_a_report_does_not_replace_the_profile_that_it_plots():
    profile = Path(shutil.copy(FORMAT_1 / "profile.yaml", "."))
    with pytest.raises(api.InputError, match="not an HTML page"):
        write_report(api.find_rig(), profile, beside=profile)


@posix
def test_a_link_does_not_lead_an_export_onto_a_blend():
    api.save_file("work.blend")
    Path("gun.glb").symlink_to("work.blend")
    with pytest.raises(api.InputError, match="link"):
        export()


def test_saving_in_place_keeps_the_workspaces():
    bpy.data.workspaces["Layout"].name = "Reloads"
    api.save_file("gun.blend")
    bpy.data.workspaces["Reloads"].name = "Layout"  # so that only the file holds the name
    api.open_file("gun.blend")
    api.save_file("gun.blend")
    copy = shutil.copy("gun.blend", Path("copy.blend").absolute())
    with bpy.data.libraries.load(str(copy)) as (saved, _):
        assert "Reloads" in saved.workspaces and "Layout" not in saved.workspaces


def test_a_file_is_not_saved_over_its_own_library():
    library = Path(shutil.copy(SAMPLES / "arms.blend", ".")).absolute()
    with bpy.data.libraries.load(str(library), link=True) as (offered, linked):
        linked.meshes = offered.meshes
    with pytest.raises(api.InputError, match="library"):
        api.save_file("arms.blend")
    assert held() == {"arms.blend": (SAMPLES / "arms.blend").read_bytes()}


@pytest.mark.parametrize("made_by", ["Blender", "gunfeel"])
@pytest.mark.parametrize("suffix", ["glb", "fbx"])
def test_the_source_of_a_rig_is_never_overwritten_or_removed(made_by, suffix):
    Path("first").mkdir()
    if made_by == "Blender":
        blenders_own(f"first/gun.{suffix}")
    else:
        export("first", formats=(suffix,))
    api.conform(open_rig(f"first/gun.{suffix}"))
    api.save_file("first/gun.blend")
    before = held(shutil.move("first", "moved"))
    settings = open_rig("moved/gun.blend").scene.gunfeel
    settings.export_folder, settings.export_formats = "//", {suffix.upper()}
    with pytest.raises(api.InputError, match=f"gun.{suffix}: the rig was imported from"):
        export_remembered(api.find_rig())
    assert held("moved") == before
    export("moved", formats=("fbx" if suffix == "glb" else "glb",))
    assert held("moved")[f"gun.{suffix}"] == before[f"gun.{suffix}"]


def test_another_programs_model_stays_unless_it_stands_in_for_an_export():
    blenders_own("gun.glb")
    before = held()
    with pytest.raises(api.InputError, match="did not write"):
        export()
    assert held() == before
    Path("gun.glb").unlink()
    export(formats=("glb", "fbx"))
    Path("gun.gunfeel.json").unlink()
    export(formats=("glb", "fbx"))
    blenders_own("gun.glb")  # as a compressor would
    export()


@pytest.mark.parametrize("engine", ["godot", "three", "unity", "unreal"])
def test_what_an_export_no_longer_has_is_removed(engine):
    open_rig(FORMAT_1 / "fighter.blend")
    api.export(api.find_rig(), ".", "gun", api.ExportOptions(formats=("glb", "fbx"), engine=engine))
    guns.empty_scene()
    guns.spec_gun()
    export()
    assert held().keys() - {"project.godot"} == PLAIN
    export(formats=("fbx",))
    assert "gun.glb" not in held()


def test_what_the_first_release_left_is_removed():
    shutil.copytree(FORMAT_1 / "export", ".", dirs_exist_ok=True)
    api.export(api.find_rig(), ".", "fighter", api.ExportOptions("feel_peek"))
    assert held().keys() == {name.replace("gun.", "fighter.", 1) for name in PLAIN}


def test_a_file_that_no_export_wrote_is_never_removed():
    export(formats=("glb", "fbx"))
    theirs = ("fbx", "fbx.meta", "combos.csv", "datatable.csv", "unity.json", "three.html", "glb.import")
    for suffix in theirs:
        Path(f"gun.{suffix}").write_text("an artist's own")
    export()
    assert held().keys() == PLAIN | {f"gun.{suffix}" for suffix in theirs}


def test_godots_own_settings_stay():
    export()
    Path("gun.events.csv.import").write_text('[remap]\n\nimporter="skip"\n')
    export()
    assert held().keys() == PLAIN | {"gun.events.csv.import"}


def test_a_dropped_model_that_was_changed_stays_and_is_named():
    export(formats=("glb", "fbx"))
    Path("gun.fbx").write_bytes(held()["gun.fbx"] + b"edited")
    assert any("gun.fbx is from an earlier export" in note for note in export().notes)
    assert held()["gun.fbx"].endswith(b"edited")


def test_the_button_notices_another_file_of_its_name():
    def press(path, name=""):
        settings = open_rig(path).scene.gunfeel
        settings.export_folder, settings.export_name = os.path.realpath("out"), name
        settings.export_clips = "feel_peek"
        return export_remembered(api.find_rig())

    api.save_file("smg/gun.blend")
    api.find_rig().main.gunfeel.seed = 5
    api.save_file("rifle/gun.blend")
    press("smg/gun.blend")
    before = held("out")
    with pytest.raises(api.InputError, match=r"is the export of .*smg"):
        press("rifle/gun.blend")
    assert held("out") == before
    assert "smg" in press("rifle/gun.blend", "gun").notes[-1]
    press("rifle/gun.blend")
