// Health bars, damage numbers, the keys and the library's counters.
#pragma once

#include "battle.h"

void draw_fighter_marks(const Battle &battle, const Screen &screen, ImFont *heading);

void draw_pause_text(const Screen &screen, ImFont *heading);

void draw_keys(const Screen &screen);

// `draw_calls` are those of this frame's batch.
void draw_counters(vsp_engine *engine, const vsp_gl *gl, int64_t draw_calls, const Screen &screen);
