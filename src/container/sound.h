/* Lists the audio tracks that vsprite can decode. */
#ifndef VSP_CONTAINER_SOUND_H
#define VSP_CONTAINER_SOUND_H

#include "container/document.h"

/** Adds a track to the index, or else notes in the document why not. Fails only for memory. */
bool vsp_sound_add_track(vsp_index *index, vsp_document *document, const vsp_indexer *indexer,
                         const vsp_track_entry *entry);

/** Once the file has been read. A track that was left out is a warning even for a strict clip, since the
 *  pictures are whole. */
void vsp_sound_finish(vsp_index *index, const vsp_document *document, const vsp_frames *frames);

void vsp_sound_free(vsp_index *index, vsp_heap *heap);

#endif
