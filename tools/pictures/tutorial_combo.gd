extends SceneTree
## Plays the tutorial's combo in the demo with the keyboard and mouse, and saves the screen.
## tutorial_combo.py runs it.


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await create_timer(0.5).timeout
	var key := InputEventKey.new()
	key.physical_keycode = KEY_D
	await _press(key, 0.4, 0.3)
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.position = root.size / 2.0
	for pause: float in [0.35, 0.35, 0.45]:
		await _press(click, 0.05, pause)
	var player: Node = current_scene.get_node("Cast/Player").fighter
	print("%s %.0f" % [player.clip, current_scene.get_node("Cast/Dummy").fighter.health])
	RenderingServer.force_draw()
	root.get_texture().get_image().save_png("res://picture.png")
	quit()


func _press(button: InputEvent, seconds: float, pause: float) -> void:
	for is_down: bool in [true, false]:
		var event := button.duplicate()
		event.pressed = is_down
		Input.parse_input_event(event)
		await create_timer(seconds if is_down else pause).timeout
