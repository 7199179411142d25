#pragma once

#include "stage.h"

#include <SDL.h>

void press_key(const SDL_Keysym &key, Session &session, Stage &stage);

// The list of keys, in the middle of the window.
void draw_help();
