/* A saved state's bytes, which docs/saving.md defines. One set of functions both writes and reads them, so
 * the two cannot disagree. */
#ifndef VSP_PLAYER_STATE_FORMAT_H
#define VSP_PLAYER_STATE_FORMAT_H

#include "player/guests.h"

/** All of a playhead that decides what follows, but for its events. */
typedef struct vsp_state {
    vsp_timeline playing, fading;
    vsp_frame_key picture, still; /* As in the playhead. */
    int64_t fade_ns, faded_ns;
    double speed, update_rate;
    uint32_t speed_carry, clock_carry;
    int32_t clock;
    bool is_fading_a_still, is_paused, skips_a_step;
    int32_t event_count;
} vsp_state;

typedef struct vsp_state_coder {
    const vsp_playhead *playhead;
    const uint8_t *input; /* NULL when writing. */
    uint8_t *output;
    size_t size_bytes, position;
    vsp_error error;
    int32_t version;
    uint64_t home_fingerprint; /* As it was saved. */
    vsp_identity last_guest;
    vsp_queued_event last_event;
    bool has_last_event, knows_last_segment;
    int64_t lost_events;
    vsp_guests guests; /* When reading, under the lock. */
} vsp_state_coder;

/** Each writes its value, or reads and checks it. After a failure the values mean nothing. */
void vsp_code_state(vsp_state_coder *coder, vsp_state *state);
/** Returns false for one whose names the clip no longer has. */
bool vsp_code_event(vsp_state_coder *coder, vsp_queued_event *event);

/** Writes the checksum, or checks that nothing but it is left. */
void vsp_code_end(vsp_state_coder *coder);

#endif
