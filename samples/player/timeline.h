#pragma once

#include "session.h"

constexpr float timeline_height = 62;

// The selected clip's segments, events and playhead, across the current panel.
void draw_timeline(Session &session);
