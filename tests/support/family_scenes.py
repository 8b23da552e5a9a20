"""Generated guns and arms as Blender objects, with names that tell nothing."""

import bpy
import numpy as np
from mathutils import Matrix

from . import gun_family, guns, truth
from .gun_scores import mistakes


def surface(name, points, faces):
    data = bpy.data.meshes.new(name)
    data.from_pydata(np.asarray(points).tolist(), [], np.asarray(faces).tolist())
    return guns.add(name, data)


def solid(name, triangles):
    points, faces = np.unique(triangles.reshape(-1, 3).round(7), axis=0, return_inverse=True)
    return surface(name, points, faces.reshape(-1, 3))


def skin(obj, armature, weights):
    obj.parent = armature
    obj.modifiers.new("Armature", "ARMATURE").object = armature
    for index, found in enumerate(weights):
        for bone, weight in found:
            (obj.vertex_groups.get(bone) or obj.vertex_groups.new(name=bone)).add([index], weight, "ADD")


def arms_for(gun, seed, name="Object_1"):
    """The armature, its mesh and the firing hand's bone."""
    arms = gun_family.arms(gun, seed)

    def build(bones):
        for bone_name, (parent, head, tail) in arms.bones.items():
            bone = bones.new(bone_name)
            bone.head, bone.tail, bone.parent = head, tail, bones[parent] if parent else None

    armature = guns.add(name, bpy.data.armatures.new(name))
    guns.edit_bones(armature, build)
    mesh = surface(f"{name}_0", arms.points, arms.faces)
    skin(mesh, armature, arms.weights)
    return armature, mesh, arms.hands[0]


def hang(obj, armature, bone):
    obj.parent, obj.parent_type, obj.parent_bone = armature, "BONE", bone
    bpy.context.view_layer.update()
    obj.matrix_parent_inverse = obj.matrix_world.inverted()


def place_all(matrix):
    bpy.context.view_layer.update()
    for obj in bpy.data.objects:
        if obj.parent is None:
            obj.matrix_world = Matrix(matrix.tolist()) @ obj.matrix_world
    bpy.context.view_layer.update()


def mistakes_in(armature, gun, matrix):
    """What is wrong with a conformed gun's bones. `matrix` takes the gun's own frame to the world."""
    bones = {b.name: np.linalg.inv(matrix) @ truth.bone(armature.name, b.name) for b in armature.data.bones}
    at = {name: found[:3, 3] for name, found in bones.items()}
    axes = bones["Function_Muzzle"][:3, :3] / np.linalg.norm(bones["Function_Muzzle"][:3, 0])
    optical = (at["HP_Camera_Optical"], at["HP_Sight_Optical"]) if "HP_Sight_Optical" in at else None
    iron = at["HP_Camera_Iron"], at["HP_Sight"]
    return mistakes(gun, axes, at["Function_Muzzle"], at["HP_Root"], iron, optical)
