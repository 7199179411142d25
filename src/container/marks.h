/* A clip's segments and events: its own, and the game's. */
#ifndef VSP_CONTAINER_MARKS_H
#define VSP_CONTAINER_MARKS_H

#include "container/document.h"

/** Fills in the segments, the events and their names. The index has its times already. */
bool vsp_marks_build(vsp_index *index, const vsp_document *document, const vsp_frames *frames,
                     const vsp_tags *tags);

#endif
