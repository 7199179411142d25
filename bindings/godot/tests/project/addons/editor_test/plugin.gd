@tool
extends EditorPlugin


func _enter_tree() -> void:
	if "editor" in OS.get_cmdline_user_args():
		add_child(load("res://runner.gd").new())
