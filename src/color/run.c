#include "color/run.h"

#include "base/numbers.h"

static int32_t nearest(float value) {
    return (int32_t)(value < 0 ? value - 0.5F : value + 0.5F);
}

static vsp_channel_weights weights_of(const float row[3], float bias) {
    const float sixteenths = 16 * 65536.0F;
    /* Each product is rounded down, and so loses half a sixteenth on average. */
    float rounding = 0.5F * (float)((row[0] != 0) + (row[1] != 0) + (row[2] != 0));
    return (vsp_channel_weights){.luma = (uint16_t)nearest(row[0] * sixteenths / 256),
                                 .cb = (int16_t)nearest(row[1] * sixteenths / VSP_CHROMA_SCALE),
                                 .cr = (int16_t)nearest(row[2] * sixteenths / VSP_CHROMA_SCALE),
                                 .bias = (int16_t)nearest(bias * VSP_LEVEL_MAX + rounding - 0.5F)};
}

vsp_conversion vsp_run_prepare(const vsp_frame *frame, vsp_alpha_use alpha_use) {
    vsp_conversion conversion = {.frame = frame,
                                 .offset_x_quarters = nearest(frame->chroma_offset_x * 4),
                                 .offset_y_quarters = nearest(frame->chroma_offset_y * 4),
                                 .snap_low = (uint8_t)frame->alpha_snap_low,
                                 .snap_high = (uint8_t)frame->alpha_snap_high,
                                 .alpha_use = alpha_use};
    for (int channel = 0; channel < 3; channel++) {
        conversion.channels[channel] = weights_of(&frame->matrix[channel * 3], frame->bias[channel]);
    }
    return conversion;
}

static const uint8_t *clamped_row(const vsp_plane *plane, int32_t y) {
    return plane->data + (ptrdiff_t)VSP_CLAMP(y, 0, plane->height - 1) * plane->stride_bytes;
}

vsp_source_row vsp_run_source_row(const vsp_conversion *conversion, int32_t y) {
    const vsp_plane *planes = conversion->frame->planes;
    vsp_chroma_tap tap = vsp_run_tap(y, conversion->frame->chroma_shift_y, conversion->offset_y_quarters);
    vsp_source_row row = {.luma = clamped_row(&planes[VSP_PLANE_Y], y),
                          .alpha = planes[VSP_PLANE_A].data ? clamped_row(&planes[VSP_PLANE_A], y) : NULL,
                          .below_weight = tap.weight};
    for (int i = 0; i < 2; i++) {
        row.chroma_above[i] = clamped_row(&planes[VSP_PLANE_CB + i], tap.index);
        row.chroma_below[i] = clamped_row(&planes[VSP_PLANE_CB + i], tap.index + 1);
    }
    return row;
}
