// What stands in a clip's slots for the game's own pictures.
#pragma once

#include <vsprite/vsprite.h>

// Puts a test picture into each slot of a player's clip, or empties them.
void fill_slots(vsp_player *player, const vsp_clip_info &info, bool is_filled);
