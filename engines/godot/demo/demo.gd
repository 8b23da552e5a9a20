extends Node3D
## Sways, peeks and fires each exported gun in the project, with its feel clips alone.

const FeelTree := preload("../tree.gd")
const HELP := (
	"Mouse: look    Left button: fire    Right button: aim    Q, E: peek    R: reload    Tab: next gun"
)
const CHARACTERS := "res://addons/gunfeel/demo/characters.tscn"

var _guns := find_exports("weapon")
var _has_characters := not find_exports("character").is_empty()
var _model: Node3D
var _tree: FeelTree
var _profile: Dictionary
var _log: Array[String] = []
var _is_showing_off := true  # until a key or button is pressed
var _clock := 0.0
var _look := Vector2.ZERO  # degrees right and up
var _lagging := Vector2.ZERO
var _peek := 0.0
var _aim := 0.0
var _since_shot := 10.0


func _ready() -> void:
	_add_targets()
	if _guns:
		_show(_guns[0])
	else:
		$Text.text = "This project has no gun. Export one into it with gunfeel."
		set_process(false)
		set_process_unhandled_input(false)
		if _has_characters:
			get_tree().change_scene_to_file.call_deferred(CHARACTERS)


func _unhandled_input(input: InputEvent) -> void:
	if input is InputEventMouseMotion and not _is_showing_off:
		_look += Vector2(input.relative.x, -input.relative.y) * 0.1
	elif input.is_pressed() and not input.is_echo():
		_is_showing_off = false
		var key: Key = input.keycode if input is InputEventKey else KEY_NONE
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE if key == KEY_ESCAPE else Input.MOUSE_MODE_CAPTURED
		if key == KEY_R:
			_play("reload")
		elif key == KEY_TAB:
			_guns.append(_guns.pop_front())
			_show(_guns[0])
		elif key == KEY_C and _has_characters:
			Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
			get_tree().change_scene_to_file(CHARACTERS)


func _process(delta: float) -> void:
	var side := float(Input.is_key_pressed(KEY_E)) - float(Input.is_key_pressed(KEY_Q))
	var aims := Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT)
	var fires := Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	if _is_showing_off:
		var beat := fmod(_clock, 9.0)
		if _clock > 0 and beat >= 6 and beat - delta < 6:
			_play("reload")
		_clock += delta
		_look.x = 20 * sin(PI * minf(beat, 2.0))
		aims = beat > 2 and beat < 5.5
		side = float(beat > 2.5 and beat < 4)
		fires = beat > 4.3 and beat < 5.2
	_sway(delta)
	_peek = move_toward(_peek, side, delta / maxf(_profile.peek.time, 0.01))
	_aim = move_toward(_aim, float(aims), delta / maxf(_profile.ads.in_time, 0.01))
	_hold("feel_peek", 0.5 + _peek / 2)
	_hold("feel_ads_in", _aim)
	$Head.position = $Head.basis.x * _peek * _profile.peek.offset
	_fire(fires, delta)
	var help := HELP + ("    C: the characters" if _has_characters else "")
	$Text.text = "\n".join([_guns[0].get_file(), help, ""] + _log)


func _sway(delta: float) -> void:
	$Head.rotation_degrees = Vector3(_look.y, -_look.x, 0)
	_lagging = _look + (_lagging - _look) * pow(0.5, delta / _profile.sway.half_life)
	var lag: Vector2 = (_look - _lagging) / _profile.sway.max_lag
	_hold("feel_sway_yaw", 0.5 - lag.x / 2)
	_hold("feel_sway_pitch", 0.5 - lag.y / 2)


func _fire(is_pulled: bool, delta: float) -> void:
	_since_shot += delta
	if is_pulled and _since_shot >= 60.0 / _profile.fire.rpm:
		_since_shot = 0.0
		_play("fire|shoot")
		if _tree.has_clip("feel_fire_single"):
			_tree.layer("feel_fire_single")
	if _tree.has_clip("feel_jitter"):
		_tree.set_weight("feel_jitter", clampf(1 - _since_shot / 0.3, 0, 1))


func _hold(clip: String, share: float) -> void:
	if _tree.has_clip(clip):
		_tree.hold(clip, share)


## Plays the first ordinary clip whose name starts with `pattern`, in any letter case.
func _play(pattern: String) -> void:
	var start := RegEx.create_from_string("(?i)^(%s)" % pattern)
	for clip: Dictionary in _tree.events.manifest.clips:
		if not clip.additive and start.search(clip.name):
			_tree.play(clip.name, 0.0)
			return


func _show(path: String) -> void:
	if _model:
		_model.queue_free()
	_model = load(path).instantiate()
	$Head.add_child(_model)
	_tree = FeelTree.new()
	_model.add_child(_tree)
	var events := _tree.events
	_profile = events.manifest.profile
	events.fired.connect(_note.bind(""))
	events.span_opened.connect(_note.bind(" opens"))
	events.span_closed.connect(func(type, params, clip, _cut) -> void: _note(type, params, clip, " closes"))
	_put_at_eye(events.bone_names[events.manifest.rig.sights[0].camera])
	_play("idle")


## A camera bone looks along its +Y with +Z up; Godot's camera looks along its -Z with +Y up.
func _put_at_eye(camera_bone: String) -> void:
	for skeleton: Skeleton3D in _model.find_children("*", "Skeleton3D"):
		var bone := skeleton.find_bone(camera_bone)
		if bone >= 0:
			var eye := skeleton.global_transform * skeleton.get_bone_global_rest(bone)
			_model.transform = eye.rotated_local(Vector3.RIGHT, PI / 2).affine_inverse() * _model.global_transform


func _note(type: String, params: Dictionary, clip: String, phase: String) -> void:
	_log.push_front("%s: %s%s %s" % [clip, type, phase, JSON.stringify(params)])
	_log.resize(mini(_log.size(), 6))


## The project's exported models of one kind, "weapon" or "character".
static func find_exports(kind: String, folder := "res://") -> Array[String]:
	var found: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		var model := path.trim_suffix(".gunfeel.json") + ".glb"
		if file.ends_with(".gunfeel.json") and ResourceLoader.exists(model):
			if load(path).data.rig.kind == kind:
				found.append(model)
	for inner in DirAccess.get_directories_at(folder):
		found.append_array(find_exports(kind, folder.path_join(inner)))
	return found


func _add_targets() -> void:
	for index in 24:
		var post := MeshInstance3D.new()
		post.mesh = CapsuleMesh.new()
		post.position = Vector3(0, -0.5, -12).rotated(Vector3.UP, index * TAU / 24)
		add_child(post)
