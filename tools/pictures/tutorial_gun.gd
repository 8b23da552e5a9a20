extends SceneTree
## Fires and reloads in the demo with the mouse and the keyboard, and saves the screen. See tutorial_gun.py.


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await create_timer(1.5).timeout
	var weapon: Node = current_scene.get_node("Player/Weapon")
	var trigger := InputEventMouseButton.new()
	trigger.button_index = MOUSE_BUTTON_LEFT
	await _hold(trigger, 0.6)
	await create_timer(1.0).timeout
	print("After a burst: ", weapon.get_frame().ammo)
	var reload := InputEventKey.new()
	reload.physical_keycode = KEY_R
	await _hold(reload, 0.65)
	RenderingServer.force_draw()
	root.get_texture().get_image().save_png("res://picture.png")
	await create_timer(1.0).timeout
	print("After %s: %d" % [weapon.get_frame().clip, weapon.get_frame().ammo])
	quit()


func _hold(event: InputEvent, seconds: float) -> void:
	for is_down: bool in [true, false]:
		var sent: InputEvent = event.duplicate()
		sent.set("pressed", is_down)
		Input.parse_input_event(sent)
		await create_timer(seconds if is_down else 0.0).timeout
