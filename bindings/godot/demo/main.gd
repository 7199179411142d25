extends Node2D
## A small battle. The player commands the dragon, and the golem answers each blow.

const Fighter := preload("fighter.gd")

@onready var dragon: Fighter = $Dragon
@onready var golem: Fighter = $Golem
@onready var spell: VSprite2D = $Spell
@onready var message: Label = $Hud/Message


func _ready() -> void:
	$Hud/Attack.grab_focus()


func _process(delta: float) -> void:
	$Hud/Inset/World/Orbit.rotate_y(delta / 2)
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
