extends "../suite.gd"
## The clip has a cue over frames 0 to 2, and another from 6 to its end.

const FIRST := "Look [b]out[/b] & duck"


func hear(source: Object) -> void:
	source.connect("subtitle_changed", func(text: String) -> void: heard.append(text))


func test_the_signal_follows_play_loops_seeks_and_the_clip() -> void:
	var sprite := add_sprite("badge")
	sprite.subtitle_language = "en"
	hear(sprite)
	sprite.play()
	await steps(26)
	equal(heard, [FIRST, "", "Two\nlines", FIRST])
	sprite.pause()
	var state := sprite.save_state()
	sprite.seek(0.3)
	equal([sprite.get_subtitle(), sprite.get_subtitle("ja"), sprite.get_subtitle("de")], ["Two\nlines", "二行", ""])
	sprite.restore_state(state)
	sprite.subtitle_language = "ja"
	await steps(1)
	sprite.clip = null
	await steps(1)
	equal(heard.slice(4), ["危ない", ""])


func test_the_language_is_the_games_if_the_clip_has_it() -> void:
	var texture := VSpriteTexture.new()
	texture.clip = clip("badge")
	var locale := TranslationServer.get_locale()
	for each: String in ["ja_JP", "de"]:
		TranslationServer.set_locale(each)
		heard.append(texture.get_subtitle())
	TranslationServer.set_locale(locale)
	equal(heard, ["危ない", FIRST])
	equal([texture.clip.get_subtitle_tracks().size(), texture.clip.find_subtitle_track("ja")], [2, 1])


func test_a_sprite_that_waits_outside_the_tree_keeps_its_first_subtitle() -> void:
	var sprite := VSprite3D.new()
	sprite.clip = clip("badge")
	sprite.subtitle_language = "ja"
	await steps(2)
	add_child(sprite)
	hear(sprite)
	await steps(1)
	equal(heard, ["危ない"])


func test_a_video_has_them_only_while_it_plays() -> void:
	var stream := VSpriteVideoStream.new()
	stream.clip = clip("badge")
	stream.subtitle_language = "ja"
	hear(stream)
	var player := VideoStreamPlayer.new()
	player.stream = stream
	add_child(player)
	await steps(2)
	equal(heard, [])
	player.play()
	await player.finished
	await steps(2)
	equal(heard, ["危ない", "", "二行", ""])
