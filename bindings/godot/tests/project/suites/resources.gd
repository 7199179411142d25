extends "../suite.gd"
## Loading clips.


func test_a_clip_describes_itself() -> void:
	equal([WALKER.get_size(), WALKER.get_pivot()], [Vector2(48, 40), Vector2(10, 30)])
	equal([WALKER.get_frame_count(), WALKER.get_frame_count("attack"), WALKER.get_length("idle")], [12, 6, 0.16])
	equal([WALKER.has_animation("défense"), WALKER.has_animation("fly")], [true, false])
	equal(WALKER.duplicate().get_frame_count(), 12)
	equal(clip("walker"), WALKER)


func test_a_bad_file_gets_the_librarys_message() -> void:
	for text: String in ["This is a text file, and no video.", ""]:
		var file := FileAccess.open("user://bad.webm", FileAccess.WRITE)
		file.store_string(text)
		file.close()
		equal(load("user://bad.webm"), null)
		expect_error("user://bad.webm: ")
		var opened: VSpriteClip = WALKER.duplicate()
		equal(opened.open("user://bad.webm"), ERR_FILE_UNRECOGNIZED)
		expect_error(opened.get_error_message())
		var message := opened.get_error_message()
		check("WebM" in message and ("empty" in message) == text.is_empty(), message)
		equal(opened.get_frame_count(), 12)
	equal(VSpriteClip.new().open("user://none.webm"), ERR_FILE_NOT_FOUND)
	expect_error("user://none.webm")


func test_a_damaged_frame_is_signalled_and_play_goes_on() -> void:
	var sprite := add_sprite("damaged")
	sprite.playback_error.connect(func(message: String) -> void: heard.append(message))
	sprite.loop = false
	sprite.play()
	while sprite.is_playing():
		sprite.wait_for_frame()
		await steps(1)
	expect_error("res://clips/damaged.webm: ")
	check(heard.size() == 1 and "frame 5" in heard[0], "it signalled %s" % [heard])
	equal([sprite.frame, sprite.is_pixel_opaque(Vector2(9, 9))], [14, true])


func test_sprites_follow_a_clip_that_opens_something_else() -> void:
	var sprite := add_sprite()
	sprite.clip = WALKER.duplicate()
	sprite.play("attack")
	equal(sprite.clip.open_buffer(FileAccess.get_file_as_bytes("res://clips/straight.webm")), OK)
	await steps(1)
	equal([sprite.get_rect().size, sprite.animation, sprite.is_playing()], [Vector2(45, 33), &"default", true])


func test_a_scene_loads_on_a_thread_while_sprites_play() -> void:
	add_sprite().play()
	for i in 5:
		# With load_threaded_request, Godot 4.6 leaks one in some hundreds of loads, of any scene.
		var thread := Thread.new()
		thread.start(ResourceLoader.load.bind("res://actor.tscn", "", ResourceLoader.CACHE_MODE_IGNORE_DEEP))
		await steps(i)
		var actor: VSprite2D = thread.wait_to_finish().instantiate()
		var stage := add_stage()
		actor.position.y = -100
		stage.add_child(actor)
		actor.get_node("Face").texture.diffuse_texture.wait_for_frame()
		same_pixels(await photograph(stage), exported("walker", 3), "its texture")


func test_a_large_clip_streams() -> void:
	var before: float = Performance.get_custom_monitor("vsprite/memory_mib")
	var stage := add_stage(Vector2(256, 192))
	var sprite := add_sprite("large", stage)
	sprite.frame = 480
	check(sprite.wait_for_frame(), "the frame did not come")
	same_pixels(await photograph(stage), exported("large", 0), "a late frame")
	var taken: float = Performance.get_custom_monitor("vsprite/memory_mib") - before
	var size := FileAccess.open("res://clips/large.webm", FileAccess.READ).get_length() / 1048576.0
	check(size > 20 and taken < 10, "a file of %d MiB took %d" % [size, taken])


func test_a_scene_depends_on_the_file_of_a_duplicated_clip() -> void:
	var sprite := add_sprite()
	sprite.clip = WALKER.duplicate()
	var scene := PackedScene.new()
	scene.pack(sprite)
	for path: String in ["user://copy.tscn", "user://copy.scn"]:
		ResourceSaver.save(scene, path)
		check("res://clips/walker.webm" in " ".join(ResourceLoader.get_dependencies(path)), path + " names no clip")
		var loaded: VSprite2D = load(path).instantiate()
		equal([loaded.clip.get_frame_count(), loaded.clip == WALKER], [12, false])
		loaded.free()
