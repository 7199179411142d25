#include "container/document.h"

#include "base/numbers.h"
#include "container/blocks.h"
#include "container/elements.h"
#include "container/sound.h"
#include "container/subtitles.h"
#include "container/text.h"

enum {
    TRACK_TYPE_VIDEO = 1,
    TRACK_TYPE_AUDIO = 2,
    TRACK_TYPE_SUBTITLES = 0x11,
    ENCODING_TYPE_ENCRYPTION = 1,
    SITING_COSITED = 1
};

typedef struct tag_state {
    bool targeted; /* At a track or a chapter, and so not at the whole clip. */
    vsp_bytes texts[VSP_TAG_COUNT];
} tag_state;

/* The document, and the elements that are being read. */
typedef struct reader {
    vsp_document *document;
    const vsp_indexer *indexer;
    vsp_index *index;
    vsp_visitor blocks; /* Hears of all that is not metadata. */
    vsp_bytes doc_type;
    vsp_track_entry track;
    vsp_track_entry unplayable; /* The first video track that was passed over. */
    int edition_count;
    vsp_chapter chapter;
    size_t chapter_capacity;
    tag_state tag;
    vsp_bytes tag_name, tag_text;
} reader;

static double float_of(vsp_bytes value, uint64_t bits) {
    union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double number;
    } wide = {bits};
    return value.size_bytes == sizeof narrow ? narrow.number : wide.number;
}

/* The numbers are those of ITU-T H.273. */
static vsp_matrix matrix_numbered(uint64_t number) {
    static const vsp_matrix MATRICES[] = {
        [0] = VSP_MATRIX_RGB,   [1] = VSP_MATRIX_BT709,  [4] = VSP_MATRIX_FCC,
        [5] = VSP_MATRIX_BT601, [6] = VSP_MATRIX_BT601,  [7] = VSP_MATRIX_SMPTE240,
        [8] = VSP_MATRIX_YCGCO, [9] = VSP_MATRIX_BT2020, [10] = VSP_MATRIX_BT2020};
    return number < sizeof MATRICES / sizeof MATRICES[0] ? MATRICES[number] : VSP_MATRIX_UNKNOWN;
}

static void read_track_value(vsp_track_entry *track, uint32_t id, vsp_bytes value, uint64_t number) {
    switch (id) {
    case VSP_ID_TRACK_NUMBER:
        track->number = number;
        break;
    case VSP_ID_TRACK_TYPE:
        track->type = number;
        break;
    case VSP_ID_CODEC_ID:
        track->codec_id = vsp_text_unpad(value);
        break;
    case VSP_ID_TRACK_NAME:
        track->name = vsp_text_unpad(value);
        break;
    case VSP_ID_LANGUAGE:
        track->language = vsp_text_unpad(value);
        break;
    case VSP_ID_LANGUAGE_BCP47:
        track->language_tag = vsp_text_unpad(value);
        break;
    case VSP_ID_FLAG_ENABLED:
        track->is_disabled = value.size_bytes > 0 && number == 0;
        break;
    case VSP_ID_FLAG_DEFAULT:
        track->is_not_default = value.size_bytes > 0 && number == 0;
        break;
    case VSP_ID_FLAG_FORCED:
        track->is_forced = number != 0;
        break;
    case VSP_ID_CODEC_PRIVATE:
        track->setup = value;
        break;
    case VSP_ID_CODEC_DELAY:
        track->delay_ns = number;
        break;
    case VSP_ID_SEEK_PREROLL:
        track->preroll_ns = number;
        break;
    case VSP_ID_DEFAULT_DURATION:
        track->default_duration_ns = number;
        break;
    case VSP_ID_ENCODING_TYPE:
        track->encrypted |= number == ENCODING_TYPE_ENCRYPTION;
        break;
    case VSP_ID_ENCRYPTION:
        track->encrypted = true;
        break;
    case VSP_ID_PIXEL_WIDTH:
        track->width = number;
        break;
    case VSP_ID_PIXEL_HEIGHT:
        track->height = number;
        break;
    case VSP_ID_CROP_LEFT:
        track->crop_left = number;
        break;
    case VSP_ID_CROP_RIGHT:
        track->crop_right = number;
        break;
    case VSP_ID_CROP_TOP:
        track->crop_top = number;
        break;
    case VSP_ID_CROP_BOTTOM:
        track->crop_bottom = number;
        break;
    case VSP_ID_PROJECTION_TYPE:
        track->projection_type = number;
        break;
    case VSP_ID_POSE_YAW:
        track->yaw_degrees = float_of(value, number);
        break;
    case VSP_ID_POSE_PITCH:
        track->pitch_degrees = float_of(value, number);
        break;
    case VSP_ID_POSE_ROLL:
        track->roll_degrees = float_of(value, number);
        break;
    case VSP_ID_DISPLAY_WIDTH:
        track->display_width = number;
        break;
    case VSP_ID_DISPLAY_HEIGHT:
        track->display_height = number;
        break;
    case VSP_ID_DISPLAY_UNIT:
        track->display_unit = number;
        break;
    case VSP_ID_MATRIX:
        track->color_tags.matrix = value.size_bytes > 0 ? matrix_numbered(number) : VSP_MATRIX_UNKNOWN;
        break;
    case VSP_ID_RANGE:
        track->color_tags.range = number == 1   ? VSP_RANGE_LIMITED
                                  : number == 2 ? VSP_RANGE_FULL
                                                : VSP_RANGE_UNKNOWN;
        break;
    case VSP_ID_SITING_X:
        track->color_tags.siting_x = number == SITING_COSITED ? VSP_SITING_COSITED : VSP_SITING_CENTRED;
        break;
    case VSP_ID_SITING_Y:
        track->color_tags.siting_y = number == SITING_COSITED ? VSP_SITING_COSITED : VSP_SITING_CENTRED;
        break;
    default:
        break;
    }
}

