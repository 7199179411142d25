#include "render/batch.h"

#include <string.h>

#include "base/prefetch.h"

enum {
    /* Among thousands of sprites, each entry and each slot would be a cache miss. */
    FETCHED_AHEAD = 4,
    ALL_SIDES = 15
};

/* What a placement comes to, whichever frame is on show at the flush. */
typedef struct entry {
    const vsp_render_slot *slot;
    uint32_t generation;
    bool has_pivot, is_nearest;
    int16_t padding;
    vsp_render_style style;
    vsp_affine map;
    vsp_vector pivot;
    float z, tint[4], flash[3], values[4];
} entry;

typedef struct vsp_render_sort_key {
    uint32_t depth, entry;
} sort_key;

/* ---- Adding ---- */

/* A whole number that is in the same order as the depth. */
static uint32_t rank_of(float depth) {
    const uint32_t sign = UINT32_C(1) << 31;
    uint32_t bits = 0;
    if (depth != 0) {
        memcpy(&bits, &depth, sizeof bits);
    }
    return bits & sign ? ~bits : bits | sign;
}

/* With premultiplied blending, a sprite whose alpha is 0 adds its light and hides nothing. */
static void premultiply_colors(entry *item, const vsp_gl_placement *at) {
    float opacity = at->has_tint ? VSP_CLAMP(at->tint[3], 0.0F, 1.0F) : 1;
    float flashed = VSP_CLAMP(at->flash[3], 0.0F, 1.0F);
    for (int channel = 0; channel < 3; channel++) {
        item->tint[channel] = (at->has_tint ? at->tint[channel] : 1) * (1 - flashed) * opacity;
        item->flash[channel] = at->flash[channel] * flashed * opacity;
    }
    item->tint[3] = at->additive ? 0 : opacity;
}

bool vsp_render_batch_add(vsp_render_gpu *gpu, vsp_render_batch *batch, const vsp_render_slot *slot,
                          const vsp_gl_placement *placement, vsp_error *error) {
    /* The second half of the keys is room to sort in. */
    if (batch->count >= INT32_MAX / VSP_RENDER_VERTICES_PER_SPRITE ||
        !vsp_render_buffer_reserve(&gpu->allocator, &batch->entries, batch->count + 1, sizeof(entry)) ||
        !vsp_render_buffer_reserve(&gpu->allocator, &batch->keys, batch->count + 1, 2 * sizeof(sort_key))) {
        return VSP_FAIL_MEMORY(error, "the sprite batch");
    }
    entry *item = (entry *)batch->entries.data + batch->count;
    item->slot = slot;
    item->generation = slot->generation;
    item->has_pivot = placement->has_pivot;
    item->is_nearest = placement->nearest;
    item->padding = (int16_t)placement->effect_padding;
    item->style = (vsp_render_style){placement->blend, placement->effect, placement->effect_texture};
    item->map = vsp_render_placement_map(placement);
    item->pivot = (vsp_vector){placement->pivot_x, placement->pivot_y};
    item->z = placement->z;
    premultiply_colors(item, placement);
    memcpy(item->values, placement->effect_values, sizeof item->values);
    ((sort_key *)batch->keys.data)[batch->count] =
        (sort_key){rank_of(placement->depth), (uint32_t)batch->count};
    batch->count++;
    return true;
}

void vsp_render_batch_free(vsp_render_gpu *gpu, vsp_render_batch *batch) {
    vsp_render_buffer_free(&gpu->allocator, &batch->entries);
    vsp_render_buffer_free(&gpu->allocator, &batch->keys);
    vsp_render_buffer_free(&gpu->allocator, &batch->records);
    vsp_render_memory_release(&gpu->memory, batch->uploaded_bytes, false);
    *batch = (vsp_render_batch){0};
}

/* ---- Order ---- */

static bool is_sorted(const sort_key *keys, size_t count) {
    size_t i = 1;
    while (i < count && keys[i - 1].depth <= keys[i].depth) {
        i++;
    }
    return i >= count;
}

/* A radix sort: it is stable, allocates nothing, and takes no longer a sprite for more sprites. */
static void sort_by_depth(sort_key *keys, sort_key *spare, size_t count) {
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t starts[256 + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(keys[i].depth >> shift & 255) + 1]++;
        }
        for (int digit = 0; digit < 256; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (size_t i = 0; i < count; i++) {
            spare[starts[keys[i].depth >> shift & 255]++] = keys[i];
        }
        /* An even number of passes ends in the first array. */
        sort_key *sorted = spare;
        spare = keys;
        keys = sorted;
    }
}

