"""Small guns made of boxes: 1 m long, pointing along +Y, with the top of the front post at Z = 0.1."""

import itertools

import bpy
from gunfeel.addon import properties
from gunfeel.addon.blender.state import refresh_context
from mathutils import Matrix, Vector

# Opposite corners, by the bone that moves each box.
BOXES = {
    "Body": [
        ((-0.02, -0.3, -0.08), (0.02, -0.05, 0.04)),  # stock
        ((-0.025, -0.05, 0), (0.025, 0.35, 0.06)),  # receiver
        ((-0.008, 0.35, 0.03), (0.008, 0.7, 0.046)),  # barrel
        ((-0.002, 0.65, 0.046), (0.002, 0.66, 0.1)),  # front post
        ((-0.015, -0.02, -0.12), (0.015, 0.03, 0)),  # grip
    ],
    "Magazine": [((-0.012, 0.12, -0.15), (0.012, 0.19, 0))],
}
# Parent and head.
OWN_BONES = {"Body": (None, (0, 0, 0)), "Magazine": ("Body", (0, 0.15, 0))}
SPEC_BONES = {
    "Root": (None, (0, 0, 0)),
    "HP_Camera_Iron": ("Root", (0, -0.15, 0.1)),
    "HP_Camera_Optical": ("Root", (0, -0.15, 0.1)),
    "HP_Root": ("Root", (0, 0, -0.03)),
    "Body": ("HP_Root", (0, 0, 0)),
    "Magazine": ("Body", (0, 0.15, 0)),
    "HP_Sight": ("Body", (0, 0.655, 0.1)),
    "Function_Muzzle": ("Body", (0, 0.7, 0.038)),
}
FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
UNMOVED = Matrix.Identity(4)


def empty_scene(fps=30):
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    refresh_context()
    properties.register()
    bpy.context.scene.render.fps = fps


def add(name, data=None):
    obj = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(obj)
    return obj


def mesh(name, boxes, armature=None, matrix=UNMOVED):
    """With an armature, each box is weighted to the bone that it is listed under."""
    listed = [(bone, box) for bone, found in boxes.items() for box in found]
    points = [
        matrix @ Vector(point) for _, box in listed for point in itertools.product(*zip(*box, strict=True))
    ]
    data = bpy.data.meshes.new(name)
    data.from_pydata(
        points, [], [[8 * n + corner for corner in face] for n in range(len(listed)) for face in FACES]
    )
    obj = add(name, data)
    if armature:
        obj.parent = armature
        obj.modifiers.new("Armature", "ARMATURE").object = armature
        for number, (bone, _) in enumerate(listed):
            group = obj.vertex_groups.get(bone) or obj.vertex_groups.new(name=bone)
            group.add(range(8 * number, 8 * number + 8), 1, "REPLACE")
    return obj


def material(**inputs):
    made = bpy.data.materials.new("Material")
    if not made.node_tree:
        made.use_nodes = True
    for name, value in inputs.items():
        made.node_tree.nodes["Principled BSDF"].inputs[name].default_value = value
    return made


def edit_bones(armature, change):
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    change(armature.data.edit_bones)
    bpy.ops.object.mode_set(mode="OBJECT")


def armature(name, layout, matrix=UNMOVED):
    def build(bones):
        for bone_name, (parent, head) in layout.items():
            bone = bones.new(bone_name)
            bone.head, bone.tail = (0, 0, 0), (0, 0.05 * matrix.median_scale, 0)
            bone.matrix = Matrix.LocRotScale(matrix @ Vector(head), matrix.to_quaternion(), None)
            bone.parent = bones[parent] if parent else None
            bone.use_deform = not bone_name.startswith(("Root", "HP_", "Function_", "IK_"))

    obj = add(name, bpy.data.armatures.new(name))
    edit_bones(obj, build)
    return obj


def skinned_gun(layout=OWN_BONES, matrix=UNMOVED, name="Gun"):
    """`matrix` goes into the bones and vertices, not into the object."""
    gun = armature(name, layout, matrix)
    mesh(f"{name}_Mesh", BOXES, gun, matrix)
    return gun


def spec_gun(matrix=UNMOVED, **changes):
    """A change is a bone's new parent and head, or None to leave it out."""
    return skinned_gun({name: bone for name, bone in (SPEC_BONES | changes).items() if bone}, matrix)


def key(owner, name, keys, keep=False):
    """An action from {data path: {frame: value}}. The owner's values are left as they were."""
    animation = owner.animation_data_create()
    animation.action = bpy.data.actions.get(name) or bpy.data.actions.new(name)
    for path, values in keys.items():
        holder, _, attribute = path.rpartition(".")
        holder = owner.path_resolve(holder) if holder else owner
        before = getattr(holder, attribute)
        before = before.copy() if hasattr(before, "copy") else before
        for frame, value in values.items():
            setattr(holder, attribute, value)
            holder.keyframe_insert(attribute, frame=frame)
        setattr(holder, attribute, before)
    action, action.use_fake_user = animation.action, True
    if not keep:
        animation.action = None
    return action


def bone(name, channel="location"):
    return f'pose.bones["{name}"].{channel}'


def key_reload(gun, scale=1.0, first=0):
    turn = {first: (1, 0, 0, 0), first + 10: (0.96, 0.1, 0.25, 0.05), first + 20: (1, 0, 0, 0)}
    drop = {first: (0, 0, 0), first + 10: (0.05 * scale, 0, -0.2 * scale), first + 20: (0, 0, 0)}
    return key(gun, "reload", {bone("Body", "rotation_quaternion"): turn, bone("Magazine"): drop})


def constrain(holder, kind, target, subtarget="", **settings):
    constraint = holder.constraints.new(kind)
    constraint.target, constraint.subtarget = target, subtarget
    for name, value in settings.items():
        setattr(constraint, name, value)
    bpy.context.view_layer.update()  # Child Of sets its inverse now
    return constraint


def scene_state():
    """All that an operator must leave as it found it."""
    from . import truth

    scene, layer = bpy.context.scene, bpy.context.view_layer
    playing = {
        o.name: o.animation_data and (repr(o.animation_data.action), o.animation_data.use_nla)
        for o in scene.objects
    }
    kinds = ("objects", "meshes", "armatures", "collections", "scenes", "actions", "materials", "shape_keys")
    return {
        "frame": (scene.frame_current, scene.frame_subframe),
        "active": layer.objects.active and layer.objects.active.name,
        "objects": {
            o.name: (o.mode, o.select_get(), o.hide_get(), o.parent and o.parent.name) for o in scene.objects
        },
        "modifiers": {o.name: [m.show_viewport for m in o.modifiers] for o in scene.objects},
        "playing": playing,
        "pose": truth.pose_now(),
        "data": {kind: sorted(getattr(bpy.data, kind).keys()) for kind in kinds},
    }
