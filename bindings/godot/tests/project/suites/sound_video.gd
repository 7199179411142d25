extends "../suite.gd"
## The sound of a VideoStreamPlayer. The clip lasts 4 s, and its tracks are tones of 440 and 880 Hz.

var capture := AudioEffectCapture.new()


func seconds(time: float) -> void:
	await get_tree().create_timer(time).timeout


## By its rising crossings of zero, in the stretches that are not silent.
func pitch() -> float:
	await seconds(0.25)
	capture.clear_buffer()
	await seconds(0.4)
	var samples := capture.get_buffer(capture.get_frames_available())
	var crossings := 0
	var loud := 0
	for i in range(1, samples.size()):
		crossings += int(samples[i - 1].x < 0 and samples[i].x >= 0)
		loud += int(samples[i].x != 0)
	return crossings * AudioServer.get_mix_rate() / maxi(loud, 1)


func test_the_player_sounds_its_track_at_its_volume() -> void:
	capture.buffer_length = 2
	AudioServer.add_bus_effect(0, capture)
	var stream := VSpriteVideoStream.new()
	stream.clip = clip("voice")
	var player := VideoStreamPlayer.new()
	player.stream = stream
	add_child(player)
	player.play()
	var heard_hz := await pitch()
	check(absf(heard_hz - 440) < 15, "the first track is at %s Hz" % heard_hz)
	player.audio_track = 1
	player.stream_position = 1
	heard_hz = await pitch()
	check(absf(heard_hz - 880) < 25, "the second track is at %s Hz" % heard_hz)
	player.volume = 0
	equal(await pitch(), 0.0)
	AudioServer.remove_bus_effect(0, AudioServer.get_bus_effect_count(0) - 1)
