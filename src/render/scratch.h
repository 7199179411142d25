/* The plane textures that a frame passes through on its way to a render target. */
#ifndef VSP_RENDER_SCRATCH_H
#define VSP_RENDER_SCRATCH_H

#include "render/gpu.h"

struct vsp_render_scratch {
    vsp_render_texture planes[4];
};

static inline bool vsp_render_is_chroma(int plane) {
    return plane == VSP_PLANE_CB || plane == VSP_PLANE_CR;
}

static inline int vsp_render_plane_count(const vsp_frame *frame) {
    return frame->planes[VSP_PLANE_A].data ? 4 : 3;
}

/** Makes room for any frame of the clip, so that changing bounds allocate nothing. */
bool vsp_render_scratch_reserve(vsp_render_gpu *gpu, vsp_render_scratch *scratch, const vsp_frame *frame,
                                vsp_error *error);

void vsp_render_scratch_free(vsp_render_gpu *gpu, vsp_render_scratch *scratch);

#endif
