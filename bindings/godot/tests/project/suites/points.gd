extends "../suite.gd"
## Nodes that follow a point. The pivot is at (10, 30). The hand is at (14, 22), and from frame 6 at (30, 12), turned 30°.


func add_hand(sprite: Node, type := "VSpritePoint2D", point := "hand") -> Node:
	var hand: Node = ClassDB.instantiate(type)
	hand.point = point
	sprite.add_child(hand)
	return hand


func test_it_follows_the_picture_and_its_flips() -> void:
	var sprite := add_sprite()
	sprite.centered = true
	var hand: VSpritePoint2D = add_hand(sprite)
	equal(hand.position, Vector2(4, -8))
	sprite.frame = 6
	sprite.flip_h = true
	sprite.wait_for_frame()
	await steps(2)
	var wanted := Transform2D.FLIP_X * Transform2D(deg_to_rad(30), Vector2(20, -18))
	check(hand.transform.is_equal_approx(wanted), "it is at %s" % hand.transform)
	hand.follow_rotation = false
	equal(hand.transform, Transform2D(0, Vector2(-20, -18)))


func test_it_is_in_place_for_an_event_of_a_hidden_sprite() -> void:
	var sprite := VSprite2D.new()
	sprite.hide()
	sprite.clip = WALKER
	add_child(sprite)
	var seen := {}
	var hand: VSpritePoint2D = add_hand(sprite)
	sprite.frame_event.connect(func(event: StringName) -> void: seen[event] = hand.position)
	sprite.advance(7.5 / 25)
	equal(seen.get(&"strike"), Vector2(20, -18))


func test_a_mistyped_name_is_one_error_and_hides_it() -> void:
	var sprite := add_sprite()
	var hand: VSpritePoint2D = add_hand(sprite, "VSpritePoint2D", "hnad")
	sprite.play()
	await steps(6)
	equal([errors.size(), hand.visible], [1, false])
	expect_error("hnad")
	hand.point = "hand"
	equal(hand.visible, true)
	hand.reparent(self)
	sprite.free()
	hand.point = "foot"


func test_in_3d_it_turns_with_a_billboard() -> void:
	var stage := add_stage()
	var camera := Camera3D.new()
	camera.rotation_degrees = Vector3(-20, 90, 0)
	stage.add_child(camera)
	var sprite := VSprite3D.new()
	sprite.clip = WALKER
	sprite.pixel_size = 0.1
	sprite.frame = 6
	stage.add_child(sprite)
	var hand: VSpritePoint3D = add_hand(sprite, "VSpritePoint3D")
	check(hand.position.is_equal_approx(Vector3(2, 1.8, 0)), "it is at %s" % hand.position)
	equal(roundi(hand.rotation_degrees.z), -30)
	sprite.billboard = BaseMaterial3D.BILLBOARD_FIXED_Y
	await steps(2)
	check(hand.position.is_equal_approx(Vector3(0, 1.8, -2)), "as a billboard it is at %s" % hand.position)
