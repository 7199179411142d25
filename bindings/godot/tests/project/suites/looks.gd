extends "../suite.gd"
## Masks and slots as properties, and in hit tests.

const FACE := preload("res://clips/face.png")


func edited(object: Object) -> Array:
	return object.get_property_list().filter(func(property: Dictionary) -> bool:
		return "/" in property.name and property.usage & PROPERTY_USAGE_EDITOR
	).map(func(property: Dictionary) -> String: return property.name)


func test_the_inspector_has_the_clips_masks_and_slots() -> void:
	var sprite := add_sprite("badge")
	equal([sprite.clip.get_mask_names(), sprite.clip.get_slot_names()],
			[PackedStringArray(["team", "cover"]), PackedStringArray(["face", "name"])])
	equal(edited(sprite), ["mask_colors/team", "mask_colors/cover", "slot_textures/face", "slot_texts/face",
			"slot_textures/name", "slot_texts/name"])
	equal(edited(add_sprite("dome")), [])


func test_a_look_is_saved_even_while_the_clip_lacks_it() -> void:
	var sprite := add_sprite("badge")
	sprite.set_mask_color("team", Color.RED)
	sprite.set_slot_texture("face", FACE)
	sprite.set_slot_text("name", "Zoë \"Z\"")
	sprite.clip = WALKER
	var scene := PackedScene.new()
	scene.pack(sprite)
	ResourceSaver.save(scene, "user://look.tscn")
	for copy: VSprite2D in [load("user://look.tscn").instantiate(), sprite.duplicate()]:
		add_child(copy)
		equal([copy.get_mask_color("team"), copy.get("mask_colors/cover"), copy.get_slot_texture("face"),
				copy.get_slot_text("name")], [Color.RED, null, FACE, "Zoë \"Z\""])


func test_a_colour_and_a_text_are_keyed_and_tweened() -> void:
	var sprite := add_sprite("badge")
	var animation := Animation.new()
	for keys: Array in [["mask_colors/team", Color.RED, Color.BLUE], ["slot_texts/name", "Ada", "Ada"]]:
		var track := animation.add_track(Animation.TYPE_VALUE)
		animation.track_set_path(track, ".:" + keys[0])
		animation.track_insert_key(track, 0, keys[1])
		animation.track_insert_key(track, 1, keys[2])
	animation.value_track_set_update_mode(1, Animation.UPDATE_DISCRETE)
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("turn", animation)
	sprite.add_child(player)
	player.play("turn")
	player.seek(0.5, true)
	equal([sprite.get_mask_color("team"), sprite.get_slot_text("name")], [Color(0.5, 0, 0.5), "Ada"])
	player.free()
	await create_tween().tween_property(sprite, "mask_colors/team", Color.GREEN, 0.1).finished
	equal(sprite.get_mask_color("team"), Color.GREEN)


func test_a_hit_test_gives_a_masks_value_and_finds_a_picture() -> void:
	var sprite := add_sprite("badge")
	sprite.flip_h = true
	sprite.wait_for_frame()
	var team := exported("badge", 0, "-team")
	for x: int in [6, 11, 20]:
		var got := sprite.get_mask("team", Vector2(47.5 - x, 19.5))
		check(absf(got - team.get_pixel(x, 19).r) < 0.04, "at %d the mask is %s" % [x, got])
	equal(sprite.is_pixel_opaque(Vector2(48 - 30, 22)), false)
	sprite.set_slot_texture("face", FACE)
	sprite.wait_for_frame()
	equal(sprite.is_pixel_opaque(Vector2(48 - 30, 22)), true)


func test_a_wrong_name_or_type_is_an_error_that_changes_nothing() -> void:
	var sprite := add_sprite("badge")
	sprite.set_mask_color("taem", Color.RED)
	expect_error("no mask named \"taem\"; it has team, cover")
	equal(sprite.get_mask("taem", Vector2(14, 19)), 0.0)
	expect_error("no mask named")
	sprite.set_slot_text("title", "Ada")
	expect_error("no slot named \"title\"; it has face, name")
	sprite.set("slot_textures/face", Gradient.new())
	expect_error("a Gradient is no Texture2D")
	equal([sprite.get("mask_colors/taem"), sprite.get_slot_text("title"), sprite.get_slot_texture("face") == null], [null, "", true])


func test_one_texture_may_fill_two_slots_and_outlive_its_sprite() -> void:
	var sprite := add_sprite("badge")
	var texture := GradientTexture2D.new()
	for slot: String in ["face", "name"]:
		sprite.set_slot_texture(slot, texture)
		sprite.set_slot_text(slot, "Ada")
	sprite.set_slot_texture("face", null)
	await steps(1)
	equal(texture.changed.get_connections().size(), 1)
	sprite.free()
	equal([texture.changed.get_connections().size(), texture.get_reference_count()], [0, 1])
