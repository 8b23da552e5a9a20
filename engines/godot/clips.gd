@tool
extends RefCounted
## Makes animations from the keys in a gunfeel .glb, as they are.

const TRACK_TYPES := {
	"translation": Animation.TYPE_POSITION_3D,
	"rotation": Animation.TYPE_ROTATION_3D,
	"scale": Animation.TYPE_SCALE_3D,
	"weights": Animation.TYPE_BLEND_SHAPE,
}
const WIDTHS := {"SCALAR": 1, "VEC3": 3, "VEC4": 4}
const DEFAULTS := {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}

## Godot's name for each clip and bone, by its name in the manifest.
var animation_names := {}
var bone_names := {}

var _json: Dictionary
var _buffer: PackedByteArray
var _paths: Array[String] = []  # by node
var _shapes := {}  # each node's blend shape names


func _init(path: String) -> void:
	# Only a second reading tells which of Godot's nodes and bones each node of the file became.
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_DISCARD_TEXTURES)
	state.create_animations = false
	document.append_from_file(path, state, EditorSceneFormatImporter.IMPORT_USE_NAMED_SKIN_BINDS)
	var scene := document.generate_scene(state)
	_json = state.json
	_buffer = state.buffers[0] if state.buffers else PackedByteArray()
	var nodes := state.get_nodes()
	for index in _json.nodes.size():
		_paths.append(_path_of(scene, state, nodes[index], index))
		if nodes[index].mesh >= 0:
			var mesh := state.get_meshes()[nodes[index].mesh].mesh
			_shapes[index] = range(mesh.get_blend_shape_count()).map(mesh.get_blend_shape_name)
	scene.free()


## `events` is the name of the node that is told each clip's time.
func library(clips: Array, events: String) -> AnimationLibrary:
	var made := AnimationLibrary.new()
	var reset := Animation.new()
	reset.length = 0.001
	made.add_animation("RESET", reset)
	var channels := {}
	for source: Dictionary in _json.get("animations", []):
		channels[source.name] = source
	# A name that Godot accepts is never taken by one that had to change.
	var taken := channels.keys()
	for index in clips.size():
		var clip: Dictionary = clips[index]
		var animation := Animation.new()
		animation.length = clip.duration
		animation.step = 1.0 / clip.fps
		animation.loop_mode = Animation.LOOP_LINEAR if clip.loop else Animation.LOOP_NONE
		var source: Dictionary = channels.get(clip.name, {})
		for channel: Dictionary in source.get("channels", []):
			_add_channel(animation, reset, channel.target, source.samplers[channel.sampler])
		if clip.events or not clip.additive:
			_add_clock(animation, "%s:clock_%d" % [events, index])
		animation_names[clip.name] = _free_name(clip.name, taken)
		made.add_animation(animation_names[clip.name], animation)
	return made


## The path of a bone's tracks, by its name in the manifest.
func track_of(bone: String) -> NodePath:
	return _paths[_json.nodes.find_custom(func(node: Dictionary) -> bool: return node.name == bone)]


func _path_of(scene: Node, state: GLTFState, node: GLTFNode, index: int) -> String:
	if node.skeleton < 0:
		return str(scene.get_path_to(state.get_scene_node(index)))
	bone_names[_json.nodes[index].name] = node.resource_name
	var skeleton := state.get_skeletons()[node.skeleton].get_godot_skeleton()
	return "%s:%s" % [scene.get_path_to(skeleton), node.resource_name]


func _add_channel(animation: Animation, reset: Animation, target: Dictionary, sampler: Dictionary) -> void:
	var times := _floats(sampler.input)
	var values := _floats(sampler.output)
	var node: Dictionary = _json.nodes[target.node]
	var type: Animation.TrackType = TRACK_TYPES[target.path]
	var paths := [_paths[target.node]]
	var at_rest: Array = node.get(target.path, DEFAULTS.get(target.path, []))
	if type == Animation.TYPE_BLEND_SHAPE:
		paths = _shapes[int(target.node)].map(func(shape: String) -> String: return paths[0] + ":" + shape)
		at_rest = _json.meshes[node.mesh].weights
	for offset in paths.size():
		var track := _add_track(animation, type, paths[offset])
		for key in times.size():
			animation.track_insert_key(track, times[key], _value(type, values, key * at_rest.size() + offset))
		if reset.find_track(paths[offset], type) < 0:
			reset.track_insert_key(_add_track(reset, type, paths[offset]), 0, _value(type, at_rest, offset))


## An AnimationTree blends this into (weight, weight × time), which tells the events node both.
func _add_clock(animation: Animation, path: String) -> void:
	var track := _add_track(animation, Animation.TYPE_VALUE, path)
	animation.track_insert_key(track, 0, Vector2(1, 0))
	animation.track_insert_key(track, animation.length, Vector2(1, animation.length))


func _add_track(animation: Animation, type: Animation.TrackType, path: String) -> int:
	var track := animation.add_track(type)
	animation.track_set_path(track, path)
	animation.track_set_imported(track, true)
	return track


func _value(type: Animation.TrackType, values: Variant, at: int) -> Variant:
	if type == Animation.TYPE_BLEND_SHAPE:
		return float(values[at])
	if type == Animation.TYPE_ROTATION_3D:
		return Quaternion(values[at], values[at + 1], values[at + 2], values[at + 3]).normalized()
	return Vector3(values[at], values[at + 1], values[at + 2])


func _floats(index: int) -> PackedFloat32Array:
	var accessor: Dictionary = _json.accessors[index]
	var start: int = _json.bufferViews[accessor.bufferView].get("byteOffset", 0)
	return _buffer.slice(start, start + 4 * int(accessor.count) * WIDTHS[accessor.type]).to_float32_array()


func _free_name(wished: String, taken: Array) -> String:
	var allowed := RegEx.create_from_string("[/:,\\[]").sub(wished, "_", true)
	if allowed == wished and wished != "RESET":
		return wished
	while allowed in taken or allowed == "RESET":
		allowed += "_"
	taken.append(allowed)
	return allowed
