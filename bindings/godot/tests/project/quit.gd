extends SceneTree
## Quits with everything playing, and cleans nothing up. "leaking" also leaves objects that Godot never frees, and
## "loading" leaves loads under way.

static var kept := []


func _initialize() -> void:
	var how := OS.get_cmdline_user_args()[0]
	for file: String in ["walker", "light", "large", "voice"]:
		var sprite := VSprite2D.new()
		var texture := VSpriteTexture.new()
		sprite.clip = load("res://clips/%s.webm" % file)
		texture.clip = sprite.clip
		root.add_child(sprite)
		sprite.play("", 4.0)
		texture.play_backwards()
		kept.append(texture)
		if how == "leaking":
			var orphan: VSprite2D = sprite.duplicate()
			orphan.set_meta("kept", [texture, texture.take_audio_stream().instantiate_playback()])
			orphan.frame = 400
			Engine.set_meta(file, texture)
	for i in 10:
		await process_frame
	if how == "loading":
		ResourceLoader.load_threaded_request("res://clips/large.webm", "", false, ResourceLoader.CACHE_MODE_IGNORE)
	print("Quitting")
	quit()