static const entry *entry_at(const vsp_render_batch *batch, const sort_key *key) {
    return (const entry *)batch->entries.data + key->entry;
}

static void pass_over_blanks(vsp_render_batch *batch) {
    for (; batch->next != batch->end; batch->next++) {
        const entry *item = entry_at(batch, batch->next);
        if (item->generation == item->slot->generation && item->slot->is_visible) {
            return;
        }
    }
}

static int copies_of_record(const vsp_render_gpu *gpu) {
    return gpu->has_instancing ? 1 : VSP_RENDER_VERTICES_PER_SPRITE;
}

bool vsp_render_batch_sort(vsp_render_gpu *gpu, vsp_render_batch *batch, vsp_error *error) {
    batch->next = batch->end = NULL;
    if (batch->count == 0) {
        return true;
    }
    if (!vsp_render_buffer_reserve(&gpu->allocator, &batch->records, batch->count,
                                   copies_of_record(gpu) * sizeof(vsp_render_record))) {
        return VSP_FAIL_MEMORY(error, "the sprite batch");
    }
    int64_t growth = (int64_t)batch->records.size_bytes - batch->uploaded_bytes;
    if (growth > 0 && !vsp_render_memory_reserve(&gpu->memory, growth, false, error)) {
        return false;
    }
    batch->uploaded_bytes += growth;
    sort_key *keys = batch->keys.data;
    if (!is_sorted(keys, batch->count)) {
        sort_by_depth(keys, keys + batch->count, batch->count);
    }
    batch->next = keys;
    batch->end = keys + batch->count;
    pass_over_blanks(batch);
    return true;
}

/* ---- Records ---- */

static vsp_vector corner_of(vsp_rect rect) {
    return (vsp_vector){(float)rect.x, (float)rect.y};
}

/* Fills in where the picture is read from. Returns the bits of the code that it decides. */
static int describe_picture(vsp_render_record *record, const vsp_render_slot *slot,
                            vsp_render_source source) {
    const vsp_render_image *image = slot->mix.images[0];
    vsp_rect rect = source == VSP_RENDER_FROM_FADE ? slot->sprite.quad : image->rect;
    record->size = (vsp_vector){(float)rect.width, (float)rect.height};
    record->position = corner_of(rect);
    if (source == VSP_RENDER_FROM_FADE) {
        record->origins[0] =
            (vsp_vector){vsp_render_weight_of(&slot->mix, 0), vsp_render_weight_of(&slot->mix, 1)};
        return ALL_SIDES * VSP_RENDER_CODE_HARD_SIDES;
    }
    const vsp_rect *parts = image->region.parts;
    if (source == VSP_RENDER_FROM_TARGETS) {
        const vsp_render_texture *texture = &image->region.page->texture;
        record->origins[0] = corner_of(vsp_render_grown(parts[0], -image->inset));
        record->origins[1] = (vsp_vector){1.0F / texture->width, 1.0F / texture->height};
        return ALL_SIDES * VSP_RENDER_CODE_HARD_SIDES;
    }
    record->origins[0] = corner_of(parts[VSP_PLANE_Y]);
    record->origins[1] = corner_of(parts[VSP_PLANE_A]);
    for (int i = 0; i < 2; i++) {
        vsp_rect part = parts[VSP_PLANE_CB + i];
        record->chroma_starts[i] =
            (vsp_vector){part.x + image->chroma_start[0], part.y + image->chroma_start[1]};
    }
    return image->canvas_sides * VSP_RENDER_CODE_HARD_SIDES +
           (image->chroma_step[0] < 1) * VSP_RENDER_CODE_HALVED_X +
           (image->chroma_step[1] < 1) * VSP_RENDER_CODE_HALVED_Y;
}

static void write_record(vsp_render_record *record, const entry *item, vsp_render_source source, int code,
                         const vsp_affine *to_clip) {
    const vsp_gl_sprite *sprite = &item->slot->sprite;
    code += describe_picture(record, item->slot, source) + item->is_nearest * VSP_RENDER_CODE_NEAREST;
    vsp_vector pivot = item->has_pivot ? item->pivot : (vsp_vector){sprite->pivot_x, sprite->pivot_y};
    pivot = (vsp_vector){pivot.x - record->position.x, pivot.y - record->position.y};
    vsp_affine placed =
        vsp_affine_of_canvas(&item->map, pivot, (vsp_vector){sprite->pixel_width, sprite->pixel_height});
    vsp_affine map = vsp_affine_then(&placed, to_clip);
    record->corner[0] = map.origin.x;
    record->corner[1] = map.origin.y;
    record->corner[2] = item->z;
    record->code = (float)code;
    record->across = map.across;
    record->down = map.down;
    record->margin = (float)(4 * item->padding);
    memcpy(record->tint, item->tint, sizeof record->tint);
    memcpy(record->flash, item->flash, sizeof record->flash);
    memcpy(record->values, item->values, sizeof record->values);
}

