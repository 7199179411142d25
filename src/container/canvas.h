/* Where the picture lies on the artist's canvas, and how that should look. */
#ifndef VSP_CONTAINER_CANVAS_H
#define VSP_CONTAINER_CANVAS_H

#include "container/document.h"

/** Fills in the canvas, crop, trim, pivot and display size. `info.trim` comes with the first key frame's
 * size. */
bool vsp_canvas_build(vsp_index *index, const vsp_indexer *indexer, const vsp_track_entry *video,
                      const vsp_tags *tags);

#endif
