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
    for (vsp_pair pair = 0; pair < vsp_pair_count(frame); pair++) {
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
    image->mask_texture = 0;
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

static void place_masks(vsp_render_image *image, vsp_vector corner, float scale,
                        const vsp_render_texture *texture) {
    float *masks = image->record.masks;
    image->mask_texture = texture->id;
    masks[0] = corner.x / (float)texture->width;
    masks[1] = corner.y / (float)texture->height;
    masks[2] = scale / (float)texture->width;
    masks[3] = scale / (float)texture->height;
}

void vsp_render_describe_masks(vsp_render_image *image, const vsp_render_image *masks) {
    const float *origin = masks->record.origin;
    place_masks(image, (vsp_vector){origin[0], origin[1]}, 1, &masks->region.page->texture);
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
    if (frame->mask_count) {
        vsp_rect from = vsp_pair_part(frame, grid.bounds, VSP_PAIR_MASKS, VSP_TEXTURE_RG8);
        vsp_rect to = image->region.parts[VSP_PAIR_MASKS];
        place_masks(image,
                    (vsp_vector){(float)luma.x / 2 + (float)(to.x - from.x),
                                 (float)luma.y / 2 + (float)(to.y - from.y)},
                    0.5F, texture);
    }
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

void vsp_render_pack_color(float recolor[4], int mask, const float color[4]) {
    int32_t levels[4];
    for (int i = 0; i < 4; i++) {
        levels[i] = (int32_t)(VSP_CLAMP(color[i], 0.0F, 1.0F) * 4095);
    }
    recolor[2 * mask] = (float)(levels[0] << 12 | levels[1]);
    recolor[2 * mask + 1] = (float)(levels[2] << 12 | levels[3]);
}

const vsp_clip_info *vsp_render_masked_clip(const vsp_view *view) {
    const vsp_frame *frame = view->frame && view->frame->mask_count ? view->frame : view->fade_frame;
    return frame && frame->mask_count ? vsp_clip_get_info(frame->clip) : NULL;
}

static bool is_bound_at(const vsp_command *draw, int unit, uint32_t id, uint32_t next_id) {
    return draw->textures[unit] == id &&
           (!next_id || (unit + 1 < draw->texture_count && draw->textures[unit + 1] == next_id));
}

int vsp_render_bind(vsp_command *draw, const vsp_render_image *image, vsp_pipeline pipeline, int units) {
    uint32_t id = image->region.page->texture.id;
    bool has_pairs = !vsp_render_is_target(image);
    bool reads_masks = pipeline >= VSP_PIPELINE_RECOLOR;
    bool has_matrix = draw->matrix[1][0] != 0; /* Green always takes some of the first plane. */
    uint32_t next_id = reads_masks && !has_pairs ? image->mask_texture : 0;
    VSP_ASSERT(id != draw->texture && !image->region.page->is_lost);
    int unit = 0;
    while (unit < draw->texture_count && !is_bound_at(draw, unit, id, next_id)) {
        unit++;
    }
    if (unit >= units || (next_id && unit + 1 == VSP_MAX_DRAW_TEXTURES) ||
        (has_pairs && has_matrix &&
         memcmp((const uint8_t *)draw->matrix, (const uint8_t *)image->matrix, sizeof draw->matrix) != 0)) {
        return -1;
    }
    if (unit == draw->texture_count) {
        draw->textures[draw->texture_count++] = id;
    }
    if (unit + 1 == draw->texture_count && (next_id || (reads_masks && units == 1))) {
        draw->textures[draw->texture_count++] = next_id ? next_id : id;
    }
    if (has_pairs && !has_matrix) {
        memcpy(draw->matrix, image->matrix, sizeof draw->matrix);
        pipeline = VSP_MAX(pipeline, VSP_PIPELINE_PAIRS);
    }
    draw->pipeline = VSP_MAX(draw->pipeline, pipeline);
    return unit;
}
