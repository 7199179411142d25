#include "render/uploads.h"

#include "color/composite.h"
#include "render/commands.h"

vsp_rect vsp_render_target_area(const vsp_render_gpu *gpu, const vsp_render_image *target) {
    const vsp_render_texture *texture = &target->region.page->texture;
    vsp_rect all = {0, 0, texture->width, texture->height};
    vsp_rect part = {(int32_t)target->record.origin[0], (int32_t)target->record.origin[1], target->rect.width,
                     target->rect.height};
    return gpu->options.mipmaps ? all : vsp_rect_intersect(all, vsp_render_grown(part, target->inset + 1));
}

/* Enough for any frame that the region may hold, so that steady play finds the same memory free each time. */
static uint8_t *stage_for(vsp_render_gpu *gpu, const vsp_render_region *region, vsp_error *error) {
    size_t texel_bytes = (size_t)vsp_format_bytes(region->format, 1, 1);
    return vsp_render_stage(gpu, (size_t)vsp_render_region_texels(region) * texel_bytes,
                            !region->page->texture.is_cache, error);
}

bool vsp_render_upload_planes(vsp_render_gpu *gpu, const vsp_render_scratch *set, const vsp_frame *frame,
                              bool is_for_cache, vsp_rect *chroma, vsp_error *error) {
    const vsp_plane *cb = &frame->planes[VSP_PLANE_CB];
    vsp_rect luma = vsp_pair_part(frame, frame->stored_bounds, VSP_PAIR_LUMA, VSP_TEXTURE_R8);
    *chroma = vsp_rect_intersect(vsp_pair_part(frame, frame->stored_bounds, VSP_PAIR_CHROMA, VSP_TEXTURE_R8),
                                 (vsp_rect){0, 0, cb->width, cb->height});
    if (!vsp_render_reserve_commands(gpu, VSP_COUNT_OF(set->planes), 0, error)) {
        return false;
    }
    for (int index = 0; index < vsp_render_plane_count(frame); index++) {
        const vsp_plane *plane = &frame->planes[index];
        vsp_rect part = vsp_render_is_chroma(index) ? *chroma : luma;
        const uint8_t *bytes = plane->data + (ptrdiff_t)part.y * plane->stride_bytes + part.x;
        /* Only a view's pin keeps planes until the list is run, and only if they are not handed over. */
        if (is_for_cache || vsp_frame_may_hand_over(frame)) {
            size_t size_bytes = (size_t)(part.height - 1) * (size_t)plane->stride_bytes + (size_t)part.width;
            size_t most_bytes = VSP_MAX(size_bytes, (size_t)set->planes[index].size_bytes);
            uint8_t *copy =
                vsp_render_stage(gpu, is_for_cache ? size_bytes : most_bytes, !is_for_cache, error);
            if (!copy) {
                return false;
            }
            bytes = memcpy(copy, bytes, size_bytes);
        }
        vsp_render_add_upload(gpu, &set->planes[index], (vsp_rect){0, 0, part.width, part.height}, bytes,
                              plane->stride_bytes);
    }
    return true;
}

bool vsp_render_upload_pairs(vsp_render_gpu *gpu, vsp_render_image *image, const vsp_frame *frame,
                             vsp_error *error) {
    const vsp_render_texture *texture = &image->region.page->texture;
    uint8_t *bytes =
        vsp_render_reserve_commands(gpu, VSP_PAIRS, 0, error) ? stage_for(gpu, &image->region, error) : NULL;
    if (!bytes) {
        return false;
    }
    if (vsp_is_block_format(texture->format)) {
        memcpy(bytes, vsp_frame_get_blocks(frame, texture->format), vsp_pairs_bytes(frame, texture->format));
    }
    for (vsp_pair pair = 0; pair < vsp_pair_count(frame); pair++) {
        vsp_rect to = image->region.parts[pair];
        vsp_rect part = vsp_pair_part(frame, frame->stored_bounds, pair, texture->format);
        VSP_ASSERT(part.width <= to.width && part.height <= to.height);
        if (!vsp_is_block_format(texture->format)) {
            vsp_pair_write(frame, pair, part, bytes);
        }
        vsp_render_add_upload(gpu, texture, (vsp_rect){to.x, to.y, part.width, part.height}, bytes, 0);
        bytes += vsp_format_bytes(texture->format, part.width, part.height);
    }
    vsp_render_describe_planes(
        image, frame, vsp_pair_part(frame, frame->stored_bounds, VSP_PAIR_CHROMA, texture->format), texture);
    return true;
}

