extends "../suite.gd"
## VSprite3D, seen straight on at one pixel a metre, over black.

var stage: SubViewport


func add_standing(file: String) -> VSprite3D:
	stage = add_stage()
	stage.transparent_bg = false
	var camera := Camera3D.new()
	camera.set_orthogonal(40, 1, 20)
	var pivot := clip(file).get_pivot()
	camera.position = Vector3(24 - pivot.x, pivot.y - 20, 10)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	stage.add_child(camera)
	var sprite := VSprite3D.new()
	sprite.clip = clip(file)
	sprite.pixel_size = 1
	stage.add_child(sprite)
	sprite.wait_for_frame()
	return sprite


## Partly clear pixels depend on whether the renderer blends in linear light, so only the others are compared.
## In 3D, Godot's OpenGL renderer approximates sRGB, which takes up to 7 levels off dark colours.
func same_where_solid(got: Image, wanted: Image, what: String) -> void:
	got.convert(Image.FORMAT_RGBA8)
	same_pixels(got, mapped(wanted, func(color: Color, at: Vector2i) -> Color:
		return Color(color, 1) if color.a in [0.0, 1.0] else got.get_pixelv(at)), what, 8)


func test_it_stands_on_its_pivot() -> void:
	var sprite := add_standing("walker")
	equal(sprite.get_aabb(), AABB(Vector3(-10, -10, 0), Vector3(48, 40, 0)))
	same_where_solid(await photograph(stage), exported("walker", 0), "the first frame")
	sprite.frame = 7
	sprite.flip_h = true
	sprite.position.x = 28
	sprite.wait_for_frame()
	var wanted := exported("walker", 7)
	wanted.flip_x()
	same_where_solid(await photograph(stage), wanted, "a flipped frame")
	sprite.clip = null
	equal((await photograph(stage)).get_pixel(24, 19), Color.BLACK)


func test_it_is_recoloured_and_filled() -> void:
	var sprite := add_standing("badge")
	sprite.set_slot_texture("face", load("res://clips/face.png"))
	sprite.texture_filter = BaseMaterial3D.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	same_where_solid(await photograph(stage), exported("badge", 0, "-filled"), "the slot")
	sprite.set_mask_color("team", Color.BLUE)
	var got := (await photograph(stage)).get_pixel(18, 27)
	check(got.b > 0.15 and got.r + got.g < 0.05, "the team's colour is %s" % got)


func test_normals_face_a_lamp_however_it_is_flipped() -> void:
	var sprite := add_standing("dome")
	sprite.shaded = true
	var lamp := DirectionalLight3D.new()
	stage.add_child(lamp)
	lamp.look_at_from_position(Vector3(1, 1, 1), Vector3.ZERO)
	for flips in 4:
		sprite.flip_h = flips & 1
		sprite.flip_v = flips & 2
		var got := await photograph(stage)
		var middle := got.get_pixel(24, 20).r
		check(got.get_pixel(19, 20).r < middle - 0.1 and got.get_pixel(24, 25).r < middle - 0.1,
				"with flips %d, the left and the bottom are not darker" % flips)


func test_it_keeps_its_glow_even_in_fog_and_fades_it() -> void:
	var sprite := add_standing("light")
	var air := stage.get_camera_3d().environment
	air.fog_enabled = true
	air.fog_density = 0.5
	air.fog_sky_affect = 0
	same_where_solid(await photograph(stage), exported("light", 0), "light")
	sprite.modulate.a = 0
	equal((await photograph(stage)).get_pixel(14, 17), Color.BLACK)
