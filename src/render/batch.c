#include "render/batch.h"

#include <math.h>
#include <string.h>

enum {
    VERTICES_PER_SPRITE = VSP_RENDER_VERTICES_PER_SPRITE,
    /* Vectors of a vertex: see shaders/batch.vert. */
    POSITION = 0,
    TINT = 1,
    PLACE = 2,
    ORIGINS = 3,
    CHROMA = 4,
    TARGET_VECTORS = 3,
    PLANE_VECTORS = 5
};

typedef struct entry {
    const vsp_render_slot *slot;
    uint32_t generation;
    vsp_gl_placement placement;
} entry;

typedef vsp_render_run run;

typedef struct sort_key {
    float depth;
    uint32_t entry;
} sort_key;

/* One flush under way. */
typedef struct frame_plan {
    vsp_render_gpu *gpu;
    vsp_render_batch *batch;
    float to_clip[2]; /* A unit's size in clip space. */
    int vectors;
    int32_t run_count, sprite_count;
} frame_plan;

bool vsp_render_batch_add(vsp_render_gpu *gpu, vsp_render_batch *batch, const vsp_render_slot *slot,
                          const vsp_gl_placement *placement, vsp_error *error) {
    if (batch->count >= INT32_MAX / VERTICES_PER_SPRITE ||
        !vsp_render_buffer_reserve(&gpu->allocator, &batch->entries, batch->count + 1, sizeof(entry))) {
        return VSP_FAIL_MEMORY(error, "the sprite batch");
    }
    ((entry *)batch->entries.data)[batch->count++] = (entry){slot, slot->generation, *placement};
    return true;
}

void vsp_render_batch_free(vsp_render_gpu *gpu, vsp_render_batch *batch) {
    vsp_render_buffer_free(&gpu->allocator, &batch->entries);
    vsp_render_buffer_free(&gpu->allocator, &batch->order);
    vsp_render_buffer_free(&gpu->allocator, &batch->vertices);
    vsp_render_buffer_free(&gpu->allocator, &batch->runs);
    batch->count = 0;
}

/* ---- Order ---- */

/* A merge sort, because qsort is not stable and may call malloc. Returns `keys` or `spare`. */
static const sort_key *sort_by_depth(sort_key *keys, sort_key *spare, size_t count) {
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t start = 0; start < count; start += 2 * width) {
            size_t middle = VSP_MIN(start + width, count);
            size_t end = VSP_MIN(middle + width, count);
            for (size_t out = start, left = start, right = middle; out < end; out++) {
                bool takes_left = right == end || (left < middle && keys[left].depth <= keys[right].depth);
                spare[out] = keys[takes_left ? left++ : right++];
            }
        }
        sort_key *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

/* Returns the entries that have something to draw, from the back to the front. */
static const sort_key *order_entries(vsp_render_batch *batch, size_t *count) {
    const entry *entries = batch->entries.data;
    sort_key *keys = batch->order.data;
    bool is_sorted = true;
    size_t kept = 0;
    for (size_t i = 0; i < batch->count; i++) {
        if (entries[i].generation == entries[i].slot->generation && entries[i].slot->is_visible) {
            keys[kept] = (sort_key){entries[i].placement.depth, (uint32_t)i};
            is_sorted &= kept == 0 || keys[kept - 1].depth <= keys[kept].depth;
            kept++;
        }
    }
    *count = kept;
    return is_sorted ? keys : sort_by_depth(keys, keys + kept, kept);
}

/* ---- Vertices ---- */

static float scale_of(float scale, bool flip) {
    return (scale == 0 ? 1 : scale) * (flip ? -1.0F : 1.0F);
}

