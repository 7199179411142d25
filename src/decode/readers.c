#include "decode/readers.h"

#include "base/numbers.h"

/* The game's jobs might not run while it waits. But until this has passed, a read is left to them. */
#define JOBS_GRACE_NS (50 * VSP_NS_PER_MS)

static void resume_step(vsp_workers *workers, vsp_pooled_decoder *decoder) {
    vsp_list_remove(&decoder->in_shared_steps);
    vsp_list_append(&workers->shared_steps, &decoder->in_shared_steps);
}

static void end_read(vsp_workers *workers, vsp_chunk_state *chunk) {
    vsp_read_end(chunk);
    VSP_EACH (vsp_pooled_decoder, decoder, &workers->unread_steps, in_shared_steps) {
        if (!vsp_chunk_is_on_its_way(decoder->clip, decoder->lacked_chunk)) {
            resume_step(workers, decoder);
        }
    }
    workers->scheduler->has_news = true;
    vsp_workers_tell_progress(workers);
}

void vsp_readers_drop_idle_steps(vsp_workers *workers) {
    VSP_EACH (vsp_pooled_decoder, decoder, &workers->unread_steps, in_shared_steps) {
        if (!decoder->holder) {
            resume_step(workers, decoder);
        }
    }
}

bool vsp_readers_read_here(vsp_workers *workers, bool only_if_needed) {
    vsp_chunk_state *chunk = !workers->threads ? vsp_read_begin(workers->reads, only_if_needed) : NULL;
    if (chunk) {
        workers->scheduler->has_news = true; /* Another job may decode meanwhile. */
        vsp_workers_unlock_and_tidy(workers);
        vsp_read_run(chunk);
        vsp_lock_acquire(workers->lock);
        end_read(workers, chunk);
    }
    return chunk != NULL;
}

/* It leaves the chores to a worker, since those call the game, which may then end the engine. */
static void run_reader(void *argument) {
    vsp_workers *workers = argument;
    vsp_lock_acquire(workers->lock);
    while (!workers->is_closing) {
        vsp_chunk_state *chunk = vsp_read_begin(workers->reads, false);
        if (!chunk) {
            vsp_condition_wait(&workers->reads->read_queued, &workers->lock->mutex, VSP_FOREVER);
            continue;
        }
        vsp_condition_signal(&workers->reads->read_queued); /* Another clip's may be waiting. */
        vsp_lock_release(workers->lock);
        vsp_read_run(chunk);
        vsp_lock_acquire(workers->lock);
        end_read(workers, chunk);
        vsp_condition_signal(&workers->work_arrived);
    }
    vsp_lock_release(workers->lock);
}

bool vsp_readers_add(vsp_workers *workers, vsp_error *error) {
    int32_t streamed_count = 0;
    VSP_EACH (const vsp_clip, clip, &workers->clips->living, in_list) {
        streamed_count += clip->index.info.streamed != 0;
    }
    if (workers->threads && workers->reader_count <= VSP_MIN(streamed_count, VSP_MAX_READER_THREADS - 1)) {
        workers->reader_count +=
            vsp_thread_start(&workers->readers[workers->reader_count], run_reader, workers);
    }
    return !workers->threads || workers->reader_count > 0 ||
           VSP_FAIL(error, VSP_ERROR_SYSTEM, "a thread to read the clip could not start");
}

void vsp_readers_await(vsp_workers *workers, int64_t timeout_ns) {
    const vsp_chunk_state *chunk = !workers->threads ? vsp_read_next(workers->reads, true) : NULL;
    int64_t grace_ns = chunk && workers->request_job ? chunk->needed_ns + JOBS_GRACE_NS - vsp_clock_ns() : 0;
    if (!chunk) {
        vsp_workers_await_progress(workers, timeout_ns);
    } else if (grace_ns <= 0) {
        vsp_readers_read_here(workers, true);
    } else if (workers->reads->has_news) {
        vsp_workers_unlock_and_tidy(workers); /* It asks for the job. */
        vsp_lock_acquire(workers->lock);
    } else {
        vsp_workers_await_progress(workers,
                                   timeout_ns == VSP_FOREVER ? grace_ns : VSP_MIN(grace_ns, timeout_ns));
    }
}

void vsp_readers_stop(vsp_workers *workers) {
    vsp_condition_broadcast(&workers->reads->read_queued);
    for (int32_t at = 0; at < workers->reader_count; at++) {
        vsp_thread_join(&workers->readers[at]);
    }
    vsp_lock_acquire(workers->lock);
    VSP_EACH (vsp_pooled_decoder, decoder, &workers->unread_steps, in_shared_steps) {
        resume_step(workers, decoder);
    }
    vsp_lock_release(workers->lock);
}
