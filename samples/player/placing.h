// Placing the pivot, points and events: the panel, the mouse on the picture, and saving.
#pragma once

#include "session.h"

void draw_placing_panel(Session &session);

// The mouse went down at `from` on the selected clip's canvas, and is now at `to`. Dragging far enough turns
// a point.
void place_mark(Session &session, ImVec2 from, ImVec2 to, bool is_first, bool is_far);

// Changes the selected clip and its settings file. A failure becomes the pane's problem.
void save_marks(Session &session);
