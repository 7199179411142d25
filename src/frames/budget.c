#include "frames/budget.h"

#include "base/numbers.h"

enum {
    MARGIN_SHARE = 8
};

static int64_t bytes_of(const vsp_budget *budget, vsp_memory_kind kind) {
    return vsp_heap_bytes(budget->store->heap, kind);
}

/* The cache's frames lie in the heap or in renderers' pages, or have yet to be decoded. */
static int64_t count_cache_bytes(const vsp_budget *budget, int64_t *held_bytes) {
    *held_bytes = bytes_of(budget, VSP_MEMORY_CACHE) + bytes_of(budget, VSP_MEMORY_WINDOWS) +
                  bytes_of(budget, VSP_MEMORY_RENDERER_OPTIONAL);
    return VSP_MAX(budget->store->reserved_bytes, *held_bytes);
}

int64_t vsp_budget_room(const vsp_budget *budget) {
    VSP_ASSERT_LOCKED(budget->store->lock);
    int64_t held_bytes = 0;
    int64_t cache_bytes = count_cache_bytes(budget, &held_bytes);
    return budget->limit_bytes - vsp_heap_total_bytes(budget->store->heap) - budget->promised_bytes -
           (cache_bytes - held_bytes);
}

int64_t vsp_budget_spare_room(const vsp_budget *budget) {
    return vsp_budget_room(budget) - budget->limit_bytes / MARGIN_SHARE -
           (budget->waiting_count > 0 ? budget->largest_decoder_bytes : 0);
}

int64_t vsp_budget_greatest_room(const vsp_budget *budget) {
    int64_t held_bytes = 0;
    return vsp_budget_room(budget) + budget->decoder_bytes + count_cache_bytes(budget, &held_bytes);
}

int64_t vsp_budget_surplus_bytes(const vsp_budget *budget) {
    int64_t surplus_bytes = bytes_of(budget, VSP_MEMORY_RENDERER_OPTIONAL) - budget->store->released_bytes;
    return VSP_MAX(surplus_bytes, 0);
}

int64_t vsp_budget_fixed_bytes(const vsp_budget *budget) {
    return bytes_of(budget, VSP_MEMORY_CLIPS) + bytes_of(budget, VSP_MEMORY_OTHER) +
           bytes_of(budget, VSP_MEMORY_RENDERER);
}
