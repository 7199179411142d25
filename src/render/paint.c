#include "render/paint.h"

#include "render/commands.h"
#include "render/uploads.h"

enum {
    /* Colour spreads 1, 2, 4 and 8 texels into the clear, which covers the first three smaller levels. */
    MIPMAP_REACH = 8
};

static const vsp_render_texture *texture_of(const vsp_render_image *image) {
    return &image->region.page->texture;
}

static void count_composite(vsp_render_gpu *gpu, vsp_rect area) {
    gpu->stats.composites++;
    gpu->stats.composited_pixels += (int64_t)area.width * area.height;
}

static void finish_target(vsp_render_gpu *gpu, const vsp_render_image *target) {
    count_composite(gpu, vsp_render_target_area(gpu, target));
    if (gpu->options.mipmaps) {
        vsp_render_add_command(gpu, VSP_COMMAND_MIPMAP, texture_of(target));
    }
}

/* From a target's canvas to a viewport in its texture. */
static vsp_affine map_to(const vsp_render_image *target, vsp_rect viewport) {
    const vsp_record *record = &target->record;
    vsp_vector scale = {2 / (float)viewport.width, 2 / (float)viewport.height};
    vsp_affine to_viewport = {{scale.x, 0},
                              {0, scale.y},
                              {(record->origin[0] - (float)viewport.x) * scale.x - 1,
                               (record->origin[1] - (float)viewport.y) * scale.y - 1}};
    return vsp_affine_of_canvas(&to_viewport, (vsp_vector){record->canvas[0], record->canvas[1]},
                                (vsp_vector){1 / record->canvas[2], 1 / record->canvas[3]});
}

static vsp_command *draw_into(vsp_render_gpu *gpu, const vsp_render_image *target, vsp_rect viewport,
                              vsp_blend blend) {
    vsp_command *draw = vsp_render_add_draw(gpu, target ? texture_of(target) : NULL, blend);
    draw->rect = viewport;
    return draw;
}

static void clear(vsp_render_gpu *gpu, vsp_command *draw) {
    *vsp_render_next_record(gpu) = (vsp_record){
        .corner = {-1, -1}, .code = VSP_CODE_DRAWS_CLEAR, .across = {2, 0}, .down = {0, 2}, .size = {1, 1}};
    vsp_render_add_record(gpu, draw);
}

static void straighten(const vsp_render_gpu *gpu, vsp_command *draw, vsp_record *record) {
    draw->straightens = true;
    record->flash[0] = gpu->options.mipmaps ? MIPMAP_REACH : 1;
}

/* Begins a draw that replaces all of a target with a source of the same grid. Its gutter repeats its edge,
 * unless it has an inset, which is clear. */
static vsp_command *cover(vsp_render_gpu *gpu, const vsp_render_image *target,
                          const vsp_render_image *source) {
    vsp_rect area = vsp_render_target_area(gpu, target);
    vsp_affine map = map_to(target, area);
    vsp_command *draw = draw_into(gpu, target, area, VSP_BLEND_REPLACE);
    vsp_record *record = vsp_render_next_record(gpu);
    int soft_sides = target->inset ? VSP_ALL_SIDES * VSP_CODE_SOFT_SIDES : 0;
    vsp_render_place(source, &map, source->code | soft_sides | VSP_CODE_NEAREST | VSP_CODE_DRAWS_CLEAR,
                     record);
    int32_t left = (int32_t)target->record.origin[0] + source->rect.x - target->rect.x - area.x;
    int32_t top = (int32_t)target->record.origin[1] + source->rect.y - target->rect.y - area.y;
    int32_t right = area.width - left - source->rect.width;
    int32_t bottom = area.height - top - source->rect.height;
    record->margin = (float)(4 * VSP_MAX(VSP_MAX(left, right), VSP_MAX(top, bottom)));
    if (target->code & VSP_CODE_STRAIGHT) {
        straighten(gpu, draw, record);
    }
    return draw;
}

