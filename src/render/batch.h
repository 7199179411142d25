/* The sprite batch: sorts what the game placed by depth, and parts it into as few draws as its pages allow.
 */
#ifndef VSP_RENDER_BATCH_H
#define VSP_RENDER_BATCH_H

#include "render/sprites.h"

enum {
    VSP_RENDER_VERTICES_PER_SPRITE = 6
};

/** A parallelogram in clip space: where a rectangle's top left corner lands, and its top and left sides. */
typedef struct vsp_render_outline {
    float corner[2], across[2], down[2];
} vsp_render_outline;

/** Sprites that are next to each other in depth, and take one draw. */
typedef struct vsp_render_run {
    int32_t first_sprite, sprite_count;
    int page_count, rule_count;
    const vsp_render_texture *pages[VSP_RENDER_MAX_UNITS];
    const vsp_render_color_rule *rules[VSP_RENDER_MAX_RULES];

    const vsp_render_slot *fade; /* A cross-fade from planes, which has a shader and so a run of its own. */
    vsp_render_outline outline;
    float tint[4];
} vsp_render_run;

/** All zero is an empty one. The buffers' items are defined in batch.c. */
typedef struct vsp_render_batch {
    size_t count;
    vsp_render_buffer entries, order, vertices, runs;
    int32_t run_count;
    int vectors; /* Of a vertex. */
    size_t vertex_bytes;
} vsp_render_batch;

bool vsp_render_batch_add(vsp_render_gpu *gpu, vsp_render_batch *batch, const vsp_render_slot *slot,
                          const vsp_gl_placement *placement, vsp_error *error);

/** Writes the runs and their vertices. `to_clip` is a unit's size in clip space. False: out of memory. */
bool vsp_render_batch_plan(vsp_render_gpu *gpu, vsp_render_batch *batch, const float to_clip[2]);

void vsp_render_batch_free(vsp_render_gpu *gpu, vsp_render_batch *batch);

#endif
