extends "../suite.gd"
## Masks, normals and slots as they are drawn, against `vsprite export`.

const FILES: Array[String] = ["badge", "badge_half", "badge_light"]
const FACE := preload("res://clips/face.png")
const TEAM := Color(0.9, 0.2, 0.1, 0.8)
const MASK_SHADER := "shader_type canvas_item;
		void fragment() { COLOR = vec4(texture(SPECULAR_SHININESS_TEXTURE, UV).rg, 0.0, 1.0); }"

var stage: SubViewport


func staged(file := "badge", frame := 5) -> VSprite2D:
	stage = add_stage()
	var sprite := add_sprite(file, stage)
	sprite.frame = frame
	sprite.wait_for_frame()
	return sprite


func recolored(file: String, frame: int, team := TEAM) -> Image:
	var mask := exported(file, frame, "-team")
	return mapped(exported(file, frame), func(color: Color, at: Vector2i) -> Color:
		return color.lerp(Color(team * max(color.r, color.g, color.b), color.a), mask.get_pixelv(at).r * team.a))


## Masks mean nothing where the picture is clear.
func same_masks(got: Image, file: String, frame: int) -> void:
	var team := exported(file, frame, "-team")
	var cover := exported(file, frame, "-cover")
	got.convert(Image.FORMAT_RGBA8)
	same_pixels(got, mapped(exported(file, frame), func(color: Color, at: Vector2i) -> Color:
		return Color(team.get_pixelv(at).r, cover.get_pixelv(at).r, 0) if color.a > 0.5 else got.get_pixelv(at)),
			file + "'s masks", 3)


func test_masks_and_slots_look_as_exported() -> void:
	for file in FILES:
		for frame: int in [0, 7]:
			var sprite := staged(file, frame)
			same_pixels(await photograph(stage), exported(file, frame), file + " as it is")
			sprite.set_mask_color("team", TEAM)
			same_pixels(await photograph(stage), recolored(file, frame), file + " recoloured", 3)
			sprite.set("mask_colors/team", null)
			sprite.set_slot_texture("face", FACE)
			same_pixels(await photograph(stage), exported(file, frame, "-filled"), file + " filled", 3)
			sprite.set_slot_texture("face", null)
			same_pixels(await photograph(stage), exported(file, frame), file + " emptied")


func test_a_fade_looks_as_the_cpu_draws_it() -> void:
	for file in FILES:
		var sprites: Array[VSprite2D] = [staged(file), staged(file), staged(file)]
		var on_cpu := VSpriteTexture.new()
		on_cpu.clip = clip(file)
		on_cpu.mipmaps = true
		on_cpu.premultiplied = true
		var shown := Sprite2D.new()
		shown.texture = on_cpu
		shown.centered = false
		shown.material = CanvasItemMaterial.new()
		shown.material.blend_mode = CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA
		add_stage().add_child(shown)
		var all: Array[Object] = [sprites[0], sprites[1], sprites[2], on_cpu]
		for each in all:
			each.speed_scale = 0
			each.fade_time = 0.4
			each.set_mask_color("team", TEAM)
			each.play("idle")
			each.wait_for_frame()
		for each: Object in [sprites[1], on_cpu]:
			each.set_slot_texture("face", FACE)
		sprites[2].material = shader_material(MASK_SHADER)
		await steps(1)
		for each in all:
			each.play("attack")
			each.frame = 3
			each.wait_for_frame()
		await steps(4)
		var old := recolored(file, 0)
		same_pixels(await photograph(sprites[0].get_viewport()), mapped(recolored(file, 7),
				func(color: Color, at: Vector2i) -> Color: return old.get_pixelv(at).lerp(color, 0.25)), file + " recoloured", 4)
		same_pixels(sprites[1].get_viewport().get_texture().get_image(), shown.get_viewport().get_texture().get_image(),
				file + " filled", 4)
		var team := lerpf(exported(file, 0, "-team").get_pixel(18, 19).r, exported(file, 7, "-team").get_pixel(18, 19).r, 0.25)
		var got := stage.get_texture().get_image().get_pixel(18, 19).r
		check(file == "badge_light" or absf(got - team) < 0.02, "%s's mask is %s, not %s" % [file, got, team])


