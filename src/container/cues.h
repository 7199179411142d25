/* Gathers a subtitle track's cues as the file has them, and makes of them cues that never overlap. */
#ifndef VSP_CONTAINER_CUES_H
#define VSP_CONTAINER_CUES_H

#include "container/markup.h"

/** For a block with no duration, which lasts until the next. */
#define VSP_UNTIL_NEXT_CUE UINT64_MAX

typedef struct vsp_cue_list {
    /* From the track's header. */
    uint64_t number, default_duration_ns;
    vsp_cue_syntax syntax;
    vsp_bytes language, name;
    bool is_default, is_forced;

    struct vsp_raw_cue *cues;
    uint8_t *text;
    size_t count, capacity, text_bytes, text_capacity;
} vsp_cue_list;

/** One for each subtitle track. All zero is none. */
typedef struct vsp_cue_lists {
    vsp_cue_list *lists;
    size_t count, capacity;
} vsp_cue_lists;

/** The list of the file's track of that number, or NULL. `lists` may be NULL. */
vsp_cue_list *vsp_cue_lists_find(const vsp_cue_lists *lists, uint64_t number);

/** Forgets the cues, and keeps the tracks. */
void vsp_cue_lists_empty(vsp_cue_lists *lists);

void vsp_cue_lists_free(vsp_cue_lists *lists, vsp_heap *heap);

/** Copies a block's text. Fails for memory, or if the track is over the limit. */
bool vsp_cue_list_add(vsp_cue_list *list, const vsp_indexer *indexer, int64_t ticks, uint64_t duration_ticks,
                      vsp_bytes block);

/** Once the index has its timing: gives `track` its cues, in one allocation with their text. It reorders the
 *  list, and fails likewise. */
bool vsp_cue_list_settle(vsp_cue_list *list, const vsp_indexer *indexer, const vsp_index *index,
                         vsp_subtitle_track *track);

#endif
