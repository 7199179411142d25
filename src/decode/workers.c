#include "decode/workers.h"

#include "base/numbers.h"
#include "decode/readers.h"

enum {
    /* A smaller frame decodes in about the time that waking a second thread takes. */
    MIN_SHARED_FRAME_BYTES = 64 * 1024,
    UPDATES_TO_GIVE_UP_JOBS = 15,
    KEPT_PAGES_SHARE = 20 /* This part of the budget may be freed before the system gets it back. */
};

/* Whether somebody should be woken for the scheduler's news. */
static bool take_news(vsp_workers *workers) {
    bool has_reads = workers->reads->has_news && !workers->threads;
    bool has_news = (workers->scheduler->has_news || has_reads) && !workers->is_closing;
    workers->scheduler->has_news = workers->reads->has_news = false;
    if (!workers->request_job) {
        return has_news;
    }
    bool needs_job =
        has_news && workers->jobs_pending + workers->jobs_running - workers->reads_under_way < workers->count;
    workers->jobs_pending += needs_job;
    return needs_job;
}

void vsp_workers_free_clip(vsp_workers *workers, vsp_clip *clip) {
    vsp_clip_decoders_close(clip, workers->heap);
    vsp_table_close(vsp_table_of(clip));
    vsp_clip_close(clip, workers->heap);
    vsp_free(workers->heap, clip);
    vsp_heap_sweep(workers->heap);
}

void vsp_workers_unlock_and_tidy(vsp_workers *workers) {
    vsp_link clips;
    vsp_link decoders;
    vsp_list_take(&clips, &workers->clips->dead);
    VSP_EACH (vsp_clip, clip, &clips, in_list) {
        vsp_decoder_pool_forget_clip(&workers->scheduler->pool, clip);
        vsp_cache_forget_clip(workers->cache, clip);
    }
    vsp_list_take(&decoders, &workers->scheduler->pool.retired);
    VSP_EACH (vsp_pooled_decoder, decoder, &decoders, in_pool) {
        vsp_helpers_forget(workers->helpers, decoder);
    }
    bool should_wake = take_news(workers);
    vsp_budget *budget = workers->cache->budget;
    bool returns_pages = budget->freed_bytes > budget->limit_bytes / KEPT_PAGES_SHARE;
    budget->freed_bytes = returns_pages ? 0 : budget->freed_bytes;
    vsp_lock_release(workers->lock);

    if (should_wake && workers->request_job) {
        workers->request_job(workers->user, workers->engine);
    } else if (should_wake) {
        vsp_condition_signal(&workers->work_arrived);
    }
    vsp_decoders_free(&decoders, workers->heap);
    VSP_EACH (vsp_clip, clip, &clips, in_list) {
        vsp_workers_free_clip(workers, clip);
    }
    vsp_heap_sweep(workers->heap);
    if (returns_pages) {
        vsp_return_free_pages();
    }
}

void vsp_workers_release_clip(vsp_workers *workers, vsp_clip *clip) {
    if (vsp_clip_drop(clip)) {
        vsp_lock_acquire(workers->lock);
        vsp_clip_bury(clip);
        vsp_workers_unlock_and_tidy(workers);
    }
}

/* Takes one part, and leaves the other for whichever thread looks for work first. */
static void run_part(vsp_workers *workers, vsp_pooled_decoder *decoder) {
    vsp_part part = (decoder->waiting_parts & 1U << VSP_PART_COLOR) ? VSP_PART_COLOR : VSP_PART_ALPHA;
    decoder->waiting_parts &= ~(1U << part);
    decoder->running_parts++;
    vsp_list_remove(&decoder->in_shared_steps);
    if (decoder->waiting_parts) {
        vsp_list_append(&workers->shared_steps, &decoder->in_shared_steps);
        workers->scheduler->has_news |= decoder->clip->frame_bytes >= MIN_SHARED_FRAME_BYTES;
    }
    vsp_workers_unlock_and_tidy(workers);
    int64_t start_ns = vsp_clock_ns();
    vsp_decoder_run(decoder->codec, part);
    int64_t spent_ns = vsp_clock_ns() - start_ns;
    vsp_lock_acquire(workers->lock);
    workers->decode_ns += spent_ns;
    decoder->running_parts--;
}

