/* A clip's points and boxes: its own, and the game's. */
#ifndef VSP_CONTAINER_SHAPES_H
#define VSP_CONTAINER_SHAPES_H

#include "container/tags.h"

/** Fills in the shapes and their names. The index has its canvas already. */
bool vsp_shapes_build(vsp_index *index, const vsp_indexer *indexer, const vsp_tags *tags);

/** The key that holds at a frame; or NULL if the shape is absent there. */
const vsp_shape *vsp_shapes_find(const vsp_clip_info *info, vsp_shape_kind kind, const char *name,
                                 int32_t frame);

#endif
