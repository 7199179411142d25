#include "color/slots.h"

#include <math.h>

#include "base/numbers.h"
#include "color/stretch.h"
#include "container/shapes.h"

/* ---- Where they lie ---- */

static const vsp_shape *find_slot(const vsp_frame *frame, const char *name) {
    const vsp_shape *slot =
        frame ? vsp_shapes_find(vsp_clip_get_info(frame->clip), VSP_SHAPE_SLOT, name, frame->index) : NULL;
    return slot && slot->opacity > 0 ? slot : NULL;
}

/* The cells that a slot's box meets, of a grid of this size over the trim. */
static vsp_rect find_cells(const vsp_shape *slot, vsp_rect trim, int32_t width, int32_t height) {
    double across = (double)width / trim.width;
    double down = (double)height / trim.height;
    int32_t left = (int32_t)floor(((double)slot->x - trim.x) * across);
    int32_t top = (int32_t)floor(((double)slot->y - trim.y) * down);
    int32_t right = (int32_t)ceil(((double)slot->x + slot->width - trim.x) * across);
    int32_t bottom = (int32_t)ceil(((double)slot->y + slot->height - trim.y) * down);
    return vsp_rect_intersect((vsp_rect){left, top, right - left, bottom - top},
                              (vsp_rect){0, 0, width, height});
}

vsp_rect vsp_slots_stored_bounds(const vsp_frame *frame) {
    const vsp_clip_info *info = vsp_clip_get_info(frame->clip);
    vsp_rect bounds = {0};
    for (int32_t i = 0; i < info->slot_count; i++) {
        const vsp_shape *slot = find_slot(frame, info->slots[i]);
        if (slot) {
            bounds = vsp_rect_union(bounds,
                                    find_cells(slot, frame->trim, frame->stored_width, frame->stored_height));
        }
    }
    if (vsp_rect_is_empty(bounds) || !vsp_is_stretched(frame)) {
        return bounds;
    }
    /* The cover is filtered, so a slot's outer pixels read it from the next stored ones too. */
    return vsp_rect_intersect((vsp_rect){bounds.x - 1, bounds.y - 1, bounds.width + 2, bounds.height + 2},
                              (vsp_rect){0, 0, frame->stored_width, frame->stored_height});
}

/* In perspective, u / w is the distance from the left side over a weighted sum of those from the left and the
 * right. Each side's line is therefore scaled by the areas of the two triangles that do not have it. Returns
 * false unless the quad is convex. */
static bool find_map(const vsp_shape *slot, double left, double top, const vsp_slot_fill *fill,
                     float map[3][3]) {
    enum {
        TOP,
        RIGHT,
        BOTTOM,
        LEFT
    };
    double sides[4][3];
    double areas[4]; /* Of the triangle at each corner, twice over. */
    for (int i = 0; i < 4; i++) {
        const float *from = slot->corners[i];
        const float *to = slot->corners[(i + 1) % 4];
        const float *before = slot->corners[(i + 3) % 4];
        sides[i][0] = (double)from[1] - to[1];
        sides[i][1] = (double)to[0] - from[0];
        sides[i][2] = sides[i][0] * (left - from[0]) + sides[i][1] * (top - from[1]);
        areas[i] = sides[i][0] * ((double)before[0] - from[0]) + sides[i][1] * ((double)before[1] - from[1]);
    }
    double mean = (areas[0] + areas[2]) / 2;
    if (!(fabs(mean) > 1e-3 && areas[0] * mean > 0 && areas[1] * mean > 0 && areas[2] * mean > 0 &&
          areas[3] * mean > 0)) {
        return false;
    }
    double scales[4];
    for (int i = 0; i < 4; i++) {
        scales[i] = areas[(i + 2) % 4] * areas[(i + 3) % 4] / (mean * mean * mean);
    }
    for (int i = 0; i < 3; i++) {
        int first_row = fill->flip_y ? BOTTOM : TOP;
        map[0][i] = (float)(sides[LEFT][i] * scales[LEFT] * fill->width);
        map[1][i] = (float)(sides[first_row][i] * scales[first_row] * fill->height);
        map[2][i] = (float)(sides[LEFT][i] * scales[LEFT] + sides[RIGHT][i] * scales[RIGHT]);
    }
    return true;
}

/* A slot that both frames of a cross-fade have is drawn twice, and the two together keep its opacity. Of a
 * solid one, one is whole before the other begins to go. */
static float faded_opacity(float opacity, float weight, bool is_in_both) {
    return is_in_both ? fminf(2 * weight * opacity, 1 - powf(1 - opacity, weight)) : weight * opacity;
}

static bool find_quad(const vsp_view *view, bool is_fading, int32_t number, vsp_slot_quad *quad) {
    const vsp_frame *frame = is_fading ? view->fade_frame : view->frame;
    const vsp_clip_info *info = frame ? vsp_clip_get_info(frame->clip) : NULL;
    const vsp_look *look =
        info && number < info->slot_count ? vsp_look_find(view->look, true, info->slots[number]) : NULL;
    const vsp_shape *slot = look ? find_slot(frame, look->name) : NULL;
    if (!slot) {
        return false;
    }
    float weight = is_fading ? view->fade_weight : 1 - view->fade_weight;
    bool is_in_both = find_slot(is_fading ? view->frame : view->fade_frame, look->name) != NULL;
    int32_t offset_x = is_fading ? view->fade_offset_x : 0;
    int32_t offset_y = is_fading ? view->fade_offset_y : 0;
    vsp_rect box = find_cells(slot, frame->trim, frame->trim.width, frame->trim.height);
    box.x += frame->trim.x + offset_x;
    box.y += frame->trim.y + offset_y;
    box = vsp_rect_intersect(box, view->bounds);
    *quad = (vsp_slot_quad){.look = look,
                            .is_fading = is_fading,
                            .cover = slot->cover <= frame->mask_count ? slot->cover - 1 : -1,
                            .opacity = faded_opacity(slot->opacity, weight, is_in_both),
                            .box = box};
    return !vsp_rect_is_empty(box) &&
           find_map(slot, box.x - offset_x, box.y - offset_y, &look->fill, quad->to_fill);
}

