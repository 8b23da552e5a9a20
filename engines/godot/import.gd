@tool
extends EditorScenePostImport
## Gives an imported gunfeel model its clips, key for key, a node for its events, and its root motion.
## Needs Godot 4.5 or newer.
## Each export overwrites this folder. To do more, extend this script and call super(scene).

const Events := preload("events.gd")
const Clips := preload("clips.gd")
const RootMotion := preload("root_motion.gd")
const FORMAT := 1


func _post_import(scene: Node) -> Object:
	var manifest := _read_manifest(get_source_file().get_basename() + ".gunfeel.json")
	if manifest.is_empty():
		return scene
	var events := Events.new()
	events.manifest = manifest
	_add(scene, events, "Gunfeel")
	var clips := Clips.new(get_source_file())
	var library := clips.library(manifest.clips, events.name)
	events.animation_names = clips.animation_names
	events.bone_names = clips.bone_names
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	_add(scene, player, "AnimationPlayer")
	events.player = player
	if manifest.clips.any(func(clip: Dictionary) -> bool: return clip.get("root_motion") != null):
		player.root_motion_track = clips.track_of(manifest.rig.root)
		_add_root_motion(scene, events, player.root_motion_track)
	return scene


func _add_root_motion(scene: Node, events: Events, track: NodePath) -> void:
	var skeleton: Skeleton3D = scene.get_node(NodePath(track.get_concatenated_names()))
	var motion := RootMotion.new()
	motion.events = events
	motion.rest = skeleton.get_bone_pose(skeleton.find_bone(track.get_concatenated_subnames()))
	_add(scene, motion, "GunfeelRootMotion")


func _read_manifest(path: String) -> Dictionary:
	var json := JSON.new()
	var problem := ""
	if not FileAccess.file_exists(path):
		problem = "it is missing"
	elif json.parse(FileAccess.get_file_as_string(path)) != OK:
		problem = "line %d is not valid JSON" % (json.get_error_line() + 1)
	elif not (json.data is Dictionary and json.data.get("clips") is Array):
		problem = "it is not a manifest"
	elif json.data.get("format") != float(FORMAT):
		problem = "this add-on reads format %d" % FORMAT
	else:
		return json.data
	push_error("%s: %s, so the model has no clips. Export it again from gunfeel." % [path, problem])
	return {}


func _add(scene: Node, node: Node, called: String) -> void:
	node.name = called
	scene.add_child(node, true)
	node.owner = scene
