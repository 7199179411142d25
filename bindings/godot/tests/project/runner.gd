@tool
extends Node
## Runs each test_ function of the suites that are named after "--".

const Suite := preload("suite.gd")


class Errors:
	extends Logger
	var lines: Array[String] = []
	var mutex := Mutex.new()

	func _log_error(_function: String, _file: String, _line: int, code: String, reason: String,
			_notify: bool, type: int, _traces: Array[ScriptBacktrace]) -> void:
		if type != ERROR_TYPE_WARNING:
			mutex.lock()
			lines.append(code + " " + reason)
			mutex.unlock()


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	var errors := Errors.new()
	OS.add_logger(errors)
	await get_tree().process_frame
	for file in OS.get_cmdline_user_args():
		var script: GDScript = load("res://suites/%s.gd" % file)
		for method in script.get_script_method_list():
			var test: String = method.name
			if test.begins_with("test_"):
				await run(script, file, test, errors)
	OS.remove_logger(errors)
	print("All suites have run")
	get_tree().quit()


func run(script: GDScript, file: String, test: String, errors: Errors) -> void:
	print("BEGIN ", test)
	errors.lines.clear()
	var suite: Suite = script.new()
	suite.errors = errors.lines
	add_child(suite)
	await suite.call(test)
	var problems := suite.problems
	if suite.checks == 0:
		problems.append("it checked nothing")
	suite.free()
	await get_tree().process_frame
	problems.append_array(errors.lines)
	print("FAIL " if problems else "PASS ", file, ".", test, " ", "; ".join(problems.slice(0, 4)))
