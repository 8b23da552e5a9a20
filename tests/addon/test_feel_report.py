import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import tuning
from support.blender import open_sample


@pytest.fixture
def page(addon, tmp_path):
    gun = open_sample("pistol").main
    gun.name = "<b>手枪"
    tuning.set_value(gun, "fire.rpm", 437)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "gun.v2.blend"))
    return tmp_path / "gun.v2.feel.html"


@pytest.mark.slow
def test_the_page_shows_the_gun_beside_a_file(page):
    other = page.with_name("rival.yaml")
    other.write_text("extends: pistol\nfire: {rpm: 319}")
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.gunfeel.compare_feel(filepath=str(other))
    html = page.read_text("utf-8")
    for text in ("&lt;b&gt;手枪", "rival.yaml", "437 rpm", "319 rpm"):
        assert text in html
    assert bpy.context.object.mode == "EDIT"


@pytest.mark.slow
def test_comparing_with_the_profile_that_the_gun_extends(page):
    bpy.ops.gunfeel.feel_report(beside_base=True)
    assert ">pistol<" in page.read_text("utf-8")


def test_a_wrong_name_writes_nothing(page):
    with pytest.raises(RuntimeError, match="Did you mean 'sniper'"):
        bpy.ops.gunfeel.feel_report(beside="snipper")
    assert not page.exists()
