#include "engine/workers.h"

#include "base/numbers.h"
#include "engine/scheduler.h"

static void run_worker(void *argument) {
    vsp_engine *engine = argument;
    vsp_engine_lock(engine);
    while (!engine->is_closing) {
        if (vsp_scheduler_work(engine)) {
            continue;
        }
        engine->has_news = false;
        if (vsp_list_is_empty(&engine->dead_clips)) {
            vsp_condition_wait(&engine->work_arrived, &engine->mutex, VSP_FOREVER);
        } else {
            /* Its last step held the last reference to a clip. */
            vsp_engine_unlock(engine);
            vsp_engine_lock(engine);
        }
    }
    vsp_engine_unlock(engine);
}

bool vsp_workers_start(vsp_engine *engine, vsp_error *error) {
    int32_t count = engine->options.workers;
    if (count == VSP_NO_WORKERS || engine->options.request_job) {
        return true;
    }
    engine->threads = vsp_allocate_zeroed(engine->heap, VSP_MEMORY_OTHER, (size_t)count, sizeof(vsp_thread));
    if (!engine->threads) {
        return VSP_FAIL_MEMORY(error, "the decoder threads");
    }
    for (; engine->thread_count < count; engine->thread_count++) {
        if (!vsp_thread_start(&engine->threads[engine->thread_count], run_worker, engine)) {
            return VSP_FAIL(error, VSP_ERROR_SYSTEM,
                            "decoder thread %d of %d could not start; ask for fewer, or for VSP_NO_WORKERS",
                            engine->thread_count + 1, count);
        }
    }
    return true;
}

static void finish_shared_steps(vsp_engine *engine) {
    while (!vsp_list_is_empty(&engine->shared_steps)) {
        vsp_scheduler_work(engine);
    }
}

void vsp_workers_stop(vsp_engine *engine) {
    vsp_engine_lock(engine);
    engine->is_closing = true;
    vsp_condition_broadcast(&engine->work_arrived);
    vsp_engine_unlock(engine);
    for (int32_t at = 0; at < engine->thread_count; at++) {
        vsp_thread_join(&engine->threads[at]);
    }
    vsp_free(engine->heap, engine->threads);
    vsp_engine_lock(engine);
    finish_shared_steps(engine);
    vsp_engine_unlock(engine);
}

bool vsp_workers_take_news(vsp_engine *engine) {
    bool has_news = engine->has_news && !engine->is_closing;
    engine->has_news = false;
    if (!engine->options.request_job) {
        return has_news;
    }
    bool needs_job = has_news && engine->jobs_requested < engine->options.workers;
    engine->jobs_requested += needs_job;
    return needs_job;
}

void vsp_workers_wake(vsp_engine *engine) {
    if (engine->options.request_job) {
        engine->options.request_job(engine->options.user, engine);
    } else {
        vsp_condition_signal(&engine->work_arrived);
    }
}

void vsp_workers_decode_here(vsp_engine *engine, int64_t budget_ns) {
    int64_t start_ns = vsp_clock_ns();
    while (vsp_scheduler_work(engine)) {
        if (budget_ns != VSP_FOREVER && vsp_clock_ns() - start_ns >= budget_ns) {
            finish_shared_steps(engine);
            engine->has_news = vsp_scheduler_has_work(engine);
            /* A waiter may have been held up only by the decoder that this thread had. */
            vsp_condition_broadcast(&engine->frame_resolved);
            return;
        }
    }
    engine->has_news = false;
}

bool vsp_engine_decode(vsp_engine *engine, int64_t budget_ns) {
    if (!engine) {
        return false;
    }
    vsp_engine_lock(engine);
    vsp_workers_decode_here(engine, budget_ns);
    engine->jobs_requested -= engine->jobs_requested > 0;
    bool has_work = vsp_scheduler_has_work(engine);
    vsp_engine_unlock(engine);
    return has_work;
}

void vsp_workers_await_frame(vsp_engine *engine, int64_t timeout_ns) {
    if (engine->thread_count == 0 && vsp_scheduler_work(engine)) {
        finish_shared_steps(engine);
        engine->has_news = vsp_scheduler_has_work(engine);
        return;
    }
    if (engine->thread_count > 0 && vsp_workers_take_news(engine)) {
        vsp_workers_wake(engine);
    }
    engine->waiters++;
    vsp_condition_wait(&engine->frame_resolved, &engine->mutex, timeout_ns);
    engine->waiters--;
}
