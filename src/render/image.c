#include "render/image.h"

#include "color/stretch.h"

int vsp_render_sides_within(vsp_rect rect, vsp_rect limit) {
    return (rect.x > limit.x) | (rect.y > limit.y) << 1 | (rect.x + rect.width < limit.x + limit.width) << 2 |
           (rect.y + rect.height < limit.y + limit.height) << 3;
}

vsp_render_grid vsp_render_grid_of(const vsp_frame *frame) {
    const vsp_clip_info *clip = vsp_clip_get_info(frame->clip);
    vsp_rect trim = frame->trim;
    vsp_rect whole = {0, 0, frame->stored_width, frame->stored_height};
    return (vsp_render_grid){
        .origin = {(float)trim.x, (float)trim.y},
        .texel = {(float)trim.width / (float)whole.width, (float)trim.height / (float)whole.height},
        .limit = vsp_is_stretched(frame) ? whole : (vsp_rect){-trim.x, -trim.y, clip->width, clip->height},
        .whole = whole,
        .bounds = frame->stored_bounds};
}

/* Half is the padding of a sprite's quad, and half is for its shader to reach into. */
static int32_t inset_of(const vsp_render_gpu *gpu) {
    return 2 * gpu->options.padding;
}

/* A target has a clear texel on each side, so that a filter fades it out. Smaller levels average blocks of
 * texels counted from a texture's corner: if that followed the bounds, they would shift under what stands
 * still. */
static vsp_rect target_rect(const vsp_render_gpu *gpu, const vsp_render_grid *grid, bool is_whole) {
    vsp_rect extent = is_whole || gpu->options.mipmaps ? grid->whole : grid->bounds;
    return vsp_rect_intersect(vsp_render_grown(extent, 1), grid->limit);
}

vsp_render_region vsp_render_region_for(const vsp_render_gpu *gpu, vsp_texture_format format,
                                        const vsp_render_grid *grid, const vsp_frame *frame, bool is_reused) {
    vsp_render_region region = {.format = format};
    if (vsp_render_is_target_format(format)) {
        region.parts[0] = vsp_render_grown(target_rect(gpu, grid, is_reused), inset_of(gpu));
        return region;
    }
    for (vsp_pair pair = 0; pair < VSP_PAIRS; pair++) {
        region.parts[pair] = vsp_pair_part(frame, is_reused ? grid->whole : grid->bounds, pair, format);
    }
    return region;
}

static void describe(vsp_render_image *image, const vsp_render_grid *grid, vsp_rect rect, int32_t inset,
                     const vsp_render_texture *texture) {
    vsp_rect part = image->region.parts[0];
    VSP_ASSERT(rect.width + 2 * inset <= part.width && rect.height + 2 * inset <= part.height);
    image->grid = *grid;
    image->rect = rect;
    image->inset = inset;
    image->record = (vsp_record){.tint = {1, 1, 1, 1},
                                 .size = {(float)rect.width, (float)rect.height},
                                 .origin = {(float)(part.x + inset), (float)(part.y + inset)},
                                 .texel = {1.0F / (float)texture->width, 1.0F / (float)texture->height},
                                 .canvas = {grid->origin.x + (float)rect.x * grid->texel.x,
                                            grid->origin.y + (float)rect.y * grid->texel.y, grid->texel.x,
                                            grid->texel.y}};
}

void vsp_render_describe_target(const vsp_render_gpu *gpu, vsp_render_image *image,
                                const vsp_render_grid *grid, bool is_straight) {
    describe(image, grid, target_rect(gpu, grid, false), inset_of(gpu), &image->region.page->texture);
    image->code = (is_straight ? VSP_CODE_STRAIGHT : 0) | (gpu->options.mipmaps ? VSP_CODE_MIPMAPS : 0);
}

void vsp_render_describe_planes(vsp_render_image *image, const vsp_frame *frame, vsp_rect chroma,
                                const vsp_render_texture *texture) {
    vsp_render_grid grid = vsp_render_grid_of(frame);
    vsp_rect luma = vsp_pair_part(frame, grid.bounds, VSP_PAIR_LUMA, VSP_TEXTURE_RG8);
    vsp_rect part = image->region.parts[VSP_PAIR_CHROMA];
    VSP_ASSERT(chroma.width <= part.width && chroma.height <= part.height);
    describe(image, &grid, grid.bounds, 0, texture);
    image->record.chroma[0] =
        vsp_chroma_position((float)luma.x, frame->chroma_shift_x, frame->chroma_offset_x) +
        (float)(part.x - chroma.x);
    image->record.chroma[1] =
        vsp_chroma_position((float)luma.y, frame->chroma_shift_y, frame->chroma_offset_y) +
        (float)(part.y - chroma.y);
    image->code =
        VSP_CODE_PAIRS |
        vsp_render_sides_within(grid.bounds, grid.limit) * (VSP_CODE_SOFT_SIDES | VSP_CODE_GROWN_SIDES) |
        (frame->premultiplied ? 0 : VSP_CODE_STRAIGHT) | (frame->has_light ? VSP_CODE_LIGHT : 0) |
        (frame->chroma_shift_x ? VSP_CODE_HALVED_X : 0) | (frame->chroma_shift_y ? VSP_CODE_HALVED_Y : 0);
    for (int row = 0; row < 3; row++) {
        memcpy(image->matrix[row], &frame->matrix[3 * row], 3 * sizeof(float));
        image->matrix[row][3] = frame->bias[row];
    }
}

int vsp_render_bind(vsp_command *draw, const vsp_render_image *image, int max_textures) {
    uint32_t id = image->region.page->texture.id;
    bool has_pairs = !vsp_render_is_target(image);
    VSP_ASSERT(id != draw->texture && !image->region.page->is_lost);
    int unit = 0;
    while (unit < draw->texture_count && draw->textures[unit] != id) {
        unit++;
    }
    if (unit == max_textures ||
        (has_pairs && draw->pipeline == VSP_PIPELINE_PAIRS &&
         memcmp((const uint8_t *)draw->matrix, (const uint8_t *)image->matrix, sizeof draw->matrix) != 0)) {
        return -1;
    }
    if (unit == draw->texture_count) {
        draw->textures[draw->texture_count++] = id;
    }
    if (has_pairs && draw->pipeline != VSP_PIPELINE_PAIRS) {
        draw->pipeline = VSP_PIPELINE_PAIRS;
        memcpy(draw->matrix, image->matrix, sizeof draw->matrix);
    }
    return unit;
}
