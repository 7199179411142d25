/* A saved state's bytes, which docs/format.md defines. One set of functions both writes and reads them, so
 * the two cannot disagree. */
#ifndef VSP_PLAYER_STATE_FORMAT_H
#define VSP_PLAYER_STATE_FORMAT_H

#include "player/player.h"

enum {
    VSP_MAX_STATE_CLIPS = 32
};

/** All of a playhead that decides what follows, but for its events. */
typedef struct vsp_state {
    vsp_timeline playing, fading;
    vsp_frame_key picture, still; /* On show, and fading out. */
    int64_t fade_ns, faded_ns;
    double speed, update_rate;
    uint32_t speed_carry, clock_carry;
    int32_t clock;
    bool is_fading_a_still, is_paused, skips_a_step;
    int32_t event_count;
    int64_t lost_events; /* Before the first. */
} vsp_state;

typedef struct vsp_state_coder {
    const vsp_playhead *playhead;
    const uint8_t *input; /* NULL when writing. */
    uint8_t *output;
    size_t size_bytes, position;
    vsp_error error;
    uint64_t last_fingerprint; /* Of a clip other than the home one. */
    vsp_queued_event last_event;
    /* Reading, under the lock: references to the other clips that it names. */
    vsp_clip *guests[VSP_MAX_STATE_CLIPS];
    int32_t guest_count;
} vsp_state_coder;

/** Each writes its value, or reads and checks it. After a failure the values mean nothing. */
void vsp_code_state(vsp_state_coder *coder, vsp_state *state);
void vsp_code_event(vsp_state_coder *coder, vsp_queued_event *event);

/** Writes the checksum, or checks that nothing but it is left. */
void vsp_code_end(vsp_state_coder *coder);

#endif
