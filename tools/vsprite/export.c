#include "export.h"

#include "export_audio.h"
#include "png_writer.h"
#include "report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Past these, few programs open a picture. */
enum {
    MAX_SHEET_SIDE = 65535,
    MAX_SHEET_PIXELS = 1 << 28
};

/* ---- --raw ----------------------------------------------------------------------------------- */

static bool write_plane(output *stream, const vsp_plane *plane) {
    bool written = true;
    for (int32_t y = 0; written && y < plane->height; y++) {
        written =
            output_write(stream, plane->data + (ptrdiff_t)y * plane->stride_bytes, (size_t)plane->width);
    }
    return written;
}

static bool write_solid_alpha(output *stream, size_t size_bytes) {
    uint8_t solid[4096];
    memset(solid, 255, sizeof solid);
    for (; size_bytes > sizeof solid; size_bytes -= sizeof solid) {
        if (!output_write(stream, solid, sizeof solid)) {
            return false;
        }
    }
    return output_write(stream, solid, size_bytes);
}

static bool write_planes(reader *source, int32_t number, output *stream) {
    const vsp_frame *frame = reader_fetch_planes(source, number);
    if (!frame) {
        return false;
    }
    const vsp_plane *luma = &frame->planes[VSP_PLANE_Y];
    const vsp_plane *alpha = &frame->planes[VSP_PLANE_A];
    if (!write_plane(stream, luma) || !write_plane(stream, &frame->planes[VSP_PLANE_CB]) ||
        !write_plane(stream, &frame->planes[VSP_PLANE_CR])) {
        return false;
    }
    if (!source->info->has_alpha) {
        return true;
    }
    return alpha->data ? write_plane(stream, alpha)
                       : write_solid_alpha(stream, (size_t)luma->width * (size_t)luma->height);
}

static bool write_rgba(reader *source, int32_t number, output *stream) {
    return reader_fetch_canvas(source, number) && output_write(stream, source->canvas, source->canvas_bytes);
}

static bool write_mask(reader *source, int32_t number, output *stream) {
    const vsp_frame *frame = reader_fetch_planes(source, number);
    if (!frame) {
        return false;
    }
    size_t width = (size_t)source->info->width;
    memset(source->canvas, 0, source->canvas_bytes / 4);
    for (int32_t y = frame->bounds.y; y < frame->bounds.y + frame->bounds.height; y++) {
        for (int32_t x = frame->bounds.x; x < frame->bounds.x + frame->bounds.width; x++) {
            source->canvas[(size_t)y * width + (size_t)x] =
                vsp_player_get_mask(source->player, source->given->mask, (float)x, (float)y);
        }
    }
    return output_write(stream, source->canvas, source->canvas_bytes / 4);
}

static bool check_mask(const reader *source) {
    for (int32_t i = 0; i < source->info->mask_count; i++) {
        if (strcmp(source->info->masks[i], source->given->mask) == 0) {
            return true;
        }
    }
    return FAIL("%s has no mask \"%s\"; vsprite info lists those that it has", source->given->clip,
                source->given->mask);
}

static bool export_raw(reader *source, frame_list *frames) {
    const options *given = source->given;
    if (given->raw == RAW_MASK && !check_mask(source)) {
        return false;
    }
    output stream;
    bool written = output_open(&stream, given->output, given->clip) && reader_start(source);
    for (int32_t number = 0; written && frame_list_next(frames, &number);) {
        written = (given->raw == RAW_PLANES ? write_planes
                   : given->raw == RAW_MASK ? write_mask
                                            : write_rgba)(source, number, &stream);
    }
    return output_close(&stream, written);
}

/* ---- --png ----------------------------------------------------------------------------------- */

