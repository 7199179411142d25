extends VSprite2D
## A game's own script on the node, which must not get in the way of it.

var calls := {}


func _ready() -> void:
	calls["ready"] = true


func _process(_delta: float) -> void:
	calls["process"] = true


func _draw() -> void:
	calls["draw"] = true