static void merge(vsp_render_gpu *gpu, const vsp_render_scratch *scratch, const vsp_render_image *target,
                  const vsp_frame *frame, vsp_rect chroma) {
    const vsp_render_texture *chroma_texture = &scratch->planes[VSP_PLANE_CB];
    vsp_rect luma = frame->stored_bounds;
    vsp_render_image planes = {
        .region.parts = {{0, 0, luma.width, luma.height}, {0, 0, chroma.width, chroma.height}}};
    vsp_render_describe_planes(&planes, frame, chroma, &scratch->planes[VSP_PLANE_Y]);
    vsp_command *draw = cover(gpu, target, &planes);
    draw->pipeline = VSP_PIPELINE_MERGE;
    draw->texture_count = VSP_COUNT_OF(scratch->planes);
    for (int plane = 0; plane < draw->texture_count; plane++) {
        draw->textures[plane] =
            scratch->planes[plane < vsp_render_plane_count(frame) ? plane : VSP_PLANE_Y].id;
    }
    memcpy(draw->matrix, planes.matrix, sizeof draw->matrix);

    vsp_record *record = vsp_render_next_record(gpu);
    const float chroma_size[] = {(float)chroma.width, (float)chroma.height,
                                 1.0F / (float)chroma_texture->width, 1.0F / (float)chroma_texture->height};
    memcpy(record->canvas, chroma_size, sizeof record->canvas);
    /* Without an alpha plane, whatever is read in its place snaps to solid. */
    bool has_alpha = frame->planes[VSP_PLANE_A].data != NULL;
    record->values[0] = has_alpha ? ((float)frame->alpha_snap_low + 0.5F) / 255 : -1;
    record->values[1] = has_alpha ? ((float)frame->alpha_snap_high - 0.5F) / 255 : -1;
    vsp_render_add_record(gpu, draw);
}

bool vsp_render_paint_frame(vsp_render_gpu *gpu, vsp_render_scratch_pool *scratch, vsp_render_image *image,
                            const vsp_frame *frame, vsp_error *error) {
    if (!vsp_render_is_target(image)) {
        return vsp_render_upload_pairs(gpu, image, frame, error);
    }
    vsp_render_grid grid = vsp_render_grid_of(frame);
    vsp_render_describe_target(gpu, image, &grid, vsp_render_is_straight(gpu, frame->clip));
    if (!vsp_render_is_uploaded(gpu, image->region.format, texture_of(image)->is_cache)) {
        vsp_rect chroma;
        const vsp_render_scratch *set =
            vsp_render_scratch_take(gpu, scratch, frame, texture_of(image)->is_cache, error);
        if (!set || !vsp_render_upload_planes(gpu, set, frame, texture_of(image)->is_cache, &chroma, error) ||
            !vsp_render_reserve_commands(gpu, 2, 1, error)) {
            return false;
        }
        merge(gpu, set, image, frame, chroma);
    } else if (!vsp_render_upload_rgba(gpu, image, frame, NULL, error)) {
        return false;
    }
    finish_target(gpu, image);
    return true;
}

bool vsp_render_paint_view(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_view *view,
                           vsp_error *error) {
    if (!vsp_render_upload_rgba(gpu, target, NULL, view, error)) {
        return false;
    }
    finish_target(gpu, target);
    return true;
}

/* The sides at which a layer reaches the target's own, and so must fill the gutter too. */
static int find_outer_sides(const vsp_render_image *target, const vsp_render_layer *layer) {
    const vsp_record *record = &layer->image->record;
    vsp_rect rect = {(int32_t)lroundf(record->canvas[0] + layer->offset.x),
                     (int32_t)lroundf(record->canvas[1] + layer->offset.y),
                     (int32_t)lroundf(record->size[0] * record->canvas[2]),
                     (int32_t)lroundf(record->size[1] * record->canvas[3])};
    return VSP_ALL_SIDES ^ vsp_render_sides_within(rect, target->rect);
}