bool vsp_slots_next(const vsp_view *view, int *cursor, vsp_slot_quad *quad) {
    while (view->look && *cursor < 2 * VSP_MAX_SLOTS) {
        int place = (*cursor)++;
        if (find_quad(view, place % 2 == 0, place / 2, quad)) {
            return true;
        }
    }
    return false;
}

/* ---- Drawing ---- */

/* What is constant along one axis of a fill: its size, and one over the length of its two sides' normals. */
typedef struct axis {
    const float *row;
    float size, near_scale, far_scale;
} axis;

static axis describe_axis(const vsp_slot_quad *quad, int number) {
    const float *row = quad->to_fill[number];
    const float *w = quad->to_fill[2];
    float size = (float)(number ? quad->look->fill.height : quad->look->fill.width);
    return (axis){row, size, 1 / hypotf(row[0], row[1]),
                  1 / hypotf(size * w[0] - row[0], size * w[1] - row[1])};
}

/* Where a pixel reads along an axis: twice, and further apart the more the fill is shrunk. */
typedef struct taps {
    int32_t texels[4];
    float weights[4];
    float covered; /* How much of the pixel lies between the two sides. */
} taps;

static taps find_taps(const axis *along, const float *w_row, float x, float y) {
    float w = w_row[0] * x + w_row[1] * y + w_row[2];
    float value = along->row[0] * x + along->row[1] * y + along->row[2];
    taps found = {.covered = VSP_CLAMP(value * along->near_scale + 0.5F, 0.0F, 1.0F) +
                             VSP_CLAMP((along->size * w - value) * along->far_scale + 0.5F, 0.0F, 1.0F) - 1};
    if (!(found.covered > 0 && w > 0)) {
        return (taps){0};
    }
    float at = value / w;
    float across = along->row[0] - at * w_row[0];
    float down = along->row[1] - at * w_row[1];
    float spread = VSP_MAX(sqrtf(across * across + down * down) / w - 1, 0.0F) / 4;
    for (int i = 0; i < 4; i += 2) {
        /* Written so that NaN gives 0. */
        float texel = VSP_MIN(VSP_MAX(at + (i ? spread : -spread) - 0.5F, 0.0F), along->size - 1);
        found.texels[i] = (int32_t)texel;
        found.texels[i + 1] = VSP_MIN(found.texels[i] + 1, (int32_t)along->size - 1);
        found.weights[i + 1] = (texel - (float)found.texels[i]) / 2;
        found.weights[i] = 0.5F - found.weights[i + 1];
    }
    return found;
}

static void blend(uint8_t *pixel, const vsp_slot_fill *fill, const taps *across, const taps *down,
                  float opacity) {
    float sum[4] = {0};
    for (int j = 0; j < 4; j++) {
        const uint8_t *row = (const uint8_t *)fill->pixels + (size_t)down->texels[j] * fill->stride_bytes;
        for (int i = 0; i < 4; i++) {
            const uint8_t *texel = row + 4 * (size_t)across->texels[i];
            float weight = down->weights[j] * across->weights[i] * opacity;
            for (int channel = 0; channel < 4; channel++) {
                sum[channel] += (float)texel[channel] * weight;
            }
        }
    }
    float kept = 1 - sum[3] / 255;
    for (int channel = 0; channel < 4; channel++) {
        pixel[channel] = vsp_round_level(VSP_MIN(sum[channel] + (float)pixel[channel] * kept, 255.0F));
    }
}

static void draw_quad(const vsp_view *view, const vsp_slot_quad *quad, vsp_mask_source *source,
                      vsp_rect region, uint8_t *pixels, size_t stride_bytes) {
    const vsp_frame *frame = quad->is_fading ? view->fade_frame : view->frame;
    int32_t offset_x = quad->is_fading ? view->fade_offset_x : 0;
    int32_t offset_y = quad->is_fading ? view->fade_offset_y : 0;
    const axis axes[2] = {describe_axis(quad, 0), describe_axis(quad, 1)};
    vsp_rect shown = vsp_rect_intersect(quad->box, region);
    for (int32_t y = shown.y; y < shown.y + shown.height; y++) {
        uint8_t *row = pixels + (size_t)(y - region.y) * stride_bytes;
        for (int32_t x = shown.x; x < shown.x + shown.width; x++) {
            float centre[2] = {(float)(x - quad->box.x) + 0.5F, (float)(y - quad->box.y) + 0.5F};
            taps across = find_taps(&axes[0], quad->to_fill[2], centre[0], centre[1]);
            taps down = find_taps(&axes[1], quad->to_fill[2], centre[0], centre[1]);
            float opacity = quad->opacity * across.covered * down.covered;
            if (opacity > 0) {
                blend(row + 4 * (size_t)(x - region.x), &quad->look->fill, &across, &down,
                      opacity * (1 - vsp_mask_at(frame, source, quad->cover, x - offset_x, y - offset_y)));
            }
        }
    }
}

void vsp_slots_draw(const vsp_view *view, vsp_mask_source *source, vsp_rect region, uint8_t *pixels,
                    size_t stride_bytes) {
    vsp_slot_quad quad;
    for (int cursor = 0; vsp_slots_next(view, &cursor, &quad);) {
        if (quad.look->fill.pixels) {
            draw_quad(view, &quad, source, region, pixels, stride_bytes);
        }
    }
}
