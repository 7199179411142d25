extends "../suite.gd"
## Sprites that share a playhead. The two clips differ in which frames they have decoded.


func add_layer(leader: VSprite2D, file := "skin") -> VSprite2D:
	var layer := add_sprite(file, leader)
	layer.layer_of = ^".."
	return layer


## The frame on show, told by the point that moves at frame 6.
func shown(sprite: VSprite2D) -> Array:
	return [sprite.animation, sprite.frame, sprite.is_playing(), sprite.get_point("hand", true)]


func test_layers_show_the_same_frame_through_jumps_and_skins() -> void:
	var body := add_sprite()
	body.clip = WALKER.duplicate()
	var armour := add_layer(body)
	armour.speed_scale = 3
	listen(body)
	armour.play("attack")
	body.wait_for_frame()
	for i in 40:
		await steps(1)
		if i % 7 == 6:
			body.frame = i % 6
		if i == 20:
			armour.clip = WALKER
		if i == 30:
			body.clip = clip("skin")
		if i in [20, 30]:
			body.wait_for_frame()
		equal(shown(armour), shown(body))
	equal([heard.slice(0, 2), body.get_playing_speed()], [["changed attack", "wind_up"], 1.0])


func test_a_saved_scene_joins_its_layers() -> void:
	var body := add_sprite()
	body.autoplay = "attack"
	add_layer(body).owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	var copy: VSprite2D = scene.instantiate()
	add_child(copy)
	await steps(4)
	equal([copy.get_child(0).animation, copy.get_child(0).frame], [&"attack", 2])


func test_a_layer_plays_on_when_its_leader_goes() -> void:
	var body := add_sprite()
	var armour := add_sprite("skin")
	armour.layer_of = armour.get_path_to(body)
	body.play("attack")
	await steps(2)
	body.free()
	listen(armour)
	await steps(6)
	equal([armour.animation, armour.frame, heard], [&"attack", 4, ["strike"]])


func test_what_cannot_be_a_layer_says_why() -> void:
	var layer := add_layer(add_sprite(), "damaged")
	await steps(2)
	expect_error("as many frames")
	for path: NodePath in [^".", ^"Nobody", ^"../.."]:
		layer.layer_of = path
		await steps(2)
		equal(errors.size(), 1)
		expect_error("no other sprite")
