/* Who runs the scheduler's steps and the reads: our threads, the game's jobs, or the game thread itself. They
 * also do the chores that must wait until the lock is free. It needs the lock, unless it says otherwise. */
#ifndef VSP_DECODE_WORKERS_H
#define VSP_DECODE_WORKERS_H

#include <vsprite/private/observer.h>

#include "decode/helpers.h"
#include "decode/scheduler.h"

typedef struct vsp_workers {
    /* Set before they start. */
    vsp_lock *lock;
    vsp_heap *heap;
    vsp_scheduler *scheduler;
    vsp_cache *cache;
    vsp_clip_list *clips;
    vsp_read_queue *reads;
    int32_t count; /* Of threads or jobs; or VSP_NO_WORKERS. */
    void (*request_job)(void *user, vsp_engine *engine);
    void *user;
    vsp_engine *engine; /* Only passed along. */

    vsp_thread *threads; /* NULL if the engine has none of its own. */
    int32_t thread_count;
    vsp_helpers *helpers; /* Or NULL. */

    /* Guarded by the lock. */
    vsp_condition work_arrived;
    vsp_condition frame_resolved;
    vsp_link readers; /* The threads that only read. */
    int32_t reader_count;
    int32_t reads_under_way; /* A job that is in one leaves its place to another, since the read may stall. */
    int64_t last_read_ns;    /* When one last began, or 0 if one has ended since. */
    vsp_link shared_steps;   /* Decoders whose step has a part, or an end, that nobody has taken. */
    vsp_link unread_steps;   /* Those whose step waits for a read. */
    int32_t jobs_pending;    /* Asked for, and not begun. */
    int32_t jobs_running;
    int32_t updates_waited; /* With jobs pending, since one last began. */
    int32_t waiters;
    uint64_t progress; /* Grows whenever they would be woken. */
    bool is_closing;
    int64_t decode_ns;
} vsp_workers;

/** These three without the lock. Stopping and closing are safe after a failed start. */
bool vsp_workers_start(vsp_workers *workers, vsp_error *error);
void vsp_workers_stop(vsp_workers *workers);
void vsp_workers_close(vsp_workers *workers);

/** Unlocks, and then does the chores: wakes a worker if there is news, and frees dead clips, retired decoders
 *  and discarded memory. Those call the game. */
void vsp_workers_unlock_and_tidy(vsp_workers *workers);

/** Drops a reference, and frees the clip after the last. Without the lock. Takes NULL too. */
void vsp_workers_release_clip(vsp_workers *workers, vsp_clip *clip);

/** Frees a clip that is in no list, even a half-built one. Without the lock. */
void vsp_workers_free_clip(vsp_workers *workers, vsp_clip *clip);

/** Decodes on this thread, unlocking meanwhile. It starts no new step after `budget_ns` or VSP_FOREVER. */
void vsp_workers_decode_here(vsp_workers *workers, int64_t budget_ns);

/** The second unlocks until the first is called, or for `timeout_ns` or VSP_FOREVER. */
void vsp_workers_tell_progress(vsp_workers *workers);
void vsp_workers_await_progress(vsp_workers *workers, int64_t timeout_ns);

/** Whether anything waits that no frame depends on yet. */
bool vsp_workers_have_background_work(const vsp_workers *workers);

/** Once in each update: gives up on jobs that the game seems to have dropped. */
void vsp_workers_check_jobs(vsp_workers *workers);

/** vsp_workers_decode_here, as one of the game's jobs. Returns whether work is left. */
bool vsp_workers_run_job(vsp_workers *workers, int64_t budget_ns);

/** Unlocks until a frame may have been resolved, or for `timeout_ns` or VSP_FOREVER. With no threads of
 *  ours it decodes, since the game's jobs might not run while the game waits. */
void vsp_workers_await_frame(vsp_workers *workers, int64_t timeout_ns);

#endif
