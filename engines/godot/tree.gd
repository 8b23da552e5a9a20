class_name GunfeelTree
extends AnimationTree
## A ready AnimationTree for an export: one clip at a time, with every feel and additive clip over it.
##
## Add it as a child of the imported model. Clips go by their names in the manifest.

const Events := preload("events.gd")

var events: Events

var _bases := {}  # each ordinary clip's input, by name
var _layers := {}  # each layer's number and length, by name
var _switch := AnimationNodeTransition.new()


func _ready() -> void:
	events = get_parent().get_children().filter(func(child: Node) -> bool: return child is Events)[0]
	var graph := AnimationNodeBlendTree.new()
	_switch.allow_transition_to_self = true
	graph.add_node("base", _switch)
	_add_base(graph, "", "RESET")
	var top := "base"
	for clip: Dictionary in events.manifest.clips:
		var animation: String = events.animation_names[clip.name]
		if clip.additive or clip.name.begins_with("feel_"):
			top = _add_layer(graph, top, clip, animation)
		else:
			_add_base(graph, clip.name, animation)
	graph.connect_node("output", 0, top)
	tree_root = graph
	anim_player = get_path_to(events.player)
	events.tree = self


## Plays an ordinary clip from its start. The spans of the one before it close at once.
func play(clip: String, fade := 0.1) -> void:
	if _knows(_bases, clip):
		events.interrupt()
		_switch.xfade_time = fade
		set("parameters/base/transition_request", _bases[clip])


## Adds a clip over the rest, running from its start. A weight of 0 takes it off.
func layer(clip: String, weight := 1.0) -> void:
	_set_layer(clip, 0.0, weight, 1.0)


## Adds one moment of a clip, from 0 to 1. A three-pose clip is at rest at 0.5.
func hold(clip: String, share: float, weight := 1.0) -> void:
	_set_layer(clip, clampf(share, 0, 1), weight, 0.0)


func set_weight(clip: String, weight: float) -> void:
	if _knows(_layers, clip):
		set("parameters/add_%d/add_amount" % _layers[clip].number, weight)


func has_clip(clip: String) -> bool:
	return clip in events.animation_names


func _set_layer(clip: String, share: float, weight: float, speed: float) -> void:
	if _knows(_layers, clip):
		set_weight(clip, weight)
		set("parameters/seek_%d/seek_request" % _layers[clip].number, share * _layers[clip].length)
		set("parameters/speed_%d/scale" % _layers[clip].number, speed)


func _add_base(graph: AnimationNodeBlendTree, clip: String, animation: String) -> void:
	var input := _switch.get_input_count()
	_bases[clip] = "clip_%d" % input
	_switch.add_input(_bases[clip])
	graph.add_node(_bases[clip], _playing(animation))
	graph.connect_node("base", input, _bases[clip])


func _add_layer(graph: AnimationNodeBlendTree, below: String, clip: Dictionary, animation: String) -> String:
	var number := _layers.size()
	_layers[clip.name] = {"number": number, "length": clip.duration}
	var names := ["layer_%d" % number, "speed_%d" % number, "seek_%d" % number, "add_%d" % number]
	graph.add_node(names[0], _playing(animation))
	graph.add_node(names[1], AnimationNodeTimeScale.new())
	graph.add_node(names[2], AnimationNodeTimeSeek.new())
	graph.add_node(names[3], AnimationNodeAdd2.new())
	graph.connect_node(names[1], 0, names[0])
	graph.connect_node(names[2], 0, names[1])
	graph.connect_node(names[3], 0, below)
	graph.connect_node(names[3], 1, names[2])
	return names[3]


func _playing(animation: String) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = animation
	return node


func _knows(known: Dictionary, clip: String) -> bool:
	if clip not in known:
		push_error("This takes no clip called '%s'. Use one of: %s." % [clip, ", ".join(known.keys())])
	return clip in known
