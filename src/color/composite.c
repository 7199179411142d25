#include "color/composite.h"

#include "base/numbers.h"
#include "color/run.h"
#include "color/slots.h"
#include "color/stretch.h"

#include <string.h>

/* A cross-fade needs a second picture. It makes that a tile at a time, on the stack. */
enum {
    TILE_WIDTH = 128,
    TILE_HEIGHT = 24
};

/* Pixels that show a rectangle of the canvas, or of a stored picture. */
typedef struct surface {
    uint8_t *pixels;
    size_t stride_bytes;
    vsp_rect region;
} surface;

static uint8_t *row_of(surface target, int32_t y) {
    return target.pixels + (size_t)y * target.stride_bytes;
}

/* `region` must be within the target's. */
static surface part_of(surface target, vsp_rect region) {
    uint8_t *pixels = row_of(target, region.y - target.region.y) + (size_t)(region.x - target.region.x) * 4;
    return (surface){pixels, target.stride_bytes, region};
}

/* `kept` is empty, or within the target's region. */
static void clear_around(surface target, vsp_rect kept) {
    size_t row_bytes = (size_t)target.region.width * 4;
    bool keeps = !vsp_rect_is_empty(kept);
    int32_t top = keeps ? kept.y - target.region.y : 0;
    size_t left_bytes = keeps ? (size_t)(kept.x - target.region.x) * 4 : 0;
    size_t right_start = left_bytes + (size_t)kept.width * 4;
    for (int32_t y = 0; y < target.region.height; y++) {
        uint8_t *row = row_of(target, y);
        if (y < top || y >= top + kept.height) {
            memset(row, 0, row_bytes);
        } else if (kept.width < target.region.width) {
            memset(row, 0, left_bytes);
            memset(row + right_start, 0, row_bytes - right_start);
        }
    }
}

static vsp_run_kernel *fastest_kernel(void) {
    vsp_run_kernel *kernel = vsp_run_find_avx2();
    kernel = kernel ? kernel : vsp_run_find_baseline();
    return kernel ? kernel : vsp_run_portable;
}

static void merge(const vsp_frame *frame, vsp_alpha_use alpha_use, surface target) {
    vsp_rect area = frame->stored_area;
    vsp_rect visible = vsp_rect_intersect(vsp_rect_intersect(frame->stored_bounds, area), target.region);
    clear_around(target, visible);
    if (vsp_rect_is_empty(visible)) {
        return;
    }
    vsp_conversion conversion = vsp_run_prepare(frame, alpha_use);
    vsp_rect part = {visible.x - area.x, visible.y - area.y, visible.width, visible.height};
    fastest_kernel()(&conversion, part, part_of(target, visible).pixels, target.stride_bytes);
}

static void merge_premultiplied(const vsp_frame *frame, vsp_rect stored, uint8_t *pixels,
                                size_t stride_bytes) {
    vsp_alpha_use use = frame->premultiplied ? VSP_ALPHA_LIMITS : VSP_ALPHA_MULTIPLIES;
    merge(frame, frame->has_light ? VSP_ALPHA_APART : use, (surface){pixels, stride_bytes, stored});
}

/* Of a frame that is not stretched. */
static vsp_rect in_stored_picture(const vsp_frame *frame, vsp_rect region) {
    return (vsp_rect){region.x - frame->trim.x, region.y - frame->trim.y, region.width, region.height};
}

static void draw_premultiplied(const vsp_frame *frame, surface target) {
    if (!vsp_is_stretched(frame)) {
        merge_premultiplied(frame, in_stored_picture(frame, target.region), target.pixels,
                            target.stride_bytes);
        return;
    }
    vsp_rect visible = vsp_rect_intersect(frame->bounds, target.region);
    clear_around(target, visible);
    if (!vsp_rect_is_empty(visible)) {
        vsp_stretch_picture(frame, merge_premultiplied, visible, part_of(target, visible).pixels,
                            target.stride_bytes);
    }
}

static void draw_recolored(const vsp_view *view, const vsp_frame *frame, surface target) {
    draw_premultiplied(frame, target);
    vsp_masks_recolor(view->look, frame, target.region, target.pixels, target.stride_bytes);
}

