#include "gd/variant.h"

#include <algorithm>
#include <utility>

namespace gd {

Text::Text(Kind kind, const char *utf8) : kind_(kind) {
    if (kind == kind_of<Name>) {
        api.string_name_new_with_utf8_chars(get(), utf8);
    } else {
        api.string_new_with_utf8_chars(get(), utf8);
    }
}

Text Text::string(const char *utf8) {
    return {kind_of<std::string>, utf8};
}

Text Text::name(const char *utf8) {
    return {kind_of<Name>, utf8};
}

Text::~Text() {
    api.variant_get_ptr_destructor(kind_)(get());
}

Variant::Variant(const Variant &other) {
    api.variant_new_copy(this, &other);
}

Variant::Variant(Variant &&other) noexcept : opaque_(std::exchange(other.opaque_, {})) {
}

Variant &Variant::operator=(Variant other) noexcept {
    std::swap(opaque_, other.opaque_);
    return *this;
}

Variant::~Variant() {
    // A static one is null by the time that Godot has gone.
    if (opaque_[0] != 0) {
        api.variant_destroy(this);
    }
}

Variant::Variant(const char *text) : Variant(load(kind_of<std::string>, Text::string(text).get())) {
}

Variant::Variant(const std::string &text) : Variant(text.c_str()) {
}

Variant::Variant(const Name &name) : Variant(load(kind_of<Name>, Text::name(name.c_str()).get())) {
}

Variant::Variant(const Strings &strings) : Variant(empty(kind_of<Strings>)) {
    for (const std::string &each : strings) {
        call("append", each);
    }
}

Variant::Variant(const std::vector<float> &numbers)
    : Variant(empty(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY)) {
    call("resize", numbers.size());
    std::copy(numbers.begin(), numbers.end(), api.packed_float32_array_operator_index(inside(), 0));
}

Variant Variant::load(Kind kind, const void *value) {
    if (kind == GDEXTENSION_VARIANT_TYPE_NIL) {
        return *static_cast<const Variant *>(value);
    }
    Variant result;
    api.get_variant_from_type_constructor(kind)(&result, const_cast<void *>(value));
    return result;
}

void Variant::store(Kind kind, void *value) const {
    if (kind == GDEXTENSION_VARIANT_TYPE_NIL) {
        *static_cast<Variant *>(value) = *this;
    } else if (kind == GDEXTENSION_VARIANT_TYPE_OBJECT) {
        api.ref_set_object(value, object_pointer());
    } else {
        if (GDExtensionPtrDestructor destroy = api.variant_get_ptr_destructor(kind)) {
            destroy(value);
        }
        api.get_variant_to_type_constructor(kind)(value, opaque_.data());
    }
}

Variant Variant::empty(Kind kind) {
    Variant result;
    GDExtensionCallError error;
    api.variant_construct(kind, &result, nullptr, 0, &error);
    return result;
}

Variant Variant::object(GDExtensionObjectPtr object) {
    return load(GDEXTENSION_VARIANT_TYPE_OBJECT, &object);
}

Variant Variant::singleton(const char *name) {
    return object(api.global_get_singleton(Text::name(name).get()));
}

Variant Variant::callable(Variant (*function)()) {
    GDExtensionCallableCustomInfo2 info = {};
    info.callable_userdata = reinterpret_cast<void *>(function);
    info.token = api.library;
    info.call_func = [](void *data, const GDExtensionConstVariantPtr *, GDExtensionInt, void *result,
                        GDExtensionCallError *error) {
        *static_cast<Variant *>(result) = reinterpret_cast<Variant (*)()>(data)();
        error->error = GDEXTENSION_CALL_OK;
    };
    Variant result = empty(GDEXTENSION_VARIANT_TYPE_CALLABLE);
    api.callable_custom_create2(result.inside(), &info);
    return result;
}

Kind Variant::kind() const {
    return api.variant_get_type(this);
}

Variant Variant::converted(Kind to) const {
    if (kind() == to) {
        return *this;
    }
    Variant result;
    GDExtensionConstVariantPtr from = this;
    GDExtensionCallError error;
    api.variant_construct(to, &result, &from, 1, &error);
    return error.error == GDEXTENSION_CALL_OK ? result : empty(to);
}

uint64_t Variant::object_id() const {
    return api.variant_get_object_instance_id(this);
}

GDExtensionObjectPtr Variant::object_pointer() const {
    return api.object_get_instance_from_id(object_id());
}

void *Variant::inside() const {
    return api.variant_get_ptr_internal_getter(kind())(opaque_.data());
}

const uint8_t *Variant::bytes() const {
    return call("is_empty").as<bool>() ? nullptr : api.packed_byte_array_operator_index_const(inside(), 0);
}

std::string Variant::text() const {
    Text string = Text::string("");
    api.variant_stringify(this, string.get());
    std::string result(static_cast<size_t>(api.string_to_utf8_chars(string.get(), nullptr, 0)), '\0');
    api.string_to_utf8_chars(string.get(), result.data(), static_cast<GDExtensionInt>(result.size()));
    return result;
}

Strings Variant::strings() const {
    Variant array = converted(kind_of<Strings>);
    Strings result(array.call("size").as<size_t>());
    for (size_t i = 0; i < result.size(); i++) {
        result[i] = array.call("get", i).text();
    }
    return result;
}

Variant Variant::call_with(const char *method, const Variant *arguments, size_t count) const {
    std::array<GDExtensionConstVariantPtr, most_arguments> pointers = {};
    for (size_t i = 0; i < count; i++) {
        pointers.at(i) = &arguments[i];
    }
    Variant result;
    GDExtensionCallError error = {};
    api.variant_call(opaque_.data(), Text::name(method).get(), pointers.data(),
                     static_cast<GDExtensionInt>(count), &result, &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        print_error(std::string("vsprite could not call Godot's ") + method + "()");
    }
    return result;
}

Variant dictionary(std::initializer_list<std::pair<const char *, Variant>> entries) {
    Variant result = Variant::empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    for (const auto &[key, value] : entries) {
        result.call("set", key, value);
    }
    return result;
}

void print_error(const std::string &message) {
    api.print_error(message.c_str(), "vsprite", "addons/vsprite", 0, false);
}

void print_warning(const std::string &message) {
    api.print_warning(message.c_str(), "vsprite", "addons/vsprite", 0, false);
}

} // namespace gd
