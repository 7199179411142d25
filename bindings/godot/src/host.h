// The one engine that all of a game's clips and sprites share, and its settings.
#pragma once

#include "gd/variant.h"

#include <vsprite/vsprite.h>

enum Clock : int32_t {
    running_clock,
    stopped_clock
};

struct Host {
    void open();
    void close();

    vsp_engine *engine = nullptr;
    int64_t stream_from_bytes = 0;
    bool is_editor = false, is_exact = false;
    double seconds = 0;         // Since the first frame, whatever the time scale.
    int64_t patience_ns = 0;    // How much longer this frame may wait for sprites that are blank.
    gd::Variant tree, renderer; // Once the main loop has started.
};

inline Host host;
