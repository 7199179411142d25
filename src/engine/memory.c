#include "engine/memory.h"

#include <vsprite/private/observer.h>

#include "base/numbers.h"
#include "player/look_ahead.h"
#include "player/prefetch.h"
#include "player/preload.h"

int64_t vsp_memory_limit(int64_t budget_bytes) {
    return budget_bytes > 0 ? VSP_MIN(budget_bytes, VSP_UNLIMITED_BYTES) : VSP_UNLIMITED_BYTES;
}

/* The least that play takes: a picture of each clip on show, and the largest of their decoders. */
static int64_t find_least_playing_bytes(const vsp_engine *engine, const vsp_clip *shown,
                                        int64_t *decoder_bytes) {
    int64_t picture_bytes = 0;
    *decoder_bytes = 0;
    VSP_EACH (const vsp_clip, clip, &engine->clips.living, in_list) {
        if (clip == shown || vsp_table_of(clip)->viewers > 0) {
            picture_bytes += clip->footprint.picture_bytes;
            *decoder_bytes = VSP_MAX(*decoder_bytes,
                                     vsp_footprint_bytes(&clip->footprint) - clip->footprint.picture_bytes);
        }
    }
    return picture_bytes + *decoder_bytes;
}

bool vsp_memory_admit(vsp_engine *engine, int64_t size_bytes, const vsp_clip *shown, const char *what,
                      vsp_error *error) {
    vsp_budget *budget = &engine->budget;
    vsp_lock_acquire(&engine->lock);
    int64_t limit_bytes = budget->limit_bytes;
    int64_t needed_bytes = 0;
    if (limit_bytes < VSP_UNLIMITED_BYTES) {
        int64_t decoder_bytes = 0;
        int64_t least_bytes =
            vsp_budget_fixed_bytes(budget) + find_least_playing_bytes(engine, shown, &decoder_bytes);
        /* A new player may share its pictures, but a file or a texture must fit beside all that are on show.
         */
        int64_t held_bytes = shown ? 0 : limit_bytes - vsp_budget_greatest_room(budget) + decoder_bytes;
        needed_bytes = size_bytes + VSP_MAX(least_bytes, held_bytes);
    }
    if (needed_bytes <= limit_bytes) {
        budget->promised_bytes += size_bytes;
        vsp_ration_make_room(&engine->scheduler.ration, NULL);
    }
    vsp_workers_unlock_and_tidy(&engine->workers);
    return needed_bytes <= limit_bytes ||
           VSP_FAIL(
               error, VSP_ERROR_LIMIT,
               "%s does not fit in the memory budget: the engine would need %.2f MB, and has %.2f; raise "
               "memory_budget_bytes, or release clips and hide players",
               what, (double)needed_bytes / 1e6, (double)limit_bytes / 1e6);
}

void vsp_memory_settle(vsp_engine *engine, int64_t size_bytes) {
    vsp_lock_acquire(&engine->lock);
    engine->budget.promised_bytes -= size_bytes;
    vsp_lock_release(&engine->lock);
}

static void look_ahead_again(vsp_roster *roster) {
    VSP_EACH (vsp_player, player, &roster->members, member.in_roster) {
        if (vsp_player_leads(player)) {
            vsp_playhead_look_ahead(player->playhead);
        }
    }
}

void vsp_memory_relieve(vsp_engine *engine) {
    vsp_budget *budget = &engine->budget;
    vsp_ration *ration = &engine->scheduler.ration;
    budget->largest_decoder_bytes = 0;
    if (vsp_budget_is_set(budget)) {
        find_least_playing_bytes(engine, NULL, &budget->largest_decoder_bytes);
    }
    vsp_cache_update(&engine->cache);
    engine->scheduler.has_news |= vsp_ration_make_room(ration, NULL) == VSP_VERDICT_YIELD ||
                                  vsp_ration_can_serve(ration) || vsp_scheduler_can_fill(&engine->scheduler);
    /* A renderer may have held the only copy of a frame that is kept ready. */
    if (engine->seen_evictions != engine->store.evictions) {
        engine->seen_evictions = engine->store.evictions;
        VSP_EACH (vsp_player, player, &engine->roster.members, member.in_roster) {
            if (vsp_player_leads(player) && player->playhead->kept_ready_count > 0) {
                vsp_playhead_prefetch_kept(player->playhead);
            }
        }
    }
}

void vsp_engine_set_memory_budget(vsp_engine *engine, int64_t budget_bytes) {
    if (!engine) {
        return;
    }
    vsp_roster_begin_call(&engine->roster);
    int64_t old_bytes = vsp_heap_total_bytes(engine->heap);
    engine->budget.limit_bytes = vsp_memory_limit(budget_bytes);
    vsp_cache_update(&engine->cache);
    look_ahead_again(&engine->roster);
    vsp_memory_relieve(engine);
    bool has_freed = vsp_heap_total_bytes(engine->heap) < old_bytes;
    vsp_roster_end_call(&engine->roster);
    if (has_freed) {
        vsp_return_free_pages();
    }
}

void vsp_engine_set_cache_budget(vsp_engine *engine, int64_t budget_bytes) {
    if (!engine) {
        return;
    }
    vsp_roster_begin_call(&engine->roster);
    vsp_cache_set_limit(&engine->cache, budget_bytes);
    look_ahead_again(&engine->roster);
    vsp_roster_end_call(&engine->roster);
}

void vsp_engine_purge(vsp_engine *engine) {
    if (!engine) {
        return;
    }
    vsp_roster_begin_call(&engine->roster);
    vsp_cache_purge(&engine->cache);
    vsp_preloads_continue(&engine->roster);
    vsp_decoder_pool_retire_idle(&engine->scheduler.pool, 0);
    vsp_memory_relieve(engine);
    VSP_EACH (vsp_clip, clip, &engine->clips.living, in_list) {
        const vsp_frame_table *table = vsp_table_of(clip);
        for (int32_t at = 0; at < table->range_count; at++) {
            table->ranges[at].preload_fault.code = VSP_OK; /* One that was cut off just starts again. */
        }
        vsp_pool_trim(table->pool);
    }
    vsp_roster_end_call(&engine->roster);
}

bool vsp_engine_reserve_memory(vsp_engine *engine, int64_t size_bytes, vsp_reservation kind,
                               vsp_error *error) {
    if (!engine || size_bytes < 0 || size_bytes >= VSP_UNLIMITED_BYTES) {
        return VSP_FAIL(error, VSP_ERROR_ARGUMENT,
                        engine ? "the size to reserve is out of range" : "the engine is NULL");
    }
    if (kind == VSP_RESERVE_ALWAYS) {
        vsp_heap_count(engine->heap, VSP_MEMORY_RENDERER, size_bytes); /* The next update makes room. */
        return true;
    }
    if (!vsp_memory_admit(engine, size_bytes, NULL, "a renderer's texture", error)) {
        return false;
    }
    vsp_heap_count(engine->heap, VSP_MEMORY_RENDERER, size_bytes);
    vsp_memory_settle(engine, size_bytes);
    return true;
}

void vsp_engine_release_memory(vsp_engine *engine, int64_t size_bytes) {
    if (engine) {
        int64_t reserved_bytes = vsp_heap_bytes(engine->heap, VSP_MEMORY_RENDERER);
        vsp_heap_count(engine->heap, VSP_MEMORY_RENDERER, -VSP_CLAMP(size_bytes, 0, reserved_bytes));
    }
}
