"""First-person arms for the box gun, in each way that studios tie the two together."""

import addon_utils
import bpy

from . import guns
from .guns import bone, constrain, key

BONES = {
    "Shoulder": (None, (0.15, -0.35, -0.1)),
    "UpperArm": ("Shoulder", (0.15, -0.3, -0.1)),
    "Forearm": ("UpperArm", (0.25, -0.15, -0.2)),
    "Hand": ("Forearm", (0.03, 0, -0.06)),
    "IK_Hand": (None, (0.03, 0, -0.06)),
    "IK_Elbow": (None, (0.6, -0.2, -0.4)),
}


def box_at(head):
    return [tuple(tuple(value + side for value in head) for side in (-0.02, 0.02))]


def simple_arms():
    """Returns the armature, its hand's control and its deforming hand."""
    arms = guns.armature("Arms", BONES)

    def join(bones):
        for parent, child in (("UpperArm", "Forearm"), ("Forearm", "Hand")):
            bones[parent].tail = bones[child].head

    guns.edit_bones(arms, join)
    guns.mesh("Arms_Mesh", {name: box_at(BONES[name][1]) for name in ("UpperArm", "Forearm", "Hand")}, arms)
    constrain(arms.pose.bones["Forearm"], "IK", arms, "IK_Hand", chain_count=2, use_stretch=False)
    constrain(arms.pose.bones["Hand"], "COPY_ROTATION", arms, "IK_Hand")
    return arms, "IK_Hand", "Hand"


def rigify_arms():
    on_load = bpy.app.handlers.load_post[:]
    addon_utils.enable("rigify", default_set=True)
    from rigify.rigs.limbs import arm

    metarig = guns.add("metarig", bpy.data.armatures.new("metarig"))
    bpy.context.view_layer.objects.active = metarig
    arm.create_sample(metarig)
    bpy.ops.object.mode_set(mode="OBJECT")
    shown = metarig.data.collections.new("Arm")
    shown.rigify_ui_row = 1
    for metabone in metarig.data.bones:
        shown.assign(metabone)
    bpy.ops.pose.rigify_generate()
    arms = metarig.data.rigify_target_rig
    arms.name = "Arms"
    bpy.ops.object.mode_set(mode="OBJECT")
    addon_utils.disable("rigify", default_set=True)
    bpy.app.handlers.load_post[:] = on_load  # in 5.2 Rigify leaves one, which raises on every later load
    metarig.hide_set(True)
    deforming = [found for found in arms.data.bones if found.use_deform]
    for found in deforming:
        found.bbone_segments = 1  # no engine has bendy bones
    guns.mesh("Arms_Mesh", {found.name: box_at(found.head_local) for found in deforming}, arms)
    control = arms.pose.bones["hand_ik.L"]
    control.location = control.bone.matrix_local.to_3x3().inverted() @ (control.bone.head_local * -0.2)
    return arms, "hand_ik.L", "DEF-hand.L"


def linked(make_arms, library):
    """Saves the arms in a file of their own, and overrides them in a new scene."""
    arms, *bones = make_arms()
    collection = bpy.data.collections.new("Arms")
    for obj in (arms, *arms.children):
        if obj.name.startswith("Arms"):
            collection.objects.link(obj)
    collection.use_fake_user = True
    bpy.ops.wm.save_as_mainfile(filepath=str(library))
    guns.empty_scene()
    with bpy.data.libraries.load(str(library), link=True) as (_, wanted):
        wanted.collections = ["Arms"]
    scene = bpy.context.scene
    wanted.collections[0].override_hierarchy_create(scene, bpy.context.view_layer, do_fully_editable=True)
    return scene.objects["Arms"], *bones


def tie(way, gun, arms, control, hand):
    """Ties them together, keys a reload in which the magazine changes hands, and returns that clip."""
    bpy.context.view_layer.update()
    start = arms.pose.bones[control].location[:]
    path = {0: start, 10: (start[0] + 0.02, start[1] - 0.03, start[2] + 0.02), 20: start}
    gun_keys = {bone("Magazine"): {0: (0, 0, 0), 10: (0, 0, -0.1), 20: (0, 0, 0)}}
    if way == "hands on the gun":
        constrain(arms.pose.bones[control], "CHILD_OF", gun, "Body")
        gun_keys[bone("Body", "rotation_quaternion")] = {
            0: (1, 0, 0, 0),
            10: (1, 0.05, 0.1, 0),
            20: (1, 0, 0, 0),
        }
        path = dict.fromkeys(path, start)
    elif way == "gun Child Of a hand":
        constrain(gun, "CHILD_OF", arms, hand)
    elif way == "gun parented to a hand":
        gun.parent, gun.parent_type, gun.parent_bone = arms, "BONE", hand
        bpy.context.view_layer.update()
        gun.matrix_parent_inverse = gun.matrix_world.inverted()
    elif way == "gun's bone copies a hand":
        constrain(gun.pose.bones["Body"], "COPY_TRANSFORMS", arms, hand)
    else:
        assert way == "gun's bone Child Of a hand"
        constrain(gun.pose.bones["Body"], "CHILD_OF", arms, hand)
    key(gun, "reload_gun", gun_keys)
    key(arms, "reload_arms", {bone(control): path})
    bpy.context.view_layer.update()
    return {gun.name: "reload_gun", "Arms": "reload_arms"}