static void on_value(void *user, uint32_t id, vsp_bytes value) {
    reader *read = user;
    uint64_t number = vsp_value_number(value);
    switch (id) {
    case VSP_ID_DOC_TYPE:
        read->doc_type = vsp_text_unpad(value);
        break;
    case VSP_ID_TIMECODE_SCALE:
        read->document->tick_ns = number > 0 ? number : VSP_NS_PER_MS;
        break;
    case VSP_ID_CHAPTER_START:
        read->chapter.start_ns = number;
        break;
    case VSP_ID_CHAPTER_END:
        read->chapter.end_ns = number;
        read->chapter.has_end = true;
        break;
    case VSP_ID_CHAPTER_NAME: /* Any others are translations. */
        read->chapter.name = read->chapter.name.size_bytes > 0 ? read->chapter.name : vsp_text_unpad(value);
        break;
    case VSP_ID_TARGET_ATTACHMENT:
    case VSP_ID_TARGET_CHAPTER:
    case VSP_ID_TARGET_EDITION:
    case VSP_ID_TARGET_TRACK:
        read->tag.targeted |= number != 0;
        break;
    case VSP_ID_TAG_NAME:
        read->tag_name = vsp_text_unpad(value);
        break;
    case VSP_ID_TAG_STRING:
        read->tag_text = vsp_text_unpad(value);
        break;
    default:
        read_track_value(&read->track, id, value, number);
        read->blocks.value(read->blocks.user, id, value);
    }
}

static void on_enter(void *user, uint32_t id, uint64_t start) {
    reader *read = user;
    switch (id) {
    case VSP_ID_TRACK:
        read->track = (vsp_track_entry){0};
        break;
    case VSP_ID_ENCODING:
        read->track.encoded = true;
        break;
    case VSP_ID_EDITION:
        read->edition_count++;
        break;
    case VSP_ID_CHAPTER:
        read->chapter = (vsp_chapter){0};
        break;
    case VSP_ID_TAG:
        read->tag = (tag_state){0};
        break;
    case VSP_ID_SIMPLE_TAG:
        read->tag_name = read->tag_text = vsp_text_of("");
        break;
    default:
        read->blocks.enter(read->blocks.user, id, start);
    }
}

static void on_frame(void *user, uint64_t track, int timecode, vsp_bytes frame) {
    reader *read = user;
    read->blocks.frame(read->blocks.user, track, timecode, frame);
}

static void on_gap(void *user) {
    reader *read = user;
    read->blocks.gap(read->blocks.user);
}

static bool end_header(reader *read) {
    return !read->doc_type.data || vsp_text_equals(read->doc_type, "webm") ||
           vsp_text_equals(read->doc_type, "matroska") ||
           VSP_FAIL(
               read->indexer->error, VSP_ERROR_NOT_WEBM,
               "the file is some other kind of EBML document, not a WebM; make a clip with vsprite-encode");
}

static bool end_track(reader *read) {
    const vsp_track_entry *track = &read->track;
    if (track->type == TRACK_TYPE_AUDIO) {
        return vsp_sound_add_track(read->index, read->document, read->indexer, track);
    }
    if (track->type == TRACK_TYPE_SUBTITLES) {
        return vsp_subtitles_add_track(read->document, read->indexer, track);
    }
    bool is_better =
        read->document->video.is_disabled && !track->is_disabled && read->index->chunk_count == 0;
    if ((read->index->info.codec && !is_better) || track->type != TRACK_TYPE_VIDEO) {
        return true;
    }
    bool vp8 = vsp_text_equals(track->codec_id, "V_VP8");
    if (track->encoded || !(vp8 || vsp_text_equals(track->codec_id, "V_VP9"))) {
        read->unplayable = read->unplayable.type ? read->unplayable : *track;
        return true;
    }
    read->index->video_number = track->number;
    read->index->info.codec = vp8 ? VSP_CODEC_VP8 : VSP_CODEC_VP9;
    read->document->video = *track;
    return vsp_indexer_check_size(read->indexer, "the picture", track->width, track->height);
}

