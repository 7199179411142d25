/* A track's Projection, where it asks for a picture to be rotated or mirrored. */
#ifndef VSP_CONTAINER_UPRIGHT_H
#define VSP_CONTAINER_UPRIGHT_H

#include "container/document.h"

/** Gives the tracks their turn, and turns the finished canvas, the crop and the chroma's siting with them. */
bool vsp_set_upright(vsp_index *index, const vsp_indexer *indexer, const vsp_track_entry *video);

/** Turns a key of the clip's own in the same way. */
void vsp_set_shape_upright(const vsp_index *index, vsp_shape *shape);

#endif
