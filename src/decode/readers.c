#include "decode/readers.h"

#include "base/numbers.h"

/* The game's jobs might not run while it waits. But until this has passed, a read is left to them. */
#define JOBS_GRACE_NS (50 * VSP_NS_PER_MS)

/* Beyond a few reads at once, another begins only when none has ended for this long. */
#define PATIENCE_NS (2 * VSP_NS_PER_MS)

enum {
    USUAL_READS = 4
};

typedef struct reader {
    vsp_thread thread;
    vsp_link in_workers;
} reader;

static void resume_step(vsp_workers *workers, vsp_pooled_decoder *decoder) {
    vsp_list_remove(&decoder->in_shared_steps);
    vsp_list_append(&workers->shared_steps, &decoder->in_shared_steps);
}

static void end_read(vsp_workers *workers, vsp_chunk_state *chunk) {
    vsp_read_end(chunk);
    workers->reads_under_way--;
    workers->last_read_ns = 0;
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

bool vsp_readers_read_here(vsp_workers *workers, const vsp_clip *clip, bool only_if_needed) {
    vsp_chunk_state *chunk = !workers->threads ? vsp_read_begin(workers->reads, clip, only_if_needed) : NULL;
    if (chunk) {
        workers->reads_under_way++;
        workers->scheduler->has_news = true; /* Another job may decode meanwhile. */
        vsp_workers_unlock_and_tidy(workers);
        vsp_read_run(chunk);
        vsp_lock_acquire(workers->lock);
        end_read(workers, chunk);
    }
    return chunk != NULL;
}

static void run_reader(void *argument);

/* It unlocks to allocate. */
static void start_reader(vsp_workers *workers) {
    reader *added = vsp_store_allocate(workers->scheduler->store, 1, sizeof *added);
    if (added && !workers->is_closing && vsp_thread_start(&added->thread, run_reader, workers)) {
        vsp_list_append(&workers->readers, &added->in_workers);
        workers->reader_count++;
    } else {
        vsp_discard(workers->heap, added);
    }
}

static int32_t count_streamed_clips(const vsp_workers *workers) {
    int32_t count = 0;
    VSP_EACH (const vsp_clip, clip, &workers->clips->living, in_list) {
        count += clip->index.info.streamed != 0;
    }
    return count;
}

/* Any read may stall, so the last free thread starts another before it begins one. It leaves the chores to a
 * worker, since those call the game, which may then end the engine. */
static void run_reader(void *argument) {
    vsp_workers *workers = argument;
    vsp_lock_acquire(workers->lock);
    while (!workers->is_closing) {
        int64_t delay_ns =
            workers->reads_under_way < USUAL_READS ? 0 : workers->last_read_ns + PATIENCE_NS - vsp_clock_ns();
        vsp_chunk_state *chunk = delay_ns <= 0 ? vsp_read_begin(workers->reads, NULL, false) : NULL;
        if (!chunk) {
            vsp_condition_wait(&workers->reads->read_queued, &workers->lock->mutex,
                               delay_ns > 0 ? delay_ns : VSP_FOREVER);
            continue;
        }
        workers->last_read_ns = vsp_clock_ns();
        if (++workers->reads_under_way >= workers->reader_count &&
            workers->reader_count < count_streamed_clips(workers)) {
            start_reader(workers);
        }
        if (vsp_read_next(workers->reads, NULL, false)) {
            vsp_condition_signal(&workers->reads->read_queued); /* For another clip's. */
        }
        vsp_lock_release(workers->lock);
        vsp_read_run(chunk);
        vsp_lock_acquire(workers->lock);
        end_read(workers, chunk);
        vsp_condition_signal(&workers->work_arrived);
    }
    vsp_lock_release(workers->lock);
}

bool vsp_readers_add(vsp_workers *workers, vsp_error *error) {
    if (workers->threads && workers->reads_under_way >= workers->reader_count) {
        start_reader(workers);
    }
    return !workers->threads || workers->reader_count > 0 ||
           VSP_FAIL(error, VSP_ERROR_SYSTEM, "a thread to read the clip could not start");
}

const vsp_clip *vsp_readers_find_awaited(const vsp_workers *workers) {
    VSP_EACH (const vsp_pooled_decoder, decoder, &workers->unread_steps, in_shared_steps) {
        VSP_EACH (const vsp_request, request, &decoder->parked_requests, in_parked) {
            if (request->terms.is_awaited && decoder->clip->read_began_ns == 0) {
                return decoder->clip;
            }
        }
    }
    return NULL;
}

void vsp_readers_await(vsp_workers *workers, const vsp_clip *clip, int64_t timeout_ns) {
    const vsp_chunk_state *chunk =
        clip && !workers->threads ? vsp_read_next(workers->reads, clip, true) : NULL;
    int64_t grace_ns = chunk && workers->request_job ? chunk->needed_ns + JOBS_GRACE_NS - vsp_clock_ns() : 0;
    if (!chunk) {
        vsp_workers_await_progress(workers, timeout_ns);
    } else if (grace_ns <= 0) {
        vsp_readers_read_here(workers, clip, true);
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
    VSP_EACH (reader, each, &workers->readers, in_workers) {
        vsp_thread_join(&each->thread);
        vsp_free(workers->heap, each);
    }
    vsp_lock_acquire(workers->lock);
    VSP_EACH (vsp_pooled_decoder, decoder, &workers->unread_steps, in_shared_steps) {
        resume_step(workers, decoder);
    }
    vsp_lock_release(workers->lock);
}