static void mix(uint8_t *restrict bytes, const uint8_t *restrict others, int32_t count,
                uint16_t other_256ths) {
    uint16_t own_256ths = (uint16_t)(256 - other_256ths);
    for (int32_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)((uint16_t)(bytes[i] * own_256ths + others[i] * other_256ths + 128) >> 8);
    }
}

static void draw_fading_tile(const vsp_view *view, surface tile) {
    uint8_t pixels[TILE_HEIGHT * TILE_WIDTH * 4];
    surface fading = {pixels, (size_t)TILE_WIDTH * 4, tile.region};
    fading.region.x -= view->fade_offset_x;
    fading.region.y -= view->fade_offset_y;
    draw_recolored(view, view->frame, tile);
    draw_recolored(view, view->fade_frame, fading);
    uint16_t weight = (uint16_t)(VSP_CLAMP(view->fade_weight, 0.0F, 1.0F) * 256 + 0.5F);
    for (int32_t y = 0; y < tile.region.height; y++) {
        mix(row_of(tile, y), row_of(fading, y), tile.region.width * 4, weight);
    }
}

static void draw_fade(const vsp_view *view, surface target) {
    for (int32_t y = 0; y < target.region.height; y += TILE_HEIGHT) {
        for (int32_t x = 0; x < target.region.width; x += TILE_WIDTH) {
            vsp_rect tile = {target.region.x + x, target.region.y + y, TILE_WIDTH, TILE_HEIGHT};
            draw_fading_tile(view, part_of(target, vsp_rect_intersect(tile, target.region)));
        }
    }
}

/* Straight colour cannot pass its alpha, so light raises that. Over black it then looks the same. */
static void divide_by_alpha(surface target) {
    for (int32_t y = 0; y < target.region.height; y++) {
        uint8_t *pixel = row_of(target, y);
        for (int32_t x = 0; x < target.region.width; x++, pixel += 4) {
            pixel[3] = VSP_MAX(VSP_MAX(pixel[0], pixel[1]), VSP_MAX(pixel[2], pixel[3]));
            if (pixel[3] == 0 || pixel[3] == 255) {
                continue;
            }
            uint32_t reciprocal = (255U << 16) / pixel[3];
            for (int channel = 0; channel < 3; channel++) {
                pixel[channel] = (uint8_t)((pixel[channel] * reciprocal + 32768) >> 16);
            }
        }
    }
}

void vsp_color_merge(const vsp_frame *frame, vsp_rect stored, bool straight_alpha, uint8_t *pixels,
                     size_t stride_bytes) {
    surface target = {pixels, stride_bytes, stored};
    if (straight_alpha && !frame->premultiplied) {
        /* Multiplying and dividing again would lose the colour of faint pixels. */
        merge(frame, VSP_ALPHA_MASKS, target);
        return;
    }
    merge_premultiplied(frame, stored, pixels, stride_bytes);
    if (straight_alpha) {
        divide_by_alpha(target);
    }
}

void vsp_color_composite(const vsp_view *view, vsp_rect region, bool straight_alpha, uint8_t *pixels,
                         size_t stride_bytes) {
    if (vsp_rect_is_empty(region)) {
        return;
    }
    surface target = {pixels, stride_bytes, region};
    vsp_rect visible = view->frame ? vsp_rect_intersect(view->bounds, region) : (vsp_rect){0};
    clear_around(target, visible);
    if (vsp_rect_is_empty(visible)) {
        return;
    }
    surface picture = part_of(target, visible);
    if (!view->fade_frame && !view->look && !vsp_is_stretched(view->frame)) {
        vsp_color_merge(view->frame, in_stored_picture(view->frame, visible), straight_alpha, picture.pixels,
                        stride_bytes);
        return;
    }
    if (view->fade_frame) {
        draw_fade(view, picture);
    } else {
        draw_recolored(view, view->frame, picture);
    }
    vsp_slots_draw(view, vsp_mask_sample, visible, picture.pixels, stride_bytes);
    if (straight_alpha) {
        divide_by_alpha(picture);
    }
}
