#include "engine/demand.h"

#include <string.h>

#include "engine/lease.h"

/* After this many, the cache or another player's decoder is evidently feeding it. */
enum {
    RESTFUL_PLANS_TO_LET_GO = 4
};

static vsp_stored_frame **frames_of(vsp_demand *demand) {
    return demand->long_plan ? demand->long_plan : demand->short_plan;
}

static bool make_room(vsp_demand *demand, vsp_engine *engine, int32_t count) {
    if (count > VSP_SHORT_PLAN && !demand->long_plan) {
        demand->long_plan =
            vsp_allocate_zeroed(engine->heap, VSP_MEMORY_OTHER, VSP_LONG_PLAN, sizeof(vsp_stored_frame *));
        if (!demand->long_plan) {
            return false;
        }
        memcpy(demand->long_plan, demand->short_plan, sizeof demand->short_plan);
    }
    return true;
}

static int32_t pin_needs(vsp_demand *demand, vsp_engine *engine, const vsp_need *needs, int32_t count,
                         vsp_stored_frame **pinned) {
    uint64_t mark = ++engine->last_mark;
    for (int32_t at = 0; at < demand->count; at++) {
        frames_of(demand)[at]->mark = mark;
    }
    for (int32_t at = 0; at < count; at++) {
        bool was_there = needs[at].clip->cells[needs[at].index].frame != NULL;
        pinned[at] = vsp_store_want(needs[at].clip, needs[at].index, needs[at].storage);
        if (!pinned[at]) {
            return at;
        }
        engine->stats.cache_hits += was_there && pinned[at]->mark != mark;
        pinned[at]->mark = mark;
    }
    return count;
}

void vsp_demand_set(vsp_demand *demand, vsp_engine *engine, const vsp_need *needs, int32_t count) {
    vsp_stored_frame *pinned[VSP_LONG_PLAN];
    int32_t room = make_room(demand, engine, count) ? count : VSP_SHORT_PLAN;
    int32_t pinned_count = pin_needs(demand, engine, needs, room, pinned);
    vsp_stored_frame **frames = frames_of(demand);
    bool has_moved = pinned_count > 0 && demand->count > 0 && pinned[0] != frames[0];
    for (int32_t at = 0; at < demand->count; at++) {
        vsp_store_unpin(frames[at]);
    }
    memcpy(frames, pinned, (size_t)pinned_count * sizeof(vsp_stored_frame *));
    demand->count = pinned_count;
    demand->resolved_count = 0;
    demand->is_short_of_memory = pinned_count < room;

    if (vsp_demand_next(demand)) {
        demand->restful_plans = 0;
        vsp_list_append(&engine->hungry_demands, &demand->in_hungry);
        engine->has_news = true;
        return;
    }
    vsp_list_remove(&demand->in_hungry);
    /* Reverse play rests for a whole chunk between its runs. */
    bool is_reversing = count > 1 && needs[1].storage == VSP_STORAGE_REVERSE;
    demand->restful_plans += has_moved && !is_reversing && demand->restful_plans < RESTFUL_PLANS_TO_LET_GO;
    if (!demand->is_streaming || demand->restful_plans == RESTFUL_PLANS_TO_LET_GO) {
        vsp_lease_end(demand->lease);
    }
}

void vsp_demand_clear(vsp_demand *demand, vsp_engine *engine) {
    demand->is_streaming = false;
    demand->span = NULL;
    vsp_demand_set(demand, engine, NULL, 0);
    vsp_free(engine->heap, demand->long_plan);
    demand->long_plan = NULL;
}

vsp_stored_frame *vsp_demand_next(vsp_demand *demand) {
    vsp_stored_frame **frames = frames_of(demand);
    while (demand->resolved_count < demand->count && frames[demand->resolved_count]->is_resolved) {
        demand->resolved_count++;
    }
    return demand->resolved_count < demand->count ? frames[demand->resolved_count] : NULL;
}
