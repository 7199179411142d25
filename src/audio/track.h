/* A track as samples by their place in the clip, whatever its packets and timestamps are like.
 *
 * Timestamps are rounded, so each packet follows on from the last unless its timestamp is far from there. One
 * that cannot, as after a seek, is put on the nearest place where its codec can start a packet. So a seek
 * gives the very samples that playing through does. */
#ifndef VSP_AUDIO_TRACK_H
#define VSP_AUDIO_TRACK_H

#include <vsprite/private/sound.h>

#include "audio/codec.h"

typedef struct vsp_track_reader {
    vsp_demuxer *demuxer;
    vsp_audio_decoder decoder;
    int64_t delay; /* All counts and places are in samples. */

    /* From the track's first packets. */
    bool is_surveyed;
    int32_t surveyed_packets;
    int64_t first_time_ns;
    int64_t first_place;
    int64_t audible_from;
    int64_t grid_origin;

    /* What is known: silence from `known_from`, and then the last packet's samples from `start` to `end`. */
    int64_t known_from, start, end;
    const float *samples;
    bool has_ended;

    bool follows_on;  /* The next packet is expected at `next_place`. */
    bool is_guessing; /* That is a guess, as the length of a damaged packet is unknown. */
    int64_t next_place;
    int32_t last_count;
    int64_t preroll_ns, seek_margin_ns; /* Of the last seek. */
    bool has_passed_laces;              /* Since the seek, packets went by that could not be placed. */
    vsp_error_code fault;               /* Of the last read that failed, until one succeeds. */
    int64_t damaged_packets;
} vsp_track_reader;

/** Samples that follow each other, which stay valid until the next read. */
typedef struct vsp_sample_run {
    const float *samples; /* NULL: silence. */
    int32_t count;
} vsp_sample_run;

/** What a caller will spend on reads. */
typedef struct vsp_effort {
    int64_t timeout_ns; /* For a streamed clip. */
    int64_t left_ns;    /* Of sound to decode, with the pre-roll. Reads take from it. */
    bool is_urgent;     /* They go on when none is left. */
} vsp_effort;

/** The clip must have that track. Close it even if this fails. */
bool vsp_track_reader_open(vsp_track_reader *reader, vsp_clip *clip, int32_t track, vsp_error *error);
void vsp_track_reader_close(vsp_track_reader *reader);

/** As vsp_demuxer_rest. */
void vsp_track_reader_rest(vsp_track_reader *reader);

/** From 1 to `count` samples from `place` on; or none if the effort is spent, the demuxer has to wait, or
 * there is a `fault`. Going on from the last read is cheap. */
vsp_sample_run vsp_track_read(vsp_track_reader *reader, int64_t place, int32_t count, vsp_effort *effort);

#endif
