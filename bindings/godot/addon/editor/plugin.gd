@tool
extends EditorPlugin
## The addon's part of the editor. The extension starts it, so there is nothing to enable.

const Dropping := preload("dropping.gd")
const Picking := preload("picking.gd")
const Preview := preload("preview.gd")

var inspector := Inspector.new()
var gizmos := Picking.Gizmos.new()


class Inspector:
	extends EditorInspectorPlugin

	func _can_handle(object: Object) -> bool:
		return object is VSpriteClip

	func _parse_begin(object: Object) -> void:
		add_custom_control(Preview.new(object))


func _init() -> void:
	add_child(Dropping.new())
	add_child(Picking.new())


func _enter_tree() -> void:
	add_inspector_plugin(inspector)
	add_node_3d_gizmo_plugin(gizmos)


func _exit_tree() -> void:
	remove_node_3d_gizmo_plugin(gizmos)
	remove_inspector_plugin(inspector)
