/* The sprite batch: sorts what the game placed by depth, and parts it into as few draws as its pages allow.
 */
#ifndef VSP_RENDER_BATCH_H
#define VSP_RENDER_BATCH_H

#include "render/placement.h"
#include "render/sprites.h"

/** One sprite, as the attributes of shaders/batch.vert. Lengths are in pixels, or texels. */
typedef struct vsp_render_record {
    float corner[3], code; /* Where the picture's top left corner lands in clip space, and the bits below. */
    vsp_vector across, down;   /* A pixel's sides in clip space. */
    float tint[4];             /* Premultiplied. */
    float flash[3], margin;    /* Four times the padding; on ES 2, plus the number of the vertex's corner. */
    vsp_vector size, position; /* Of the picture on its canvas. */
    vsp_vector origins[2];     /* Of Y and A; a target's, and the size of its texels; or a fade's weights. */
    vsp_vector chroma_starts[2]; /* Of Cb and Cr. */
    float values[4];
} vsp_render_record;

enum {
    VSP_RENDER_VERTICES_PER_SPRITE = 6
};

/** A record's code is its texture unit, plus these times its fields. */
enum {
    VSP_RENDER_CODE_HARD_SIDES = 8,
    VSP_RENDER_CODE_NEAREST = 128,
    VSP_RENDER_CODE_HALVED_X = 256,
    VSP_RENDER_CODE_HALVED_Y = 512,
    VSP_RENDER_CODE_RULE = 1024
};

typedef enum vsp_render_source {
    VSP_RENDER_FROM_TARGETS,
    VSP_RENDER_FROM_PLANES,
    VSP_RENDER_FROM_FADE, /* Two images of planes, with uniforms and so a run of their own. */
    VSP_RENDER_SOURCES
} vsp_render_source;

/** What the sprites of one draw must have in common. */
typedef struct vsp_render_style {
    vsp_gl_blend blend;
    uint32_t effect, effect_texture;
} vsp_render_style;

/** Sprites that are next to each other in depth, and take one draw. */
typedef struct vsp_render_run {
    vsp_render_source source;
    vsp_render_style style;
    const vsp_render_slot *first_slot;
    const vsp_render_record *records; /* One for each sprite, or without instancing one for each vertex. */
    int32_t sprite_count;
    int page_count, rule_count;
    const vsp_render_texture *pages[VSP_RENDER_MAX_UNITS];
    vsp_render_color_rule rules[VSP_RENDER_MAX_RULES];
} vsp_render_run;

/** All zero is an empty one. The buffers' items are defined in batch.c. */
typedef struct vsp_render_batch {
    size_t count;
    vsp_render_buffer entries, keys, records;
    int64_t uploaded_bytes; /* Counted in the budget for the GPU's copy of the records. */

    /* A flush under way. */
    const struct vsp_render_sort_key *next, *end;
} vsp_render_batch;

bool vsp_render_batch_add(vsp_render_gpu *gpu, vsp_render_batch *batch, const vsp_render_slot *slot,
                          const vsp_gl_placement *placement, vsp_error *error);

/** Puts the sprites that have something to draw in order, from the back to the front. */
bool vsp_render_batch_sort(vsp_render_gpu *gpu, vsp_render_batch *batch, vsp_error *error);

static inline bool vsp_render_batch_has_run(const vsp_render_batch *batch) {
    return batch->next != batch->end;
}

/** Takes the next run of a sorted batch. Its records last until the one after. */
void vsp_render_batch_take_run(const vsp_render_gpu *gpu, vsp_render_batch *batch, const vsp_affine *to_clip,
                               vsp_render_run *run);

void vsp_render_batch_free(vsp_render_gpu *gpu, vsp_render_batch *batch);

#endif
