extends SceneTree
## Measures memory and frame time: godot --disable-vsync --script benchmark.gd -- ART COUNT [SECONDS]
##
## ART is a .webm, for VSprite2D; or the folder from `vsprite export --png`, for AnimatedSprite2D. The sprites each
## start on another frame, and are scaled to share the window. The game is paced at 60 frames a second, and a
## frame's time is all but the pause that does that.

const STEP_USEC := 16667
const MIB := 1048576.0


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() < 2:
		printerr("Usage: godot --disable-vsync --script benchmark.gd -- CLIP.webm|FOLDER COUNT [SECONDS]")
		quit(2)
		return
	var seconds := float(arguments[2]) if arguments.size() > 2 else 5.0
	await play_for(seconds / 5)
	var before := memory()
	var start := Time.get_ticks_usec()
	var art: Resource = load(arguments[0]) if arguments[0].ends_with(".webm") else load_sheet(arguments[0])
	if not art:
		quit(1)
		return
	var load_ms := (Time.get_ticks_usec() - start) / 1000.0
	add_sprites(art, int(arguments[1]))
	await play_for(seconds * 0.6)
	var late: int = Performance.get_custom_monitor("vsprite/late_frames")
	var times := await play_for(seconds)
	var taken := memory() - before
	times.sort()
	print("%s x %s: loads in %.0f ms; %.1f MiB of textures + %.1f in vsprite; %.1f MiB more resident;" % [
		art.get_class(), arguments[1], load_ms, taken.x, taken.y, taken.z],
		" %.2f ms a frame, %.2f at the 99th percentile; %d late" % [
		times.reduce(func(sum: float, time: float) -> float: return sum + time) / times.size(),
		times[int(times.size() * 0.99)], Performance.get_custom_monitor("vsprite/late_frames") - late])
	quit()


## Each frame is cut to its own bounds, as a packer would, and is RGBA, as Godot imports it by default.
func load_sheet(folder: String) -> SpriteFrames:
	var frames := SpriteFrames.new()
	frames.set_animation_speed("default", 24)
	for file in DirAccess.get_files_at(folder):
		var image := Image.load_from_file(folder.path_join(file))
		var used := image.get_used_rect()
		var texture := AtlasTexture.new()
		used.size = used.size.maxi(1)
		texture.atlas = ImageTexture.create_from_image(image.get_region(used))
		texture.region = Rect2(Vector2.ZERO, used.size)
		texture.margin = Rect2(used.position, image.get_size() - used.size)
		frames.add_frame("default", texture)
	return frames if frames.get_frame_count("default") > 0 else null


func add_sprites(art: Resource, count: int) -> void:
	var size: Vector2 = art.get_size() if art is VSpriteClip else art.get_frame_texture("default", 0).get_size()
	var columns := ceili(sqrt(count))
	var cell := Vector2(root.size) / columns
	for i in count:
		var sprite: Node2D = ClassDB.instantiate("VSprite2D" if art is VSpriteClip else "AnimatedSprite2D")
		sprite.set("clip" if art is VSpriteClip else "sprite_frames", art)
		sprite.centered = false
		sprite.position = cell * Vector2(i % columns, floorf(float(i) / columns))
		sprite.scale *= min(1.0, cell.x / size.x, cell.y / size.y)
		root.add_child(sprite)
		sprite.play()
		sprite.frame = i * 7 % art.get_frame_count("default")


## Returns each frame's milliseconds.
func play_for(seconds: float) -> Array[float]:
	var times: Array[float] = []
	await RenderingServer.frame_post_draw
	var end := Time.get_ticks_usec() + seconds * 1e6
	while times.is_empty() or Time.get_ticks_usec() < end:
		var start := Time.get_ticks_usec()
		await RenderingServer.frame_post_draw
		var spent := Time.get_ticks_usec() - start
		times.append(spent / 1000.0)
		OS.delay_usec(maxi(STEP_USEC - spent, 0))
	return times


## In MiB: Godot's textures, all that the library holds, and on Linux the resident set.
func memory() -> Vector3:
	var status := FileAccess.open("/proc/self/statm", FileAccess.READ)
	var resident := int(status.get_line().get_slice(" ", 1)) * 4096 if status else 0
	return Vector3(RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TEXTURE_MEM_USED) / MIB,
			Performance.get_custom_monitor("vsprite/memory_mib"), resident / MIB)