static vsp_render_outline outline_of(const frame_plan *plan, const entry *item) {
    const vsp_gl_placement *at = &item->placement;
    const vsp_gl_sprite *sprite = &item->slot->sprite;
    float scale_x = scale_of(at->scale_x, at->flip_x) * item->slot->pixel_width;
    float scale_y = scale_of(at->scale_y, at->flip_y) * item->slot->pixel_height;
    float cosine = cosf(at->rotation);
    float sine = sinf(at->rotation);
    float left = (float)sprite->quad.x - (at->has_pivot ? at->pivot_x : sprite->pivot_x);
    float top = (float)sprite->quad.y - (at->has_pivot ? at->pivot_y : sprite->pivot_y);

    const float position[] = {at->x, at->y};
    const float pixel_across[] = {cosine * scale_x, sine * scale_x};
    const float pixel_down[] = {-sine * scale_y, cosine * scale_y};
    vsp_render_outline outline;
    for (int axis = 0; axis < 2; axis++) {
        float unit = plan->to_clip[axis];
        float corner = position[axis] + left * pixel_across[axis] + top * pixel_down[axis];
        outline.corner[axis] = corner * unit - copysignf(1, unit);
        outline.across[axis] = (float)sprite->quad.width * pixel_across[axis] * unit;
        outline.down[axis] = (float)sprite->quad.height * pixel_down[axis] * unit;
    }
    return outline;
}

/* With premultiplied blending, a sprite whose alpha is 0 adds its light and hides nothing. */
static void premultiply_tint(const vsp_gl_placement *at, float tint[4]) {
    float opacity = at->has_tint ? VSP_CLAMP(at->tint[3], 0.0F, 1.0F) : 1;
    for (int channel = 0; channel < 3; channel++) {
        tint[channel] = (at->has_tint ? at->tint[channel] : 1) * opacity;
    }
    tint[3] = at->additive ? 0 : opacity;
}

static void set_vector(float *vector, float x, float y, float z, float w) {
    vector[0] = x;
    vector[1] = y;
    vector[2] = z;
    vector[3] = w;
}

static void write_plane_vectors(float (*vertex)[4], const vsp_render_slot *slot, int right, int bottom) {
    const vsp_render_image *image = slot->mix.images[0];
    const vsp_rect *parts = image->region.parts;
    float width = (float)image->region.page->texture.width;
    float height = (float)image->region.page->texture.height;
    vsp_rect quad = slot->sprite.quad;
    float x = (float)(quad.x + right * quad.width - image->rect.x);
    float y = (float)(quad.y + bottom * quad.height - image->rect.y);
    float chroma_x = x * image->chroma_step[0] + image->chroma_start[0];
    float chroma_y = y * image->chroma_step[1] + image->chroma_start[1];
    vertex[POSITION][2] += (float)(VSP_RENDER_MAX_UNITS * image->canvas_sides);
    set_vector(vertex[PLACE], x, y, image->rect.width, image->rect.height);
    set_vector(vertex[ORIGINS], parts[VSP_PLANE_Y].x, parts[VSP_PLANE_Y].y, parts[VSP_PLANE_A].x,
               parts[VSP_PLANE_A].y);
    set_vector(vertex[CHROMA], (chroma_x + parts[VSP_PLANE_CB].x) / width,
               (chroma_y + parts[VSP_PLANE_CB].y) / height, (chroma_x + parts[VSP_PLANE_CR].x) / width,
               (chroma_y + parts[VSP_PLANE_CR].y) / height);
}

static size_t sprite_bytes(const frame_plan *plan) {
    return sizeof(float[VERTICES_PER_SPRITE][4]) * plan->vectors;
}

