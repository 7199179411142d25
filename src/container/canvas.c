#include "container/canvas.h"

#include "base/numbers.h"
#include "container/upright.h"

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
    static const char REMEDY[] = "its canvas, trim, pivot, points, boxes, slots and masks are ignored";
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
    bool is_stretched = tags->stored_width > 0;
    int32_t tagged_width = is_stretched ? tags->stored_width : trim.width;
    int32_t tagged_height = is_stretched ? tags->stored_height : trim.height;
    if (tagged_width != picture.width || tagged_height != picture.height) {
        return vsp_indexer_warn(indexer, REMEDY,
                                "its tags are for a picture of %" PRId32 "x%" PRId32 ", but that is %" PRId32
                                "x%" PRId32,
                                tagged_width, tagged_height, picture.width, picture.height);
    }
    if (picture.width > trim.width || picture.height > trim.height) {
        return vsp_indexer_warn(indexer, REMEDY, "its tag VSPRITE_STORED_SIZE is larger than its trim");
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

/* Takes from the trim what the cropped pixels were stretched over. */
static void crop_axis(int32_t before, int32_t after, int32_t coded, int32_t *corner, int32_t *side) {
    int32_t trim_before = (int32_t)((int64_t)before * *side / coded);
    int32_t trim_after = (int32_t)((int64_t)after * *side / coded);
    *corner += trim_before;
    *side -= trim_before + trim_after;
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
    crop_axis(crop->x, (int32_t)video->crop_right, crop->width, &info->trim.x, &info->trim.width);
    crop_axis(crop->y, (int32_t)video->crop_bottom, crop->height, &info->trim.y, &info->trim.height);
    crop->width -= crop->x + (int32_t)video->crop_right;
    crop->height -= crop->y + (int32_t)video->crop_bottom;
    if (!tagged_canvas) {
        info->trim.x = info->trim.y = 0;
        use_canvas(info, info->trim.width, info->trim.height);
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

bool vsp_canvas_build(vsp_index *index, const vsp_indexer *indexer, const vsp_track_entry *video,
                      const vsp_tags *tags) {
    index->coded_width = index->tracks[VSP_PART_COLOR].first_width;
    index->coded_height = index->tracks[VSP_PART_COLOR].first_height;
    index->crop = (vsp_rect){0, 0, index->coded_width, index->coded_height};
    bool tagged_canvas = tags->canvas_width > 0 || tags->has_pivot;
    if (!place_picture(index, indexer, tags) || !crop_picture(index, indexer, video, tagged_canvas)) {
        return false;
    }
    index->info.stored_width = index->crop.width;
    index->info.stored_height = index->crop.height;
    find_display_size(index, video, indexer->limits->max_dimension);
    return vsp_set_upright(index, indexer, video);
}
