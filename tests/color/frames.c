#include "frames.h"

#include "base/numbers.h"
#include "color/matrix.h"
#include "color/stretch.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

enum {
    PADDING_BYTES = 3,
    PADDING_VALUE = 0x11
};

void frame_set_bounds(vsp_frame *frame, vsp_rect stored) {
    frame->stored_bounds = frame->stored_alpha_bounds = stored;
    frame->bounds = frame->alpha_bounds = vsp_stretch_reach(frame, stored);
}

static vsp_frame create_frame(vsp_rect area, int32_t shift_x, int32_t shift_y, vsp_color_tags tags) {
    vsp_frame frame = {.area = area,
                       .trim = area,
                       .stored_width = area.width,
                       .stored_height = area.height,
                       .stored_area = {0, 0, area.width, area.height},
                       .chroma_shift_x = shift_x,
                       .chroma_shift_y = shift_y,
                       .alpha_snap_high = 255};
    frame_set_bounds(&frame, frame.stored_area);
    vsp_color_describe(&frame, tags, (vsp_color_tags){0});
    for (int plane = 0; plane < 4; plane++) {
        bool is_chroma = plane == VSP_PLANE_CB || plane == VSP_PLANE_CR;
        int32_t width = is_chroma ? (area.width + shift_x) >> shift_x : area.width;
        int32_t height = is_chroma ? (area.height + shift_y) >> shift_y : area.height;
        size_t size_bytes = (size_t)(width + PADDING_BYTES) * height - PADDING_BYTES;
        uint8_t *data = malloc(size_bytes);
        assert_non_null(data);
        memset(data, PADDING_VALUE, size_bytes);
        frame.planes[plane] = (vsp_plane){data, width, height, width + PADDING_BYTES};
    }
    return frame;
}

uint8_t *frame_sample(const vsp_frame *frame, int plane, int32_t x, int32_t y) {
    return (uint8_t *)frame->planes[plane].data + (ptrdiff_t)y * frame->planes[plane].stride_bytes + x;
}

vsp_frame frame_of_noise(vsp_rect area, int32_t shift_x, int32_t shift_y, vsp_color_tags tags,
                         uint64_t *seed) {
    vsp_frame frame = create_frame(area, shift_x, shift_y, tags);
    for (int plane = 0; plane < 4; plane++) {
        for (int32_t y = 0; y < frame.planes[plane].height; y++) {
            for (int32_t x = 0; x < frame.planes[plane].width; x++) {
                *frame_sample(&frame, plane, x, y) = (uint8_t)random_below(seed, 256);
            }
        }
    }
    for (int32_t run = 0; run < area.height; run++) {
        int32_t x = random_below(seed, area.width);
        memset(frame_sample(&frame, VSP_PLANE_A, x, random_below(seed, area.height)), run % 2 ? 0 : 255,
               (size_t)random_below(seed, area.width - x) + 1);
    }
    return frame;
}

vsp_frame frame_of_color(vsp_rect area, vsp_color_tags tags, const uint8_t samples[4]) {
    vsp_frame frame = create_frame(area, 1, 1, tags);
    for (int plane = 0; plane < 4; plane++) {
        for (int32_t y = 0; y < frame.planes[plane].height; y++) {
            memset(frame_sample(&frame, plane, 0, y), samples[plane], (size_t)frame.planes[plane].width);
        }
    }
    return frame;
}

void frame_free(vsp_frame *frame) {
    for (int plane = 0; plane < 4; plane++) {
        free((void *)frame->planes[plane].data);
    }
}

static double bilinear(const vsp_frame *frame, int plane, double x, double y) {
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int32_t column = (int32_t)floor(x) + corner % 2;
        int32_t row = (int32_t)floor(y) + corner / 2;
        sum += (1 - fabs(x - column)) * (1 - fabs(y - row)) *
               *frame_sample(frame, plane, VSP_CLAMP(column, 0, frame->planes[plane].width - 1),
                             VSP_CLAMP(row, 0, frame->planes[plane].height - 1));
    }
    return sum;
}

static void stored_reference(const vsp_frame *frame, int32_t x, int32_t y, double rgba[4]) {
    memset(rgba, 0, 4 * sizeof *rgba);
    if (vsp_rect_is_empty(vsp_rect_intersect(frame->stored_bounds, (vsp_rect){x, y, 1, 1}))) {
        return;
    }
    int alpha = frame->planes[VSP_PLANE_A].data ? *frame_sample(frame, VSP_PLANE_A, x, y) : 255;
    rgba[3] = alpha <= frame->alpha_snap_low ? 0 : alpha >= frame->alpha_snap_high ? 255 : alpha;
    double chroma_x = ldexp(x, -frame->chroma_shift_x) + frame->chroma_offset_x;
    double chroma_y = ldexp(y, -frame->chroma_shift_y) + frame->chroma_offset_y;
    double samples[3] = {*frame_sample(frame, VSP_PLANE_Y, x, y),
                         bilinear(frame, VSP_PLANE_CB, chroma_x, chroma_y),
                         bilinear(frame, VSP_PLANE_CR, chroma_x, chroma_y)};
    for (int channel = 0; channel < 3; channel++) {
        double level = frame->bias[channel] * 255.0;
        for (int plane = 0; plane < 3; plane++) {
            level += frame->matrix[channel * 3 + plane] * samples[plane];
        }
        level = VSP_CLAMP(level, 0, 255);
        rgba[channel] = frame->premultiplied ? fmin(level, rgba[3]) : level * rgba[3] / 255;
    }
}

void frame_reference(const vsp_frame *frame, int32_t x, int32_t y, double rgba[4]) {
    memset(rgba, 0, 4 * sizeof *rgba);
    if (vsp_rect_is_empty(vsp_rect_intersect(frame->trim, (vsp_rect){x, y, 1, 1}))) {
        return;
    }
    double stored_x = (x - frame->trim.x + 0.5) * frame->stored_width / frame->trim.width - 0.5;
    double stored_y = (y - frame->trim.y + 0.5) * frame->stored_height / frame->trim.height - 0.5;
    for (int corner = 0; corner < 4; corner++) {
        int32_t column = (int32_t)floor(stored_x) + corner % 2;
        int32_t row = (int32_t)floor(stored_y) + corner / 2;
        double levels[4];
        stored_reference(frame, VSP_CLAMP(column, 0, frame->stored_width - 1),
                         VSP_CLAMP(row, 0, frame->stored_height - 1), levels);
        for (int channel = 0; channel < 4; channel++) {
            rgba[channel] += (1 - fabs(stored_x - column)) * (1 - fabs(stored_y - row)) * levels[channel];
        }
    }
}
