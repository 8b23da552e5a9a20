"""The preset that a new gun starts from."""

import pytest
from gunfeel.core.feel.presets import preset_names
from gunfeel.core.rig.first_preset import first_preset


@pytest.mark.parametrize(
    ("length", "names", "clips", "preset"),
    [
        (0.19, ["Cube"], [], "service_pistol"),
        (0.62, ["Cube"], [], "machine_pistol"),
        (0.88, ["Cube", "Bolt"], ["Fire"], "assault_rifle"),
        (1.2, [], [], "marksman_rifle"),
        (0.3, ["pistols", "44Magnum"], [], "revolver"),
        (0.3, ["Machine Pistol"], [], "machine_pistol"),
        (0.85, ["SubMachineGun"], [], "machine_pistol"),
        (1.1, ["doublebarrelshotgun"], ["bolt"], "pump_shotgun"),
        (1.0, ["M249_LMG"], [], "machine_gun"),
        (1.0, ["重型狙击步枪"], [], "bolt_rifle"),
        (1.0, [], ["Idle", "bolt_cycle"], "bolt_rifle"),
        (1.0, [], ["Idle", "Pump"], "pump_shotgun"),
        (0.88, ["AKM_model"], ["BoltAction"], "assault_rifle"),
        # The size disagrees, or the word is a part's or only lies inside another.
        (0.2, ["Sniper"], ["bolt"], "service_pistol"),
        (0.9, ["Revolver"], [], "assault_rifle"),
        (0.9, ["Sniper_Scope", "ShotgunShell", "img_0", "Pumpkin"], [], "assault_rifle"),
        # No gun has these lengths.
        (9.7, ["PistolArmature"], [], "service_pistol"),
        (9.7, ["Pistol_Grip"], [], "assault_rifle"),
        (0.01, [], ["Pump"], "pump_shotgun"),
    ],
)
def test_the_length_decides_unless_a_name_or_a_clip_that_agrees_with_it_does(length, names, clips, preset):
    assert first_preset(length, names, clips).preset == preset
    assert preset in preset_names()
