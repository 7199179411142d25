/* Reading the picture on show on the CPU: hit tests and the compositor. */
#include "base/numbers.h"
#include "base/sized.h"
#include "color/composite.h"
#include "color/slots.h"
#include "color/stretch.h"
#include "engine/engine.h"
#include "frames/runs.h"

/* A view keeps its frames until the next update, even once it is hidden. */
static const vsp_view *visible_view(const vsp_player *player) {
    return vsp_player_get_view(!vsp_player_get_view(player)->hidden ? player : NULL);
}

/* Written so that NaN fails it. */
static bool is_within(vsp_rect bounds, float x, float y) {
    return x >= (float)bounds.x && x < (float)(bounds.x + bounds.width) && y >= (float)bounds.y &&
           y < (float)(bounds.y + bounds.height);
}

static float alpha_at(const vsp_frame *frame, int32_t x, int32_t y) {
    return frame ? (float)vsp_stretch_alpha(frame, vsp_stored_alpha_at, x, y) : 0;
}

uint8_t vsp_player_get_alpha(const vsp_player *player, float x, float y) {
    const vsp_view *view = visible_view(player);
    if (!is_within(view->bounds, x, y)) {
        return 0;
    }
    vsp_rect at = {(int32_t)x, (int32_t)y, 1, 1};
    float alpha = alpha_at(view->frame, at.x, at.y);
    float fading = alpha_at(view->fade_frame, at.x - view->fade_offset_x, at.y - view->fade_offset_y);
    uint8_t pixel[4] = {[3] = vsp_round_level(alpha + (fading - alpha) * view->fade_weight)};
    vsp_slots_draw(view, vsp_stored_mask_at, at, pixel, sizeof pixel);
    return pixel[3];
}

static float mask_at(const vsp_frame *frame, const char *name, int32_t x, int32_t y) {
    const vsp_clip_info *info = &frame->clip->index.info;
    return vsp_mask_at(frame, vsp_stored_mask_at, vsp_find_name(info->masks, info->mask_count, name), x, y);
}

/* In a cross-fade, each frame counts as far as it shows at that point. */
uint8_t vsp_player_get_mask(const vsp_player *player, const char *mask, float x, float y) {
    const vsp_view *view = visible_view(player);
    if (!is_within(view->bounds, x, y)) {
        return 0;
    }
    float value = mask_at(view->frame, mask, (int32_t)x, (int32_t)y);
    if (view->fade_frame) {
        int32_t fade_x = (int32_t)x - view->fade_offset_x;
        int32_t fade_y = (int32_t)y - view->fade_offset_y;
        float fading = alpha_at(view->fade_frame, fade_x, fade_y) * view->fade_weight;
        float both = fading + alpha_at(view->frame, (int32_t)x, (int32_t)y) * (1 - view->fade_weight);
        value += (mask_at(view->fade_frame, mask, fade_x, fade_y) - value) *
                 (both > 0 ? fading / both : view->fade_weight);
    }
    return vsp_round_level(255 * value);
}

bool vsp_player_composite(const vsp_player *player, void *pixels, int32_t width, int32_t height,
                          size_t stride_bytes, const vsp_composite_options *options, vsp_error *error) {
    vsp_composite_options whole;
    if (!vsp_sized_read(&whole, sizeof whole, options, "vsp_composite_options", error)) {
        return false;
    }
    if (!player || !pixels) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, player ? "the buffer is NULL" : "the player is NULL");
    }
    if (width < 0 || height < 0 || stride_bytes / 4 < (size_t)width) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        "a buffer of %dx%d pixels cannot have rows of %zu bytes; a pixel takes 4", width,
                        height, stride_bytes);
    }
    const vsp_view *view = visible_view(player);
    if (view->frame && !vsp_player_restore_planes(player, error)) {
        return false;
    }
    const int32_t far = 1 << 30; /* Beyond it every pixel is clear all the same, and no sum overflows. */
    vsp_rect region = {VSP_CLAMP(whole.x, -far, far), VSP_CLAMP(whole.y, -far, far), width, height};
    if (!vsp_rect_is_empty(region)) {
        vsp_color_composite(view, region, whole.straight_alpha != 0, pixels, stride_bytes);
    }
    return true;
}
