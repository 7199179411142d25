// Godot's Variant, and calls on it. Methods are found by name, so nothing here is generated from Godot's API.
#pragma once

#include "gd/interface.h"

#include <array>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

namespace gd {

using Kind = GDExtensionVariantType;

// These are laid out as in a single-precision Godot.
struct Vector2 {
    float x, y;
};
struct Rect2 {
    Vector2 position, size;
};
struct Vector3 {
    static constexpr Kind variant_kind = GDEXTENSION_VARIANT_TYPE_VECTOR3;
    float x, y, z;
};
struct Aabb {
    static constexpr Kind variant_kind = GDEXTENSION_VARIANT_TYPE_AABB;
    Vector3 position, size;
};
struct Plane {
    static constexpr Kind variant_kind = GDEXTENSION_VARIANT_TYPE_PLANE;
    Vector3 normal;
    float distance;
};
struct Color {
    float red, green, blue, alpha;
};
struct Rid {
    uint64_t id = 0;
};

// Text that scripts see as a StringName, and as a PackedStringArray.
struct Name : std::string {
    using std::string::string;
    Name(const std::string &text) : std::string(text) {
    }
};
using Strings = std::vector<std::string>;

// The kind of Variant that a C++ type becomes. A class of ours may name its own, as `variant_kind`.
template <typename T, typename = void>
inline constexpr Kind kind_of =
    std::is_same_v<T, bool>                                              ? GDEXTENSION_VARIANT_TYPE_BOOL
    : std::is_floating_point_v<T>                                        ? GDEXTENSION_VARIANT_TYPE_FLOAT
    : std::is_integral_v<T> || std::is_enum_v<T> || std::is_pointer_v<T> ? GDEXTENSION_VARIANT_TYPE_INT
    : std::is_same_v<T, std::string>                                     ? GDEXTENSION_VARIANT_TYPE_STRING
    : std::is_same_v<T, Name>    ? GDEXTENSION_VARIANT_TYPE_STRING_NAME
    : std::is_same_v<T, Strings> ? GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY
    : std::is_same_v<T, Vector2> ? GDEXTENSION_VARIANT_TYPE_VECTOR2
    : std::is_same_v<T, Rect2>   ? GDEXTENSION_VARIANT_TYPE_RECT2
    : std::is_same_v<T, Color>   ? GDEXTENSION_VARIANT_TYPE_COLOR
    : std::is_same_v<T, Rid>     ? GDEXTENSION_VARIANT_TYPE_RID
                                 : GDEXTENSION_VARIANT_TYPE_NIL;
template <typename T>
inline constexpr Kind kind_of<T, std::void_t<decltype(T::variant_kind)>> = T::variant_kind;

// Godot's own String or StringName, for the C interface.
class Text {
public:
    static Text string(const char *utf8);
    static Text name(const char *utf8);
    ~Text();
    Text(const Text &) = delete;
    Text &operator=(const Text &) = delete;

    void *get() const {
        return &opaque_;
    }

private:
    Text(Kind kind, const char *utf8);

    mutable void *opaque_ = nullptr;
    Kind kind_;
};

class Variant {
public:
    Variant() = default;
    Variant(const Variant &other);
    Variant(Variant &&other) noexcept;
    Variant &operator=(Variant other) noexcept;
    ~Variant();

    Variant(const char *text);
    Variant(const std::string &text);
    Variant(const Name &name);
    Variant(const Strings &strings);
    Variant(const std::vector<float> &numbers);

    template <typename T,
              typename = std::enable_if_t<std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> &&
                                          kind_of<T> != GDEXTENSION_VARIANT_TYPE_NIL>>
    Variant(T value) {
        Stored<T> stored = value;
        *this = load(kind_of<T>, &stored);
    }

    // From and to Godot's own form of a kind. For NIL that is a Variant.
    static Variant load(Kind kind, const void *value);
    void store(Kind kind, void *value) const;

    static Variant empty(Kind kind);
    static Variant object(GDExtensionObjectPtr object);
    static Variant singleton(const char *name);
    static Variant callable(Variant (*function)());

    Kind kind() const;
    Variant converted(Kind to) const;
    uint64_t object_id() const; // 0 if it is no object.
    GDExtensionObjectPtr object_pointer() const;
    const uint8_t *bytes() const; // Of a PackedByteArray. Null if it is empty.

    template <typename T>
    T as() const {
        if constexpr (std::is_base_of_v<Variant, T>) {
            return T{*this};
        } else if constexpr (std::is_base_of_v<std::string, T>) {
            return text();
        } else if constexpr (std::is_same_v<T, Strings>) {
            return strings();
        } else {
            Stored<T> stored{};
            converted(kind_of<T>).store(kind_of<T>, &stored);
            return static_cast<T>(stored);
        }
    }

    template <typename... Arguments>
    Variant call(const char *method, const Arguments &...arguments) const {
        const std::array<Variant, sizeof...(Arguments)> values = {Variant(arguments)...};
        return call_with(method, values.data(), values.size());
    }
    Variant call_with(const char *method, const Variant *arguments, size_t count) const;

    static constexpr size_t most_arguments = 8;

private:
    // Godot's numbers are all 64 bits wide.
    template <typename T>
    using Stored = std::conditional_t<
        std::is_floating_point_v<T>, double,
        std::conditional_t<kind_of<T> == GDEXTENSION_VARIANT_TYPE_INT && !std::is_pointer_v<T>, int64_t, T>>;

    std::string text() const;
    Strings strings() const;
    void *inside() const;

    mutable std::array<uint64_t, 3> opaque_ = {}; // Zeros are null.
};

// A Variant that scripts see as of one kind.
template <Kind K>
struct Typed : Variant {
    static constexpr Kind variant_kind = K;
};
using Array = Typed<GDEXTENSION_VARIANT_TYPE_ARRAY>;
using Bytes = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY>;

// A counted object, or null, that scripts see as a T::class_name.
template <typename T>
struct Ref : Typed<GDEXTENSION_VARIANT_TYPE_OBJECT> {
    using Class = T;
};

Variant dictionary(std::initializer_list<std::pair<const char *, Variant>> entries);

void print_error(const std::string &message);
void print_warning(const std::string &message);

} // namespace gd
