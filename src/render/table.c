#include "render/table.h"

enum {
    MIN_BUCKETS = 32
};

/* A clip's frames take buckets in a row, from a start that its id scatters. */
static size_t bucket_of(const vsp_render_table *table, uint64_t clip_id, int32_t index) {
    return (size_t)((clip_id * UINT64_C(0x9E3779B97F4A7C15) >> 32) + (uint32_t)index) &
           (table->bucket_count - 1);
}

vsp_render_entry *vsp_render_table_find(const vsp_render_table *table, uint64_t clip_id, int32_t index) {
    vsp_render_entry *entry = table->buckets ? table->buckets[bucket_of(table, clip_id, index)] : NULL;
    while (entry && (entry->clip_id != clip_id || entry->index != index)) {
        entry = entry->next;
    }
    return entry;
}

static void link_entry(vsp_render_table *table, vsp_render_entry *entry) {
    vsp_render_entry **bucket = &table->buckets[bucket_of(table, entry->clip_id, entry->index)];
    entry->next = *bucket;
    *bucket = entry;
    table->entry_count++;
}

static bool grow(vsp_render_table *table, const vsp_allocator *allocator) {
    vsp_render_table grown = {.bucket_count = VSP_MAX(2 * table->bucket_count, MIN_BUCKETS)};
    grown.buckets = vsp_take_zeroed(allocator, grown.bucket_count * sizeof(vsp_render_entry *));
    if (!grown.buckets) {
        return false;
    }
    for (vsp_render_entry *entry = vsp_render_table_next(table, NULL), *next; entry; entry = next) {
        next = vsp_render_table_next(table, entry);
        link_entry(&grown, entry);
    }
    vsp_render_table_free(table, allocator);
    *table = grown;
    return true;
}

bool vsp_render_table_add(vsp_render_table *table, const vsp_allocator *allocator, vsp_render_entry *entry) {
    if (table->entry_count == table->bucket_count && !grow(table, allocator)) {
        return false;
    }
    link_entry(table, entry);
    return true;
}

void vsp_render_table_remove(vsp_render_table *table, vsp_render_entry *entry) {
    vsp_render_entry **link = &table->buckets[bucket_of(table, entry->clip_id, entry->index)];
    while (*link != entry) {
        link = &(*link)->next;
    }
    *link = entry->next;
    table->entry_count--;
}

vsp_render_entry *vsp_render_table_next(const vsp_render_table *table, const vsp_render_entry *entry) {
    if (entry && entry->next) {
        return entry->next;
    }
    for (size_t i = entry ? bucket_of(table, entry->clip_id, entry->index) + 1 : 0; i < table->bucket_count;
         i++) {
        if (table->buckets[i]) {
            return table->buckets[i];
        }
    }
    return NULL;
}

void vsp_render_table_free(vsp_render_table *table, const vsp_allocator *allocator) {
    vsp_give_back(allocator, table->buckets, table->bucket_count * sizeof(vsp_render_entry *));
    *table = (vsp_render_table){0};
}
