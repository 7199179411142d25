/* A playhead's life, and its passage through time. */
#ifndef VSP_PLAYER_PLAYHEAD_H
#define VSP_PLAYER_PLAYHEAD_H

#include "player/player.h"

/** Without the lock. Returns NULL when out of memory. It has no player yet. */
vsp_playhead *vsp_playhead_create(vsp_roster *roster, vsp_clip *home, int32_t event_capacity);
/** It must have no player left. */
void vsp_playhead_destroy(vsp_playhead *playhead);
/** Its share of an update's time: by its clock, and unless it is paused. */
int64_t vsp_playhead_take_step(vsp_playhead *playhead, int64_t elapsed_ns);
/** The same without taking it, or the lock. */
int64_t vsp_playhead_peek_step(const vsp_playhead *playhead, int64_t elapsed_ns);
void vsp_playhead_advance(vsp_playhead *playhead, int64_t step_ns);
/** Starts fading out what is on show: playing on, or as a still. */
void vsp_playhead_begin_fade(vsp_playhead *playhead, int64_t fade_ns, bool as_still);
/** Has a fade start from this picture, which need not be decoded yet, or from none. */
void vsp_playhead_fade_from(vsp_playhead *playhead, vsp_frame_key picture);
void vsp_playhead_end_fade(vsp_playhead *playhead);
/** After a command: starts decoding what it now needs. A jump forgets frames that were still owed. */
void vsp_playhead_changed(vsp_playhead *playhead, bool jumped);
/** The same, but it asks for nothing until the next update or wait. */
void vsp_playhead_changed_lazily(vsp_playhead *playhead, bool jumped);
/** After its clips were replaced. */
void vsp_playhead_start_over(vsp_playhead *playhead);
/** As an update or a wait comes to one that is rolled back: goes from its frames to those that are due now.
 */
void vsp_playhead_end_rollback(vsp_playhead *playhead);
/** Takes the due frame as its `picture`. */
void vsp_playhead_note_picture(vsp_playhead *playhead);
/** Whether a frame could not be shown for a cause that may pass. */
bool vsp_playhead_has_passing_fault(const vsp_playhead *playhead);
/** Spares later updates from visiting it, if nothing will change by itself. */
void vsp_playhead_rest_if_idle(vsp_playhead *playhead);

#endif
