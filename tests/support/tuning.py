"""Steps that the tests of tuning and of hitboxes share."""

import bpy
import gunfeel


def undoable(operator, **properties):
    """As a button calls it, with an undo step."""
    return operator("EXEC_DEFAULT", True, **properties)


def reopen(path, without_addon=False):
    """Saves and opens again, optionally through a Blender that lacks the add-on."""
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    if without_addon:
        gunfeel.unregister()
        bpy.ops.wm.open_mainfile(filepath=str(path))
        bpy.ops.wm.save_mainfile()
        gunfeel.register()
    bpy.ops.wm.open_mainfile(filepath=str(path))


def link_scene(library, path, override=False):
    """Saves the open file as a library, and starts a file at `path` that links all its objects."""
    whole = bpy.data.collections.new("Whole")
    bpy.context.scene.collection.children.link(whole)
    for obj in list(bpy.context.scene.objects):
        whole.objects.link(obj)
    bpy.ops.wm.save_as_mainfile(filepath=str(library))
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    with bpy.data.libraries.load(str(library), link=True, relative=True) as (_, wanted):
        wanted.collections = ["Whole"]
    if override:
        scene, layer = bpy.context.scene, bpy.context.view_layer
        wanted.collections[0].override_hierarchy_create(scene, layer, do_fully_editable=True)
    else:
        bpy.context.scene.collection.children.link(wanted.collections[0])
    bpy.context.view_layer.update()
