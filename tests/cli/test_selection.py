"""Which files a batch holds, under which names, and the project file."""

import os
from pathlib import Path

import pytest
from gunfeel.cli.main import main
from gunfeel.cli.selection import expand, export_names, shard
from gunfeel.core.errors import InputError
from gunfeel.core.export.options import ExportOptions
from gunfeel.core.export.project import load_project
from hypothesis import given
from hypothesis import strategies as st


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def touch(*names):
    for path in map(Path, names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()


def listed(*arguments, **options):
    return [path.as_posix() for path in expand(arguments, **options)]


def test_folders_globs_and_exclusions():
    touch("w/a.blend", "w/B.FBX", "w/a.blend1", "w/._a.blend", "w/lib/arms.blend", "w/[x].glb")
    assert listed("w", "w/../w/a.blend") == ["w/B.FBX", "w/[x].glb", "w/a.blend"]
    assert listed("w/**/*.blend", "w/[x].glb") == ["w/a.blend", "w/lib/arms.blend", "w/[x].glb"]
    assert listed("w/**", exclude=["w/lib", "w/*.FBX", "w/[x].glb"]) == ["w/a.blend"]
    with pytest.raises(InputError, match=r"w/\*.gltf: it holds no"):
        listed("w/*.gltf")


def test_earlier_exports_are_not_taken_for_inputs():
    touch("a.blend", "out/a.glb", "out/a.gunfeel.json", "out/mine.glb")
    assert listed("**", output="out") == ["a.blend", "out/mine.glb"]


@pytest.mark.parametrize(
    "names",
    [
        {"a/gun.blend": "a_gun", "b/gun.blend": "b_gun", "b/other.blend": "other"},
        {"gun.blend": "gun_blend", "gun.FBX": "gun_fbx"},
        {"gun.blend": "gun", "old/Gun.blend": "old_Gun"},
        {"a/gun.blend": "a_gun_2", "b/gun.blend": "b_gun", "a_gun.blend": "a_gun"},
        {"=1+1.blend": "=1+1", "<script>.glb": "_script_", "步枪.blend": "步枪"},
        pytest.param({"nul.fbx": "_nul"}, marks=pytest.mark.skipif(os.name == "nt", reason="it is a device")),
    ],
)
def test_export_names(names):
    assert list(export_names(list(map(Path, names))).values()) == list(names.values())


PATHS = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "a/", "A/", "a/b/", "a_b/"]),
    st.sampled_from(["g", "G", "a_g", "g_blend", "g_2", "g?", "g_", "g."]),
    st.sampled_from([".blend", ".BLEND", ".fbx"]),
).map(Path)


@given(st.lists(PATHS, min_size=1, unique=True), st.integers(1, 5))
def test_shards_share_out_every_file_under_a_name_of_its_own(paths, count):
    names = export_names(paths)
    assert len({name.lower() for name in names.values()}) == len(paths)
    assert names == export_names(paths[::-1]) and export_names(paths[:1], paths)[paths[0]] == names[paths[0]]
    shares = [shard(paths[:: (-1) ** number], number, count) for number in range(1, count + 1)]
    assert sorted(path for share in shares for path in share) == sorted(paths)
    assert max(map(len, shares)) - min(map(len, shares)) <= 1


def test_a_project_as_windows_saves_it_and_from_another_folder():
    touch("[v2]/guns/a.blend", "[v2]/guns/b.blend")
    text = (
        "Files: guns\\*.blend\r\nexclude: [guns/b.blend]\r\noutput: ..\\导出\r\nprofile: feel.yaml\r\n"
        "formats: GLB, fbx\r\nengine: Godot\r\nclips: [reload*, fire]\r\nwithout: arms\r\ntimeout: 2 min\r\n"
    )
    Path("[v2]/gunfeel.yaml").write_bytes(text.encode("utf-16"))
    project = load_project(Path("[v2]/gunfeel.yaml"))
    assert listed(*project.files, exclude=project.exclude) == ["[v2]/guns/a.blend"]
    assert (Path(project.output), Path(project.profile)) == (Path("[v2]/../导出"), Path("[v2]/feel.yaml"))
    assert project.timeout == 120
    assert project.export_options() == ExportOptions(
        "reload*,fire", ("gun", "attachments"), (), ("glb", "fbx"), "godot"
    )


@pytest.mark.parametrize(
    ("project", "line", "words"),
    [
        ("files: a.blend\nouput: x", "", "gunfeel.yaml, line 2: ouput: unknown key. Did you mean 'output'?"),
        ("files: a.blend\nengine: godto", "", "line 2: engine: There is no engine 'godto'"),
        ("format: fbx", "", "write `formats: [glb, fbx]`"),
        ("format: 2", "", "Update gunfeel"),
        ("output: x", "", "No file is named"),
        ("files: a.blend", "", "Add -o DIR"),
        ("output: x", "a.blend -o a.glb", "Give -o a folder"),
        ("output: x", "a.blend --jobs 0", "--jobs: 0 is too low"),
        ("output: x", "a.blend --timeout soon", "--timeout: 'soon' is not"),
        ("output: x", "a.blend --shard 0/4", "1/4"),
        ("output: x", "a.blend --junit gunfeel.yaml/r.xml", "gunfeel.yaml is a file"),
        ("output: x", "a.blend --project none.yaml", "none.yaml: cannot read it"),
        ("output: .", "a.blend b/a.blend b_a.blend b_a_2.glb", "would overwrite the input"),
    ],
)
def test_wrong_options_are_refused_before_any_work(project, line, words, capsys):
    Path("gunfeel.yaml").write_text(project)
    assert main(["export", *line.split()]) == 2 and words in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["gunfeel.yaml"]


def test_no_command_lists_the_commands(capsys):
    assert main([]) == 2 and "give any gun the spec's skeleton" in capsys.readouterr().err


def test_a_negative_axis_needs_no_equals_sign(capsys):
    assert main(["conform", "a.fbx", "--forward", "-Y", "-o", "a.glb"]) == 2
    assert "End its name with .blend" in capsys.readouterr().err
