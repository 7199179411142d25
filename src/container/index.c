#include "container/index.h"

#include "base/numbers.h"
#include "container/canvas.h"
#include "container/marks.h"
#include "container/shapes.h"
#include "container/sound.h"
#include "container/stored_index.h"
#include "container/subtitles.h"
#include "container/text.h"
#include "container/timing.h"

#include <inttypes.h>

enum {
    MAX_ALPHA_SNAP = 127,
    MAX_CHUNKS = 32768, /* A longer file has larger ones. */
    MAX_SCAN_BYTES = 256 * 1024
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
                        "; stream it, encode it smaller, or raise max_file_bytes",
                        file_bytes, limits->max_file_bytes);
    }
    return true;
}

static bool report_faults(const vsp_indexer *indexer, const vsp_walk_findings *faults, int32_t frame_count) {
    if (frame_count == 0 && (faults->damaged || faults->truncated)) {
        return VSP_FAIL(indexer->error, VSP_ERROR_DAMAGED,
                        "the file is %s before its first whole key frame; copy or encode the clip again",
                        faults->damaged ? "damaged" : "cut short");
    }
    if (faults->damaged) {
        return vsp_indexer_warn(indexer, "the frames that can be found will play",
                                "the file is damaged at byte %" PRIu64, faults->damage_position);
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

static bool name_masks(vsp_index *index, const vsp_indexer *indexer, const vsp_bytes names[VSP_MAX_MASKS]) {
    vsp_track *alpha = &index->tracks[VSP_PART_ALPHA];
    /* A tool that scales a clip keeps its tags, and writes grey into these planes. */
    if (names[0].size_bytes == 0 || index->ignores_tagged_canvas) {
        return true;
    }
    if (!index->info.has_alpha || !alpha->chroma_shift_x || !alpha->chroma_shift_y) {
        return vsp_indexer_warn(indexer, "they are ignored",
                                "it names masks, but has no 4:2:0 alpha stream to hold them");
    }
    char *name = index->mask_names = vsp_indexer_allocate(
        indexer, vsp_text_copy_valid(names[0], NULL) + vsp_text_copy_valid(names[1], NULL), 1);
    for (int mask = 0; name && mask < VSP_MAX_MASKS && names[mask].size_bytes > 0; mask++) {
        index->info.masks[index->info.mask_count++] = name;
        name += vsp_text_copy_valid(names[mask], name);
    }
    alpha->has_masks = true;
    return name != NULL;
}

static bool describe_clip(vsp_index *index, vsp_document *document, vsp_frames *frames,
                          const vsp_stored_index *stored) {
    const vsp_indexer *indexer = frames->indexer;
    vsp_clip_info *info = &index->info;
    vsp_tags tags;
    if (!vsp_tags_parse(&tags, indexer, document->tags) ||
        (!stored && !report_faults(indexer, &document->findings, info->frame_count)) ||
        !vsp_frames_finish(frames)) {
        return false;
    }
    if (stored && ((!stored->has_stamps && tags.rate.numerator == 0) || document->findings.damaged ||
                   info->frame_count != stored->first_chunk_frames ||
                   (document->subtitles.count > 0 && !stored->has_cues))) {
        return VSP_FAIL(indexer->error, VSP_ERROR_DAMAGED, "the stored index does not fit the clip");
    }
    if (stored && !vsp_stored_index_apply(stored, frames, &document->subtitles)) {
        return false;
    }
    index->color_tags = document->video.color_tags;
    info->truncated = !stored && document->findings.truncated;
    info->format_version = tags.major_version;
    set_alpha_handling(index, &tags, indexer->options->alpha_snap);
    vsp_sound_finish(index, document, frames);
    return vsp_canvas_build(index, indexer, &document->video, &tags) &&
           vsp_timing_build(index, document, frames, &tags) &&
           vsp_subtitles_build(index, document, indexer) && vsp_marks_build(index, document, frames, &tags) &&
           name_masks(index, indexer, tags.masks) && vsp_shapes_build(index, indexer, &tags);
}

static size_t usual_chunk_bytes(const vsp_clip_options *options) {
    return VSP_MAX(options->read_ahead_bytes / VSP_READ_AHEAD_CHUNKS, 1);
}

/* With a stored index, it reads as far as the end of the first chunk. */
static bool read_clip(vsp_index *index, vsp_scan_buffer *buffer, const vsp_stored_index *stored) {
    const vsp_indexer *indexer = buffer->indexer;
    const vsp_source *source = buffer->source;
    *index = (vsp_index){.info.streamed = source->read != NULL};
    buffer->file_bytes = stored ? stored->first_chunk_end : source->size_bytes;
    uint64_t chunk_bytes =
        source->read ? VSP_MAX(usual_chunk_bytes(indexer->options), source->size_bytes / MAX_CHUNKS) : 0;
    vsp_document document;
    vsp_frames frames;
    vsp_frames_init(&frames, indexer, index, chunk_bytes, (int32_t[]){-1, -1});
    bool built =
        vsp_document_read(&document, buffer, &frames) && describe_clip(index, &document, &frames, stored);
    vsp_document_free(&document, indexer->heap);
    vsp_frames_free(&frames);
    if (!built) {
        vsp_index_free(index, indexer->heap);
    }
    return built;
}

/* What is wrong with a clip's start may only be wrong with its stored index, so a scan has the last word. */
static bool read_streamed_clip(vsp_index *index, vsp_scan_buffer *buffer) {
    vsp_error *error = buffer->indexer->error;
    size_t start_bytes = (size_t)VSP_MIN(buffer->file_bytes, VSP_SNIFFED_BYTES);
    const uint8_t *start = vsp_scan_buffer_move(buffer, 0, start_bytes);
    vsp_stored_index stored;
    if (!start || !vsp_index_sniff(start, start_bytes, error) || !vsp_stored_index_find(&stored, buffer)) {
        return false;
    }
    if (stored.chunk_count == 0) {
        return read_clip(index, buffer, NULL);
    }
    return read_clip(index, buffer, &stored) ||
           (error->code == VSP_ERROR_DAMAGED && read_clip(index, buffer, NULL));
}

bool vsp_index_build(vsp_index *index, vsp_heap *heap, const vsp_source *source, const vsp_limits *limits,
                     const vsp_clip_options *options, const vsp_log *log, vsp_error *error) {
    *index = (vsp_index){0};
    vsp_error cause;
    vsp_indexer indexer = {heap, limits, options, log, &cause};
    vsp_scan_buffer buffer;
    vsp_scan_buffer_open(&buffer, &indexer, source, VSP_MIN(usual_chunk_bytes(options), MAX_SCAN_BYTES));
    bool built = check_options(options, &cause) &&
                 (source->read ? read_streamed_clip(index, &buffer)
                               : vsp_index_check_start(source->data, source->size_bytes, limits, &cause) &&
                                     read_clip(index, &buffer, NULL));
    vsp_scan_buffer_close(&buffer);
    return built || VSP_FAIL(error, cause.code, "%s", cause.message);
}

int32_t vsp_index_find_chunk(const vsp_index *index, int32_t frame) {
    int32_t low = 0;
    int32_t high = index->chunk_count - 1;
    while (low < high) {
        int32_t middle = low + (high - low + 1) / 2;
        if (index->chunks[middle].first_frame <= frame) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

void vsp_index_free(vsp_index *index, vsp_heap *heap) {
    for (int part = 0; part < VSP_PARTS; part++) {
        vsp_free(heap, index->tracks[part].keys);
    }
    vsp_contents_discard(&index->contents, heap);
    vsp_heap_sweep(heap);
    vsp_sound_free(index, heap);
    vsp_subtitles_free(index, heap);
    vsp_free(heap, index->chunks);
    vsp_free(heap, index->start_ns);
    vsp_free(heap, index->names);
    vsp_free(heap, index->shape_names);
    vsp_free(heap, index->mask_names);
    vsp_free(heap, (void *)index->info.shapes);
    vsp_free(heap, (void *)index->info.segments);
    vsp_free(heap, (void *)index->info.events);
    vsp_free(heap, (void *)index->info.seek_points);
    *index = (vsp_index){0};
}
