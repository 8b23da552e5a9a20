class_name GunfeelEvents
extends Node
## Emits the events of whichever clips play, and answers which window of the jump timeline is open.
##
## It follows the model's AnimationPlayer, or [member tree] once that is set.

signal fired(type: String, params: Dictionary, clip: String)
signal span_opened(type: String, params: Dictionary, clip: String)
signal span_closed(type: String, params: Dictionary, clip: String, interrupted: bool)
## The newest clip, or a baked take, has played between two times that count through every pass of a loop.
signal advanced(clip: Dictionary, from: float, to: float)

const Playback := preload("playback.gd")
const Windows := preload("windows.gd")
## A clip that turns up, or jumps back, within this many seconds of its start fires from its start.
const NEAR_START := 0.1

@export var player: AnimationPlayer
@export var tree: AnimationTree:
	set(value):
		if is_instance_valid(tree):
			tree.mixer_applied.disconnect(_follow_tree)
		tree = value
		if tree:
			tree.mixer_applied.connect(_follow_tree)
			_share_root_motion()
## Whose movelist answers [method window]; the moveset's first, unless set.
@export var weapon := ""
@export_storage var manifest := {}
## Godot's name for each clip and bone, by its name in the manifest.
@export_storage var animation_names := {}
@export_storage var bone_names := {}

var _playing := {}  # Playbacks, by clip name
var _latest: Playback  # the newest that is not additive; its marks may outlast it
var _overtime := 0.0  # since it ended
var _is_reversed := false
var _notices := []  # from the player: [what, animation, time]
var _clocks := {}  # from the tree: (weight, weight × time), by the clip's index
var _steps := {}  # how far the tree last moved each clip


func _ready() -> void:
	# After the mixer, and after any script that plays a clip.
	process_priority = 1000
	process_physics_priority = 1000
	_share_root_motion()
	player.animation_started.connect(_on_started)
	player.animation_finished.connect(func(which: String) -> void: _notices.append(["finish", which, 0.0]))
	player.animation_changed.connect(_on_queue_moved)
	player.current_animation_changed.connect(_on_current_changed)


func _process(delta: float) -> void:
	if not _is_physical():
		var is_manual := player.callback_mode_process == AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		update(0.0 if is_manual and not tree else delta)


func _physics_process(delta: float) -> void:
	if _is_physical():
		update(delta)


func _exit_tree() -> void:
	for playback: Playback in _playing.values():
		playback.stop()
	_playing.clear()


## Catches up with the player. Call it yourself only after advancing a player by hand, by [param delta].
func update(delta: float) -> void:
	if _latest and _latest.stopped:
		_overtime += delta
	var notices := _notices
	_notices = []
	if tree:
		return
	for notice: Array in notices:
		_take_notice(notice[0], _clip_of(notice[1]), notice[2])
	if player.is_playing() and _notices.is_empty():
		var playback: Playback = _playing.get(_clip_of(player.current_animation).get("name"))
		if playback:
			_follow_player(playback, delta)


## What [param command] would do now: {kind, clip, runs_at}. [param stage] is its charge.
## [param started_by] is the command that started the present clip, if not the movelist's first for it.
func window(command: String, stage := 0, started_by := "") -> Dictionary:
	var windows := Windows.new(manifest.moveset, weapon)
	if _latest == null:
		return {"kind": "opener", "clip": windows.opener(command, stage), "runs_at": null}
	var starter := started_by if started_by else windows.starter(_latest.clip.name)
	return windows.at(_latest.clip, _latest.position + _overtime, command, starter, stage)


## The manifest's entries for the spans that are open.
func open_spans() -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for playback: Playback in _playing.values():
		found.append_array(playback.spans)
	return found


## Closes the present clip's spans and silences the rest of it, without waiting for a tree to fade it out.
func interrupt() -> void:
	var playback := _latest
	_latest = null
	if playback:
		playback.stop()


## The tree writes its clock tracks here.
func _set(property: StringName, value: Variant) -> bool:
	if not property.begins_with("clock_"):
		return false
	if value.x > 1e-7:
		_clocks[property.trim_prefix("clock_").to_int()] = value
	return true


func _get(property: StringName) -> Variant:
	return Vector2.ZERO if property.begins_with("clock_") else null


## Or the tree would move the root bone, and the character would travel twice.
func _share_root_motion() -> void:
	if tree and player and tree.root_motion_track.is_empty():
		tree.root_motion_track = player.root_motion_track


func _on_advanced(from: float, to: float, clip: Dictionary) -> void:
	if clip.name.begins_with("feel_") or (_latest and _latest.clip.name == clip.name):
		advanced.emit(clip, from, to)


