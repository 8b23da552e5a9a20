import numpy as np
from gunfeel.core.export.model import Model, ModelNode, rest_pose
from gunfeel.exporters.fbx import write_fbx
from gunfeel.exporters.fbx_readback import _File
from gunfeel.exporters.glb import GlbWriter
from gunfeel.exporters.gltf import write_glb


def test_the_bind_pose_names_each_node_as_fbx_does():
    """Importers find a bone's bind matrix by the record `Node`, and pass over any other."""
    model = Model("gun", [ModelNode("Root", None, True, rest_pose(), np.eye(4))], [])
    file = _File(write_fbx(model, write_glb(model, GlbWriter().to_bytes(), "test"), "test"))
    [bone], [pose] = file.of_kind("Model"), file.of_kind("Pose")
    [entry] = (child for child in pose.children if child.name == "PoseNode")
    assert [child.name for child in entry.children] == ["Node", "Matrix"]
    assert entry.children[0].values == (bone.id,)
