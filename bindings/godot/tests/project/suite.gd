@tool
extends Node
## What every suite extends. Each test gets one of its own, which is freed with its children.

const WALKER := preload("res://clips/walker.webm")

var problems: Array[String] = []
var errors: Array[String] ## What Godot has printed as errors. Any that are left fail the test.
var checks := 0
var heard: Array[String] = []


func check(is_true: bool, what: String) -> void:
	checks += 1
	if not is_true:
		problems.append(what)


func equal(got: Variant, wanted: Variant) -> void:
	check(got == wanted, "check %d: got %s, wanted %s" % [checks + 1, got, wanted])


func expect_error(words: String) -> void:
	check(words in " ".join(errors), "no error has '%s' in it: %s" % [words, errors])
	errors.clear()


func steps(count: int) -> void:
	for i in count:
		await get_tree().process_frame


func clip(file: String) -> VSpriteClip:
	return load("res://clips/%s.webm" % file)


func add_sprite(file := "walker", parent: Node = self) -> VSprite2D:
	var sprite := VSprite2D.new()
	sprite.clip = clip(file)
	sprite.centered = false
	parent.add_child(sprite)
	return sprite


## Notes a sprite's signals in `heard`.
func listen(sprite: VSprite2D) -> void:
	for what: String in ["changed", "finished", "looped"]:
		sprite.connect("animation_" + what, func() -> void: heard.append(what + " " + sprite.animation))
	sprite.frame_event.connect(func(event: StringName) -> void: heard.append(String(event)))


## Drawing on it gives premultiplied colour, as `vsprite export` does.
func add_stage(size := Vector2(48, 40)) -> SubViewport:
	var stage := SubViewport.new()
	stage.size = size.max(Vector2(2, 2))
	stage.transparent_bg = true
	stage.own_world_3d = true
	stage.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(stage)
	return stage


## What the next frame draws.
func photograph(stage: Viewport) -> Image:
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	return stage.get_texture().get_image()


## A `part` is "-filled", or "-" and a mask's name.
func exported(file: String, frame: int, part := "") -> Image:
	var size := Vector2i(clip(file).get_size())
	var is_mask := part not in ["", "-filled"]
	var length := size.x * size.y * (1 if is_mask else 4)
	var source := FileAccess.open("res://clips/%s%s.rgba" % [file, part], FileAccess.READ)
	source.seek(frame * length)
	return Image.create_from_data(size.x, size.y, false, Image.FORMAT_R8 if is_mask else Image.FORMAT_RGBA8,
			source.get_buffer(length))


## A copy in which `change` has given each pixel from its colour and position.
func mapped(image: Image, change: Callable) -> Image:
	var result: Image = image.duplicate()
	for y in image.get_height():
		for x in image.get_width():
			result.set_pixel(x, y, change.call(image.get_pixel(x, y), Vector2i(x, y)))
	return result


## Each channel must be within `levels` of 255.
func same_pixels(got: Image, wanted: Image, what: String, levels := 2) -> void:
	got = got.get_region(Rect2i(Vector2i.ZERO, wanted.get_size()))
	got.convert(Image.FORMAT_RGBA8)
	var ours := got.get_data()
	var theirs := wanted.get_data()
	var worst := 0
	for i in theirs.size():
		worst = maxi(worst, absi(ours[i] - theirs[i]))
	check(worst <= levels and theirs.count(0) < theirs.size(), "%s is off by %d levels" % [what, worst])


func shader_material(code: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = code
	return material
