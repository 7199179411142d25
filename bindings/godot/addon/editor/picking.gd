@tool
extends Node
## Lets a click select a sprite by its picture.
##
## An extension cannot give the 2D editor a node's shape. So for the length of a click, each sprite owns a Sprite2D of
## its shape, which the editor takes as it does a part of an instanced scene. Locks, groups and drags then work as ever.


class Shape:
	extends Texture2D
	var sprite: VSprite2D
	var rect: Rect2

	func _get_width() -> int:
		return ceili(rect.size.x)

	func _get_height() -> int:
		return ceili(rect.size.y)

	func _is_pixel_opaque(x: int, y: int) -> bool:
		return sprite.is_pixel_opaque(rect.position + Vector2(x + 0.5, y + 0.5))

	func _draw_rect_region(_item: RID, _to: Rect2, _from: Rect2, _tint: Color, _turns: bool, _clips: bool) -> void:
		pass


class Gizmos:
	extends EditorNode3DGizmoPlugin

	func _get_gizmo_name() -> String:
		return "VSprite3D"

	func _has_gizmo(node: Node3D) -> bool:
		return node is VSprite3D

	func _redraw(gizmo: EditorNode3DGizmo) -> void:
		gizmo.clear()
		var sprite: VSprite3D = gizmo.get_node_3d()
		var rect := sprite.get_rect()
		if not rect.has_area():
			return
		# A billboard may face any way, so it gets a box.
		var box := BoxMesh.new()
		box.size = Vector3(rect.size.x, rect.size.y, rect.size.x if sprite.billboard else 0.001)
		var middle := Vector3(rect.get_center().x, rect.get_center().y, 0)
		var triangles := TriangleMesh.new()
		triangles.create_from_faces(Transform3D(Basis(), middle) * box.get_faces())
		gizmo.add_collision_triangles(triangles)


func _input(event: InputEvent) -> void:
	var view: Control = EditorInterface.get_editor_viewport_2d().get_parent()
	var root := EditorInterface.get_edited_scene_root()
	var click := event as InputEventMouseButton
	if not click or not click.pressed or click.button_index > MOUSE_BUTTON_RIGHT or not root:
		return
	if view.is_visible_in_tree() and view.get_global_rect().has_point(click.position):
		for sprite: VSprite2D in root.find_children("*", "VSprite2D", true, false):
			if sprite.owner and sprite.get_rect().has_area():
				lend_shape(sprite)


func lend_shape(sprite: VSprite2D) -> void:
	var shape := Shape.new()
	shape.sprite = sprite
	shape.rect = sprite.get_rect()
	var stand_in := Sprite2D.new()
	stand_in.texture = shape
	stand_in.centered = false
	stand_in.offset = shape.rect.position
	sprite.add_child(stand_in, false, INTERNAL_MODE_FRONT)
	stand_in.owner = sprite
	stand_in.queue_free()
