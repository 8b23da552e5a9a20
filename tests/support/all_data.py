"""Everything in the open file that Conform could touch, as plain values to compare."""

import bpy

KINDS = ("objects", "meshes", "armatures", "actions", "shape_keys", "collections", "scenes")
# Results of evaluation, counts of users, what an editor shows, and ways back to what is listed elsewhere.
SKIPPED = {
    *("rna_type", "original", "users", "session_uid", "tag", "is_evaluated", "preview", "depsgraph"),
    *("matrix_world", "matrix_local", "matrix", "matrix_channel", "bound_box", "dimensions", "head", "tail"),
    *("children", "bone", "child", "is_valid", "error_location", "error_rotation", "execution_time"),
    *("active", "active_index", "is_active", "last_slot_identifier", "action_suitable_slots"),
}
REST = ("matrix_local", "head_local", "tail_local")


def all_data():
    """A flat mapping, so that a difference names its place."""
    bpy.context.view_layer.update()
    found = {kind: sorted(getattr(bpy.data, kind).keys()) for kind in KINDS}
    for block in (*bpy.data.objects, *bpy.data.armatures, *bpy.data.actions, *bpy.data.shape_keys):
        _walk(block, repr(block), found, set())
    for mesh in bpy.data.meshes:
        found[repr(mesh)] = [(v.co[:], [(g.group, g.weight) for g in v.groups]) for v in mesh.vertices]
    for bone in (bone for armature in bpy.data.armatures for bone in armature.bones):
        found[repr(bone)] = [_plain(getattr(bone, name)) for name in REST]
    return found


def differences(before, after):
    return {
        key: (before.get(key), after.get(key)) for key in before | after if before.get(key) != after.get(key)
    }


def _walk(holder, place, found, above):
    above = above | {(type(holder), holder.as_pointer())}
    for prop in holder.bl_rna.properties:
        name = prop.identifier
        if name in SKIPPED:
            continue
        value = getattr(holder, name)
        if prop.type not in ("POINTER", "COLLECTION"):
            found[f"{place}.{name}"] = _plain(value)
            continue
        items = enumerate(value) if prop.type == "COLLECTION" else [("", value)]
        for index, item in items:
            is_link = name in ("parent", "group", "channels", "bones", "collections") and (
                prop.type == "POINTER" or not isinstance(holder, bpy.types.Armature | bpy.types.Pose)
            )
            if item is None or is_link or isinstance(item, bpy.types.ID):
                found[f"{place}.{name}{index}"] = getattr(item, "name", None)
            elif (type(item), item.as_pointer()) not in above:
                _walk(item, f"{place}.{name}{index}", found, above)


def _plain(value):
    if isinstance(value, set):
        return sorted(value)
    return (
        [_plain(item) for item in value]
        if hasattr(value, "__len__") and not isinstance(value, str)
        else value
    )
