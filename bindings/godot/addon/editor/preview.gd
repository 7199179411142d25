@tool
extends VBoxContainer
## A clip in the inspector: its picture with the pivot, the points and the slots, each animation with its events, a
## switch for each mask, and its subtitles.

const HEIGHT := 200

var clip: VSpriteClip
var sprite := VSprite2D.new()
var stage := TextureRect.new()
var marks := Control.new()
var play := Button.new()
var animations := OptionButton.new()
var slider := HSlider.new()
var events := HFlowContainer.new()
var masks := HFlowContainer.new()
var languages := OptionButton.new()
var subtitle := Label.new()
var facts := Label.new()


func _init(shown: VSpriteClip = null) -> void:
	clip = shown
	sprite.clip = clip
	sprite.centered = false
	sprite.frame_changed.connect(show_frame)
	sprite.animation_finished.connect(set_playing.bind(false))
	sprite.draw.connect(marks.queue_redraw)
	stage.custom_minimum_size.y = HEIGHT * EditorInterface.get_editor_scale()
	stage.texture = EditorInterface.get_editor_theme().get_icon("Checkerboard", "EditorIcons")
	stage.stretch_mode = TextureRect.STRETCH_TILE
	stage.resized.connect(fit)
	stage.add_child(sprite)
	stage.add_child(marks)
	marks.draw.connect(draw_marks)

	play.toggle_mode = true
	play.tooltip_text = "Play"
	play.toggled.connect(set_playing)
	animations.fit_to_longest_item = false
	animations.size_flags_horizontal = SIZE_EXPAND_FILL
	animations.item_selected.connect(choose)
	slider.value_changed.connect(go_to)
	facts.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	subtitle.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	subtitle.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	sprite.subtitle_changed.connect(subtitle.set_text)
	sprite.slot_label_settings = LabelSettings.new()
	sprite.slot_label_settings.outline_size = 3
	sprite.slot_label_settings.outline_color = Color.BLACK
	languages.item_selected.connect(func(index: int) -> void: sprite.subtitle_language = languages.get_item_text(index))
	var bar := HBoxContainer.new()
	bar.add_child(play)
	bar.add_child(animations)
	bar.add_child(languages)
	for part: Control in [stage, bar, slider, events, masks, subtitle, facts]:
		add_child(part)
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED


func _ready() -> void:
	clip.changed.connect(reload)
	reload()


func reload() -> void:
	sprite.clip = null
	sprite.clip = clip
	animations.clear()
	for animation in clip.get_animation_names():
		animations.add_item(animation)
	visible = animations.item_count > 0
	if visible:
		fit()
		set_playing(false)
		choose(0)
		show_look()
		list_languages()


func show_look() -> void:
	var shade := GradientTexture1D.new()
	shade.gradient = Gradient.new()
	shade.gradient.colors = [Color(0.2, 0.5, 1, 0.5), Color(1, 0.3, 0.8, 0.5)]
	for slot in clip.get_slot_names():
		sprite.set_slot_texture(slot, shade)
		sprite.set_slot_text(slot, slot)
	for old in masks.get_children():
		old.free()
	for mask in clip.get_mask_names():
		var button := CheckBox.new()
		button.text = mask
		button.tooltip_text = "Show this mask"
		var color := Color.MAGENTA if masks.get_child_count() == 0 else Color.GREEN
		button.toggled.connect(func(is_on: bool) -> void: sprite.set_mask_color(mask, Color(color, int(is_on))))
		button.toggled.emit(false)
		masks.add_child(button)


func list_languages() -> void:
	languages.clear()
	for track: Dictionary in clip.get_subtitle_tracks():
		languages.add_item(track.language + (":" + track.name if track.name else ""))
	languages.visible = languages.item_count > 0
	subtitle.visible = languages.visible
	if languages.visible:
		languages.item_selected.emit(0)


func fit() -> void:
	var canvas := sprite.get_rect().size.max(Vector2.ONE)
	sprite.scale = Vector2.ONE * minf(stage.size.x / canvas.x, stage.size.y / canvas.y)
	sprite.position = (stage.size - canvas * sprite.scale) / 2
	marks.queue_redraw()


func set_playing(should_play: bool) -> void:
	sprite.playing = should_play
	play.set_pressed_no_signal(should_play)
	play.icon = get_theme_icon("Pause" if should_play else "Play", "EditorIcons")


func choose(index: int) -> void:
	animations.select(index)
	sprite.animation = animations.get_item_text(index)
	slider.set_value_no_signal(0)
	slider.max_value = clip.get_frame_count(sprite.animation) - 1
	for old in events.get_children():
		old.free()
	for event: Dictionary in clip.get_events(sprite.animation):
		var button := Button.new()
		button.text = "%s at %d" % [event.name, event.frame]
		button.toggle_mode = true
		button.set_meta("frame", event.frame)
		button.pressed.connect(go_to.bind(event.frame))
		events.add_child(button)
	show_frame()


func go_to(frame: float) -> void:
	set_playing(false)
	sprite.frame = int(frame)
	show_frame()


func show_frame() -> void:
	slider.set_value_no_signal(sprite.frame)
	for button: Button in events.get_children():
		button.set_pressed_no_signal(button.get_meta("frame") == sprite.frame)
	var length := clip.get_length(sprite.animation)
	facts.text = "Frame %d of %d, %.2f s, %dx%d" % [sprite.frame, slider.max_value + 1, length, clip.get_size().x,
			clip.get_size().y]
	var loops := clip.get_loop_count(sprite.animation)
	facts.text += {-1: ", loops", 0: "", 1: ", plays once"}.get(loops, ", plays %d times" % loops)
	for track: Dictionary in clip.get_audio_tracks():
		facts.text += ", sound (%s)" % track.language


func draw_marks() -> void:
	mark("pivot", clip.get_pivot() * sprite.get_rect().size / clip.get_size().max(Vector2.ONE))
	for point in clip.get_point_names():
		if sprite.has_point(point, true):
			mark(point, sprite.get_point(point, true))


func mark(label: String, at: Vector2) -> void:
	var unit := 3 * EditorInterface.get_editor_scale()
	var font := get_theme_default_font()
	var font_size := get_theme_default_font_size()
	at = sprite.transform * at
	marks.draw_circle(at, unit + 1, Color.BLACK)
	marks.draw_circle(at, unit, Color.YELLOW)
	at += Vector2(2 * unit, -unit)
	marks.draw_string_outline(font, at, label, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, int(unit) + 1, Color.BLACK)
	marks.draw_string(font, at, label, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, Color.YELLOW)