func test_two_armies_share_their_frames_and_batch() -> void:
	stage = add_stage(Vector2(96, 40))
	var badge := clip("badge").duplicate()
	for i in 200:
		var sprite := add_sprite("badge", stage)
		sprite.clip = badge
		sprite.position.x = i % 2 * 48
		sprite.set_mask_color("team", Color.BLUE if i % 2 else TEAM)
		sprite.play("idle")
		sprite.frame = i % 7 % 4
	for i in 70:
		await steps(1)
		stage.get_child(i).wait_for_frame()
	var uploaded: float = Performance.get_custom_monitor("vsprite/uploaded_mib")
	for i in 8:
		await photograph(stage)
		equal(stage.get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME), 1)
		var draws := RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)
		check(draws <= 1 + 3 * 4 * 2, "painting 4 frames in 2 colours takes %d draws" % draws)
	equal(Performance.get_custom_monitor("vsprite/uploaded_mib"), uploaded)
	for sprite: VSprite2D in stage.get_children():
		sprite.visible = sprite.get_index() < 2
	var got := await photograph(stage)
	same_pixels(got, recolored("badge", stage.get_child(0).frame), "red", 3)
	same_pixels(got.get_region(Rect2i(48, 0, 48, 40)), recolored("badge", stage.get_child(1).frame, Color.BLUE), "blue", 3)


func test_a_shared_material_reads_each_nodes_masks_and_colour() -> void:
	var material := shader_material("shader_type canvas_item;")
	var red := staged()
	var red_stage := stage
	var blue := staged()
	for sprite: VSprite2D in [red, blue]:
		sprite.material = material
		sprite.set_mask_color("team", TEAM)
	await photograph(stage)
	blue.set_mask_color("team", Color.BLUE)
	same_pixels(await photograph(red_stage), recolored("badge", 5), "red", 3)
	same_pixels(await photograph(stage), recolored("badge", 5, Color.BLUE), "blue", 3)
	for file: String in ["badge", "badge_half"]:
		staged(file).material = shader_material(MASK_SHADER)
		same_masks(await photograph(stage), file, 5)


