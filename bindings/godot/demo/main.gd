extends Node2D
## A small battle. The player commands the dragon, and the golem answers each blow.

const Fighter := preload("fighter.gd")

@onready var dragon: Fighter = $Dragon
@onready var golem: Fighter = $Golem
@onready var spell: VSprite2D = $Spell
@onready var message: Label = $Hud/Message
@onready var card: VSprite2D = $Hud/Card


func _ready() -> void:
	$Hud/Attack.grab_focus()
	for track: Dictionary in card.clip.get_subtitle_tracks():
		$Hud/Language.add_item(track.language)
	$Hud/Language.visible = $Hud/Language.item_count > 0
	if $Hud/Language.visible:
		$Hud/Language.select(maxi(card.clip.find_subtitle_track(TranslationServer.get_locale()), 0))


func _process(delta: float) -> void:
	$Hud/Inset/World/Orbit.rotate_y(delta / 2)
	$Sun.position = get_local_mouse_position()
	$Hud/Attack.disabled = not is_players_turn()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		if golem.is_pixel_opaque(golem.get_local_mouse_position()):
			attack()


func is_players_turn() -> bool:
	return dragon.can_act() and golem.can_act() and not spell.visible and not $Hud/Intro.is_playing()


func attack() -> void:
	if is_players_turn():
		dragon.attack()


func reveal() -> void:
	card.stop()
	card.play()
	$Hud/Attack.grab_focus()


func _on_name_changed(text: String) -> void:
	card.set_slot_text("name", text)


func _on_language_selected(index: int) -> void:
	card.subtitle_language = $Hud/Language.get_item_text(index)
	reveal()


func _on_dragon_struck() -> void:
	spell.show()
	spell.play()


func _on_spell_frame_event(event: StringName) -> void:
	if event == "strike":
		golem.take_hit(randi_range(25, 45))


func _on_spell_finished() -> void:
	spell.hide()
	golem.attack()


func _on_golem_struck() -> void:
	dragon.take_hit(randi_range(25, 45))


func _on_defeated(words: String) -> void:
	message.text = words
	await create_tween().tween_interval(3).finished
	get_tree().reload_current_scene()


func _on_pause_toggled(is_on: bool) -> void:
	get_tree().paused = is_on
