extends "../suite.gd"
## Commands, time and signals. A frame of a clip lasts two steps.


func test_it_keeps_step_with_an_animated_sprite() -> void:
	var ours := add_sprite()
	var theirs := AnimatedSprite2D.new()
	theirs.sprite_frames = SpriteFrames.new()
	for animation in WALKER.get_animation_names().slice(1):
		theirs.sprite_frames.add_animation(animation)
		theirs.sprite_frames.set_animation_speed(animation, 25)
		for i in WALKER.get_frame_count(animation):
			theirs.sprite_frames.add_frame(animation, null)
	theirs.sprite_frames.set_animation_loop("défense", false)
	ours.one_shots = ["défense"]
	add_child(theirs)
	await get_tree().create_timer(0).timeout
	# Timers fire after both have moved. At this speed no step ends just between two frames, where either would be right.
	for command: Array in [
		["set_speed_scale", 0.937], ["set_animation", "idle"], ["play"], ["play", "idle"], ["pause"], ["play"],
		["play", "attack", 2.0], ["stop"], ["set_frame", 3], ["play"], ["set_animation", "idle"],
		["play_backwards", "attack"], ["pause"], ["set_frame", 99], ["play", "défense"], ["play"], ["stop"],
		["play", "attack"], ["set_frame_and_progress", 1, 0.7], ["set_frame_progress", 0.2],
	]:
		for sprite: Node2D in [ours, theirs]:
			sprite.callv(command[0], command.slice(1))
		for step in 7:
			await get_tree().create_timer(0).timeout
			if command[0] != "set_speed_scale":
				check(state(ours) == state(theirs), "%s: %s, not %s" % [command, state(ours), state(theirs)])
				check(not ours.is_playing() or absf(ours.frame_progress - theirs.frame_progress) < 0.001,
						"%s: progress %s, not %s" % [command, ours.frame_progress, theirs.frame_progress])


func state(sprite: Node2D) -> Array:
	return [sprite.animation, sprite.frame, sprite.is_playing(), snappedf(sprite.get_playing_speed(), 0.001)]


func test_signals_come_in_order_through_the_queue() -> void:
	var sprite := add_sprite()
	listen(sprite)
	sprite.play("attack")
	sprite.queue("idle")
	equal(sprite.get_queue(), PackedStringArray(["idle"]))
	await steps(21)
	equal(heard, ["changed attack", "wind_up", "strike", "finished attack", "changed idle", "looped idle"])


func test_a_one_shot_ends_on_its_last_frame_and_plays_again() -> void:
	var sprite := add_sprite()
	sprite.loop = false
	sprite.play("attack")
	await sprite.animation_finished
	equal([sprite.frame, sprite.is_playing()], [5, false])
	sprite.play()
	equal([sprite.frame, sprite.is_playing()], [0, true])
	await sprite.animation_finished
	sprite.frame = 2
	await steps(4)
	equal([sprite.frame, sprite.is_playing()], [2, false])


func test_loop_may_change_in_play() -> void:
	var sprite := add_sprite()
	sprite.play("attack")
	await steps(4)
	listen(sprite)
	sprite.loop = false
	equal(sprite.frame, 2)
	await steps(20)
	equal(heard, ["strike", "finished attack"])


func test_a_handler_may_play_something_else() -> void:
	var sprite := add_sprite()
	sprite.play("idle")
	sprite.queue("attack")
	await sprite.animation_finished
	sprite.play("défense")
	await steps(1)
	equal(sprite.animation, &"défense")


func test_the_first_frames_event_waits_for_play() -> void:
	var sprite := add_sprite()
	sprite.animation = "attack"
	listen(sprite)
	await steps(3)
	equal(heard, [])
	sprite.play()
	await steps(1)
	equal(heard, ["wind_up"])


func test_it_obeys_the_pause_and_process_modes() -> void:
	var sprites := [add_sprite(), add_sprite(), add_sprite(), add_sprite(), add_sprite()]
	for sprite: VSprite2D in sprites:
		sprite.play()
	sprites[1].process_mode = PROCESS_MODE_ALWAYS
	sprites[2].process_mode = PROCESS_MODE_WHEN_PAUSED
	sprites[3].process_mode = PROCESS_MODE_DISABLED
	remove_child(sprites[4])
	get_tree().paused = true
	await steps(4)
	get_tree().paused = false
	await steps(2)
	add_child(sprites[4])
	equal(sprites.map(func(sprite: VSprite2D) -> int: return sprite.frame), [1, 3, 2, 0, 0])
	sprites[3].process_mode = PROCESS_MODE_INHERIT
	await steps(2)
	equal([sprites[3].frame, sprites[4].frame], [1, 1])


func test_it_follows_the_time_scale() -> void:
	var sprite := add_sprite()
	sprite.play()
	for scale: float in [0.5, 0.0, 2.0]:
		sprite.seek(0.1)
		Engine.time_scale = scale
		await steps(4)
		check(absf(sprite.get_time() - 0.1 - 0.08 * scale) < 0.001, "at %s: %s" % [scale, sprite.get_time()])
	Engine.time_scale = 1


