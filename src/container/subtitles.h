/* Lists the subtitle tracks that are text. */
#ifndef VSP_CONTAINER_SUBTITLES_H
#define VSP_CONTAINER_SUBTITLES_H

#include "container/document.h"

/** Gives the document a list for the track's cues, or else notes there why not. Fails only for memory. */
bool vsp_subtitles_add_track(vsp_document *document, const vsp_indexer *indexer,
                             const vsp_track_entry *entry);

/** Once the index has its timing. A track that was left out is a warning even for a strict clip. */
bool vsp_subtitles_build(vsp_index *index, const vsp_document *document, const vsp_indexer *indexer);

void vsp_subtitles_free(vsp_index *index, vsp_heap *heap);

#endif
