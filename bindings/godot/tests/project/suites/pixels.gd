extends "../suite.gd"
## What the node draws, against `vsprite export`.

var stage: SubViewport


func staged(file := "walker", frame := 5) -> VSprite2D:
	stage = add_stage(clip(file).get_size())
	var sprite := add_sprite(file, stage)
	sprite.frame = frame
	sprite.wait_for_frame()
	return sprite


func test_every_kind_of_clip_looks_as_exported() -> void:
	for file: String in ["walker", "straight", "full_chroma", "vp8", "half_density", "light", "opaque", "thin"]:
		var sprite := staged(file)
		for frame: int in [0, 11, 6]:
			sprite.frame = frame
			sprite.wait_for_frame()
			same_pixels(await photograph(stage), exported(file, frame), "%s, frame %d" % [file, frame])


func test_a_loop_looks_the_same_once_it_is_cached() -> void:
	var sprite := staged()
	sprite.play("attack")
	for i in 30:
		await sprite.frame_changed
		sprite.wait_for_frame()
		await RenderingServer.frame_post_draw
		same_pixels(stage.get_texture().get_image(), exported("walker", 4 + sprite.frame), "step %d" % i)


func test_sprites_that_share_a_frame_part_again() -> void:
	var first := staged()
	var first_stage := stage
	var second := staged()
	same_pixels(await photograph(stage), exported("walker", 5), "the shared frame")
	first.frame = 9
	first.wait_for_frame()
	same_pixels(await photograph(first_stage), exported("walker", 9), "the one that moved")
	first.free()
	same_pixels(await photograph(stage), exported("walker", second.frame), "the one that stayed")


func test_flips_mirror_it_in_place() -> void:
	var sprite := staged()
	var wanted := exported("walker", 5)
	sprite.flip_h = true
	wanted.flip_x()
	same_pixels(await photograph(stage), wanted, "flip_h")
	sprite.flip_v = true
	wanted.flip_y()
	same_pixels(await photograph(stage), wanted, "both flips")


func test_centered_puts_the_pivot_on_the_node() -> void:
	var sprite := staged()
	sprite.centered = true
	sprite.position = Vector2(7, 26)
	sprite.offset = Vector2(3, 4)
	var wanted := exported("walker", 5)
	same_pixels(await photograph(stage), wanted, "centered")
	sprite.flip_h = true
	sprite.position.x = 35
	wanted.flip_x()
	same_pixels(await photograph(stage), wanted, "flipped about the pivot")


func test_modulate_tints_and_fades_paint_and_light() -> void:
	for file: String in ["walker", "straight", "light"]:
		var sprite := staged(file)
		sprite.modulate = Color(1, 0.5, 1, 0.8)
		sprite.self_modulate = Color(1, 1, 0.25, 0.5)
		var wanted := mapped(exported(file, 5), func(color: Color, _at: Vector2i) -> Color:
			return color * Color(0.4, 0.2, 0.1, 0.4))
		same_pixels(await photograph(stage), wanted, file)


func test_the_games_shader_gets_an_ordinary_texture() -> void:
	for file: String in ["walker", "light"]:
		var sprite := staged(file)
		await photograph(stage)
		sprite.material = shader_material("shader_type canvas_item;
				void fragment() { COLOR = texture(TEXTURE, vec2(1.0 - UV.x, UV.y)).bgra; }")
		var wanted := mapped(exported(file, 5), func(color: Color, _at: Vector2i) -> Color:
			return Color(color.b, color.g, color.r, max(color.r, color.g, color.b, color.a)))
		wanted.flip_x()
		same_pixels(await photograph(stage), wanted, file + " with a shader")
		sprite.material = null
		same_pixels(await photograph(stage), exported(file, 5), file + " without it again")


func test_premultiplied_keeps_light_under_the_games_material() -> void:
	var sprite := staged("light")
	sprite.premultiplied = true
	sprite.material = CanvasItemMaterial.new()
	sprite.material.blend_mode = CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA
	same_pixels(await photograph(stage), exported("light", 5), "light")


func test_enlarged_edges_have_no_dark_fringe() -> void:
	var sprite := staged("white")
	stage.size *= 3
	sprite.scale = Vector2(3, 3)
	var got := await photograph(stage)
	check(absf(got.get_pixel(51, 60).a - 0.67) < 0.02, "the edge is not filtered")
	same_pixels(got, mapped(got, func(color: Color, _at: Vector2i) -> Color:
		return Color(color.a, color.a, color.a, color.a)), "white")


func test_a_fade_mixes_both_animations() -> void:
	var sprite := staged()
	sprite.speed_scale = 0
	sprite.fade_time = 0.4
	sprite.play("idle")
	sprite.wait_for_frame()
	await steps(1)
	sprite.play("défense")
	sprite.wait_for_frame()
	await steps(4)
	var old := exported("walker", 0)
	same_pixels(await photograph(stage), mapped(exported("walker", 10), func(color: Color, at: Vector2i) -> Color:
		return old.get_pixelv(at).lerp(color, 0.25)), "a quarter of the way", 3)
	await steps(20)
	same_pixels(await photograph(stage), exported("walker", 10), "the end")


func test_it_comes_back_after_a_long_time_unseen() -> void:
	var sprite := staged()
	await photograph(stage)
	sprite.hide()
	await steps(60)
	equal(sprite.get_used_rect().size, Vector2.ZERO)
	sprite.show()
	for i in 200:
		if not (await photograph(stage)).is_invisible():
			break
	same_pixels(await photograph(stage), exported("walker", 5), "shown again")
	sprite.clip = null
	check((await photograph(stage)).is_invisible(), "it still shows with no clip")


func test_an_animation_player_drives_the_frame() -> void:
	var sprite := staged()
	var animation := Animation.new()
	animation.length = 0.2
	animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(0, ".:frame")
	animation.track_insert_key(0, 0.0, 1)
	animation.track_insert_key(0, 0.2, 11)
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("scrub", animation)
	sprite.add_child(player)
	sprite.frame_changed.connect(func() -> void: heard.append(str(sprite.frame)))
	player.play("scrub")
	await player.animation_finished
	check(heard.size() >= 8 and not sprite.is_playing(), "it went through %s" % [heard])
	sprite.wait_for_frame()
	same_pixels(await photograph(stage), exported("walker", 11), "the last key")


func test_the_manuals_first_example_shows_its_clip() -> void:
	var script: GDScript = load("res://example.gd")
	check(script.source_code.count("\n") <= 10, "it has more than ten lines")
	stage = add_stage(Vector2(800, 600))
	stage.add_child(script.new())
	var sprite: VSprite2D = stage.get_child(0).get_child(0)
	await sprite.frame_changed
	sprite.wait_for_frame()
	check((await photograph(stage)).get_used_rect().get_area() > 50000, "there is no dragon")
