#include "container/index.h"

#include "base/numbers.h"
#include "container/canvas.h"
#include "container/marks.h"
#include "container/shapes.h"
#include "container/timing.h"

#include <inttypes.h>

enum {
    MAX_ALPHA_SNAP = 127
};

static bool check_array(const char *name, int32_t count, const void *items, vsp_error *error) {
    return count == 0 || (count > 0 && items) ||
           VSP_FAIL(error, VSP_ERROR_ARGUMENT, "%s_count is %" PRId32 "%s", name, count,
                    count < 0 ? ", which is negative" : ", but its array is NULL");
}

static bool check_options(const vsp_clip_options *options, vsp_error *error) {
    if (options->alpha_snap < 0 || options->alpha_snap > MAX_ALPHA_SNAP) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT, "alpha_snap is %" PRId32 ", but must be from 0 to %d",
                        options->alpha_snap, MAX_ALPHA_SNAP);
    }
    return check_array("segment", options->segment_count, options->segments, error) &&
           check_array("event", options->event_count, options->events, error) &&
           check_array("shape", options->shape_count, options->shapes, error);
}

/* What kind of file it is matters more than its size. */
bool vsp_index_check_start(const uint8_t *start, uint64_t file_bytes, const vsp_limits *limits,
                           vsp_error *error) {
    if (!vsp_index_sniff(start, (size_t)VSP_MIN(file_bytes, VSP_SNIFFED_BYTES), error)) {
        return false;
    }
    if (file_bytes > (uint64_t)limits->max_file_bytes || file_bytes > SIZE_MAX / 2) {
        return VSP_FAIL(error, VSP_ERROR_LIMIT,
                        "the file has %" PRIu64 " bytes, over the limit of %" PRId64
                        "; encode it smaller, or raise max_file_bytes",
                        file_bytes, limits->max_file_bytes);
    }
    return true;
}

static bool report_faults(const vsp_indexer *indexer, const vsp_walk_faults *faults, int32_t frame_count) {
    if (frame_count == 0 && (faults->damaged || faults->truncated)) {
        return VSP_FAIL(indexer->error, VSP_ERROR_DAMAGED,
                        "the file is %s before its first whole key frame; copy or encode the clip again",
                        faults->damaged ? "damaged" : "cut short");
    }
    if (faults->damaged) {
        return vsp_indexer_warn(indexer, "the frames that can be found will play",
                                "the file is damaged at byte %zu", faults->damage_position);
    }
    if (faults->truncated) {
        return vsp_indexer_warn(indexer, "its whole frames will play",
                                "the file is cut short after frame %" PRId32, frame_count - 1);
    }
    return !faults->chained || vsp_indexer_warn(indexer, "only the first will play",
                                                "the file is several WebMs joined end to end");
}

/* Where the tag and the option together would snap a level both ways, the option gives way. */
static void set_alpha_handling(vsp_index *index, const vsp_tags *tags, int32_t alpha_snap) {
    vsp_clip_info *info = &index->info;
    info->premultiplied = tags->premultiplied;
    info->has_light = tags->has_light && tags->premultiplied && info->has_alpha;
    index->light_floor = tags->light_floor;
    info->alpha_snap_low = VSP_MAX(tags->alpha_snap_low, VSP_MIN(alpha_snap, tags->alpha_snap_high - 1));
    info->alpha_snap_high =
        VSP_MIN(tags->alpha_snap_high, VSP_MAX(UINT8_MAX - alpha_snap, info->alpha_snap_low + 1));
}

static bool describe_clip(vsp_index *index, const vsp_document *document, vsp_frames *frames) {
    const vsp_indexer *indexer = frames->indexer;
    vsp_clip_info *info = &index->info;
    vsp_tags tags;
    if (!vsp_tags_parse(&tags, indexer, document->tags) ||
        !report_faults(indexer, &document->faults, info->frame_count) ||
        !vsp_frames_finish(frames, document->codec)) {
        return false;
    }
    index->color_tags = document->video.color_tags;
    info->truncated = document->faults.truncated;
    info->format_version = tags.major_version;
    set_alpha_handling(index, &tags, indexer->options->alpha_snap);
    return vsp_canvas_build(index, indexer, &document->video, &tags) &&
           vsp_timing_build(index, document, frames, &tags) &&
           vsp_marks_build(index, document, frames, &tags) && vsp_shapes_build(index, indexer, &tags);
}

bool vsp_index_build(vsp_index *index, vsp_heap *heap, const uint8_t *data, size_t size_bytes,
                     const vsp_limits *limits, const vsp_clip_options *options, const vsp_log *log,
                     vsp_error *error) {
    *index = (vsp_index){0};
    vsp_indexer indexer = {heap, limits, options, log, error};
    if (!check_options(options, error) || !vsp_index_check_start(data, size_bytes, limits, error)) {
        return false;
    }
    vsp_document document;
    vsp_frames frames;
    vsp_frames_init(&frames, &indexer, index);
    bool built = vsp_document_read(&document, &indexer, (vsp_bytes){data, size_bytes}, &frames) &&
                 describe_clip(index, &document, &frames);
    vsp_free(heap, document.chapters);
    vsp_frames_free(&frames);
    if (!built) {
        vsp_index_free(index, heap);
    }
    return built;
}

void vsp_index_free(vsp_index *index, vsp_heap *heap) {
    vsp_free(heap, index->color.packets);
    vsp_free(heap, index->color.frames);
    vsp_free(heap, index->alpha.packets);
    vsp_free(heap, index->alpha.frames);
    vsp_free(heap, index->start_ns);
    vsp_free(heap, index->names);
    vsp_free(heap, index->shape_names);
    vsp_free(heap, (void *)index->info.shapes);
    vsp_free(heap, (void *)index->info.segments);
    vsp_free(heap, (void *)index->info.events);
    vsp_free(heap, (void *)index->info.seek_points);
    *index = (vsp_index){0};
}
