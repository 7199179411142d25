/* Gathers what a file's metadata says, while its blocks are read. */
#ifndef VSP_CONTAINER_DOCUMENT_H
#define VSP_CONTAINER_DOCUMENT_H

#include "container/frames.h"
#include "container/tags.h"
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
    /* Of sound. */
    vsp_bytes name, language, language_tag, setup;
    uint64_t delay_ns, preroll_ns;
    bool is_not_default;
} vsp_track_entry;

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
    vsp_chapter *chapters; /* The caller frees it, even after a failure. */
    size_t chapter_count;
    const char *sound_fault; /* Why the first audio track that was left out cannot play, or NULL. */
    vsp_bytes silent_codec_id;
} vsp_document;

/** Fails unless the file has a video track that vsprite plays. The document's bytes are the buffer's. */
bool vsp_document_read(vsp_document *document, vsp_scan_buffer *buffer, vsp_frames *frames);

#endif
