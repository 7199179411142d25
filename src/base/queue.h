/* An intrusive priority queue, which allocates nothing: a pairing heap. Adding takes constant time, and
 * removing logarithmic time on average. Zeroed, a queue is empty and a node is in none. */
#ifndef VSP_BASE_QUEUE_H
#define VSP_BASE_QUEUE_H

#include <stdint.h>

/** The highest priority comes first, then the lowest key, then whichever was added first. */
typedef struct vsp_queue_node {
    struct vsp_queue *queue;
    struct vsp_queue_node *child, *next;
    struct vsp_queue_node *previous; /* Its parent, if it is the first child. */
    int64_t priority, key;
    uint64_t ticket;
} vsp_queue_node;

typedef struct vsp_queue {
    vsp_queue_node *first;
    uint64_t last_ticket;
    int32_t count;
} vsp_queue;

/** Takes the node out of any queue that it is in, first. */
void vsp_queue_add(vsp_queue *queue, vsp_queue_node *node, int64_t priority, int64_t key);

/** Does nothing if the node is in no queue. */
void vsp_queue_remove(vsp_queue_node *node);

#endif
