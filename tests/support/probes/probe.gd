extends SceneTree
## Answers a job of support/engines.py, in Godot's own main loop.

const Windows := preload("res://addons/gunfeel/windows.gd")
const FeelTree := preload("res://addons/gunfeel/tree.gd")

var _arguments := OS.get_cmdline_user_args()
var _job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(_arguments[1]))
var _answer := {"models": {}, "windows": [], "runs": []}
var _models := []
var _tick := -1


func _process(_delta: float) -> bool:
	_tick += 1
	if _tick == 0:
		_start()
	var is_done := true
	for index in _job.runs.size():
		var run: Dictionary = _job.runs[index]
		is_done = is_done and _tick >= run.ticks
		if _tick == run.ticks:
			_answer.runs[index] = _answer.runs[index].duplicate(true)
			_models[index].queue_free()
		for step: Array in run.steps:
			if step[0] == _tick:
				_take(_models[index], step, _answer.runs[index])
	if is_done:
		FileAccess.open(_arguments[2], FileAccess.WRITE).store_string(JSON.stringify(_answer, "", false, true))
	return is_done


func _start() -> void:
	for name: String in _job.poses:
		_answer.models[name] = _describe(_load(name), _job.poses[name])
	for asked: Dictionary in _job.windows:
		var windows := Windows.new(asked.moveset)
		windows.facts = ["hit"]
		for question: Array in asked.questions:
			var found: Dictionary = windows.at.callv([asked.clip] + question)
			_answer.windows.append([found.kind, found.clip, null if found.runs_at == INF else found.runs_at])
	for run: Dictionary in _job.runs:
		var model := _load(run.model)
		var noted := {"events": [], "seen": []}
		if run.get("tree"):
			model.add_child(FeelTree.new())
		var events := model.get_node("Gunfeel")
		var note := func(type, params, clip, cut, phase): noted.events.append([_tick, phase, clip, type, params, cut])
		events.fired.connect(note.bind(false, "instant"))
		events.span_opened.connect(note.bind(false, "open"))
		events.span_closed.connect(note.bind("close"))
		_models.append(model)
		_answer.runs.append(noted)


func _load(name: String) -> Node:
	var model: Node = load(_arguments[0].path_join(name + ".glb")).instantiate()
	root.add_child(model)
	return model


func _describe(model: Node, asked: Dictionary) -> Dictionary:
	var player: AnimationPlayer = model.get_node("AnimationPlayer")
	var names: Dictionary = model.get_node("Gunfeel").animation_names
	var found := {"clips": {}, "poses": {}, "animations": player.get_animation_list()}
	player.root_motion_track = NodePath()  # a seek moves no character, so the pose keeps its travel
	found.nodes = model.find_children("*").map(func(node): return node.get_class())
	for clip: String in names:
		var animation := player.get_animation(names[clip])
		found.clips[clip] = [animation.length, animation.loop_mode == Animation.LOOP_LINEAR]
	for clip: String in asked.times:
		var animation := player.get_animation(names[clip])
		var mode := animation.loop_mode
		animation.loop_mode = Animation.LOOP_NONE  # or its last frame would be its first
		found.poses[clip] = []
		# Each clip follows the last with no reset between, as in a game. A layer alone would not.
		for name: String in ["RESET", names[clip]] if clip.begins_with("feel_") else [names[clip]]:
			player.play(name, 0)
			player.seek(0, true)
		for time: float in asked.times[clip]:
			player.play(names[clip], 0)
			player.seek(time, true)
			found.poses[clip].append(asked.bones.map(func(bone): return _matrix(model, bone)))
		animation.loop_mode = mode
	model.free()
	return found


func _take(model: Node, step: Array, noted: Dictionary) -> void:
	var events := model.get_node("Gunfeel")
	var player: AnimationPlayer = events.player
	match step[1]:
		"look":
			noted.seen.append(step.slice(2).map(func(bone): return _matrix(model, bone)))
		"part":
			noted.seen.append(_row(model.find_child(step[2].validate_node_name()).global_transform))
		"shape":
			noted.seen.append(model.find_child(step[2]).get_blend_shape_value(0))
		"window":
			var found: Dictionary = events.window(step[2])
			noted.seen.append([found.kind, found.clip])
		"play" when events.tree:
			events.tree.play(step[2])
		"play":
			if player.current_animation == events.animation_names[step[2]]:
				player.stop()
			player.play(events.animation_names[step[2]], 0.1, step[3] if step.size() > 3 else 1.0)
		"player":
			player.callv(step[2], step.slice(3))
		"stop":
			player.stop()
		_:
			events.tree.callv(step[1], step.slice(2))


func _matrix(model: Node, bone: String) -> Array:
	var called: String = model.get_node("Gunfeel").bone_names[bone]
	for skeleton: Skeleton3D in model.find_children("*", "Skeleton3D"):
		if skeleton.find_bone(called) >= 0:
			return _row(skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone(called)))
	return []


func _row(matrix: Transform3D) -> Array:
	var row := []
	for column: Vector3 in [matrix.basis.x, matrix.basis.y, matrix.basis.z, matrix.origin]:
		row += [column.x, column.y, column.z]
	return row
