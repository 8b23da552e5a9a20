extends RefCounted
## One clip as it plays. It reports each event once, however large the step, on every pass of a loop.

signal cued(phase: String, event: Dictionary, interrupted: bool)
## From one [member position] to another, before the events between them.
signal advanced(from: float, to: float)

const EPSILON := 1e-6

var clip: Dictionary
## Seconds since the clip's start, through every pass.
var position := 0.0
## Seconds into the present pass.
var time := 0.0
var stopped := false
var spans: Array[Dictionary]:
	get:
		var found: Array[Dictionary] = []
		found.assign(_open.values())
		return found

var _cues := []  # [time, order, the event's index, phase]
var _open := {}
var _next := 0
var _cued_pass := 0
var _pass := 0


## With `from`, earlier events are skipped.
func _init(entry: Dictionary, from := 0.0) -> void:
	clip = entry
	for index in clip.events.size():
		_add_cues(index, clip.events[index])
	_cues.sort()
	position = from
	time = from
	while _next < _cues.size() and _cues[_next][0] < from - EPSILON:
		_next += 1


## Moves on to the time `to`, after `turns` more turns of a loop.
func advance(to: float, turns := 0) -> void:
	var from := position
	_pass += turns
	time = to
	position = _pass * clip.duration + to
	if not stopped:
		advanced.emit(from, position)
	while _cues and not stopped:
		if _next == _cues.size():
			if _cued_pass == _pass:
				return
			_cued_pass += 1
			_next = 0
		var cue: Array = _cues[_next]
		if _cued_pass == _pass and cue[0] > to + EPSILON:
			return
		_next += 1
		_report(cue[2], cue[3])


func finish() -> void:
	advance(clip.duration)
	stop()


## Closes the spans that are still open.
func stop() -> void:
	stopped = true
	while _open:
		var index: int = _open.keys()[0]
		_open.erase(index)
		cued.emit("close", clip.events[index], true)


func _report(index: int, phase: String) -> void:
	if phase == "open":
		_open[index] = clip.events[index]
	if phase != "close" or _open.erase(index):
		cued.emit(phase, clip.events[index], false)


## At one time, a span closes before the next opens, but never before it has opened itself.
func _add_cues(index: int, event: Dictionary) -> void:
	if event.time < -EPSILON or event.time > clip.duration + EPSILON:
		return
	var start := snappedf(clampf(event.time, 0, clip.duration), 1e-9)
	_cues.append([start, 1, index, "instant" if event.end == null else "open"])
	if event.end != null:
		var end := snappedf(minf(event.end, clip.duration), 1e-9)
		_cues.append([end, 0, index, "close"] if end > start else [start, 2, index, "close"])