static vsp_rect viewport_of_mix(const vsp_render_gpu *gpu, const vsp_render_image *target) {
    vsp_rect viewport = {(int32_t)target->record.origin[0], (int32_t)target->record.origin[1],
                         target->rect.width, target->rect.height};
    return vsp_rect_intersect(vsp_render_grown(viewport, !target->inset),
                              vsp_render_target_area(gpu, target));
}

static bool is_stretched(const vsp_render_image *image) {
    return image->grid.texel.x != 1 || image->grid.texel.y != 1;
}

/* The shader that recolours also stretches pairs as the CPU does, for a draw of clear pixels too. */
static vsp_pipeline pipeline_for(const vsp_render_image *image, vsp_pipeline wanted) {
    return is_stretched(image) && image->mask_texture ? VSP_MAX(wanted, VSP_PIPELINE_RECOLOR) : wanted;
}

static void add_layer(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_render_layer *layer) {
    const vsp_render_image *image = layer->image;
    vsp_rect viewport = viewport_of_mix(gpu, target);
    vsp_affine map = map_to(target, viewport);
    map.origin = vsp_affine_point(&map, layer->offset);
    vsp_command *draw = draw_into(gpu, target, viewport, VSP_BLEND_ADD);
    int code = image->code | vsp_render_bind(draw, image, pipeline_for(image, layer->pipeline), 1) |
               (is_stretched(image) ? VSP_CODE_DRAWS_CLEAR : VSP_CODE_NEAREST) |
               find_outer_sides(target, layer) * VSP_CODE_GROWN_SIDES;
    vsp_record *record = vsp_render_next_record(gpu);
    vsp_render_place(image, &map, code, record);
    for (int channel = 0; channel < 4; channel++) {
        record->tint[channel] = layer->weight;
    }
    memcpy(record->recolor, layer->recolor, sizeof record->recolor);
    vsp_render_add_record(gpu, draw);
}

bool vsp_render_paint_layers(vsp_render_gpu *gpu, const vsp_render_image *target,
                             const vsp_render_layer layers[2], vsp_error *error) {
    if (!vsp_render_reserve_commands(gpu, 3, 3, error)) {
        return false;
    }
    clear(gpu, draw_into(gpu, target, vsp_render_target_area(gpu, target), VSP_BLEND_REPLACE));
    for (int i = 0; i < 2; i++) {
        if (layers[i].image) {
            add_layer(gpu, target, &layers[i]);
        }
    }
    return true;
}

/* The record's positions are pixels of the slot's box. shaders/sprite.frag says where the rest goes. */
static void describe_slot(vsp_record *record, const vsp_render_layer *layer, const vsp_slot_quad *quad) {
    const vsp_record *picture = &layer->image->record;
    const float corner[2] = {(float)quad->box.x - layer->offset.x, (float)quad->box.y - layer->offset.y};
    float *rows[] = {record->canvas, record->values, record->flash};
    for (int row = 0; row < 3; row++) {
        memcpy(rows[row], quad->to_fill[row], sizeof quad->to_fill[row]);
    }
    for (int axis = 0; axis < 2; axis++) {
        rows[axis][3] = (float)(quad->cover == axis);
        record->masks[2 + axis] = picture->masks[2 + axis] / picture->canvas[2 + axis];
        record->masks[axis] =
            picture->masks[axis] + (corner[axis] - picture->canvas[axis]) * record->masks[2 + axis];
    }
}

