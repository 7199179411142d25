extends VSprite2D
## One side of the battle. Its clip has "idle", "attack" and "hit", and a "strike" event where the blow lands.

signal struck
signal defeated

@export var bar: ProgressBar


func _ready() -> void:
	keep_ready("attack")
	keep_ready("hit")
	frame_event.connect(func(event: StringName) -> void:
		if event == "strike":
			struck.emit())


func can_act() -> bool:
	return animation == "idle" and bar.value > 0


func attack() -> void:
	if can_act():
		play("attack")
		queue("idle")


func take_hit(damage: int) -> void:
	play("hit")
	queue("idle")
	bar.value -= damage
	modulate = Color(1, 0.4, 0.4)
	create_tween().tween_property(self, "modulate", Color(1, 1, 1, 1 if bar.value > 0 else 0), 0.6)
	if bar.value <= 0:
		defeated.emit()
