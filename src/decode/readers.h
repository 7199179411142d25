/* Who makes streamed clips' reads. Beside our workers there are threads for nothing else, so that a slow read
 * holds up no decode. Otherwise it is whoever decodes. It needs the lock, unless it says otherwise. */
#ifndef VSP_DECODE_READERS_H
#define VSP_DECODE_READERS_H

#include "decode/workers.h"

/** Sees that there is a thread to read, if the engine has threads, unlocking meanwhile. More start as needed.
 */
bool vsp_readers_add(vsp_workers *workers, vsp_error *error);

/** Once the workers are closing, without the lock. The steps that wait for a read are left to be finished. */
void vsp_readers_stop(vsp_workers *workers);

/** Ends the wait of steps that nobody wants any more, so that a stalled read does not keep their decoders. */
void vsp_readers_drop_idle_steps(vsp_workers *workers);

/** Makes one read, of `clip` unless that is NULL, unlocking meanwhile. Returns false if there is none, or if
 * it is for our threads to make. */
bool vsp_readers_read_here(vsp_workers *workers, const vsp_clip *clip, bool only_if_needed);

/** A clip whose read the game is blocked on, or NULL. */
const vsp_clip *vsp_readers_find_awaited(const vsp_workers *workers);

/** Unlocks until a read or a step may have ended, or for `timeout_ns` or VSP_FOREVER. It makes a needed read
 * of `clip` itself if nobody else will, but never one of another clip. */
void vsp_readers_await(vsp_workers *workers, const vsp_clip *clip, int64_t timeout_ns);

#endif
