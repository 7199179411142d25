extends "../suite.gd"
## VSpriteTexture in controls, shaders and 3D.


func still(file := "walker", frame := 5) -> VSpriteTexture:
	var texture := VSpriteTexture.new()
	texture.clip = clip(file)
	texture.frame = frame
	texture.wait_for_frame()
	return texture


func test_a_texture_rect_shows_each_frame_at_once() -> void:
	var stage := add_stage()
	var rect := TextureRect.new()
	var texture := still()
	rect.texture = texture
	stage.add_child(rect)
	for frame: int in [5, 6, 0]:
		texture.frame = frame
		texture.wait_for_frame()
		same_pixels(await photograph(stage), exported("walker", frame), "frame %d" % frame)
	equal(rect.size, Vector2(48, 40))


func test_a_uniform_follows_a_change_of_clip() -> void:
	var stage := add_stage()
	var rect := ColorRect.new()
	var texture := VSpriteTexture.new()
	texture.premultiplied = true
	rect.size = Vector2(48, 40)
	rect.material = shader_material("shader_type canvas_item; render_mode blend_premul_alpha;
			uniform sampler2D art; void fragment() { COLOR = texelFetch(art, ivec2(UV * vec2(48, 40)), 0); }")
	rect.material.set_shader_parameter("art", texture)
	stage.add_child(rect)
	await photograph(stage)
	for file: String in ["straight", "light"]:
		texture.clip = clip(file)
		texture.wait_for_frame()
		same_pixels(await photograph(stage), exported(file, 0), file)
		equal(texture.get_size(), clip(file).get_size())


func test_a_3d_material_shows_it() -> void:
	var stage := add_stage()
	var camera := Camera3D.new()
	camera.set_orthogonal(40, 1, 20)
	camera.position.z = 10
	stage.add_child(camera)
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var quad := MeshInstance3D.new()
	quad.mesh = QuadMesh.new()
	quad.mesh.size = Vector2(48, 40)
	quad.material_override = material
	stage.add_child(quad)
	# A renderer's 3D pass changes colours a little, so the measure is what it makes of the exported picture.
	material.albedo_texture = ImageTexture.create_from_image(exported("opaque", 5))
	await photograph(stage)
	var wanted := await photograph(stage)
	wanted.convert(Image.FORMAT_RGBA8)
	check(absf(wanted.get_pixel(40, 5).r - exported("opaque", 5).get_pixel(40, 5).r) < 0.05, "there is no quad")
	material.albedo_texture = still("opaque")
	same_pixels(await photograph(stage), wanted, "the quad", 3)


func test_it_autoplays_and_obeys_the_pause_unless_told_not_to() -> void:
	var texture := still()
	texture.autoplay = "attack"
	await steps(4)
	equal([texture.animation, texture.frame], [&"attack", 2])
	get_tree().paused = true
	await steps(4)
	equal(texture.frame, 2)
	texture.ignore_pause = true
	await steps(4)
	equal(texture.frame, 4)
	get_tree().paused = false


func test_a_duplicate_has_a_playhead_of_its_own() -> void:
	var texture := still()
	var copy: VSpriteTexture = texture.duplicate()
	texture.frame = 1
	equal([copy.clip, copy.frame], [WALKER, 5])
	check(copy.get_rid() != texture.get_rid(), "they share a picture")


func test_it_keeps_a_game_in_low_processor_mode_drawing() -> void:
	var texture := still()
	OS.low_processor_usage_mode = true
	await steps(4)
	var before := Engine.get_frames_drawn()
	texture.play()
	for i in 5:
		await texture.frame_changed
		texture.wait_for_frame()
	check(Engine.get_frames_drawn() - before >= 4, "it drew %d times" % (Engine.get_frames_drawn() - before))
	OS.low_processor_usage_mode = false


func test_a_scene_with_one_loads_on_a_thread_that_is_waited_for() -> void:
	var thread := Thread.new()
	thread.start(ResourceLoader.load.bind("res://actor.tscn", "", ResourceLoader.CACHE_MODE_IGNORE))
	var actor: VSprite2D = thread.wait_to_finish().instantiate()
	var stage := add_stage()
	actor.position.y = -100
	stage.add_child(actor)
	actor.get_node("Face").texture.diffuse_texture.wait_for_frame()
	same_pixels(await photograph(stage), exported("walker", 3), "its texture")


func test_one_from_a_file_autoplays_when_it_is_first_seen() -> void:
	var saved := still("walker", 0)
	saved.autoplay = "default"
	saved.loop = false
	ResourceSaver.save(saved, "user://once.tres")
	for where: String in ["control", "uniform", "3D"]:
		var texture: VSpriteTexture = ResourceLoader.load("user://once.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
		var user: Node = ClassDB.instantiate("MeshInstance3D" if where == "3D" else "TextureRect")
		if where == "control":
			user.texture = texture
		elif where == "uniform":
			user.texture = PlaceholderTexture2D.new()
			user.size = Vector2(48, 40)
			user.material = shader_material("shader_type canvas_item;
					uniform sampler2D art; void fragment() { COLOR = texture(art, UV); }")
			user.material.set_shader_parameter("art", texture)
		else:
			user.mesh = QuadMesh.new()
			user.position.z = -2
			user.material_override = StandardMaterial3D.new()
			user.material_override.albedo_texture = texture
		await steps(30)
		equal([where, texture.frame, texture.is_playing()], [where, 0, false])
		var stage := add_stage()
		stage.add_child(user)
		if where == "3D":
			stage.add_child(Camera3D.new())
		await steps(5)
		check(texture.is_playing() and texture.frame <= 2, "in a %s it is at frame %d" % [where, texture.frame])
		stage.free()


func test_it_has_mipmaps_when_asked() -> void:
	var texture := still("opaque")
	var wanted := exported("opaque", 5)
	wanted.shrink_x2()
	wanted.shrink_x2()
	var stage := add_stage(wanted.get_size())
	var sprite := Sprite2D.new()
	sprite.texture = texture
	sprite.centered = false
	sprite.scale /= 4
	sprite.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	stage.add_child(sprite)
	await photograph(stage)
	texture.mipmaps = true
	same_pixels(await photograph(stage), wanted, "a quarter of the size")
