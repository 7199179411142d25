extends SceneTree
## Measures memory and frame time: godot --disable-vsync --script benchmark.gd -- ART COUNT [SECONDS] [vram]
##
## ART is a .webm, for VSprite2D; the folder from `vsprite export --png`, for AnimatedSprite2D, with VRAM compression
## if "vram" follows; or an .ogv with colour on the left and alpha on the right, for VideoStreamPlayer. The sprites
## each start on another frame, and are scaled to share the window. The game is paced at 60 frames a second, and a
## frame's time is all but the pause that does that.

const STEP_USEC := 16667
const MIB := 1048576.0
const FPS := 24
const SIDE_BY_SIDE := """shader_type canvas_item;
void fragment() {
	vec2 left = UV * vec2(0.5, 1.0);
	COLOR = vec4(texture(TEXTURE, left).rgb, texture(TEXTURE, left + vec2(0.5, 0.0)).g);
}"""


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() < 2:
		printerr("Usage: godot --disable-vsync --script benchmark.gd -- CLIP.webm|FOLDER|FILM.ogv COUNT [SECONDS] [vram]")
		quit(2)
		return
	var seconds := float(arguments[2]) if arguments.size() > 2 else 5.0
	var is_sheet := DirAccess.dir_exists_absolute(arguments[0])
	var imported := DirAccess.create_temp("vsprite")
	var margins: Array[Rect2] = []
	if is_sheet:
		margins = import_sheet(arguments[0], imported.get_current_dir(), "vram" in arguments)
	await play_for(seconds / 5)
	var before := memory()
	var start := Time.get_ticks_usec()
	var art: Resource = load_sheet(imported.get_current_dir(), margins) if is_sheet else load(arguments[0])
	if not art:
		quit(1)
		return
	var load_ms := (Time.get_ticks_usec() - start) / 1000.0
	add_sprites(art, int(arguments[1]))
	var first := await play_for(seconds * 1.6)
	var late: int = Performance.get_custom_monitor("vsprite/late_frames")
	var times := await play_for(seconds)
	var taken := memory() - before
	times.sort()
	print("%s x %s: loads in %.0f ms; %.1f MiB of textures + %.1f in vsprite; %.1f MiB more resident;" % [
		art.get_class(), arguments[1], load_ms, taken.x, taken.y, taken.z],
		" %.2f ms a frame, %.2f at the 99th percentile; %d late; %d draws; %.0f ms at worst as it starts" % [
		times.reduce(func(sum: float, time: float) -> float: return sum + time) / times.size(),
		times[int(times.size() * 0.99)], Performance.get_custom_monitor("vsprite/late_frames") - late,
		root.get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME), first.max()])
	quit()


## Cuts each frame to its own bounds, as a packer would, and stores it as it goes to the GPU. Returns the margins.
func import_sheet(source: String, folder: String, is_compressed: bool) -> Array[Rect2]:
	var margins: Array[Rect2] = []
	for file in DirAccess.get_files_at(source):
		var image := Image.load_from_file(source.path_join(file))
		var used := image.get_used_rect()
		used.size = (used.size.maxi(1) + Vector2i(3, 3)) / 4 * 4 if is_compressed else used.size.maxi(1)
		var cut := image.get_region(used)
		if is_compressed:
			cut.compress(Image.COMPRESS_S3TC)
		ResourceSaver.save(cut, folder.path_join("%d.res" % margins.size()))
		margins.append(Rect2(used.position, image.get_size() - used.size))
	return margins


func load_sheet(folder: String, margins: Array[Rect2]) -> SpriteFrames:
	var frames := SpriteFrames.new()
	frames.set_animation_speed("default", FPS)
	for i in margins.size():
		var texture := AtlasTexture.new()
		texture.atlas = ImageTexture.create_from_image(load(folder.path_join("%d.res" % i)))
		texture.region = Rect2(Vector2.ZERO, texture.atlas.get_size())
		texture.margin = margins[i]
		frames.add_frame("default", texture)
	return frames if margins else null


func add_sprites(art: Resource, count: int) -> void:
	var columns := ceili(sqrt(count))
	var cell := Vector2(root.size) / columns
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = SIDE_BY_SIDE
	for i in count:
		var sprite: CanvasItem
		var size: Vector2
		if art is VideoStream:
			sprite = VideoStreamPlayer.new()
			sprite.stream = art
			sprite.material = material
			sprite.loop = true
			sprite.expand = true
			root.add_child(sprite)
			sprite.play()
			sprite.stream_position = fmod(i * 7.0 / FPS, sprite.get_stream_length())
			size = sprite.get_video_texture().get_size() * Vector2(0.5, 1)
			sprite.size = size
		else:
			sprite = ClassDB.instantiate("VSprite2D" if art is VSpriteClip else "AnimatedSprite2D")
			sprite.set("clip" if art is VSpriteClip else "sprite_frames", art)
			sprite.centered = false
			root.add_child(sprite)
			sprite.play()
			sprite.frame = i * 7 % art.get_frame_count("default")
			size = art.get_size() if art is VSpriteClip else art.get_frame_texture("default", 0).get_size()
		sprite.position = cell * Vector2(i % columns, floorf(float(i) / columns))
		sprite.scale *= min(1.0, cell.x / size.x, cell.y / size.y)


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
