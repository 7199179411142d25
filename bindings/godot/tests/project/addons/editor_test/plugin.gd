@tool
extends EditorPlugin


func _enter_tree() -> void:
	if Array(OS.get_cmdline_user_args()).any(func(suite: String) -> bool: return suite.begins_with("editor")):
		add_child(load("res://runner.gd").new())
