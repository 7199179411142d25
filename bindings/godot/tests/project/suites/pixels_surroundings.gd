extends "../suite.gd"
## The node among Godot's groups, filters and viewports, and what it costs there.

const LIGHT := Vector2i(8, 20)
const SMOKE := Vector2i(40, 20)


func add_black_stage(size := Vector2(64, 64)) -> SubViewport:
	var stage := add_stage(size)
	var ground := ColorRect.new()
	ground.color = Color.BLACK
	ground.size = size
	stage.transparent_bg = false
	stage.add_child(ground)
	return stage


func near(got: Color, wanted: Color, what: String) -> void:
	var off := got - wanted
	check(Vector3(off.r, off.g, off.b).length() < 0.025, "%s is %s, not %s" % [what, got, wanted])


func texture_bytes() -> int:
	return RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TEXTURE_MEM_USED)


func test_light_survives_a_canvas_group() -> void:
	var stage := add_black_stage()
	var group := CanvasGroup.new()
	stage.add_child(group)
	add_sprite("smoke", group).wait_for_frame()
	var got := await photograph(stage)
	near(got.get_pixelv(LIGHT), Color8(255, 200, 50), "light")
	near(got.get_pixelv(SMOKE), Color8(128, 128, 128), "smoke")


func test_smoke_is_half_white_with_hdr_2d() -> void:
	var stage := add_black_stage()
	stage.use_hdr_2d = true
	var sprite := add_sprite("smoke", stage)
	sprite.wait_for_frame()
	near((await photograph(stage)).get_pixelv(SMOKE), Color(0.5, 0.5, 0.5), "smoke")
	sprite.premultiplied = true
	sprite.material = CanvasItemMaterial.new()
	sprite.material.blend_mode = CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA
	near((await photograph(stage)).get_pixelv(SMOKE), Color(0.5, 0.5, 0.5), "smoke under a material")


func test_a_mipmap_filter_shrinks_it_as_it_does_a_sprite_2d() -> void:
	for file: String in ["opaque", "white", "light"]:
		var stages := [add_stage(Vector2(8, 8)), add_stage(Vector2(8, 8))]
		var ours := add_sprite(file, stages[0])
		var theirs := Sprite2D.new()
		var image := exported(file, 0)
		image.generate_mipmaps()
		theirs.texture = ImageTexture.create_from_image(image)
		theirs.centered = false
		theirs.material = CanvasItemMaterial.new()
		theirs.material.blend_mode = CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA
		stages[1].add_child(theirs)
		ours.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
		theirs.texture_filter = ours.texture_filter
		ours.wait_for_frame()
		await photograph(stages[0])
		for stage: SubViewport in stages: # As a camera's zoom does, which redraws no node.
			stage.canvas_transform = Transform2D.IDENTITY.scaled(Vector2(0.12, 0.12))
		var got := await photograph(stages[0])
		var wanted: Image = stages[1].get_texture().get_image()
		wanted.convert(Image.FORMAT_RGBA8)
		same_pixels(got, wanted, file, 3)


func test_a_parents_material_gets_the_whole_canvas() -> void:
	var stage := add_stage()
	var parent := Node2D.new()
	parent.material = shader_material("shader_type canvas_item;
			void fragment() { COLOR = texture(TEXTURE, vec2(1.0 - UV.x, UV.y)); }")
	stage.add_child(parent)
	for file: String in ["walker", "half_density"]:
		var sprite := add_sprite(file, parent)
		sprite.wait_for_frame()
		await photograph(stage)
		sprite.use_parent_material = true
		await steps(1)
		var wanted := exported(file, 0)
		wanted.flip_x()
		same_pixels(await photograph(stage), wanted, file)
		sprite.free()


func test_a_scripts_own_drawing_blends_as_on_any_node() -> void:
	var stage := add_black_stage()
	var sprite := add_sprite("half_density", stage)
	var faint := ImageTexture.create_from_image(Image.create_from_data(1, 1, false, Image.FORMAT_RGBA8, [255, 255, 255, 64]))
	sprite.draw.connect(func() -> void: sprite.draw_texture(faint, Vector2(47, 0)))
	sprite.wait_for_frame()
	near((await photograph(stage)).get_pixel(47, 0), Color8(64, 64, 64), "its texture")


func test_a_cached_crowd_is_one_draw_and_nothing_else() -> void:
	var stage := add_stage()
	var walker := WALKER.duplicate()
	for i in 200:
		var sprite := add_sprite("walker", stage)
		sprite.clip = walker
		sprite.play()
		sprite.frame = i % 12
	for i in 70:
		await steps(1)
		stage.get_child(i).wait_for_frame()
	var uploaded: float = Performance.get_custom_monitor("vsprite/uploaded_mib")
	for i in 24:
		await photograph(stage)
		equal(stage.get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME), 1)
	equal(Performance.get_custom_monitor("vsprite/uploaded_mib"), uploaded)


func test_half_the_density_takes_a_quarter_of_the_memory() -> void:
	var taken: Array[int] = []
	for file: String in ["wide", "wide_half"]:
		await steps(160)
		var before := texture_bytes()
		var sprite := add_sprite(file)
		sprite.play()
		for i in 40:
			await steps(1)
			sprite.wait_for_frame()
		await steps(160)
		taken.append(texture_bytes() - before)
		sprite.free()
	check(taken[1] > 0 and taken[1] < taken[0] * 0.28, "they take %s bytes" % [taken])


func test_many_frames_that_are_not_cached_change_at_once() -> void:
	var stages: Array[SubViewport] = []
	for i in 12:
		stages.append(add_stage())
		var sprite := add_sprite("walker", stages[i])
		sprite.loop = false
		sprite.clip = WALKER.duplicate()
	for turn in 2:
		for i in 12:
			stages[i].get_child(0).frame = (i + turn) % 12
			stages[i].get_child(0).wait_for_frame()
		await photograph(stages[0])
		for i in 12:
			same_pixels(stages[i].get_texture().get_image(), exported("walker", (i + turn) % 12), "sprite %d" % i)


func test_it_catches_up_after_frames_that_were_not_drawn() -> void:
	var stages := [add_stage(), add_stage()]
	var sprites := [add_sprite("straight", stages[0]), add_sprite("straight", stages[1])]
	sprites[1].material = shader_material("shader_type canvas_item;")
	RenderingServer.render_loop_enabled = false
	for frame in 10:
		for sprite: VSprite2D in sprites:
			sprite.loop = false
			sprite.frame = frame
			sprite.wait_for_frame()
		await steps(1)
	RenderingServer.render_loop_enabled = true
	await steps(1)
	for stage: SubViewport in stages:
		same_pixels(await photograph(stage), exported("straight", 9), "the last frame")


func test_a_new_skin_leaves_no_blank() -> void:
	var stage := add_stage()
	var sprite := add_sprite("walker", stage)
	sprite.frame = 11
	sprite.wait_for_frame()
	await photograph(stage)
	sprite.clip = clip("skin").duplicate()
	check(sprite.get_used_rect().has_area() and not (await photograph(stage)).is_invisible(), "it is blank")
	sprite.wait_for_frame()
	same_pixels(await photograph(stage), exported("skin", 11), "the skin")
