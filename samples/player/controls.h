#pragma once

#include "stage.h"

// The height of the panel along the window's foot. In a narrow window its buttons take two rows.
float controls_height(Session &session);

// The timeline and the buttons.
void draw_controls(Session &session, const Stage &stage);
