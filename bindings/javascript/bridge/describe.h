// The library's structs as the JavaScript objects that src/protocol.ts declares.
#ifndef VSPRITE_JAVASCRIPT_DESCRIBE_H
#define VSPRITE_JAVASCRIPT_DESCRIBE_H

#include <emscripten/val.h>
#include <vsprite/render.h>

#include <cstdlib>
#include <initializer_list>
#include <memory>
#include <string>

using emscripten::val;

using Bytes = std::unique_ptr<uint8_t, void (*)(void *)>;

/** Null if there is no memory, where `new` would end the worker. */
inline Bytes allocate(size_t size_bytes) {
    return {static_cast<uint8_t *>(std::malloc(size_bytes ? size_bytes : 1)), std::free};
}

inline double seconds(int64_t time_ns) {
    return static_cast<double>(time_ns) / 1e9;
}

struct Field {
    const char *name;
    val value;

    template <typename Value>
    Field(const char *key, const Value &given) : name(key), value(given) {
    }
    Field(const char *key, const char *text) : name(key), value(text ? val(std::string(text)) : val::null()) {
    }
    Field(const char *key, int64_t number) : name(key), value(static_cast<double>(number)) {
    }
};

val object(std::initializer_list<Field> fields);

val describe(const vsp_error &error);
val describe(const vsp_clip_info &info);
val describe(const vsp_event &event);
val describe(const vsp_stats &stats, int64_t uploaded_bytes);

/** Their names. */
val describe_masks(const vsp_clip_info &info);

/** All that the page needs of a clip to make sense of its pictures. */
val describe_canvas(const vsp_clip_info &info);

#endif