func _on_started(animation: String) -> void:
	_notices.append(["start", animation, player.current_animation_position])


## A queued clip has started, so the one before it must have ended.
func _on_queue_moved(ended: String, _next: String) -> void:
	_notices.insert(maxi(_notices.size() - 1, 0), ["finish", ended, 0.0])


func _on_current_changed(animation: String) -> void:
	if animation.is_empty():
		_notices.append(["stop", "", 0.0])


func _take_notice(what: String, clip: Dictionary, time: float) -> void:
	var own: Playback = _playing.get(clip.get("name"))
	if what == "start" and own and time > 0:
		return  # it was only paused
	if what == "finish" and own and not _is_reversed:
		own.finish()
	for playback: Playback in _playing.values():
		_drop(playback)
	if what == "start" and clip:
		_is_reversed = player.get_playing_speed() < 0
		_begin(clip, time).advance(time)


func _follow_player(playback: Playback, delta: float) -> void:
	var time := player.current_animation_position
	var moved := time - playback.time
	var length: float = playback.clip.duration
	var turns := 0
	_is_reversed = player.get_playing_speed() < 0
	# A player stands still for its first frame.
	if playback.clip.loop and length > 0 and not _is_reversed and playback.position + time > 0:
		turns = roundi((delta * player.get_playing_speed() - moved) / length) if delta else int(moved < 0)
	_move(playback, time, maxi(turns, 0), delta)


func _follow_tree() -> void:
	var times := {}
	for index: int in _clocks:
		var clip: Dictionary = manifest.clips[index]
		var time: float = _clocks[index].y / _clocks[index].x
		times[clip.name] = [clip, clip.duration if time > clip.duration - 1e-4 else time]
	_clocks.clear()
	for playback: Playback in _playing.values():
		if playback.clip.name not in times:
			# A tree never shows the last frame of a clip that it fades out or leaves at its end.
			var left: float = playback.clip.duration - playback.time
			if not playback.clip.loop and left <= 1.5 * _steps.get(playback.clip.name, 0.0):
				playback.finish()
			_drop(playback)
	for entry: Array in times.values():
		_follow_clock(entry[0], entry[1])


func _follow_clock(clip: Dictionary, time: float) -> void:
	var delta := get_physics_process_delta_time() if _is_physical() else get_process_delta_time()
	var playback: Playback = _playing.get(clip.name)
	if playback == null:
		playback = _begin(clip, 0.0 if time <= maxf(NEAR_START, 2 * delta) else time)
	var moved := time - playback.time
	if moved < 0 and moved > -1e-4:
		return  # the rounding of a changing weight
	var turns := int(clip.loop and moved < 0 and -moved > clip.duration / 2 - delta)
	_steps[clip.name] = moved
	_move(playback, time, turns, delta)


func _move(playback: Playback, time: float, turns: int, delta: float) -> void:
	if time < playback.time and turns == 0:
		_drop(playback)
		var is_restart := time <= maxf(NEAR_START, 2 * delta) and not _is_reversed
		playback = _begin(playback.clip, 0.0 if is_restart else time + 2 * Playback.EPSILON)
	if not playback.stopped:
		playback.advance(time, turns)
		if not playback.clip.loop and time >= playback.clip.duration:
			playback.stop()
	else:
		playback.time = time


func _begin(clip: Dictionary, from: float) -> Playback:
	var playback := Playback.new(clip, from)
	playback.cued.connect(_emit.bind(clip.name))
	playback.advanced.connect(_on_advanced.bind(clip))
	_playing[clip.name] = playback
	if not (clip.additive or clip.name.begins_with("feel_")):
		_latest = playback
		_overtime = 0.0
	return playback


func _drop(playback: Playback) -> void:
	_playing.erase(playback.clip.name)
	if playback == _latest and not playback.stopped:
		_latest = null  # its combo ends with it
	playback.stop()


func _emit(phase: String, event: Dictionary, interrupted: bool, clip: String) -> void:
	match phase:
		"instant":
			fired.emit(event.type, event.params, clip)
		"open":
			span_opened.emit(event.type, event.params, clip)
		"close":
			span_closed.emit(event.type, event.params, clip, interrupted)


func _clip_of(animation: String) -> Dictionary:
	for clip: Dictionary in manifest.clips:
		if animation_names[clip.name] == animation:
			return clip
	return {}


func _is_physical() -> bool:
	var mixer: AnimationMixer = tree if tree else player
	return mixer.callback_mode_process == AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
