/* The engine's calls of vsprite/private/helpers.h. */
#include "decode/helpers.h"

#include "base/numbers.h"
#include "engine/engine.h"

static void end_helpers(vsp_engine *engine) {
    vsp_helpers *helpers = engine->workers.helpers;
    vsp_lock_acquire(&engine->lock);
    VSP_EACH (vsp_pooled_decoder, decoder, &helpers->decoders, helped.in_helpers) {
        vsp_helpers_forget(helpers, decoder);
        vsp_decoder_pool_rewind(decoder);
    }
    engine->workers.helpers = NULL;
    engine->scheduler.has_news = true;
    vsp_workers_unlock_and_tidy(&engine->workers);
    vsp_free(engine->heap, helpers);
}

bool vsp_engine_set_helpers(vsp_engine *engine, int32_t count, const vsp_post *post, vsp_error *error) {
    VSP_ASSERT(!engine->workers.threads);
    if (engine->workers.helpers) {
        end_helpers(engine);
    }
    if (count <= 0) {
        return true;
    }
    vsp_helpers *helpers = vsp_allocate(engine->heap, VSP_MEMORY_OTHER, sizeof *helpers);
    if (!helpers) {
        return VSP_FAIL_MEMORY(error, "the helpers");
    }
    *helpers = (vsp_helpers){.post = *post,
                             .count = VSP_MIN(count, VSP_MAX_HELPERS),
                             .pool = &engine->scheduler.pool,
                             .finished_steps = &engine->workers.shared_steps};
    vsp_list_init(&helpers->decoders);
    engine->workers.helpers = helpers;
    return true;
}

void vsp_engine_hear_helper(vsp_engine *engine) {
    if (engine->workers.helpers) {
        vsp_lock_acquire(&engine->lock);
        vsp_helpers_hear(engine->workers.helpers);
        vsp_workers_unlock_and_tidy(&engine->workers);
    }
}

bool vsp_engine_awaits_helper(const vsp_engine *engine) {
    return engine->workers.helpers && engine->workers.helpers->steps_out > 0;
}
