/* What an event needs of its clip. It can outlast the clip, so events that nobody polls keep no file open. */
#ifndef VSP_CLIP_NAMES_H
#define VSP_CLIP_NAMES_H

#include "base/atomic.h"
#include "base/memory.h"

/** How a saved state knows a clip. Each is the same on any machine and in any release. */
typedef struct vsp_identity {
    uint64_t fingerprint; /* Of the file's bytes. */
    uint32_t label;       /* Of its name, without folders or extensions; 0 if it has none. */
    uint32_t layout;      /* Of its canvas and its segments' names. */
} vsp_identity;

typedef struct vsp_names {
    vsp_atomic references;
    vsp_heap *heap;
    vsp_clip *clip; /* No reference; NULL once it is dead. Guarded by the lock. */
    vsp_identity identity;
    char *text; /* Of the segments and events. */
} vsp_names;

/** Both on any thread, with the lock or without. */
static inline vsp_names *vsp_names_retain(vsp_names *names) {
    vsp_atomic_add(&names->references, 1);
    return names;
}

static inline void vsp_names_release(vsp_names *names) {
    if (names && vsp_atomic_add(&names->references, -1) == 0) {
        vsp_discard(names->heap, names->text);
        vsp_discard(names->heap, names);
    }
}

#endif