func test_a_texture_has_a_look_and_gives_its_masks() -> void:
	stage = add_stage()
	var texture := VSpriteTexture.new()
	var masks := VSpriteMaskTexture.new()
	var shown := Sprite2D.new()
	shown.centered = false
	shown.texture = texture
	stage.add_child(shown)
	texture.set_slot_texture("face", FACE)
	texture.clip = clip("badge")
	texture.wait_for_frame()
	same_pixels(await photograph(stage), exported("badge", 0, "-filled"), "filled", 3)
	texture.set_slot_texture("face", null)
	texture.set_mask_color("team", TEAM)
	same_pixels(await photograph(stage), recolored("badge", 0), "recoloured", 3)
	shown.material = shader_material("shader_type canvas_item; uniform sampler2D masks;
			void fragment() { COLOR = vec4(texture(masks, UV).rg, 0.0, 1.0); }")
	shown.material.set_shader_parameter("masks", masks)
	masks.texture = texture
	for frame: int in [0, 9]:
		texture.frame = frame
		texture.wait_for_frame()
		same_masks(await photograph(stage), "badge", frame)


func test_normals_face_a_light_however_it_is_flipped() -> void:
	var sprite := staged("dome")
	sprite.self_modulate = Color(0.5, 0.5, 0.5)
	var lamp := DirectionalLight2D.new()
	lamp.rotation = PI / 4 # From the top right.
	lamp.height = 0.3
	stage.add_child(lamp)
	for flips in 8:
		sprite.flip_h = flips & 1
		sprite.flip_v = flips & 2
		sprite.scale.x = -1 if flips & 4 else 1
		sprite.position.x = 48 if flips & 4 else 0
		var got := await photograph(stage)
		check(got.get_pixel(29, 20).r > got.get_pixel(19, 20).r + 0.1 and got.get_pixel(24, 15).r > got.get_pixel(24, 25).r + 0.1,
				"with flips %d, the right and the top are not brighter" % flips)


func test_any_texture_fills_a_slot_and_is_followed() -> void:
	var sprite := staged()
	var wanted := exported("badge", 5, "-filled")
	var sheet := Image.create_empty(100, 60, false, Image.FORMAT_RGBA8)
	var atlas := AtlasTexture.new()
	atlas.atlas = ImageTexture.create_from_image(sheet)
	atlas.region = Rect2(30, 10, 48, 40)
	sprite.set_slot_texture("face", atlas)
	same_pixels(await photograph(stage), exported("badge", 5), "a clear part of a sheet")
	sheet.blit_rect(FACE.get_image(), Rect2i(0, 0, 48, 40), Vector2i(30, 10))
	atlas.atlas.update(sheet)
	same_pixels(await photograph(stage), wanted, "a sheet that has changed", 3)

	var source := add_stage()
	source.render_target_update_mode = SubViewport.UPDATE_WHEN_VISIBLE
	sprite.set_slot_texture("face", source.get_texture())
	sprite.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	same_pixels(await photograph(stage), exported("badge", 5), "an empty viewport")
	var face := Sprite2D.new()
	face.texture = FACE
	face.centered = false
	source.add_child(face)
	await steps(2)
	same_pixels(await photograph(stage), wanted, "a viewport that has changed", 4)
	sprite.scale *= 0.5
	await steps(1)
	check((await photograph(stage)).get_pixel(18, 6).a > 0.2, "with a mipmap filter, the viewport is left out")
	source.free()
	await steps(2)


func test_a_clip_plays_in_a_slot() -> void:
	var sprite := staged()
	var inner := VSpriteTexture.new()
	inner.clip = clip("opaque")
	for frame: int in [0, 7]:
		sprite.set_slot_texture("face", ImageTexture.create_from_image(exported("opaque", frame)))
		var wanted := (await photograph(stage)).get_pixel(35, 11)
		sprite.set_slot_texture("face", inner)
		await steps(2)
		inner.frame = frame
		inner.wait_for_frame()
		await steps(1)
		var off := (await photograph(stage)).get_pixel(35, 11) - wanted
		check(wanted.a > 0.5 and Vector4(off.r, off.g, off.b, off.a).length() < 0.08, "frame %d is off by %s" % [frame, off])


func test_masks_are_data_with_hdr_2d() -> void:
	staged().material = shader_material(MASK_SHADER)
	stage.use_hdr_2d = true
	var wanted := exported("badge", 5, "-team").get_pixel(18, 19).r
	var got := (await photograph(stage)).get_pixel(18, 19).r
	check(wanted > 0.2 and wanted < 0.8 and absf(got - wanted) < 0.02, "the mask is %s, not %s" % [got, wanted])


func test_text_is_fitted_into_its_slot_and_styled() -> void:
	var sprite := staged("badge", 0)
	var plain := exported("badge", 0)
	sprite.slot_label_settings = LabelSettings.new()
	for text: String in ["HH", "A name that is far too long", "[b]\nÉ"]:
		sprite.set_slot_text("name", text)
		var got := await photograph(stage)
		var ink := mapped(plain, func(color: Color, at: Vector2i) -> Color:
			return Color(1, 1, 1, 1 if got.get_pixelv(at).a > color.a + 0.05 else 0)).get_used_rect()
		check(Rect2i(4, 28, 40, 10).encloses(ink) and ink.has_area() and ink.end.x > 24, "%s is at %s" % [text, ink])
	sprite.set_slot_text("name", "HHHHHH")
	sprite.slot_label_settings.font_color = Color.RED
	var sum := Color(0, 0, 0, 0)
	var red := await photograph(stage)
	for x in 48:
		sum += red.get_pixel(x, 34)
	check(sum.r > 5 and sum.g < 0.1, "the text's colour adds up to %s" % sum)
	sprite.set_slot_text("name", "")
	same_pixels(await photograph(stage), plain, "with no text")


func test_a_look_stays_through_a_change_of_clip() -> void:
	var sprite := staged()
	sprite.set_slot_texture("face", FACE)
	await photograph(stage)
	for file: String in ["walker", "badge_half"]:
		sprite.clip = clip(file)
		sprite.wait_for_frame()
		same_pixels(await photograph(stage), exported(file, 5, "" if file == "walker" else "-filled"), file, 3)
