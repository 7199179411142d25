extends "../suite.gd"
## VSpriteVideoStream in Godot's own VideoStreamPlayer. The clip lasts 24 steps.


func add_player(parent: Node = self) -> VideoStreamPlayer:
	var stream := VSpriteVideoStream.new()
	stream.clip = WALKER
	var player := VideoStreamPlayer.new()
	player.stream = stream
	player.finished.connect(func() -> void: heard.append("finished"))
	parent.add_child(player)
	return player


func test_it_shows_a_frame_with_its_alpha() -> void:
	var stage := add_stage()
	var player := add_player(stage)
	player.stream_position = 0.21
	player.get_video_texture().call("wait_for_frame")
	same_pixels(await photograph(stage), exported("walker", 5), "the video")
	equal([player.size, player.get_stream_length()], [Vector2(48, 40), 0.48])


func test_it_plays_to_the_end_with_its_events_and_again() -> void:
	var player := add_player()
	player.get_video_texture().connect("frame_event", func(event: StringName) -> void: heard.append(String(event)))
	for i in 2:
		heard.clear()
		player.play()
		await steps(22)
		equal(player.is_playing(), true)
		await steps(6)
		equal([heard, player.is_playing()], [["wind_up", "strike", "finished"], false])


func test_it_follows_the_pause_the_speed_and_the_loop() -> void:
	var player := add_player()
	player.speed_scale = 2
	player.loop = true
	player.play()
	await steps(8)
	player.paused = true
	var position := player.stream_position
	check(position > 0.23 and position < 0.33, "at double speed it came to %s s" % position)
	await steps(4)
	equal(player.stream_position, position)
	player.paused = false
	await steps(10)
	equal([heard, player.is_playing(), player.stream_position < position], [[], true, true])


func test_it_takes_a_file_or_nothing() -> void:
	var player := add_player()
	player.stream = VSpriteVideoStream.new()
	player.play()
	await steps(2)
	equal(player.is_playing(), false)
	player.stream.file = "res://clips/walker.webm"
	equal(player.get_stream_length(), 0.48)