func test_a_scene_with_a_script_autoplays() -> void:
	var actor: VSprite2D = load("res://actor.tscn").instantiate()
	equal([actor.animation, actor.frame], [&"attack", 2])
	add_child(actor)
	await steps(2)
	equal([actor.animation, actor.frame, actor.calls.size()], [&"idle", 1, 3])


func test_a_duplicate_plays_by_itself() -> void:
	var sprite := add_sprite()
	sprite.animation = "attack"
	sprite.frame = 1
	sprite.flip_v = true
	var copy: VSprite2D = sprite.duplicate()
	add_child(copy)
	equal([copy.clip, copy.animation, copy.frame, copy.flip_v], [WALKER, &"attack", 1, true])
	copy.play()
	await steps(4)
	equal([sprite.frame, copy.frame], [1, 3])


func test_mistakes_are_named_and_change_nothing() -> void:
	var sprite := add_sprite()
	sprite.playback_error.connect(func(message: String) -> void: heard.append(message))
	sprite.play("idle")
	sprite.play("fly", 3.0)
	expect_error("fly")
	check("attack" in heard[0], "the message lists no animations: " + heard[0])
	equal([sprite.animation, sprite.get_playing_speed()], [&"idle", 1.0])
	sprite.set("clip", Resource.new())
	expect_error("VSpriteClip")
	sprite.clip = null
	sprite.play()
	expect_error("no clip")
	sprite.keep_ready("idle")
	expect_error("no clip")
	sprite.stop()
	sprite.frame = 3
	equal([sprite.frame, sprite.get_rect(), sprite.has_point("hand")], [0, Rect2(), false])


func test_the_inspector_offers_the_clips_animations_and_frames() -> void:
	var sprite := add_sprite()
	sprite.animation = "attack"
	var hints := {}
	for property in sprite.get_property_list():
		hints[property.name] = property.hint_string
	equal([hints.animation, hints.frame, hints.bus], ["default,idle,attack,défense", "0,5,1", "Master"])


func test_a_combo_queues_its_idle_once() -> void:
	var sprite := add_sprite()
	for i in 10:
		sprite.play("attack")
		sprite.queue("défense")
		sprite.queue("idle")
		await steps(i % 2)
	equal(sprite.get_queue(), PackedStringArray(["défense", "idle"]))
	sprite.queue("idle")
	equal(sprite.get_queue().size(), 3)


func test_advance_moves_a_sprite_at_rest_and_signals_at_once() -> void:
	var sprite := add_sprite()
	sprite.animation = "attack"
	sprite.speed_scale = 2
	listen(sprite)
	sprite.advance(0.05)
	equal([sprite.frame, heard], [2, ["wind_up"]])
	sprite.advance(0.08)
	await steps(4)
	equal([sprite.frame, sprite.is_playing(), heard], [0, false, ["wind_up", "strike", "looped attack", "wind_up"]])


func test_a_skin_keeps_the_animation_its_time_and_the_queue() -> void:
	var sprite := add_sprite()
	listen(sprite)
	sprite.play("attack", 0.5)
	sprite.queue("idle")
	await steps(5)
	var time := sprite.get_time()
	sprite.clip = clip("skin")
	equal([sprite.animation, sprite.get_time(), sprite.get_playing_speed()], [&"attack", time, 0.5])
	await steps(21)
	equal(heard, ["changed attack", "wind_up", "strike", "finished attack", "changed idle"])
	sprite.clip = clip("straight")
	equal([sprite.animation, sprite.frame, sprite.is_playing()], [&"default", 0, false])


func test_a_saved_state_plays_on_in_another_sprite() -> void:
	var first := add_sprite()
	first.play("attack", 0.5)
	first.queue("idle")
	await steps(7)
	var second := add_sprite()
	check(second.restore_state(str_to_var(var_to_str(first.save_state()))), "it was refused")
	listen(second)
	for i in 22:
		equal(state(second), state(first))
		await steps(1)
	equal(heard, ["strike", "finished attack", "changed idle"])
	for bytes: PackedByteArray in [[], first.save_state().slice(0, 20)]:
		equal([second.restore_state(bytes), state(second)], [false, state(first)])
		expect_error("state")


func test_a_segment_loops_as_it_says_unless_the_node_says_once() -> void:
	var sprite := add_sprite("badge")
	listen(sprite)
	for animation: String in ["attack", "défense", "idle"]:
		heard.append(str(sprite.clip.get_loop_count(animation)))
		sprite.play(animation)
		await steps(14)
	sprite.one_shots = ["idle"]
	await steps(14)
	equal(heard, ["1", "changed attack", "wind_up", "strike", "finished attack", "2", "changed défense", "looped défense",
			"finished défense", "-1", "changed idle", "looped idle", "finished idle"])


func test_a_new_skin_brings_its_own_loops() -> void:
	var sprite := add_sprite()
	sprite.play("attack")
	await steps(4)
	sprite.clip = clip("badge")
	equal(sprite.frame, 2)
	await steps(10)
	equal([sprite.frame, sprite.is_playing()], [5, false])