static void copy_to_vertices(vsp_render_record *records) {
    static const float corners[VSP_RENDER_VERTICES_PER_SPRITE] = {0, 1, 2, 2, 1, 3};
    for (int i = 1; i < VSP_RENDER_VERTICES_PER_SPRITE; i++) {
        records[i] = records[0];
        records[i].margin += corners[i];
    }
}

/* ---- Runs ---- */

static vsp_render_source source_of(const vsp_render_slot *slot) {
    const vsp_render_mix *mix = &slot->mix;
    if (!mix->images[0] || mix->weights[1] > 0) {
        return VSP_RENDER_FROM_FADE;
    }
    return vsp_render_is_target(mix->images[0]) ? VSP_RENDER_FROM_TARGETS : VSP_RENDER_FROM_PLANES;
}

static bool are_same_style(const vsp_render_style *a, const vsp_render_style *b) {
    return a->blend == b->blend && a->effect == b->effect && a->effect_texture == b->effect_texture;
}

static bool are_same_rule(const vsp_render_color_rule *a, const vsp_render_color_rule *b) {
    return memcmp((const uint8_t *)a, (const uint8_t *)b, sizeof *a) == 0;
}

/* Gives a sprite a unit and a colour rule of the run. Returns their code, or -1 if it cannot join. */
static int join_run(const vsp_render_gpu *gpu, vsp_render_run *run, const entry *item) {
    if (run->source == VSP_RENDER_FROM_FADE) {
        return run->sprite_count == 0 ? 0 : -1;
    }
    if (source_of(item->slot) != run->source || !are_same_style(&item->style, &run->style)) {
        return -1;
    }
    const vsp_render_image *image = item->slot->mix.images[0];
    const vsp_render_texture *page = &image->region.page->texture;
    bool has_rule = run->source == VSP_RENDER_FROM_PLANES;
    int unit = 0;
    while (unit < run->page_count && run->pages[unit] != page) {
        unit++;
    }
    int rule = 0;
    while (has_rule && rule < run->rule_count && !are_same_rule(&run->rules[rule], &image->rule)) {
        rule++;
    }
    /* An effect may read its picture many times, and a GPU that cannot branch would read every page as often.
     */
    if (unit == (run->style.effect ? 1 : VSP_RENDER_MAX_UNITS) || rule == gpu->max_rules) {
        return -1;
    }
    if (unit == run->page_count) {
        run->pages[run->page_count++] = page;
    }
    if (has_rule && rule == run->rule_count) {
        run->rules[run->rule_count++] = image->rule;
    }
    return unit + rule * VSP_RENDER_CODE_RULE;
}

static void fetch_ahead(const vsp_render_batch *batch) {
    if (batch->end - batch->next > 2 * FETCHED_AHEAD) {
        vsp_prefetch(entry_at(batch, batch->next + 2 * FETCHED_AHEAD), sizeof(entry));
        vsp_prefetch(entry_at(batch, batch->next + FETCHED_AHEAD)->slot, sizeof(vsp_render_slot));
    }
}

void vsp_render_batch_take_run(const vsp_render_gpu *gpu, vsp_render_batch *batch, const vsp_affine *to_clip,
                               vsp_render_run *run) {
    const entry *first = entry_at(batch, batch->next);
    vsp_render_record *record = batch->records.data;
    run->source = source_of(first->slot);
    run->style = first->style;
    run->first_slot = first->slot;
    run->records = record;
    run->sprite_count = run->page_count = run->rule_count = 0;
    while (vsp_render_batch_has_run(batch)) {
        const entry *item = entry_at(batch, batch->next);
        int code = join_run(gpu, run, item);
        if (code < 0) {
            return;
        }
        fetch_ahead(batch);
        write_record(record, item, run->source, code, to_clip);
        if (!gpu->has_instancing) {
            copy_to_vertices(record);
        }
        record += copies_of_record(gpu);
        run->sprite_count++;
        batch->next++;
        pass_over_blanks(batch);
    }
}
