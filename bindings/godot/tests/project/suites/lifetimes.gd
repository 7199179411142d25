extends "../suite.gd"
## Objects may go in any order, at any time, on any thread.


func test_a_sprite_may_be_freed_in_its_own_signals() -> void:
	for signal_name: String in ["frame_event", "frame_changed", "animation_finished", "animation_changed"]:
		for how: String in ["queue_free", "free"]:
			var sprite := add_sprite()
			sprite.play("attack", 20.0)
			sprite.queue("idle")
			var id := sprite.get_instance_id()
			sprite.connect(signal_name, func(_event := &"") -> void: instance_from_id(id).call(how))
			await steps(5)
			# A debug build refuses to free any object in its own signal. An exported game does it, and complains.
			if how == "free" and OS.is_debug_build():
				sprite.free()
				expect_error("locked")
			elif how == "free":
				expect_error("while a signal is being emitted")
			check(not is_instance_id_valid(id), "%s in %s left it" % [how, signal_name])


func test_a_handler_may_free_other_sprites_and_drop_its_texture() -> void:
	var crowd := [add_sprite(), add_sprite(), add_sprite()]
	var textures := [VSpriteTexture.new()]
	textures[0].clip = WALKER
	textures[0].play("attack")
	textures[0].frame_event.connect(func(_event: StringName) -> void:
		textures.clear()
		for sprite: VSprite2D in crowd:
			sprite.free())
	for sprite: VSprite2D in crowd:
		sprite.play("attack")
	await steps(3)
	equal([get_child_count(), textures], [0, []])


func test_every_order_of_letting_go_frees_everything() -> void:
	# A clip, a sprite, a texture and its audio.
	for order in orders("csta"):
		var held := {"c": clip("voice").duplicate(), "s": add_sprite(), "t": VSpriteTexture.new()}
		for key in "st":
			held[key].clip = held.c
			held[key].play()
		held.a = held.t.take_audio_stream().instantiate_playback()
		var ids := held.values().map(func(object: Object) -> int: return object.get_instance_id())
		for key in order:
			await steps(1)
			if key == "s":
				held.s.free()
			held.erase(key)
			if "a" in held:
				equal(held.a.mix_audio(1.0, 64).size(), 64)
		equal(ids.filter(is_instance_id_valid), [])


func orders(letters: String) -> Array[String]:
	var result: Array[String] = []
	for first in letters:
		for rest in orders(letters.replace(first, "")):
			result.append(first + rest)
	if letters.is_empty():
		result.append("")
	return result


func test_threads_may_make_and_free_them() -> void:
	add_sprite().play()
	var task := WorkerThreadPool.add_group_task(func(_index: int) -> void:
		var sprite := VSprite2D.new()
		var texture := VSpriteTexture.new()
		sprite.clip = WALKER.duplicate()
		texture.clip = sprite.clip
		texture.play("attack")
		OS.delay_msec(2)
		sprite.free(), 40, 3)
	while not WorkerThreadPool.is_group_task_completed(task):
		await steps(1)
	equal(WorkerThreadPool.get_group_processed_element_count(task), 40)
	WorkerThreadPool.wait_for_group_task_completion(task)


func test_pictures_are_shared_and_then_given_back() -> void:
	await steps(160)
	var before := texture_bytes()
	var stage := add_stage()
	var walker := WALKER.duplicate() # A loop stays cached as long as its clip, if there is room.
	for i in 100:
		var sprite := VSprite2D.new()
		sprite.clip = walker
		stage.add_child(sprite)
		sprite.play()
	walker = null
	await steps(20)
	check(texture_bytes() - before < 20 * 48 * 40 * 7, "100 sprites took %d bytes" % (texture_bytes() - before))
	stage.free()
	await steps(160)
	equal(texture_bytes(), before)


func test_a_memory_warning_and_a_pause_free_the_cache_and_leave_sprites_whole() -> void:
	var stage := add_stage()
	var still := add_sprite("walker", stage)
	for notice: int in [NOTIFICATION_OS_MEMORY_WARNING, NOTIFICATION_APPLICATION_PAUSED]:
		var gone := add_sprite()
		gone.clip = WALKER.duplicate()
		gone.play()
		still.play()
		await steps(100)
		still.pause()
		gone.hide()
		await steps(3)
		var before := held_bytes()
		get_tree().notification(notice)
		check(held_bytes() < before, "notice %d freed none of %d bytes" % [notice, before])
		get_tree().notification(NOTIFICATION_OS_MEMORY_WARNING)
		get_tree().notification(NOTIFICATION_APPLICATION_RESUMED)
		same_pixels(await photograph(stage), exported("walker", still.frame), "after notice %d" % notice)
		gone.free()


func held_bytes() -> int:
	return texture_bytes() + roundi(Performance.get_custom_monitor("vsprite/memory_mib") * (1 << 20))


func texture_bytes() -> int:
	return RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TEXTURE_MEM_USED)