/* ---- Merged on the CPU ---- */

typedef struct rgba_block {
    uint8_t *pixels;
    int32_t width, height;
} rgba_block;

static uint8_t *pixel_at(const rgba_block *block, int32_t x, int32_t y) {
    return block->pixels + 4 * ((size_t)y * (size_t)block->width + (size_t)x);
}

/* A filter blends straight colour without regard to alpha, so a clear pixel takes a neighbour's colour. */
static void spread_color(const rgba_block *block) {
    for (int32_t y = 0; y < block->height; y++) {
        const uint8_t *rows[] = {pixel_at(block, 0, VSP_MAX(y - 1, 0)), pixel_at(block, 0, y),
                                 pixel_at(block, 0, VSP_MIN(y + 1, block->height - 1))};
        /* The alpha of the columns left of the pixel, through it and right of it, a byte each. */
        uint32_t columns = rows[0][3] | rows[1][3] | rows[2][3];
        for (int32_t x = 0; x < block->width; x++) {
            int32_t right = 4 * VSP_MIN(x + 1, block->width - 1) + 3;
            columns = (columns << 8 | rows[0][right] | rows[1][right] | rows[2][right]) & 0xFFFFFF;
            uint8_t *pixel = pixel_at(block, x, y);
            uint8_t strongest = 0;
            for (int i = 0; columns && pixel[3] == 0 && i < 9; i++) {
                const uint8_t *near = &rows[i / 3][4 * VSP_CLAMP(x + i % 3 - 1, 0, block->width - 1)];
                if (near[3] > strongest) {
                    strongest = near[3];
                    memcpy(pixel, near, 3);
                }
            }
        }
    }
}

/* The gutter is all that lies outside `inner`. */
static void repeat_edges(const rgba_block *block, vsp_rect inner) {
    for (int32_t y = inner.y; y < inner.y + inner.height; y++) {
        memmove(pixel_at(block, 0, y), pixel_at(block, inner.x, y), 4);
        memmove(pixel_at(block, block->width - 1, y), pixel_at(block, inner.x + inner.width - 1, y), 4);
    }
    size_t row_bytes = 4 * (size_t)block->width;
    memmove(pixel_at(block, 0, 0), pixel_at(block, 0, inner.y), row_bytes);
    memmove(pixel_at(block, 0, block->height - 1), pixel_at(block, 0, inner.y + inner.height - 1), row_bytes);
}

bool vsp_render_upload_rgba(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_frame *frame,
                            const vsp_view *view, vsp_error *error) {
    vsp_rect area = vsp_render_target_area(gpu, target);
    rgba_block block = {vsp_render_reserve_commands(gpu, 1, 0, error) ? stage_for(gpu, &target->region, error)
                                                                      : NULL,
                        area.width, area.height};
    if (!block.pixels) {
        return false;
    }
    vsp_rect inner = {(int32_t)target->record.origin[0] - area.x, (int32_t)target->record.origin[1] - area.y,
                      target->rect.width, target->rect.height};
    vsp_rect source = {target->rect.x - inner.x, target->rect.y - inner.y, area.width, area.height};
    bool is_straight = target->code & VSP_CODE_STRAIGHT;
    if (frame) {
        vsp_color_merge(frame, source, is_straight, block.pixels, 4 * (size_t)area.width);
    } else {
        vsp_color_composite(view, source, is_straight, block.pixels, 4 * (size_t)area.width);
    }
    if (is_straight) {
        spread_color(&block);
    }
    if (!target->inset) {
        repeat_edges(&block, inner);
    }
    vsp_render_add_upload(gpu, &target->region.page->texture, area, block.pixels, 0);
    return true;
}
