/* A hash table of entries that are embedded in their owners, keyed by a clip's id and a frame. */
#ifndef VSP_RENDER_TABLE_H
#define VSP_RENDER_TABLE_H

#include "render/memory.h"

typedef struct vsp_render_entry {
    struct vsp_render_entry *next;
    uint64_t clip_id;
    int32_t index;
} vsp_render_entry;

/** All zero is an empty one. */
typedef struct vsp_render_table {
    vsp_render_entry **buckets;
    size_t bucket_count, entry_count;
} vsp_render_table;

vsp_render_entry *vsp_render_table_find(const vsp_render_table *table, uint64_t clip_id, int32_t index);

/** Returns false when out of memory. */
bool vsp_render_table_add(vsp_render_table *table, const vsp_allocator *allocator, vsp_render_entry *entry);
void vsp_render_table_remove(vsp_render_table *table, vsp_render_entry *entry);

/** The entry after `entry`, or the first for NULL. To remove an entry on a walk, get the next one first. */
vsp_render_entry *vsp_render_table_next(const vsp_render_table *table, const vsp_render_entry *entry);

/** Leaves the entries to their owners. */
void vsp_render_table_free(vsp_render_table *table, const vsp_allocator *allocator);

#endif
