#include "base/queue.h"

#include <stdbool.h>
#include <stddef.h>

static bool precedes(const vsp_queue_node *a, const vsp_queue_node *b) {
    if (a->priority != b->priority) {
        return a->priority > b->priority;
    }
    return a->key != b->key ? a->key < b->key : a->ticket < b->ticket;
}

/* Of two trees, either of which may be NULL. The root's own links to siblings are left to the caller. */
static vsp_queue_node *meld(vsp_queue_node *a, vsp_queue_node *b) {
    if (!a || !b) {
        return a ? a : b;
    }
    vsp_queue_node *parent = precedes(a, b) ? a : b;
    vsp_queue_node *child = parent == a ? b : a;
    child->previous = parent;
    child->next = parent->child;
    if (child->next) {
        child->next->previous = child;
    }
    parent->child = child;
    return parent;
}

/* In pairs from the first, and then those from the last. */
static vsp_queue_node *meld_siblings(vsp_queue_node *sibling) {
    vsp_queue_node *pairs = NULL;
    while (sibling) {
        vsp_queue_node *rest = sibling->next ? sibling->next->next : NULL;
        vsp_queue_node *pair = meld(sibling, sibling->next);
        pair->next = pairs;
        pairs = pair;
        sibling = rest;
    }
    vsp_queue_node *root = NULL;
    while (pairs) {
        vsp_queue_node *rest = pairs->next;
        root = meld(root, pairs);
        pairs = rest;
    }
    return root;
}

void vsp_queue_add(vsp_queue *queue, vsp_queue_node *node, int64_t priority, int64_t key) {
    vsp_queue_remove(node);
    *node =
        (vsp_queue_node){.queue = queue, .priority = priority, .key = key, .ticket = ++queue->last_ticket};
    queue->first = meld(queue->first, node);
    queue->count++;
}

void vsp_queue_remove(vsp_queue_node *node) {
    vsp_queue *queue = node->queue;
    if (!queue) {
        return;
    }
    if (node != queue->first) {
        *(node->previous->child == node ? &node->previous->child : &node->previous->next) = node->next;
        if (node->next) {
            node->next->previous = node->previous;
        }
    }
    queue->first = meld(node == queue->first ? NULL : queue->first, meld_siblings(node->child));
    queue->count--;
    node->queue = NULL;
}
