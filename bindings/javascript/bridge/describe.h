// The library's structs as the JavaScript objects that src/protocol.ts declares.
#ifndef VSPRITE_JAVASCRIPT_DESCRIBE_H
#define VSPRITE_JAVASCRIPT_DESCRIBE_H

#include <emscripten/val.h>
#include <vsprite/vsprite.h>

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
val describe(const vsp_player_status &status);
val describe(const vsp_event &event);
val describe(const vsp_stats &stats);

/** The picture on show, with a copy of its pixels. Null if there is none, and undefined on failure. */
val describe_picture(const vsp_player *player, bool straight_alpha, vsp_error *error);

#endif
