/* Visits a file's elements: checks their nesting and sizes, and finds a way past damage. */
#ifndef VSP_CONTAINER_WALK_H
#define VSP_CONTAINER_WALK_H

#include "container/scan_buffer.h"

/** The IDs are those of elements.h, each in its proper parent. Bytes within a block stay until the block has
 *  been left, and those of metadata until the buffer is closed. */
typedef struct vsp_visitor {
    void (*enter)(void *user, uint32_t id, uint64_t start);
    /* Only for an element that was whole. Returns false, with the error set, to end the walk. */
    bool (*leave)(void *user, uint32_t id, uint64_t end);
    void (*value)(void *user, uint32_t id, vsp_bytes value);
    void (*frame)(void *user, uint64_t track, int timecode, vsp_bytes frame);
    /* Some of the file was passed over. */
    void (*gap)(void *user);
    void *user;
} vsp_visitor;

typedef enum vsp_walk_scope {
    VSP_WALK_FILE,
    VSP_WALK_HEAD, /* Up to the first cluster. */
    VSP_WALK_CHUNK /* The bytes start with a cluster or a block. */
} vsp_walk_scope;

typedef struct vsp_walk_findings {
    bool damaged;             /* Somewhere before its end. */
    uint64_t damage_position; /* The first such place. */
    bool truncated;           /* It is cut short, or no cluster follows its last damage. */
    bool chained;             /* Another WebM follows it. */
    /* Of the head: where the first cluster starts and the segment ends, and the size of the body of a Void
     * that ends at that cluster. All 0 if it found no cluster. */
    uint64_t first_cluster, segment_end, void_bytes;
} vsp_walk_findings;

/** An unsigned value; 0 if it has over eight bytes. */
uint64_t vsp_value_number(vsp_bytes value);

/** Fails only for a limit, for memory, for a read, or because the visitor does. */
bool vsp_walk(vsp_scan_buffer *buffer, vsp_walk_scope scope, const vsp_visitor *visitor,
              vsp_walk_findings *findings);

#endif