void vsp_workers_tell_progress(vsp_workers *workers) {
    workers->progress++;
    if (workers->waiters > 0) {
        vsp_condition_broadcast(&workers->frame_resolved);
    }
}

void vsp_workers_await_progress(vsp_workers *workers, int64_t timeout_ns) {
    workers->waiters++;
    vsp_condition_wait(&workers->frame_resolved, &workers->lock->mutex, timeout_ns);
    workers->waiters--;
}

bool vsp_workers_have_background_work(const vsp_workers *workers) {
    return vsp_scheduler_can_fill(workers->scheduler) ||
           (!workers->threads && vsp_read_next(workers->reads, NULL, false));
}

/* Does the most urgent piece of work, unlocking meanwhile. Returns false, without having unlocked, if there
 * is none that can start now. */
static bool work(vsp_workers *workers, bool may_read) {
    vsp_pooled_decoder *decoder = NULL;
    vsp_readers_drop_idle_steps(workers);
    if (!vsp_list_is_empty(&workers->shared_steps)) {
        decoder = VSP_OWNER(workers->shared_steps.next, vsp_pooled_decoder, in_shared_steps);
    } else if (may_read && vsp_readers_read_here(workers, NULL, true)) {
        return true;
    } else if (vsp_helpers_are_full(workers->helpers) ||
               !vsp_scheduler_begin_step(workers->scheduler, &decoder)) {
        /* In the choosing, a request may have let go of the very decoder whose memory it now waits for. */
        vsp_readers_drop_idle_steps(workers);
        return !vsp_list_is_empty(&workers->shared_steps) ||
               (may_read && vsp_readers_read_here(workers, NULL, false));
    } else if (decoder && decoder->has_waited) {
        vsp_list_append(&workers->unread_steps, &decoder->in_shared_steps);
        vsp_workers_tell_progress(workers); /* If no job follows, a wait must read for it. */
        return true;
    } else {
        vsp_helpers_take(workers->helpers, decoder);
    }
    if (decoder && decoder->waiting_parts) {
        run_part(workers, decoder);
    }
    if (decoder && (decoder->waiting_parts || decoder->running_parts > 0)) {
        return true;
    }
    if (decoder) {
        vsp_list_remove(&decoder->in_shared_steps);
        vsp_scheduler_finish_step(workers->scheduler, decoder);
    }
    vsp_workers_tell_progress(workers);
    return true;
}

static void run_thread(void *argument) {
    vsp_workers *workers = argument;
    vsp_lock_acquire(workers->lock);
    while (!workers->is_closing) {
        if (work(workers, false)) {
            continue;
        }
        workers->scheduler->has_news = false;
        if (vsp_list_is_empty(&workers->clips->dead) &&
            vsp_list_is_empty(&workers->scheduler->pool.retired)) {
            vsp_condition_wait(&workers->work_arrived, &workers->lock->mutex, VSP_FOREVER);
        } else {
            /* It left something to free. */
            vsp_workers_unlock_and_tidy(workers);
            vsp_lock_acquire(workers->lock);
        }
    }
    vsp_lock_release(workers->lock);
}

bool vsp_workers_start(vsp_workers *workers, vsp_error *error) {
    vsp_list_init(&workers->shared_steps);
    vsp_list_init(&workers->unread_steps);
    vsp_list_init(&workers->readers);
    vsp_condition_init(&workers->work_arrived);
    vsp_condition_init(&workers->frame_resolved);
    if (workers->count == VSP_NO_WORKERS || workers->request_job) {
        return true;
    }
    workers->threads =
        vsp_allocate_zeroed(workers->heap, VSP_MEMORY_OTHER, (size_t)workers->count, sizeof(vsp_thread));
    if (!workers->threads) {
        return VSP_FAIL_MEMORY(error, "the decoder threads");
    }
    workers->scheduler->pool.threads = workers->count;
    for (; workers->thread_count < workers->count; workers->thread_count++) {
        if (!vsp_thread_start(&workers->threads[workers->thread_count], run_thread, workers)) {
            return VSP_FAIL(error, VSP_ERROR_SYSTEM,
                            "decoder thread %d of %d could not start; ask for fewer, or for VSP_NO_WORKERS",
                            workers->thread_count + 1, workers->count);
        }
    }
    return true;
}

