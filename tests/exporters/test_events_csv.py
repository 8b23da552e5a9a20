import codecs
import csv
import json

import pytest
from gunfeel.core.control.manifest import manifest_of
from gunfeel.exporters.events_csv import events_csv
from support.movesets import sword


def rows(manifest):
    return list(csv.DictReader(events_csv(manifest).decode("utf-8-sig").splitlines(keepends=True)))


def test_a_row_for_each_event():
    cost, sound, hitbox, invincible = rows(manifest_of(sword()))
    assert list(hitbox.values())[:6] == ["slash_1", "hitbox", "14", "22", "0.233333", "0.366667"]
    assert (sound["end"], invincible["clip"]) == ("", "roll")
    assert json.loads(cost["params"]) == {"resource": "stamina", "amount": 20}


def test_frames_count_at_the_clips_rate_and_at_the_movesets():
    manifest = manifest_of(sword())
    manifest["clips"][0]["fps"] = 24
    hitbox = rows(manifest)[2]
    assert [hitbox[key] for key in ("end_frame", "moveset_end_frame", "moveset_fps")] == ["8.8", "22", "60"]


def test_excel_can_tell_that_it_is_utf_8():
    assert events_csv({"clips": []}) == codecs.BOM_UTF8 + b"clip,type,frame,end_frame,time,end,params\r\n"


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, name) for name in ("斩击", 'a,"b"\nc', "236", "2hit", "236P", "march", "march_1", "mark 2")),
        *((name, f"'{name}") for name in ("March1", "2-dec", "1 pm", "$5", "(2)", "#N/A", "3月1日")),
        *(
            (name, f"'{name}")
            for name in ("=1+1", "+A", "-up", "@x", " =1", "007", "1-2", "1e3", "TRUE", "'a")
        ),
    ],
)
def test_names_stay_text(name, cell):
    manifest = manifest_of(sword())
    manifest["clips"][0]["name"] = name
    assert rows(manifest)[0]["clip"] == cell
