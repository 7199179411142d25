#include "render/image.h"

#include <math.h>
#include <string.h>

#include "render/scratch.h"

vsp_rect vsp_render_quad_of(vsp_rect bounds, const vsp_clip_info *clip) {
    return vsp_rect_intersect(vsp_render_grown(bounds, 1), (vsp_rect){0, 0, clip->width, clip->height});
}

/* Smaller levels average blocks of texels counted from a texture's corner. If that followed the bounds, the
 * blocks would shift under whatever stands still. */
vsp_rect vsp_render_extent_of(const vsp_render_gpu *gpu, vsp_rect bounds, vsp_rect trim) {
    return gpu->options.mipmaps ? trim : bounds;
}

vsp_rect vsp_render_frame_extent(const vsp_render_gpu *gpu, const vsp_frame *frame) {
    return vsp_render_extent_of(gpu, frame->bounds, vsp_clip_get_info(frame->clip)->trim);
}

static bool has_alpha(const vsp_frame *frame) {
    return frame->planes[VSP_PLANE_A].data != NULL;
}

static vsp_rect bounds_in_planes(const vsp_frame *frame) {
    vsp_rect bounds = frame->bounds;
    return (vsp_rect){bounds.x - frame->area.x, bounds.y - frame->area.y, bounds.width, bounds.height};
}

static float chroma_position(float pixel, int32_t shift, float offset) {
    return pixel / (float)(1 << shift) + offset;
}

/* The chroma samples that `pixels` of the luma plane are interpolated from. They may overhang their plane. */
static vsp_rect chroma_under(const vsp_frame *frame, vsp_rect pixels) {
    float left = floorf(chroma_position(pixels.x, frame->chroma_shift_x, frame->chroma_offset_x));
    float top = floorf(chroma_position(pixels.y, frame->chroma_shift_y, frame->chroma_offset_y));
    float right =
        ceilf(chroma_position(pixels.x + pixels.width - 1, frame->chroma_shift_x, frame->chroma_offset_x));
    float bottom =
        ceilf(chroma_position(pixels.y + pixels.height - 1, frame->chroma_shift_y, frame->chroma_offset_y));
    return (vsp_rect){(int32_t)left, (int32_t)top, (int32_t)(right - left) + 1, (int32_t)(bottom - top) + 1};
}

static vsp_rect in_whole_blocks(vsp_rect rect) {
    const int32_t side = VSP_RENDER_BLOCK_SIDE;
    return (vsp_rect){rect.x, rect.y, (rect.width + side - 1) / side * side,
                      (rect.height + side - 1) / side * side};
}

vsp_render_region vsp_render_region_for(const vsp_render_gpu *gpu, vsp_render_texture_kind kind,
                                        const vsp_frame *frame, vsp_rect bounds) {
    if (kind == VSP_RENDER_TEXTURE_TARGET) {
        vsp_rect quad = vsp_render_quad_of(bounds, vsp_clip_get_info(frame->clip));
        return (vsp_render_region){.parts = {vsp_render_grown(quad, vsp_render_inset(gpu, kind))}};
    }
    bounds.x -= frame->area.x;
    bounds.y -= frame->area.y;
    vsp_rect chroma = chroma_under(frame, vsp_render_grown(bounds, 1));
    if (kind == VSP_RENDER_TEXTURE_BLOCKS) {
        bounds = in_whole_blocks(bounds);
        chroma = in_whole_blocks(chroma);
    }
    return (vsp_render_region){.parts = {bounds, chroma, chroma, has_alpha(frame) ? bounds : (vsp_rect){0}}};
}

static void set_snap(vsp_render_color_rule *rule, int32_t low, int32_t high) {
    rule->rows[3][0] = ((float)low + 0.5F) / 255;
    rule->rows[3][1] = ((float)high - 0.5F) / 255;
}

static vsp_render_color_rule rule_of(const vsp_frame *frame) {
    vsp_render_color_rule rule = {0};
    for (int row = 0; row < 3; row++) {
        memcpy(rule.rows[row], &frame->matrix[3 * row], 3 * sizeof(float));
        rule.rows[row][3] = frame->bias[row];
    }
    /* Without an alpha plane, whatever is read in its place snaps to solid. */
    set_snap(&rule, has_alpha(frame) ? frame->alpha_snap_low : -255,
             has_alpha(frame) ? frame->alpha_snap_high : -255);
    rule.rows[3][2] = frame->has_light ? 2 : frame->premultiplied ? 1 : 0;
    return rule;
}

