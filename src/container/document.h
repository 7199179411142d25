/* Gathers what a file's metadata says, while its blocks are read. */
#ifndef VSP_CONTAINER_DOCUMENT_H
#define VSP_CONTAINER_DOCUMENT_H

#include "container/cues.h"
#include "container/frames.h"
#include "container/tags.h"
#include "container/text.h"
#include "container/walk.h"

enum {
    VSP_CODEC_NAME_BYTES = 32
};

/** A track's header. Numbers are 0 where it is silent. */
typedef struct vsp_track_entry {
    uint64_t number, type;
    vsp_bytes codec_id;
    bool encoded, encrypted;
    bool is_disabled; /* Its FlagEnabled is 0. */
    uint64_t default_duration_ns;
    uint64_t width, height;
    uint64_t crop_left, crop_top, crop_right, crop_bottom;
    uint64_t projection_type;
    double yaw_degrees, pitch_degrees, roll_degrees;
    uint64_t display_width, display_height, display_unit;
    vsp_color_tags color_tags;
    /* Of sound and subtitles. */
    vsp_bytes name, language, language_tag, setup;
    uint64_t delay_ns, preroll_ns;
    bool is_not_default, is_forced;
} vsp_track_entry;

/** The first track of its kind that cannot play. */
typedef struct vsp_left_out {
    const char *fault; /* NULL if there is none. */
    vsp_bytes codec_id;
} vsp_left_out;

static inline void vsp_note_left_out(vsp_left_out *left_out, const vsp_track_entry *entry,
                                     const char *fault) {
    if (!left_out->fault) {
        *left_out = (vsp_left_out){fault, entry->codec_id};
    }
}

static inline vsp_bytes vsp_track_language(const vsp_track_entry *entry) {
    return entry->language_tag.size_bytes > 0 ? entry->language_tag
           : entry->language.size_bytes > 0   ? entry->language
                                              : vsp_text_of("eng"); /* Matroska's default. */
}

typedef struct vsp_chapter {
    vsp_bytes name;
    uint64_t start_ns, end_ns;
    bool has_end;
} vsp_chapter;

typedef struct vsp_document {
    vsp_walk_findings findings;
    uint64_t tick_ns;
    vsp_track_entry video;
    vsp_bytes tags[VSP_TAG_COUNT];
    vsp_chapter *chapters;
    size_t chapter_count;
    vsp_cue_lists subtitles;
    vsp_left_out left_out_sound, left_out_subtitles;
} vsp_document;

/** Fails unless the file has a video track that vsprite plays. The document's bytes are the buffer's. */
bool vsp_document_read(vsp_document *document, vsp_scan_buffer *buffer, vsp_frames *frames);

/** Also after a failure. */
void vsp_document_free(vsp_document *document, vsp_heap *heap);

#endif
