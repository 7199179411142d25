extends SceneTree
## Plays one round of the demo, as its player would.


func _initialize() -> void:
	change_scene_to_file("res://main.tscn")
	await scene_changed
	var hud := current_scene.get_node("Hud")
	await hud.get_node("Intro").finished
	hud.get_node("Name").text_changed.emit("Ada")
	hud.get_node("Name").text_submitted.emit("Ada")
	var card: VSprite2D = hud.get_node("Card")
	assert(card.get_slot_text("name") == "Ada" and card.is_playing())
	hud.get_node("Attack").pressed.emit()
	await hud.get_node("GolemHealth").value_changed
	await hud.get_node("DragonHealth").value_changed
	print("Both were hit")
	quit()
