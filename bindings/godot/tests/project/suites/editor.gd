@tool
extends "../suite.gd"
## In the editor itself.


func test_the_node_shows_and_follows_its_file() -> void:
	var files := EditorInterface.get_resource_filesystem()
	while files.is_scanning():
		await steps(1)
	await steps(5)
	equal(files.get_file_type("res://clips/walker.webm"), "VSpriteClip")
	EditorInterface.open_scene_from_path("res://actor.tscn")
	EditorInterface.set_main_screen_editor("2D")
	var actor: VSprite2D = EditorInterface.get_edited_scene_root()
	EditorInterface.get_selection().add_node(actor)
	equal([actor.animation, actor.frame, actor.is_playing()], [&"attack", 2, false])
	actor.wait_for_frame()
	await expect_on_screen(actor, exported("walker", 6))

	actor.animation = "default"
	DirAccess.copy_absolute("res://clips/walker.webm", "user://walker.webm")
	DirAccess.copy_absolute("res://clips/opaque.webm", "res://clips/walker.webm")
	files.scan_sources()
	for i in 200:
		if actor.clip.has_animation("attack"):
			await steps(1)
	DirAccess.copy_absolute("user://walker.webm", "res://clips/walker.webm")
	await steps(2)
	actor.wait_for_frame()
	await expect_on_screen(actor, exported("opaque", 0))
	actor.clip.open("res://clips/walker.webm")


func expect_on_screen(actor: VSprite2D, wanted: Image) -> void:
	# The editor draws only when something has changed, so there may be no next picture to wait for.
	await steps(10)
	var view := EditorInterface.get_editor_viewport_2d()
	var at := view.global_canvas_transform * actor.to_global(Vector2(21.5, 17.5))
	var got := view.get_texture().get_image().get_pixelv(at) - wanted.get_pixel(21, 17)
	check(Vector3(got.r, got.g, got.b).length() < 0.15, "the editor's pixel is off by %s" % got)
