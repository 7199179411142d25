extends "../suite.gd"
## What reaches a bus, in real time. The clip's tracks are 440 Hz in English and 880 Hz in Japanese.

var capture := AudioEffectCapture.new()


func _ready() -> void:
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Voices")
	capture.buffer_length = 10
	AudioServer.add_bus_effect(1, capture)


func _exit_tree() -> void:
	AudioServer.remove_bus(1)


func add_voice() -> VSprite2D:
	var sprite := add_sprite("voice")
	sprite.bus = "Voices"
	sprite.play()
	return sprite


## The pitch and the peak of a fifth of a second, after as long again.
func hear() -> Vector2:
	var count := int(AudioServer.get_mix_rate() / 5)
	var deadline := Time.get_ticks_msec() + 2000
	capture.clear_buffer()
	while capture.get_frames_available() < 2 * count and Time.get_ticks_msec() < deadline:
		await steps(1)
	var samples := capture.get_buffer(mini(capture.get_frames_available(), 2 * count)).slice(count)
	var result := Vector2.ZERO
	for i in range(1, samples.size()):
		result.x += 5 * int(samples[i - 1].x < 0 and samples[i].x >= 0)
		result.y = maxf(result.y, samples[i].x)
	return result


func expect_pitch(hertz: int) -> float:
	var got := await hear()
	check(absf(got.x - hertz) <= hertz * 0.08 and got.y > 0.02, "wanted %d Hz, and heard %s" % [hertz, got])
	return got.y


func expect_silence(why: String) -> void:
	check((await hear()).y < 0.0001, "there is sound " + why)


func test_it_plays_on_its_bus_at_its_volume() -> void:
	var sprite := add_voice()
	var loud := await expect_pitch(440)
	sprite.volume_db = -6
	check(absf(await expect_pitch(440) / loud - 0.5) < 0.05, "6 dB less is not half")
	var copy := sprite.duplicate()
	equal([sprite.get_child_count(), copy.get_child_count(true)], [0, 0])
	copy.free()


func test_it_switches_language_in_play() -> void:
	var sprite := add_voice()
	sprite.sync_to_audio = true
	equal(sprite.clip.get_audio_tracks().map(func(track: Dictionary) -> String: return track.language),
			["eng", "jpn"])
	await expect_pitch(440)
	sprite.audio_track = sprite.clip.find_audio_track("jpn")
	await expect_pitch(880)


func test_it_stops_with_the_sprite_and_the_tree() -> void:
	var sprite := add_voice()
	await expect_pitch(440)
	sprite.pause()
	await expect_silence("while the sprite is paused")
	sprite.play()
	get_tree().paused = true
	await expect_silence("while the tree is paused")
	get_tree().paused = false
	remove_child(sprite)
	await expect_silence("outside the tree")
	add_child(sprite)
	await expect_pitch(440)
	sprite.free()
	await expect_silence("after the sprite has gone")


func test_a_taken_stream_plays_elsewhere_through_a_change_of_clip() -> void:
	var sprite := add_voice()
	await steps(2)
	var player := AudioStreamPlayer.new()
	player.stream = sprite.take_audio_stream()
	player.bus = "Voices"
	add_child(player)
	await expect_silence("from the sprite's own player")
	player.play()
	sprite.clip = WALKER
	sprite.clip = clip("voice")
	sprite.play()
	await expect_pitch(440)


func test_a_taken_stream_follows_its_players_pitch_and_keeps_time() -> void:
	var sprite := add_voice()
	var player := AudioStreamPlayer.new()
	player.stream = sprite.take_audio_stream()
	player.bus = "Voices"
	add_child(player)
	player.play()
	for pitch: float in [2.0, 0.5]:
		player.pitch_scale = pitch
		await expect_pitch(int(440 * pitch))
	equal(sprite.get_playing_speed(), 1.0)
