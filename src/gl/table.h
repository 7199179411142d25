/* A hash table of entries that are embedded in their owners, keyed by a clip's id and a frame. */
#ifndef VSP_GL_TABLE_H
#define VSP_GL_TABLE_H

#include "gl/support.h"

typedef struct vsp_gl_entry {
    struct vsp_gl_entry *next;
    uint64_t clip_id;
    int32_t index;
} vsp_gl_entry;

/** All zero is an empty one. */
typedef struct vsp_gl_table {
    vsp_gl_entry **buckets;
    size_t bucket_count, entry_count;
} vsp_gl_table;

vsp_gl_entry *vsp_gl_table_find(const vsp_gl_table *table, uint64_t clip_id, int32_t index);

/** Returns false when out of memory. */
bool vsp_gl_table_add(vsp_gl_table *table, const vsp_allocator *allocator, vsp_gl_entry *entry);
void vsp_gl_table_remove(vsp_gl_table *table, vsp_gl_entry *entry);

/** The entry after `entry`, or the first for NULL. To remove an entry on a walk, get the next one first. */
vsp_gl_entry *vsp_gl_table_next(const vsp_gl_table *table, const vsp_gl_entry *entry);

/** Leaves the entries to their owners. */
void vsp_gl_table_free(vsp_gl_table *table, const vsp_allocator *allocator);

#endif
