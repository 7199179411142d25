#include "gl/painter.h"

#include <math.h>
#include <string.h>

/* u_quad in shaders/paint.vert. */
typedef struct paint_quad {
    float corner[2], picture_size[2];
    float across[2], down[2];
    float start[2], span[2]; /* The part of the picture that the quad shows. */
    float weights[2], is_straight, unused;
    float tint[4];
} paint_quad;

/* u_first and u_second in shaders/paint.frag. */
typedef struct layer {
    float offset[2], size[2]; /* From the picture being painted to this one, and this one's size. */
    float origins[2][2];      /* Of Y and A, or of a target. For scratch textures, a chroma texel's size. */
    float chroma[2][2];       /* The starts of Cb and Cr. For scratch textures, their start and size. */
    float texel[2], chroma_step[2];
    vsp_gl_color_rule rule;
} layer;

enum {
    VECTOR_BYTES = 4 * sizeof(float)
};

/* ---- Geometry ---- */

static vsp_rect grown_by_one(vsp_rect rect) {
    return (vsp_rect){rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2};
}

vsp_rect vsp_gl_quad_of(vsp_rect bounds, const vsp_clip_info *clip) {
    return vsp_rect_intersect(grown_by_one(bounds), (vsp_rect){0, 0, clip->width, clip->height});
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

vsp_gl_cell vsp_gl_cell_for(const vsp_gl_device *device, const vsp_frame *frame, vsp_rect bounds) {
    if (!vsp_gl_draws_planes(device)) {
        return (vsp_gl_cell){.parts = {vsp_gl_quad_of(bounds, vsp_clip_get_info(frame->clip))}};
    }
    bounds.x -= frame->area.x;
    bounds.y -= frame->area.y;
    vsp_rect chroma = chroma_under(frame, grown_by_one(bounds));
    return (vsp_gl_cell){.parts = {bounds, chroma, chroma, has_alpha(frame) ? bounds : (vsp_rect){0}}};
}

static vsp_gl_color_rule rule_of(const vsp_frame *frame) {
    vsp_gl_color_rule rule = {0};
    for (int row = 0; row < 3; row++) {
        memcpy(rule.rows[row], &frame->matrix[3 * row], 3 * sizeof(float));
        rule.rows[row][3] = frame->bias[row];
    }
    /* Without an alpha plane, whatever is read in its place snaps to solid. */
    rule.rows[3][0] = has_alpha(frame) ? ((float)frame->alpha_snap_low + 0.5F) / 255 : -1;
    rule.rows[3][1] = has_alpha(frame) ? ((float)frame->alpha_snap_high - 0.5F) / 255 : -1;
    rule.rows[3][2] = frame->premultiplied ? 1 : 0;
    return rule;
}

/* Describes a frame's planes, of which the bounds and the samples in `chroma` are uploaded. */
static void describe_planes(vsp_gl_image *image, const vsp_frame *frame, vsp_rect chroma) {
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

/* ---- Drawing ---- */

static layer layer_of(const vsp_gl_image *image, const vsp_gl_texture *texture, int32_t x, int32_t y) {
    layer result = {.offset = {x - image->rect.x, y - image->rect.y},
                    .size = {image->rect.width, image->rect.height},
                    .texel = {1.0F / texture->width, 1.0F / texture->height},
                    .chroma_step = {image->chroma_step[0], image->chroma_step[1]},
                    .rule = image->rule};
    result.rule.rows[3][3] = image->canvas_sides;
    for (int i = 0; i < 2; i++) {
        vsp_rect full = image->cell.parts[i ? VSP_PLANE_A : VSP_PLANE_Y];
        vsp_rect chroma = image->cell.parts[VSP_PLANE_CB + i];
        result.origins[i][0] = full.x;
        result.origins[i][1] = full.y;
        result.chroma[i][0] = chroma.x + image->chroma_start[0];
        result.chroma[i][1] = chroma.y + image->chroma_start[1];
    }
    return result;
}

static void set_layer(vsp_gl_device *device, vsp_gl_program_kind kind, int index, const layer *values) {
    vsp_gl_use_program(device, device->programs[kind].name);
    GL(Uniform4fv)
    (device->programs[kind].layers[index], sizeof *values / VECTOR_BYTES, (const float *)values);
}

static void draw_quad(vsp_gl_device *device, vsp_gl_program_kind kind, const paint_quad *quad) {
    vsp_gl_use_vertices(device, device->corner_buffer, 1);
    GL(Uniform4fv)(device->programs[kind].quad, sizeof *quad / VECTOR_BYTES, (const float *)quad);
    GL(DrawArrays)(GL_TRIANGLE_STRIP, 0, 4);
    device->stats.draw_calls++;
}

/* Readies a composite over `area` of the framebuffer, and returns the quad that shows all of `picture` there.
 */
static paint_quad begin_composite(vsp_gl_device *device, vsp_rect picture, vsp_rect area) {
    vsp_gl_begin_drawing(device, false);
    GL(Viewport)(area.x, area.y, area.width, area.height);
    device->stats.composites++;
    device->stats.composited_pixels += (int64_t)area.width * area.height;
    float up = device->state.up;
    return (paint_quad){.corner = {-1, -up},
                        .picture_size = {picture.width, picture.height},
                        .across = {2, 0},
                        .down = {0, 2 * up},
                        .span = {picture.width, picture.height},
                        .is_straight = device->options.straight_alpha ? 1 : 0,
                        .tint = {1, 1, 1, 1}};
}

/* The quad covers the target and its gutter; or its whole texture, all of which mipmaps are made from. */
static paint_quad begin_target(vsp_gl_device *device, const vsp_gl_image *target) {
    const vsp_gl_texture *texture = &target->cell.page->texture;
    vsp_rect part = {target->cell.parts[0].x, target->cell.parts[0].y, target->rect.width,
                     target->rect.height};
    vsp_rect area = {0, 0, texture->width, texture->height};
    if (!device->options.mipmaps) {
        area = vsp_rect_intersect(area, grown_by_one(part));
    }
    vsp_gl_target_texture(device, texture->name);
    paint_quad quad = begin_composite(device, target->rect, area);
    quad.start[0] = area.x - part.x;
    quad.start[1] = area.y - part.y;
    quad.span[0] = area.width;
    quad.span[1] = area.height;
    return quad;
}

static void end_target(vsp_gl_device *device, const vsp_gl_image *target) {
    if (device->options.mipmaps) {
        vsp_gl_bind_texture(device, 0, target->cell.page->texture.name);
        GL(GenerateMipmap)(GL_TEXTURE_2D);
    }
}

static void draw_layers(vsp_gl_device *device, const vsp_gl_mix *mix, vsp_rect rect, paint_quad *quad) {
    for (int i = 0; i < 2; i++) {
        const vsp_gl_image *image = mix->images[i];
        layer values = {.size = {1, 1}};
        if (image) {
            values = layer_of(image, &image->cell.page->texture, rect.x - mix->offsets[i][0],
                              rect.y - mix->offsets[i][1]);
            quad->weights[i] = mix->weights[i];
        }
        vsp_gl_bind_texture(device, i, image ? image->cell.page->texture.name : 0);
        set_layer(device, VSP_GL_MIX, i, &values);
    }
    draw_quad(device, VSP_GL_MIX, quad);
}

void vsp_gl_paint_mix(vsp_gl_device *device, const vsp_gl_image *target, const vsp_gl_mix *mix) {
    paint_quad quad = begin_target(device, target);
    draw_layers(device, mix, target->rect, &quad);
    end_target(device, target);
}

void vsp_gl_copy_mix(vsp_gl_device *device, const vsp_gl_mix *mix, vsp_rect rect, vsp_rect area) {
    paint_quad quad = begin_composite(device, rect, area);
    draw_layers(device, mix, rect, &quad);
}

void vsp_gl_draw_mix(vsp_gl_device *device, const vsp_gl_mix *mix, vsp_rect rect,
                     const vsp_gl_outline *outline, const float tint[4]) {
    paint_quad quad = {.picture_size = {rect.width, rect.height}, .span = {rect.width, rect.height}};
    memcpy(quad.corner, outline->corner, sizeof quad.corner);
    memcpy(quad.across, outline->across, sizeof quad.across);
    memcpy(quad.down, outline->down, sizeof quad.down);
    memcpy(quad.tint, tint, sizeof quad.tint);
    draw_layers(device, mix, rect, &quad);
}

/* ---- Frames ---- */

static bool is_chroma(int plane) {
    return plane == VSP_PLANE_CB || plane == VSP_PLANE_CR;
}

static int plane_count(const vsp_frame *frame) {
    return has_alpha(frame) ? 4 : 3;
}

void vsp_gl_scratch_free(vsp_gl_device *device, vsp_gl_scratch *scratch) {
    for (int plane = 0; plane < VSP_GL_COUNT_OF(scratch->planes); plane++) {
        vsp_gl_texture_destroy(device, &scratch->planes[plane]);
    }
}

/* Makes room for any frame of the clip, so that changing bounds allocate nothing. */
static bool reserve_scratch(vsp_gl_device *device, vsp_gl_scratch *scratch, const vsp_frame *frame,
                            vsp_error *error) {
    vsp_rect trim = vsp_clip_get_info(frame->clip)->trim;
    for (int plane = 0; plane < plane_count(frame); plane++) {
        vsp_gl_texture *texture = &scratch->planes[plane];
        /* Alpha is read with luma's coordinates, so it takes luma's size. */
        const vsp_gl_texture *model = &scratch->planes[plane == VSP_PLANE_A ? VSP_PLANE_Y : plane];
        int32_t shift_x = is_chroma(plane) ? frame->chroma_shift_x : 0;
        int32_t shift_y = is_chroma(plane) ? frame->chroma_shift_y : 0;
        int32_t width = vsp_gl_texture_side(device, VSP_MAX(((trim.width - 1) >> shift_x) + 1, model->width));
        int32_t height =
            vsp_gl_texture_side(device, VSP_MAX(((trim.height - 1) >> shift_y) + 1, model->height));
        if (width == texture->width && height == texture->height) {
            continue;
        }
        vsp_gl_texture_destroy(device, texture);
        if (!vsp_gl_texture_create(device, texture, VSP_GL_TEXTURE_SCRATCH, width, height, error)) {
            return false;
        }
    }
    return true;
}

static bool composite_frame(vsp_gl_device *device, vsp_gl_scratch *scratch, vsp_gl_image *target,
                            const vsp_frame *frame, vsp_error *error) {
    const vsp_plane *cb = &frame->planes[VSP_PLANE_CB];
    vsp_rect luma = bounds_in_planes(frame);
    vsp_rect chroma = vsp_rect_intersect(chroma_under(frame, luma), (vsp_rect){0, 0, cb->width, cb->height});
    if (!reserve_scratch(device, scratch, frame, error)) {
        return false;
    }
    for (int plane = 0; plane < VSP_GL_COUNT_OF(scratch->planes); plane++) {
        vsp_gl_bind_texture(device, plane, scratch->planes[plane].name);
        if (plane < plane_count(frame) &&
            !vsp_gl_texture_upload(device, &frame->planes[plane], is_chroma(plane) ? chroma : luma, 0, 0,
                                   error)) {
            return false;
        }
    }

    vsp_gl_image planes = {0};
    describe_planes(&planes, frame, chroma);
    target->rect = vsp_gl_quad_of(frame->bounds, vsp_clip_get_info(frame->clip));
    layer values = layer_of(&planes, &scratch->planes[VSP_PLANE_Y], target->rect.x, target->rect.y);
    values.origins[0][0] = 1.0F / scratch->planes[VSP_PLANE_CB].width;
    values.origins[0][1] = 1.0F / scratch->planes[VSP_PLANE_CB].height;
    values.chroma[1][0] = chroma.width;
    values.chroma[1][1] = chroma.height;

    paint_quad quad = begin_target(device, target);
    set_layer(device, VSP_GL_COMPOSITE, 0, &values);
    draw_quad(device, VSP_GL_COMPOSITE, &quad);
    end_target(device, target);
    return true;
}

/* The batch has no varying left to clamp chroma with, so all that it can reach is uploaded. */
static bool store_planes(vsp_gl_device *device, vsp_gl_image *image, const vsp_frame *frame,
                         vsp_error *error) {
    vsp_gl_cell source = vsp_gl_cell_for(device, frame, frame->bounds);
    describe_planes(image, frame, source.parts[VSP_PLANE_CB]);
    vsp_gl_bind_texture(device, 0, image->cell.page->texture.name);
    for (int plane = 0; plane < plane_count(frame); plane++) {
        vsp_rect to = image->cell.parts[plane];
        if (!vsp_gl_texture_upload(device, &frame->planes[plane], source.parts[plane], to.x, to.y, error)) {
            return false;
        }
    }
    return true;
}

bool vsp_gl_paint_frame(vsp_gl_device *device, vsp_gl_scratch *scratch, vsp_gl_image *image,
                        const vsp_frame *frame, vsp_error *error) {
    return vsp_gl_draws_planes(device) ? store_planes(device, image, frame, error)
                                       : composite_frame(device, scratch, image, frame, error);
}