static bool end_chapter(reader *read) {
    vsp_document *document = read->document;
    if (read->edition_count > 1) {
        return true;
    }
    vsp_chapter *chapters = vsp_indexer_grow(read->indexer, document->chapters, &read->chapter_capacity,
                                             document->chapter_count, sizeof *chapters);
    if (!chapters) {
        return false;
    }
    document->chapters = chapters;
    chapters[document->chapter_count++] = read->chapter;
    return true;
}

static void end_simple_tag(reader *read) {
    vsp_tag tag = vsp_tag_named(read->tag_name);
    if (tag != VSP_TAG_COUNT) {
        read->tag.texts[tag] = read->tag_text;
    }
}

static void end_tag(reader *read) {
    for (int tag = 0; tag < VSP_TAG_COUNT && !read->tag.targeted; tag++) {
        if (read->tag.texts[tag].data) {
            read->document->tags[tag] = read->tag.texts[tag];
        }
    }
}

static bool on_leave(void *user, uint32_t id, uint64_t end) {
    reader *read = user;
    switch (id) {
    case VSP_ID_HEADER:
        return end_header(read);
    case VSP_ID_TRACK:
        return end_track(read);
    case VSP_ID_CHAPTER:
        return end_chapter(read);
    case VSP_ID_SIMPLE_TAG:
        end_simple_tag(read);
        return true;
    case VSP_ID_TAG:
        end_tag(read);
        return true;
    default:
        return read->blocks.leave(read->blocks.user, id, end);
    }
}

static bool fail_codec(vsp_bytes codec_id, vsp_error *error) {
    static const char *const NAMES[][2] = {{"V_AV1", "AV1"},
                                           {"V_MPEG4/ISO/AVC", "H.264"},
                                           {"V_MPEGH/ISO/HEVC", "H.265"},
                                           {"V_THEORA", "Theora"},
                                           {"V_PRORES", "ProRes"}};
    for (size_t i = 0; i < sizeof NAMES / sizeof NAMES[0]; i++) {
        if (vsp_text_equals(codec_id, NAMES[i][0])) {
            codec_id = vsp_text_of(NAMES[i][1]);
        }
    }
    char name[VSP_CODEC_NAME_BYTES];
    vsp_text_printable(codec_id, name, sizeof name);
    return VSP_FAIL(error, VSP_ERROR_UNSUPPORTED,
                    "its video is %s, and vsprite plays only VP8 and VP9; convert it with vsprite-encode",
                    name[0] ? name : "of no named codec");
}

static bool fail_without_video(const reader *read) {
    vsp_error *error = read->indexer->error;
    const vsp_track_entry *track = &read->unplayable;
    const vsp_walk_findings *faults = &read->document->findings;
    if (track->encrypted) {
        return VSP_FAIL(error, VSP_ERROR_UNSUPPORTED, "its video is encrypted; use a copy that is not");
    }
    if (track->encoded) {
        return VSP_FAIL(error, VSP_ERROR_UNSUPPORTED,
                        "its video track is compressed by the container; "
                        "remux it with `mkvmerge --webm --compression -1:none`");
    }
    if (track->type) {
        return fail_codec(track->codec_id, error);
    }
    if (faults->damaged || faults->truncated) {
        return VSP_FAIL(error, VSP_ERROR_DAMAGED,
                        "the file is %s before any video track; copy or encode the clip again",
                        faults->damaged ? "damaged" : "cut short");
    }
    return VSP_FAIL(error, VSP_ERROR_UNSUPPORTED, "it has no video track; vsprite plays only video");
}

bool vsp_document_read(vsp_document *document, vsp_scan_buffer *buffer, vsp_frames *frames) {
    *document = (vsp_document){.tick_ns = VSP_NS_PER_MS};
    vsp_block_reader blocks = {.frames = frames, .subtitles = &document->subtitles};
    reader read = {.document = document,
                   .indexer = frames->indexer,
                   .index = frames->index,
                   .blocks = vsp_block_visitor(&blocks)};
    vsp_visitor visitor = {on_enter, on_leave, on_value, on_frame, on_gap, &read};
    if (!vsp_walk(buffer, VSP_WALK_FILE, &visitor, &document->findings)) {
        return false;
    }
    if (!frames->index->info.codec) {
        return fail_without_video(&read);
    }
    if (!blocks.missed_blocks) {
        return true;
    }
    /* Editing a file in place can move its tracks to the end. Now that they are known, read its blocks. */
    blocks = (vsp_block_reader){.frames = frames, .subtitles = &document->subtitles};
    return vsp_walk(buffer, VSP_WALK_FILE, &read.blocks, &document->findings);
}

void vsp_document_free(vsp_document *document, vsp_heap *heap) {
    vsp_free(heap, document->chapters);
    vsp_cue_lists_free(&document->subtitles, heap);
}
