@tool
extends "../suite.gd"
## The addon's part of the editor, worked with the mouse.

const Preview := preload("res://addons/vsprite/editor/preview.gd")


func open_scene(root: Node, screen: String) -> Node:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await steps(1)
	await steps(5)
	var scene := PackedScene.new()
	root.name = "Scene"
	scene.pack(root)
	root.free()
	var path := "res://scene_%s.tscn" % screen
	ResourceSaver.save(scene, path)
	EditorInterface.open_scene_from_path(path)
	await steps(2)
	EditorInterface.set_main_screen_editor(screen)
	await steps(3)
	return EditorInterface.get_edited_scene_root()


func move_mouse(to: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = to
	Input.warp_mouse(to)
	get_tree().root.push_input(motion)
	await steps(1)


func click(at: Vector2, states: Array[bool] = [true, false]) -> void:
	await move_mouse(at)
	for is_down in states:
		var event := InputEventMouseButton.new()
		event.position = at
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_down
		get_tree().root.push_input(event)
		await steps(1)


func drop_walker(at: Vector2) -> void:
	EditorInterface.get_file_system_dock().force_drag({"type": "files", "files": [WALKER.resource_path]}, null)
	await click(at, [false])


func selected() -> Array[Node]:
	return EditorInterface.get_selection().get_selected_nodes()


func test_a_clip_is_dropped_in_2d_and_selected_by_its_picture() -> void:
	var root := await open_scene(Node2D.new(), "2D")
	var view := EditorInterface.get_editor_viewport_2d()
	var area: Rect2 = view.get_parent().get_global_rect()
	await drop_walker(area.get_center())
	var sprite: VSprite2D = root.get_node("Walker")
	var to_screen := view.global_canvas_transform.translated(area.position)
	check((to_screen * sprite.position).distance_to(area.get_center()) < 2, "it is at %s" % sprite.position)
	equal([sprite.clip, sprite.autoplay, sprite.owner], [WALKER, "idle", root])

	var hand := VSpritePoint2D.new()
	hand.point = "hand"
	sprite.add_child(hand)
	sprite.animation = "attack"
	sprite.frame = 2
	sprite.wait_for_frame()
	await steps(2)
	equal(hand.position, Vector2(20, -18))
	hand.free()

	sprite.scale = Vector2(3, 3)
	for pixel: Vector2 in [Vector2(45, 3), Vector2(27, 15)]:
		EditorInterface.get_selection().clear()
		await click(to_screen * sprite.to_global(pixel - WALKER.get_pivot()))
		equal(selected(), [sprite] if pixel.x < 40 else [])
	equal(sprite.get_child_count(true), 0)
	var history := EditorInterface.get_editor_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(root)).undo()
	equal(root.get_child_count(), 0)


func test_a_clip_is_dropped_in_3d_and_selected_by_its_quad() -> void:
	var root := await open_scene(Node3D.new(), "3D")
	var view := EditorInterface.get_editor_viewport_3d()
	var area: Rect2 = view.get_parent().get_global_rect()
	await drop_walker(area.get_center() + Vector2(30, 30))
	var sprite: VSprite3D = root.get_node("Walker")
	check(absf(sprite.position.y) < 0.001 and sprite.position.length() > 0.1, "it is at %s" % sprite.position)
	sprite.pixel_size = 0.03
	EditorInterface.get_selection().clear()
	await steps(2)
	await click(area.position + view.get_camera_3d().unproject_position(sprite.to_global(Vector3(0.2, 0.4, 0))))
	equal(selected(), [sprite])
	EditorInterface.set_main_screen_editor("2D")


func test_the_inspector_previews_animations_and_events() -> void:
	EditorInterface.edit_resource(WALKER)
	await steps(3)
	var preview: Preview = EditorInterface.get_inspector().find_children("*", "VSprite2D", true, false)[0].get_node("../..")
	equal(preview.animations.item_count, 4)
	preview.animations.item_selected.emit(WALKER.get_animation_names().find("attack"))
	equal(preview.events.get_children().map(func(button: Button) -> String: return button.text),
			["wind_up at 0", "strike at 3"])
	preview.events.get_child(1).pressed.emit()
	equal([preview.sprite.animation, preview.sprite.frame, preview.slider.value], [&"attack", 3, 3.0])
	preview.play.button_pressed = true
	equal(preview.sprite.is_playing(), true)
	EditorInterface.inspect_object(null)


func test_the_inspector_previews_masks_slots_and_subtitles() -> void:
	EditorInterface.edit_resource(clip("badge"))
	await steps(3)
	var preview: Preview = EditorInterface.get_inspector().find_children("*", "VSprite2D", true, false)[0].get_node("../..")
	preview.masks.get_child(0).button_pressed = true
	preview.languages.item_selected.emit(1)
	await steps(2)
	equal([preview.sprite.get_mask_color("team"), preview.sprite.get_slot_text("face"), preview.subtitle.text],
			[Color.MAGENTA, "face", "危ない"])
	EditorInterface.inspect_object(null)


func test_every_class_and_member_has_help() -> void:
	var scripts := EditorInterface.get_script_editor()
	for type: String in ["VSprite2D", "VSprite3D", "VSpriteClip", "VSpritePoint2D", "VSpritePoint3D", "VSpriteTexture",
			"VSpriteMaskTexture", "VSpriteVideoStream"]:
		scripts.goto_help("class_name:" + type)
		await steps(1)
		var page: RichTextLabel = scripts.find_child(type, true, false).find_children("*", "RichTextLabel", false, false)[0]
		var text := page.get_parsed_text()
		var gap := text.find("There is currently no description")
		check("Description" in text and gap < 0, "%s lacks help near: %s" % [type, text.substr(maxi(gap - 80, 0), 80).c_escape()])
	EditorInterface.set_main_screen_editor("2D")
