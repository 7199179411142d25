// Reads the values of a call.
#ifndef VSPRITE_JAVASCRIPT_ARGUMENTS_H
#define VSPRITE_JAVASCRIPT_ARGUMENTS_H

#include "describe.h"

#include <cmath>

/** Zero, the library's default, for a field that is left out. */
inline double number(const val &from, const char *name) {
    val value = from[name];
    return value.isNumber() ? value.as<double>() : 0;
}

/** Saturates, so that the library sees a value that is out of range as such. */
inline int32_t whole(const val &from, const char *name) {
    return static_cast<int32_t>(std::fmax(INT32_MIN, std::fmin(number(from, name), INT32_MAX)));
}

inline int64_t large(const val &from, const char *name) {
    return static_cast<int64_t>(std::fmin(number(from, name), 0x1p53));
}

inline int32_t loops(const val &from) {
    return std::isinf(number(from, "loops")) ? VSP_FOREVER : whole(from, "loops");
}

inline bool flag(const val &from, const char *name) {
    return from[name].isTrue();
}

inline std::string text(const val &from, const char *name) {
    val value = from[name];
    return value.isString() ? value.as<std::string>() : "";
}

/** Of a Uint8Array. Null if there is no memory. */
inline Bytes copy_in(const val &array) {
    auto size_bytes = static_cast<size_t>(large(array, "length"));
    Bytes copy = allocate(size_bytes);
    if (copy) {
        val(emscripten::typed_memory_view(size_bytes, copy.get())).call<void>("set", array);
    }
    return copy;
}

inline int64_t nanoseconds(const val &from, const char *name) {
    return vsp_seconds_to_ns(number(from, name));
}

#endif