static bool write_png(const reader *source, int32_t number, const staging *stage) {
    /* All of a clip's names are equally long, so that they sort. */
    int digits = snprintf(NULL, 0, "%04d", source->info->frame_count - 1);
    char name[32];
    snprintf(name, sizeof name, "%0*d.png", digits, number);
    output stream = {.file = staging_open(stage, name, source->given->clip),
                     .name = source->given->png_folder};
    png_writer writer = {0};
    bool written = stream.file &&
                   png_writer_begin(&writer, &stream, source->info->width, source->info->height) &&
                   png_writer_add_rows(&writer, source->canvas, source->info->height);
    return output_close(&stream, png_writer_end(&writer, written));
}

static bool export_pngs(reader *source, frame_list *frames) {
    staging stage;
    bool written = staging_begin(&stage, source->given->png_folder) && reader_start(source);
    for (int32_t number = 0; written && frame_list_next(frames, &number);) {
        written = reader_fetch_canvas(source, number) && write_png(source, number, &stage);
    }
    return staging_end(&stage, written);
}

/* ---- --sheet --------------------------------------------------------------------------------- */

typedef struct grid {
    int32_t columns, rows;
    int32_t width, height; /* Pixels. */
} grid;

static bool plan_grid(const reader *source, int64_t count, grid *plan) {
    int64_t columns = source->given->columns;
    if (columns == 0) {
        for (columns = 1; columns * columns < count;) {
            columns++;
        }
    }
    columns = columns < count ? columns : count;
    int64_t rows = (count + columns - 1) / columns;
    int64_t width = columns * source->info->width;
    int64_t height = rows * source->info->height;
    if (width > MAX_SHEET_SIDE || height > MAX_SHEET_SIDE || width * height > MAX_SHEET_PIXELS) {
        return FAIL("a sheet of %" PRId64 " frames would be %" PRId64 "x%" PRId64
                    " pixels, and may have %d a side and %d in all; choose fewer with --frames, change "
                    "--columns, or use --png",
                    count, width, height, MAX_SHEET_SIDE, MAX_SHEET_PIXELS);
    }
    *plan = (grid){(int32_t)columns, (int32_t)rows, (int32_t)width, (int32_t)height};
    return true;
}

/* A band is one row of the grid. Cells past the last frame are clear. */
static bool fill_band(reader *source, frame_list *frames, const grid *plan, uint8_t *band) {
    size_t cell_row_bytes = (size_t)source->info->width * 4;
    memset(band, 0, source->canvas_bytes * (size_t)plan->columns);
    int32_t number = 0;
    for (int32_t column = 0; column < plan->columns && frame_list_next(frames, &number); column++) {
        if (!reader_fetch_canvas(source, number)) {
            return false;
        }
        for (size_t y = 0; y < (size_t)source->info->height; y++) {
            memcpy(band + (y * (size_t)plan->columns + (size_t)column) * cell_row_bytes,
                   source->canvas + y * cell_row_bytes, cell_row_bytes);
        }
    }
    return true;
}

static bool export_sheet(reader *source, frame_list *frames) {
    grid plan;
    if (!plan_grid(source, frames->count, &plan)) {
        return false;
    }
    uint8_t *band = calloc((size_t)source->info->height, (size_t)plan.width * 4);
    if (!band) {
        return FAIL("out of memory for a row of %d frames; pass a smaller --columns", plan.columns);
    }
    output stream;
    png_writer writer = {0};
    bool written = output_open(&stream, source->given->sheet, source->given->clip) && reader_start(source) &&
                   png_writer_begin(&writer, &stream, plan.width, plan.height);
    for (int32_t row = 0; written && row < plan.rows; row++) {
        written = fill_band(source, frames, &plan, band) &&
                  png_writer_add_rows(&writer, band, source->info->height);
    }
    free(band);
    return output_close(&stream, png_writer_end(&writer, written));
}

bool export_frames(reader *source) {
    const options *given = source->given;
    frame_list frames;
    return frame_list_choose(given, source->info, &frames) &&
           (given->raw == RAW_AUDIO ? export_audio
            : given->sheet          ? export_sheet
            : given->png_folder     ? export_pngs
                                    : export_raw)(source, &frames);
}