static void write_vertices(frame_plan *plan, const entry *item, int unit, int rule) {
    static const int corners[VERTICES_PER_SPRITE][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    const vsp_gl_sprite *sprite = &item->slot->sprite;
    vsp_render_outline outline = outline_of(plan, item);
    float tint[4];
    premultiply_tint(&item->placement, tint);
    float(*vertex)[4] = plan->batch->vertices.data;
    vertex += (size_t)plan->sprite_count++ * VERTICES_PER_SPRITE * plan->vectors;
    for (int i = 0; i < VERTICES_PER_SPRITE; i++, vertex += plan->vectors) {
        int right = corners[i][0];
        int bottom = corners[i][1];
        set_vector(vertex[POSITION], outline.corner[0] + right * outline.across[0] + bottom * outline.down[0],
                   outline.corner[1] + right * outline.across[1] + bottom * outline.down[1], unit, rule);
        memcpy(vertex[TINT], tint, sizeof tint);
        if (plan->vectors == PLANE_VECTORS) {
            write_plane_vectors(vertex, item->slot, right, bottom);
        } else {
            set_vector(vertex[PLACE], right ? sprite->u1 : sprite->u0, bottom ? sprite->v1 : sprite->v0, 0,
                       0);
        }
    }
}

/* ---- Runs ---- */

static bool are_same_rule(const vsp_render_color_rule *a, const vsp_render_color_rule *b) {
    return memcmp((const uint8_t *)a, (const uint8_t *)b, sizeof *a) == 0;
}

/* Adds a sprite to a run, unless that has no unit or no colour rule left for it. */
static bool join_run(frame_plan *plan, run *current, const entry *item) {
    const vsp_render_image *image = item->slot->mix.images[0];
    int unit = 0;
    while (unit < current->page_count && current->pages[unit] != &image->region.page->texture) {
        unit++;
    }
    int rule = 0;
    while (plan->vectors == PLANE_VECTORS && rule < current->rule_count &&
           !are_same_rule(current->rules[rule], &image->rule)) {
        rule++;
    }
    if (current->fade || unit == VSP_RENDER_MAX_UNITS || rule == VSP_RENDER_MAX_RULES) {
        return false;
    }
    current->pages[unit] = &image->region.page->texture;
    current->page_count = VSP_MAX(current->page_count, unit + 1);
    current->rules[rule] = &image->rule;
    current->rule_count = VSP_MAX(current->rule_count, rule + 1);
    current->sprite_count++;
    write_vertices(plan, item, unit, rule);
    return true;
}

static bool plan_entry(frame_plan *plan, const entry *item) {
    vsp_render_buffer *runs = &plan->batch->runs;
    const vsp_render_mix *mix = &item->slot->mix;
    bool is_fade = !mix->images[0] || mix->weights[1] > 0;
    if (!is_fade && plan->run_count > 0 && join_run(plan, (run *)runs->data + plan->run_count - 1, item)) {
        return true;
    }
    if (!vsp_render_buffer_reserve(&plan->gpu->allocator, runs, (size_t)plan->run_count + 1, sizeof(run))) {
        return false;
    }
    run *next = (run *)runs->data + plan->run_count++;
    *next = (run){.fade = is_fade ? item->slot : NULL, .first_sprite = plan->sprite_count};
    if (is_fade) {
        next->outline = outline_of(plan, item);
        premultiply_tint(&item->placement, next->tint);
    }
    return is_fade || join_run(plan, next, item);
}

bool vsp_render_batch_plan(vsp_render_gpu *gpu, vsp_render_batch *batch, const float to_clip[2]) {
    frame_plan plan = {.gpu = gpu,
                       .batch = batch,
                       .to_clip = {to_clip[0], to_clip[1]},
                       .vectors = vsp_render_draws_planes(gpu) ? PLANE_VECTORS : TARGET_VECTORS};
    if (!vsp_render_buffer_reserve(&gpu->allocator, &batch->order, batch->count, 2 * sizeof(sort_key)) ||
        !vsp_render_buffer_reserve(&gpu->allocator, &batch->vertices, batch->count, sprite_bytes(&plan))) {
        return false;
    }
    size_t count = 0;
    const sort_key *order = order_entries(batch, &count);
    for (size_t i = 0; i < count; i++) {
        if (!plan_entry(&plan, (const entry *)batch->entries.data + order[i].entry)) {
            return false;
        }
    }
    batch->run_count = plan.run_count;
    batch->vectors = plan.vectors;
    batch->vertex_bytes = plan.sprite_count * sprite_bytes(&plan);
    return true;
}
