@tool
extends "../suite.gd"
## Windows lets nobody replace a file that is open. Linux lists those that are.


func test_the_editor_keeps_no_streamed_file_open() -> void:
	var sprite := add_sprite("large")
	sprite.frame = 480
	check(sprite.wait_for_frame(), "the frame did not come")
	var descriptors := DirAccess.open("/proc/self/fd")
	var is_open := true
	for i in 50: # It may still be reading ahead.
		is_open = is_open and range(1024).any(func(number: int) -> bool:
			return descriptors.read_link(str(number)).ends_with("large.webm"))
		await steps(int(is_open))
	check(not is_open, "it is open")
