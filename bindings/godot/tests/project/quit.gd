extends SceneTree
## Quits with everything playing, and cleans nothing up. "leaking" also leaves objects that Godot never frees, and
## "loading" leaves loads under way.

static var kept := []


func _initialize() -> void:
	var how := OS.get_cmdline_user_args()[0]
	for file: String in ["walker", "light", "large", "voice", "badge"]:
		var sprite := VSprite2D.new()
		var texture := VSpriteTexture.new()
		sprite.clip = load("res://clips/%s.webm" % file)
		texture.clip = sprite.clip
		root.add_child(sprite)
		sprite.play("", 4.0)
		texture.play_backwards()
		kept.append(texture)
		var masks := VSpriteMaskTexture.new()
		masks.texture = texture
		kept.append(masks)
		for slot in sprite.clip.get_slot_names():
			sprite.set_slot_texture(slot, masks)
			texture.set_slot_text(slot, "Ada")
		if how == "leaking":
			var ring: VSpriteTexture = texture.duplicate()
			ring.set("slot_textures/face", ring)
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
