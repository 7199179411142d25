/* Visits a file's elements: checks their nesting and sizes, and finds a way past damage. */
#ifndef VSP_CONTAINER_WALK_H
#define VSP_CONTAINER_WALK_H

#include "container/indexer.h"

/** The IDs are those of elements.h, each in its proper parent. Every span lies within the file. */
typedef struct vsp_visitor {
    void (*enter)(void *user, uint32_t id);
    /* Only for an element that was whole. Returns false, with the error set, to end the walk. */
    bool (*leave)(void *user, uint32_t id);
    void (*value)(void *user, uint32_t id, vsp_bytes value);
    void (*frame)(void *user, uint64_t track, int timecode, vsp_bytes frame);
    /* Some of the file was passed over. */
    void (*gap)(void *user);
    void *user;
} vsp_visitor;

typedef struct vsp_walk_faults {
    bool damaged;           /* Somewhere before its end. */
    size_t damage_position; /* The first such place. */
    bool truncated;         /* It is cut short, or no cluster follows its last damage. */
    bool chained;           /* Another WebM follows it. */
} vsp_walk_faults;

/** Fails only for a limit, for memory, or because the visitor does. */
bool vsp_walk(const vsp_indexer *indexer, vsp_bytes file, const vsp_visitor *visitor,
              vsp_walk_faults *faults);

#endif
