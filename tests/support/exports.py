"""Exporting the open scene, and reading the result back."""

import json

import jsonschema
from gunfeel import api
from support.schema import SCHEMA

from . import truth
from .gltf import Gltf


def exported(folder, **options):
    """The model, with its `path`, its `manifest`, which must fit the schema, and the export's `report`."""
    report = api.export(api.find_rig(), folder, "gun", api.ExportOptions(**options))
    model = Gltf(folder / "gun.glb")
    model.path, model.report = folder / "gun.glb", report
    model.manifest = json.loads((folder / "gun.gunfeel.json").read_text("utf-8"))
    jsonschema.Draft202012Validator(SCHEMA).validate(model.manifest)
    model.clips = {clip["name"]: clip for clip in model.manifest["clips"]}
    assert list(model.clips) == list(model.animations)
    return model


def assert_plays_as_in_blender(model, name, clip, pose=None):
    recording = truth.record(clip, pose)
    assert truth.largest_gap(model, name, recording) < 1e-4 * truth.size_of(recording[0][1])
    assert abs(model.duration(name) - recording[-1][0]) < 1e-5
