#include "render/batch.h"

#include "base/prefetch.h"
#include "color/look.h"
#include "render/commands.h"

enum {
    /* Among thousands of sprites, each entry and each slot would be a cache miss. */
    FETCHED_AHEAD = 4
};

/* What a placement comes to, whichever frame is on show at the flush. */
typedef struct entry {
    const vsp_render_slot *slot;
    uint32_t generation;
    bool has_pivot, is_nearest, reads_masks;
    int16_t padding;
    vsp_blend blend;
    uint32_t effect, effect_texture;
    vsp_affine map;
    vsp_vector pivot;
    float z, tint[4], flash[3], values[4], recolor[4];
} entry;

typedef struct sort_key {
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
static void premultiply_colors(entry *item, const vsp_placement *at) {
    float opacity = at->has_tint ? VSP_CLAMP(at->tint[3], 0.0F, 1.0F) : 1;
    float flashed = VSP_CLAMP(at->flash[3], 0.0F, 1.0F);
    for (int channel = 0; channel < 3; channel++) {
        item->tint[channel] = (at->has_tint ? at->tint[channel] : 1) * (1 - flashed) * opacity;
        item->flash[channel] = at->flash[channel] * flashed * opacity;
    }
    item->tint[3] = at->additive ? 0 : opacity;
}

static void find_colors(entry *item, const vsp_placement *at) {
    memset(item->recolor, 0, sizeof item->recolor);
    item->reads_masks = at->effect != 0;
    for (int i = 0; i < VSP_MAX_MASKS; i++) {
        const vsp_clip_info *clip =
            at->recolor[i].mask ? vsp_render_masked_clip(vsp_player_get_view(item->slot->player)) : NULL;
        int mask = clip ? vsp_find_name(clip->masks, clip->mask_count, at->recolor[i].mask) : -1;
        if (mask >= 0) {
            vsp_render_pack_color(item->recolor, mask, at->recolor[i].color);
            item->reads_masks = true;
        }
    }
}

bool vsp_render_batch_add(vsp_render_gpu *gpu, vsp_render_batch *batch, const vsp_render_slot *slot,
                          const vsp_placement *placement, vsp_error *error) {
    /* The second half of the keys is room to sort in. */
    if (batch->count >= INT32_MAX / VSP_RENDER_VERTICES_PER_SPRITE ||
        !vsp_array_reserve(&gpu->allocator, &batch->entries, batch->count + 1, sizeof(entry)) ||
        !vsp_array_reserve(&gpu->allocator, &batch->keys, batch->count + 1, 2 * sizeof(sort_key))) {
        return VSP_FAIL_MEMORY(error, "the sprite batch");
    }
    entry *item = (entry *)batch->entries.data + batch->count;
    item->slot = slot;
    item->generation = slot->generation;
    item->has_pivot = placement->has_pivot;
    item->is_nearest = placement->nearest;
    item->padding = (int16_t)placement->effect_padding;
    item->blend = placement->blend;
    item->effect = placement->effect;
    item->effect_texture = placement->effect_texture;
    item->map = vsp_render_placement_map(placement);
    item->pivot = (vsp_vector){placement->pivot_x, placement->pivot_y};
    item->z = placement->z;
    premultiply_colors(item, placement);
    find_colors(item, placement);
    memcpy(item->values, placement->effect_values, sizeof item->values);
    ((sort_key *)batch->keys.data)[batch->count] =
        (sort_key){rank_of(placement->depth), (uint32_t)batch->count};
    batch->count++;
    return true;
}

void vsp_render_batch_free(vsp_render_gpu *gpu, vsp_render_batch *batch) {
    vsp_array_free(&gpu->allocator, &batch->entries);
    vsp_array_free(&gpu->allocator, &batch->keys);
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

/* ---- Draws ---- */

static void write_record(vsp_record *record, const entry *item, int unit, const vsp_affine *to_viewport) {
    const vsp_render_picture *picture = item->slot->shown;
    const vsp_render_image *image = &picture->image;
    vsp_affine placed = vsp_affine_of_canvas(&item->map, item->has_pivot ? item->pivot : picture->clip->pivot,
                                             picture->clip->pixel_size);
    vsp_affine map = vsp_affine_then(&placed, to_viewport);
    vsp_render_place(image, &map, image->code | unit | (item->is_nearest ? VSP_CODE_NEAREST : 0), record);
    record->corner[2] = item->z;
    if (item->padding) {
        record->margin = 4 * ceilf((float)item->padding / fminf(image->grid.texel.x, image->grid.texel.y));
    }
    memcpy(record->tint, item->tint, sizeof record->tint);
    memcpy(record->flash, item->flash, sizeof record->flash);
    memcpy(record->values, item->values, sizeof record->values);
    memcpy(record->recolor, item->recolor, sizeof record->recolor);
}

/* Returns the sprite's unit, or -1 if it needs another draw. */
static int join_draw(const vsp_render_gpu *gpu, vsp_command *draw, const entry *item) {
    if (!draw || draw->blend != item->blend || draw->effect != item->effect ||
        draw->game_texture != item->effect_texture) {
        return -1;
    }
    /* An effect may read its picture many times, and a GPU that cannot branch would read every page as often.
     */
    bool takes_many = gpu->abilities.has_shaders && !item->effect;
    const vsp_render_image *image = &item->slot->shown->image;
    return vsp_render_bind(
        draw, image, item->reads_masks && image->mask_texture ? VSP_PIPELINE_RECOLOR : VSP_PIPELINE_SPRITE,
        takes_many ? VSP_MAX_DRAW_TEXTURES : 1);
}

bool vsp_render_batch_flush(vsp_render_gpu *gpu, vsp_render_batch *batch, const vsp_affine *to_viewport,
                            vsp_error *error) {
    sort_key *keys = batch->keys.data;
    if (!vsp_render_reserve_commands(gpu, 0, batch->count, error)) {
        return false;
    }
    if (!is_sorted(keys, batch->count)) {
        sort_by_depth(keys, keys + batch->count, batch->count);
    }
    vsp_command *draw = NULL;
    for (size_t i = 0; i < batch->count; i++) {
        const entry *item = entry_at(batch, &keys[i]);
        if (i + 2 * FETCHED_AHEAD < batch->count) {
            vsp_prefetch(entry_at(batch, &keys[i + 2 * FETCHED_AHEAD]), sizeof(entry));
            vsp_prefetch(entry_at(batch, &keys[i + FETCHED_AHEAD])->slot, 0);
        }
        if (item->generation != item->slot->generation || !item->slot->shown) {
            continue;
        }
        int unit = join_draw(gpu, draw, item);
        if (unit < 0) {
            if (!vsp_render_reserve_commands(gpu, 1, 0, error)) {
                return false;
            }
            draw = vsp_render_add_draw(gpu, NULL, item->blend);
            draw->effect = item->effect;
            draw->game_texture = item->effect_texture;
            unit = join_draw(gpu, draw, item);
        }
        write_record(vsp_render_next_record(gpu), item, unit, to_viewport);
        vsp_render_add_record(gpu, draw);
    }
    return true;
}
