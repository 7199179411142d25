// vsprite's objects, owned and checked the C++ way.
#pragma once

#include <memory>
#include <stdexcept>
#include <vsprite/gl.h>

template <auto destroy>
struct Destroyer {
    template <typename Object>
    void operator()(Object *object) const {
        destroy(object);
    }
};

template <typename Object, auto destroy>
using Handle = std::unique_ptr<Object, Destroyer<destroy>>;

using EngineHandle = Handle<vsp_engine, vsp_engine_destroy>;
using RendererHandle = Handle<vsp_gl, vsp_gl_destroy>;
using ClipHandle = Handle<vsp_clip, vsp_clip_release>;
using PlayerHandle = Handle<vsp_player, vsp_player_destroy>;

// Calls a function whose last parameter is a vsp_error, and throws its sentence if it fails.
template <typename Function, typename... Arguments>
auto checked(Function function, Arguments... arguments) {
    vsp_error error;
    auto result = function(arguments..., &error);
    if (!result) {
        throw std::runtime_error(error.message);
    }
    return result;
}

inline vsp_player_status status_of(const vsp_player *player) {
    auto status = vsp_sized<vsp_player_status>();
    vsp_player_get_status(player, &status);
    return status;
}
