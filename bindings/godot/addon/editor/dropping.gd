@tool
extends Node
## Makes a sprite of each clip that is dragged into the 2D or the 3D viewport.

const VIEWS_3D := 4
const FALLBACK_METRES := 5.0

var targets: Array[Control] = []


# The editor's viewports refuse files that they do not know, so they are covered while clips are dragged.
func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAG_BEGIN and clips_in(get_viewport().gui_get_drag_data()):
		cover(EditorInterface.get_editor_viewport_2d())
		for index in VIEWS_3D:
			cover(EditorInterface.get_editor_viewport_3d(index))
	elif what == NOTIFICATION_DRAG_END:
		for target in targets:
			target.queue_free()
		targets.clear()


func clips_in(data: Variant) -> Array:
	if data is not Dictionary or data.get("type") != "files":
		return []
	var files := EditorInterface.get_resource_filesystem()
	return Array(data.files).filter(func(path: String) -> bool: return files.get_file_type(path) == "VSpriteClip")


func cover(view: SubViewport) -> void:
	var frame: Control = view.get_parent()
	if not frame.is_visible_in_tree():
		return
	var target := Control.new()
	target.set_drag_forwarding(Callable(), func(_at: Vector2, _data: Variant) -> bool: return true, drop.bind(view))
	EditorInterface.get_base_control().add_child(target)
	target.global_position = frame.global_position
	target.size = frame.size
	targets.append(target)


func drop(at: Vector2, data: Variant, view: SubViewport) -> void:
	var is_2d := view == EditorInterface.get_editor_viewport_2d()
	var place: Variant = ground_under(view.get_camera_3d(), at) if not is_2d else null
	if is_2d:
		place = (view.global_canvas_transform.affine_inverse() * at).round()
	for path: String in clips_in(data):
		var clip: VSpriteClip = load(path)
		if clip:
			var sprite: Node = ClassDB.instantiate("VSprite2D" if is_2d else "VSprite3D")
			sprite.name = path.get_file().get_basename().to_pascal_case()
			sprite.clip = clip
			sprite.animation = "idle" if clip.has_animation("idle") else "default"
			sprite.autoplay = sprite.animation
			add(sprite, place)


func ground_under(camera: Camera3D, at: Vector2) -> Vector3:
	var from := camera.project_ray_origin(at)
	var way := camera.project_ray_normal(at)
	var hit: Variant = Plane.PLANE_XZ.intersects_ray(from, way)
	return hit if hit != null else camera.project_position(at, FALLBACK_METRES)


# As the editor does with a texture: beside the selected node, or with Shift under it.
func add(sprite: Node, place: Variant) -> void:
	var root := EditorInterface.get_edited_scene_root()
	if not root:
		EditorInterface.add_root_node(sprite)
		return
	var selection := EditorInterface.get_selection()
	var parent: Node = selection.get_selected_nodes().front() if selection.get_selected_nodes() else root
	if parent != root and not Input.is_key_pressed(KEY_SHIFT):
		parent = parent.get_parent()
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Add %s" % sprite.name, UndoRedo.MERGE_DISABLE, root)
	history.add_do_method(parent, "add_child", sprite, true)
	history.add_do_method(sprite, "set_owner", root)
	history.add_do_method(sprite, "set_global_position", place)
	history.add_do_reference(sprite)
	history.add_undo_method(parent, "remove_child", sprite)
	history.commit_action()
	selection.clear()
	selection.add_node(sprite)
