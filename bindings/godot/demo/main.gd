extends Node2D

@onready var dragon: VSprite2D = $Dragon
@onready var critter: VSprite2D = $Critter
@onready var spell: VSprite2D = $Spell
@onready var box: Node3D = $Inset/World/Box


func _ready() -> void:
	$Pause.grab_focus()
	dragon.keep_ready("attack")
	attack()


func _process(delta: float) -> void:
	box.rotate_y(delta)
	var is_pointed_at := dragon.is_pixel_opaque(dragon.get_local_mouse_position())
	dragon.modulate = Color(1.3, 1.3, 1.3) if is_pointed_at else Color.WHITE


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		if dragon.is_pixel_opaque(dragon.get_local_mouse_position()):
			attack()


func attack() -> void:
	dragon.play("attack")
	dragon.clear_queue()
	dragon.queue("idle")


func _on_dragon_frame_event(event: StringName) -> void:
	if event == "strike":
		spell.stop()
		spell.play()
		spell.show()
		critter.modulate = Color.RED
		create_tween().tween_property(critter, "modulate", Color.WHITE, 1.0)


func _on_pause_toggled(is_on: bool) -> void:
	get_tree().paused = is_on
