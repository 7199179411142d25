#include "container/canvas.h"

#include "base/numbers.h"

#include <inttypes.h>

enum {
    DISPLAY_UNIT_UNKNOWN = 4,
    /* A pixel further from square than this is a muxer's mistake. */
    MAX_PIXEL_ASPECT = 16
};

static void use_canvas(vsp_clip_info *info, int32_t width, int32_t height) {
    info->width = width;
    info->height = height;
    info->pivot_x = (float)width / 2;
    info->pivot_y = (float)height / 2;
}

static bool place_picture(vsp_index *index, const vsp_indexer *indexer, const vsp_tags *tags) {
    static const char REMEDY[] = "its canvas, trim, pivot, points and boxes are ignored";
    vsp_clip_info *info = &index->info;
    vsp_rect picture = info->trim;
    int32_t width = tags->canvas_width > 0 ? tags->canvas_width : picture.width;
    int32_t height = tags->canvas_height > 0 ? tags->canvas_height : picture.height;
    vsp_rect trim = vsp_rect_is_empty(tags->trim) ? (vsp_rect){0, 0, width, height} : tags->trim;
    if (!vsp_indexer_check_size(indexer, "the canvas", (uint64_t)width, (uint64_t)height)) {
        return false;
    }
    use_canvas(info, picture.width, picture.height);
    index->ignores_tagged_canvas = true;
    /* Other tools copy the tags when they scale or crop a clip. */
    if (trim.width != picture.width || trim.height != picture.height) {
        return vsp_indexer_warn(indexer, REMEDY,
                                "its tags are for a picture of %" PRId32 "x%" PRId32 ", but that is %" PRId32
                                "x%" PRId32,
                                trim.width, trim.height, picture.width, picture.height);
    }
    if (trim.x > width - trim.width || trim.y > height - trim.height) {
        return vsp_indexer_warn(indexer, REMEDY, "its tag VSPRITE_TRIM reaches outside the canvas");
    }
    use_canvas(info, width, height);
    index->ignores_tagged_canvas = false;
    info->trim = trim;
    if (tags->has_pivot) {
        info->pivot_x = tags->pivot_x;
        info->pivot_y = tags->pivot_y;
    }
    return true;
}

static bool leaves_pixels(uint64_t before, uint64_t after, int32_t side) {
    return before < (uint64_t)side && after < (uint64_t)side - before;
}

/* A canvas that is only the picture shrinks with it. One that the tags give keeps its size and pivot. */
static bool crop_picture(vsp_index *index, const vsp_indexer *indexer, const vsp_track_entry *video,
                         bool tagged_canvas) {
    vsp_clip_info *info = &index->info;
    vsp_rect *crop = &index->crop;
    if (!leaves_pixels(video->crop_left, video->crop_right, crop->width) ||
        !leaves_pixels(video->crop_top, video->crop_bottom, crop->height)) {
        return vsp_indexer_warn(indexer, "it is ignored", "its PixelCrop leaves nothing of the picture");
    }
    crop->x = (int32_t)video->crop_left;
    crop->y = (int32_t)video->crop_top;
    info->trim.width = crop->width -= crop->x + (int32_t)video->crop_right;
    info->trim.height = crop->height -= crop->y + (int32_t)video->crop_bottom;
    if (tagged_canvas) {
        info->trim.x += crop->x;
        info->trim.y += crop->y;
    } else {
        use_canvas(info, crop->width, crop->height);
    }
    return true;
}

/* How much one axis is stretched for display. The display size is that of the picture after cropping. */
static double stretch(uint64_t display, uint64_t declared, int32_t coded, int32_t kept) {
    uint64_t stored = declared > 0 ? declared : (uint64_t)coded;
    uint64_t cropped = (uint64_t)(coded - kept);
    stored -= cropped < stored ? cropped : 0;
    return display > 0 ? (double)display / (double)stored : 1;
}

static int32_t whole_pixels(double size) {
    return size < 1 ? 1 : (int32_t)(size + 0.5);
}

/* Muxers write the display size in any unit, or as a bare ratio, so only its shape counts. */
static void find_display_size(vsp_index *index, const vsp_track_entry *video, int32_t max_dimension) {
    vsp_clip_info *info = &index->info;
    double across = stretch(video->display_width, video->width, index->coded_width, index->crop.width);
    double down = stretch(video->display_height, video->height, index->coded_height, index->crop.height);
    double aspect = across / down;
    if (video->display_unit >= DISPLAY_UNIT_UNKNOWN || aspect > MAX_PIXEL_ASPECT ||
        aspect * MAX_PIXEL_ASPECT < 1) {
        aspect = 1;
    }
    bool keeps_width = across == 1;
    double width = keeps_width ? info->width : info->width * aspect;
    double height = keeps_width ? info->height / aspect : info->height;
    double excess = VSP_MAX(VSP_MAX(width, height) / max_dimension, 1);
    info->display_width = whole_pixels(width / excess);
    info->display_height = whole_pixels(height / excess);
}

/* Scales one axis. The pivot keeps its exact place in the picture, whose corner has to be rounded. */
static vsp_axis_map shrink_axis(int32_t stored, int32_t *canvas, int32_t *corner, int32_t *side,
                                float *pivot) {
    double scale = (double)stored / *side;
    int32_t new_corner = whole_pixels(*corner * scale + 1) - 1;
    vsp_axis_map map = {(float)scale, (float)(new_corner - *corner * scale)};
    *pivot = (float)(new_corner + ((double)*pivot - *corner) * scale);
    *canvas = VSP_MAX(whole_pixels(*canvas * scale), new_corner + stored);
    *corner = new_corner;
    *side = stored;
    return map;
}

static void use_stored_size(vsp_index *index) {
    vsp_clip_info *info = &index->info;
    int32_t width = index->stored_width;
    int32_t height = index->stored_height;
    bool is_cropped = index->crop.width < index->coded_width || index->crop.height < index->coded_height;
    if (is_cropped || width < 1 || height < 1 || width > index->coded_width || height > index->coded_height) {
        return;
    }
    index->from_artists_canvas[0] =
        shrink_axis(width, &info->width, &info->trim.x, &info->trim.width, &info->pivot_x);
    index->from_artists_canvas[1] =
        shrink_axis(height, &info->height, &info->trim.y, &info->trim.height, &info->pivot_y);
    index->crop.width = index->coded_width = width;
    index->crop.height = index->coded_height = height;
}

bool vsp_canvas_build(vsp_index *index, const vsp_indexer *indexer, const vsp_track_entry *video,
                      const vsp_tags *tags) {
    index->from_artists_canvas[0] = index->from_artists_canvas[1] = (vsp_axis_map){1, 0};
    index->crop = index->info.trim;
    index->coded_width = index->crop.width;
    index->coded_height = index->crop.height;
    bool tagged_canvas = tags->canvas_width > 0 || tags->has_pivot;
    if (!place_picture(index, indexer, tags) || !crop_picture(index, indexer, video, tagged_canvas)) {
        return false;
    }
    find_display_size(index, video, indexer->limits->max_dimension);
    if (indexer->options->stored_size) {
        use_stored_size(index);
    }
    return !video->turned ||
           vsp_indexer_warn(indexer, "it plays as it is stored, unless vsprite-encode turns its pixels",
                            "it asks to be shown rotated or mirrored");
}
