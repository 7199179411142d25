// The one engine that all of a game's clips and sprites share, and its settings.
#pragma once

#include "gd/variant.h"

#include <vsprite/vsprite.h>

enum Clock : int32_t {
    running_clock,
    stopped_clock
};

class Executor;

struct Host {
    void open();
    void close();
    // The RenderingServer, which Godot lacks when it loads an extension. The lock must be held.
    const gd::Variant &server();

    vsp_engine *engine = nullptr;
    Executor *executor = nullptr;
    int64_t stream_from_bytes = 0;
    bool is_editor = false, is_exact = false;
    int64_t frames = 0;
    double seconds = 0;      // Since the first frame, whatever the time scale.
    int64_t patience_ns = 0; // How much longer this frame may wait for sprites that are blank.
    gd::Variant tree;        // Once the main loop has started.
    gd::Variant rendering_server;
};

inline Host host;

inline gd::Variant method_of(const gd::Variant &object, const char *name) {
    return gd::Variant::empty(GDEXTENSION_VARIANT_TYPE_CALLABLE).call("create", object, name);
}

// Whether a viewport blends in linear light. With OpenGL, HDR 2D only adds precision.
bool blends_linearly(const gd::Variant &viewport);