static void finish_shared_steps(vsp_workers *workers) {
    while (!vsp_list_is_empty(&workers->shared_steps)) {
        work(workers, false);
    }
}

void vsp_workers_stop(vsp_workers *workers) {
    vsp_lock_acquire(workers->lock);
    workers->is_closing = true;
    vsp_condition_broadcast(&workers->work_arrived);
    vsp_lock_release(workers->lock);
    for (int32_t at = 0; at < workers->thread_count; at++) {
        vsp_thread_join(&workers->threads[at]);
    }
    vsp_readers_stop(workers);
    vsp_lock_acquire(workers->lock);
    finish_shared_steps(workers);
    vsp_workers_unlock_and_tidy(workers);
}

void vsp_workers_close(vsp_workers *workers) {
    vsp_decoders_free(&workers->scheduler->pool.blanks, workers->heap);
    vsp_free(workers->heap, workers->threads);
    vsp_condition_destroy(&workers->frame_resolved);
    vsp_condition_destroy(&workers->work_arrived);
}

static bool has_work(vsp_workers *workers) {
    return vsp_scheduler_has_work(workers->scheduler) || !vsp_list_is_empty(&workers->shared_steps) ||
           vsp_workers_have_background_work(workers);
}

void vsp_workers_decode_here(vsp_workers *workers, int64_t budget_ns) {
    int64_t start_ns = vsp_clock_ns();
    while (work(workers, true)) {
        if (budget_ns != VSP_FOREVER && vsp_clock_ns() - start_ns >= budget_ns) {
            finish_shared_steps(workers);
            workers->scheduler->has_news = has_work(workers);
            return;
        }
    }
    workers->scheduler->has_news = false;
}

bool vsp_workers_run_job(vsp_workers *workers, int64_t budget_ns) {
    workers->jobs_pending -= workers->jobs_pending > 0;
    workers->updates_waited = 0;
    workers->jobs_running++;
    vsp_workers_decode_here(workers, budget_ns);
    workers->jobs_running--;
    return has_work(workers);
}

/* If they were only slow, the jobs asked for in their place will find little to do. */
void vsp_workers_check_jobs(vsp_workers *workers) {
    if (workers->jobs_pending > 0 && ++workers->updates_waited == UPDATES_TO_GIVE_UP_JOBS) {
        workers->jobs_pending = workers->updates_waited = 0;
        workers->scheduler->has_news = has_work(workers);
    }
}

/* No helper can be heard during a wait, so when there is nothing else to do, their steps are given up. */
static bool work_in_wait(vsp_workers *workers) {
    vsp_helpers *helpers = workers->helpers;
    if (!helpers) {
        return work(workers, false);
    }
    helpers->is_blocked = true;
    bool has_worked =
        work(workers, false) || (!vsp_readers_find_awaited(workers) && vsp_helpers_recall(helpers));
    helpers->is_blocked = false;
    return has_worked;
}

void vsp_workers_await_frame(vsp_workers *workers, int64_t timeout_ns) {
    VSP_ASSERT_LOCKED(workers->lock);
    if (!workers->threads && work_in_wait(workers)) {
        finish_shared_steps(workers);
        workers->scheduler->has_news = has_work(workers);
        return;
    }
    if (workers->threads && take_news(workers)) {
        vsp_condition_signal(&workers->work_arrived);
    }
    vsp_readers_await(workers, vsp_readers_find_awaited(workers), timeout_ns);
}
