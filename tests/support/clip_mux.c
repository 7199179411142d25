#include "support/clip_encode.h"

#include "container/elements.h"

enum {
    ID_DOC_TYPE_VERSION = 0x4287,
    ID_TRACK_UID = 0x73C5,
    ID_ALPHA_MODE = 0x53C0,
    ID_MAX_ADDITION_ID = 0x55EE,
    ID_CHAPTER_UID = 0x73C4,
    BLOCK_IS_KEY = 0x80
};

static void append(test_bytes *file, const test_bytes *bytes) {
    test_bytes_append(file, bytes->data, bytes->size);
}

static int64_t tick_ns(const test_clip *clip) {
    return clip->layout.tick_ns > 0 ? clip->layout.tick_ns : 1000000;
}

static int64_t to_ticks(const test_clip *clip, int64_t time_ns) {
    return (time_ns + tick_ns(clip) / 2) / tick_ns(clip);
}

static int track_number(const test_clip *clip) {
    return clip->layout.track_number > 0 ? clip->layout.track_number : 1;
}

static void write_tracks(test_clip *clip) {
    test_bytes *file = &clip->file;
    const test_layout *layout = &clip->layout;
    const char *codec_id = clip->spec.codec == VSP_CODEC_VP8 ? "V_VP8" : "V_VP9";
    size_t tracks = ebml_begin(file, VSP_ID_TRACKS);
    append(file, &layout->tracks_extra);
    size_t track = ebml_begin(file, VSP_ID_TRACK);
    ebml_number(file, VSP_ID_TRACK_NUMBER, (uint64_t)track_number(clip));
    ebml_number(file, ID_TRACK_UID, (uint64_t)track_number(clip));
    ebml_number(file, VSP_ID_TRACK_TYPE, 1);
    ebml_string(file, VSP_ID_CODEC_ID, layout->codec_id ? layout->codec_id : codec_id);
    ebml_number(file, ID_MAX_ADDITION_ID, 1);
    if (layout->default_duration_ns >= 0) {
        int64_t duration_ns = layout->default_duration_ns;
        ebml_number(file, VSP_ID_DEFAULT_DURATION,
                    (uint64_t)(duration_ns > 0 ? duration_ns : test_frame_time(&clip->spec, 1)));
    }
    size_t video = ebml_begin(file, VSP_ID_VIDEO);
    ebml_number(file, VSP_ID_PIXEL_WIDTH, (uint64_t)clip->spec.width);
    ebml_number(file, VSP_ID_PIXEL_HEIGHT, (uint64_t)clip->spec.height);
    if (!clip->spec.opaque && !layout->no_alpha_mode) {
        ebml_number(file, ID_ALPHA_MODE, 1);
    }
    append(file, &layout->video_extra);
    ebml_end(file, video);
    append(file, &layout->track_extra);
    ebml_end(file, track);
    ebml_end(file, tracks);
}

static void write_chapters(test_bytes *file, const test_clip_spec *spec) {
    size_t chapters = ebml_begin(file, VSP_ID_CHAPTERS);
    size_t edition = ebml_begin(file, VSP_ID_EDITION);
    for (const test_chapter *chapter = spec->chapters; chapter->name; chapter++) {
        size_t atom = ebml_begin(file, VSP_ID_CHAPTER);
        ebml_number(file, ID_CHAPTER_UID, (uint64_t)(chapter - spec->chapters) + 1);
        ebml_number(file, VSP_ID_CHAPTER_START, (uint64_t)test_frame_time(spec, chapter->first_frame));
        if (chapter->frame_count > 0) {
            ebml_number(file, VSP_ID_CHAPTER_END,
                        (uint64_t)test_frame_time(spec, chapter->first_frame + chapter->frame_count));
        }
        size_t display = ebml_begin(file, VSP_ID_CHAPTER_DISPLAY);
        ebml_string(file, VSP_ID_CHAPTER_NAME, chapter->name);
        ebml_end(file, display);
        ebml_end(file, atom);
    }
    ebml_end(file, edition);
    ebml_end(file, chapters);
}

static void write_tags(test_bytes *file, const test_tag *list) {
    size_t tags = ebml_begin(file, VSP_ID_TAGS);
    size_t tag = ebml_begin(file, VSP_ID_TAG);
    ebml_string(file, VSP_ID_TARGETS, "");
    for (; list->name; list++) {
        size_t simple = ebml_begin(file, VSP_ID_SIMPLE_TAG);
        ebml_string(file, VSP_ID_TAG_NAME, list->name);
        ebml_string(file, VSP_ID_TAG_STRING, list->text);
        ebml_end(file, simple);
    }
    ebml_end(file, tag);
    ebml_end(file, tags);
}

