#include "render/scratch.h"

void vsp_render_scratch_free(vsp_render_gpu *gpu, vsp_render_scratch *scratch) {
    for (int plane = 0; plane < VSP_RENDER_COUNT_OF(scratch->planes); plane++) {
        vsp_render_texture_destroy(gpu, &scratch->planes[plane]);
    }
}

bool vsp_render_scratch_reserve(vsp_render_gpu *gpu, vsp_render_scratch *scratch, const vsp_frame *frame,
                                vsp_error *error) {
    vsp_rect trim = vsp_clip_get_info(frame->clip)->trim;
    for (int plane = 0; plane < vsp_render_plane_count(frame); plane++) {
        vsp_render_texture *texture = &scratch->planes[plane];
        /* Alpha is read with luma's coordinates, so it takes luma's size. */
        const vsp_render_texture *model = &scratch->planes[plane == VSP_PLANE_A ? VSP_PLANE_Y : plane];
        int32_t shift_x = vsp_render_is_chroma(plane) ? frame->chroma_shift_x : 0;
        int32_t shift_y = vsp_render_is_chroma(plane) ? frame->chroma_shift_y : 0;
        int32_t width =
            vsp_render_texture_side(gpu, VSP_MAX(((trim.width - 1) >> shift_x) + 1, model->width));
        int32_t height =
            vsp_render_texture_side(gpu, VSP_MAX(((trim.height - 1) >> shift_y) + 1, model->height));
        if (width == texture->width && height == texture->height) {
            continue;
        }
        vsp_render_texture_destroy(gpu, texture);
        if (!vsp_render_texture_create(gpu, texture, VSP_RENDER_TEXTURE_SCRATCH, width, height, error)) {
            return false;
        }
    }
    return true;
}
