/* Who runs the scheduler: our threads, the game's jobs, or the game thread itself. */
#ifndef VSP_ENGINE_WORKERS_H
#define VSP_ENGINE_WORKERS_H

#include "engine/engine.h"

/** Both without the lock. Stopping is safe after a failed start. */
bool vsp_workers_start(vsp_engine *engine, vsp_error *error);
void vsp_workers_stop(vsp_engine *engine);

/** Whether the caller should call vsp_workers_wake once it has unlocked. */
bool vsp_workers_take_news(vsp_engine *engine);
void vsp_workers_wake(vsp_engine *engine);

/** Decodes on this thread, unlocking meanwhile. It starts no new step after `budget_ns` or VSP_FOREVER. */
void vsp_workers_decode_here(vsp_engine *engine, int64_t budget_ns);

/** Unlocks until a frame may have been resolved, or for `timeout_ns` or VSP_FOREVER. With no threads of
 *  ours it decodes, since the game's jobs might not run while the game waits. */
void vsp_workers_await_frame(vsp_engine *engine, int64_t timeout_ns);

#endif