/* What goes before the clusters, or else what goes after them. */
static void write_metadata(test_clip *clip, bool last) {
    if (clip->layout.tracks_last == last) {
        write_tracks(clip);
    }
    if (clip->layout.metadata_last == last && clip->spec.chapters) {
        write_chapters(&clip->file, &clip->spec);
    }
    if (clip->layout.metadata_last == last && clip->spec.tags) {
        write_tags(&clip->file, clip->spec.tags);
    }
}

static void write_color(test_clip *clip, test_block *block, uint32_t id, int64_t cluster_ticks) {
    uint16_t timecode = (uint16_t)(to_ticks(clip, block->time_ns) - cluster_ticks);
    uint8_t header[] = {(uint8_t)(0x80 | track_number(clip)), (uint8_t)(timecode >> 8), (uint8_t)timecode,
                        id == VSP_ID_SIMPLE_BLOCK ? BLOCK_IS_KEY : 0};
    size_t body = ebml_begin(&clip->file, id);
    test_bytes_append(&clip->file, header, sizeof header);
    block->color_offset = clip->file.size;
    append(&clip->file, &block->color);
    ebml_end(&clip->file, body);
}

static void write_additions(test_clip *clip, test_block *block) {
    test_bytes *file = &clip->file;
    size_t additions = ebml_begin(file, VSP_ID_ADDITIONS);
    append(file, &block->additions_extra);
    if (block->alpha.size > 0) {
        size_t more = ebml_begin(file, VSP_ID_MORE);
        if (!clip->layout.no_addition_id) {
            ebml_number(file, VSP_ID_ADDITION_ID, 1);
        }
        ebml_binary(file, VSP_ID_ADDITION, block->alpha.data, block->alpha.size);
        block->alpha_offset = file->size - block->alpha.size;
        ebml_end(file, more);
    }
    ebml_end(file, additions);
}

static void write_block(test_clip *clip, test_block *block, int64_t cluster_ticks) {
    test_bytes *file = &clip->file;
    bool has_additions = block->alpha.size > 0 || block->additions_extra.size > 0;
    block->offset = file->size;
    if (!has_additions && block->duration_ns == 0 && block->group_extra.size == 0) {
        write_color(clip, block, VSP_ID_SIMPLE_BLOCK, cluster_ticks);
        return;
    }
    size_t group = ebml_begin(file, VSP_ID_BLOCK_GROUP);
    append(file, &block->group_extra);
    write_color(clip, block, VSP_ID_BLOCK, cluster_ticks);
    if (has_additions) {
        write_additions(clip, block);
    }
    if (block->duration_ns > 0) {
        ebml_number(file, VSP_ID_BLOCK_DURATION, (uint64_t)to_ticks(clip, block->duration_ns));
    }
    ebml_end(file, group);
}

/* Returns the first block that it left for the next cluster. */
static int write_cluster(test_clip *clip, int first) {
    int end = first + (clip->layout.cluster_blocks > 0 ? clip->layout.cluster_blocks : 16);
    int64_t ticks = to_ticks(clip, clip->blocks[first].time_ns);
    size_t cluster = ebml_begin(&clip->file, VSP_ID_CLUSTER);
    ebml_number(&clip->file, VSP_ID_TIMECODE, (uint64_t)ticks);
    append(&clip->file, &clip->layout.cluster_extra);
    int next = first;
    while (next < end && next < clip->block_count &&
           llabs(to_ticks(clip, clip->blocks[next].time_ns) - ticks) <= INT16_MAX) {
        write_block(clip, &clip->blocks[next++], ticks);
    }
    if (!clip->layout.unknown_sizes) {
        ebml_end(&clip->file, cluster);
    }
    return next;
}

void test_clip_mux(test_clip *clip) {
    test_bytes *file = &clip->file;
    const test_layout *layout = &clip->layout;
    file->size = 0;
    size_t header = ebml_begin(file, VSP_ID_HEADER);
    ebml_string(file, VSP_ID_DOC_TYPE, layout->doc_type ? layout->doc_type : "webm");
    ebml_number(file, ID_DOC_TYPE_VERSION, 4);
    ebml_end(file, header);

    size_t segment = ebml_begin(file, VSP_ID_SEGMENT);
    append(file, &layout->segment_extra);
    size_t info = ebml_begin(file, VSP_ID_INFO);
    append(file, &layout->info_extra);
    ebml_number(file, VSP_ID_TIMECODE_SCALE, (uint64_t)tick_ns(clip));
    ebml_end(file, info);
    write_metadata(clip, false);
    for (int block = 0; block < clip->block_count;) {
        block = write_cluster(clip, block);
    }
    write_metadata(clip, true);
    if (!layout->unknown_sizes) {
        ebml_end(file, segment);
    }
}
