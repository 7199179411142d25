extends "../suite.gd"
## Points, boxes and hit tests. The clip's pivot is at (10, 30).


func test_points_and_boxes_follow_the_frame_and_the_flips() -> void:
	var sprite := add_sprite()
	equal([sprite.get_point("hand"), sprite.has_box("hurt")], [Vector2(14, 22), false])
	sprite.frame = 6
	sprite.centered = true
	sprite.offset = Vector2(0, 1)
	equal([sprite.get_point("hand"), sprite.get_box("hurt")], [Vector2(20, -17), Rect2(-7, -24, 17, 19)])
	equal(roundi(rad_to_deg(sprite.get_point_rotation("hand"))), 30)
	sprite.flip_h = true
	sprite.wait_for_frame()
	equal([sprite.get_point("hand", true), sprite.get_box("hurt")], [Vector2(-20, -17), Rect2(-10, -24, 17, 19)])
	equal(roundi(rad_to_deg(sprite.get_point_rotation("hand"))), 150)
	equal([sprite.has_point("foot"), sprite.get_rect()], [false, Rect2(-38, -29, 48, 40)])


func test_hit_tests_go_by_the_exported_alpha() -> void:
	var sprite := add_sprite()
	sprite.flip_h = true
	sprite.wait_for_frame()
	var wanted := exported("walker", 0)
	wanted.flip_x()
	# Of a cached frame the library keeps only a mask, which is that exact.
	same_pixels(mapped(wanted, func(color: Color, at: Vector2i) -> Color:
		return Color(color, sprite.get_alpha(Vector2(at) + Vector2(0.5, 0.5)))), wanted, "alpha", 9)
	equal(Rect2i(sprite.get_used_rect()), wanted.get_used_rect())
	equal([sprite.is_pixel_opaque(Vector2(34, 19)), sprite.is_pixel_opaque(Vector2(14, 19))], [true, false])
	equal(sprite.get_alpha(Vector2(NAN, 1e30)), 0.0)


func test_a_name_that_no_frame_has_is_an_error() -> void:
	var sprite := add_sprite()
	equal([sprite.get_box("hurt"), sprite.has_point("hnad"), errors], [Rect2(), false, []])
	for method: String in ["get_point", "get_point_rotation"]:
		sprite.call(method, "hnad")
		expect_error('no point named "hnad"; it has hand')
	sprite.get_box("hand")
	expect_error('no box named "hand"; it has hurt')