/* Describes a frame's planes, of which the bounds and the samples in `chroma` are uploaded. */
static void describe_planes(vsp_render_image *image, const vsp_frame *frame, vsp_rect chroma) {
    const vsp_clip_info *clip = vsp_clip_get_info(frame->clip);
    vsp_rect rect = frame->bounds;
    vsp_rect luma = bounds_in_planes(frame);
    image->rect = rect;
    image->rule = rule_of(frame);
    image->canvas_sides = (rect.x == 0) | (rect.y == 0) << 1 | (rect.x + rect.width == clip->width) << 2 |
                          (rect.y + rect.height == clip->height) << 3;
    image->chroma_step[0] = chroma_position(1, frame->chroma_shift_x, 0);
    image->chroma_step[1] = chroma_position(1, frame->chroma_shift_y, 0);
    /* The frame counts from the centres of pixels, and GL from their corners. */
    image->chroma_start[0] =
        chroma_position(luma.x - 0.5F, frame->chroma_shift_x, frame->chroma_offset_x) - chroma.x + 0.5F;
    image->chroma_start[1] =
        chroma_position(luma.y - 0.5F, frame->chroma_shift_y, frame->chroma_offset_y) - chroma.y + 0.5F;
}

static bool composite_frame(vsp_render_gpu *gpu, vsp_render_scratch *scratch, vsp_render_image *target,
                            const vsp_frame *frame, vsp_error *error) {
    const vsp_plane *cb = &frame->planes[VSP_PLANE_CB];
    vsp_rect luma = bounds_in_planes(frame);
    vsp_rect chroma = vsp_rect_intersect(chroma_under(frame, luma), (vsp_rect){0, 0, cb->width, cb->height});
    vsp_render_image planes = {0};
    for (int plane = 0; plane < vsp_render_plane_count(frame); plane++) {
        vsp_rect part = vsp_render_is_chroma(plane) ? chroma : luma;
        planes.region.parts[plane] = (vsp_rect){0, 0, part.width, part.height};
        if (!gpu->operations->upload(gpu, &scratch->planes[plane], &frame->planes[plane], part, 0, 0,
                                     error)) {
            return false;
        }
    }
    describe_planes(&planes, frame, chroma);
    target->rect = vsp_render_quad_of(vsp_render_frame_extent(gpu, frame), vsp_clip_get_info(frame->clip));
    gpu->operations->composite(gpu, target, &planes, scratch);
    return true;
}

/* The batch has no varying left to clamp chroma with, so all that it can reach is stored. */
vsp_render_region vsp_render_image_describe(const vsp_render_gpu *gpu, vsp_render_image *image,
                                            const vsp_frame *frame) {
    vsp_render_region source = vsp_render_region_for(gpu, VSP_RENDER_TEXTURE_PLANE, frame, frame->bounds);
    describe_planes(image, frame, source.parts[VSP_PLANE_CB]);
    /* Alpha is snapped before it is compressed. Snapped again, a small error would become a large one. */
    if (image->region.page->texture.kind == VSP_RENDER_TEXTURE_BLOCKS && has_alpha(frame)) {
        set_snap(&image->rule, 0, 255);
    }
    return source;
}

static bool store_planes(vsp_render_gpu *gpu, vsp_render_image *image, const vsp_frame *frame,
                         vsp_error *error) {
    vsp_render_region source = vsp_render_image_describe(gpu, image, frame);
    for (int plane = 0; plane < vsp_render_plane_count(frame); plane++) {
        vsp_rect to = image->region.parts[plane];
        if (!gpu->operations->upload(gpu, &image->region.page->texture, &frame->planes[plane],
                                     source.parts[plane], to.x, to.y, error)) {
            return false;
        }
    }
    return true;
}

bool vsp_render_image_fill(vsp_render_gpu *gpu, vsp_render_scratch *scratch, vsp_render_image *image,
                           const vsp_frame *frame, vsp_error *error) {
    return scratch ? composite_frame(gpu, scratch, image, frame, error)
                   : store_planes(gpu, image, frame, error);
}
