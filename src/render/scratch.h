/* The plane textures that a frame passes through on its way to a render target. A tiling GPU draws long after
 * it is told to, and stalls or copies if a texture changes meanwhile; so each frame of a list gets a set of
 * its own. */
#ifndef VSP_RENDER_SCRATCH_H
#define VSP_RENDER_SCRATCH_H

#include "render/gpu.h"

typedef struct vsp_render_scratch {
    struct vsp_render_scratch *next;
    vsp_render_texture planes[4];
    int64_t round; /* The last list that it served in. */
    int64_t expires_at;
} vsp_render_scratch;

/** All zero is an empty one. */
typedef struct vsp_render_scratch_pool {
    vsp_render_scratch *sets;
    int64_t round;
} vsp_render_scratch_pool;

static inline bool vsp_render_is_chroma(int plane) {
    return plane == VSP_PLANE_CB || plane == VSP_PLANE_CR;
}

static inline int vsp_render_plane_count(const vsp_frame *frame) {
    return frame->planes[VSP_PLANE_A].data ? 4 : 3;
}

/** A set with room for any frame of the clip. This round has not used it, unless memory is short or it is one
 *  of a burst that fills the cache. */
vsp_render_scratch *vsp_render_scratch_take(vsp_render_gpu *gpu, vsp_render_scratch_pool *pool,
                                            const vsp_frame *frame, bool is_for_cache, vsp_error *error);

/** Frees the sets that expire by `now`. */
void vsp_render_scratch_expire(vsp_render_gpu *gpu, vsp_render_scratch_pool *pool, int64_t now);

/** Frees all but one. */
void vsp_render_scratch_trim(vsp_render_gpu *gpu, vsp_render_scratch_pool *pool);

int64_t vsp_render_scratch_bytes(const vsp_render_scratch_pool *pool);

#endif
