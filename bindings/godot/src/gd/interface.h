// The part of Godot's C interface that the binding uses.
#pragma once

#include <gdextension_interface.h>

// Godot's own name for it breaks the pattern.
using GDExtensionInterfaceEditorHelpLoadXml = GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars;

// Each function's name, and its type after "GDExtensionInterface".
#define GD_FUNCTIONS(F)                                                                                      \
    F(callable_custom_create2, CallableCustomCreate2)                                                        \
    F(classdb_construct_object2, ClassdbConstructObject2)                                                    \
    F(classdb_get_method_bind, ClassdbGetMethodBind)                                                         \
    F(classdb_register_extension_class5, ClassdbRegisterExtensionClass5)                                     \
    F(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)                          \
    F(classdb_register_extension_class_property, ClassdbRegisterExtensionClassProperty)                      \
    F(classdb_register_extension_class_property_group, ClassdbRegisterExtensionClassPropertyGroup)           \
    F(classdb_register_extension_class_signal, ClassdbRegisterExtensionClassSignal)                          \
    F(editor_add_plugin, EditorAddPlugin)                                                                    \
    F(editor_help_load_xml_from_utf8_chars, EditorHelpLoadXml)                                               \
    F(editor_remove_plugin, EditorRemovePlugin)                                                              \
    F(get_library_path, GetLibraryPath)                                                                      \
    F(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                                      \
    F(get_variant_to_type_constructor, GetVariantToTypeConstructor)                                          \
    F(global_get_singleton, GlobalGetSingleton)                                                              \
    F(image_ptrw, ImagePtrw)                                                                                 \
    F(object_get_instance_from_id, ObjectGetInstanceFromId)                                                  \
    F(object_get_instance_id, ObjectGetInstanceId)                                                           \
    F(object_method_bind_ptrcall, ObjectMethodBindPtrcall)                                                   \
    F(object_set_instance, ObjectSetInstance)                                                                \
    F(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst)                             \
    F(packed_float32_array_operator_index, PackedFloat32ArrayOperatorIndex)                                  \
    F(print_error, PrintError)                                                                               \
    F(print_warning, PrintWarning)                                                                           \
    F(ref_set_object, RefSetObject)                                                                          \
    F(register_main_loop_callbacks, RegisterMainLoopCallbacks)                                               \
    F(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                                           \
    F(string_new_with_utf8_chars, StringNewWithUtf8Chars)                                                    \
    F(string_to_utf8_chars, StringToUtf8Chars)                                                               \
    F(variant_call, VariantCall)                                                                             \
    F(variant_can_convert_strict, VariantCanConvertStrict)                                                   \
    F(variant_construct, VariantConstruct)                                                                   \
    F(variant_destroy, VariantDestroy)                                                                       \
    F(variant_get_object_instance_id, VariantGetObjectInstanceId)                                            \
    F(variant_get_ptr_destructor, VariantGetPtrDestructor)                                                   \
    F(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc)                                         \
    F(variant_get_type, VariantGetType)                                                                      \
    F(variant_new_copy, VariantNewCopy)                                                                      \
    F(variant_stringify, VariantStringify)

namespace gd {

struct Interface {
#define GD_DECLARE(name, type) GDExtensionInterface##type name;
    GD_FUNCTIONS(GD_DECLARE)
#undef GD_DECLARE
    GDExtensionClassLibraryPtr library;
};

inline Interface api;

} // namespace gd
