#include "color/masks.h"

#include "base/numbers.h"

enum {
    STRIP = 256 /* Columns whose taps are worked out at once. */
};

/* A pixel is `weight` of the sample `second`, and the rest of `first`. */
typedef struct tap {
    int32_t first, second;
    float weight;
} tap;

/* For a position among the stored pixels, which is held within `count` of them. */
static tap find_tap(float position, int32_t start, int32_t count, int32_t stored_size) {
    int32_t last = (stored_size - 1) / 2;
    float sample = VSP_CLAMP(position, (float)start + 0.5F, (float)(start + count) - 0.5F) / 2 - 0.5F;
    sample = VSP_CLAMP(sample, 0.0F, (float)last);
    return (tap){(int32_t)sample, VSP_MIN((int32_t)sample + 1, last), sample - (float)(int32_t)sample};
}

static tap tap_across(const vsp_frame *frame, int32_t x) {
    float position =
        ((float)(x - frame->trim.x) + 0.5F) * (float)frame->stored_width / (float)frame->trim.width;
    return find_tap(position, frame->stored_bounds.x, frame->stored_bounds.width, frame->stored_width);
}

static tap tap_down(const vsp_frame *frame, int32_t y) {
    float position =
        ((float)(y - frame->trim.y) + 0.5F) * (float)frame->stored_height / (float)frame->trim.height;
    return find_tap(position, frame->stored_bounds.y, frame->stored_bounds.height, frame->stored_height);
}

vsp_rect vsp_mask_samples(const vsp_frame *frame) {
    vsp_rect bounds = frame->bounds;
    if (vsp_rect_is_empty(bounds)) {
        return (vsp_rect){0};
    }
    int32_t left = tap_across(frame, bounds.x).first;
    int32_t top = tap_down(frame, bounds.y).first;
    return (vsp_rect){left, top, tap_across(frame, bounds.x + bounds.width - 1).second + 1 - left,
                      tap_down(frame, bounds.y + bounds.height - 1).second + 1 - top};
}

uint8_t vsp_mask_sample(const vsp_frame *frame, int mask, int32_t x, int32_t y) {
    const vsp_plane *plane = &frame->planes[VSP_PLANE_MASK + mask];
    return plane->data[(ptrdiff_t)(y - frame->stored_area.y / 2) * plane->stride_bytes + x -
                       frame->stored_area.x / 2];
}

static inline float interpolate(const vsp_frame *frame, vsp_mask_source *source, int mask, tap across,
                                tap down) {
    float upper = (float)source(frame, mask, across.first, down.first);
    float lower = (float)source(frame, mask, across.first, down.second);
    upper += ((float)source(frame, mask, across.second, down.first) - upper) * across.weight;
    lower += ((float)source(frame, mask, across.second, down.second) - lower) * across.weight;
    return (upper + (lower - upper) * down.weight) * (1.0F / 255);
}

float vsp_mask_at(const vsp_frame *frame, vsp_mask_source *source, int mask, int32_t x, int32_t y) {
    if (mask < 0 || mask >= frame->mask_count ||
        vsp_rect_is_empty(vsp_rect_intersect(frame->bounds, (vsp_rect){x, y, 1, 1}))) {
        return 0;
    }
    return interpolate(frame, source, mask, tap_across(frame, x), tap_down(frame, y));
}

const float *vsp_mask_color(const vsp_look *look, const vsp_frame *frame, int mask) {
    look = look && mask < frame->mask_count
               ? vsp_look_find(look, false, vsp_clip_get_info(frame->clip)->masks[mask])
               : NULL;
    return look ? look->color : NULL;
}

/* The shading is the brightest channel, so the art may be painted white or in any one hue. */
static void recolor_strip(const vsp_frame *frame, const float *colors[VSP_MAX_MASKS], vsp_rect strip,
                          uint8_t *pixels, size_t stride_bytes) {
    tap across[STRIP];
    for (int32_t x = 0; x < strip.width; x++) {
        across[x] = tap_across(frame, strip.x + x);
    }
    for (int32_t y = 0; y < strip.height; y++) {
        tap down = tap_down(frame, strip.y + y);
        uint8_t *pixel = pixels + (size_t)y * stride_bytes;
        for (int32_t x = 0; x < strip.width; x++, pixel += 4) {
            float shade = VSP_MAX(VSP_MAX(pixel[0], pixel[1]), pixel[2]);
            for (int mask = 0; shade > 0 && mask < VSP_MAX_MASKS; mask++) {
                const float *color = colors[mask];
                float share =
                    color ? interpolate(frame, vsp_mask_sample, mask, across[x], down) * color[3] : 0;
                for (int channel = 0; share > 0 && channel < 3; channel++) {
                    float level = pixel[channel];
                    pixel[channel] = vsp_round_level(level + (shade * color[channel] - level) * share);
                }
            }
        }
    }
}

void vsp_masks_recolor(const vsp_look *look, const vsp_frame *frame, vsp_rect region, uint8_t *pixels,
                       size_t stride_bytes) {
    const float *colors[VSP_MAX_MASKS] = {vsp_mask_color(look, frame, 0), vsp_mask_color(look, frame, 1)};
    vsp_rect shown = colors[0] || colors[1] ? vsp_rect_intersect(frame->bounds, region) : (vsp_rect){0};
    for (int32_t x = shown.x; x < shown.x + shown.width; x += STRIP) {
        recolor_strip(frame, colors, vsp_rect_intersect((vsp_rect){x, shown.y, STRIP, shown.height}, shown),
                      pixels + (size_t)(shown.y - region.y) * stride_bytes + (size_t)(x - region.x) * 4,
                      stride_bytes);
    }
}