bool vsp_render_paint_slot(vsp_render_gpu *gpu, const vsp_render_image *target, const vsp_render_layer *layer,
                           const vsp_slot_quad *quad, const vsp_render_texture *fill, vsp_error *error) {
    if (!vsp_render_reserve_commands(gpu, 1, 1, error)) {
        return false;
    }
    const vsp_slot_fill *given = &quad->look->fill;
    vsp_rect viewport = viewport_of_mix(gpu, target);
    vsp_affine map = map_to(target, viewport);
    vsp_command *draw = draw_into(gpu, target, viewport, VSP_BLEND_NORMAL);
    draw->pipeline = VSP_PIPELINE_SLOT;
    draw->textures[draw->texture_count++] = texture_of(layer->image)->id;
    if (fill) {
        draw->textures[draw->texture_count++] = fill->id;
    }
    draw->game_texture = given->texture;

    vsp_rect box = quad->box;
    float light = layer->pipeline == VSP_PIPELINE_MASKS ? 0 : quad->opacity;
    const vsp_render_image image = {.record = {.tint = {light, light, light, quad->opacity},
                                               .size = {(float)box.width, (float)box.height},
                                               .origin = {(float)given->width, (float)given->height},
                                               .texel = {1.0F / (float)(fill ? fill->width : given->width),
                                                         1.0F / (float)(fill ? fill->height : given->height)},
                                               .canvas = {(float)box.x, (float)box.y, 1, 1}}};
    int outer_sides = VSP_ALL_SIDES ^ vsp_render_sides_within(box, target->rect);
    vsp_record *record = vsp_render_next_record(gpu);
    vsp_render_place(&image, &map,
                     VSP_CODE_PAIRS | (fill ? 0 : VSP_CODE_MIPMAPS) |
                         (given->premultiplied ? 0 : VSP_CODE_STRAIGHT) | outer_sides * VSP_CODE_GROWN_SIDES,
                     record);
    describe_slot(record, layer, quad);
    vsp_render_add_record(gpu, draw);
    return true;
}

bool vsp_render_end_mix(vsp_render_gpu *gpu, const vsp_render_image *target, vsp_error *error) {
    if (!vsp_render_reserve_commands(gpu, 1, 0, error)) {
        return false;
    }
    finish_target(gpu, target);
    return true;
}

bool vsp_render_paint_straight(vsp_render_gpu *gpu, const vsp_render_image *target,
                               const vsp_render_image *source, vsp_error *error) {
    if (!vsp_render_reserve_commands(gpu, 2, 1, error)) {
        return false;
    }
    vsp_command *draw = cover(gpu, target, source);
    vsp_render_bind(draw, source, VSP_PIPELINE_SPRITE, 1);
    vsp_render_add_record(gpu, draw);
    finish_target(gpu, target);
    return true;
}

bool vsp_render_paint_canvas(vsp_render_gpu *gpu, const vsp_render_image *image, vsp_vector size,
                             bool of_masks, vsp_error *error) {
    if (!vsp_render_reserve_commands(gpu, 2, 2, error)) {
        return false;
    }
    clear(gpu, draw_into(gpu, NULL, (vsp_rect){0}, VSP_BLEND_REPLACE));
    count_composite(gpu, (vsp_rect){0, 0, (int32_t)size.x, (int32_t)size.y});
    if (image) {
        vsp_affine map = {{2 / size.x, 0}, {0, 2 / size.y}, {-1, -1}};
        vsp_command *draw = draw_into(gpu, NULL, (vsp_rect){0}, VSP_BLEND_REPLACE);
        vsp_record *record = vsp_render_next_record(gpu);
        vsp_render_bind(draw, image, pipeline_for(image, of_masks ? VSP_PIPELINE_MASKS : VSP_PIPELINE_SPRITE),
                        1);
        vsp_render_place(image, &map, image->code | VSP_CODE_DRAWS_CLEAR, record);
        for (int mask = 0; of_masks && mask < VSP_MAX_MASKS; mask++) {
            vsp_render_route_mask(record->recolor, mask, mask);
        }
        if (gpu->options.straight_alpha || of_masks) {
            straighten(gpu, draw, record);
        }
        vsp_render_add_record(gpu, draw);
    }
    return true;
}
