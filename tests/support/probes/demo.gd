extends SceneTree
## Lets the demo show itself off, and prints where the gun is on each frame. It may save pictures too.

var _demo: Node = load("res://addons/gunfeel/demo/demo.tscn").instantiate()
var _frames := []


func _initialize() -> void:
	root.add_child(_demo)


func _process(_delta: float) -> bool:
	var skeleton: Skeleton3D = _demo.find_children("*", "Skeleton3D", true, false)[0]
	var view := root.get_camera_3d().global_transform.affine_inverse() * skeleton.global_transform
	var gun := view * skeleton.get_bone_global_pose(skeleton.find_bone("HP_Root"))
	var sight := view * skeleton.get_bone_global_pose(skeleton.find_bone("HP_Sight")).origin
	_frames.append({"yaw": gun.basis.y.x, "roll": gun.basis.z.x, "sight": [sight.x, sight.y, sight.z]})
	for argument in OS.get_cmdline_user_args():
		if argument.get_file().to_int() == _frames.size():
			root.get_texture().get_image().save_png(argument)
	if _frames.size() == 240:
		print("SEEN ", JSON.stringify({"frames": _frames, "text": _demo.get_node("Text").text}))
	return _frames.size() == 240
